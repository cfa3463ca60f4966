"""From a claim corpus to scorecards, by way of an ordinary study."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.references.claims import aggregate
from schemalift.references.claims.corpus import ClaimedPaper
from schemalift.references.claims.embedding import model_files
from schemalift.references.claims.scorecard import Scorecard, read_scorecard
from schemalift.references.claims.sources import Sources, TextSource
from schemalift.references.claims.tally import Tally
from schemalift.references.claims.work import REVIEW_STEP, Plan, WorkFolder
from schemalift.spelling import suggest
from schemalift.steps.collect import cell_detail, collect_run
from schemalift.study.load import load_study
from schemalift.study.names import safe_name
from schemalift.study.study import Study
from schemalift.tables.records import CellResult

_log = logging.getLogger(__name__)


@dataclass
class Outcome:
    cards: dict[str, Scorecard] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    """Why a paper has no scorecard."""


def choose_papers(
    corpus: Mapping[str, ClaimedPaper], names: Sequence[str]
) -> dict[str, ClaimedPaper]:
    """With no name, all that have claims."""
    for name in map(safe_name, names):
        if name not in corpus:
            raise InputError("--paper", f"the corpus has no '{name}'", suggest(name, corpus))
        if not corpus[name].claims:
            raise InputError("--paper", f"'{name}' has no claim file", "Choose another paper.")
    wanted = set(map(safe_name, names)) or corpus
    return {name: paper for name, paper in corpus.items() if name in wanted and paper.claims}


def evaluate_papers(
    papers: Mapping[str, ClaimedPaper],
    plan: Plan,
    work: WorkFolder,
    sources: Sources,
    run_grid: Callable[[Path], object],
    *,
    skip_existing: bool = False,
) -> Outcome:
    """Write each paper's scorecard and the aggregate. One paper's fault stops no other."""
    outcome = Outcome()
    texts: dict[str, TextSource] = {}
    for name, paper in papers.items():
        if skip_existing and (card := read_scorecard(work.scorecard(name))):
            outcome.cards[name] = card
            continue
        source = sources.find(paper)
        if source.kind == "title" and not plan.extractions:
            outcome.failures[name] = f"No text: {source.note}, and index.md has no abstract."
            work.scorecard(name).unlink(missing_ok=True)
            continue
        texts[name] = source
        if source.kind == "abstract" and not plan.extractions:
            _log.warning("%s: only the abstract is read (%s).", name, source.note)
    if texts:
        work.write_study(plan, texts)
        study = load_study(work.path)
        if "offline" in plan.claims.matchers:
            model_files(plan.claims.embedding_model)  # a failed download should cost no call
        for name in texts:
            work.scorecard(name).unlink(missing_ok=True)
        run_grid(work.path)
        _collect(study, papers, texts, plan, work, outcome)
    outcome.cards = dict(sorted(outcome.cards.items()))
    page = aggregate.render(list(outcome.cards.values()), outcome.failures, plan.claims.thresholds)
    files.write_text(work.aggregate, page)
    return outcome


def _collect(
    study: Study,
    papers: Mapping[str, ClaimedPaper],
    texts: Mapping[str, TextSource],
    plan: Plan,
    work: WorkFolder,
    outcome: Outcome,
) -> None:
    # The first cell of each paper: repeats and variants that the user added are in the report.
    results = {result.cell.paper: result for result in reversed(collect_run(study).cells)}
    for name, result in sorted(results.items()):
        if card := _scorecard(study, result, papers[name], texts[name], plan):
            card.save(work.scorecard(name))
            outcome.cards[name] = card
        else:
            outcome.failures[name] = result.message or "The run stopped before it was scored."


def _scorecard(
    study: Study, result: CellResult, paper: ClaimedPaper, source: TextSource, plan: Plan
) -> Scorecard | None:
    detail = cell_detail(study, result.cell)
    if not detail or not detail.score:
        return None
    details = detail.score.details
    unused = (
        f"The overrule of '{overrule['claim']}' fits no extracted claim."
        for overrule in details["unused_overrules"]
    )
    return Scorecard(
        paper=paper.name,
        doi=paper.doi,
        model=result.cell.model,
        level=result.cell.level,
        external_review=any(step.name == REVIEW_STEP for step in study.chain(result.cell)),
        matcher=details["matcher"],
        status=result.status,
        notes=(*detail.notes, *unused),
        text_source=source,
        thresholds=plan.claims.thresholds,
        claims=Tally.model_validate(details["tally"]),
        disagreements=details["disagreements"],
    )
