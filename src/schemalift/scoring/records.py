"""Gold, verdicts and counts. Every score is derived from counts."""

from collections.abc import Mapping
from typing import Literal

from schemalift.record import Data, Record

Verdict = Literal["correct", "wrong_value", "wrong_place", "missed", "extra", "unjudged"]
SOURCES = {
    "paper": "recall_in_paper",
    "schema": "recall_in_schema",
    "ontology": "recall_in_ontology",
    "none": "recall_unsourced",
}
"""Where a fact of gold can be read, and the column that holds the recall of such facts."""


class Gold(Record):
    """One paper's reference, and what its `_gold:` key says about it."""

    data: Data
    complete: bool = True
    """When false, what an extraction adds is unjudged."""
    scope: tuple[str, ...] = ()
    """The classes or slots that gold covers in full; extras outside them are unjudged."""
    labelled_by: Literal["people", "model", "unknown"] = "unknown"
    reviewed: bool = False
    credit: str = ""


class Counts(Record):
    correct: int = 0
    extracted: int = 0
    """Judged facts of the extraction."""
    gold: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            correct=self.correct + other.correct,
            extracted=self.extracted + other.extracted,
            gold=self.gold + other.gold,
        )

    @property
    def precision(self) -> float | None:
        """Extracting nothing scores 0 where there was something to find."""
        if self.extracted:
            return self.correct / self.extracted
        return 0.0 if self.gold else None

    @property
    def recall(self) -> float | None:
        return self.correct / self.gold if self.gold else None

    @property
    def f1(self) -> float | None:
        total = self.extracted + self.gold
        return 2 * self.correct / total if total else None


class Fact(Record):
    """One line of the comparison: a fact of gold, of the extraction, or of both."""

    class_name: str
    slot: str
    verdict: Verdict
    gold: str | None = None
    extracted: str | None = None
    gold_path: str = ""
    extracted_path: str = ""
    reason: str = ""
    measurement: bool = False
    overruled: bool = False
    page: int | None = None
    passage: str = ""
    """Where the paper states the value, when it does."""


class Pair(Record):
    """An object of gold and the object of the extraction that it was aligned with."""

    class_name: str
    gold_path: str
    extracted_path: str


class Score(Record):
    total: Counts
    measurements: Counts = Counts()
    values: Counts = Counts()
    """Gold's distinct values and how many appear under any key: the counts of fact_recall."""
    by_class: dict[str, Counts] = {}
    by_slot: dict[str, Counts] = {}
    """Keyed by `Class.slot`."""
    by_source: dict[str, Counts] = {}
    """Gold's facts by where they can be read: paper, schema, ontology or none."""
    facts: tuple[Fact, ...] = ()
    pairs: tuple[Pair, ...] = ()
    extra_metrics: dict[str, float | None] = {}
    """Metrics that a kind of reference adds, such as claim recovery."""
    details: dict[str, Data] = {}
    """Whatever else that kind of reference reports."""

    def metrics(self) -> dict[str, float | None]:
        """Every number of this score, under its column's name."""
        measured = self.measurements if self.measurements.gold else Counts()
        return {
            "precision": self.total.precision,
            "recall": self.total.recall,
            "f1": self.total.f1,
            "fact_recall": self.values.recall,
            "measurement_f1": measured.f1,
            "measurement_precision": measured.precision,
            "measurement_recall": measured.recall,
            "macro_precision": _mean(self.by_class, "precision"),
            "macro_recall": _mean(self.by_class, "recall"),
            "macro_f1": _mean(self.by_class, "f1"),
            "macro_slot_precision": _mean(self.by_slot, "precision"),
            "macro_slot_recall": _mean(self.by_slot, "recall"),
            "macro_slot_f1": _mean(self.by_slot, "f1"),
            **{name: self.by_source.get(key, Counts()).recall for key, name in SOURCES.items()},
            **self.extra_metrics,
        }


def _mean(groups: Mapping[str, Counts], metric: str) -> float | None:
    scores: list[float] = [s for c in groups.values() if (s := getattr(c, metric)) is not None]
    return sum(scores) / len(scores) if scores else None
