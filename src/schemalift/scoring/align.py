"""Pairing gold's objects and values with an extraction's, one to one, by their content."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from schemalift.scoring import text as texts
from schemalift.scoring import weights
from schemalift.scoring.assignment import Pairs, assign, assign_lazily
from schemalift.scoring.compare import Comparer
from schemalift.scoring.links import content
from schemalift.scoring.tree import Entry, Node, Tree

Matcher = Callable[
    [Sequence[Mapping[str, Any]], Sequence[Mapping[str, Any]]], Sequence[Sequence[float]]
]
"""From gold's objects and the extracted ones to a weight for each pair; 0 forbids the pair."""
Keep = Callable[[Node, Node], bool]

_MOST_PAIRS_VISITED = 400
_LINK_ROUNDS = 4


class Match(NamedTuple):
    gold: Entry
    found: Entry
    difference: str
    """Empty when the two are the same."""


@dataclass
class Alignment:
    objects: list[tuple[Node, Node]] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    missing: list[Entry] = field(default_factory=list)
    """Gold's entries with no partner, in objects that have one."""
    added: list[Entry] = field(default_factory=list)
    """The same for the extraction."""


@dataclass
class Aligner:
    comparer: Comparer
    labels: Mapping[str, str] = field(default_factory=dict)
    matchers: Mapping[str, Matcher] = field(default_factory=dict)
    keep: Keep | None = None
    """Can refuse a pair of list members. With it, a link follows its target whatever its name."""
    _partners: dict[Node, list[Node]] | None = None
    _weights: dict[tuple[Node, Node], float] = field(default_factory=dict)
    _chosen: dict[tuple[Node, Node, str], list[tuple[Entry, Entry, float]]] = field(
        default_factory=dict
    )
    _asked: dict[tuple[Entry, Entry], Sequence[Sequence[float]]] = field(default_factory=dict)

    def align(self, gold: Tree, found: Tree) -> Alignment:
        """A link is right when its targets are paired, so pairing repeats until it settles."""
        alignment = self._align(gold.root, found.root)
        for _ in range(_LINK_ROUNDS if gold.has_links and found.has_links else 0):
            before = alignment.objects
            self._partners = defaultdict(list)
            for ours, theirs in before:
                self._partners[ours].append(theirs)
            self._weights, self._chosen = {}, {}
            alignment = self._align(gold.root, found.root)
            if set(alignment.objects) == set(before):
                break
        return alignment

    def _align(self, gold: Node, found: Node) -> Alignment:
        alignment = Alignment()
        seen = {(gold, found)}
        pending = [(gold, found)]
        for ours, theirs in pending:
            alignment.objects.append((ours, theirs))
            paired: set[Entry] = set()
            for a, b, weight in self._members(ours, theirs):
                inner = _objects(a, b)
                if inner and a.listed and self.keep and not self.keep(*inner):
                    continue
                paired |= {a, b}
                alignment.matches.append(Match(a, b, self._difference(a, b, weight)))
                if inner and inner not in seen:
                    seen.add(inner)
                    pending.append(inner)
            alignment.missing += (entry for entry in ours.entries() if entry not in paired)
            alignment.added += (entry for entry in theirs.entries() if entry not in paired)
        return alignment

    def _difference(self, gold: Entry, found: Entry, weight: float) -> str:
        if weight > 0 or gold.rule.rule == "aligned":
            return ""
        if gold.leaf and found.leaf:
            return self.comparer.difference(gold.leaf, found.leaf, gold.rule, self.labels)
        return "another object"

    def _members(self, gold: Node, found: Node) -> Iterator[tuple[Entry, Entry, float]]:
        for slot, ours in gold.slots.items():
            theirs = found.slots.get(slot)
            if not theirs:
                continue
            if len(ours) == len(theirs) == 1 and not self._matcher(ours[0]):
                a, b = ours[0], theirs[0]
                weight = self._weight(a, b)
                comparable = (a.value and b.value) or (a.target and b.target)
                if weight > 0 or (comparable and (not a.listed or a.rule.rule == "aligned")):
                    yield a, b, weight
                continue
            if (gold, found, slot) not in self._chosen:
                self._chosen[gold, found, slot] = self._choose(ours, theirs)
            yield from self._chosen[gold, found, slot]

    def _matcher(self, entry: Entry) -> Matcher | None:
        lineage = entry.child.shape.lineage if self.matchers and entry.child else ()
        return next((self.matchers[name] for name in lineage if name in self.matchers), None)

    def _choose(self, ours: list[Entry], theirs: list[Entry]) -> list[tuple[Entry, Entry, float]]:
        if matcher := next(filter(None, map(self._matcher, ours)), None):
            return self._choose_by(matcher, ours, theirs)
        # In the order of their content, so that ties fall the same way however a list is sorted.
        ours, theirs = sorted(ours, key=_order), sorted(theirs, key=_order)
        pairs: Pairs
        if len(ours) * len(theirs) <= _MOST_PAIRS_VISITED:
            pairs = assign([[self._weight(a, b) for b in theirs] for a in ours])
        else:
            from schemalift.scoring.bounds import upper_bounds

            bounds = upper_bounds(ours, theirs, self.comparer, self._link_keys)
            pairs = assign_lazily(bounds, lambda i, j: self._weight(ours[i], theirs[j]))
        return [(ours[i], theirs[j], self._weight(ours[i], theirs[j])) for i, j in pairs]

    def _choose_by(
        self, matcher: Matcher, ours: list[Entry], theirs: list[Entry]
    ) -> list[tuple[Entry, Entry, float]]:
        ours, theirs = ([entry for entry in side if entry.child] for side in (ours, theirs))
        if not theirs:
            return []
        key = (ours[0], theirs[0])
        if key not in self._asked:  # a matcher may be a paid judge
            a, b = ([e.child.raw for e in side if e.child] for side in (ours, theirs))
            self._asked[key] = matcher(a, b)
        table = self._asked[key]
        return [(ours[i], theirs[j], float(table[i][j])) for i, j in assign(table)]

    def _weight(self, gold: Entry, found: Entry) -> float:
        if inner := _objects(gold, found):
            weight = self._object_weight(*inner)
            return weight + (gold.is_fact and (weight > 0 or not inner[0].size))
        if gold.target and found.target:
            return float(self._same_target(gold.target, found.target))
        if not (gold.value and found.value):
            return 0.0
        if gold.value is not found.value and self.comparer.difference(
            gold.value, found.value, gold.rule, self.labels
        ):
            return 0.0
        return weights.fact_weight(gold)

    def _object_weight(self, gold: Node, found: Node) -> float:
        if (gold, found) not in self._weights:
            self._weights[gold, found] = 0.0  # what a cycle of links finds when it comes back
            weight = sum(weight for _, _, weight in self._members(gold, found))
            if shared := len(gold.hint_words & found.hint_words):
                weight += weights.hint_weight(gold, shared, len(found.hint_words))
            self._weights[gold, found] = weight + weights.SAME_COLOUR * (
                gold.colour == found.colour
            )
        return self._weights[gold, found]

    def _same_target(self, gold: Node, found: Node) -> bool:
        if set(self._link_keys(gold)).isdisjoint(self._link_keys(found)):
            return False
        a, b = (node.slots.get(gold.shape.label_slot) for node in (gold, found))
        return bool(self.keep) or not (a and b) or self._weight(a[0], b[0]) > 0

    def _link_keys(self, target: Node) -> list[object]:
        """Two links are the same when their targets share one of these."""
        if self._partners is None:
            return [target.digest, texts.words(target.name) if target.name else target.digest]
        return [target.colour, target, *self._partners.get(target, ())]


def _objects(gold: Entry, found: Entry) -> tuple[Node, Node] | None:
    """The two objects to compare, where at least one is written in place."""
    if gold.target and found.target and not (gold.value and found.value):
        return gold.target, found.target
    return None


def _order(entry: Entry) -> str:
    return entry.target.colour if entry.target else content(entry)
