"""Why a step failed: said once, and kept for the tables."""

import contextlib
import functools
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Concatenate, ParamSpec

from schemalift import files
from schemalift.errors import SchemaliftError
from schemalift.study.cell import Cell
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study

P = ParamSpec("P")

_WHOLE_RUN = "*"
_MOST_SAID = 20

_log = logging.getLogger("schemalift")
_said: set[str] = set()
_saying = threading.Lock()


class ExplainedFailure(Exception):
    """Fails a job whose cause the user has been told, so that Snakemake need not show it."""


def explained(step: Callable[Concatenate[Study, P], None]) -> Callable[Concatenate[Study, P], None]:
    """Wrap a step. Its second argument, if any, is what it works on, such as a cell or a paper."""

    @functools.wraps(step)
    def wrapper(study: Study, /, *args: P.args, **kwargs: P.kwargs) -> None:
        subject = args[0] if args else _WHOLE_RUN
        try:
            if isinstance(subject, Cell):
                _refuse_if_edited(study, subject)
            step(study, *args, **kwargs)
        except (SchemaliftError, OSError) as error:
            message = describe(error)
            say_once(message)
            with contextlib.suppress(OSError):
                files.write_text(_path(study, subject), message)
            raise ExplainedFailure from None

    return wrapper


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"Cannot read or write the study's files: {error.strerror}. Fix that and run again."
    return str(error)


def say_once(message: str) -> None:
    with _saying:
        if message in _said or len(_said) >= _MOST_SAID:
            return
        _said.add(message)
    _log.error("Error: %s", message)


def failure_of(study: Study, cell: Cell) -> str:
    """Why a cell has no outcome."""
    for subject in (cell, cell.paper, study.reference_cell(cell.paper), _WHOLE_RUN):
        path = _path(study, subject)
        if path.exists():
            return path.read_text(encoding="utf-8")
    return ""


def stopped_as_a_whole(study: Study) -> bool:
    return _path(study, _WHOLE_RUN).exists()


def _path(study: Study, subject: object) -> Path:
    return study.paths.run_dir / "failures" / f"{files.digest(subject)[:24]}.txt"


def _refuse_if_edited(study: Study, cell: Cell) -> None:
    """A cluster job reads the study again, and must not mix two states of it."""
    stamps = stamps_of(study)
    if not stamps.written_here and stamps.changed(stamps.of_cell(cell)):
        raise SchemaliftError("The study was edited while it ran. Run it again.")
