"""How each system's cells ended."""

import altair as alt

from schemalift.report.charts import theme
from schemalift.report.charts.theme import Drawing, Row
from schemalift.tables.rows import Analysis
from schemalift.tables.wording import counted

_COLOURS = {
    "error": "#222222",
    "refused": "#cc79a7",
    "too_long": "#0072b2",
    "unparseable": "#d55e00",
    "truncated": "#e69f00",
    "repaired": "#56b4e9",
    "success": "#dfe3e7",
}
_MOST_ROWS = 24


def statuses(analysis: Analysis) -> Drawing | None:
    """Only systems with a cell that was no plain success, those with most failures first."""
    names = theme.series_names(analysis.summary)
    troubled = [row for row in analysis.summary if set(row.statuses) != {"success"}]
    if not troubled:
        return None
    troubled.sort(key=lambda row: sum(row.statuses.get(s, 0) for s in ("success", "repaired")))
    rows: list[Row] = [
        {
            "system": f"{names[row.system]} · {theme.label(row.system.level)}",
            "status": status,
            "order": list(_COLOURS).index(status),
            "cells": cells,
            "tip": f"{theme.label(row.system.label)}: {counted(cells, 'cell')} {status}",
        }
        for row in troubled[:_MOST_ROWS]
        for status, cells in row.statuses.items()
    ]
    seen = [status for status in _COLOURS if status in theme.distinct(rows, "status")]
    colours = theme.series_scale(seen, [_COLOURS[status] for status in seen])
    ticks = min(6, max(row.cells for row in troubled))
    chart = (
        theme.chart(rows)
        .mark_bar(stroke="white", strokeWidth=1)
        .encode(
            x=alt.X("cells:Q", title="Cells", axis=alt.Axis(tickCount=ticks, format="d")),
            y=alt.Y("system:N", title=None, scale=alt.Scale(domain=theme.distinct(rows, "system"))),
            color=alt.Color("status:N", scale=colours, legend=alt.Legend(title=None)),
            order="order:Q",
            description="tip:N",
        )
        .properties(width=460, height=alt.Step(21))
    )
    caption = "A model and level whose cells all succeeded is not drawn."
    if len(troubled) > _MOST_ROWS:
        caption += f" These are the {_MOST_ROWS} of {len(troubled)} with the most failures."
    return Drawing("Cells by status", caption, chart)
