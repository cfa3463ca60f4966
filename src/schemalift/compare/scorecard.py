"""A run held to its thresholds."""

from collections.abc import Iterator

from schemalift.compare.thresholds import Threshold, Thresholds
from schemalift.errors import InputError
from schemalift.record import Record
from schemalift.spelling import suggest
from schemalift.stats.estimate import Estimate, estimate
from schemalift.stats.paired import TOLERANCE
from schemalift.tables.costs import cell_totals
from schemalift.tables.records import CellResult, Run
from schemalift.tables.rows import System
from schemalift.tables.scores import (
    by_system,
    metric_names,
    metric_values,
    paper_scores,
    split_means,
)

_USAGE = ("cost_usd", "duration_ms", "input_tokens", "output_tokens")


class Mark(Record):
    """One threshold applied to one system."""

    metric: str
    system: str
    threshold: Threshold
    value: Estimate | None
    by_split: dict[str, Estimate] = {}
    passed: bool
    """False too when there is no value: what was not measured has not passed."""


def scorecard(run: Run, thresholds: Thresholds) -> tuple[Mark, ...]:
    def values(result: CellResult) -> dict[str, float]:
        usage = cell_totals(run, [result])._asdict()
        return metric_values(result) | {n: usage[n] for n in _USAGE if usage[n] is not None}

    scores = {system: paper_scores(each, values) for system, each in by_system(run).items()}
    marks = []
    for metric, threshold in thresholds.items():
        _check_names(run, metric, threshold)
        systems = [system for system in scores if _is_held(run, threshold, system)]
        if not systems:
            cause = "it applies to no model of this run"
            raise InputError(f"thresholds.{metric}", cause, "Name one under `models:`.")
        for system in systems:
            marks.append(_mark(run, metric, threshold, system, scores[system].get(metric, {})))
    return tuple(marks)


def _mark(
    run: Run, metric: str, threshold: Threshold, system: System, scores: dict[str, float]
) -> Mark:
    value = estimate(list(scores.values()))
    return Mark(
        metric=metric,
        system=system.label,
        threshold=threshold,
        value=value,
        by_split=split_means(run, scores),
        passed=value is not None and _within(threshold, getattr(value, threshold.statistic)),
    )


def _within(threshold: Threshold, value: float) -> bool:
    high_enough = threshold.min is None or value >= threshold.min - TOLERANCE
    return high_enough and (threshold.max is None or value <= threshold.max + TOLERANCE)


def _is_held(run: Run, threshold: Threshold, system: System) -> bool:
    if threshold.levels and system.level not in threshold.levels:
        return False
    if threshold.models:
        return system.model in threshold.models
    return system.model not in (run.reference_model, run.baseline_model)


def _check_names(run: Run, metric: str, threshold: Threshold) -> None:
    for kind, name, known in _names(run, metric, threshold):
        if name not in known:
            cause = f"the run has no {kind} '{name}'"
            raise InputError(f"thresholds.{metric}", cause, suggest(name, known))


def _names(
    run: Run, metric: str, threshold: Threshold
) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    yield "metric", metric, (*metric_names(run), *_USAGE)
    yield from (("model", model, run.models) for model in threshold.models)
    yield from (("level", level, run.levels) for level in threshold.levels)
