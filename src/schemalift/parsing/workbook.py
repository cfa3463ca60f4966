"""Excel workbooks, read into the text that each value shows."""

import datetime
import io
import warnings
import zipfile
from pathlib import Path
from typing import Any

from schemalift import files
from schemalift.errors import InputError

Grid = list[tuple[int, list[str]]]
"""The rows that are not blank, each with its line number."""

MAX_UNPACKED_BYTES = 100_000_000
MAX_COLUMNS = 1_000


def read_workbook(path: Path) -> dict[str, Grid]:
    """Each visible worksheet by name."""
    content = files.read_bytes(path)
    try:
        _check_size(path, content)
        shown, written = _load(content, data_only=True), _load(content, data_only=False)
        return {
            sheet.title: _grid(path, sheet, written[sheet.title])
            for sheet in shown.worksheets
            if sheet.sheet_state == "visible"
        }
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        cause = "it is not an Excel workbook, or it is damaged or has a password"
        raise InputError(path, cause, "Save it again as .xlsx or CSV.") from None


def _check_size(path: Path, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            cause = f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:.0f} MB"
            raise InputError(path, cause, "Leave out the worksheets that are not needed.")


def _load(content: bytes, *, data_only: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which hold no values
        return openpyxl.load_workbook(io.BytesIO(content), data_only=data_only)


def _grid(path: Path, shown: Any, written: Any) -> Grid:
    texts: dict[int, dict[int, str]] = {}
    # `iter_rows` would create every blank up to the last styled one, which can be billions.
    for (line, column), cell in written._cells.items():
        if cell.value is None:
            continue
        result = shown.cell(line, column)
        # A formula whose result is "" is stored with the type of text.
        if cell.data_type == "f" and result.value is None and result.data_type == "n":
            cause = f"the formula in {cell.coordinate} of '{shown.title}' has no stored result"
            raise InputError(path, cause, "Open the workbook in a spreadsheet and save it.")
        if column > MAX_COLUMNS:
            cause = f"'{shown.title}' has more than the limit of {MAX_COLUMNS:,} columns"
            raise InputError(path, cause, "Remove the columns that are not needed.")
        if text := _text(result):
            texts.setdefault(line, {})[column] = text
    for merged in shown.merged_cells.ranges:
        # A value merged down over several rows holds for each of them.
        if text := texts.get(merged.min_row, {}).get(merged.min_col, ""):
            for line in range(merged.min_row + 1, merged.max_row + 1):
                if line in texts:
                    texts[line][merged.min_col] = text
    return [
        (line, [row.get(column, "") for column in range(1, max(row) + 1)])
        for line, row in sorted(texts.items())
    ]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or (cell.data_type == "e" and value == "#N/A"):
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        # Excel keeps 15 digits, and stores 45% as 0.45.
        is_percent = cell.number_format.endswith("%") and not cell.number_format.endswith("\\%")
        return f"{value * 100:.15g}%" if is_percent else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value).strip()
