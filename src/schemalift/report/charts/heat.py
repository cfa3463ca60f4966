"""Heat maps, with one column for each model at each level."""

from collections.abc import Mapping, Sequence

import altair as alt

from schemalift.report.charts import theme
from schemalift.report.charts.theme import Drawing, Row
from schemalift.report.grid import SHADES, Grid, shade
from schemalift.report.table import number
from schemalift.tables.rows import Analysis, System

MOST_ROWS = 30
_LETTER_WIDTH = 6.5


def heat_map(analysis: Analysis, grid: Grid) -> Drawing | None:
    lines = grid.lines[:MOST_ROWS]
    if not lines:
        return None
    columns = _columns(grid.systems, theme.series_names(analysis.summary))
    rows: list[Row] = [
        {
            **columns[system],
            "line": theme.label(line.label),
            "shade": shade(value),
            "text": number(value),
            "tip": theme.label(f"{line.label}, {system.label}: {number(value)}"),
        }
        for line in lines
        for system, value in zip(grid.systems, line.values, strict=True)
        if value is not None
    ]
    caption = grid.caption
    if len(grid.lines) > len(lines):
        caption += f" The first {len(lines)} of {len(grid.lines):,} are drawn."
    return Drawing(grid.title, caption, _tiles(rows))


def _columns(systems: Sequence[System], names: Mapping[System, str]) -> dict[System, Row]:
    """Levels grouped under their model, when a group is wide enough to carry the model's name."""
    models = {names[system] for system in systems}
    levels = {system.level for system in systems}
    grouped = len(systems) >= 3 * len(models)

    def column(system: System) -> str:
        level = theme.label(system.level)
        if grouped:
            return level
        return names[system] if len(levels) == 1 else f"{names[system]} · {level}"

    return {
        system: {"group": names[system] if grouped else "", "column": column(system), "order": at}
        for at, system in enumerate(systems)
    }


def _tiles(rows: Sequence[Row]) -> alt.LayerChart | alt.FacetChart:
    columns = len(theme.distinct(rows, "order"))
    step = max(34, min(96, 660 // columns))
    labels_fit = _LETTER_WIDTH * max(map(len, theme.distinct(rows, "column"))) < step
    axis = alt.Axis(labelAngle=0 if labels_fit else -40, orient="top")
    base = alt.Chart().encode(
        x=alt.X("column:N", title=None, sort=theme.in_order(), axis=axis),
        y=alt.Y("line:N", title=None, scale=alt.Scale(domain=theme.distinct(rows, "line"))),
    )
    fill = alt.Scale(domain=list(range(len(SHADES))), range=[each.fill for each in SHADES])
    ink = alt.Scale(domain=list(range(len(SHADES))), range=[each.ink for each in SHADES])
    tiles = base.mark_rect(stroke="white", strokeWidth=1).encode(
        fill=alt.Fill("shade:O", scale=fill, legend=None), description="tip:N"
    )
    numbers = base.mark_text(fontSize=11, aria=False).encode(
        text="text:N", color=alt.Color("shade:O", scale=ink, legend=None)
    )
    panel = alt.LayerChart(
        layer=[tiles, numbers], data=theme.data(rows), width=alt.Step(step), height=alt.Step(22)
    )
    if not rows[0]["group"]:
        return panel
    header = alt.Header(labelLimit=step * columns / len(theme.distinct(rows, "group")))
    by_model = alt.Column("group:N", title=None, sort=theme.in_order(), header=header)
    faceted: alt.FacetChart = panel.facet(column=by_model, spacing=8).resolve_scale(x="independent")
    return faceted
