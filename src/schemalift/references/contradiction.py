"""Whether two sentences that read alike say different things.

A paraphrase may leave out a number or a clause, so a bare difference proves nothing. What counts
is a clash: the opposite direction, another number or unit, or a negation, at the same place.
"""

import difflib
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from schemalift.references.wording import content
from schemalift.scoring.text import is_number, words
from schemalift.scoring.units import symbol_of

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
    for sign, listed in zip((1, -1), ends, strict=True)
    for word in content(listed)
}
_SHORT_EDIT = 3
_ROUNDING = 0.05


class _Edit(NamedTuple):
    left: Sequence[str]
    right: Sequence[str]


def contradicts(a: str, b: str) -> bool:
    left, right = sorted((content(a), content(b)))
    if _opposed(left, right) or _other_unit(a, b):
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
    """Each side has a number here, be it the 6 of IL-6, that the other has nowhere."""
    return _has_own_number(edit.left, right) and _has_own_number(edit.right, left)


def _has_own_number(part: Sequence[str], other: Sequence[str]) -> bool:
    own, known = ([float(word) for word in side if is_number(word)] for side in (part, other))
    return any(not any(_same(x, y) for y in known) for x in own)


def _same(x: float, y: float) -> bool:
    # Whole numbers that are close, such as two years, are still two numbers.
    return x == y or (x.is_integer() != y.is_integer() and math.isclose(x, y, rel_tol=_ROUNDING))


def _other_unit(a: str, b: str) -> bool:
    """One number has a unit in both, and never the same: 5 mM and 5 µM."""
    ours, theirs = (
        {(number, unit) for number, unit in pairwise(words(text)) if _is_quantity(number, unit)}
        for text in (a, b)
    )
    shared = {number for number, _ in ours} & {number for number, _ in theirs}
    return bool(shared - {number for number, _ in ours & theirs})


def _is_quantity(number: str, unit: str) -> bool:
    return is_number(number) and bool(symbol_of(unit))
