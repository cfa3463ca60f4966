"""A paper as text, with its structure and what was repaired on the way."""

from typing import Literal

from schemalift.record import Record

TextMode = Literal["faithful", "plain"]
SectionKind = Literal[
    "front", "abstract", "introduction", "methods", "results", "discussion", "references", "other"
]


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
    kind: SectionKind
    title: str
    start: int
    end: int
    """Offsets into `Document.text`."""


class Caption(Record):
    kind: Literal["figure", "table"]
    label: str
    """`3` for Figure 3."""
    text: str
    page: int
    panels: tuple[str, ...] = ()
    """The panel letters that the caption names, in lower case."""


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
        return "\n\n".join(page.text for page in self.pages)
