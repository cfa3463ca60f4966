"""Putting the verdicts on a paper's glyphs into its pages and its log."""

from collections.abc import Mapping

import pymupdf

from schemalift.papers.pdf.evidence import readable
from schemalift.papers.pdf.glyphs import Glyph, relabel, survey
from schemalift.papers.pdf.repairs import RepairLog
from schemalift.papers.pdf.symbols import judge


def recover_symbols(drawings: Mapping[int, pymupdf.DisplayList], log: RepairLog) -> None:
    labels: dict[int, dict[Glyph, str]] = {}
    pages: set[int] = set()
    for address, use in survey(drawings).items():
        for glyph, verdict in judge(use).items():
            if ord(verdict.character) != glyph[1]:
                labels.setdefault(address, {})[glyph] = verdict.character
                pages |= use.pages
            if verdict.outcome != "tidied":
                doubtful = verdict.outcome == "doubtful"
                log.add(
                    "doubtful glyph" if doubtful else "symbol",
                    _shown(glyph[1], use.codes[glyph]),
                    verdict.character,
                    use.first[glyph],
                    count=use.counts[glyph],
                    evidence=verdict.evidence,
                    doubtful=doubtful,
                )
    for number in pages:
        relabel(drawings[number], labels)


def _shown(label: int, code: int) -> str:
    """What plain text gives: the label, or else the glyph's code."""
    code_point = code if label == 0xFFFD else label
    return readable(code_point).strip() or f"U+{code_point:04X}"
