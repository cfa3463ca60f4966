"""Where a paper states a value."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from schemalift.papers.document import Page
from schemalift.scoring import text as texts
from schemalift.scoring.dates import find_dates
from schemalift.scoring.numbers import spell
from schemalift.scoring.values import Value

_MARGIN = 80
_SPELT_OUT = "zero one two three four five six seven eight nine ten eleven twelve"
_AS_WORD = {str(number): word for number, word in enumerate(_SPELT_OUT.split())}
_UNIT_WITHIN = 4


class Passage(NamedTuple):
    page: int
    text: str


class PaperIndex:
    def __init__(self, pages: Sequence[Page]) -> None:
        self._pages = pages
        self._words: list[str] = []
        self._places: list[tuple[int, int]] = []
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for index, page in enumerate(pages):
            for word, offset in texts.scan(page.text):
                self._by_word[word].append(len(self._words))
                self._words.append(word)
                self._places.append((index, offset))
        # Names are sought with no gaps, since line ends and hyphens fall anywhere in a PDF's text.
        pieces = [texts.squash((word,)) for word in self._words]
        self._starts = list(accumulate(map(len, pieces), initial=0))
        self._squashed = "".join(pieces)
        self._found: dict[Value, Passage | None] = {}

    def find(self, value: Value) -> Passage | None:
        if value not in self._found:
            place = self._place(value)
            self._found[value] = self._passage(*place, len(value.text)) if place else None
        return self._found[value]

    def _place(self, value: Value) -> tuple[int, int] | None:
        if value.kind == "boolean":
            return None
        if value.kind == "date":
            return self._dates.get(value.text)
        if value.kind == "number":
            position = self._number(value)
        else:
            position = self._name(value.text or value.shown)
        return None if position is None else self._places[position]

    @cached_property
    def _dates(self) -> dict[str, tuple[int, int]]:
        dates: dict[str, tuple[int, int]] = {}
        for index, page in enumerate(self._pages):
            for date, offset in find_dates(page.text):
                dates.setdefault(date, (index, offset))
        return dates

    def _number(self, value: Value) -> int | None:
        """The first place that has its unit too, else the first place."""
        forms = dict.fromkeys(map(spell, (value.number, value.magnitude)))
        words = [*forms, *(_AS_WORD[form] for form in forms if form in _AS_WORD)]
        positions = [p for word in words for p in self._by_word.get(word, ())]
        if value.number < 0:
            unsigned = self._by_word.get(spell(-value.number), ())
            positions += filter(self._in_brackets, unsigned)
        if value.scale == 1 and not positions:
            positions = self._scaled(value)
        unit = texts.words(f"1 {value.unit.symbol}")[1:2] if value.unit else ()
        near = (p for p in positions if unit and unit[0] in self._words[p : p + _UNIT_WITHIN + 1])
        return next(near, positions[0] if positions else None)

    def _scaled(self, value: Value) -> list[int]:
        """1,250,000,000 where the paper has `1.25 billion`."""
        return [
            position
            for power, word in ((3, "thousand"), (6, "million"), (9, "billion"))
            for position in self._by_word.get(spell(value.number.scaleb(-power)), ())
            if self._words[position + 1 : position + 2] == [word]
        ]

    def _in_brackets(self, position: int) -> bool:
        """Accounts write a negative number as `(12)`."""
        index, offset = self._places[position]
        return bool(re.search(r"\(\$?\s*$", self._pages[index].text[max(offset - 3, 0) : offset]))

    def _name(self, text: str) -> int | None:
        wanted = texts.squash(texts.words(text))
        start = self._squashed.find(wanted) if wanted else -1
        while start >= 0:
            if self._is_border(start) and self._is_border(start + len(wanted)):
                return bisect_right(self._starts, start) - 1
            start = self._squashed.find(wanted, start + 1)
        return None

    def _is_border(self, offset: int) -> bool:
        return self._starts[bisect_right(self._starts, offset) - 1] == offset

    def _passage(self, index: int, offset: int, length: int) -> Passage:
        page = self._pages[index]
        start, end = max(offset - _MARGIN, 0), offset + min(length, 2 * _MARGIN) + _MARGIN
        parts = page.text[start:end].split()
        if start and len(parts) > 2:
            parts[0] = "…"
        if end < len(page.text) and len(parts) > 2:
            parts[-1] = "…"
        return Passage(page.number, " ".join(parts))


def index_paper(pages: Sequence[Page]) -> PaperIndex:
    return _index(tuple(pages))


@lru_cache(maxsize=32)
def _index(pages: tuple[Page, ...]) -> PaperIndex:
    return PaperIndex(pages)
