"""What each character looks like, in the fonts that PyMuPDF carries inside it."""

import string
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
import pymupdf
from pymupdf import mupdf

from schemalift.papers.pdf.shapes import Array, Ink, Shapes, describe, distances, render

# Greek letters that look like Latin ones (Α, ο) are absent: no shape could tell them apart.
GREEK = "αβγδεζηθικλµνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
SYMBOLS = GREEK + "±×=<>≤≥~≈≠°−+÷′″·•→←↔↑↓∞√∂∫∝≡∇‰®©™†‡§¶*∓≪≫"
"""What a mislabelled glyph can be changed to."""
ORDINARY = string.ascii_letters + string.digits + "()[]{}/\\|!?#$%&@,.:;'\"^_-‘’“”ﬁﬂ□■○●▲▼◆◊✓"
"""Rivals: a glyph that is nearer to one of these than to any symbol is no symbol."""

# Other characters whose shapes stand for the same thing.
_FORMS = {
    "µ": "μ", "~": "∼˜", "φ": "ϕ", "ε": "ϵ", "θ": "ϑ", "≤": "⩽≦", "≥": "⩾≧", "Δ": "∆", "Ω": "Ω",
    "°": "◦∘˚", "*": "∗", "−": "–—", "·": "⋅", "Σ": "∑", "Π": "∏", "κ": "ϰ", "ρ": "ϱ",
}  # fmt: skip
_ALIKE = {form: symbol for symbol, forms in _FORMS.items() for form in forms}

_BASE_FONTS = ("tiro", "tiit", "tibo", "tibi", "helv", "heit", "hebo", "hebi", "cour", "symb")
_MATH_STYLES = ("ITALIC", "BOLD ITALIC", "SANS-SERIF BOLD")
_SLANT = 0.22


@dataclass(frozen=True)
class Specimens:
    characters: str
    shapes: Shapes
    starts: list[int]
    """The first row of `shapes` for each character."""

    def distances(self, glyphs: Shapes) -> Array:
        """Glyphs by characters: the distance to the nearest specimen of each."""
        return np.minimum.reduceat(distances(glyphs, self.shapes), self.starts, axis=1)


def usual_form(character: str) -> str:
    """`µ` for `μ`, and `−` for `–`: the one character that stands for all its look-alikes."""
    return _ALIKE.get(character, character)


@lru_cache(maxsize=16)
def specimens(characters: str = SYMBOLS + ORDINARY) -> Specimens | None:
    """The specimens of those of `characters` that any of the fonts has."""
    inks = {character: found for character in characters if (found := list(_inks(character)))}
    if not inks:
        return None
    starts = np.cumsum([0, *map(len, inks.values())])[:-1].tolist()
    return Specimens("".join(inks), describe([i for each in inks.values() for i in each]), starts)


@cache
def _text_fonts() -> list[mupdf.FzFont]:
    others = (("Charis SIL", 0), ("Charis SIL", 1), ("Noto Serif", 0))
    fonts = [pymupdf.Font(name).this for name in _BASE_FONTS]
    fonts += [mupdf.fz_new_builtin_font(name, 0, italic) for name, italic in others]
    return [*fonts, _math_font(), pymupdf.Font("cjk").this]


@cache
def _math_font() -> mupdf.FzFont:
    return mupdf.fz_new_font_from_memory(None, *mupdf.fz_lookup_noto_math_font(), 0, 0)


@cache
def _sign_fonts() -> list[mupdf.FzFont]:
    stored = mupdf.fz_lookup_noto_symbol1_font(), mupdf.fz_lookup_noto_symbol2_font()
    return [mupdf.fz_new_font_from_memory(None, *font, 0, 0) for font in stored]


def _having(fonts: Sequence[mupdf.FzFont], forms: str) -> list[tuple[mupdf.FzFont, int]]:
    glyphs = ((font, mupdf.fz_encode_character(font, ord(c))) for c in forms for font in fonts)
    return [(font, glyph) for font, glyph in glyphs if glyph]


def _inks(character: str) -> Iterator[Ink]:
    drawn = _having(_text_fonts(), character + _FORMS.get(character, ""))
    drawn += _having([_math_font()], "".join(styled_forms(character, _MATH_STYLES)))
    for font, glyph in drawn or _having(_sign_fonts(), character):
        inks = [render(font, glyph)]
        if character in GREEK and mupdf.fz_font_name(font).startswith(("Sym", "Noto Se", "Droid")):
            inks.append(render(font, glyph, slant=_SLANT))  # these have no italic of their own
        for ink in filter(None, inks):
            yield ink
            if character == "′":
                # TeX's prime stands on the baseline, and is raised as a superscript.
                grown = 0.52 / (ink.top - ink.bottom)
                yield replace(ink, top=0.56, bottom=0.04, width=ink.width * grown)


def styled_forms(letter: str, styles: Sequence[str]) -> Iterator[str]:
    """The letter in Unicode's mathematical alphabets, which are drawn like TeX's."""
    name = unicodedata.name("μ" if letter == "µ" else letter, "").split()
    for style in styles if len(name) == 4 and name[2] == "LETTER" else ():
        with suppress(KeyError):
            yield unicodedata.lookup(f"MATHEMATICAL {style} {name[1]} {name[3]}")
