"""Telling a PDF's headings from its other paragraphs, by their words and their type."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from schemalift.papers.blocks import Block
from schemalift.papers.pdf.breaks import Paragraph
from schemalift.papers.sections import MAIN_KINDS, numbering_depth, title_kinds

_LONGEST_HEADING = 200
_SHORTEST_BODY = 100
_SHORTEST_ABSTRACT = 500

_Heading = tuple[str, int]
"""A title and its level."""


@dataclass(frozen=True, order=True)
class _Style:
    """Ordered by prominence."""

    size: float
    capitals: bool
    numbered: bool
    font: str


def _style(paragraph: Paragraph) -> _Style:
    line = max(paragraph.rows[0], key=lambda line: len(line.text))
    text = paragraph.text
    return _Style(round(line.size * 2) / 2, text.isupper(), bool(numbering_depth(text)), line.font)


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


def _main_headings(paragraphs: Sequence[Paragraph]) -> dict[int, _Style]:
    """Introduction, Methods and so on. Subsections and structured abstracts use these words too."""
    named = {
        index: _style(paragraph)
        for index, paragraph in enumerate(paragraphs)
        if MAIN_KINDS.intersection(title_kinds(paragraph.text))
        and numbering_depth(paragraph.text) < 2
        and not paragraph.text[0].islower()
    }
    uses = Counter(named.values())
    if not uses:
        return {}
    best = max(uses, key=lambda s: (uses[s] > 1, s.size, s.capitals, s.numbered, uses[s], s.font))
    return {
        index: style
        for index, style in named.items()
        if style.size > best.size + 0.5
        or (
            (style.font, style.capitals) == (best.font, best.capitals)
            and style.size >= best.size - 0.5
            and (
                style.numbered
                or not best.numbered
                or index > min(i for i in named if named[i] == best)
            )
        )
    }


class _Outline:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs
        self._main = _main_headings(paragraphs)
        # The reference list can be longer than the paper, so the body's type is sought before it.
        ends = (i for i, p in enumerate(paragraphs) if i and title_kinds(p.text) == ("references",))
        types: Counter[tuple[str, float]] = Counter()
        for paragraph in paragraphs[: next(ends, None)]:
            for row in paragraph.rows:
                types[row[0].font, round(row[0].size * 2) / 2] += len(row[0].text)
        self._font, self._size = types.most_common(1)[0][0]

    def headings(self) -> dict[int, _Heading]:
        found: dict[int, _Heading] = {}
        in_references = False
        for index in range(len(self._paragraphs)):
            heading = self._by_words(index) or self._by_type(
                index, after_heading=index - 1 in found
            )
            if heading and heading[1] == 1:
                in_references = title_kinds(heading[0]) == ("references",)
            if heading and (heading[1] == 1 or not in_references):
                found[index] = heading
        return found

    def _by_words(self, index: int) -> _Heading | None:
        paragraph = self._paragraphs[index]
        alone = bool(title_kinds(paragraph.text))
        title = paragraph.text if alone else self._run_in(paragraph)
        kinds = title_kinds(title)
        if not kinds or (title[0].islower() and title[1] != " "):
            return None
        if MAIN_KINDS.intersection(kinds):
            return title, 1 if index in self._main or not self._main else 2
        if kinds == ("abstract",):
            early = not self._main or index < min(self._main)
            return (title, 1) if early or "abstract" in title.lower().replace(" ", "") else None
        # A first page's side bar has Funding too, so back matter must follow the main text.
        late = index > max(self._main, default=-1)
        return (title, 1) if late or (alone and kinds == ("references",)) else None

    def _by_type(self, index: int, *, after_heading: bool) -> _Heading | None:
        paragraph = self._paragraphs[index]
        text, style, depth = paragraph.text, _style(paragraph), numbering_depth(paragraph.text)
        worded = re.match(r"(?:[\dA-Z]|[\w-]+[A-Z]).*?[^\W\d]{3}", text[:_LONGEST_HEADING])
        if index <= min(self._main, default=0) or not worded or style.size < self._size - 1.5:
            return None
        if title := self._run_in(paragraph):
            return title, 2
        if (
            len(text) > _LONGEST_HEADING
            or len(paragraph.rows) > 3
            or re.search(r"[,;]$|: \d", text)
        ):
            return None
        distinct = style.font != self._font or style.size > self._size + 0.5
        if distinct and style in self._main.values() and depth < 2:
            return text, 1
        following = self._paragraphs[index + 1 : index + 3]
        if distinct or depth > 1:
            heads = (
                any(map(self._is_body, following)) and following[0].first.size >= self._size - 1.5
            )
        else:  # in the body's own type, only its place between two paragraphs marks a heading
            apart = (after_heading or self._paragraphs[index - 1].ended) and not paragraph.ended
            heads = apart and any(map(self._is_body, following[:1]))
            heads = heads and following[0].first.baseline > paragraph.last.baseline
        return (text, max(depth, 2 if self._main else 1)) if heads else None

    def _is_body(self, paragraph: Paragraph) -> bool:
        opens = not paragraph.text.partition(" ")[0].islower()
        typed = any(row[-1].font == self._font for row in paragraph.rows)
        sized = abs(paragraph.last.size - self._size) <= 1.5
        return opens and typed and sized and len(paragraph.text) > _SHORTEST_BODY

    def _run_in(self, paragraph: Paragraph) -> str:
        """A heading that shares its line with the text: `Cell culture. Cells were ...`."""
        if label := re.match(r"(?:Abstract|ABSTRACT)(?=[:.—] ?[A-Z])", paragraph.text):
            return label[0]
        font, length = paragraph.first.lead_font, 0
        for line in (line for row in paragraph.rows[:3] for line in row):
            if line.lead_font != font:
                break
            length += len(line.lead or line.text) + 1
            if line.lead:
                break
        if font == self._font or not 4 < length < min(len(paragraph.text), _LONGEST_HEADING):
            return ""
        closed = re.match(r"(.{4,})[.:](?: |$)", paragraph.text[: length + 1])
        if closed and closed.end() >= length - 2:
            return closed[1]
        lead = paragraph.text[:length].strip()
        return lead if title_kinds(lead) else ""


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
