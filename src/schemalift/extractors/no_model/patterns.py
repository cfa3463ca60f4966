"""Quantities, dates and identifiers, as any text writes them."""

import re
from dataclasses import dataclass

from schemalift.scoring.dates import find_dates

_SI = r"[kMGcmµμunp]?(?:mol|Hz|Pa|Da|g|m|s|L|l|M|V|W|J|N|K)[²³]?"
_NAMED = (
    r"°\s?[CF]|percent|ppm|ppb|IU|fold|min|hrs?|h|"
    r"(?:second|minute|hour|day|week|month|year|metre|meter|gram|litre|liter|degree)s?"
)
_UNIT = rf"%|(?:{_NAMED}|{_SI})(?:/(?:{_NAMED}|{_SI}|d))*(?!\w)"
_QUANTITY = re.compile(
    r"(?<![\w.,:/-])(?P<currency>[$€£¥])?(?P<number>[-−]?\d+(?:,\d{3})*(?:\.\d+)?)(?![\d:]|[.-]\d)"
    rf"(?:\s?±\s?[\d.]+)?(?:[\s-]?(?P<unit>{_UNIT})|(?!\w))"
)
_TO_END_OF_DATE = re.compile(r"\d{4}[-/.]\d+[-/.]\d+|.*?\d{4}", re.DOTALL)
CURIE = re.compile(r"\b[A-Za-z][A-Za-z0-9]+:[A-Z]?\d{3,}\b")
NEGATION = re.compile(r"\b(?:no|not|never|without|neither|non)\b|n['’]t\b", re.IGNORECASE)


@dataclass(frozen=True)
class Quantity:
    number: str
    unit: str
    start: int


def quantities(text: str) -> list[Quantity]:
    days = [day for _, start in find_dates(text) if (day := _TO_END_OF_DATE.match(text, start))]
    return [
        Quantity(
            number=found["number"].replace(",", "").replace("−", "-"),
            unit=found["unit"] or found["currency"] or "",
            start=found.start(),
        )
        for found in _QUANTITY.finditer(text)
        if not any(day.start() <= found.start() < day.end() for day in days)
    ]


def dates(text: str) -> list[str]:
    """In ISO form, in the order of the text."""
    return [day for day, _ in sorted(find_dates(text), key=lambda found: found[1])]
