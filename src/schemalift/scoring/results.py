"""Each result of gold, with the conditions and the words that tell it from the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from schemalift.scoring import roles
from schemalift.scoring import text as texts
from schemalift.scoring.settings import ScoringSettings
from schemalift.scoring.tree import Entry, Node, Tree

Cues = frozenset[str]

_STEM = 4
_EMPTY_WORDS = frozenset(
    texts.words("and at by for from in is of on or to was were with value unit result item")
)


@dataclass(frozen=True, eq=False)
class Result:
    entry: Entry
    context: tuple[Entry, ...]
    """The other facts of its assay."""
    conditions: tuple[Entry, ...]
    """Those of them that must be right."""
    cues: Cues


def find_results(gold: Tree, settings: ScoringSettings) -> tuple[Result, ...]:
    entries = {entry.identity: entry for entry in gold.entries if entry.role == "result"}
    around = {entry: list(_context(entry)) for entry in entries.values()}
    stated: dict[str, set[str]] = defaultdict(set)
    for facts in around.values():
        for fact in facts:
            stated[fact.slot].add(fact.shown)
    results = []
    for entry, facts in around.items():
        conditions = tuple(
            fact
            for fact in facts
            if _is_condition(fact, entry, len(stated[fact.slot]) > 1, settings)
        )
        results.append(Result(entry, tuple(facts), conditions, result_cues(entry, conditions)))
    return tuple(results)


def _context(result: Entry) -> Iterator[Entry]:
    """The facts of the objects that hold a result, but not those of other results' objects."""
    *holders, root = result.owner.lineage()
    for node in holders:
        yield from _facts_beside(node)
    # The top object describes the paper, unless it is itself the one assay.
    if not any(node.above and node.above.listed for node in holders):
        yield from (fact for fact in _facts_beside(root) if fact.role == "condition")


def _facts_beside(node: Node) -> Iterator[Entry]:
    for entry in node.entries():
        if not entry.child:
            if entry.role != "result":
                yield entry
        elif not entry.child.results:
            yield from _facts_beside(entry.child)


def _is_condition(fact: Entry, result: Entry, varies: bool, settings: ScoringSettings) -> bool:
    if settings.conditions:
        path = (fact, *(node.above for node in fact.owner.lineage() if node.above))
        return any(each.owner.shape.names_slot(settings.conditions, each.slot) for each in path)
    holders = set(result.owner.lineage())
    between = [n.above.slot for n in fact.owner.lineage() if n.above and n not in holders]
    if any(map(roles.is_incidental, (fact.slot, *between))):
        return False
    value = fact.value
    if not value or fact.slot == fact.owner.shape.designator:
        return False
    if fact.role == "condition":
        return True
    if fact.target:
        return fact.owner in holders
    if value.is_prose or value.kind == "number" or roles.names_outcome(fact.slot):
        return False
    if between:
        return varies and any(map(roles.names_subject, between))
    return varies or value.kind != "date"


def result_cues(result: Entry, conditions: Iterable[Entry] | None = None) -> Cues:
    """The words of a result's slots, of its objects' names and of its conditions."""
    if conditions is None:
        conditions = (f for f in _context(result) if not roles.is_incidental(f.slot))
    nodes = dict.fromkeys(result.owner.lineage())
    slots = [result.slot, *(node.above.slot for node in nodes if node.above)]
    phrases = [texts.name_words(slot) for slot in slots]
    for fact in conditions:
        if fact.role == "condition":
            nodes[fact.owner] = None
        if fact.target:
            phrases.append(texts.words(fact.target.name))
        elif fact.value and not (fact.value.is_prose and fact.role != "condition"):
            phrases.append(texts.words(fact.value.text or fact.value.shown))
    phrases += (texts.words(hint.shown) for node in nodes if node.above for hint in node.hints)
    return cues(phrases)


def cues(phrases: Iterable[Sequence[str]]) -> Cues:
    """Words cut to their stems, so that `e-cig` and `e-cigarette` meet."""
    found = set()
    for phrase in phrases:
        joined = (a + b for a, b in pairwise(phrase) if len(a) == 1 and (a + b).isalpha())
        for word in (*phrase, *joined):
            if word and word not in _EMPTY_WORDS:
                found.add(word if texts.is_number(word) else word[:_STEM])
    return frozenset(found)


def singles_out(rings: Sequence[Cues], result: Result, rivals: Iterable[Result]) -> bool:
    """Whether the words around a number point at this result, more than at any other.

    `rings` hold those words, nearest first.
    """
    own = result.cues
    return any(ring & own for ring in rings) and all(
        _favours(rings, own - rival.cues, rival.cues - own) for rival in rivals
    )


def _favours(rings: Sequence[Cues], own: Cues, rival: Cues) -> bool:
    """The nearest words that tell two results apart decide, since an outer object may list both."""
    stated: Cues = frozenset()
    for ring in rings:
        stated |= ring
        ours, theirs = stated & own, stated & rival
        if len(ours) > len(theirs) or len(ours) * len(rival) > len(theirs) * len(own):
            return True
        # One stray number among the rival's many words proves nothing.
        if theirs and (2 * len(theirs) >= len(rival) or not all(map(texts.is_number, theirs))):
            return False
    return not own
