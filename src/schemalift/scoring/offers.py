"""Numbers that an extraction offers as results, away from where gold has them."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from schemalift.record import Data
from schemalift.scoring import loose, roles
from schemalift.scoring import text as texts
from schemalift.scoring.compare import Comparer
from schemalift.scoring.results import Cues, cues, result_cues
from schemalift.scoring.tree import Stray, Tree
from schemalift.scoring.units import convert
from schemalift.scoring.values import Value, as_text, read_value
from schemalift.scoring.verdicts import Line

_LONGEST_LABEL = 160


class Offer(NamedTuple):
    value: Value
    path: str
    rings: Sequence[Cues]
    """The words around it, nearest first."""
    judged: bool


def unpaired_offers(lines: Sequence[Line]) -> Iterator[Offer]:
    """Results in the schema's own slots, with no fact of gold paired with them."""
    for line in lines:
        entry = line.found
        if entry and entry.value and entry.role == "result":
            unpaired = line.verdict in ("extra", "unjudged", "wrong_place")
            if unpaired and not (line.overruled and line.gold):
                judged = line.verdict != "unjudged"
                yield Offer(entry.value, entry.path, [result_cues(entry)], judged)


class StrayOffers:
    """Numbers under keys that the schema lacks, in a unit that one of gold's results could have."""

    def __init__(self, results: Sequence[Value], comparer: Comparer, *, judged: bool) -> None:
        self._results = results
        self._units = {value.unit for value in results if value.unit}
        self._comparer = comparer
        self._judged = judged

    def find(self, found: Tree, lines: Sequence[Line]) -> Iterator[Offer]:
        settled = {line.found.path for line in lines if line.found and line.verdict == "correct"}
        offered = [
            (scalar, value)
            for stray in found.strays
            for scalar in _scalars(stray)
            if not {scalar.path, scalar.path.rpartition(".")[0]} & settled
            and (value := self._offered(scalar))
        ]
        holders = {id(holder): holder for scalar, _ in offered for holder in scalar.holders}
        labels = {key: cues(_labels(holder, holders)) for key, holder in holders.items()}
        for scalar, value in offered:
            yield Offer(value, scalar.path, _rings(scalar, labels), self._judged)

    def _offered(self, scalar: loose.Scalar) -> Value | None:
        values = [*filter(self._has_unit, loose.quantities(scalar, self._units))][:1]
        values = values or [*filter(self._has_unit, loose.in_sentence(scalar.text, self._units))]
        key = scalar.keys[-1]
        if len(values) != 1 or roles.is_spread(key):
            return None
        # Under a key such as `n` or `dose`, a number is offered only if it is a result of gold.
        aside = roles.is_incidental(key) or roles.may_name_condition(key)
        if aside and all(self._comparer.difference(each, values[0]) for each in self._results):
            return None
        return values[0]

    def _has_unit(self, value: Value) -> bool:
        unit = value.unit
        return unit is not None and any(convert(1, unit, each) is not None for each in self._units)


def _scalars(stray: Stray) -> Iterator[loose.Scalar]:
    nodes = list(stray.owner.lineage())[::-1]
    keys = (*(node.above.slot for node in nodes if node.above), stray.key)
    return loose.scalars(stray.raw, stray.path, keys, tuple(node.raw for node in nodes))


def _rings(scalar: loose.Scalar, labels: dict[int, Cues]) -> list[Cues]:
    """A ring for each mapping around a number. The top one's values describe the whole paper."""
    rings = [
        cues([texts.name_words(key)]) | (labels[id(holder)] if depth else frozenset())
        for depth, (key, holder) in enumerate(zip(scalar.keys, scalar.holders, strict=True))
    ][::-1]
    if read_value(scalar.text).kind != "number":
        rings[0] |= cues([texts.words(texts.before_comparison(scalar.text))])
    return rings


def _labels(raw: Data, holders: Collection[int]) -> Iterator[texts.Words]:
    """Short values that label a number, leaving out the mappings that hold other numbers."""
    if isinstance(raw, dict):
        members = [inner for key, inner in raw.items() if not roles.is_statistic(str(key))]
    elif isinstance(raw, list):
        members = raw if len(raw) == 1 else []  # a longer list is of options, not a label
    else:
        members = []
        if len(text := as_text(raw)) <= _LONGEST_LABEL:
            yield texts.words(texts.before_comparison(text))
    for inner in members:
        if id(inner) not in holders:
            yield from _labels(inner, holders)
