"""Opening a PDF, or naming the reason why it cannot be read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pymupdf

from schemalift import files
from schemalift.errors import InputError

MAX_PDF_BYTES = 500_000_000
MAX_PAGES = 5_000

REFETCH = "Download it again, or leave the paper out."
# A scan often carries a line of real text: a download stamp or a page number.
_STAMP_CHARACTERS = 200
_HIDDEN = 3  # the rendering mode of the text that OCR lays over a scan
_LOSS = re.compile(r".*(?:zlib error|read error|not a stream|may not be correct|non-page object).*")


@contextmanager
def open_pdf(path: Path) -> Iterator[pymupdf.Document]:
    """The open file. What MuPDF raises while it is being read becomes an `InputError`."""
    content = files.read_bytes(path, MAX_PDF_BYTES)
    if not content or content.isspace():
        raise InputError(path, "the file is empty", REFETCH)
    if b"%PDF-" not in content[:4096]:
        what = "a web page" if b"<html" in content[:4096].lower() else "something else"
        raise InputError(path, f"it is damaged: not a PDF, but {what} named like one", REFETCH)
    pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        with pymupdf.open(stream=content, filetype="pdf") as pdf:
            if pdf.needs_pass:
                fix = "Save a copy without the password."
                raise InputError(path, "it is encrypted, and needs a password", fix)
            # MuPDF rebuilds what it can of a broken download, and loses the rest in silence.
            if pdf.is_repaired and b"%%EOF" not in content[-4096:]:
                raise InputError(path, "it is damaged: the end of the file is missing", REFETCH)
            if not pdf.page_count:
                raise InputError(path, "it is damaged or empty: it has no pages", REFETCH)
            yield pdf
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        raise InputError(path, f"it is damaged ({error})", REFETCH) from None


def check_length(path: Path, pages: int) -> None:
    if pages > MAX_PAGES:
        cause = f"{pages:,} pages are over the limit of {MAX_PAGES:,}"
        raise InputError(path, cause, "Choose a range of pages.")


def is_scan(page: pymupdf.Page, text: str) -> bool:
    """Whether the page is a picture, with no text from OCR and none but a stamp."""
    characters = len("".join(text.split()))
    if characters > _STAMP_CHARACTERS:
        return False
    pictured = sum(abs(pymupdf.Rect(image["bbox"])) for image in page.get_image_info())
    if pictured <= (0.8 if characters else 0.1) * abs(page.rect):
        return False
    return not any(span["type"] == _HIDDEN for span in page.get_texttrace())


def draw_page(page: pymupdf.Page) -> tuple[pymupdf.DisplayList, str]:
    """The page's display list, and MuPDF's complaint if part of the page could not be read."""
    pymupdf.TOOLS.reset_mupdf_warnings()
    drawing = page.get_displaylist()
    complaint = _LOSS.search(pymupdf.TOOLS.mupdf_warnings())
    return drawing, complaint[0] if complaint else ""
