"""The answer in one sentence, which claims no more than the data shows."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from schemalift.tables.records import Run
from schemalift.tables.rows import SummaryRow, System
from schemalift.tables.wording import (
    CHECK_PHRASES,
    counted,
    interval,
    listed,
    metric_label,
    name_systems,
)

_FRACTIONS = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 10: "a tenth"}


def headline(run: Run, rows: Sequence[SummaryRow], best: Mapping[str, Sequence[System]]) -> str:
    """`best` holds the set tied for best by metric, the primary metric first."""
    if not rows:
        return "The run has no cells."
    if failed := sum(row.statuses.get("error", 0) for row in rows):
        return (
            f"The run is incomplete, with no outcome yet for {failed:,} of "
            f"{counted(len(run.cells), 'cell')}, so no winner is named."
        )
    metrics = [metric for metric in best if best[metric]]
    if not metrics:
        return _without_scores(run, rows)
    by_system = {row.system: row for row in rows if row.ranked}
    telling = [metric for metric in metrics if _highest(by_system, best, metric) > 0]
    if not telling:
        return f"Every {'agreement ' * bool(run.reference_model)}score is 0, so nothing is ranked."
    verdict = _verdict(run, by_system, {metric: best[metric] for metric in telling})
    if telling[0] == run.primary_metric:
        return f"{_opening(verdict)}."
    state = "is 0" if run.primary_metric in metrics else "is unknown"
    return f"Every {_named(run, run.primary_metric)} score {state}; {verdict}."


def _verdict(
    run: Run, rows: Mapping[System, SummaryRow], best: Mapping[str, Sequence[System]]
) -> str:
    metric, *others = best
    tied, on = best[metric], _named(run, metric)
    top = rows[tied[0]].scores[metric]
    rivals = sum(metric in row.scores for row in rows.values())
    papers = counted(top.papers, "paper")
    bounds = f", 95% interval {interval(top)}" if top.papers > 1 else ""
    figure = f"{top.mean:.2f} over {papers}{bounds}"
    if rivals == 1:
        return f"{tied[0].label} is the only one scored on {on} ({figure})"
    if top.papers == 1:
        return (
            f"the data cannot tell which is best from one paper; {tied[0].label} has the "
            f"highest {on} on it ({top.mean:.2f})"
        )
    for other in others:
        if set(tied).isdisjoint(best[other]):
            return (
                f"the metrics disagree: {on} favours {name_systems(tied)}, "
                f"but {_named(run, other)} favours {name_systems(best[other])}"
            )
    if len(tied) == 1:
        return f"{tied[0].label} is best on {on} ({figure})"
    asides = _identical(run, tied) + _cheapest([rows[system] for system in tied])
    if len(tied) == rivals:
        return (
            f"the data cannot tell which is best: {name_systems(tied)} are tied on {on} "
            f"over {papers}{asides}"
        )
    return f"{name_systems(tied)} are tied for best on {on}{asides}"


def _without_scores(run: Run, rows: Sequence[SummaryRow]) -> str:
    if run.reference_model:
        opening = f"No model has an agreement score with the reference, {run.reference_model}"
    elif any(paper.has_gold for paper in run.papers.values()):
        opening = f"No cell has a {metric_label(run.primary_metric)} score"
    else:
        opening = "There is no gold"
    findings = [
        f"{fmean(means):.0%} {phrase}"
        for check, phrase in CHECK_PHRASES.items()
        if (means := [row.scores[check].mean for row in rows if check in row.scores])
    ]
    checks = f"; on average {listed(findings)}" if findings else ""
    return f"{opening}, so nothing is ranked{checks}."


def _highest(
    rows: Mapping[System, SummaryRow], best: Mapping[str, Sequence[System]], metric: str
) -> float:
    return rows[best[metric][0]].scores[metric].mean


def _named(run: Run, metric: str) -> str:
    label = metric_label(metric)
    return f"{label} agreement with {run.reference_model}" if run.reference_model else label


def _opening(verdict: str) -> str:
    """A model's name keeps its case at the start of the sentence."""
    return f"T{verdict[1:]}" if verdict.startswith("the ") else verdict


def _identical(run: Run, tied: Sequence[System]) -> str:
    levels = {system.level for system in tied}
    groups = ([level for level in group if level in levels] for group in run.same_prompt)
    return "".join(f"; {listed(group)} have identical prompts" for group in groups if group[1:])


def _cheapest(tied: Sequence[SummaryRow]) -> str:
    """The cheapest of the tied against the leader; against the dearest if it leads itself."""
    costs = {row.system: row.cost_per_cell for row in tied if row.cost_per_cell is not None}
    if len(costs) < 2:
        return ""
    cheap, dear = min(costs, key=costs.__getitem__), next(iter(costs))
    if cheap == dear:
        dear = max(costs, key=costs.__getitem__)
    if costs[cheap] >= 0.95 * costs[dear]:
        return ""
    one_setting = len({row.system.setting for row in tied}) == 1
    name, other = (system.model if one_setting else system.label for system in (cheap, dear))
    if costs[cheap] == 0:
        return f"; {name} costs nothing"
    than = f" as {other}" if len(tied) > 2 else ""
    return f"; {name} costs {_share(costs[cheap] / costs[dear])} as much{than}"


def _share(ratio: float) -> str:
    for parts, words in _FRACTIONS.items():
        if abs(ratio * parts - 1) <= 0.06:
            return words
    return f"{ratio:.0%}" if ratio >= 0.01 else "under 1%"
