"""Page ranges as users write them: `1-3, 7`, `5-` or `-2`."""

import re
from pathlib import Path

from schemalift.errors import InputError
from schemalift.record import Record

_DASH = re.compile(r"\s*(?:[-‐‑–—−]|\.\.|\bto\b)\s*")
# A spreadsheet hands over page 3 as `3.0`.
_RANGE = re.compile(r"(\d{1,9})(?:\.0)?|(\d{0,9})-(\d{0,9})")
_FIX = "Write pages counted from 1, like '1-3, 7' or '5-'."


class PageRange(Record):
    first: int
    last: int | None
    """None when the range runs to the end."""


def parse_pages(spec: str) -> tuple[PageRange, ...]:
    """The ranges in `spec`. None at all, for a blank or `all`, means every page."""
    tidy = _DASH.sub("-", spec.strip().lower()).replace("-end", "-")
    if tidy in {"", "all"}:
        return ()
    pieces = re.findall(r"[^\s,;]+", tidy) or [tidy]
    return tuple(_parse_range(piece, f"pages '{spec}'") for piece in pieces)


def _parse_range(piece: str, source: str) -> PageRange:
    match = _RANGE.fullmatch(piece)
    if not match or piece == "-":
        raise InputError(source, f"'{piece}' is not a page or a range of pages", _FIX)
    single, start, stop = match.groups()
    first = int(single or start or 1)
    last = int(single or stop) if single or stop else None
    if first == 0:
        raise InputError(source, "there is no page 0", _FIX)
    if last is not None and last < first:
        raise InputError(source, f"'{piece}' runs backwards", _FIX)
    return PageRange(first=first, last=last)


def choose_pages(path: Path, ranges: tuple[PageRange, ...], count: int) -> list[int]:
    """The chosen page numbers of a paper with `count` pages, in order and once each.

    A range may run past the end, so that `1-10` serves papers of any length.
    """
    chosen: set[int] = set()
    for span in ranges or (PageRange(first=1, last=None),):
        if span.first > count:
            cause = f"page {span.first} is asked for, but its last page is {count}"
            raise InputError(path, cause, "Correct the page range.")
        chosen.update(range(span.first, min(span.last or count, count) + 1))
    return sorted(chosen)
