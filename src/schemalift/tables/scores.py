"""A run's cells arranged by system and paper. Papers are the unit of evidence."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from statistics import fmean
from typing import TypeAlias

from schemalift.scoring.records import Counts
from schemalift.stats.estimate import Estimate, estimate
from schemalift.tables.records import CellResult, Run
from schemalift.tables.rows import SPLITS, System

ByPaper: TypeAlias = dict[str, float]

SCORES = ("precision", "recall", "f1", "fact_recall", "measurement_f1")
"""The metrics that every kind of reference gives."""


def by_system(run: Run) -> dict[System, list[CellResult]]:
    """Systems and their cells in a fixed order, whatever the order of `run.cells`."""
    groups = defaultdict(list)
    for result in run.cells:
        groups[System.of(result.cell)].append(result)
    models = {model: place for place, model in enumerate(run.models)}
    levels = {level: place for place, level in enumerate(run.levels)}

    def order(system: System) -> tuple[object, ...]:
        plain = System(system.model, system.level)
        return (
            (models.get(system.model, len(models)), system.model),
            (levels.get(system.level, len(levels)), system.level),
            (system.prompt != plain.prompt, system.prompt),
            (system.text != plain.text, system.text),
        )

    return {
        system: sorted(groups[system], key=lambda result: result.cell)
        for system in sorted(groups, key=order)
    }


def with_outcome(results: Iterable[CellResult]) -> list[CellResult]:
    """What a model did counts, a refusal too. Only `error` is unknown."""
    return [result for result in results if result.status != "error"]


def metric_values(result: CellResult) -> dict[str, float]:
    """The metrics of one cell that are known."""
    if result.status == "error":
        return {}
    return {
        name: value
        for name, value in result.metrics.items()
        if value is not None and math.isfinite(value)
    }


def paper_scores(
    results: Iterable[CellResult],
    values: Callable[[CellResult], Mapping[str, float]] = metric_values,
) -> dict[str, ByPaper]:
    """By metric, one number per paper: the mean of its repeats."""
    repeats: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        for metric, value in values(result).items():
            repeats[metric][result.cell.paper].append(value)
    return {
        metric: {paper: fmean(seen) for paper, seen in by_paper.items()}
        for metric, by_paper in repeats.items()
    }


def metric_names(run: Run) -> tuple[str, ...]:
    """Every metric that a cell names, with or without a value: the scores, then the rest."""
    named = {name for result in run.cells for name in result.metrics}
    return (*SCORES, *sorted(named.difference(SCORES)))


def by_split(run: Run, scores: Mapping[str, float]) -> dict[str, ByPaper]:
    """The scores of tuning and of held-out papers. A split with no score is left out."""
    parts: dict[str, ByPaper] = {split: {} for split in SPLITS}
    for paper, score in scores.items():
        if paper in run.papers and run.papers[paper].split in parts:
            parts[run.papers[paper].split][paper] = score
    return {split: part for split, part in parts.items() if part}


def split_means(run: Run, scores: Mapping[str, float]) -> dict[str, Estimate]:
    parts = by_split(run, scores).items()
    return {split: mean for split, part in parts if (mean := estimate(list(part.values())))}


def pooled(tallies: Iterable[Mapping[str, Counts]]) -> dict[str, Counts]:
    """Counts added up under each name, in order of name."""
    sums: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    for tally in tallies:
        for name, counts in tally.items():
            total = sums[name]
            total[0] += counts.correct
            total[1] += counts.extracted
            total[2] += counts.gold
    return {
        name: Counts(correct=correct, extracted=extracted, gold=gold)
        for name, (correct, extracted, gold) in sorted(sums.items())
    }
