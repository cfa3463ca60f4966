"""Scores along the levels: each model's means with intervals, and what a level's tokens buy."""

from collections.abc import Sequence
from typing import Any

import altair as alt

from schemalift.report.charts import theme
from schemalift.report.charts.theme import Drawing, Row
from schemalift.report.table import heading, number, signed
from schemalift.tables.contrasts import BASELINE_LEVEL, gain_per_1k_tokens
from schemalift.tables.records import Run
from schemalift.tables.rows import Analysis
from schemalift.tables.wording import metric_label

_PANELS_IN_A_ROW = 4


def score_by_level(run: Run, analysis: Analysis, metric: str) -> Drawing | None:
    names = theme.series_names(analysis.summary)
    rows: list[Row] = [
        {
            "series": names[row.system],
            "level": theme.label(row.system.level),
            "tip": f"{theme.label(row.system.label)}: {number(row.scores[metric].mean)}",
            **theme.bounded(row.scores[metric]),
        }
        for row in analysis.summary
        if metric in row.scores
    ]
    if not rows:
        return None
    floor = run.wrong_paper_floor.get(metric)
    tops = [float(row["high"] or row["mean"] or 0) for row in rows]
    scale = theme.score_scale([*tops, floor or 0])
    agreement = " (agreement)" if run.reference_model and metric == analysis.metric else ""
    caption = "Mean over papers, with its 95% interval where there are two papers or more."
    if floor is not None:
        caption += " The dashed line is the wrong-paper floor."
    chart = _along_levels(run, analysis, rows, scale, heading(metric) + agreement, floor)
    return Drawing(f"{heading(metric)}{agreement} by level", caption, chart)


def gain(run: Run, analysis: Analysis) -> Drawing | None:
    names = theme.series_names(analysis.summary)
    rows: list[Row] = []
    for contrast in analysis.contrasts:
        a, test = contrast.a, contrast.test
        if (contrast.metric, contrast.axis) != (analysis.metric, "level"):
            continue
        if contrast.b.level != BASELINE_LEVEL or contrast.gain_per_1k_tokens is None:
            continue
        ends = {
            name: gain_per_1k_tokens(
                run, a.level, BASELINE_LEVEL, test.model_copy(update={"difference": end})
            )
            for name, end in (("mean", test.difference), ("low", test.low), ("high", test.high))
            if end is not None
        }
        tip = f"{theme.label(a.label)}: {signed(contrast.gain_per_1k_tokens, 4)}"
        row = {"series": names[a], "level": theme.label(a.level), "tip": tip}
        rows.append({"low": None, "high": None, **row, **ends})
    if not rows:
        return None
    caption = (
        f"Gain in {metric_label(analysis.metric)} over baseline, divided by the level's context "
        "in thousands of tokens, with its 95% interval. The dashed line is no gain."
    )
    chart = _along_levels(run, analysis, rows, alt.Scale(zero=True), "Gain per 1,000 tokens", 0)
    return Drawing("Gain per 1,000 context tokens", caption, chart)


def _along_levels(
    run: Run,
    analysis: Analysis,
    rows: Sequence[Row],
    scale: alt.Scale,
    title: str,
    line: float | None,
) -> Any:
    """All models in one panel while colours can tell them apart, else a panel for each."""
    series = list(dict.fromkeys(theme.series_names(analysis.summary).values()))
    present = theme.distinct(rows, "level")
    levels = [name for name in map(theme.label, run.levels) if name in present]
    rows = [{**row, "order": series.index(str(row["series"]))} for row in rows]
    if len(series) <= len(theme.COLOURS):
        return _one_panel(rows, series, levels, scale, title, line)
    if len(levels) == 1:
        return _ranking(rows, scale, title, line)
    x = alt.X("level:N", title=None, scale=alt.Scale(domain=levels), axis=alt.Axis(labelAngle=-35))
    base = alt.Chart().encode(x=x, color=alt.value(theme.COLOURS[0]))
    panel = alt.layer(*_marks(base, scale, title, line, 45), data=theme.data(rows))
    header = alt.Header(labelLimit=190, labelAnchor="start")
    by_series = alt.Facet("series:N", title=None, sort=theme.in_order(), header=header)
    return panel.properties(width=200, height=125).facet(by_series, columns=_PANELS_IN_A_ROW)


def _one_panel(
    rows: Sequence[Row],
    series: Sequence[str],
    levels: Sequence[str],
    scale: alt.Scale,
    title: str,
    line: float | None,
) -> Any:
    width = max(720, 105 * len(levels))
    # Models stand side by side within a level, so that their intervals do not hide each other.
    spread = min(13.0, 0.6 * width / len(levels) / len(series))
    shifts = [spread * (place - (len(series) - 1) / 2) for place in range(len(series))]
    legend = alt.Legend(title=None, columns=4, symbolSize=90, symbolOpacity=1, columnPadding=18)
    base = alt.Chart().encode(
        x=alt.X(
            "level:N",
            title="Schema context",
            scale=alt.Scale(type="point", domain=list(levels), padding=0.5),
            axis=alt.Axis(labelAngle=0, labelLimit=width / len(levels) - 6),
        ),
        xOffset=alt.XOffset("shift:Q", scale=None),
        color=alt.Color("series:N", scale=theme.series_scale(series, theme.COLOURS), legend=legend),
    )
    *marks, points = _marks(base, scale, title, line, 80)
    shape = alt.Shape("series:N", scale=theme.series_scale(series, theme.SHAPES), legend=legend)
    shifted = [{**row, "shift": shifts[series.index(str(row["series"]))]} for row in rows]
    panel = alt.layer(*marks, points.encode(shape=shape), data=theme.data(shifted))
    return panel.properties(width=width, height=280)


def _marks(
    base: alt.Chart, scale: alt.Scale, title: str, line: float | None, size: int
) -> list[alt.Chart]:
    """The reference line, lines between levels, intervals and, last, the points."""
    mean = alt.Y("mean:Q", title=title, scale=scale, axis=alt.Axis(tickCount=size // 15, grid=True))
    marks = [
        base.mark_line(strokeWidth=1.5, opacity=0.45, aria=False).encode(y=mean),
        base.mark_rule(strokeWidth=1.6, aria=False).encode(y="low:Q", y2="high:Q"),
        base.mark_point(filled=True, size=size, opacity=1).encode(y=mean, description="tip:N"),
    ]
    return marks if line is None else [_dashed().encode(y=alt.datum(line)), *marks]


def _ranking(rows: Sequence[Row], scale: alt.Scale, title: str, line: float | None) -> Any:
    """Many models at one level: one line each, best first."""
    order = theme.distinct(sorted(rows, key=lambda row: -float(row["mean"] or 0)), "series")
    base = alt.Chart().encode(
        y=alt.Y("series:N", title=None, scale=alt.Scale(domain=order)),
        color=alt.value(theme.COLOURS[0]),
    )
    mean = alt.X("mean:Q", title=title, scale=scale, axis=alt.Axis(tickCount=5))
    marks = [
        base.mark_point(filled=True, size=70, opacity=1).encode(x=mean, description="tip:N"),
        base.mark_rule(strokeWidth=1.6, aria=False).encode(x="low:Q", x2="high:Q"),
    ]
    if line is not None:
        marks.append(_dashed().encode(x=alt.datum(line)))
    return alt.layer(*marks, data=theme.data(rows)).properties(width=480, height=22 * len(order))


def _dashed() -> alt.Chart:
    once = alt.Chart().transform_aggregate(rows="count()")
    rule: alt.Chart = once.mark_rule(strokeDash=[5, 4], color=theme.MUTED, aria=False)
    return rule
