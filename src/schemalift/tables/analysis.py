"""From a run's cells to every figure that the tables and the report show."""

from collections.abc import Iterator, Sequence

from schemalift.spelling import suggest
from schemalift.stats.multiple import tied_for_best
from schemalift.tables import costs, summary
from schemalift.tables.contrasts import contrast_family, families, named_pairs, only_tuning_gains
from schemalift.tables.headline import headline
from schemalift.tables.records import CellResult, Run
from schemalift.tables.rows import Analysis, Contrast, SlotRow, System
from schemalift.tables.scores import SCORES, ByPaper, by_system, metric_names, paper_scores
from schemalift.tables.settings import StatisticsSettings
from schemalift.tables.wording import listed, metric_label

__all__ = ["Analysis", "StatisticsSettings", "analyse"]

_DEFAULTS = StatisticsSettings()


def analyse(run: Run, settings: StatisticsSettings = _DEFAULTS) -> Analysis:
    groups = by_system(run)
    results = [result for group in groups.values() for result in group]
    scores = {system: _scores(run, system, group) for system, group in groups.items()}
    ranked = [system for system in groups if system.model != run.reference_model]
    compared = {
        metric: {system: scores[system].get(metric, {}) for system in ranked}
        for metric in (run.primary_metric, *settings.metrics)
    }
    best = {metric: tied_for_best(compared[metric]) for metric in compared}
    complete = all(result.status != "error" for result in results)
    winners = tuple(best[run.primary_metric])
    if not complete or not any(
        any(each.values()) for each in compared[run.primary_metric].values()
    ):
        winners = ()
    planned = families(run, ranked, settings)
    contrasts = [
        contrast
        for metric in compared
        for name, pairs in planned.items()
        for contrast in contrast_family(run, metric, name, pairs, compared[metric])
    ]
    classes = {system: summary.class_rows(system, groups[system]) for system in ranked}
    slots = {system: summary.slot_rows(system, groups[system]) for system in ranked}
    rows = [
        summary.summary_row(
            run,
            system,
            group,
            scores,
            _macros(classes.get(system, ()), slots.get(system, ())),
            system in winners,
        )
        for system, group in groups.items()
    ]
    return Analysis(
        headline=headline(run, rows, best),
        complete=complete,
        metric=run.primary_metric,
        measure="agreement" if run.reference_model else "accuracy",
        metrics=tuple(m for m in metric_names(run) if any(m in row.scores for row in rows)),
        summary=tuple(rows),
        contrasts=tuple(contrasts),
        classes=tuple(row for each in classes.values() for row in each),
        slots=tuple(row for each in slots.values() for row in each),
        steps=costs.step_rows(results),
        best=winners,
        spent_usd=costs.spent(results),
        notes=(*_notes(run, contrasts), *_unused(run, ranked, settings)),
    )


def _scores(run: Run, system: System, results: Sequence[CellResult]) -> dict[str, ByPaper]:
    """The reference model keeps its checks, but has no score against itself."""
    scores = paper_scores(results)
    if system.model != run.reference_model:
        return scores
    return {
        name: each for name, each in scores.items() if name not in (*SCORES, run.primary_metric)
    }


def _macros(classes: Sequence[SlotRow], slots: Sequence[SlotRow]) -> dict[str, float]:
    return summary.macro("class", classes) | summary.macro("slot", slots)


def _notes(run: Run, contrasts: Sequence[Contrast]) -> Iterator[str]:
    if run.reference_model:
        yield (
            f"Every score is agreement with {run.reference_model}, not accuracy, "
            "and that model is not ranked."
        )
    for group in run.same_prompt:
        yield f"{listed(group)} have identical prompts for this schema, so they cannot differ."
    for contrast in contrasts:
        varies_prompt = contrast.axis == "prompt" and contrast.metric == run.primary_metric
        if varies_prompt and only_tuning_gains(contrast.by_split):
            yield (
                f"{contrast.a.label} gains {metric_label(contrast.metric)} over prompt "
                f"{contrast.b.prompt} on the tuning papers only, not on the held-out ones."
            )


def _unused(run: Run, systems: Sequence[System], settings: StatisticsSettings) -> Iterator[str]:
    """No error, since a run of part of the grid may leave out what the config names."""
    for wanted in settings.contrasts:
        if not any(named_pairs(wanted, systems)):
            names = listed(getattr(wanted, wanted.axis))
            yield f"statistics.contrasts: the contrast of {names} matches no cells of this run."
    known = metric_names(run)
    for metric in settings.metrics:
        if metric not in known:
            yield f"statistics.metrics: the run has no '{metric}'. {suggest(metric, known)}"
