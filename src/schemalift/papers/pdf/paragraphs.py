"""From rows in reading order to paragraphs, captions and tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from schemalift.papers.blocks import Role
from schemalift.papers.captions import only_label, opens_caption
from schemalift.papers.markdown import markdown_table
from schemalift.papers.pdf.hyphens import SOFT, Vocabulary, ends_broken
from schemalift.papers.pdf.lines import Line
from schemalift.papers.pdf.order import Row
from schemalift.papers.pdf.repairs import Place, RepairLog
from schemalift.papers.pdf.tables import cells_of, find_tables, is_tabular
from schemalift.papers.sections import title_kinds

_SENTENCE_END = re.compile(r"[.!?:][\"”’)]*(?:\[[\d,–-]+\])?$")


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


class Typesetting:
    """Undoes a paper's line breaks, knowing its words and its usual line spacing."""

    def __init__(self, pages: Sequence[Sequence[Row]], log: RepairLog, markdown: bool) -> None:
        self._log, self._markdown = log, markdown
        self._vocabulary = Vocabulary(line.text for rows in pages for row in rows for line in row)
        drops: dict[int, Counter[float]] = defaultdict(Counter)
        for rows in pages:
            for (above, *_), (below, *_) in pairwise(rows):
                drop = round((below.baseline - above.baseline) / below.size, 1)
                if 0.8 < drop < 3 and above.is_prose and not _SENTENCE_END.search(above.text):
                    drops[round(below.size)][drop] += 1
        self._spacing = {size: seen.most_common(1)[0][0] for size, seen in drops.items()}

    def paragraphs(self, rows: Sequence[Row]) -> Iterator[Paragraph]:
        start = 0
        for table in find_tables(rows):
            yield from self._prose(rows[start : table.start])
            yield self._table(rows[table.start : table.stop])
            start = table.stop
        yield from self._prose(rows[start:])

    def mend_across(self, paragraphs: Sequence[Paragraph]) -> None:
        """Finish a word that a page's end or a figure broke, on the page where it starts."""
        prose = [paragraph for paragraph in paragraphs if paragraph.role == "text"]
        for index, paragraph in enumerate(prose):
            if not ends_broken(paragraph.text):
                continue
            for later in prose[index + 1 : index + 40]:
                if later.first.place.page > paragraph.last.place.page + 1:
                    break
                if (
                    _same_size(later.first, paragraph.last)
                    and later.first.font == paragraph.last.font
                ):
                    if later.text[:1].islower():
                        word, _, later.text = later.text.partition(" ")
                        paragraph.text = self._join(paragraph.text, paragraph.last, word)
                    break

    def _table(self, rows: Sequence[Row]) -> Paragraph:
        cells = [[self._cell(lines) for lines in row] for row in cells_of(rows)]
        if self._markdown:
            return Paragraph(markdown_table(cells), list(rows), "table")
        return Paragraph("\n".join("\t".join(r).rstrip() for r in cells), list(rows), "table")

    def _cell(self, lines: Sequence[Line]) -> str:
        text = lines[0].text if lines else ""
        for above, line in pairwise(lines):
            beside = line.level_with(above)
            text = f"{text} {line.text}" if beside else self._join(text, above, line.text)
        return text

    def _prose(self, rows: Sequence[Row]) -> list[Paragraph]:
        found: list[Paragraph] = []
        for index, row in enumerate(rows):
            text = " ".join(line.text for line in row)
            nearby = rows[max(index - 4, 0) : index + 3]
            if found and self._continues(found[-1], row, text, nearby):
                found[-1].text = self._join(found[-1].text, found[-1].last, text)
                found[-1].rows.append(row)
            else:
                found.append(Paragraph(text, [row], "caption" if opens_caption(text) else "text"))
        return found

    def _continues(self, paragraph: Paragraph, row: Row, text: str, nearby: Sequence[Row]) -> bool:
        above, line = paragraph.last, row[0]
        drop = (line.baseline - above.baseline) / max(line.size, above.size)
        ended = bool(_SENTENCE_END.search(paragraph.text[-40:]))
        caption = paragraph.role == "caption"
        if caption and only_label(paragraph.text):
            return 0 < drop < 3 and not opens_caption(text)
        if not _same_size(above, line) or above.turn != line.turn:
            return False
        full = _is_full(paragraph.rows[-1], text, nearby)
        if drop < 0.5:  # the top of the next column
            return (
                full
                and not ended
                and line.font == above.font
                and not text[0].isupper()
                and above.is_prose
                and line.is_prose
            )
        spacing = max(self._spacing.get(round(line.size), 1.2), 1.2)
        if (
            drop > spacing + 0.3
            or line.left > above.right
            or row[-1].right < paragraph.rows[-1][0].left
        ):
            return False
        if (
            opens_caption(text)
            and (ended or not full or line.lead or line.font != above.font)
            and not (
                full and not ended and line.font == above.font and not paragraph.role == "caption"
            )
        ):
            return False
        if caption:
            return not is_tabular(row) and (full or (ended and line.is_prose and text[0] == "("))
        if text[0].islower() and not ended:
            return True
        if _is_title(text) and (ended or not full or line.font != above.font):
            return False
        if len(paragraph.rows) == 1 and _is_title(paragraph.text):
            return False
        if (
            line.font != above.font
            and not above.lead
            and (ended or len(paragraph.rows) < 3)
            and not line.lead
        ):
            return False
        indented = line.left > paragraph.rows[-1][0].left + 0.6 * line.size
        outdented = line.left < paragraph.rows[-1][0].left - 0.6 * line.size
        if len(paragraph.rows) > 1 and (
            (indented and ended)
            or (outdented
            and (ended or line.text[0].isdigit() or text[0] == "["))
        ):
            return False
        return full

    def _join(self, text: str, above: Line, following: str) -> str:
        joined, mended = self._vocabulary.join(text, following)
        if mended:
            x0, y0, x1, y1 = above.place.box
            end = Place(above.place.page, (max(x0, x1 - 2 * above.size), y0, x1, y1))
            broken = f"{above.text.rpartition(' ')[2]} {following.partition(' ')[0]}"
            self._log.tally("hyphenation", broken.replace(SOFT, "-"), mended, end, above.text)
        return joined

    def show_soft_hyphens(self, paragraphs: Iterable[Paragraph]) -> None:
        """Those that are left were printed, as in a catalogue number, so they are real."""
        for paragraph in paragraphs:
            if count := paragraph.text.count(SOFT):
                lines = [line for row in paragraph.rows for line in row]
                line = next((line for line in lines if SOFT in line.text[:-1]), lines[0])
                example = line.text.replace(SOFT, "-")
                self._log.add(
                    "soft hyphen", "U+00AD", "-", line.place, count=count, example=example
                )
                paragraph.text = paragraph.text.replace(SOFT, "-")


def _is_title(text: str) -> bool:
    return not text[0].islower() and not text.endswith((".", ",")) and bool(title_kinds(text))


def _same_size(first: Line, second: Line) -> bool:
    return abs(first.size - second.size) < 0.08 * first.size


def _is_full(row: Row, following: str, nearby: Sequence[Row]) -> bool:
    """Whether the next word would not have fitted on `row`, so that the line was wrapped."""
    line = row[-1]
    margin = max(
        (other[-1].right for other in nearby if abs(other[0].left - row[0].left) < 4 * line.size),
        default=line.right,
    )
    word = len(following.partition(" ")[0]) + 2
    wide = line.right - row[0].left > 6 * line.size
    return ends_broken(line.text) or (wide and line.right + 0.55 * line.size * word > margin)
