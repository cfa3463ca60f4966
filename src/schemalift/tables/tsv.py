"""Tab-separated files that are safe to open in a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from schemalift import files

_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_FORMULA_MARKS = ("=", "+", "-", "@")


def one_line(text: str) -> str:
    """Text that can neither break a row nor steer a terminal."""
    return _BREAKS.sub(" ", text)


def write_tsv(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(map(_field, header))
    writer.writerows(map(_field, row) for row in rows)
    files.write_text(path, text.getvalue())


def _field(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return f"{value or 0:.10g}" if math.isfinite(value) else ""
    text = one_line(str(value))
    return f"'{text}" if text.lstrip().startswith(_FORMULA_MARKS) else text
