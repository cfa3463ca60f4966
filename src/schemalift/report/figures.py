"""Altair charts rendered to static SVG. Altair is imported only when one is drawn."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from schemalift import files

if TYPE_CHECKING:
    from schemalift.report.charts.theme import Drawing

NAMES = (
    "score_by_level",
    "gain_per_1k_tokens",
    "cost_against_quality",
    "classes",
    "slots",
    "recall_by_source",
    "checks",
    "statuses",
)

# Altair's switch for validation is global, and `warm_up` may run in another thread.
_DRAWING = threading.Lock()


class Figure(NamedTuple):
    name: str
    title: str
    caption: str
    svg: str

    @property
    def width(self) -> str:
        """In pixels."""
        return self.svg.partition(' width="')[2].partition('"')[0]


def warm_up() -> None:
    """Pay for Altair's import and the renderer's start now, in any thread, and not at the end."""
    from schemalift.report.charts.theme import Drawing, chart

    draw("", lambda: Drawing("", "", chart([{"x": 0}]).mark_point().encode(x="x:Q")))


def draw(name: str, make: "Callable[[], Drawing | None]") -> Figure | None:
    """None when `make` finds nothing to draw."""
    import vl_convert
    from altair.utils.schemapi import debug_mode

    from schemalift.report.charts.theme import CONFIG

    # Checking against Vega-Lite's JSON Schema takes longer than drawing; a test does it instead.
    with _DRAWING, debug_mode(False):
        drawing = make()
        if drawing is None:
            return None
        spec = {**drawing.chart.to_dict(validate=False), "config": CONFIG}
        svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    return Figure(name, drawing.title, drawing.caption, svg)


def write_figures(figures: Iterable[Figure], folder: Path) -> None:
    """A figure of an earlier run that this one does not have is removed."""
    drawn = {figure.name: figure.svg for figure in figures}
    folder.mkdir(parents=True, exist_ok=True)
    for name in NAMES:
        if name in drawn:
            files.write_text(folder / f"{name}.svg", drawn[name])
        else:
            (folder / f"{name}.svg").unlink(missing_ok=True)
