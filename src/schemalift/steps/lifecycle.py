"""Before and after the jobs of a run."""

import logging
import os
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from schemalift.errors import InputError, SchemaliftError
from schemalift.record import Data
from schemalift.steps import collect, failures, publish
from schemalift.steps.call import client_of
from schemalift.steps.leftovers import forget
from schemalift.study import paths
from schemalift.study.grid import Grid
from schemalift.study.last_run import remember_overrides
from schemalift.study.load import load_study, locate
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study

_MOST_NAMED = 20

_log = logging.getLogger("schemalift")


def open_study(overrides: Mapping[str, Data], *, leads: bool, dry_run: bool) -> Study:
    """Only the process that leads a run takes the lock and writes stamps, never a cluster job."""
    if not leads:
        return load_study(Path(), overrides)
    where = locate(Path(), overrides)[2]
    lock_study(where.lock)
    where.cache.mkdir(parents=True, exist_ok=True)
    study = load_study(Path(), overrides)
    stamps = stamps_of(study)
    changed = stamps.changed(stamps.of_study())
    if changed or not collect.is_finished(study) or not _has_all_files(study):
        where.of(paths.ALL).unlink(missing_ok=True)
        # The tables of an incomplete run are stale, though none of their inputs has changed.
        stamps.write({*changed, stamps.tables()})
        _expose_stale_results(study)
    where.of(paths.PREFLIGHT).unlink(missing_ok=True)
    stamps.written_here = True
    if not dry_run:
        shutil.rmtree(where.run_dir, ignore_errors=True)
        where.run_dir.mkdir(parents=True, exist_ok=True)
        remember_overrides(study)
    return study


@cache
def lock_study(path: Path) -> BaseFileLock:
    """Held until the process ends, however it ends, so there is never anything to unlock."""
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        study = path.parent.parent.resolve()
        fix = "Wait for it to finish, or stop it."
        raise InputError(study, "another run is already going in this study", fix) from None
    return lock


def interrupt(study: Study) -> None:
    # Called from a signal handler, where logging could wait on a lock that this thread holds.
    os.write(2, b"\nStopping. Replies that are on their way are waited for and kept.\n")
    client_of(study).stop()


def finish_incomplete(study: Study) -> None:
    """Write the tables that failed jobs have blocked, with the same functions, and say why."""
    try:
        run = collect.collect_run(study)
        failed = [result for result in run.cells if result.status == "error"]
        for message in filter(None, (result.message for result in failed)):
            failures.say_once(message)
        forget(study, [result.cell for result in failed if result.message])
        run.write(study.paths.of(paths.RUN))
        publish.write_tables(study)
        publish.write_report(study)
    except (SchemaliftError, OSError, failures.ExplainedFailure) as error:
        if not isinstance(error, failures.ExplainedFailure):
            failures.say_once(failures.describe(error))
        for name in (*paths.TABLES, paths.REPORT, paths.RUN):
            study.paths.of(name).unlink(missing_ok=True)
        return
    if failed and not failures.stopped_as_a_whole(study):
        if len(failed) < len(run.cells):
            publish.show_results(study)
        _name_failed([str(result.cell) for result in failed], len(run.cells))


def _name_failed(failed: list[str], total: int) -> None:
    more = ["… and the rest, in cells.tsv"] if len(failed) > _MOST_NAMED else []
    _log.error(
        "Incomplete: %d of %d cells have no outcome. The next run tries only these:\n  %s",
        len(failed),
        total,
        "\n  ".join(failed[:_MOST_NAMED] + more),
    )


def _has_all_files(study: Study) -> bool:
    return all(Path(name).exists() for name in Grid(study).promised_files())


def _expose_stale_results(study: Study) -> None:
    """Copying a study or touching its files can make a stale result look newer than its stamp."""
    stamps, where = stamps_of(study), study.paths
    hidden: set[str] = set()
    for cell in study.cells:
        stale = collect.stale_inputs(study, cell)
        if stale is None and where.of_cell(paths.RESULT, cell).exists():
            forget(study, [cell])  # damaged, as by a power cut
        if not stale:
            continue
        derived = [*where.workings(cell).iterdir(), where.document(cell.paper, cell.text)]
        newest = max(path.stat().st_mtime for path in derived if path.exists())
        hidden.update(name for name in stale if stamps.written_at(name) <= newest)
    stamps.write(hidden)
