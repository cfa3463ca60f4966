"""Leaving out the reference list."""

from typing import TypeVar

from schemalift.papers.document import Caption, Document, Page, Section
from schemalift.papers.parts import part_spans

_Located = TypeVar("_Located", Section, Caption)


def without_references(document: Document) -> Document:
    """Manuscripts put figures and tables after the references, so a caption ends the list."""
    caption_ends = {caption.end for caption in document.captions}
    for start, end in reversed(part_spans(document, ["references"])):
        if start not in caption_ends:
            document = _without(document, start, end)
    return document


def _without(document: Document, start: int, end: int) -> Document:
    pages: list[Page] = []
    removed: list[tuple[int, int]] = []
    for at, page in zip(document.page_starts, document.pages, strict=True):
        first, last = (min(max(offset - at, 0), len(page.text)) for offset in (start, end))
        if first < last == len(page.text):
            first = len(page.text[:first].rstrip())
        pages.append(Page(number=page.number, text=page.text[:first] + page.text[last:]))
        removed.append((at + first, at + last))

    def moved(offset: int) -> int:
        return offset - sum(min(offset, last) - first for first, last in removed if first < offset)

    def shifted(item: _Located) -> _Located:
        return item.model_copy(update={"start": moved(item.start), "end": moved(item.end)})

    sections: list[Section] = []
    for section in document.sections:
        if not start <= section.start < end:
            sections.append(shifted(section))
        elif section.end > end:
            sections.append(shifted(section).model_copy(update={"kind": "other", "title": ""}))
        elif sections:
            sections[-1] = sections[-1].model_copy(update={"end": moved(section.end)})
    captions = tuple(map(shifted, document.captions))
    update = {"pages": tuple(pages), "sections": tuple(sections), "captions": captions}
    return document.model_copy(update=update)
