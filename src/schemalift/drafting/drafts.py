"""Draft gold for a study's papers, from the extractions of its last run."""

from collections.abc import Iterator
from pathlib import Path

from schemalift import files
from schemalift.drafting.consensus import Election
from schemalift.drafting.gold_file import render
from schemalift.errors import InputError
from schemalift.extractors.spec import BASELINE
from schemalift.spelling import suggest
from schemalift.steps.collect import cell_detail, finished_run
from schemalift.steps.text import document_of
from schemalift.study.cell import Cell
from schemalift.study.study import Study


def write_drafts(study: Study, folder: Path | None, level: str | None) -> Iterator[str]:
    """Yields a line for each paper. No file is overwritten."""
    finished_run(study)
    level = level or study.richest_level
    if level not in study.levels:
        raise InputError("--level", f"'{level}' was not run", suggest(level, study.levels))
    target = folder or study.folder / (study.config.gold or "gold")
    if target.is_file():
        raise InputError(target, "it is a file", "Name a folder with --output.")
    for paper in study.papers:
        path = target / f"{paper}.yaml"
        if path.exists() or (folder is None and paper in study.gold):
            yield f"{paper}: left alone, since it has gold."
        else:
            yield f"{paper}: {_write_draft(study, paper, level, path)}"


def _write_draft(study: Study, paper: str, level: str, path: Path) -> str:
    models = [model for model in study.rows if model != BASELINE]
    cells = (Cell(paper, model, level, text=study.paths.default_text) for model in models)
    details = {cell.model: cell_detail(study, cell) for cell in cells}
    extractions = {
        name: each.extraction for name, each in details.items() if each and each.extraction
    }
    if not extractions:
        return f"no draft, since no model extracted anything at {level}."
    pages = document_of(study, paper).pages
    draft = Election(extractions, study.schema_model, study.scoring, pages).draft()
    files.write_text(path, render(draft))
    disputed = sum(len(vote.voters) < len(draft.voters) for vote in (*draft.kept, *draft.left_out))
    return f"{path}, {len(draft.kept)} facts from {len(draft.voters)} models, {disputed} disputed."
