"""Whether two values are the same, by their kind and their slot's rule."""

import math
from collections.abc import Iterator, Mapping

from schemalift.scoring import text as texts
from schemalift.scoring.curies import unit_label
from schemalift.scoring.settings import ScoringSettings, SlotRule
from schemalift.scoring.units import convert, read_unit
from schemalift.scoring.values import Value

ROUNDING = 1e-6
"""The relative error allowed after a conversion between units."""
UNIT_ID_DIFFERS = "the unit's identifier differs"
AUTO = SlotRule()
_DIFFERENT = "a different value"


class Comparer:
    def __init__(self, settings: ScoringSettings) -> None:
        self._settings = settings
        self._groups: dict[str, set[int]] = {}
        for number, group in enumerate(settings.synonyms):
            for name in group:
                self._groups.setdefault(texts.squash(texts.words(name)), set()).add(number)

    def difference(
        self, gold: Value, found: Value, rule: SlotRule = AUTO, labels: Mapping[str, str] = {}
    ) -> str:
        """Why `found` is not gold's value; empty when it is. `labels` are an ontology's."""
        if rule.rule == "exact":
            return "" if gold.shown == found.shown else "not the same letter for letter"
        if gold.kind == found.kind == "number":
            return self._numbers(gold, found, rule) or _unit_ids(gold, found, labels)
        if gold.kind == found.kind == "enum":
            return "" if gold.text == found.text else _DIFFERENT
        if gold.curie and found.curie:
            return _terms(gold, found)
        if gold.unit != found.unit and "number" not in (gold.kind, found.kind):
            return "the unit differs"
        return self._texts(gold.text, found.text, rule) if gold.text and found.text else _DIFFERENT

    def names(self, value: Value) -> Iterator[str | int]:
        """Keys of which equal values share one, numbers and similar texts aside."""
        if value.curie:
            yield value.curie
        if value.text:
            name = texts.squash(texts.words(value.text))
            yield name
            yield from self._groups.get(name, ())

    def key(self, value: Value) -> str:
        """As `Value.key`, and the same for synonyms."""
        groups = self._groups.get(value.key)
        return f"synonyms {min(groups)}" if groups else value.key

    def margin(self, gold: Value, rule: SlotRule) -> float:
        """How far from gold's a number may be, in gold's unit."""
        share = self._settings.tolerance if rule.tolerance is None else rule.tolerance
        return max(share * abs(float(gold.magnitude)), rule.absolute_tolerance)

    def least_similarity(self, gold: str, rule: SlotRule) -> float:
        if rule.similarity:
            return rule.similarity
        is_prose = rule.rule == "auto" and len(texts.words(gold)) >= texts.SHORTEST_PROSE
        return self._settings.similarity if is_prose or rule.rule == "fuzzy" else 1.0

    def _numbers(self, gold: Value, found: Value, rule: SlotRule) -> str:
        if gold.bound != found.bound:
            return "the bound differs"
        number: float | None = float(found.magnitude)
        converted = False
        if gold.unit and found.unit:
            converted = gold.unit.symbol != found.unit.symbol
            number = convert(float(found.magnitude), found.unit, gold.unit)
        elif gold.unit and gold.unit_from != "schema":
            return "the unit is missing"
        elif found.unit and found.unit_from == "slot":
            return "gold gives no unit"
        if number is None:
            return "the unit differs"
        margin = self.margin(gold, rule)
        if converted or margin:
            slack = ROUNDING if converted else 1e-12
            target = float(gold.magnitude)
            same = math.isclose(number, target, rel_tol=slack, abs_tol=margin * (1 + 1e-9) + 1e-300)
        else:
            same = gold.magnitude == found.magnitude
        if not same:
            return "the quantity differs" if converted else "the number differs"
        if not converted and None not in (gold.spread, found.spread):
            return "" if gold.spread == found.spread else "the spread differs"
        return ""

    def _texts(self, gold: str, found: str, rule: SlotRule) -> str:
        left, right = texts.words(gold), texts.words(found)
        a, b = texts.squash(left), texts.squash(right)
        if a == b or not self._groups.get(a, set()).isdisjoint(self._groups.get(b, ())):
            return ""
        if texts.similarity(left, right) < self.least_similarity(gold, rule):
            return _DIFFERENT
        strict = rule.rule == "auto" and not rule.similarity
        swapped = strict and texts.swaps_a_word(left, right)
        return texts.veto(gold, found) or ("a word is swapped for another" if swapped else "")


def _terms(gold: Value, found: Value) -> str:
    if gold.curie != found.curie:
        return "the identifier differs"
    # A term has many names, but PM2.5 is never called PM10.
    a, b = ([*filter(texts.is_number, texts.words(value.text))] for value in (gold, found))
    clash = a and b and a != b and texts.words(gold.text)[0] == texts.words(found.text)[0]
    return "the label names another term" if clash else ""


def _unit_ids(gold: Value, found: Value, labels: Mapping[str, str]) -> str:
    """One unit under two identifiers is a fault, unless the ontology shows the fault is gold's."""
    if not (gold.unit_curie and found.unit_curie) or gold.unit_curie == found.unit_curie:
        return ""
    if gold.unit != found.unit:
        return ""
    label = unit_label(found.unit_curie, labels)
    return "" if label and read_unit(label) == found.unit else UNIT_ID_DIFFERS
