"""A page's lines of text, with where they stand and in what type."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

import pymupdf

from schemalift.papers.pdf.raised import write_line
from schemalift.papers.pdf.repairs import Place, RepairLog, enclosing
from schemalift.papers.pdf.spans import Span, read_spans

_FLAGS = (
    pymupdf.TEXT_PRESERVE_LIGATURES | pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP
)
_DOTTED_RULE = re.compile(r"(?:\.\s?){20,}")
_STRIP = 8  # points; lines are looked up by the strip of the page that they lie in


@dataclass(frozen=True, eq=False)
class Line:
    """Positions are in the line's own frame, in which it runs from left to right."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    """That of most of the line."""
    lead: str
    """The opening words, up to the first change of font. Empty when there is no change."""
    lead_font: str
    turn: int
    """Degrees from upright."""
    drawn: int
    """Its rank in the order in which the page is drawn."""
    place: Place

    @cached_property
    def is_prose(self) -> bool:
        words = re.findall(r"[^\W\d]{2}\b", self.text)
        return self.right - self.left > 9 * self.size and len(words) > 2

    def level_with(self, other: "Line") -> bool:
        return abs(self.baseline - other.baseline) < 0.5 * max(self.size, other.size)


@dataclass
class _Fragment:
    spans: list[Span]
    turn: int
    drawn: int

    @property
    def main(self) -> Span:
        """A span in the line's own type. Scripts are smaller, and can be the longer part."""
        if len(self.spans) == 1:
            return self.spans[0]
        longest = max(self.spans, key=lambda span: len(span.text))
        larger = (
            span
            for span in self.spans
            if 1.15 < span.size / longest.size < 1.9
            and abs(span.baseline - longest.baseline) > 0.07 * span.size
            and any(map(str.isalnum, span.text))
        )
        return next(larger, longest) if len(longest.text) < 16 else longest


def read_lines(number: int, drawing: pymupdf.DisplayList, log: RepairLog) -> list[Line]:
    """The lines in the order in which they are drawn."""
    fragments = _joined(_with_drop_capitals(list(_fragments(number, drawing, log))))
    return [_line(fragment, drawn, number, log) for drawn, fragment in enumerate(fragments)]


def _fragments(number: int, drawing: pymupdf.DisplayList, log: RepairLog) -> Iterator[_Fragment]:
    content = pymupdf.TextPage(drawing.get_textpage(_FLAGS)).extractRAWDICT()
    lines = (line for block in content["blocks"] for line in block.get("lines", ()))
    for drawn, line in enumerate(lines):
        across, down = line["dir"]
        turn = round(math.degrees(math.atan2(-down, across)) / 15) % 24 * 15
        spans = read_spans(line, number, log)
        if spans and not (len(spans) == 1 and _DOTTED_RULE.fullmatch(spans[0].text)):
            yield _Fragment(spans, turn, drawn)


def _with_drop_capitals(fragments: list[_Fragment]) -> list[_Fragment]:
    """Put the tall first letter of an article back on its word."""
    for first, second in pairwise(fragments):
        capital, rest = first.spans[-1], second.spans[0]
        tall = capital.size > 2 * rest.size and capital.baseline > rest.baseline + 0.5 * rest.size
        beside = abs(rest.left - capital.right) < rest.size
        if tall and beside and len(first.spans) == 1 and re.fullmatch("[A-Z]", capital.text):
            rest.text, rest.left = capital.text + rest.text, capital.left
            first.spans = []
    return [fragment for fragment in fragments if fragment.spans]


def _joined(fragments: Sequence[_Fragment]) -> list[_Fragment]:
    """Join the pieces of a line that touch, whenever they were drawn."""
    strips: dict[tuple[int, int], list[_Fragment]] = defaultdict(list)
    joined: list[_Fragment] = []
    for piece in sorted(fragments, key=lambda fragment: fragment.spans[0].left):
        strip = round(piece.main.baseline / _STRIP)
        near = (line for step in (0, 1, -1) for line in strips[piece.turn, strip + step])
        if line := next((line for line in near if _touches(line, piece)), None):
            last = line.spans[-1]
            last.text += " " * (piece.spans[0].left - last.right > 0.15 * line.main.size)
            line.spans += piece.spans
            line.drawn = min(line.drawn, piece.drawn)
        else:
            strips[piece.turn, strip].append(piece)
            joined.append(piece)
    return sorted(joined, key=lambda fragment: fragment.drawn)


def _touches(line: _Fragment, piece: _Fragment) -> bool:
    last, first = line.spans[-1], piece.spans[0]
    size = max(last.size, first.size)
    if not -1.2 * size < first.left - last.right < 0.6 * size:
        return False
    ours, theirs = line.main, piece.main
    small, large = sorted((ours.size, theirs.size))
    return large < 2 * small and abs(ours.baseline - theirs.baseline) < 0.55 * large


def _line(fragment: _Fragment, drawn: int, page: int, log: RepairLog) -> Line:
    spans, main = fragment.spans, fragment.main
    fonts: Counter[str] = Counter()
    for span in spans:
        fonts[span.font] += len(span.text)
    opening = list(takewhile(lambda span: span.font == spans[0].font, spans))
    lead = write_line(opening, main, page, RepairLog()) if len(opening) < len(spans) else ""
    text = write_line(spans, main, page, log)
    place = Place(page, enclosing([spans[0].first, spans[-1].last]))
    log.quote(text, place)
    return Line(
        text=text,
        left=min(span.left for span in spans),
        right=max(span.right for span in spans),
        baseline=main.baseline,
        size=main.size,
        font=fonts.most_common(1)[0][0],
        lead=lead,
        lead_font=spans[0].font,
        turn=fragment.turn,
        drawn=drawn,
        place=place,
    )
