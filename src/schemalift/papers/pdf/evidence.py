"""What a PDF tells about each glyph: its label, its name and its shape."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pymupdf import mupdf

from schemalift.papers.pdf.glyphs import FontUse, Glyph
from schemalift.papers.pdf.shapes import Ink, Shapes, describe, render
from schemalift.papers.pdf.specimens import (
    ORDINARY,
    SYMBOLS,
    Specimens,
    specimens,
    styled_forms,
    usual_form,
)

_KNOWN = frozenset(SYMBOLS + ORDINARY)
# A font with this many letters of another script holds text in that script, which has contextual
# forms that no specimen shows.
_FOREIGN_TEXT = 6


@dataclass(frozen=True, eq=False)
class Evidence:
    glyph: Glyph
    label: str
    """Empty when the file gives no usable character."""
    ink: Ink | None
    distances: Mapping[str, float]
    """From the shape to each symbol and ordinary character, and to the label if possible."""
    code: int = 0

    @property
    def own(self) -> float | None:
        """How far the shape is from its label."""
        return self.distances.get(usual_form(self.label))


def readable(code_point: int) -> str:
    """The label as a character, or nothing for a control, private-use or replacement code."""
    if not 0 < code_point <= 0x10FFFF or code_point == 0xFFFD:
        return ""
    character = chr(code_point)
    return "" if unicodedata.category(character) in {"Cc", "Co", "Cs"} else character


def gather(use: FontUse) -> list[Evidence]:
    """The evidence on every glyph of a font that can be judged by its shape."""
    found = [
        Evidence(glyph, label, render(use.font, glyph[0], use.scale), {}, use.codes[glyph])
        for glyph, label in _judgeable(use)
    ]
    inked = [each for each in found if each.ink]
    if not inked:
        return found
    shapes = describe([each.ink for each in inked if each.ink])
    rare = "".join(sorted({usual_form(each.label) for each in inked} - _KNOWN - {"", " "}))
    rows = _distances(shapes, specimens())
    for each, row, further in zip(inked, rows, _distances(shapes, specimens(rare)), strict=True):
        if (label := usual_form(each.label)) in further:
            row[label] = further[label]
    measured_ones = [replace(each, distances=row) for each, row in zip(inked, rows, strict=True)]
    return measured_ones + [each for each in found if not each.ink]


def _judgeable(use: FontUse) -> Iterator[tuple[Glyph, str]]:
    labels = {
        glyph: readable(glyph[1])
        for glyph in use.counts
        if min(glyph) >= 0 and glyph not in use.ligatures
    }
    foreign = {label for label in labels.values() if _is_foreign(label)}
    for glyph, label in labels.items():
        missing = glyph[0] == 0 and label and not use.font.m_internal.t3procs
        if not missing and (len(foreign) < _FOREIGN_TEXT or label not in foreign):
            yield glyph, label


def _is_foreign(label: str) -> bool:
    return (
        "\u0400" <= label < "\u1d00" or "\u2e80" <= label < "\ufb00" or "\ufb1d" <= label < "\uff00"
    )


def named_symbol(use: FontUse, evidence: Evidence, candidates: Sequence[str]) -> tuple[str, str]:
    """The symbol that the font itself takes the glyph for, and how it says so."""
    index = evidence.glyph[0]
    if use.font.m_internal.t3procs:
        return "", ""
    name = mupdf.fz_get_glyph_name2(use.font, index).rstrip("\0")
    symbol = usual_form(readable(mupdf.fz_unicode_from_glyph_name_strict(name.split(".")[0])))
    if symbol and symbol in SYMBOLS:
        return symbol, f"glyph name '{name}'"
    for symbol in candidates:
        forms = "µμ" if symbol == "µ" else symbol
        if index and any(mupdf.fz_encode_character(use.font, ord(f)) == index for f in forms):
            return symbol, "the font's character map"
    return "", ""


def at_full_size(ink: Ink) -> Mapping[str, float]:
    """The distances that a small digit or capital would have at the usual height."""
    grown = replace(ink, top=0.69, bottom=0.0, width=ink.width * 0.69 / (ink.top - ink.bottom))
    return _distances(describe([grown]), specimens())[0]


def from_ornate(ink: Ink, letter: str) -> float:
    """The distance to the nearest of a letter's Fraktur, script and double-struck forms."""
    forms = "".join(styled_forms(letter, ("BOLD FRAKTUR", "FRAKTUR", "SCRIPT", "DOUBLE-STRUCK")))
    return min(_distances(describe([ink]), specimens(forms))[0].values(), default=1)


def _distances(shapes: Shapes, known: Specimens | None) -> list[dict[str, float]]:
    if known is None:
        return [{} for _ in shapes.edges]
    return [dict(zip(known.characters, r, strict=True)) for r in known.distances(shapes).tolist()]
