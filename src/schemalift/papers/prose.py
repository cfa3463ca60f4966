"""Papers as .txt and Markdown. Their text is kept as it is; only the structure is read."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from schemalift import files
from schemalift.papers.blocks import Block, annotate
from schemalift.papers.captions import only_label, opens_caption
from schemalift.papers.document import Document, Page
from schemalift.papers.ranges import PageRange, choose_pages
from schemalift.papers.sections import MAIN_KINDS, numbering_depth, title_kinds

_Placed = list[tuple[int, Block]]

_FENCED = re.compile(r"^(```|~~~).*?(?:^\1|\Z)|\A---\n.*?^---$", re.MULTILINE | re.DOTALL)
_MARKED = re.compile(
    r"^ {0,3}(#{1,6})[ \t\xa0]+(.+)|^(\w.{0,150})\n(===+|---+)[ \t]*$", re.MULTILINE
)
_SHORT_LINE = re.compile(r"^.{3,100}$", re.MULTILINE)
_RUN_IN = re.compile(r"(?:^|(?<=\. ))([A-Z][A-Za-z ]{4,40}): ", re.MULTILINE)
# A paragraph stops before a Markdown table or heading, as well as at a blank line.
_PARAGRAPH = re.compile(
    r"\S.*(?:\n(?![ \t]*(?:[|#]|Fig(?:ure|\.) \d+[.:]|Table \d+[.:]))[ \t]*\S.*)*"
)


def read_prose(path: Path, ranges: tuple[PageRange, ...]) -> Document:
    """A form feed ends a page, as in the output of pdftotext."""
    texts = files.read_text(path).rstrip().split("\f")
    pages = tuple(
        Page(number=number, text=texts[number - 1].strip("\n"))
        for number in choose_pages(path, ranges, len(texts))
    )
    bare = Document(pages=pages)
    text = _FENCED.sub(lambda code: " " * len(code[0]), bare.text)
    placed = _marked_headings(text) or _lone_headings(text) or _run_in_headings(text)
    for start, page in zip(bare.page_starts, pages, strict=True):
        placed += [(start + at, caption) for at, caption in _captions(page)]
    return annotate(pages, placed)


def _heading(title: str, level: int) -> Block:
    title = title.strip(" \t#*_:")
    return Block(title, title=title, level=level)


def _marked_headings(text: str) -> _Placed:
    """Markdown's headings. Those above the level of Methods or Results are the paper's title."""
    found = [
        (m.start(), _heading(m[2] or m[3], len(m[1]) if m[1] else 1 + (m[4][0] == "-")))
        for m in _MARKED.finditer(text)
    ]
    known = [b.level for _, b in found if MAIN_KINDS.intersection(title_kinds(b.text))]
    if not known and (lone := _lone_headings(text)):
        return lone
    above = min(known, default=1) - 1
    placed = [(at, replace(block, level=max(1, block.level - above))) for at, block in found]
    if placed and placed[0][1].level == 1 and not title_kinds(placed[0][1].text):
        placed[0] = placed[0][0], replace(placed[0][1], kind="front")
    return placed


def _lone_headings(text: str) -> _Placed:
    """Known titles on a line of their own, and the numbered headings that go with them."""
    placed = []
    for line in _SHORT_LINE.finditer(text):
        block = _heading(line[0], 1)
        apart = text.endswith("\n\n", 0, line.start()) and not block.text.endswith((".", ","))
        if block.text[:1].islower():
            continue
        if title_kinds(block.text):
            placed.append((line.start(), replace(block, level=numbering_depth(block.text) or 1)))
        elif placed and apart and (depth := numbering_depth(block.text)) > 1:
            placed.append((line.start(), replace(block, level=depth)))
    return placed


def _run_in_headings(text: str) -> _Placed:
    """The labels of a structured abstract: `METHODS: We ...`."""
    return [(m.start(), _heading(m[1], 1)) for m in _RUN_IN.finditer(text) if title_kinds(m[1])]


def _captions(page: Page) -> Iterator[tuple[int, Block]]:
    paragraphs = list(_PARAGRAPH.finditer(page.text))
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=False):
        start, end = paragraph.span()
        if image := re.match(r"!\[([^\]]*)\]\([^)]*\)\s*", paragraph[0]):
            alone = image.end() == len(paragraph[0])
            start, end = (start + 2, start + image.end(1)) if alone else (start + image.end(), end)
            if alone and following and opens_caption(following[0]):
                continue
        elif only_label(paragraph[0]) and following and following[0][0] not in "|#!":
            end = end if opens_caption(following[0]) else following.end()
        if opens_caption(page.text[start:end]):
            yield start, Block(page.text[start:end], page.number, "caption")
