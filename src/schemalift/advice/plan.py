"""What a run would do, why, and at what cost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from schemalift.models.estimate import Estimate
from schemalift.models.ledger import spent
from schemalift.stats.power import detectable_difference
from schemalift.steps.collect import stale_inputs
from schemalift.steps.preflight import estimate_cells, obstacles, total_cost
from schemalift.steps.text import unreadable_papers
from schemalift.study.cell import DEFAULT, Cell
from schemalift.study.study import Study
from schemalift.tables.text import format_table
from schemalift.tables.wording import dollars

_MOST_REASONS = 15
_EXAMPLE_SPREAD = 0.1
_REASONS = {
    "paper": "the paper {} changed, or how it is read",
    "level": "the schema context of {} changed",
    "step": "the prompt changed (step {})",
    "chain": "the list of steps changed",
    "model": "the model {} changed, or its options",
    "extractor": "the extractor's code or output changed ({})",
    "schema": "the schema changed (parsed and scored again)",
    "gold": "the gold of {} changed (scored again)",
    "scoring": "the scoring settings changed (scored again)",
}


def plan(study: Study) -> str:
    estimates = estimate_cells(study, study.cells)
    sections = (_staleness(study), _calls(study, estimates), _evidence(study))
    problems = [f"No call is made for {each}" for each in unreadable_papers(study, study.papers)]
    if not study.config.offline:
        problems += [f"The run would stop: {each}" for each in obstacles(study, estimates)]
    return "\n\n".join(filter(None, ("\n".join(lines) for lines in (*sections, problems))))


def _staleness(study: Study) -> Iterator[str]:
    by_reason: dict[str, set[Cell]] = defaultdict(set)
    for cell in study.cells:
        changed = stale_inputs(study, cell)
        for reason in ["no result yet"] if changed is None else map(_reason, changed):
            by_reason[reason].add(cell)
    stale, total = len(set().union(*by_reason.values())), len(study.cells)
    yield f"Cells: {total}, of which {total - stale} up to date and {stale} stale."
    ranked = sorted(by_reason.items(), key=lambda item: (-len(item[1]), item[0]))
    for reason, cells in ranked[:_MOST_REASONS]:
        yield f"{len(cells):>7}  {reason}"
    if len(ranked) > _MOST_REASONS:
        yield f"         and {len(ranked) - _MOST_REASONS} more reasons"


def _reason(stamp: str) -> str:
    kind, _, name = stamp.partition("/")
    return _REASONS[kind].format(name.removeprefix(f"{DEFAULT}/").replace("--", "/"))


def _calls(study: Study, estimates: Sequence[Estimate]) -> Iterator[str]:
    header = ("model", "stored", "to make", "too long", "tokens in", "tokens out", "cost")
    rows = [
        (
            each.model,
            *(f"{count:,}" for count in (each.stored, each.to_make, each.too_long)),
            *(f"{tokens:,}" for tokens in (each.input_tokens, each.output_tokens)),
            dollars(each.cost_usd) or "unknown",
            each.basis if each.to_make else "",
        )
        for each in estimates
    ]
    if rows:
        yield format_table((*header, "output estimated from"), rows)
    budget = study.config.budget_usd
    used = dollars(spent(study.paths.replies, study.prices))
    yield (
        f"Expected cost: {dollars(total_cost(estimates)) or 'unknown'}. Spent so far: {used}. "
        f"Budget: {'none' if budget is None else dollars(budget)}."
    )
    if study.reference and study.reference.judge:
        yield f"The calls to the judge, {study.reference.judge}, come on top."


def _evidence(study: Study) -> Iterator[str]:
    if study.config.reference_model:
        papers = len(study.papers)
        yield f"Scores are agreement with {study.config.reference_model}, on {papers} papers."
    else:
        papers = len(study.gold)
        yield f"Gold: {papers} of {len(study.papers)} papers."
    effect = detectable_difference(papers)
    if effect is None:
        yield "That can settle no difference: an interval needs at least two papers with gold."
    else:
        yield (
            f"{papers} papers can settle a difference of {effect:.2f} standard deviations of the "
            f"paired differences (one contrast, 80% power): {effect * _EXAMPLE_SPREAD:.2f} in F1, "
            f"if the difference varies by {_EXAMPLE_SPREAD} from paper to paper."
        )
