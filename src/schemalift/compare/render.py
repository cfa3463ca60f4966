"""A comparison or a check, laid out for a reader."""

from collections.abc import Iterator, Sequence

from schemalift.compare.checking import Check
from schemalift.compare.comparison import ALL
from schemalift.compare.formats import WRITERS, Section
from schemalift.compare.records import Comparison, Difference
from schemalift.compare.scorecard import Mark
from schemalift.stats.paired import Paired
from schemalift.tables.rows import SPLITS

FORMATS = (*WRITERS, "json")
_PAIRED = ("before", "after", "change", "95% interval", "better/same/worse", "p")


def render(result: Comparison | Check, output_format: str) -> str:
    if output_format == "json":
        return result.model_dump_json(indent=2)
    sections = _check(result) if isinstance(result, Check) else _comparison(result)
    return WRITERS[output_format]([each for each in sections if not each.is_empty])


def _check(check: Check) -> Iterator[Section]:
    if check.comparison:
        yield from _comparison(check.comparison)
    splits = [split for split in SPLITS if any(split in mark.by_split for mark in check.scorecard)]
    yield Section(
        "Scorecard" + (" (agreement, not accuracy)" if check.measure == "agreement" else ""),
        header=("metric", "system", "mean", "median", *splits, "threshold", "result"),
        rows=[_mark(mark, splits) for mark in check.scorecard],
    )
    yield Section("Check", [check.verdict])


def _mark(mark: Mark, splits: Sequence[str]) -> list[str]:
    statistic = mark.threshold.statistic
    figures = [getattr(mark.value, name, None) for name in ("mean", "median")]
    figures += [getattr(mark.by_split.get(split), statistic, None) for split in splits]
    bounds = ((">=", mark.threshold.min), ("<=", mark.threshold.max))
    needed = " and ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
    result = "pass" if mark.passed else "FAIL" if mark.value else "FAIL (no value)"
    shown = ["" if figure is None else f"{figure:.4f}" for figure in figures]
    return [mark.metric, mark.system, *shown, f"{statistic} {needed}", result]


def _comparison(found: Comparison) -> Iterator[Section]:
    warnings = [f"Warning: {warning}" for warning in found.warnings]
    yield Section(f"From {found.before} to {found.after}", [found.verdict, *warnings])
    yield Section(
        "Inputs",
        [] if found.inputs else ["No input changed."],
        ("input", "change"),
        [(each.name, each.change) for each in found.inputs],
    )
    yield from (Section(f"Change in {each.name}", diff=each.diff) for each in found.inputs)
    yield from _differences(found)
    yield Section(
        "Papers that got worse",
        header=("paper", "metric", "before", "after", "change"),
        rows=[
            (
                f"{loss.paper} ({loss.split})" if loss.split else loss.paper,
                loss.metric,
                *_moved(loss.before, loss.after),
            )
            for loss in found.papers
        ],
    )
    yield Section(
        "Slots that got worse",
        header=("slot", "F1 before", "F1 after", "change", "worse on"),
        rows=[(s.slot, *_moved(s.before, s.after), _some(s.papers)) for s in found.slots],
    )
    yield Section(
        "Confusion shifts",
        header=("slot", "gold", "extracted", "before", "after", "change"),
        rows=[
            (s.slot, s.gold, s.extracted, str(s.before), str(s.after), f"{s.after - s.before:+}")
            for s in found.confusion
        ],
    )


def _differences(found: Comparison) -> Iterator[Section]:
    overall = [each for each in found.differences if each.system == ALL]
    yield Section(
        "Paired differences",
        header=("metric", *_PAIRED, "sign p", "verdict"),
        rows=[(each.metric, *_judged(each, found.gated)) for each in overall],
    )
    yield Section(
        "Tuning and held-out papers",
        header=("metric", "split", *_PAIRED),
        rows=[
            (each.metric, split, *_paired(test))
            for each in overall
            if each.metric in found.gated
            for split, test in each.by_split.items()
        ],
    )
    for metric in found.gated:
        rows = [each for each in found.differences if each.metric == metric and each.system != ALL]
        yield Section(
            f"{metric} by model and level",
            [
                f"{each.system} got worse on {_some(each.harmed)}."
                for each in rows
                if each.regression
            ],
            ("system", *_PAIRED, "sign p", "verdict"),
            [(each.system, *_judged(each, found.gated)) for each in rows],
        )


def _judged(found: Difference, gated: Sequence[str]) -> tuple[str, ...]:
    verdict = "regression" if found.regression else "improvement" if found.improvement else ""
    return (*_paired(found.test), _p(found.p_sign), verdict if found.metric in gated else "")


def _paired(test: Paired) -> tuple[str, ...]:
    bounds = "" if test.low is None else f"{test.low:+.3f} to {test.high:+.3f}"
    tally = f"{test.wins}/{test.ties}/{test.losses}"
    return (*_moved(test.mean_b, test.mean_a), bounds, tally, _p(test.p))


def _moved(before: float, after: float) -> tuple[str, str, str]:
    return f"{before:.3f}", f"{after:.3f}", f"{after - before:+z.3f}"


def _p(p: float | None) -> str:
    return "" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"


def _some(papers: Sequence[str], most: int = 12) -> str:
    rest = f" and {len(papers) - most} more" if len(papers) > most else ""
    return ", ".join(papers[:most]) + rest
