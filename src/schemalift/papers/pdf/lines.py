"""A page's lines of text, with where they stand and in what type."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pymupdf

from schemalift.papers.pdf.repairs import Box, Place, RepairLog
from schemalift.papers.pdf.spans import Span, write_line

_FLAGS = (
    pymupdf.TEXT_PRESERVE_LIGATURES | pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_MEDIABOX_CLIP
)
_DOTTED_RULE = re.compile(r"(?:\s*\.){20,}\s*")


@dataclass(frozen=True)
class Line:
    """Positions are in the line's own frame, in which it runs from left to right."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    lead: str
    """The opening words, when they are in another font than what follows them."""
    turn: int
    """Quarter turns from upright."""
    drawn: int
    """Its rank in the order in which the page is drawn."""
    place: Place

    @property
    def is_prose(self) -> bool:
        return (
            self.right - self.left > 9 * self.size
            and len(re.findall(r"[^\W\d]{2}\b", self.text)) > 2
        )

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
        longest = max(self.spans, key=lambda span: len(span.text.strip()))
        larger = [
            span
            for span in self.spans
            if 1.15 < span.size / longest.size < 1.9
            and abs(span.baseline - longest.baseline) > 0.1 * span.size
            and any(map(str.isalnum, span.text))
        ]
        return larger[0] if larger and len(longest.text) < 16 else longest


def read_lines(number: int, drawing: pymupdf.DisplayList, log: RepairLog) -> list[Line]:
    """The lines in the order in which they are drawn."""
    content = pymupdf.TextPage(drawing.get_textpage(_FLAGS)).extractDICT()
    raw = [line for block in content["blocks"] for line in block.get("lines", ())]
    fragments = _joined(_with_drop_capitals(list(_fragments(raw))))
    lines = (_line(fragment, number, log) for fragment in fragments)
    return [line for line in lines if line.text and not _DOTTED_RULE.fullmatch(line.text)]


def _fragments(raw: Sequence[Any]) -> Iterator[_Fragment]:
    for drawn, line in enumerate(raw):
        across, down = line["dir"]
        turn = (0 if across > 0 else 2) if abs(across) >= abs(down) else (1 if down < 0 else 3)
        spans = [_span(span, turn) for span in line["spans"] if span["text"] and span["size"] > 0]
        if any(span.text.strip() for span in spans):
            yield _Fragment(spans, turn, drawn)


def _span(raw: Any, turn: int) -> Span:
    (x0, y0, x1, y1), (x, y) = raw["bbox"], raw["origin"]
    left, right, baseline = ((x0, x1, y), (-y1, -y0, x), (-x1, -x0, -y), (y0, y1, -x))[turn]
    # Some publishers split a font by Unicode block: `AdvOT46dcae81+fb` holds its ligatures.
    font = re.sub(r"\+[0-9a-f]{2}$", "", raw["font"])
    return Span(raw["text"], left, right, baseline, raw["size"], font, raw["bbox"])


def _with_drop_capitals(fragments: list[_Fragment]) -> list[_Fragment]:
    """Put the tall first letter of an article back on its word."""
    for first, second in zip(fragments, fragments[1:], strict=False):
        capital, rest = first.spans[-1], second.spans[0]
        tall = capital.size > 2 * rest.size and capital.baseline > rest.baseline + 0.5 * rest.size
        beside = abs(rest.left - capital.right) < rest.size
        if tall and beside and len(first.spans) == 1 and re.fullmatch("[A-Z]", capital.text):
            second.spans[0] = replace(rest, text=capital.text + rest.text, left=capital.left)
            first.spans = []
    return [fragment for fragment in fragments if fragment.spans]


def _joined(fragments: Sequence[_Fragment]) -> list[_Fragment]:
    """Join the pieces of a line that touch, whenever they were drawn."""
    strips: dict[tuple[int, int], list[_Fragment]] = defaultdict(list)
    joined: list[_Fragment] = []
    for piece in sorted(fragments, key=lambda fragment: fragment.spans[0].left):
        strip = round(piece.main.baseline / 8)
        near = (line for step in (0, 1, -1) for line in strips[piece.turn, strip + step])
        if line := next((line for line in near if _touches(line, piece)), None):
            first = piece.spans[0]
            apart = first.left - line.spans[-1].right > 0.15 * line.main.size
            line.spans += [replace(first, text=" " * apart + first.text), *piece.spans[1:]]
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


def _line(fragment: _Fragment, page: int, log: RepairLog) -> Line:
    spans, main = fragment.spans, fragment.main
    fonts: Counter[str] = Counter()
    for span in spans:
        fonts[span.font] += len(span.text.strip())
    text, lead = write_line(spans, main, page, log)
    x0, y0, x1, y1 = zip(*(span.box for span in spans), strict=True)
    box: Box = (min(x0), min(y0), max(x1), max(y1))
    log.quote(text, Place(page, box))
    return Line(
        text=text,
        left=min(span.left for span in spans),
        right=max(span.right for span in spans),
        baseline=main.baseline,
        size=main.size,
        font=fonts.most_common(1)[0][0],
        lead=lead,
        turn=fragment.turn,
        drawn=fragment.drawn,
        place=Place(page, box),
    )
