"""Whether two sentences that read alike say different things.

A paraphrase may leave out a number or a clause, so a bare difference proves nothing. What counts
is a clash: the opposite direction, another number or name, or a negation, at the same place.
"""

import difflib
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from schemalift.references.wording import content, is_number

_OPPOSITES = (
    (
        "increase raise rise rose elevate enhance higher greater larger more up upregulate boost "
        "strengthen improve promote activate gain grew faster longer above",
        "decrease reduce reduction lower fall fell drop decline diminish smaller less fewer down "
        "downregulate weaken worsen impair suppress inhibit lose lost slower shorter below",
    ),
    ("add added insert restore", "remove removal delete"),
    ("before precede earlier", "after later"),
    ("positive", "negative"),
    ("present presence", "absent absence"),
    ("open", "close"),
)
_NEGATIONS = frozenset(
    content(
        "no not never neither nor none without fail lack unchanged unaltered unaffected unable "
        "independent nonsignificant insignificant"
    )
)
_DENIALS = _NEGATIONS.union(
    content("rather instead little barely negligible absent intact similar")
)
_HEDGES = frozenset(content("significantly statistically measurably detectably any"))
_DIRECTIONS = {
    word: (axis, sign)
    for axis, ends in enumerate(_OPPOSITES)
    for sign, words in zip((1, -1), ends, strict=True)
    for word in content(words)
}
_SHORT_EDIT = 3
_ROUNDING = 0.05


class _Edit(NamedTuple):
    left: Sequence[str]
    right: Sequence[str]


def contradicts(a: str, b: str) -> bool:
    left, right = sorted((content(a), content(b)))
    if _opposed(left, right):
        return True
    return any(
        _opposed(*edit) or _negated(edit, left, right) or _renumbered(edit, left, right)
        for edit in _short_edits(left, right)
    )


def _short_edits(left: Sequence[str], right: Sequence[str]) -> Iterator[_Edit]:
    """The places where a few words differ between stretches that agree."""
    for change, i, j, k, m in difflib.SequenceMatcher(None, left, right, False).get_opcodes():
        if change != "equal" and max(j - i, m - k) <= _SHORT_EDIT:
            yield _Edit(left[i:j], right[k:m])


def _opposed(left: Sequence[str], right: Sequence[str]) -> bool:
    """Every direction on one side is the opposite of every direction on the other."""
    if _NEGATIONS & {*left, *right}:  # "no higher" need not clash with "lower"
        return False
    ours, theirs = ({_DIRECTIONS[w] for w in side if w in _DIRECTIONS} for side in (left, right))
    return len(ours) == 1 and {(axis, -sign) for axis, sign in ours} == theirs


def _negated(edit: _Edit, left: Sequence[str], right: Sequence[str]) -> bool:
    """A negation is all that one side adds here, and the other does not say it another way."""
    for added, other, rest in ((edit.left, edit.right, right), (edit.right, edit.left, left)):
        bare = set(added) - _HEDGES
        if bare and bare <= _NEGATIONS and not _DENIALS.intersection(other):
            only_change = abs(len(left) - len(right)) == abs(len(added) - len(other))
            if only_change or not _DENIALS.intersection(rest):
                return True
    return False


def _renumbered(edit: _Edit, left: Sequence[str], right: Sequence[str]) -> bool:
    """Each side has a number here, or a name such as IL-6, that the other has nowhere."""
    return any(
        _only_in(edit.left, right, numbers) and _only_in(edit.right, left, numbers)
        for numbers in (True, False)
    )


def _only_in(words: Sequence[str], other: Sequence[str], numbers: bool) -> bool:
    marked = (w for w in words if is_number(w) == numbers and any(map(str.isdecimal, w)))
    return any(not any(_same(word, known) for known in other) for word in marked)


def _same(a: str, b: str) -> bool:
    if not (is_number(a) and is_number(b)):
        return a.replace("-", "") == b.replace("-", "")
    x, y = float(a), float(b)
    # Whole numbers that are close, such as two years, are still two numbers.
    return x == y or (x.is_integer() != y.is_integer() and math.isclose(x, y, rel_tol=_ROUNDING))
