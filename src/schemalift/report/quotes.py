"""Strings that repeat a text already in the page, stored as their place in it.

Deflate looks back only 32 KB, too little to see that an extraction and its verdicts repeat the
reply, and it cannot see across blocks, where passages repeat the paper.
"""

from collections.abc import Iterable

from schemalift.record import Data

_SHORTEST = 12
"""A shorter string costs less than its number would."""
_LONGEST_SOURCE = 1_000_000
"""Searching a longer text for every string would take too long."""


class Quotes:
    """Numbered strings. `entries` holds each one itself, or its start and length in the source."""

    def __init__(self, source: str) -> None:
        self._source = source if len(source) <= _LONGEST_SOURCE else ""
        self._numbers: dict[str, int] = {}
        self.entries: list[str | tuple[int, int]] = []
        self.size = 0
        """Characters in `entries`, which is more than they take once packed."""

    def quote(self, text: str | None) -> str | int | None:
        """The number of a string, or a short one as it is."""
        if text is None or len(text) < _SHORTEST:
            return text
        if text not in self._numbers:
            self._numbers[text] = len(self.entries)
            start = self._source.find(text)
            self.entries.append(text if start < 0 else (start, len(text)))
            self.size += len(str(self.entries[-1]))
        return self._numbers[text]

    def column(self, texts: Iterable[str | None]) -> list[str | int | None]:
        """Quotes, with each number as its step from the last: a run of 1s packs to nothing."""
        column, last = [], 0
        for quote in map(self.quote, texts):
            column.append(quote - last if isinstance(quote, int) else quote)
            last = quote if isinstance(quote, int) else last
        return column

    def keep_first(self, count: int) -> None:
        while len(self.entries) > count:
            self._numbers.popitem()
            self.size -= len(str(self.entries.pop()))


def spelled(data: Data, quotes: Quotes | None = None) -> Data:
    """Scalars as text, since a browser would round a long number and cannot read NaN.

    A number in the result is therefore always that of a quote.
    """
    if isinstance(data, dict):
        return {str(key): spelled(value, quotes) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [spelled(item, quotes) for item in data]
    if data is None:
        return None
    text = str(data).lower() if isinstance(data, bool) else str(data)
    return quotes.quote(text) if quotes else text
