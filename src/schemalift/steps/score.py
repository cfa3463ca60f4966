"""Score and check one extraction."""

from collections import Counter
from collections.abc import Sequence

from schemalift.models.records import Prompt, Reply, Request
from schemalift.papers.document import Page
from schemalift.record import Data
from schemalift.references.reference import Attempt
from schemalift.scoring.agreement import fact_keys
from schemalift.scoring.records import Gold, Score
from schemalift.scoring.score import confusion, score
from schemalift.steps.call import ask
from schemalift.steps.context import checker_of, ontology_of
from schemalift.steps.failures import explained
from schemalift.steps.parse import replies_of
from schemalift.steps.records import ParsedCell, ScoredCell, ScoreDetail
from schemalift.steps.text import document_of
from schemalift.steps.withheld import withheld_cell
from schemalift.study import paths
from schemalift.study.cell import Cell
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study
from schemalift.tables.records import Call, CellResult

JUDGE_STEP = "judge"


@explained
def score_cell(study: Study, cell: Cell) -> None:
    parsed = ParsedCell.read(study.paths.of_cell(paths.PARSED, cell))
    pages = document_of(study, cell.paper, cell.text).pages
    steps = replies_of(study, cell)
    calls = [
        _call(study, step.step, step.model, reply)
        for step in steps
        for reply in step.replies
        if step.model in study.models
    ]
    gold = gold_of(study, cell)
    scored = _score(study, cell, gold, parsed.data, pages, calls) if gold else None
    checks = checker_of(study).check(parsed.data, pages)
    metrics = dict(checks.metrics)
    if not parsed.data and parsed.status not in ("success", "repaired"):
        # Nothing at all would pass a schema that requires nothing.
        metrics["schema_valid"] = 0.0
    if study.papers[cell.paper].is_withheld:
        metrics |= withheld_cell(study, cell).metrics
    result = CellResult(
        cell=cell,
        status=parsed.status,
        message=" ".join(parsed.notes),
        metrics={**(scored.metrics() if scored else {}), **metrics},
        schema_errors=checks.schema_errors,
        calls=tuple(calls),
        parts=max(1, *(len(step.replies) for step in steps)),
        **(_counts(study, scored) if scored else {}),
    )
    ScoreDetail(score=scored, checks=checks).write(study.paths.of_cell(paths.DETAIL, cell))
    ScoredCell(
        result=result,
        fact_keys=tuple(sorted(fact_keys(parsed.data, study.schema_model, study.scoring))),
        stamps=stamps_of(study).of_cell(cell),
    ).write(study.paths.of_cell(paths.RESULT, cell))


def gold_of(study: Study, cell: Cell) -> Gold | None:
    """A reference model is no rubric for itself, nor for a paper where it gave nothing."""
    reference = study.reference_cell(cell.paper)
    if reference is None:
        return study.gold.get(cell.paper)
    if cell.model == reference.model:
        return None
    data = ParsedCell.read(study.paths.of_cell(paths.PARSED, reference)).data
    return Gold(data=data, labelled_by="model") if data else None


def _score(
    study: Study, cell: Cell, gold: Gold, data: Data, pages: Sequence[Page], calls: list[Call]
) -> Score:
    """What a judge is asked on the way is added to `calls`."""

    def ask_judge(model: str, system: str, text: str) -> str:
        prompt = Prompt(system=system, body=text)
        reply = ask(study, Request(model=study.models[model], prompt=prompt))
        calls.append(_call(study, JUDGE_STEP, model, reply))
        return reply.text

    if study.reference:
        attempt = Attempt(cell.paper, gold, data, study.schema_model, pages, ask_judge)
        return study.reference.score(attempt, study.scoring)
    overrules = study.overrules.get(cell.paper, ())
    ontology = ontology_of(study)
    return score(
        gold,
        data,
        study.schema_model,
        study.scoring,
        pages=pages,
        overrules=[each for each in overrules if each.applies_to(cell.model, cell.level)],
        ontology_labels=ontology.labels if ontology else {},
    )


def _counts(study: Study, scored: Score) -> dict[str, Data]:
    return {
        "counts": scored.total,
        "by_class": scored.by_class,
        "by_slot": scored.by_slot,
        "verdicts": dict(sorted(Counter(fact.verdict for fact in scored.facts).items())),
        "confusion": confusion(scored, study.schema_model),
    }


def _call(study: Study, step: str, model: str, reply: Reply) -> Call:
    return Call(
        step=step,
        model=model,
        key=reply.key,
        usage=reply.usage,
        duration_ms=reply.duration_ms,
        local=study.models[model].local,
        dropped_options=reply.dropped_options,
        created=reply.created,
    )
