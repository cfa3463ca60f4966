"""A paper as text, with its structure and what was repaired on the way."""

from itertools import accumulate
from typing import Literal

from schemalift.record import Record

TextMode = Literal["faithful", "plain"]
SectionKind = Literal[
    "front", "abstract", "introduction", "methods", "results", "discussion", "references", "other"
]

BREAK = "\n\n"
"""Stands between pages, and between paragraphs."""


class TextOptions(Record):
    """How a paper's file becomes text."""

    drop_headers: bool = False
    """Leave out running headers, footers and page numbers."""
    drop_references: bool = False
    """Leave out the reference list."""
    tables: bool = False
    """Keep tables as Markdown."""


class Page(Record):
    number: int
    """As in the file, from 1, also when only a range of pages is read."""
    text: str


class Section(Record):
    """From one heading to the next. Sections follow each other and cover the whole text."""

    kind: SectionKind
    title: str
    start: int
    end: int
    """Offsets into `Document.text`."""
    level: int = 1
    """1 for a main section. A subsection has the kind of its main section."""
    also: SectionKind | None = None
    """The second kind of a joint section, such as Results and Discussion."""


class Caption(Record):
    kind: Literal["figure", "table"]
    label: str
    """`3` for Figure 3."""
    text: str
    page: int
    panels: tuple[str, ...] = ()
    """The panel letters that the caption names, in lower case."""
    start: int = 0
    end: int = 0
    """Offsets into `Document.text`."""


class Repair(Record):
    """One kind of change made to a paper's text, or one doubtful glyph left as it was."""

    kind: str
    before: str
    after: str
    count: int
    page: int
    """Where it is first seen."""
    evidence: str = ""
    example: str = ""
    doubtful: bool = False
    crop: str = ""
    """A PNG of the first place, in base64."""


class Document(Record):
    pages: tuple[Page, ...]
    sections: tuple[Section, ...] = ()
    captions: tuple[Caption, ...] = ()
    repairs: tuple[Repair, ...] = ()
    scanned_pages: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        """What models are given: the pages, joined by a blank line."""
        return BREAK.join(page.text for page in self.pages)

    @property
    def page_starts(self) -> tuple[int, ...]:
        """The offset of each page in `text`."""
        lengths = (len(page.text) + len(BREAK) for page in self.pages)
        return tuple(accumulate(lengths, initial=0))[:-1]
