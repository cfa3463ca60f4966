"""Shares from 0 to 1 by system, for a heat map: of classes, slots, sources or checks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from schemalift.report.table import Entry, Rows, Table, heading, mean_of, number, table
from schemalift.report.tally import Tally
from schemalift.scoring.records import Counts
from schemalift.tables.rows import Analysis, SlotRow, SummaryRow, System

_MOST_COLUMNS = 24
_SOURCES = {
    "paper": "In the paper",
    "schema": "In the schema's vocabulary",
    "ontology": "In an ontology",
    "none": "In none of these",
}


class Shade(NamedTuple):
    fill: str
    ink: str


# One hue from light to dark reads the same in every kind of colour blindness, and in print.
SHADES = (
    *(Shade(fill, "#1f2933") for fill in ("#f6f9fc", "#e3eef7", "#cfe1f1", "#b5d2e9", "#97c0df")),
    Shade("#74aad2", "#10181f"),
    *(Shade(fill, "#ffffff") for fill in ("#3579b1", "#24679f", "#17558b", "#0c4273")),
)


class Line(NamedTuple):
    label: str
    values: tuple[float | None, ...]


class Grid(NamedTuple):
    title: str
    caption: str
    systems: tuple[System, ...]
    lines: tuple[Line, ...]


def shade(value: float) -> int:
    return max(0, min(len(SHADES) - 1, int(value * len(SHADES))))


class Grids:
    """Every system is a column while they fit, else each model at its best level."""

    def __init__(self, analysis: Analysis, metric: str) -> None:
        self._analysis = analysis
        self._metric = metric

    def of_facts(self, kind: str, rows: Sequence[SlotRow]) -> Grid:
        """F1 of each class or slot that gold has, those with the most facts first."""
        counts: dict[str, dict[System, Counts]] = defaultdict(dict)
        for row in rows:
            counts[".".join(filter(None, (row.class_name, row.slot)))][row.system] = row.counts
        facts = {name: max(each.gold for each in found.values()) for name, found in counts.items()}
        values = {
            f"{name} ({facts[name]:,})": {system: each.f1 for system, each in counts[name].items()}
            for name in sorted(counts, key=lambda name: (-facts[name], name))
            if facts[name]
        }
        caption = "Pooled over papers and repeats; in brackets, the number of facts in gold."
        return self._grid(f"F1 by {kind}", caption, values)

    def of_sources(self, tally: Tally) -> Grid:
        values: dict[str, dict[System, float | None]] = {}
        seen = {source for found in tally.by_source.values() for source in found}
        for source in [*_SOURCES, *sorted(seen - _SOURCES.keys())]:
            counts = {
                row.system: tally.by_source[row.system][source]
                for row in self._analysis.summary
                if row.ranked
            }
            if facts := max((each.gold for each in counts.values()), default=0):
                label = f"{_SOURCES.get(source, source)} ({facts:,})"
                values[label] = {system: each.recall for system, each in counts.items()}
        caption = (
            "Gold's facts by where they can be read, with their number in brackets. "
            "A fact found in none of these cannot be copied from anything that a model is given."
        )
        return self._grid("Recall by source", caption, values)

    def of_checks(self, metrics: Sequence[str]) -> Grid:
        values = {
            heading(metric): {
                row.system: row.scores[metric].mean
                for row in self._analysis.summary
                if metric in row.scores
            }
            for metric in metrics
        }
        shares = {name: found for name, found in values.items() if max(found.values()) <= 1}
        caption = "Means over papers; 1 is best. An empty tile had nothing to check."
        return self._grid("Checks at a glance", caption, shares)

    def _grid(
        self, title: str, caption: str, values: Mapping[str, Mapping[System, float | None]]
    ) -> Grid:
        present = {system for found in values.values() for system in found}
        rows = [row for row in self._analysis.summary if row.system in present]
        if len(rows) > _MOST_COLUMNS:
            rows = self._best_of_each_model(rows)[:_MOST_COLUMNS]
            caption += " Each model is shown at its best level, best first."
        systems = tuple(row.system for row in rows)
        lines = (Line(name, tuple(map(found.get, systems))) for name, found in values.items())
        known = tuple(line for line in lines if any(value is not None for value in line.values))
        return Grid(title, caption, systems, known)

    def _best_of_each_model(self, rows: Sequence[SummaryRow]) -> list[SummaryRow]:
        best: dict[str, SummaryRow] = {}
        for row in sorted(rows, key=lambda row: -mean_of(row, self._metric)):
            best.setdefault(row.system.model, row)
        return list(best.values())


def grid_table(grid: Grid, kind: str) -> Table | None:
    """The whole of a grid, since its figure holds only the first lines."""
    rows: Rows = (
        (
            line.label,
            *(
                Entry("") if value is None else Entry(number(value), style=f"shade{shade(value)}")
                for value in line.values
            ),
        )
        for line in grid.lines
    )
    columns = (heading(kind), *(system.label for system in grid.systems))
    title = f"{grid.title}, in full"
    return table(title, columns, rows, names=1, folded=True, rest_in="slots.tsv")
