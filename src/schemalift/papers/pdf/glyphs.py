"""The glyphs that pages draw, and the characters that the file labels them with.

PyMuPDF's text output names a font but does not hand it over, and names are not unique. So a
MuPDF device walks each page's display list. Labels are also corrected there, before MuPDF builds
words and lines from them.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import pymupdf
from pymupdf import mupdf

from schemalift.papers.pdf.repairs import Place

Glyph = tuple[int, int]
"""A glyph's index in its font, and the code point of its label."""

_USUAL_SIZES = (4.0, 40.0)


@dataclass
class FontUse:
    font: mupdf.FzFont
    scale: tuple[float, float]
    """Brings a Type 3 font, whose units and direction are its own, to an upright em."""
    counts: Counter[Glyph] = field(default_factory=Counter)
    first: dict[Glyph, Place] = field(default_factory=dict)
    codes: dict[Glyph, int] = field(default_factory=dict)
    """The code by which the page asks for each glyph."""
    ligatures: set[Glyph] = field(default_factory=set)
    """Glyphs that are labelled with several characters."""
    pages: set[int] = field(default_factory=set)


class _SpanDevice(mupdf.FzDevice2):  # type: ignore[misc]  # MuPDF is not annotated
    """Calls `visit` with each run of visible glyphs, and the matrix that places it."""

    def __init__(self, visit: Callable[[Any, Any], None]) -> None:
        super().__init__()
        self.use_virtual_fill_text()
        self._visit = visit

    def fill_text(self, _context: Any, text: Any, matrix: Any, *_paint: Any) -> None:
        span = text.head
        while span:
            self._visit(span, matrix)
            span = span.next


def _walk(drawing: pymupdf.DisplayList, visit: Callable[[Any, Any], None]) -> None:
    device, everywhere = _SpanDevice(visit), mupdf.FzRect(mupdf.fz_infinite_rect)
    mupdf.fz_run_display_list(drawing.this, device, mupdf.FzMatrix(), everywhere, mupdf.FzCookie())
    mupdf.fz_close_device(device)


def _items(span: Any) -> list[Any]:
    return list(map(mupdf.FzTextSpan(span).items, range(span.len)))


def survey(drawings: Mapping[int, pymupdf.DisplayList]) -> dict[int, FontUse]:
    """Each font on the pages, by its address, with the glyphs drawn from it."""
    fonts: dict[int, FontUse] = {}

    def visit(span: Any, matrix: Any) -> None:
        address = int(span.font.this)
        if address not in fonts:
            font = mupdf.FzFont(mupdf.ll_fz_keep_font(span.font))
            fonts[address] = FontUse(font, _scale(span, matrix))
        use, items = fonts[address], _items(span)
        glyphs = [(item.gid, item.ucs) for item in items]
        use.counts.update(glyphs)
        use.pages.add(number)
        if len(use.counts) == len(use.first):
            return
        for index, (glyph, item) in enumerate(zip(glyphs, items, strict=True)):
            if glyph not in use.first:
                use.first[glyph] = _place(number, span, item, matrix)
                use.codes[glyph] = item.cid
                # MuPDF gives each further character of a label the glyph index -1.
                if index + 1 < len(glyphs) and glyphs[index + 1][0] < 0:
                    use.ligatures.add(glyph)

    for number in drawings:
        _walk(drawings[number], visit)
    return fonts


def relabel(drawing: pymupdf.DisplayList, labels: Mapping[int, Mapping[Glyph, str]]) -> None:
    """Give glyphs new labels in the display list. The file itself is not changed."""

    def visit(span: Any, _matrix: Any) -> None:
        if changes := labels.get(int(span.font.this)):
            for item in _items(span):
                if label := changes.get((item.gid, item.ucs)):
                    item.ucs = ord(label)

    _walk(drawing, visit)


def _matrix(raw: Any) -> pymupdf.Matrix:
    return pymupdf.Matrix(raw.a, raw.b, raw.c, raw.d, raw.e, raw.f)


def _place(page: int, span: Any, item: Any, matrix: Any) -> Place:
    placed = _matrix(span.trm)
    placed.e, placed.f = item.x, item.y
    box = pymupdf.Rect(0, -0.25, max(item.adv, 0.3), 0.85) * (placed * _matrix(matrix))
    return Place(page, (box.x0, box.y0, box.x1, box.y1))


def _scale(span: Any, matrix: Any) -> tuple[float, float]:
    if not span.font.t3procs:
        return 1.0, 1.0
    placed = _matrix(span.trm) * _matrix(matrix)
    area = placed.a * placed.d - placed.b * placed.c
    size = abs(area) ** 0.5
    factor = 1.0 if _USUAL_SIZES[0] <= size <= _USUAL_SIZES[1] else size / 10
    return factor, factor if area < 0 else -factor
