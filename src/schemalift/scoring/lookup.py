"""Finding the values that equal a given one, without comparing it with all of them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rapidfuzz import process
from rapidfuzz.distance import Indel

from schemalift.scoring import text as texts
from schemalift.scoring.compare import AUTO, ROUNDING, UNIT_ID_DIFFERS, Comparer
from schemalift.scoring.settings import SlotRule
from schemalift.scoring.units import Unit, convert
from schemalift.scoring.values import Value


class ValueIndex:
    """An extraction's values, by position."""

    def __init__(self, values: Iterable[Value], comparer: Comparer) -> None:
        self._comparer = comparer
        self._positions: dict[Value, list[int]] = defaultdict(list)
        for position, value in enumerate(values):
            self._positions[value].append(position)
        self._by_name: dict[str | int, list[Value]] = defaultdict(list)
        self._by_unit: dict[Unit | None, list[Value]] = defaultdict(list)
        self._texts: dict[texts.Words, dict[Value, texts.Words]] = defaultdict(dict)
        for value in self._positions:
            for name in comparer.names(value):
                self._by_name[name].append(value)
            if value.kind == "number":
                self._by_unit[value.unit].append(value)
            elif value.text:
                self._texts[_numbers_in(value)][value] = texts.words(value.text)
        for numbers in self._by_unit.values():
            numbers.sort(key=_size)

    def find(self, gold: Value, rule: SlotRule = AUTO) -> Iterator[int]:
        """The positions of gold's value, whatever its unit's identifier. Cheap finds come first."""
        seen = set()
        for value in self._candidates(gold, rule):
            if value not in seen:
                seen.add(value)
                if self._comparer.difference(gold, value, rule) in ("", UNIT_ID_DIFFERS):
                    yield from self._positions[value]

    def _candidates(self, gold: Value, rule: SlotRule) -> Iterator[Value]:
        if gold.kind == "number":
            for unit in sorted(self._by_unit, key=lambda unit: unit != gold.unit):
                yield from self._near(gold, rule, unit)
        for name in self._comparer.names(gold):
            yield from self._by_name.get(name, ())
        least = self._comparer.least_similarity(gold.text, rule)
        if gold.kind != "number" and least < 1:
            similar = process.extract_iter(
                texts.words(gold.text),
                self._texts.get(_numbers_in(gold), {}),
                scorer=Indel.normalized_similarity,
                score_cutoff=least - 1e-6,
            )
            yield from (value for _, _, value in similar)

    def _near(self, gold: Value, rule: SlotRule, unit: Unit | None) -> list[Value]:
        margin = self._comparer.margin(gold, rule) + 2 * ROUNDING * abs(_size(gold))
        low: float | None = _size(gold) - margin
        high: float | None = _size(gold) + margin
        if gold.unit and unit:
            low, high = (convert(_size(gold) + m, gold.unit, unit) for m in (-margin, margin))
        if low is None or high is None:
            return []
        numbers = self._by_unit[unit]
        return numbers[
            bisect_left(numbers, low, key=_size) : bisect_right(numbers, high, key=_size)
        ]


def _size(value: Value) -> float:
    return float(value.magnitude)


def _numbers_in(value: Value) -> texts.Words:
    return tuple(filter(texts.is_number, texts.words(value.text)))
