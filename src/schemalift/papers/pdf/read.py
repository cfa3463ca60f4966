"""A PDF as a `Document`."""

from pathlib import Path

from schemalift.errors import InputError
from schemalift.papers.blocks import annotate
from schemalift.papers.document import Document, Page, TextMode, TextOptions
from schemalift.papers.pdf.file import check_length, is_scan, open_pdf
from schemalift.papers.ranges import PageRange, choose_pages


def read_pdf(
    path: Path, ranges: tuple[PageRange, ...], mode: TextMode, options: TextOptions
) -> Document:
    with open_pdf(path) as pdf:
        numbers = choose_pages(path, ranges, pdf.page_count)
        check_length(path, len(numbers))
        pages = [Page(number=n, text=pdf[n - 1].get_text()) for n in numbers]
        scans = tuple(p.number for p in pages if is_scan(pdf[p.number - 1], p.text))
    if scans and not any(p.text.strip() for p in pages if p.number not in scans):
        raise InputError(path, "it is scanned, with no text", "Run OCR on it first.")
    return annotate(pages, []).model_copy(update={"scanned_pages": scans})
