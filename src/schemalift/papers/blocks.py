"""Paragraphs with a role, and the document that they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from schemalift.papers.captions import read_caption
from schemalift.papers.document import BREAK, Document, Page, SectionKind
from schemalift.papers.sections import Heading, build_sections

Role = Literal["text", "caption", "table", "running"]


@dataclass(frozen=True)
class Block:
    text: str
    page: int = 1
    role: Role = "text"
    title: str | None = None
    """Set when a section starts here; empty when that section has no heading."""
    level: int = 1
    kind: SectionKind | None = None


def assemble(blocks: Sequence[Block], numbers: Sequence[int]) -> Document:
    """The document of the pages `numbers`, from their blocks in reading order."""
    by_page: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        if block.text:
            by_page[block.page].append(block)
    pages, placed, page_start = [], [], 0
    for number in numbers:
        start = page_start
        for block in by_page[number]:
            placed.append((start, block))
            start += len(block.text) + len(BREAK)
        pages.append(Page(number=number, text=BREAK.join(b.text for b in by_page[number])))
        page_start += len(pages[-1].text) + len(BREAK)
    return annotate(pages, placed)


def annotate(pages: Sequence[Page], placed: Sequence[tuple[int, Block]]) -> Document:
    """The document of `pages`, given the offset in its text at which each block lies."""
    headings = [Heading(b.title, at, b.level, b.kind) for at, b in placed if b.title is not None]
    captions = [read_caption(b.text, b.page, at) for at, b in placed if b.role == "caption"]
    return Document(
        pages=tuple(pages),
        sections=build_sections(headings, len(BREAK.join(page.text for page in pages))),
        captions=tuple(sorted(filter(None, captions), key=lambda caption: caption.start)),
    )
