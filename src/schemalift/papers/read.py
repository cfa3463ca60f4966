"""The one way in: a paper's file, in any supported format, as a `Document`."""

from collections.abc import Callable
from pathlib import Path

from schemalift.errors import InputError
from schemalift.papers.bibliography import without_references
from schemalift.papers.document import Document, TextMode, TextOptions
from schemalift.papers.jats import read_jats
from schemalift.papers.prose import read_prose
from schemalift.papers.ranges import PageRange, parse_pages

_Ranges = tuple[PageRange, ...]
_DEFAULTS = TextOptions()


def _read_pdf(path: Path, ranges: _Ranges, mode: TextMode, options: TextOptions) -> Document:
    from schemalift.papers.pdf.read import read_pdf

    return read_pdf(path, ranges, mode, options)


def _read_prose(path: Path, ranges: _Ranges, _mode: TextMode, _options: TextOptions) -> Document:
    return read_prose(path, ranges)


def _read_jats(path: Path, ranges: _Ranges, _mode: TextMode, options: TextOptions) -> Document:
    return read_jats(path, ranges, options)


_READERS: dict[str, Callable[[Path, _Ranges, TextMode, TextOptions], Document]] = {
    ".pdf": _read_pdf,
    ".txt": _read_prose,
    ".md": _read_prose,
    ".markdown": _read_prose,
    ".xml": _read_jats,
    ".nxml": _read_jats,
}
SUFFIXES = tuple(_READERS)
"""In lower case. A file's suffix may be in any."""


def read_paper(
    path: Path, pages: str = "", mode: TextMode = "faithful", options: TextOptions = _DEFAULTS
) -> Document:
    """Read the chosen pages of a paper. In `plain` mode the text is untouched by any option."""
    reader = _READERS.get(path.suffix.lower())
    if reader is None:
        fix = f"Convert it to one of: {', '.join(SUFFIXES)}."
        raise InputError(path, f"papers cannot be read from '{path.suffix}' files", fix)
    if mode == "plain":
        options = _DEFAULTS
    document = reader(path, parse_pages(pages), mode, options)
    if options.drop_references:
        document = without_references(document)
    if not document.text.strip():
        cause = f"it is empty: there is no text{f' on pages {pages}' if pages else ' in it'}"
        raise InputError(path, cause, "Replace the file, or leave the paper out.")
    return document
