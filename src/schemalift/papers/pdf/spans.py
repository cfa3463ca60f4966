"""The text of one line, from its runs of type: scripts marked, ligatures and debris undone."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from schemalift.papers import scripts
from schemalift.papers.pdf.repairs import Box, Place, RepairLog
from schemalift.papers.pdf.symbols import INVISIBLE, LOWERED_ZERO, RAISED_ZERO

_Height = Literal["raised", "lowered", "level"]

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile(f"[{INVISIBLE}\u2060\ufeff]")
_RAISED, _LOWERED = (f"[{chr(zero)}-{chr(zero + 9)}]" for zero in (RAISED_ZERO, LOWERED_ZERO))
_SMALL_DIGITS = re.compile(f"((?:{_RAISED}[-–,]?)*{_RAISED})|({_LOWERED}+)")
_TO_DIGITS = {zero + n: str(n) for zero in (RAISED_ZERO, LOWERED_ZERO) for n in range(10)}


@dataclass(frozen=True)
class Span:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    box: Box


def write_line(spans: Sequence[Span], main: Span, page: int, log: RepairLog) -> tuple[str, str]:
    """The line's text, and its opening words if they have a font of their own."""
    pieces = [piece for span in spans for piece in _pieces(span, main, page, log)]
    runs = [(height, list(run)) for height, run in groupby(pieces, key=lambda piece: piece[0])]
    texts = ["".join(text for _, text, _ in run) for _, run in runs]
    line = ""
    for (height, run), text, after in zip(runs, texts, [*texts[1:], ""], strict=True):
        if height == "level" or not text.strip():
            line += text
            continue
        if text[0].isspace() and (not after[:1].isalnum() or text[-1].isspace()):
            text = text.lstrip()  # a gap that kerning left, unless the script opens the next word
        before = line + " " * text[0].isspace()
        after = " " * text[-1].isspace() + after
        if height == "raised":
            written, kind = scripts.superscript(before, text, after)
        else:
            written, kind = scripts.subscript(text, after)
        if kind:
            word = before[-12:].rpartition(" ")[2]
            log.tally(kind, word + text.strip(), word + written, Place(page, run[0][2].box))
        line = before + written + " " * text[-1].isspace()
    return " ".join(line.split()), _lead(pieces)


def _lead(pieces: Sequence[tuple[_Height, str, Span]]) -> str:
    font = pieces[0][2].font
    opening = next(groupby(pieces, key=lambda piece: piece[2].font == font or not piece[1].strip()))
    run = list(opening[1])
    return " ".join("".join(text for _, text, _ in run).split()) if len(run) < len(pieces) else ""


def _pieces(
    span: Span, main: Span, page: int, log: RepairLog
) -> Iterator[tuple[_Height, str, Span]]:
    text = span.text if span.text.isascii() and span.text.isprintable() else _clean(span, page, log)
    height, start = _height(span, main), 0
    for digits in _SMALL_DIGITS.finditer(text):
        if digits.start() > start:
            yield height, text[start : digits.start()], span
        yield "raised" if digits[1] else "lowered", digits[0].translate(_TO_DIGITS), span
        start = digits.end()
    if start < len(text) or not text:
        yield height, text[start:], span


def _height(span: Span, main: Span) -> _Height:
    rise = (main.baseline - span.baseline) / main.size
    small = span.size < 0.9 * main.size
    # A symbol from another font often sits a little off the line, at the line's own size.
    shifted = span.size <= main.size * 1.01 and span.font == main.font and len(span.text) < 8
    if (small and rise > 0.15) or (shifted and rise > 0.25):
        return "raised"
    return "lowered" if (small and rise < -0.07) or (shifted and rise < -0.18) else "level"


def _clean(span: Span, page: int, log: RepairLog) -> str:
    text = span.text
    for match in _LIGATURE.finditer(text):
        letters = unicodedata.normalize("NFKC", match[0])
        log.add("ligature", match[0], letters, _place_of(match, span, page))
    for match in _CONTROL.finditer(text):
        log.add(
            "control character",
            f"U+{ord(match[0]):04X}",
            "�",
            _place_of(match, span, page),
            doubtful=True,
        )
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _INVISIBLE.sub("", _CONTROL.sub("�", text))


def _place_of(match: re.Match[str], span: Span, page: int) -> Place:
    """Roughly where a character stands, since only the whole span's box is known."""
    x0, y0, x1, y1 = span.box
    step = (x1 - x0) / len(span.text)
    first, last = x0 + step * (match.start() - 1.5), x0 + step * (match.end() + 1.5)
    return Place(page, (max(x0, first), y0, min(x1, last), y1))
