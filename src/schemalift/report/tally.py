"""What only the cells' details can tell about the whole run."""

from collections import Counter, defaultdict

from schemalift.record import Data
from schemalift.report.records import CellDetail
from schemalift.report.table import MOST_ROWS
from schemalift.scoring.records import Counts, Score
from schemalift.study.cell import Cell
from schemalift.tables.records import CellResult
from schemalift.tables.rows import System


class Tally:
    """Added to one cell at a time, and of a size that does not grow with their number."""

    def __init__(self) -> None:
        self.by_source: dict[System, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
        self.problems: dict[System, Counter[str]] = defaultdict(Counter)
        self.score_metrics: set[str] = set()
        """Every metric that needs gold; the others are checks."""
        self.reference_metrics: set[str] = set()
        self.matchers: set[str] = set()
        self.disagreements: list[tuple[Cell, dict[str, Data]]] = []
        self.disagreement_count = 0

    def add(self, result: CellResult, detail: CellDetail) -> None:
        if result.status == "error":
            return
        if detail.checks:
            kinds = (problem.kind for problem in detail.checks.problems)
            self.problems[System.of(result.cell)].update(kinds)
        if detail.score:
            self._add_score(result.cell, detail.score)

    def _add_score(self, cell: Cell, score: Score) -> None:
        for source, counts in score.by_source.items():
            self.by_source[System.of(cell)][source] += counts
        self.score_metrics.update(score.metrics())
        self.reference_metrics.update(score.extra_metrics)
        if matcher := score.details.get("matcher"):
            self.matchers.add(str(matcher))
        found = score.details.get("disagreements") or ()
        self.disagreement_count += len(found)
        self.disagreements += [(cell, row) for row in found[: MOST_ROWS - len(self.disagreements)]]
