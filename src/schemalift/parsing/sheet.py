"""CSV, TSV and Excel sheets as people save them, read into rows of text."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.parsing.datafile import without_fence
from schemalift.parsing.workbook import Grid, read_workbook
from schemalift.record import Record

SUFFIXES = (".csv", ".tsv", ".xlsx")
HEADER_WITHIN = 30
"""The header is looked for in this many rows that are not blank."""

_SEPARATORS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


class Row(Record):
    line: int
    """As an editor or a spreadsheet numbers it."""
    values: dict[str, str]
    """Trimmed text under every normalised header; "" where the sheet is blank."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """The worksheet's; "" for a text file."""
    header: tuple[str, ...]
    rows: list[Row]
    separator: str
    """Empty for a worksheet."""


def normalise(name: str) -> str:
    """`Cell Type` and `cell-type` are `cell_type`. Dots stay: they mark nesting."""
    name = unicodedata.normalize("NFC", name).strip().casefold()
    return re.sub(r"[\s-]+", "_", name)


def read_sheet(path: Path, columns: Collection[str]) -> list[Row]:
    """The rows under the header, which is the row that names most of `columns`."""
    known = set(map(normalise, columns))
    sheets = read_sheets(path, columns)
    most = max(len(known.intersection(sheet.header)) for sheet in sheets)
    best = [sheet for sheet in sheets if len(known.intersection(sheet.header)) == most]
    best = [sheet for sheet in best if sheet.rows] or best[:1]
    if len(best) > 1:
        cause = f"the worksheets '{best[0].name}' and '{best[1].name}' both have its columns"
        raise InputError(path, cause, "Keep one of them in the file.")
    return best[0].rows


def read_sheets(path: Path, columns: Collection[str]) -> list[Sheet]:
    """Every worksheet whose header names one of `columns`; a text file has one."""
    path = Path(path)
    known = set(map(normalise, columns))
    if path.suffix.lower() in OTHER_SPREADSHEETS:
        raise InputError(path, f"{path.suffix} files are not read", "Save it as .xlsx or CSV.")
    grids, separator = _grids(path, known)
    sheets = [
        _under_header(path, name, grid[index:], separator)
        for name, grid in grids.items()
        for named, index in [_find_header(grid, known)]
        if named
    ]
    if sheets:
        return sheets
    cause = "no header row was found" if any(grids.values()) else "it is empty"
    examples = ", ".join(sorted(columns, key=lambda name: ("." in name, name))[:12])
    raise InputError(path, cause, f"Start it with a row of column names, such as: {examples}.")


def has_column(path: Path, column: str) -> bool:
    grids, _ = _grids(path, {column})
    return any(_find_header(grid, {column})[0] for grid in grids.values())


def _grids(path: Path, known: set[str]) -> tuple[dict[str, Grid], str]:
    if path.suffix.lower() == ".xlsx":
        return read_workbook(path), ""
    text = without_fence(files.read_text(path))
    if stated := _SEPARATOR_LINE.match(text):
        separator, text = stated[1], text[stated.end() - 1 :]
    else:
        # One column names no separator, so a tie goes to the suffix.
        tried = "\t" + _SEPARATORS if path.suffix.lower() == ".tsv" else _SEPARATORS
        separator = max(tried, key=lambda mark: _header_fit(text, mark, known))
    return {"": _read_delimited(path, text, separator)}, separator


def _read_delimited(path: Path, text: str, separator: str) -> Grid:
    grid: Grid = []
    try:
        # Tab-separated files are often written with no quoting, so a stray quote is text there.
        grid.extend(_split(text, separator, strict=True))
    except csv.Error as error:
        if separator == "\t":
            lines = enumerate((line.split("\t") for line in text.split("\n")), 1)
            return [(n, [v.strip() for v in row]) for n, row in lines if "".join(row).strip()]
        line = grid[-1][0] + 1 if grid else 1
        fix = "Close the quote, and write a quote inside a quoted value twice."
        raise InputError(path, f"it is not valid CSV from line {line} ({error})", fix) from None
    return grid


def _split(text: str, separator: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    # Spaces after a closing quote are padding, which the strict reader would refuse.
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    line = 1
    for row in reader:
        values = [value.strip() for value in row]
        if any(values):
            yield line, values
        line = reader.line_num + 1


def _header_fit(text: str, separator: str, known: set[str]) -> int:
    head = list(islice(_split(text[:100_000], separator, strict=False), HEADER_WITHIN))
    return _find_header(head, known)[0]


def _find_header(grid: Grid, known: set[str]) -> tuple[int, int]:
    """How many known columns the best row names, and its index. The first of equals wins."""
    named = [len(known.intersection(map(normalise, row))) for _, row in grid[:HEADER_WITHIN]]
    return (max(named), named.index(max(named))) if named else (0, 0)


def _under_header(path: Path, name: str, grid: Grid, separator: str) -> Sheet:
    source = f"{path}, worksheet '{name}'" if name else path
    header = [normalise(title) for title in grid[0][1]]
    titled = [title for title in header if title]
    if len(set(titled)) < len(titled):
        twice = next(title for title in titled if titled.count(title) > 1)
        raise InputError(source, f"two columns are named '{twice}'", "Rename or remove one.")
    first_titled = header.index(titled[0])
    rows = []
    for line, row in grid[1:]:
        pairs = list(zip_longest(header, row, fillvalue=""))
        # Untitled columns at the left are row numbers, as pandas and R write them.
        if stray := [value for title, value in pairs[first_titled:] if value and not title]:
            cause = f"line {line} has '{stray[0]}' in a column with no name"
            fix = "Name the column, or put quotes round a value that holds the separator."
            raise InputError(source, cause, fix)
        values = {title: value for title, value in pairs if title}
        is_header_again = all(normalise(value) == title for title, value in values.items())
        if any(values.values()) and not is_header_again:
            rows.append(Row(line=line, values=values))
    return Sheet(name, tuple(titled), rows, separator)
