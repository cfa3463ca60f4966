"""Dates as people write them, in ISO form."""

import datetime
import re
from collections.abc import Iterator

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4})"
_FORMS = tuple(
    re.compile(rf"\b{form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}(?:[T ]00:00(?::00(?:\.0+)?)?(?:Z|\+00:00)?)?",
        rf"{_DAY}(?:\s+day)?(?:\s+of)?[\s-]+{_MONTH},?[\s-]+{_YEAR}",
        rf"{_MONTH}\s+{_DAY},?\s+{_YEAR}",
        # 01/02/2024 could be either, so only a day above 12 settles the order.
        rf"(?P<day>1[3-9]|[23]\d)[/.](?P<month>\d\d?)[/.]{_YEAR}",
        rf"(?P<month>\d\d?)/(?P<day>1[3-9]|[23]\d)/{_YEAR}",
    )
)
_LENGTHS = range(8, 36)


def read_date(text: str) -> str | None:
    """The date that is the whole of this text."""
    if len(text) not in _LENGTHS:
        return None
    return next((_iso(found) for form in _FORMS if (found := form.fullmatch(text))), None)


def find_dates(text: str) -> Iterator[tuple[str, int]]:
    """Each date in running text, with its offset."""
    for form in _FORMS:
        for found in form.finditer(text):
            if date := _iso(found):
                yield date, found.start()


def _iso(found: re.Match[str]) -> str | None:
    month = found["month"].lower()
    try:
        number = int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1
        return datetime.date(int(found["year"]), number, int(found["day"])).isoformat()
    except ValueError:
        return None
