"""Dates that the paper does not state."""

import re
from collections.abc import Iterator, Sequence

from schemalift.checks.records import Problem
from schemalift.checks.walk import Contents
from schemalift.papers.document import Page
from schemalift.scoring.dates import find_dates

_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ].*)?")


def dates_not_in_paper(contents: Contents, pages: Sequence[Page]) -> Iterator[Problem]:
    given = [(each, day) for each in contents.values if (day := _ISO.fullmatch(str(each.value)))]
    if not (given and pages):
        return
    text = " ".join(word for page in pages for word in page.text.split())
    stated = {day for day, _ in find_dates(text)}
    for each, day in given:
        if day[0][:10] not in stated and not _in_figures(text, *day.groups()):
            message = f"{day[0][:10]} is not in the paper"
            yield Problem(kind="date_not_in_paper", path=each.path, message=message)


def _in_figures(text: str, year: str, month: str, day: str) -> bool:
    """As 4/5/17 or 05.04.2017, which could be either of two days."""
    y, m, d = f"(?:{year[:2]})?{year[2:]}", f"0?{int(month)}", f"0?{int(day)}"
    orders = "|".join("[./-]".join(order) for order in ((m, d, y), (d, m, y)))
    return bool(re.search(rf"(?<!\d)(?:{orders})(?!\d)", text))
