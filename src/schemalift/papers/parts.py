"""The parts of a paper that a step can be given in place of the whole."""

from collections.abc import Sequence
from typing import get_args

from schemalift.errors import InputError
from schemalift.papers.document import BREAK, Document, SectionKind
from schemalift.spelling import suggest

PARTS: tuple[str, ...] = (*get_args(SectionKind), "captions", "structure", "all", "none")

Span = tuple[int, int]


def part_text(document: Document, parts: Sequence[str]) -> str:
    """The named parts: the outline first, then the rest in the paper's order, each once."""
    text = document.text
    pieces = [outline(document)] if "structure" in parts else []
    pieces += [text[start:end].strip("\n") for start, end in part_spans(document, parts)]
    return text if set(parts) == {"all"} else BREAK.join(p for p in pieces if p.strip())


def missing_parts(document: Document, parts: Sequence[str]) -> tuple[str, ...]:
    """Those of `parts` that were not found in this paper."""
    return tuple(part for part in parts if part != "none" and not part_text(document, [part]))


def outline(document: Document) -> str:
    """The headings, as Markdown."""
    return "\n".join(f"{'#' * s.level} {s.title}" for s in document.sections if s.title)


def part_spans(document: Document, parts: Sequence[str]) -> list[Span]:
    """Where the parts lie in `document.text`.

    A caption floats to wherever the page has room, so it belongs to no section.
    """
    for part in parts:
        if part not in PARTS:
            raise InputError(f"part '{part}'", "a paper has no such part", suggest(part, PARTS))
    if "all" in parts:
        return [(0, len(document.text))]
    captions = [(caption.start, caption.end) for caption in document.captions]
    spans = [(s.start, s.end) for s in document.sections if s.kind in parts or s.also in parts]
    if "captions" in parts:
        return _merged(spans + captions)
    return [piece for span in _merged(spans) for piece in _without(span, captions)]


def _merged(spans: Sequence[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _without(span: Span, holes: Sequence[Span]) -> list[Span]:
    start, end = span
    pieces = []
    for hole_start, hole_end in holes:
        if hole_start < end and hole_end > start:
            pieces.append((start, hole_start))
            start = hole_end
    return [(first, last) for first, last in [*pieces, (start, end)] if first < last]
