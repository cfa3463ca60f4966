"""Splitting a paper that is too long for a model."""

import re
from collections.abc import Callable, Sequence

from schemalift.papers.document import BREAK, Document
from schemalift.papers.parts import outline, part_spans, part_text

# Where a page is cut when it does not fit alone: paragraphs, lines, sentences, words, anywhere.
_FINER_BORDERS = (r"\n\s*\n", r"\n", r"(?<=[.!?。])\s+(?![a-z\d])", r"\s+", r"(?s).{1,20}")
# With room for less than this, a paper would take thousands of calls.
_LEAST_ROOM = 100


def split_text(document: Document, parts: Sequence[str], fits: Callable[[str], bool]) -> list[str]:
    """The text of `parts` in as few pieces as fit, cut on section or page borders if possible.

    No text is lost. When the prompt leaves next to no room, the text comes back in one piece,
    which does not fit.
    """
    whole = part_text(document, parts)
    if fits(whole) or not fits(whole[:_LEAST_ROOM]):
        return [whole]
    pieces = _pack(_units(document, parts), fits, _FINER_BORDERS)
    return [piece for piece in pieces if piece] or [whole]


def _units(document: Document, parts: Sequence[str]) -> list[str]:
    """The text of `parts`, cut at every section and page border."""
    text = document.text
    # A heading stays with the subsection that follows it directly.
    borders = {s.end for s in document.sections if text[s.start : s.end].strip(" #\n") != s.title}
    borders.update(document.page_starts)
    units = [outline(document) + BREAK] if "structure" in parts else []
    for start, end in part_spans(document, parts):
        cuts = sorted(border - start for border in borders if start < border < end)
        units += _cut(text[start:end].rstrip("\n") + BREAK, cuts)
    return units


def _cut(text: str, cuts: Sequence[int]) -> list[str]:
    spans = zip([0, *cuts], [*cuts, len(text)], strict=True)
    return [text[start:end] for start, end in spans if text[start:end]]


def _pack(units: list[str], fits: Callable[[str], bool], finer: Sequence[str]) -> list[str]:
    """Fill each piece with as many units as fit. A unit too long by itself is cut finer."""
    pieces: list[str] = []
    taken = 1
    while units:
        taken = _most_that_fit(units, fits, guess=taken)
        if taken or not finer:
            pieces.append("".join(units[: taken or 1]).strip())
        else:
            cuts = [border.end() for border in re.finditer(finer[0], units[0])]
            pieces += _pack(_cut(units[0], cuts), fits, finer[1:])
        taken = taken or 1
        units = units[taken:]
    return pieces


def _most_that_fit(units: Sequence[str], fits: Callable[[str], bool], guess: int) -> int:
    """Step out from the guess, then bisect: `fits` counts tokens, so it gets few texts."""
    fitting, too_many = 0, len(units) + 1
    count, step = min(guess, len(units)), 1
    while too_many - fitting > 1:
        if fits("".join(units[:count]).strip()):
            fitting, count = count, count + step
        else:
            too_many, count = count, count - step
        step *= 2
        if not fitting < count < too_many:
            count = (fitting + too_many) // 2
    return fitting
