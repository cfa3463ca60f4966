"""One value of a fact, read into the form in which it is compared."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal

from schemalift.record import Data
from schemalift.scoring import text as texts
from schemalift.scoring.dates import read_date
from schemalift.scoring.numbers import read_amount, spell
from schemalift.scoring.units import Unit, read_unit

ValueKind = Literal["text", "number", "boolean", "date", "enum", "term"]

_NOTHING = re.compile(
    r"(?i:|null|n/a|none|unknown|unspecified"
    r"|not[ _](?:reported|available|applicable|specified|stated|provided|mentioned|given))\.?"
    r"|NA|NaN|nan|~|—"
)
_TRUTH = {"true": "true", "false": "false"}
_ANSWERS = _TRUTH | {"yes": "true", "y": "true", "on": "true", "1": "true"}
_ANSWERS |= {"no": "false", "n": "false", "off": "false", "0": "false"}


@dataclass(frozen=True)
class Value:
    kind: ValueKind
    shown: str
    text: str = ""
    """The text, a term's label, a date in ISO form, or `true` or `false`."""
    curie: str = ""
    """A term's identifier, or the meaning of an enum's value."""
    number: Decimal = Decimal(0)
    scale: Decimal = Decimal(1)
    """What the number as written is multiplied by: 1,000,000 for `7 million`."""
    bound: str = ""
    spread: Decimal | None = None
    unit: Unit | None = None
    unit_curie: str = ""
    unit_from: Literal["text", "slot", "schema"] = "text"

    @property
    def magnitude(self) -> Decimal:
        return self.number * self.scale

    @cached_property
    def is_prose(self) -> bool:
        return self.kind == "text" and len(texts.words(self.text)) >= texts.SHORTEST_PROSE

    @cached_property
    def key(self) -> str:
        """The same for all spellings of one value in one unit."""
        if self.kind == "number":
            core = self.bound + spell(self.magnitude)
        else:
            core = self.curie or texts.squash(texts.words(self.text))
        return f"{core} {self.unit.symbol}" if self.unit else core


def as_text(raw: Data) -> str:
    """A scalar as text; empty for anything else."""
    if raw is None or isinstance(raw, dict | list):
        return ""
    return str(raw).lower() if isinstance(raw, bool) else " ".join(str(raw).split())


def states_nothing(text: str) -> bool:
    """`N/A`, `not reported` and the like. `Na` is sodium and `NO` is nitric oxide."""
    return bool(_NOTHING.fullmatch(text))


@lru_cache(maxsize=32768)
def read_value(text: str, expect_number: bool = False) -> Value:
    """A value by its spelling. Where a number is expected, whatever follows it is its unit."""
    if truth := _TRUTH.get(text.lower()):
        return Value("boolean", text, truth)
    if date := read_date(text):
        return Value("date", text, date)
    amount = read_amount(text)
    unit = read_unit(amount.rest) if amount and amount.rest else None
    if not amount or (unit and not unit.factors and not (expect_number and _is_word(amount.rest))):
        return Value("text", text, text)
    return Value(
        "number",
        text,
        text,
        number=amount.number,
        scale=Decimal(amount.scale),
        bound=amount.bound,
        spread=amount.spread,
        unit=unit,
    )


def _is_word(rest: str) -> bool:
    return (rest[0].isalpha() or rest[0] == "%") and not re.match(r"(to|and|or|of|x) ?\d", rest)


def read_boolean(text: str) -> Value | None:
    truth = _ANSWERS.get(text.lower())
    return Value("boolean", text, truth) if truth else None


@lru_cache(maxsize=8192)
def with_unit(value: Value, label: str, curie: str = "") -> Value:
    """A value with the unit that another slot gives it. The label decides, not the identifier."""
    unit = read_unit(label) if label else Unit(curie)
    if value.unit and value.unit.symbol != unit.symbol:
        unit = Unit(f"{value.unit.symbol} {unit.symbol}")
    shown = value.shown if value.unit == unit else f"{value.shown} {label or curie}"
    return replace(value, shown=shown, unit=unit, unit_curie=curie, unit_from="slot")
