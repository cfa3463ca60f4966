"""Telling a PDF's headings from its other paragraphs, by their words and their type."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from schemalift.papers.blocks import Block
from schemalift.papers.pdf.paragraphs import Paragraph
from schemalift.papers.sections import MAIN_KINDS, numbering_depth, title_kinds

_LONGEST_HEADING = 200
_SHORTEST_ABSTRACT = 500


@dataclass(frozen=True)
class _Style:
    size: float
    numbered: bool
    capitals: bool
    font: str


def _style(paragraph: Paragraph) -> _Style:
    line = max(paragraph.rows[0], key=lambda line: len(line.text))
    text = paragraph.text
    return _Style(round(line.size * 2) / 2, bool(numbering_depth(text)), text.isupper(), line.font)


def to_blocks(paragraphs: Sequence[Paragraph]) -> list[Block]:
    """One block for each paragraph, with a title on those that start a section."""
    blocks = [Block(p.text, p.first.place.page, p.role) for p in paragraphs]
    prose = [index for index, p in enumerate(paragraphs) if p.role == "text" and p.text]
    if not prose:
        return blocks
    outline = _Outline([paragraphs[index] for index in prose])
    for position, (title, level) in outline.headings().items():
        blocks[prose[position]] = replace(blocks[prose[position]], title=title, level=level)
    return _with_untitled_sections(blocks)


class _Outline:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs
        self._main = self._main_headings()
        # The reference list can be longer than the paper, so the body's type is sought before it.
        ends = (i for i, p in enumerate(paragraphs) if i and title_kinds(p.text) == ("references",))
        types: Counter[tuple[str, float]] = Counter()
        for paragraph in paragraphs[: next(ends, None)]:
            for row in paragraph.rows:
                types[row[0].font, round(row[0].size * 2) / 2] += len(row[0].text)
        self._font, self._size = types.most_common(1)[0][0]

    def _main_headings(self) -> dict[int, _Style]:
        """Introduction, Methods and so on. A structured abstract repeats them in lesser type."""
        named = {
            index: _style(paragraph)
            for index, paragraph in enumerate(self._paragraphs)
            if MAIN_KINDS.intersection(title_kinds(paragraph.text))
            and numbering_depth(paragraph.text) < 2
            and not paragraph.text[0].islower()
        }
        if not named:
            return {}
        ranks = Counter((s.size, s.numbered, s.capitals) for s in named.values())
        best = max(ranks, key=lambda rank: (ranks[rank] > 1, rank))
        return {
            index: style
            for index, style in named.items()
            if style.size >= best[0] - 0.5 and style.capitals >= best[2]
            if style.numbered >= best[1]
            or (style.size >= best[0]
            and style.font in {s.font for s in named.values() if s.numbered})
        }

    def headings(self) -> dict[int, tuple[str, int]]:
        found: dict[int, tuple[str, int]] = {}
        in_references = False
        for index in range(len(self._paragraphs)):
            heading = self._known(index) or self._unknown(index, in_references)
            if heading:
                found[index] = heading
                if heading[1] == 1:
                    in_references = title_kinds(heading[0]) == ("references",)
        return found

    def _known(self, index: int) -> tuple[str, int] | None:
        paragraph = self._paragraphs[index]
        if index in self._main:
            return paragraph.text, 1
        title = paragraph.text if title_kinds(paragraph.text) else _run_in(paragraph)
        kinds = title_kinds(title)
        if not kinds or (title[0].islower() and " b s " not in title):
            return None
        if MAIN_KINDS.intersection(kinds):
            return title, 2 if self._main else 1
        if kinds == ("abstract",):
            return (
                (title, 1)
                if index < min(self._main, default=index + 1) or "bstract" in title.lower()
                else None
            )
        # A first page's side bar has Funding too, so back matter must follow the main text.
        if index > max(self._main, default=-1) or (
            kinds == ("references",) and title == paragraph.text
        ):
            return title, 1
        return None

    def _unknown(self, index: int, in_references: bool) -> tuple[str, int] | None:
        paragraph = self._paragraphs[index]
        text, style = paragraph.text, _style(paragraph)
        if index <= min(self._main, default=0) or not re.match(
            r"[\dA-Z].*[^\W\d]{3}|[a-z]+[A-Z]", text
        ):
            return None
        if (
            len(text) > _LONGEST_HEADING
            or len(paragraph.rows) > 3
            or (
                style.font == self._font
                and style.size <= self._size + 0.5
                and numbering_depth(text) < 2
            )
        ):
            title = _run_in(paragraph)
            body = abs(style.size - self._size) <= 1 and not in_references
            return (title, 2) if title and body else None
        if style in self._main.values() and numbering_depth(text) < 2:
            return text, 1
        following = self._paragraphs[index + 1 : index + 3]
        if in_references or style.size < self._size - 1.5 or not any(map(self._is_body, following)):
            return None
        if text.endswith((",", ";")) or not (
            self._is_body(following[0]) or _style(following[0]).size >= self._size - 1.5
        ):
            return None
        return text, numbering_depth(text) if style.numbered and not self._main else max(
            numbering_depth(text), 1 + bool(self._main)
        )

    def _is_body(self, paragraph: Paragraph) -> bool:
        fonts = {row[0].font for row in paragraph.rows}
        opens = not paragraph.text[0].islower() or paragraph.text[:5] != paragraph.text[:5].lower()
        return (
            self._font in fonts
            and abs(paragraph.last.size - self._size) <= 1
            and len(paragraph.text) > 80
            and opens
        )


def _run_in(paragraph: Paragraph) -> str:
    """A heading that shares its line with the text: `Cell culture. Cells were ...`."""
    lead = paragraph.first.lead
    if not lead and (label := re.match(r"(?:Abstract|ABSTRACT)(?=[:.—] ?[A-Z])", paragraph.text)):
        return label[0]
    closed = lead.endswith((".", ":")) or paragraph.text[len(lead) :].startswith((". ", ": "))
    if len(lead) > 4 and lead[0].isupper() and (closed or title_kinds(lead)):
        return lead.rstrip(".:")
    return ""


def _with_untitled_sections(blocks: list[Block]) -> list[Block]:
    """Many journals head neither abstract nor introduction: they are the first long paragraphs."""
    titled = [(i, title_kinds(b.title)) for i, b in enumerate(blocks) if b.title and b.level == 1]
    first_main = next((i for i, kinds in titled if MAIN_KINDS.intersection(kinds)), None)
    if first_main is None:
        return blocks
    abstract = next((i for i, kinds in titled if kinds == ("abstract",)), None)
    long = [
        index
        for index, block in enumerate(blocks[:first_main])
        if block.role == "text" and index >= (abstract or 0) and _reads_like_prose(block.text)
    ]
    if long and abstract is None and blocks[long[0]].page == 1:
        blocks[long[0]] = replace(blocks[long[0]], title="", level=1, kind="abstract")
    if len(long) > 1 and not any("introduction" in kinds for _, kinds in titled):
        blocks[long[1]] = replace(blocks[long[1]], title="", level=1, kind="introduction")
    return blocks


def _reads_like_prose(text: str) -> bool:
    """Long, and not a list of authors or addresses, which is mostly capitals."""
    words = text.split()
    return len(text) > _SHORTEST_ABSTRACT and sum(map(str.islower, words)) > 0.6 * len(words)
