"""Numbers as papers and models spell them: 1,234.5, −7e-1, 2.5 × 10⁶, <0.05, 0.7 ± 0.5%."""

import math
import re
from decimal import Decimal
from typing import NamedTuple

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SIGNS = str.maketrans("−–‐‑μ\u00a0\u2009\u202f", "----µ   ")
_POWER = r"(?:(?:\^|\*\*)[({]?[-+]?\d{1,3}[)}]?|[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})"
_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
UNSIGNED = rf"(?:10{_POWER}|{_DIGITS}(?:[eE][-+]?\d{{1,3}}(?!\d)| ?[x×*·] ?10{_POWER})?)"
NUMBER = rf"(?:(?<![\w)%+-])-)?{UNSIGNED}"
"""A number in running text, where a hyphen after a word or a number is no sign."""

# Spellings that only a whole value can be trusted with: 1 234, 1.234,5, 0,7 and `7.`.
_ALONE = (
    r"(?:[1-9]\d{0,2}(?:[ _']\d{3})+(?!\d)(?:[.,]\d+)?|\d{1,3}(?:\.\d{3})+,\d+"
    r"|(?:0,\d+|\d+,(?:\d{1,2}|\d{4,}))(?![\d,])|\d+\.(?:[eE][-+]?\d{1,3})?$)"
)
_AMOUNT = re.compile(
    rf"(?P<bound>[<>]=?|[≤≥])? ?(?:[~≈]|about |approximately |ca\. )? ?(?P<sign>[-+])? ?"
    rf"(?P<currency>[$€£])? ?(?P<number>{_ALONE}|{UNSIGNED})"
    rf"(?: (?P<scale>thousand|million|billion|trillion)s?\b)?"
    rf"(?:(?P<early>[^±\d]{{0,20}}?) ?\(?(?:±|\+/?-) ?(?P<spread>{UNSIGNED})\)?)? ?(?P<unit>.*)"
)
_POWERED = re.compile(r"(?:(.+?) ?[x×*·] ?)?10(?:\^|\*\*|(?=[⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]))[({]?(.+?)[)}]?")
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_BOUNDS = {"<=": "≤", ">=": "≥"}
_LONGEST = 80


class Amount(NamedTuple):
    number: Decimal
    scale: int
    bound: str
    """`<`, `>`, `≤`, `≥` or nothing."""
    spread: Decimal | None
    rest: str
    """What follows the number, which may be its unit."""


def plain_signs(text: str) -> str:
    """One minus, one micro sign and one space. Every character keeps its position."""
    return text if text.isascii() else text.translate(_SIGNS)


def to_decimal(spelling: str) -> Decimal:
    """The value of a match of `NUMBER`."""
    if spelling.startswith("-"):
        return -to_decimal(spelling[1:])
    if powered := _POWERED.fullmatch(spelling):
        return to_decimal(powered[1] or "1").scaleb(int(powered[2].translate(_SUPERSCRIPTS)))
    return Decimal(spelling.replace(",", ""))


def spell(number: Decimal) -> str:
    """The one spelling that equal numbers share."""
    return format(number.normalize() + 0, "f")


def read_amount(text: str) -> Amount | None:
    """The number that a value starts with, and what is written around it."""
    found = _AMOUNT.fullmatch(plain_signs(text)) if len(text) <= _LONGEST else None
    if not found:
        return None
    number = _whole_value(found["number"])
    if not math.isfinite(number):
        return None
    bound = found["bound"] or ""
    return Amount(
        number=-number if found["sign"] == "-" else number,
        scale=_SCALES.get(found["scale"], 1),
        bound=_BOUNDS.get(bound, bound),
        spread=to_decimal(found["spread"]) if found["spread"] else None,
        rest=(found["unit"] or found["early"] or found["currency"] or "").strip(),
    )


def _whole_value(spelling: str) -> Decimal:
    if re.fullmatch(UNSIGNED, spelling):
        return to_decimal(spelling)
    if "," in spelling:
        spelling = spelling.replace(".", "").replace(",", ".")
    return Decimal(re.sub("[ _']", "", spelling))
