"""Finding the headings and captions again in PyMuPDF's untouched text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from schemalift.papers.blocks import Block, annotate
from schemalift.papers.document import Document, Page

_LEAST_SIMILARITY = 85


def plain_document(pages: Sequence[Page], blocks: Sequence[Block]) -> Document:
    """The two texts differ in symbols, line breaks and order, so blocks are sought by likeness."""
    starts = Document(pages=tuple(pages)).page_starts
    by_number = {page.number: (start, page.text) for start, page in zip(starts, pages, strict=True)}
    placed = []
    for block in blocks:
        page_start, text = by_number[block.page]
        if (block.title is not None or block.role == "caption") and (
            span := _find(block.text, text)
        ):
            placed.append((page_start + span[0], replace(block, text=text[span[0] : span[1]])))
    return annotate(pages, placed)


def _letters(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", unicodedata.normalize("NFKD", text))


def _find(wanted: str, text: str) -> tuple[int, int] | None:
    """The run of whole lines in `text` that is most like `wanted`."""
    lines = [(line.span(), _letters(line[0])) for line in re.finditer(r".*\S", text)]
    target = _letters(wanted)
    best, found = _LEAST_SIMILARITY - 1e-9, None
    for first, ((start, _), opening) in enumerate(lines):
        if not opening or fuzz.ratio(opening[: len(target)], target[: len(opening)]) < 75:
            continue
        run = ""
        for (_, end), letters in lines[first:]:
            run += letters
            if len(run) > 1.3 * len(target):
                break
            if len(run) > 0.7 * len(target) and (similarity := fuzz.ratio(run, target)) > best:
                best, found = similarity, (start, end)
    return found
