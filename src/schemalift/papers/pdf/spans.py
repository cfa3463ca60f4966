"""Runs of characters in one font, size and height, with the spaces between words put back."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from pymupdf import mupdf

from schemalift.papers.pdf.accents import Character, join_accents
from schemalift.papers.pdf.hyphens import SOFT
from schemalift.papers.pdf.repairs import Box, Place, RepairLog, enclosing
from schemalift.papers.pdf.symbols import (
    INVISIBLE,
    LOWERED_ZERO,
    PRINTED_SOFT,
    RAISED_ZERO,
    UNREADABLE,
)

Height = Literal["raised", "lowered", "level"]

# MuPDF sees a space in a gap of 0.15 em, and never after a mathematical symbol. Words in
# condensed type stand closer than that. Italic type leaves a gap where the font changes.
_WORD_GAP, _WORD_GAP_BETWEEN_FONTS = 0.095, 0.15
_PAINTED = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED
_UNSPACED = "\u2e80"  # from here on, scripts that put no spaces between words
_SMALL_DIGITS: dict[str, tuple[str, Height]] = {
    **{chr(RAISED_ZERO + n): (str(n), "raised") for n in range(10)},
    **{chr(LOWERED_ZERO + n): (str(n), "lowered") for n in range(10)},
}


@dataclass(slots=True)
class Span:
    """Positions are in the line's own frame, in which it runs from left to right."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    first: Box
    last: Box
    """Where its first and last characters are on the page."""
    height: Height = "level"
    """As the glyphs are designed: some fonts have digits that are raised in themselves."""

    @property
    def box(self) -> Box:
        return enclosing([self.first, self.last])


def read_spans(line: Any, page: int, log: RepairLog) -> list[Span]:
    """The spans of a line of PyMuPDF's `rawdict`. Each holds the space that follows it."""
    characters = join_accents(list(_placed(line)), page, log)
    if characters and not any(span["char_flags"] & _PAINTED for span in line["spans"]):
        # The hidden text that OCR lays over a scan wavers in size and height, to no purpose.
        usual = characters[len(characters) // 2]
        characters = [(*c[:3], usual[3], usual[4], *c[5:]) for c in characters]
    tracking = _tracking(characters)
    spans: list[Span] = []
    span, spaced = None, False
    last = next((i for i in reversed(range(len(characters))) if characters[i][0] != " "), 0)
    for index, (text, left, right, baseline, size, font, box) in enumerate(characters):
        height: Height = "level"
        if not " " < text <= "~":
            if text in _SMALL_DIGITS:
                text, height = _SMALL_DIGITS[text]
            elif text in (SOFT, PRINTED_SOFT):
                text = SOFT if index == last else _within_line(text, Place(page, box), log)
            else:
                text = _clean(text, Place(page, box), log)
            if not text.strip():
                spaced = spaced or bool(text)
                continue
        if span:
            same = span.font == font and span.size == size and span.height == height
            same = same and abs(span.baseline - baseline) < 0.05 * size
            least = _WORD_GAP if same else _WORD_GAP_BETWEEN_FONTS
            em = size if same else max(size, span.size)
            if spaced or (left - span.right > (least + tracking) * em and text < _UNSPACED):
                span.text += " "
            if same:
                span.text += text
                span.last, spaced = box, False
                span.right = right if right > span.right else span.right
                continue
        span, spaced = Span(text, left, right, baseline, size, font, box, box, height), False
        spans.append(span)
    return spans


def _placed(line: Any) -> Iterator[Character]:
    across, down = line["dir"]
    for span in line["spans"]:
        # Some publishers split a font by Unicode block: `AdvOT46dcae81+fb` holds its ligatures.
        font, size = re.sub(r"\+[0-9a-f]{2}$", "", span["font"]), span["size"]
        for character in span["chars"] if size > 0 else ():
            box, (x, y) = character["bbox"], character["origin"]
            left, right = box[0], box[2]
            if across != 1:
                left = x * across + y * down
                right = max(box[0] * across, box[2] * across) + max(box[1] * down, box[3] * down)
                y = y * across - x * down
            yield character["c"], left, right, y, size, font, box


def _tracking(characters: Sequence[Character]) -> float:
    """The usual gap between the line's letters, in em."""
    sample = characters[:16]
    gaps = sorted((b[1] - a[2]) / a[4] for a, b in pairwise(sample))
    return max(gaps[len(gaps) // 2], 0.0) if len(gaps) > 2 else 0.05


def _within_line(soft_hyphen: str, place: Place, log: RepairLog) -> str:
    """A soft hyphen that is printed in mid-line, as in a catalogue number, is a real one."""
    if soft_hyphen != PRINTED_SOFT:
        return ""
    log.add("soft hyphen", "U+00AD", "-", place)
    return "-"


def _clean(character: str, place: Place, log: RepairLog) -> str:
    if character.isspace():
        return " "
    if "\ufb00" <= character <= "\ufb06":
        letters = unicodedata.normalize("NFKC", character)
        log.add("ligature", character, letters, place)
        return letters
    if character in (INVISIBLE, "\u2060", "\ufeff"):
        return ""
    # Glyphs with ink have been given labels by now, so this is a typesetter's mark.
    if unicodedata.category(character) == "Cc":
        log.add("control character", f"U+{ord(character):04X}", " ", place)
        return " "
    return UNREADABLE if unicodedata.category(character) == "Cs" else character
