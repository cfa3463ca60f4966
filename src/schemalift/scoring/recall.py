"""fact_recall: which of gold's distinct values an extraction states, under any key."""

from collections.abc import Sequence
from dataclasses import replace

from schemalift.record import Data
from schemalift.scoring import loose
from schemalift.scoring.lookup import ValueIndex
from schemalift.scoring.reading import Rules
from schemalift.scoring.records import Counts
from schemalift.scoring.tree import Entry, Tree
from schemalift.scoring.values import Value
from schemalift.scoring.verdicts import Line


def distinct_values(gold: Tree) -> dict[str, Entry]:
    """By key. Links and type designators are left out: they are layout, not content."""
    return {
        entry.leaf.key: entry
        for entry in gold.entries
        if entry.leaf and entry.slot != entry.owner.shape.designator
    }


def count_values(
    values: dict[str, Entry], lines: Sequence[Line], found: Tree, data: Data, rules: Rules
) -> Counts:
    credited = {
        value.key
        for line in lines
        if line.verdict in ("correct", "wrong_place") and line.gold and (value := line.gold.leaf)
    }
    rest = [entry for key, entry in values.items() if key not in credited]
    stated = len(values) - len(rest)
    if rest:
        units = {entry.value.unit for entry in rest if entry.value and entry.value.unit}
        pool = [entry.value for entry in found.entries if entry.value]
        for scalar in loose.scalars(data):
            pool += loose.readings(scalar, rules.shapes.curies, units)
        index = ValueIndex(pool, rules.comparer)
        stated += sum(
            any(True for form in _forms(entry.value) for _ in index.find(form, entry.rule))
            for entry in rest
            if entry.value
        )
    return Counts(correct=stated, extracted=stated, gold=len(values))


def _forms(value: Value) -> tuple[Value, ...]:
    """A value, and the parts of it that another layout may keep under separate keys."""
    if value.kind != "number":
        return (value, replace(value, unit=None)) if value.unit else (value,)
    return (value, replace(value, scale=value.scale**0)) if value.scale != 1 else (value,)
