"""Read one paper. Light to import, since each PDF gets a process of its own."""

from pathlib import Path

from schemalift.errors import InputError
from schemalift.papers.document import Document, TextMode, TextOptions
from schemalift.papers.read import read_paper
from schemalift.record import Record


class Unreadable(Record):
    """Stands in place of a paper's document, so that one bad file holds up no other paper."""

    problem: str


class Reading(Record):
    """One paper, and how to read it."""

    path: str
    pages: str
    mode: TextMode
    options: TextOptions

    def document(self) -> Document | Unreadable:
        try:
            return read_paper(Path(self.path), self.pages, self.mode, self.options)
        except InputError as error:
            return Unreadable(problem=str(error))
