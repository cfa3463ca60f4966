"""Two runs of a study side by side, on the systems and papers that they share."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import TypeAlias

from schemalift.compare.gate import Sides, judge
from schemalift.compare.inputs import changed_inputs, kinds_changed
from schemalift.compare.losses import CellPair, confusion_shifts, slot_losses
from schemalift.compare.records import Comparison, Difference, InputChange, PaperLoss
from schemalift.stats.paired import differences
from schemalift.tables.contrasts import only_tuning_gains
from schemalift.tables.records import CellResult, Run
from schemalift.tables.rows import AXES, System
from schemalift.tables.scores import ByPaper, by_system, metric_names, paper_scores, with_outcome
from schemalift.tables.wording import counted, listed, metric_label

ALL = "all"
Groups: TypeAlias = Mapping[System, Sequence[CellResult]]


def compare_runs(before: Run, after: Run, names: tuple[str, str] = ("A", "B")) -> Comparison:
    old, new = _groups(before), _groups(after)
    partners = _partners(old, new)
    scores = {
        _label(a, b): (paper_scores(old[a]), paper_scores(new[b])) for a, b in partners.items()
    }
    sides = {
        metric: shared
        for metric in dict.fromkeys((after.primary_metric, *metric_names(after)))
        if (shared := _shared(metric, scores))
    }
    overall = {metric: _over_systems(list(each.values())) for metric, each in sides.items()}
    gated = [metric for metric in sides if metric in (after.primary_metric, "f1")]
    found = [each for metric in sides for each in judge(after, metric, {ALL: overall[metric]})]
    if len(partners) > 1:
        found += [each for metric in gated for each in judge(after, metric, sides[metric])]
    deciding = [each for each in found if each.metric in gated]
    cells = [pair for a, b in partners.items() for pair in _cell_pairs(old[a], new[b])]
    inputs = changed_inputs(before, after)
    alone = [s.label for s in old if s not in partners]
    alone += [s.label for s in new if s not in partners.values()]
    return Comparison(
        before=names[0],
        after=names[1],
        verdict=_verdict(deciding),
        regression=any(each.regression for each in deciding),
        measure="agreement" if after.reference_model else "accuracy",
        gated=tuple(gated),
        warnings=tuple(_warnings(after, inputs, alone, deciding)),
        inputs=inputs,
        differences=tuple(found),
        papers=tuple(loss for metric in gated for loss in _losses(after, metric, overall[metric])),
        slots=slot_losses(cells),
        confusion=confusion_shifts(cells),
    )


def _groups(run: Run) -> Groups:
    return {s: each for s, each in by_system(run).items() if s.model != run.reference_model}


def _partners(old: Groups, new: Groups) -> dict[System, System]:
    """A system is compared with itself, or with its stand-in where one value was swapped."""
    swaps = {}
    for axis in AXES:
        had, has = ({getattr(system, axis) for system in groups} for groups in (old, new))
        if len(had - has) == len(has - had) == 1:
            swaps[axis, (had - has).pop()] = (has - had).pop()
    partners = {
        system: System(*(swaps.get(each, each[1]) for each in zip(AXES, system, strict=True)))
        for system in old
    }
    return {system: partner for system, partner in partners.items() if partner in new}


def _label(before: System, after: System) -> str:
    return after.label if before == after else f"{before.label} → {after.label}"


def _shared(
    metric: str, scores: Mapping[str, tuple[Mapping[str, ByPaper], Mapping[str, ByPaper]]]
) -> dict[str, Sides]:
    """By system, the scores of the papers that have one in both runs."""
    shared = {}
    for label, (old, new) in scores.items():
        if papers := sorted(old.get(metric, {}).keys() & new.get(metric, {}).keys()):
            shared[label] = Sides(*({p: run[metric][p] for p in papers} for run in (old, new)))
    return shared


def _over_systems(systems: Sequence[Sides]) -> Sides:
    papers = sorted({paper for sides in systems for paper in sides.before})
    return Sides(
        *(
            {paper: fmean(each[paper] for each in side if paper in each) for paper in papers}
            for side in zip(*systems, strict=True)
        )
    )


def _cell_pairs(old: Sequence[CellResult], new: Sequence[CellResult]) -> list[CellPair]:
    before, after = (
        {(each.cell.paper, each.cell.repeat): each for each in with_outcome(side) if each.counts}
        for side in (old, new)
    )
    return [(before[key], after[key]) for key in before if key in after]


def _losses(run: Run, metric: str, sides: Sides) -> list[PaperLoss]:
    gaps = differences(sides.after, sides.before)
    return [
        PaperLoss(
            paper=paper,
            split=run.papers[paper].split,
            metric=metric,
            before=sides.before[paper],
            after=sides.after[paper],
        )
        for paper in sorted(gaps, key=gaps.__getitem__)
        if gaps[paper] < 0
    ]


def _verdict(deciding: Sequence[Difference]) -> str:
    if not deciding:
        return "The runs share no scored paper of one model and level, so nothing can be judged."
    for each in deciding:
        if each.regression:
            return f"Regression: {_movement(each)}."
    moved = [each for each in deciding if each.test.wins or each.test.losses]
    if not moved:
        return f"No paper's {metric_label(deciding[0].metric)} changed."
    for each in moved:
        if each.improvement:
            return f"Improvement: {_movement(each)}."
    return f"No settled change: {_movement(moved[0])}."


def _movement(found: Difference) -> str:
    test = found.test
    of = "" if found.system == ALL else f" of {found.system}"
    return (
        f"{metric_label(found.metric)}{of} went from {test.mean_b:.3f} to {test.mean_a:.3f}, with "
        f"{counted(test.losses, 'paper')} worse, {test.wins} better and {test.ties} unchanged"
    )


def _warnings(
    run: Run, inputs: Sequence[InputChange], alone: Sequence[str], deciding: Sequence[Difference]
) -> Iterator[str]:
    if len(kinds := kinds_changed(inputs)) > 1:
        yield (
            f"More than one thing changed ({listed(kinds)}), "
            "so a difference cannot be put down to any one of them."
        )
    if failed := sum(result.status == "error" for result in run.cells):
        yield f"The run is incomplete: {counted(failed, 'cell')} with no outcome left out."
    if alone:
        yield f"In one run only, and not compared: {listed(alone)}."
    for each in deciding:
        if each.system == ALL and only_tuning_gains(each.by_split):
            tuning, held_out = (each.by_split[split].difference for split in ("tuning", "held_out"))
            yield (
                f"Only the tuning papers gain in {metric_label(each.metric)} ({tuning:+.3f}; "
                f"held-out papers {held_out:+.3f}): the change may be fitted to them."
            )
    if run.reference_model:
        yield f"Every score is agreement with {run.reference_model}, not accuracy."
