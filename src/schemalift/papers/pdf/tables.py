"""Finding tables from how their cells line up, since few in papers have ruled borders."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from schemalift.papers.captions import opens_caption
from schemalift.papers.pdf.lines import Line
from schemalift.papers.pdf.order import Row

_MARKER = re.compile(
    r"\W|\(?\w{1,4}[.)]|\[\d+\]|\d{1,3}(?:\.\d+)+\.?|(?:Fig(?:ure|\.)|Table|FIGURE|TABLE) ?\d+[.:]?"
)
_MOST_WRAPPED_LINES = 8


def is_tabular(row: Row) -> bool:
    """Whether wide gaps part the row: more than a list's marker, or loosely justified words."""
    if len(row) == 2 and _MARKER.fullmatch(row[0].text) and row[1].text[0].isalpha():
        return False
    gaps = [(b.left - a.right) / a.size for a, b in pairwise(row)]
    if len(gaps) > 1 and max(gaps) - min(gaps) < 0.1 and any(line.text.islower() for line in row):
        return False
    return any(gap > 1.3 for gap in gaps) or len(gaps) > 2


def find_tables(rows: Sequence[Row]) -> Iterator[range]:
    """Runs of tabular rows, with the wrapped cells and subheadings among them."""
    start = 0
    while start < len(rows):
        stop = start + 1
        if is_tabular(rows[start]) and not opens_caption(rows[start][0].text):
            stop = _end_of_table(rows, start)
            if sum(map(is_tabular, rows[start:stop])) > 1:
                yield range(start, stop)
        start = stop


def _end_of_table(rows: Sequence[Row], start: int) -> int:
    left, right = rows[start][0].left, rows[start][-1].right
    stop = start + 1
    for index in range(start + 1, len(rows)):
        first, above = rows[index][0], rows[index - 1][0]
        far = not -10 * first.size < first.baseline - above.baseline < 4.5 * first.size
        if far or opens_caption(first.text) or first.turn != above.turn:
            break
        if is_tabular(rows[index]):
            left, right = min(left, first.left), max(right, rows[index][-1].right)
            stop = index + 1
        elif (
            first.left > left + 4 * first.size
            and stop == index
            and abs(first.size - above.size) < 0.5
        ):
            stop = index + 1
        elif first.right - first.left > 0.7 * (right - left) or index - stop > _MOST_WRAPPED_LINES:
            break
    return stop


def cells_of(rows: Sequence[Row]) -> list[list[list[Line]]]:
    """The table as rows of cells, each cell with its lines."""
    columns = _columns(rows)
    lines = sorted((line for row in rows for line in row), key=lambda line: line.baseline)
    bands: list[list[Line]] = []
    for line in lines:
        if bands and line.level_with(bands[-1][0]):
            bands[-1].append(line)
        else:
            bands.append([line])
    table: list[list[list[Line]]] = []
    for band in bands:
        cells: list[list[Line]] = [[] for _ in columns]
        for line in sorted(band, key=lambda line: line.left):
            cells[_column_of(line, columns)].append(line)
        if table and _wraps(table[-1], cells):
            table[-1] = [above + below for above, below in zip(table[-1], cells, strict=True)]
        else:
            table.append(cells)
    return table


def _columns(rows: Sequence[Row]) -> list[tuple[float, float]]:
    """The stretches that the fuller rows cover. A cell that spans columns is passed over."""
    usual = Counter(len(row) for row in rows if len(row) > 1).most_common(1)[0][0]
    columns: list[tuple[float, float]] = []
    for row in sorted((row for row in rows if len(row) >= usual), key=len, reverse=True):
        for cell in row:
            met = [i for i, c in enumerate(columns) if c[0] < cell.right and cell.left < c[1]]
            if not met:
                columns.append((cell.left, cell.right))
            elif len(met) == 1:
                left, right = columns[met[0]]
                columns[met[0]] = min(left, cell.left), max(right, cell.right)
    return sorted(columns)


def _column_of(line: Line, columns: Sequence[tuple[float, float]]) -> int:
    gaps = [max(left - line.right, line.left - right, 0) for left, right in columns]
    return gaps.index(min(gaps))


def _wraps(above: Sequence[Sequence[Line]], cells: Sequence[Sequence[Line]]) -> bool:
    """Whether `cells` are further lines of the cells above: each was drawn right after its own."""
    pairs = [(upper, lower) for upper, lower in zip(above, cells, strict=True) if lower]
    return sum(map(bool, above)) > 1 and all(
        upper
        and lower[0].drawn == upper[-1].drawn + 1
        and lower[0].baseline - upper[-1].baseline < 1.8 * lower[0].size
        and (len(pairs) < len(cells) or any(c.isalpha() for c in lower[0].text[:2]))
        for upper, lower in pairs
    )
