"""Derived files that must not stand, since they could pass for today's."""

import contextlib
import shutil
from collections.abc import Iterable
from pathlib import Path

from schemalift.study import paths
from schemalift.study.cell import Cell
from schemalift.study.grid import Grid
from schemalift.study.study import Study


def forget(study: Study, cells: Iterable[Cell]) -> None:
    """Remove what cells have derived. Their replies stay in replies/."""
    for cell in cells:
        study.paths.of(paths.ALL).unlink(missing_ok=True)
        study.paths.extraction(cell).unlink(missing_ok=True)
        shutil.rmtree(study.paths.workings(cell), ignore_errors=True)


def remove_leftovers(study: Study) -> None:
    """Remove the results of papers, models and levels that the study no longer has.

    Only files that have workings of ours beside them are touched. A run that the command line has
    narrowed keeps the rest of the grid.
    """
    if study.is_narrowed:
        return
    where, kept = study.paths, set(Grid(study).promised_files())
    for by, workings in where.existing_workings():
        level, model, paper = workings.parts[-3:]
        names = {"by": by, "level": level, "model": model, "paper": paper}
        if str(where.of(paths.EXTRACTION, **names)) in kept:
            continue
        shutil.rmtree(workings)
        _remove_empty(workings.parent, where.results)
        for name in (paths.EXTRACTION, paths.TEXT, paths.RUN_METADATA):
            if str(path := where.of(name, **names)) not in kept:
                path.unlink(missing_ok=True)
                _remove_empty(path.parent, where.results)


def _remove_empty(folder: Path, top: Path) -> None:
    with contextlib.suppress(OSError):
        while folder != top:
            folder.rmdir()
            folder = folder.parent
