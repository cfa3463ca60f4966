"""Quantities, dates and identifiers, as any text writes them."""

import re
from dataclasses import dataclass
from datetime import date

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
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4})"
_DATES = [
    re.compile(rf"\b{form}\b", re.IGNORECASE)
    for form in (
        rf"{_YEAR}-(?P<month>\d\d)-{_DAY}",
        rf"{_DAY} (?:day )?(?:of )?{_MONTH},? {_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
    )
]
CURIE = re.compile(r"\b[A-Za-z][A-Za-z0-9]+:[A-Z]?\d{3,}\b")
NEGATION = re.compile(r"\b(?:no|not|never|without|neither|non)\b|n['’]t\b", re.IGNORECASE)


@dataclass(frozen=True)
class Quantity:
    number: str
    unit: str
    start: int


def quantities(text: str) -> list[Quantity]:
    for form in _DATES:
        text = form.sub(lambda found: " " * len(found[0]), text)
    return [
        Quantity(
            number=found["number"].replace(",", "").replace("−", "-"),
            unit=found["unit"] or found["currency"] or "",
            start=found.start(),
        )
        for found in _QUANTITY.finditer(text)
    ]


def dates(text: str) -> list[str]:
    """In ISO form, in the order of the text."""
    days = []
    for found in sorted((m for form in _DATES for m in form.finditer(text)), key=re.Match.start):
        month = found["month"].lower()
        number = _MONTHS.index(month) + 1 if month in _MONTHS else int(month)
        try:
            days.append(date(int(found["year"]), number, int(found["day"])).isoformat())
        except ValueError:
            continue
    return days
