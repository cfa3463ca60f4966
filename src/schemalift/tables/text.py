"""Tables for a terminal."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from schemalift.tables.records import Run
from schemalift.tables.rows import Analysis, SummaryRow
from schemalift.tables.tsv import one_line
from schemalift.tables.wording import CHECK_PHRASES, dollars, interval, metric_label

WIDTH = 99
_GAP = "  "
_NUMBER = re.compile(r"[-+<$~]*[\d.,]+%?")


def format_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns, with numbers to the right. None is left empty."""
    lines = [[_cell(value) for value in row] for row in (header, *rows)]
    columns = []
    for title, *cells in zip(*lines, strict=True):
        width = max(map(len, (title, *cells)))
        numeric = all(_NUMBER.fullmatch(cell) for cell in cells if cell)
        pad = str.rjust if numeric else str.ljust
        columns.append([pad(cell, width) for cell in (title, *cells)])
    return "\n".join(_GAP.join(line).rstrip() for line in zip(*columns, strict=True))


def wrapped(sentence: str) -> str:
    return textwrap.fill(one_line(sentence), WIDTH, break_on_hyphens=False)


def results_table(run: Run, analysis: Analysis) -> str:
    """The short table that ends a run, with the headline under it."""
    rows = analysis.summary
    scored = any(analysis.metric in row.scores for row in rows)
    columns = {
        "model": [row.system.model for row in rows],
        "level": [row.system.setting for row in rows],
        **(_score_columns(analysis) if scored else _check_columns(rows)),
        "cost": [dollars(row.cost_usd) for row in rows],
        "read": [_read(row) for row in rows],
    }
    shown = _fit({title: cells for title, cells in columns.items() if any(cells)})
    table = format_table(list(shown), zip(*shown.values(), strict=True))
    sentences = [analysis.headline, *analysis.notes]
    if (floor := run.wrong_paper_floor.get("fact_recall")) is not None:
        sentences.append(f"Another paper's gold would score {floor:.2f} on fact recall.")
    if analysis.spent_usd:
        sentences.append(f"The replies behind these cells cost {dollars(analysis.spent_usd)}.")
    return "\n".join([table, "", *map(wrapped, sentences)]).strip("\n")


def _score_columns(analysis: Analysis) -> dict[str, list[str]]:
    rows, primary = analysis.summary, analysis.metric
    title = metric_label(primary) + (" agreement" if analysis.measure == "agreement" else "")
    return {
        title: [_mean(row, primary) if row.ranked else "reference" for row in rows],
        "95% interval": [
            interval(row.scores[primary]) if primary in row.scores else "" for row in rows
        ],
        **{
            metric_label(metric): [_mean(row, metric) for row in rows]
            for metric in ("f1", "fact_recall")
            if metric != primary
        },
    }


def _check_columns(rows: Sequence[SummaryRow]) -> dict[str, list[str]]:
    return {metric_label(check): [_mean(row, check) for row in rows] for check in CHECK_PHRASES}


def _mean(row: SummaryRow, metric: str) -> str:
    return f"{row.scores[metric].mean:.2f}" if metric in row.scores else ""


def _read(row: SummaryRow) -> str:
    """Cells whose whole reply could be read, of all."""
    return f"{row.statuses.get('success', 0) + row.statuses.get('repaired', 0)}/{row.cells}"


def _fit(columns: dict[str, list[str]]) -> dict[str, list[str]]:
    """Shorten the widest column, in the middle of its names, until the table fits."""
    widths = {title: max(map(len, (title, *cells))) for title, cells in columns.items()}
    while sum(widths.values()) + len(_GAP) * (len(widths) - 1) > WIDTH:
        widths[max(widths, key=lambda title: widths[title])] -= 1
    return {
        _shorten(title, widths[title]): [_shorten(cell, widths[title]) for cell in cells]
        for title, cells in columns.items()
    }


def _shorten(text: str, width: int) -> str:
    head = width // 3
    return text if len(text) <= width else f"{text[:head]}…{text[head + 1 - width :]}"


def _cell(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.3f}" if isinstance(value, float) else one_line(str(value))
