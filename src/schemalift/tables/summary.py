"""One row of figures for each system."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from schemalift.scoring.records import Counts
from schemalift.stats.estimate import estimate
from schemalift.stats.paired import Paired, paired
from schemalift.tables.contrasts import BASELINE_LEVEL, gain_per_1k_tokens
from schemalift.tables.costs import answered_calls, cell_totals
from schemalift.tables.records import CellResult, Run
from schemalift.tables.rows import SlotRow, SummaryRow, System
from schemalift.tables.scores import ByPaper, pooled, split_means, with_outcome

MACRO_MEASURES = ("precision", "recall", "f1")


def class_rows(system: System, results: Sequence[CellResult]) -> list[SlotRow]:
    totals = pooled(result.by_class for result in with_outcome(results))
    return [SlotRow(system=system, class_name=name, counts=each) for name, each in totals.items()]


def slot_rows(system: System, results: Sequence[CellResult]) -> list[SlotRow]:
    rows = []
    for name, counts in pooled(result.by_slot for result in with_outcome(results)).items():
        class_name, _, slot = name.partition(".")
        rows.append(SlotRow(system=system, class_name=class_name, slot=slot, counts=counts))
    return rows


def macro(kind: str, rows: Sequence[SlotRow]) -> dict[str, float]:
    """Each measure averaged over the classes or slots that have it."""
    means = {}
    for measure in MACRO_MEASURES:
        known = [value for row in rows if (value := getattr(row.counts, measure)) is not None]
        if known:
            means[f"{kind}_macro_{measure}"] = fmean(known)
    return means


def summary_row(
    run: Run,
    system: System,
    results: Sequence[CellResult],
    scores: Mapping[System, Mapping[str, ByPaper]],
    macros: dict[str, float],
    best: bool,
) -> SummaryRow:
    def primary(of: System) -> ByPaper:
        return scores.get(of, {}).get(run.primary_metric, {})

    def against(other: System) -> Paired | None:
        return paired(primary(system), primary(other))

    done = with_outcome(results)
    ranked = system.model != run.reference_model
    counted = [result.counts for result in done if result.counts is not None and ranked]
    totals = cell_totals(run, results)
    # A prompt that did not fit cost nothing, and must not make its model look cheap.
    answered = sum(bool(answered_calls(result)) for result in done) or 1
    over_baseline = against(system._replace(level=BASELINE_LEVEL))
    return SummaryRow(
        system=system,
        cells=len(results),
        statuses=dict(sorted(Counter(result.status for result in results).items())),
        scores={
            metric: mean
            for metric, by_paper in sorted(scores[system].items())
            if (mean := estimate(list(by_paper.values())))
        },
        by_split=split_means(run, primary(system)),
        micro=sum(counted, Counts()) if counted else None,
        macro=macros,
        ranked=ranked,
        best=best,
        margin=against(system._replace(model=run.baseline_model)),
        context_tokens=run.context_tokens.get(system.level),
        gain_per_1k_tokens=gain_per_1k_tokens(run, system.level, BASELINE_LEVEL, over_baseline),
        input_tokens=totals.input_tokens,
        output_tokens=totals.output_tokens,
        cost_usd=totals.cost_usd,
        cost_per_cell=None if totals.cost_usd is None else totals.cost_usd / answered,
        duration_ms=None if totals.duration_ms is None else totals.duration_ms / answered,
        tokens_per_second=totals.tokens_per_second,
        schema_errors=_schema_errors(done),
    )


def _schema_errors(results: Sequence[CellResult]) -> dict[str, int]:
    errors: Counter[str] = Counter()
    for result in results:
        errors.update(result.schema_errors)
    return dict(sorted(errors.items()))
