"""The report's sections: which figures and tables stand in each, and in what order."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from schemalift.report import score_tables
from schemalift.report.contrast_tables import contrast_tables
from schemalift.report.figures import Figure, draw
from schemalift.report.grid import Grid, Grids, grid_table
from schemalift.report.table import Table
from schemalift.report.tally import Tally
from schemalift.tables.records import Run
from schemalift.tables.rows import Analysis
from schemalift.tables.scores import SCORES
from schemalift.tables.wording import counted, listed, metric_label

_LEADING_CHECKS = ("grounded", "known_keys")
"""Without gold, the first of these that has a value stands in for the primary metric."""


class Section(NamedTuple):
    anchor: str
    title: str
    lead: str
    parts: tuple[Figure | Table, ...]


class Contents:
    """Makes the sections of one run."""

    def __init__(self, run: Run, analysis: Analysis, tally: Tally) -> None:
        self.run, self.analysis, self.tally = run, analysis, tally
        known = {metric for row in analysis.summary for metric in row.scores}
        metrics = [metric for metric in analysis.metrics if metric in known]
        main = {*SCORES, *tally.reference_metrics}
        scores = [name for name in metrics if name in main]
        self.checks = [name for name in metrics if name not in main | tally.score_metrics]
        leaders = (analysis.metric, *scores, *_LEADING_CHECKS, *metrics)
        self.metric = next((name for name in leaders if name in known), "")
        self.scores = list(dict.fromkeys((self.metric, *scores))) if scores else []
        self.metrics = list(filter(None, dict.fromkeys((self.metric, *scores, *self.checks))))
        """What a cell shows, starting with the metric that the figures use."""
        self.minor_scores = [name for name in metrics if name not in self.metrics]
        self.grids = Grids(analysis, self.metric)

    def sections(self) -> list[Section]:
        if self.scores:
            order = (self._scores, self._contrasts, self._cost, self._facts, self._checks)
        else:
            order = (self._checks, self._contrasts, self._cost, self._facts, self._scores)
        made = [section for make in order if (section := make()).parts]
        return [*made, self._failures()]

    def _by_level(self) -> Figure | None:
        from schemalift.report.charts.levels import score_by_level

        return draw("score_by_level", partial(score_by_level, self.run, self.analysis, self.metric))

    def _heat(self, name: str, grid: Grid) -> Figure | None:
        from schemalift.report.charts.heat import heat_map

        return draw(name, partial(heat_map, self.analysis, grid))

    def _scores(self) -> Section:
        if not self.scores:
            return Section("scores", "", "", ())
        parts = (
            self._by_level(),
            score_tables.summary(self.run, self.analysis, self.scores),
            score_tables.splits(self.analysis),
            score_tables.averages(self.analysis),
            score_tables.means("Other scores", self.analysis, self.minor_scores, folded=True),
            score_tables.disagreements(self.tally),
        )
        if reference := self.run.reference_model:
            lead = (
                f"Agreement, not accuracy: a mistake that {reference} also makes counts as right."
            )
            return _section("scores", "Agreement", lead, parts)
        return _section("scores", "Scores", "", parts)

    def _contrasts(self) -> Section:
        from schemalift.report.charts.levels import gain

        lead = (
            f"Differences in {metric_label(self.analysis.metric)}, paper by paper. One is settled "
            "when the paired t test gives p < 0.05 after Holm's correction; intervals and the "
            "permutation p are not corrected."
        )
        parts = (
            *contrast_tables(self.analysis),
            draw("gain_per_1k_tokens", partial(gain, self.run, self.analysis)),
        )
        return _section("contrasts", "Contrasts", lead, parts)

    def _cost(self) -> Section:
        from schemalift.report.charts.cost import cost_against_quality

        make = partial(cost_against_quality, self.run, self.analysis, self.metric)
        parts = (
            draw("cost_against_quality", make),
            score_tables.steps(self.analysis),
            score_tables.usage(self.analysis),
        )
        return _section("cost", "Cost", "", parts)

    def _facts(self) -> Section:
        from schemalift.report.charts.heat import MOST_ROWS

        parts: list[Figure | Table | None] = []
        kinds = (
            ("classes", "class", self.analysis.classes),
            ("slots", "slot", self.analysis.slots),
        )
        for name, kind, rows in kinds:
            grid = self.grids.of_facts(kind, rows)
            parts.append(self._heat(name, grid))
            if len(grid.lines) > MOST_ROWS:
                parts.append(grid_table(grid, kind))
        parts.append(self._heat("recall_by_source", self.grids.of_sources(self.tally)))
        return _section("facts", "Classes and slots", "", parts)

    def _checks(self) -> Section:
        rows = self.analysis.summary
        parts = (
            None if self.scores else self._by_level(),
            self._heat("checks", self.grids.of_checks(self.checks)),
            score_tables.means(
                "Checks with intervals", self.analysis, self.checks, folded=bool(self.scores)
            ),
            score_tables.counts("Schema errors by kind", {r.system: r.schema_errors for r in rows}),
            score_tables.counts(
                "All problems by kind", {r.system: self.tally.problems[r.system] for r in rows}
            ),
        )
        lead = (
            "These show whether an extraction fits the schema, stays with the paper and agrees "
            "with others. They cannot show what it missed, or that it is right."
        )
        return _section("checks", "Checks without gold", lead, parts)

    def _failures(self) -> Section:
        from schemalift.report.charts.statuses import statuses

        figure = draw("statuses", partial(statuses, self.analysis))
        by_system = {row.system: row.statuses for row in self.analysis.summary}
        table = score_tables.counts("Counts by status", by_system) if figure else None
        lead = _status_sentence([result.status for result in self.run.cells])
        return _section("failures", "Failures", lead, (figure, table))


def _section(anchor: str, title: str, lead: str, parts: Iterable[Figure | Table | None]) -> Section:
    return Section(anchor, title, lead, tuple(part for part in parts if part))


def _status_sentence(statuses: Sequence[str]) -> str:
    others = [f"{statuses.count(name):,} {name}" for name in sorted(set(statuses) - {"success"})]
    if not others:
        return "Every cell succeeded."
    return (
        f"Of {counted(len(statuses), 'cell')}: {listed(others)}. What a model did counts in its "
        "mean, a refusal too; only a cell with the status error is left out."
    )
