"""A PDF as a `Document`: glyphs, then lines, rows, paragraphs and sections."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import pymupdf

from schemalift.errors import InputError
from schemalift.files import storable
from schemalift.papers.blocks import assemble
from schemalift.papers.document import Document, Page, TextMode, TextOptions
from schemalift.papers.pdf.breaks import Paragraph
from schemalift.papers.pdf.file import REFETCH, check_length, draw_page, is_scan, open_pdf
from schemalift.papers.pdf.headings import to_blocks
from schemalift.papers.pdf.lines import Line, read_lines
from schemalift.papers.pdf.order import reading_order
from schemalift.papers.pdf.paragraphs import Typesetting
from schemalift.papers.pdf.plain import plain_document
from schemalift.papers.pdf.recovery import recover_symbols
from schemalift.papers.pdf.repairs import Place, RepairLog
from schemalift.papers.pdf.running import running_lines
from schemalift.papers.pdf.symbols import UNREADABLE
from schemalift.papers.ranges import PageRange, choose_pages

_OCR = "Run OCR on it first, for example with `ocrmypdf --force-ocr`."


def read_pdf(
    path: Path, ranges: tuple[PageRange, ...], mode: TextMode, options: TextOptions
) -> Document:
    log = RepairLog()
    with _no_collection(), open_pdf(path) as pdf:
        numbers = choose_pages(path, ranges, pdf.page_count)
        check_length(path, len(numbers))
        drawings, damaged = _draw(pdf, numbers, log)
        if mode == "faithful":
            recover_symbols(drawings, log)
        lines = {number: read_lines(number, drawings[number], log) for number in numbers}
        texts = {number: "".join(line.text for line in lines[number]) for number in numbers}
        scans = tuple(number for number in numbers if is_scan(pdf[number - 1], texts[number]))
        text = "".join(texts[number] for number in numbers if number not in scans)
        if scans and not text:
            raise InputError(path, "it is scanned: its pages are pictures, with no text", _OCR)
        if not text and (damaged or pdf.is_repaired):
            raise InputError(path, "it is damaged: no text is left in it", REFETCH)
        if mode == "faithful" and text.count(UNREADABLE) > len(text) / 2:
            raise InputError(path, "it is damaged: its fonts do not say what they spell", _OCR)
        blocks = to_blocks(_paragraphs(lines, drawings, options, log))
        if mode == "plain":
            pages = [Page(number=number, text=_plain_text(pdf[number - 1])) for number in numbers]
            return plain_document(pages, blocks).model_copy(update={"scanned_pages": scans})
        found = {"scanned_pages": scans, "repairs": log.repairs(drawings)}
        return assemble(blocks, numbers).model_copy(update=found)


@contextmanager
def _no_collection() -> Iterator[None]:
    """PyMuPDF makes a dict per character, none in a cycle. Collecting cost a tenth of the time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _draw(
    pdf: pymupdf.Document, numbers: Sequence[int], log: RepairLog
) -> tuple[dict[int, pymupdf.DisplayList], bool]:
    """The pages' display lists, and whether any page is damaged."""
    drawings, damaged = {}, False
    for number in numbers:
        drawings[number], complaint = draw_page(pdf[number - 1])
        if complaint:
            damaged, nowhere = True, Place(number, (0, 0, 0, 0))
            log.add(
                "damaged page", f"page {number}", "", nowhere, evidence=complaint, doubtful=True
            )
    return drawings, damaged


def _plain_text(page: pymupdf.Page) -> str:
    return storable(page.get_text())


def _paragraphs(
    lines: Mapping[int, Sequence[Line]],
    drawings: Mapping[int, pymupdf.DisplayList],
    options: TextOptions,
    log: RepairLog,
) -> list[Paragraph]:
    heights = {number: drawing.rect.height for number, drawing in drawings.items()}
    running = running_lines(lines, heights)
    rows = {n: reading_order([line for line in lines[n] if line not in running]) for n in lines}
    typesetting = Typesetting(list(rows.values()), log, options.tables)
    paragraphs: list[Paragraph] = []
    for number in lines:
        margins = [] if options.drop_headers else [x for x in lines[number] if x in running]
        head = [line for line in margins if line.place.box[3] < heights[number] / 6]
        foot = [line for line in margins if line not in head]
        paragraphs += [*_running(head), *typesetting.paragraphs(rows[number]), *_running(foot)]
    typesetting.mend_across(paragraphs)
    return paragraphs


def _running(lines: Sequence[Line]) -> list[Paragraph]:
    text = " ".join(line.text for line in lines)
    return [Paragraph(text, [tuple(lines)], "running")] if lines else []
