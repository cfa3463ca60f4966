"""Reading order: down each column of prose, and across each row of a table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from schemalift.papers.pdf.lines import Line

Row = tuple[Line, ...]
"""Lines that are read across: usually one, or the cells of a table."""

_GUTTERS_TRIED = 4
_MOST_COLUMNS = 4


@dataclass(frozen=True)
class _Unit:
    """Lines that no gutter may part."""

    lines: Row
    left: float
    right: float
    prose: bool


def reading_order(lines: Sequence[Line]) -> list[Row]:
    """A page's rows. Text that runs another way comes after the page's main direction."""
    rows: list[Row] = []
    turns = Counter(line.turn for line in lines for _ in line.text)
    for turn, _ in turns.most_common():
        units = list(_units([line for line in lines if line.turn == turn]))
        for column in _columns(units, _MOST_COLUMNS - 1):
            rows += _rows(_top_down([line for unit in column for line in unit.lines]))
    return rows


def _rows(lines: Sequence[Line]) -> list[Row]:
    rows: list[list[Line]] = []
    for line in lines:
        if rows and line.level_with(rows[-1][-1]) and line.left > rows[-1][-1].right - line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [tuple(row) for row in rows]


def _units(lines: Sequence[Line]) -> Iterator[_Unit]:
    for row in _rows(lines):
        if len(row) > 2 and sum(line.is_prose for line in row) < len(row) / 2:
            yield _Unit(row, row[0].left, row[-1].right, prose=False)
        elif len(row) == 2 and row[1].left - row[0].left < 4 * row[0].size:  # a list's marker
            yield _Unit(row, row[0].left, row[1].right, row[1].is_prose)
        else:
            yield from (_Unit((line,), line.left, line.right, line.is_prose) for line in row)


def _columns(units: list[_Unit], depth: int) -> list[list[_Unit]]:
    """Cut at the gutter that parts the most text, then look for gutters in each piece."""
    best: list[list[_Unit]] = []
    most = 0
    for gutter in _gutters(units) if depth else ():
        pieces, parted = _cut(units, gutter)
        if parted > most:
            best, most = pieces, parted
    return [column for piece in best for column in _columns(piece, depth - 1)] or [units]


def _gutters(units: Sequence[_Unit]) -> list[float]:
    """Just left of where many lines start, and just right of where many end."""
    prose = [unit for unit in units if unit.prose]
    if not prose:
        return []
    first_end, last_start = min(u.right for u in prose), max(u.left for u in prose)
    starts = Counter(round(u.left) - 3.0 for u in prose if u.left > first_end)
    ends = Counter(round(u.right) + 3.0 for u in prose if u.right < last_start)
    return [x for edges in (starts, ends) for x, _ in edges.most_common(_GUTTERS_TRIED)]


def _cut(units: Sequence[_Unit], gutter: float) -> tuple[list[list[_Unit]], int]:
    """The pieces in reading order, and how many units stand in columns beside the gutter."""
    crossing = [unit.lines[0] for unit in units if unit.left < gutter < unit.right]
    pieces: list[list[_Unit]] = [[]]
    parted = 0
    top_down = sorted(units, key=lambda unit: unit.lines[0].baseline)
    for spanned, group in groupby(top_down, lambda u: any(map(u.lines[0].level_with, crossing))):
        band = list(group)
        left, right = _sides(band, gutter)
        if not spanned and _are_columns(left, right):
            for storey in _storeys(band) if _drawn_in_turn(left, right) else [band]:
                pieces += _sides(storey, gutter)
            pieces.append([])
            parted += len(band)
        else:
            pieces[-1] += band
    return [piece for piece in pieces if piece], parted


def _sides(units: Sequence[_Unit], gutter: float) -> tuple[list[_Unit], list[_Unit]]:
    return [u for u in units if u.right <= gutter], [u for u in units if u.right > gutter]


def _storeys(band: list[_Unit]) -> list[list[_Unit]]:
    """Part columns at a gap that runs across both, when all above it was drawn first."""
    drawn = [unit.lines[0].drawn for unit in band]
    for index in range(1, len(band)):
        above, below = band[index - 1].lines[0], band[index].lines[0]
        if below.baseline - above.baseline > 2 * below.size and max(drawn[:index]) < min(
            drawn[index:]
        ):
            return [band[:index], *_storeys(band[index:])]
    return [band]


def _drawn_in_turn(left: Sequence[_Unit], right: Sequence[_Unit]) -> bool:
    sides = sorted((u.lines[0].drawn, side is left) for side in (left, right) for u in side)
    switches = sum(a[1] != b[1] for a, b in pairwise(sides))
    return switches <= max(3 if len(sides) >= 12 else 2, len(sides) / 12)


def _are_columns(left: Sequence[_Unit], right: Sequence[_Unit]) -> bool:
    """Columns are drawn one after the other, or else are both mostly prose, unlike a table."""
    prose = [sum(unit.prose for unit in side) for side in (left, right)]
    if min(prose) < 1 or max(prose) < 2:
        return False
    if _drawn_in_turn(left, right):
        return True
    narrow, wide = sorted(max(u.right - u.left for u in side) for side in (left, right))
    return prose[0] > 0.6 * len(left) and prose[1] > 0.6 * len(right) and narrow > 0.6 * wide


def _top_down(lines: Sequence[Line]) -> list[Line]:
    """Sort a column by height, but keep together what was drawn together, like a wrapped cell."""
    chains: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.drawn):
        if chains and _follows(chains[-1], line):
            chains[-1].append(line)
        else:
            chains.append([line])
    chains.sort(key=lambda chain: (round(chain[0].baseline / 3), chain[0].left))
    return [line for chain in chains for line in chain]


def _follows(chain: Sequence[Line], line: Line) -> bool:
    last = chain[-1]
    drop = (line.baseline - last.baseline) / max(line.size, last.size)
    if line.left > last.right - line.size:
        return -8 < drop < 2 and line.baseline > chain[0].baseline - 2 * line.size
    return 0 < drop < 1.8
