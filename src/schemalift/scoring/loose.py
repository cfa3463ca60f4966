"""Values in a layout that the schema does not know, read without trusting any key."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from schemalift.record import Data
from schemalift.scoring.curies import Curies
from schemalift.scoring.numbers import NUMBER, plain_signs
from schemalift.scoring.reader import join
from schemalift.scoring.shapes import UNIT_KEYS
from schemalift.scoring.units import Unit, read_unit
from schemalift.scoring.values import Value, as_text, read_boolean, read_value, states_nothing

_LONGEST_UNIT = 60
_WORDS_IN_A_UNIT = 4
_LONGEST_SENTENCE = 240
_IN_SENTENCE = re.compile(rf"(?<![\w./])({NUMBER})(?: ?(?:±|\+/-) ?{NUMBER})? ?([^\d,;:()]*\d?)")


class Scalar(NamedTuple):
    text: str
    path: str
    keys: tuple[str, ...]
    holders: tuple[dict[str, Data], ...]
    """The mappings that it lies within, the nearest last."""


def scalars(
    raw: Data, path: str = "", keys: tuple[str, ...] = (), holders: tuple[Data, ...] = ()
) -> Iterator[Scalar]:
    if isinstance(raw, dict):
        for key, inner in raw.items():
            yield from scalars(inner, join(path, str(key)), (*keys, str(key)), (*holders, raw))
    elif isinstance(raw, list | tuple):
        for position, inner in enumerate(raw):
            yield from scalars(inner, f"{path}[{position}]", keys, holders)
    elif text := as_text(raw):
        yield Scalar(text, path, keys, holders)


def readings(scalar: Scalar, curies: Curies, known: Collection[Unit]) -> Iterator[Value]:
    """Every value that a scalar may state. `known` holds units that count though not understood."""
    if curie := curies.normalise(scalar.text):
        yield Value("term", scalar.text, curie=curie)
    if truth := read_boolean(scalar.text):
        yield truth
    yield read_value(scalar.text)
    yield from quantities(scalar, known)


def quantities(scalar: Scalar, known: Collection[Unit]) -> Iterator[Value]:
    """The scalar's number with each unit that it could have, the likeliest first."""
    value = read_value(scalar.text, True)
    if value.kind != "number":
        return
    if value.unit:
        rest = value.unit if value.unit.factors or value.unit in known else None
        if unit := rest or _leading_unit(value.unit.symbol, known):
            yield replace(value, unit=unit)
        return
    for unit in dict.fromkeys(_units_near(scalar, known)):
        yield replace(value, unit=unit, shown=f"{value.shown} {unit.symbol}")


def in_sentence(text: str, known: Collection[Unit]) -> Iterator[Value]:
    """The numbers with a unit in one short sentence."""
    for found in _IN_SENTENCE.finditer(plain_signs(text)) if len(text) <= _LONGEST_SENTENCE else ():
        if unit := _leading_unit(found[2], known):
            yield replace(read_value(found[1]), unit=unit, shown=f"{found[1]} {unit.symbol}")


def _unit(label: str, known: Collection[Unit]) -> Unit | None:
    if not label or len(label) > _LONGEST_UNIT or states_nothing(label):
        return None
    unit = read_unit(label)
    return unit if unit.factors or unit in known else None


def _leading_unit(text: str, known: Collection[Unit]) -> Unit | None:
    """`%` in `% of cells`."""
    parts = text.rstrip(". ").split()[:_WORDS_IN_A_UNIT]
    starts = (" ".join(parts[:count]) for count in range(len(parts), 0, -1))
    return next(filter(None, (_unit(start, known) for start in starts)), None)


def _units_near(scalar: Scalar, known: Collection[Unit]) -> Iterator[Unit]:
    if not scalar.holders:
        return
    own, holder = scalar.keys[-1], scalar.holders[-1]
    named = [f"{own.removesuffix('_value')}_{key}" for key in UNIT_KEYS]
    yield from _units_in([holder.get(key) for key in named], known)
    yield from _units_in_key(own)
    yield from _units_in([holder.get(key) for key in UNIT_KEYS], known)
    yield from _units_in([raw for key, raw in holder.items() if str(key) != own], known)
    for key, outer in zip(scalar.keys[-2::-1], scalar.holders[-2::-1], strict=False):
        yield from _units_in_key(key)
        yield from _units_in([outer.get(key) for key in UNIT_KEYS], known)


def _units_in(members: list[Data], known: Collection[Unit]) -> Iterator[Unit]:
    for raw in members:
        # A unit can be an object of its own, but a mapping that holds a number is a quantity.
        labels = [as_text(inner) for inner in (raw.values() if isinstance(raw, dict) else [raw])]
        if len(labels) == 1 or not any(read_value(label).kind == "number" for label in labels):
            yield from filter(None, (_unit(label, known) for label in labels))


@lru_cache(maxsize=4096)
def _units_in_key(key: str) -> tuple[Unit, ...]:
    """As in `dose (ng/mL)`, `dose_ng_per_ml`, `dose_ng_ml` and `percent_positive`."""
    if re.search(r"%|(?<![a-z])(percent(age)?|pct)(?![a-z])", key, re.IGNORECASE):
        return (read_unit("%"),)
    parts = [part for part in re.split(r"[_\s()\[\]]+", key) if part]
    ends = [parts[start:] for start in range(max(len(parts) - _WORDS_IN_A_UNIT, 0), len(parts))]
    labels = (("/" if len(end) == 2 and "change" not in end else " ").join(end) for end in ends)
    units = (read_unit(label) for label in labels if len(parts) > 1 or len(label) > 2)
    return tuple(unit for unit in units if unit.factors and unit.symbol != "cell")[:1]
