"""From rows in reading order to paragraphs, captions and tables."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from schemalift.papers.captions import opens_caption
from schemalift.papers.markdown import markdown_table
from schemalift.papers.pdf.breaks import Breaks, Paragraph, row_text, same_size
from schemalift.papers.pdf.hyphens import SOFT, Vocabulary, ends_broken
from schemalift.papers.pdf.lines import Line
from schemalift.papers.pdf.order import Row
from schemalift.papers.pdf.repairs import Place, RepairLog
from schemalift.papers.pdf.tables import cells_of, find_tables

_MOST_IN_BETWEEN = 40  # paragraphs: footnotes, and the labels of a figure


class Typesetting:
    """Undoes a paper's line breaks, knowing its words and its usual line spacing."""

    def __init__(self, pages: Sequence[Sequence[Row]], log: RepairLog, markdown: bool) -> None:
        self._log, self._markdown = log, markdown
        self._vocabulary = Vocabulary(line.text for rows in pages for row in rows for line in row)
        self._breaks = Breaks(pages)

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
        for index, broken in enumerate(prose, start=1):
            if not ends_broken(broken.text):
                continue
            end = broken.last
            later = prose[index : index + _MOST_IN_BETWEEN]
            rest = next(
                (p for p in later if same_size(p.first, end) and p.first.font == end.font), None
            )
            if rest and rest.text[:1].islower() and rest.first.place.page <= end.place.page + 1:
                word, _, rest.text = rest.text.partition(" ")
                broken.text = self._join(broken.text, end, word)
        for paragraph in paragraphs:
            paragraph.text = paragraph.text.replace(SOFT, "-")  # those left belong to their words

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
        for row, next_row in zip_longest(rows, rows[1:]):
            text = row_text(row)
            if found and self._breaks.continues(found[-1], row, next_row):
                found[-1].text = self._join(found[-1].text, found[-1].last, text)
                found[-1].rows.append(row)
            else:
                found.append(Paragraph(text, [row], "caption" if opens_caption(text) else "text"))
        return found

    def _join(self, text: str, above: Line, following: str) -> str:
        joined, mended = self._vocabulary.join(text, following)
        if mended:
            x0, y0, x1, y1 = above.place.box
            end = Place(above.place.page, (max(x0, x1 - 2 * above.size), y0, x1, y1))
            broken = f"{above.text.rpartition(' ')[2]} {following.partition(' ')[0]}"
            self._log.tally("hyphenation", broken.replace(SOFT, "-"), mended, end)
        return joined
