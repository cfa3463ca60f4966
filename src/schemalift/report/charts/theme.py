"""The look that all charts share, and the names that they give to models."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt

from schemalift.report.papers import visible
from schemalift.stats.estimate import Estimate
from schemalift.tables.rows import SummaryRow, System

Row = Mapping[str, str | float | bool | None]

INK = "#1f2933"
MUTED = "#5b6673"
GREY = "#aab2bb"
# Okabe and Ito's colours, which stay apart in each common kind of colour blindness; no yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222")
SHAPES = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-right")

_SHORT_NAME = 16
_TEXT = {"labelFontSize": 12, "titleFontSize": 12, "labelColor": INK, "titleColor": MUTED}
CONFIG = {
    "font": "Helvetica, Arial, sans-serif",
    "padding": 8,
    "view": {"stroke": None},
    "axis": {
        **_TEXT,
        "titleFontWeight": "normal",
        "titlePadding": 10,
        "labelPadding": 8,
        "labelLimit": 300,
        "gridColor": "#e8ebee",
        "domain": False,
        "ticks": False,
    },
    "legend": {**_TEXT, "titleFontWeight": "normal", "labelLimit": 240, "orient": "top"},
    "header": {**_TEXT, "labelFontWeight": "bold", "labelPadding": 6},
    "text": {"fontSize": 12},
}


class Drawing(NamedTuple):
    title: str
    caption: str
    chart: Any


def chart(rows: Iterable[Row]) -> alt.Chart:
    """Names enter a chart only as values, never as a field's name or in an expression."""
    return alt.Chart(data(rows))


def data(rows: Iterable[Row]) -> alt.InlineData:
    return alt.InlineData(values=[dict(row) for row in rows])


def label(name: str) -> str:
    """Vega looks labels up in plain objects, where `constructor` is taken; a joiner frees it."""
    return visible(name) + ("\u2060" if name in _TAKEN else "")


_TAKEN = frozenset(
    ("constructor", "toString", "toLocaleString", "valueOf", "hasOwnProperty", "__proto__")
)


def series_names(rows: Sequence[SummaryRow]) -> dict[System, str]:
    """A name for all levels of one model and variant. Long ones lose a gateway's prefix."""
    short = {row.system.model: row.system.model.rpartition("/")[2] for row in rows}
    if len(set(short.values())) < len(short) or max(map(len, short), default=0) <= _SHORT_NAME:
        short = {model: model for model in short}
    return {
        row.system: label(row.system._replace(level=short[row.system.model]).setting)
        for row in rows
    }


def distinct(rows: Iterable[Row], field: str) -> list[Any]:
    return list(dict.fromkeys(row[field] for row in rows))


def in_order() -> alt.EncodingSortField:
    """Sort by the rows' field `order`."""
    return alt.EncodingSortField("order", op="min")


def series_scale(names: Sequence[str], values: Sequence[str]) -> alt.Scale:
    """A model keeps its colour and shape from one chart to the next."""
    return alt.Scale(domain=list(names), range=list(values[: len(names)]))


def bounded(mean: Estimate) -> Row:
    """A share cannot leave 0 to 1, though its t interval can."""
    if mean.low is None or mean.high is None or mean.mean > 1:
        return {"mean": mean.mean, "low": mean.low, "high": mean.high}
    return {"mean": mean.mean, "low": max(0.0, mean.low), "high": min(1.0, mean.high)}


def score_scale(values: Iterable[float]) -> alt.Scale:
    """From 0, and to 1 unless every score is far below it."""
    top = max(values, default=1.0)
    return alt.Scale(domain=[0, next((end for end in (0.1, 0.25, 0.5, 1) if top <= end), top)])
