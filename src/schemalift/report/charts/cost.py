"""Cost against quality. When money tells no two systems apart, time or tokens stand in for it."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import altair as alt

from schemalift.report.charts import theme
from schemalift.report.charts.theme import Drawing, Row
from schemalift.report.table import heading, number
from schemalift.tables.records import Run
from schemalift.tables.rows import Analysis, SummaryRow, System
from schemalift.tables.wording import counted

_OTHERS = "other models"


class _Expense(NamedTuple):
    name: str
    unit: str
    format: str
    of: Callable[[SummaryRow], float | None]


def _tokens(row: SummaryRow) -> float | None:
    if row.input_tokens is None or row.output_tokens is None:
        return None
    return (row.input_tokens + row.output_tokens) / max(1, row.cells - row.statuses.get("error", 0))


_EXPENSES = (
    _Expense("Cost", "US dollars a paper", "$,~r", lambda row: row.cost_per_cell),
    _Expense("Time", "Seconds a paper", ",~r", lambda r: r.duration_ms and r.duration_ms / 1000),
    _Expense("Tokens", "Tokens a paper", ",~r", _tokens),
)


def cost_against_quality(run: Run, analysis: Analysis, metric: str) -> Drawing | None:
    scored = [row for row in analysis.summary if metric in row.scores]
    expense = next((each for each in _EXPENSES if any(map(each.of, scored))), None)
    if expense is None or len(scored) < 2:
        return None
    points = {
        row.system: (amount, row.scores[metric].mean)
        for row in scored
        if (amount := expense.of(row)) is not None
    }
    front = frontier(points)
    names = theme.series_names(analysis.summary)
    series = _coloured(names, front)
    rows: list[Row] = [
        {
            "series": names[system] if names[system] in series else _OTHERS,
            "level": theme.label(system.level),
            "amount": amount,
            "mean": mean,
            "front": system in front,
            "tip": f"{theme.label(system.label)}: {number(mean)}, {amount:.3g} {expense.unit}",
        }
        for system, (amount, mean) in points.items()
    ]
    rows.sort(key=lambda row: row["series"] != _OTHERS)
    chart = _scatter(run, rows, series, _axis(expense, points), heading(metric))
    caption = _caption(expense, scored, len(scored) - len(points))
    return Drawing(f"{expense.name} against quality", caption, chart)


def frontier(points: Mapping[System, tuple[float, float]]) -> list[System]:
    """Of (expense, score) points, those that no cheaper one matches, cheapest first."""
    front: list[System] = []
    for system in sorted(points, key=lambda each: (points[each][0], -points[each][1])):
        if not front or points[system][1] > points[front[-1]][1]:
            front.append(system)
    return front


def _coloured(names: Mapping[System, str], front: Sequence[System]) -> list[str]:
    """Every model while there are colours enough, else the best of those on the frontier."""
    series = list(dict.fromkeys(names.values()))
    if len(series) <= len(theme.COLOURS):
        return series
    return list(dict.fromkeys(names[system] for system in reversed(front)))[: len(theme.COLOURS)]


def _axis(expense: _Expense, points: Mapping[System, tuple[float, float]]) -> alt.X:
    amounts = [amount for amount, _ in points.values()]
    least, most = min(filter(None, amounts)), max(amounts)
    if most < 20 * least:
        axis = alt.Axis(format=expense.format, tickCount=5)
        return alt.X("amount:Q", title=expense.unit, axis=axis, scale=alt.Scale(zero=True))
    powers = range(math.floor(math.log10(least)), math.ceil(math.log10(most)) + 1)
    ticks = [0.0] * (0 in amounts) + [10.0**power for power in powers]
    ends = [ticks[0], ticks[-1]]
    scale = alt.Scale(type="log", domain=ends)
    if 0 in amounts:
        # A log scale has no place for a free model; symlog is nearly the same but reaches zero.
        scale = alt.Scale(type="symlog", constant=10.0 ** powers[0] / 3, domain=ends)
    axis = alt.Axis(format=expense.format, values=ticks)
    return alt.X("amount:Q", title=f"{expense.unit} (log scale)", axis=axis, scale=scale)


def _scatter(
    run: Run, rows: Sequence[Row], series: Sequence[str], x: alt.X, title: str
) -> alt.LayerChart:
    colours = dict(zip(series, theme.COLOURS, strict=False)) | {_OTHERS: theme.GREY}
    shown = [name for name in colours if name in theme.distinct(rows, "series")]
    scale = theme.score_scale(float(row["mean"] or 0) for row in rows)
    base = alt.Chart().encode(
        x=x, y=alt.Y("mean:Q", title=title, scale=scale, axis=alt.Axis(tickCount=5))
    )
    steps = base.transform_filter("datum.front").mark_line(
        interpolate="step-after", color=theme.GREY, strokeWidth=1.5, aria=False
    )
    marks = base.mark_point(filled=True, size=110, opacity=0.9, stroke="white", strokeWidth=0.6)
    marks = marks.encode(
        color=alt.Color(
            "series:N",
            scale=theme.series_scale(shown, [colours[name] for name in shown]),
            legend=alt.Legend(title="Model", orient="right"),
        ),
        shape=alt.Shape(
            "level:N",
            scale=theme.series_scale(list(map(theme.label, run.levels)), theme.SHAPES),
            legend=alt.Legend(title="Level", orient="right", symbolFillColor=theme.MUTED),
        ),
        description="tip:N",
    )
    return alt.LayerChart(layer=[steps, marks], data=theme.data(rows), width=600, height=300)


def _caption(expense: _Expense, scored: Sequence[SummaryRow], unknown: int) -> str:
    caption = "Up and to the left is better. The line joins the best score at each expense."
    if expense is not _EXPENSES[0]:
        free = all(row.cost_per_cell == 0 for row in scored)
        why = "Every model here is free" if free else "No price above zero is known"
        caption = f"{why}, so {expense.name.lower()} stands in for cost. {caption}"
    if unknown:
        caption += f" Left out for unknown {expense.name.lower()}: {counted(unknown, 'point')}."
    return caption
