"""Mentions of figures, panels and tables, read into sets that can be compared."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

Kind = Literal["figure", "table"]
Agreement = Literal["same", "overlap", "other_panel", "wrong", "missing", "no_figure"]


class Panel(NamedTuple):
    """A figure or table, or one lettered panel of it. Parts of a panel (`4Bii`) are the panel."""

    kind: Kind
    number: str
    supplement: str = ""
    """`supplement2` or `video1`: an item of its own, hung on this number."""
    letter: str = ""

    def __str__(self) -> str:
        name = "fig" if self.kind == "figure" else "table"
        return f"{name}{self.number}{'-' if self.supplement else ''}{self.supplement}{self.letter}"

    @property
    def whole(self) -> "Panel":
        return self._replace(letter="")

    def overlaps(self, other: "Panel") -> bool:
        return self == other or self.whole == other or self == other.whole


_DASH = r"[-‐‑–—−]"
_KEYWORD = re.compile(
    r"(?<![^\W_])(?:(?P<series>supp(?:lement(?:ary|al)|l)?\.?|extended[ _]data|appendix)[ _]*)?"
    r"(?:(?P<figure>fig(?:ure)?)|tab(?:le|(?=\.)))(?P<plural>s(?!\d))?\.?[\s_:-]*",
    re.I,
)
_NUMBER = re.compile(r"(?P<series>[SsEe]|ED|EV|A)?0*(?P<digits>\d{1,3})(?!\d)")
_ROMAN = re.compile(r"(?=[IVX])(X{0,2})(IX|IV|V?I{0,3})\b")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_SUPPLEMENT = re.compile(
    rf"\s*(?:{_DASH}+|\(|_)?\s*(?:fig(?:ure)?[\s_-]*)?"
    r"(?P<what>supp(?:lement|l)?|video|source[ -]data)(?![a-z])[\s._-]*(?P<digits>\d{0,3})",
    re.I,
)
_PART = rf"(?:(?:[ivx]{{1,4}}(?:{_DASH}[ivx]{{1,4}})?)|\d|['′])?"
_LETTER = re.compile(rf"([A-Za-z]){_PART}(?![^\W_])")
_JOINT = re.compile(
    rf"\)?\s*(?:(?P<through>{_DASH}|to\b|through\b)|(?:[,;/&+]\s*(?:and\b)?|and\b|or\b))\s*"
)
_ENDS = re.compile(rf"\s*(?:$|[,;:/&+()\]]|\.(?!\d)|{_DASH}|(?:and|or|to)\b)")
_OPENING = re.compile(r"\s*[(_.]?|-")
_SERIES = {"s": "S", "e": "ED", "a": "A"}
_LONGEST_RANGE = 40


def find_panels(text: str, default: Kind | None = None) -> frozenset[Panel]:
    """Every figure, panel and table that a text names. With `default`, so does a bare `4A`."""
    if default and _NUMBER.match(text.strip()):
        text = f"{default}s {text.strip()}"
    found: set[Panel] = set()
    position = 0
    while keyword := _KEYWORD.search(text, position):
        mention = _Mention(text, keyword)
        found.update(mention.panels())
        position = max(mention.position, keyword.end())
    return frozenset(found)


def spell(panels: Iterable[Panel]) -> str:
    """One spelling for each set, such as `fig4a, fig10, table1`."""
    return ", ".join(map(str, sorted(panels, key=lambda p: (p.kind, len(p.number), p))))


def compare_panels(reference: frozenset[Panel], extracted: frozenset[Panel]) -> Agreement:
    if not reference:
        return "no_figure"
    if not extracted:
        return "missing"
    if reference == extracted:
        return "same"
    if any(a.overlaps(b) for a in reference for b in extracted):
        return "overlap"
    if {a.whole for a in reference} & {b.whole for b in extracted}:
        return "other_panel"
    return "wrong"


class _Mention:
    """Reads what follows one keyword: `4A–C`, `2 and 3`, `1—figure supplement 2B, 2C`."""

    def __init__(self, text: str, keyword: re.Match[str]) -> None:
        self.text = text
        self.position = keyword.end()
        self.kind: Kind = "figure" if keyword["figure"] else "table"
        self.series = _SERIES.get((keyword["series"] or " ")[0].lower(), "")
        self.plural = bool(keyword["plural"])

    def panels(self) -> Iterator[Panel]:
        panel = self._item()
        while panel:
            yield panel
            before, start = panel, self.position
            joint = self._take(_JOINT)
            panel = self._continuation(before) if joint else None
            if joint and panel and joint["through"]:
                yield from _between(before, panel)
            if not panel:
                self.position = start

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.position)
        if found:
            self.position = found.end()
        return found

    def _at_end(self) -> bool:
        return bool(_ENDS.match(self.text, self.position))

    def _item(self) -> Panel | None:
        if found := self._take(_NUMBER):
            number = (found["series"] or self.series).upper() + found["digits"]
        elif found := self._take(_ROMAN):
            number = self.series + str(10 * len(found[1]) + _ROMAN_UNITS.index(found[2]))
        else:
            return None
        supplement = ""
        if found := self._take(_SUPPLEMENT):
            what = found["what"].lower().replace(" ", "-")
            supplement = ("supplement" if what.startswith("supp") else what) + found["digits"]
        return Panel(self.kind, number, supplement, self._letter())

    def _letter(self) -> str:
        start = self.position
        if found := self._take(_LETTER):
            return found[1].lower()
        # A letter that stands apart may be a word: "in Figure 2 a cell divides".
        self._take(_OPENING)
        if (found := self._take(_LETTER)) and self._at_end():
            return found[1].lower()
        self.position = start
        return ""

    def _continuation(self, before: Panel) -> Panel | None:
        """The next item of a list, unless the sentence has moved on: "Figure 2, 30 mice"."""
        start = self.position
        if before.letter and not _NUMBER.match(self.text, start):
            if self.text.startswith("(", start):
                self.position += 1
            found = self._take(_LETTER)
            if found and (self._at_end() or found[1] not in "aI"):
                return before._replace(letter=found[1].lower())
            return None
        panel = self._item()
        if not panel or not (self.plural or self._at_end() or (panel.letter and before.letter)):
            return None
        if before.supplement and not panel.supplement and before.supplement[-1].isdigit():
            supplement = before.supplement.rstrip("0123456789") + panel.number
            return before._replace(supplement=supplement, letter=panel.letter)
        return panel


def _between(first: Panel, last: Panel) -> Iterator[Panel]:
    if first.whole == last.whole and first.letter and last.letter:
        for code in range(ord(first.letter) + 1, ord(last.letter)):
            yield first._replace(letter=chr(code))
    elif not first.supplement:
        series = first.number.rstrip("0123456789")
        low, high = (int(re.sub(r"\D", "", panel.number)) for panel in (first, last))
        if high - low <= _LONGEST_RANGE:
            yield from (Panel(first.kind, f"{series}{n}") for n in range(low + 1, high))
