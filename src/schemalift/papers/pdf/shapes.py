"""A glyph's shape as numbers that vary little with typeface and weight.

The outline is described by the directions of its edges in each zone of a grid, the usual feature
for character recognition. Its size and place on the line tell `°` from `o` and `−` from `_`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from pymupdf import mupdf

Array = NDArray[np.float32]

_PIXELS_PER_EM = 56
_SIDE = 24
_MARGIN = 2
_ZONES = 5
_BATCH = 32  # glyphs; few enough to stay in the processor's cache
_FAINT = 60  # of 255
_REACH = 6 * _PIXELS_PER_EM  # beyond this a glyph is a logo or a rule, and not worth rendering
_SCISSOR = mupdf.FzIrect(-_REACH, -_REACH, _REACH, _REACH)


@dataclass(frozen=True)
class Ink:
    """A rendered glyph. `top` and `bottom` are heights above the baseline, in em."""

    image: Array
    top: float
    bottom: float
    width: float


@dataclass(frozen=True)
class Shapes:
    """One row per glyph."""

    edges: Array
    boxes: Array
    """Top, bottom, log size and log aspect ratio."""


def render(
    font: mupdf.FzFont, glyph: int, scale: tuple[float, float] = (1.0, 1.0), slant: float = 0.0
) -> Ink | None:
    """The glyph, stretched towards a square. None when it leaves no ink, like a space."""
    matrix = _matrix(scale, slant)
    box = mupdf.fz_bound_glyph(font, glyph, matrix)
    if max(box.x1 - box.x0, box.y1 - box.y0) > 2 * _REACH:
        return None
    pixmap = mupdf.fz_render_glyph_pixmap(font, glyph, matrix, _SCISSOR, 8)
    raw = pixmap.m_internal
    if not raw or not raw.w or not raw.h:
        return None
    samples = np.frombuffer(mupdf.fz_pixmap_samples_memoryview(pixmap), np.uint8)
    pixels = samples.reshape(raw.h, raw.w, raw.n)[:, :, -1]
    rows, columns = (pixels > _FAINT).nonzero()
    if not len(rows):
        return None
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    pixels = pixels[top:bottom, columns.min() : columns.max() + 1].astype(np.float32)
    height, width = pixels.shape
    ratio = (min(height, width) / max(height, width)) ** 0.5
    tall, wide = (1.0, ratio) if height > width else (ratio, 1.0)
    image = _resampler(height, round(tall * 20)) @ pixels @ _resampler(width, round(wide * 20)).T
    highest, lowest = (-(raw.y + row) / _PIXELS_PER_EM for row in (top, bottom))
    return Ink(image, highest, lowest, width / _PIXELS_PER_EM)


@cache
def _matrix(scale: tuple[float, float], slant: float) -> mupdf.FzMatrix:
    across, up = (_PIXELS_PER_EM * factor for factor in scale)
    return mupdf.FzMatrix(across, 0, slant * up, -up, 0, 0)


@cache
def _resampler(length: int, twentieths: int) -> Array:
    """The matrix that spreads `length` pixels over the middle of a row of `_SIDE`."""
    span = (_SIDE - 2 * _MARGIN) * max(twentieths, 2) / 20
    borders = (_SIDE - span) / 2 + np.linspace(0, span, length + 1)
    cells = np.arange(_SIDE)[:, None]
    overlap = np.minimum(borders[1:], cells + 1) - np.maximum(borders[:-1], cells)
    return np.asarray(overlap.clip(0) / 255, np.float32)


def _bells(count: int, spread: float) -> Array:
    centres = (np.arange(count)[:, None] + 0.5) * _SIDE / count - 0.5
    return np.asarray(np.exp(-0.5 * ((np.arange(_SIDE) - centres) / spread) ** 2), np.float32)


_BLUR = _bells(_SIDE, 0.7)
_SLOPE = np.gradient(_BLUR, axis=0)
_POOL = np.kron(*[_bells(_ZONES, 0.45 * _SIDE / _ZONES)] * 2).T
_POOL[_POOL < 1e-6] = _BLUR[_BLUR < 1e-6] = _SLOPE[np.abs(_SLOPE) < 1e-6] = 0  # denormals are slow


def _edges(images: Array) -> Array:
    down, across = _SLOPE @ images @ _BLUR, _BLUR @ images @ _SLOPE.T
    # Each gradient is shared between the nearest axis and the nearest diagonal.
    lean = np.abs(across) - np.abs(down)
    diagonal = np.minimum(np.abs(across), np.abs(down)) * np.float32(2**0.5)
    flat, steep = np.maximum(lean, 0), np.maximum(-lean, 0)
    right, below = across > 0, down > 0
    planes = [flat * right, flat * ~right, steep * below, steep * ~below]
    planes += [diagonal * (x & y) for x in (right, ~right) for y in (below, ~below)]
    edges: Array = np.sqrt(np.hstack([plane.reshape(len(images), -1) @ _POOL for plane in planes]))
    edges /= np.linalg.norm(edges, axis=1, keepdims=True) + 1e-9
    return edges


def describe(inks: Sequence[Ink]) -> Shapes:
    batches = (inks[start : start + _BATCH] for start in range(0, len(inks), _BATCH))
    edges = np.vstack([_edges(np.array([ink.image for ink in batch])) for batch in batches])
    top, bottom, width = np.array([(i.top, i.bottom, i.width) for i in inks], np.float32).T
    height = top - bottom
    size, aspect = np.maximum(height, width), (width + 0.08) / (height + 0.08)
    return Shapes(edges, np.stack([top, bottom, np.log(size), np.log(aspect)], axis=1))


# Per box feature: the difference that is normal between typefaces, and the cost of more.
_SLACK = (0.05, 0.04, 0.12, 0.12)
_COST = (0.3, 0.25, 0.12, 0.08)


def distances(glyphs: Shapes, references: Shapes) -> Array:
    """Glyphs by references: 0 for the same shape, and over 0.15 for plainly different ones."""
    total: Array = 1 - glyphs.edges @ references.edges.T
    for column, (slack, cost) in enumerate(zip(_SLACK, _COST, strict=True)):
        gap = np.abs(glyphs.boxes[:, column, None] - references.boxes[:, column])
        total += cost * (gap - slack).clip(0)
    return total
