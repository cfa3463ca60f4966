"""Whether a row goes on with the paragraph above it, or starts a new one."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from schemalift.papers.blocks import Role
from schemalift.papers.captions import only_label, opens_caption
from schemalift.papers.pdf.hyphens import ends_broken
from schemalift.papers.pdf.lines import Line
from schemalift.papers.pdf.order import Row
from schemalift.papers.sections import title_kinds

_SENTENCE_END = re.compile(r"[.!?:][\"”’)]*(?:\[[\d,–-]+\])?$")
_LIST_MARKER = re.compile(r"[•▪◦●]|\d{1,3}\.\s|\[\d{1,3}\]\s?[A-Z]|\(\w{1,4}\)\s")
_SINGLE_SPACING = 1.2


@dataclass
class Paragraph:
    text: str
    rows: list[Row]
    role: Role = "text"

    @property
    def first(self) -> Line:
        return self.rows[0][0]

    @property
    def last(self) -> Line:
        return self.rows[-1][-1]

    @property
    def ended(self) -> bool:
        """Whether it stops at the end of a sentence."""
        return bool(_SENTENCE_END.search(self.text[-40:]))


def row_text(row: Row) -> str:
    return " ".join(line.text for line in row)


def same_size(first: Line, second: Line) -> bool:
    return abs(first.size - second.size) < 0.08 * first.size


class Breaks:
    def __init__(self, pages: Sequence[Sequence[Row]]) -> None:
        """Learn the line spacing of each type size, since manuscripts are double-spaced."""
        drops: dict[int, Counter[float]] = defaultdict(Counter)
        for rows in pages:
            for (above, *_), (below, *_) in pairwise(rows):
                drop = round((below.baseline - above.baseline) / below.size, 1)
                if 0.8 < drop < 3 and above.is_prose and below.text[:1].islower():
                    drops[round(below.size)][drop] += 1
        self._spacing = {size: seen.most_common(1)[0][0] for size, seen in drops.items()}

    def continues(self, paragraph: Paragraph, row: Row, next_row: Row | None) -> bool:
        above, line, text = paragraph.last, row[0], row_text(row)
        drop = (line.baseline - above.baseline) / max(line.size, above.size)
        caption = paragraph.role == "caption"
        if caption and only_label(paragraph.text):
            return 0 < drop < 3 and not opens_caption(text)
        alike = same_size(above, line) or same_size(above, row[-1]) or above.font == line.lead_font
        if above.turn != line.turn or not alike or abs(above.size - line.size) > 1.2:
            return False
        full = _is_full(paragraph, row, next_row)
        in_mid_sentence = full and not paragraph.ended and line.font == above.font
        if drop < 0.5:  # the top of the next column
            carries_on = caption or not text[0].isupper()
            return (
                in_mid_sentence
                and carries_on
                and above.is_prose
                and line.is_prose
                and line.lead_font == line.font
                and same_size(above, line)
            )
        spacing = max(self._spacing.get(round(line.size), 0), _SINGLE_SPACING)
        beneath = line.left < above.right and row[-1].right > paragraph.rows[-1][0].left
        if drop > spacing + 0.3 or not beneath:
            return False
        if opens_caption(text):
            return in_mid_sentence and line.lead_font == line.font and above.is_prose
        if text[0].islower() and not paragraph.ended:
            return True
        if caption:
            return same_size(above, line) and (full or not paragraph.ended or text[0] in "(*")
        return full and not _starts_afresh(paragraph, row)


def _starts_afresh(paragraph: Paragraph, row: Row) -> bool:
    """Signs of a new paragraph, where the line above happens to reach the margin."""
    above, line, text = paragraph.last, row[0], row_text(row)
    short = len(paragraph.rows) < 3
    if _is_title(paragraph.text) or (_is_title(text) and paragraph.ended):
        return True
    if line.lead_font != above.font and (paragraph.ended or (short and not line.lead)):
        return not above.lead or paragraph.ended
    shift = (line.left - paragraph.rows[-1][0].left) / line.size
    if _LIST_MARKER.match(text) and (paragraph.ended or shift < -0.6):
        return True
    return len(paragraph.rows) > 1 and abs(shift) > 0.6 and paragraph.ended


def _is_title(text: str) -> bool:
    return not text[0].islower() and not text.endswith((".", ",")) and bool(title_kinds(text))


def _is_full(paragraph: Paragraph, row: Row, next_row: Row | None) -> bool:
    """Whether the first word of `row` would not have fitted on the line above, which so wrapped."""
    above, left = paragraph.last, paragraph.rows[-1][0].left
    around = [*paragraph.rows[-3:], row]
    if next_row and 0 < next_row[0].baseline - row[0].baseline < 1.6 * above.size:
        around.append(next_row)
    margin = max(r[-1].right for r in around if abs(r[0].left - left) < 6 * above.size)
    word = 0.55 * above.size * (len(row[0].text.partition(" ")[0]) + 3)
    wide = above.right - left > 6 * above.size
    return ends_broken(above.text) or (wide and above.right + word > margin)
