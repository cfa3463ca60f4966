"""Gather the cells' results into one record of the run."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean

from pydantic import ValidationError

from schemalift import files
from schemalift.errors import SchemaliftError
from schemalift.extractors.spec import BASELINE
from schemalift.models.records import Prompt
from schemalift.models.tokens import estimate_tokens
from schemalift.report.records import CellDetail, Exchange
from schemalift.schema.levels import level_parents
from schemalift.scoring.agreement import agreement
from schemalift.steps import describe
from schemalift.steps.failures import failure_of
from schemalift.steps.parse import replies_of
from schemalift.steps.records import ParsedCell, ScoredCell, ScoreDetail, StepPrompts
from schemalift.steps.score import gold_of
from schemalift.study import paths
from schemalift.study.cell import AGREEMENTS, Cell
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study
from schemalift.tables.records import CellResult, Run

_WITHHELD = Prompt(body="(The paper is withheld, and so is the prompt that holds it.)")


def collect_run(study: Study) -> Run:
    """A cell with no result, or with one from other inputs, is an `error`."""
    scored = {cell: found for cell in study.cells if (found := _fresh(study, cell))}
    keys = {cell: frozenset(found.fact_keys) for cell, found in scored.items()}
    agreements = {name: _agreement(keys, axis) for name, axis in AGREEMENTS.items()}
    cells = [
        _priced(study, scored[cell].result, {name: by.get(cell) for name, by in agreements.items()})
        if cell in scored
        else CellResult(cell=cell, status="error", message=failure_of(study, cell))
        for cell in study.cells
    ]
    return Run(
        cells=tuple(cells),
        papers=describe.papers(study),
        models=tuple(dict.fromkeys(cell.model for cell in study.cells)),
        levels=tuple(study.levels),
        level_parents=level_parents(list(study.levels.values())),
        context_tokens={name: estimate_tokens(text) for name, text in study.contexts.items()},
        same_prompt=describe.levels_with_one_prompt(study),
        primary_metric=describe.primary_metric(study),
        signature=study.scoring.signature(),
        reference_model=study.config.reference_model or "",
        baseline_model=BASELINE if BASELINE in study.rows else "",
        wrong_paper_floor=describe.wrong_paper_floor(study),
        notes=tuple(describe.notes(study)),
        inputs=describe.inputs(study),
    )


def state_of(study: Study) -> str:
    """What results/all holds: one digest of every input."""
    return files.digest(stamps_of(study).of_study()) + "\n"


def is_finished(study: Study) -> bool:
    path = study.paths.of(paths.ALL)
    return path.is_file() and path.read_text(errors="replace") == state_of(study)


def finished_run(study: Study) -> Run:
    """The last run, complete or not, as long as no input has changed since."""
    path = study.paths.of(paths.RUN)
    if is_finished(study) and path.exists():
        return Run.read(path)
    if not path.exists():
        raise SchemaliftError("The study has no results yet. Run `schemalift run` first.")
    run = collect_run(study)
    if any(result.status == "error" and not result.message for result in run.cells):
        raise SchemaliftError(
            "The results are stale: an input has changed since the last run, or it was cut short. "
            "Run `schemalift run`; `schemalift plan` says what it would do."
        )
    return run


def stale_inputs(study: Study, cell: Cell) -> list[str] | None:
    """The stamps that have changed since a cell was scored. None when it has not been."""
    found = _read(study, cell)
    if found is None:
        return None
    today = stamps_of(study).of_cell(cell)
    return [name for name, digest in today.items() if found.stamps.get(name) != digest]


def cell_detail(study: Study, cell: Cell) -> CellDetail | None:
    """All that the report shows of a cell. None when it has no outcome."""
    if not _fresh(study, cell):
        return None
    try:
        parsed = ParsedCell.read(study.paths.of_cell(paths.PARSED, cell))
        detail = ScoreDetail.read(study.paths.of_cell(paths.DETAIL, cell))
        exchanges = tuple(_exchanges(study, cell))
        gold = gold_of(study, cell)
    except FileNotFoundError:
        return None
    return CellDetail(
        gold=gold.data if gold else None,
        extraction=parsed.data,
        score=detail.score,
        checks=detail.checks,
        exchanges=exchanges,
        notes=parsed.notes,
    )


def _exchanges(study: Study, cell: Cell) -> Iterable[Exchange]:
    for step in replies_of(study, cell):
        asked = StepPrompts.read(study.paths.of_cell(paths.PROMPT, cell, step.step))
        prompts = asked.prompts or [_WITHHELD] * len(step.replies)
        for prompt, reply in zip(prompts, step.replies, strict=True):
            yield Exchange(step=step.step, model=step.model, prompt=prompt, reply=reply.text)


def _read(study: Study, cell: Cell) -> ScoredCell | None:
    try:
        return ScoredCell.read(study.paths.of_cell(paths.RESULT, cell))
    except (FileNotFoundError, ValidationError):
        return None


def _fresh(study: Study, cell: Cell) -> ScoredCell | None:
    found = _read(study, cell)
    return found if found and found.stamps == stamps_of(study).of_cell(cell) else None


def _priced(study: Study, result: CellResult, more: Mapping[str, float | None]) -> CellResult:
    calls = tuple(
        call.model_copy(
            update={"cost_usd": study.prices.cost(study.models[call.model], call.usage)}
        )
        for call in result.calls
    )
    return result.model_copy(update={"calls": calls, "metrics": {**result.metrics, **more}})


def _agreement(keys: Mapping[Cell, frozenset[str]], axis: str) -> dict[Cell, float]:
    """Each cell's mean agreement with the cells that differ from it on this axis alone."""
    groups: dict[tuple[object, ...], list[Cell]] = defaultdict(list)
    for cell in keys:
        groups[tuple(getattr(cell, name) for name in Cell._fields if name != axis)].append(cell)
    means = {}
    for group in groups.values():
        for cell in group:
            shares = [agreement(keys[cell], keys[other]) for other in group if other != cell]
            if known := [share for share in shares if share is not None]:
                means[cell] = fmean(known)
    return means
