"""A table as the template draws it, and the ways that numbers are written in one."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from schemalift.stats.estimate import Estimate
from schemalift.tables.rows import SummaryRow, System
from schemalift.tables.wording import interval, metric_label

MOST_ROWS = 400
"""A longer table is cut, and names the file that holds the rest."""
MOST_ROWS_AT_A_GLANCE = 24
_LABELS = {
    "agreement_models": "agreement between models",
    "agreement_repeats": "agreement between repeats",
}


class Entry(NamedTuple):
    text: str
    aside: str = ""
    """Shown smaller, under the text."""
    style: str = ""
    span: tuple[float, float, float] | None = None
    """An interval to draw: its low end, its estimate and its high end, from -1 to 1."""


Rows = Iterable[Sequence[Entry | str]]


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Entry, ...], ...]
    names: int
    """How many columns, from the left, hold text and not numbers."""
    caption: str
    folded: bool

    @property
    def long(self) -> bool:
        return len(self.rows) > MOST_ROWS_AT_A_GLANCE


def table(
    title: str,
    columns: Sequence[str],
    rows: Rows,
    *,
    names: int = 2,
    caption: str = "",
    folded: bool | None = None,
    total: int = 0,
    rest_in: str = "the tables beside this page",
) -> Table | None:
    """None without rows. A column with nothing in it is left out. `total` counts all rows."""
    entries = [
        [Entry(each) if isinstance(each, str) else each for each in row]
        for row in islice(rows, MOST_ROWS + 1)
    ]
    if not entries:
        return None
    if max(total, len(entries)) > MOST_ROWS:
        caption = f"The first {MOST_ROWS} rows; all are in {rest_in}. {caption}"
    used = [at for at in range(len(columns)) if any(row[at].text for row in entries)]
    return Table(
        title=title,
        columns=tuple(columns[at] for at in used),
        rows=tuple(tuple(row[at] for at in used) for row in entries[:MOST_ROWS]),
        names=sum(at < names for at in used),
        caption=caption,
        folded=len(entries) > MOST_ROWS_AT_A_GLANCE if folded is None else folded,
    )


def system_entries(system: System) -> tuple[str, str]:
    return system.model, system.setting


def heading(metric: str) -> str:
    label = _LABELS.get(metric) or metric_label(metric)
    return label[:1].upper() + label[1:]


def number(value: float | None, digits: int = 2) -> str:
    return "" if value is None else f"{value:,.{digits}f}".replace("-", "−")


def signed(value: float | None, digits: int = 2) -> str:
    if value is None:
        return ""
    return number(0, digits) if value == 0 else f"{value:+.{digits}f}".replace("-", "−")


def p_value(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else number(p, 3)


def mean_of(row: SummaryRow, metric: str) -> float:
    """For ranking: a system with no score is below all others."""
    return row.scores[metric].mean if metric in row.scores else -1.0


def mean_entry(mean: Estimate | None, style: str = "") -> Entry:
    if mean is None:
        return Entry("")
    if 0 <= mean.mean <= 1 or mean.low is None:
        return Entry(number(mean.mean), interval(mean), style)
    return Entry(number(mean.mean), f"{number(mean.low)} to {number(mean.high)}", style)
