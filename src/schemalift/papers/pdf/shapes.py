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
_DIRECTIONS = 8
_LARGEST = 6.0  # em; beyond this a glyph is a logo or a rule, and not worth rendering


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
    across, up = (_PIXELS_PER_EM * factor for factor in scale)
    matrix = mupdf.FzMatrix(across, 0, slant * up, -up, 0, 0)
    reach = int(_LARGEST * _PIXELS_PER_EM)
    box = mupdf.fz_bound_glyph(font, glyph, matrix)
    if max(box.x1 - box.x0, box.y1 - box.y0) > 2 * reach:
        return None
    scissor = mupdf.FzIrect(-reach, -reach, reach, reach)
    pixmap = mupdf.fz_render_glyph_pixmap(font, glyph, matrix, scissor, 8)
    raw = pixmap.m_internal
    if not raw or not raw.w or not raw.h:
        return None
    samples = np.frombuffer(mupdf.fz_pixmap_samples_memoryview(pixmap), np.uint8)
    pixels = samples.reshape(raw.h, raw.w, raw.n)[:, :, -1]
    rows, columns = (np.flatnonzero(pixels.max(axis=axis) > 60) for axis in (1, 0))
    if not len(rows):
        return None
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    pixels = pixels[top:bottom, columns[0] : columns[-1] + 1]
    height, width = pixels.shape
    ratio = (min(height, width) / max(height, width)) ** 0.5
    tall, wide = (1.0, ratio) if height > width else (ratio, 1.0)
    image = _resampler(height, round(tall * 20)) @ pixels @ _resampler(width, round(wide * 20)).T
    edges = (-(raw.y + row) / _PIXELS_PER_EM for row in (top, bottom))
    return Ink(image, *edges, width=width / _PIXELS_PER_EM)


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


def describe(inks: Sequence[Ink]) -> Shapes:
    blur, zones = _bells(_SIDE, 0.7), _bells(_ZONES, 0.45 * _SIDE / _ZONES)
    down, across = np.gradient(blur @ np.stack([ink.image for ink in inks]) @ blur, axis=(1, 2))
    # Each gradient is shared between the nearest axis and the nearest diagonal.
    lean = np.abs(across) - np.abs(down)
    diagonal = np.minimum(np.abs(across), np.abs(down)) * np.float32(2**0.5)
    flat, steep = lean.clip(0), (-lean).clip(0)
    right, below = across > 0, down > 0
    planes = [flat * right, flat * ~right, steep * below, steep * ~below]
    planes += [diagonal * (x & y) for x in (right, ~right) for y in (below, ~below)]
    pooled = np.stack([zones @ plane @ zones.T for plane in planes], axis=1)
    edges = np.sqrt(pooled.reshape(len(inks), _DIRECTIONS * _ZONES**2))
    edges /= np.linalg.norm(edges, axis=1, keepdims=True) + 1e-9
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
