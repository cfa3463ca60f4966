"""Runs kept under a name, in the study's snapshots/ folder."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from schemalift import files
from schemalift.errors import InputError
from schemalift.record import Record
from schemalift.spelling import suggest
from schemalift.study.names import safe_name
from schemalift.tables.records import Run

FOLDER = "snapshots"
_LONGEST_NAME_BYTES = 200
_MOST_BYTES = 1_000_000_000


class Snapshot(Record):
    format: Literal[1] = 1
    created: str
    run: Run


def snapshot_path(study: Path, name: str) -> Path:
    source = f"snapshot '{name}'"
    if len(name.encode(errors="replace")) > _LONGEST_NAME_BYTES:
        raise InputError(source, "the name is too long for a file", "Choose a shorter one.")
    if name != safe_name(name):
        raise InputError(source, "the name is not safe for a file", f"Use '{safe_name(name)}'.")
    return study / FOLDER / f"{name}.json"


def save_snapshot(study: Path, name: str, run: Run, *, replace: bool = False) -> Path:
    path = snapshot_path(study, name)
    if path.exists() and not replace:
        fix = "Choose another name, or give --force to replace it."
        raise InputError(path, "a snapshot of this name exists", fix)
    if any(result.status == "error" for result in run.cells):
        fix = "Finish it with `schemalift run`, then take the snapshot."
        raise InputError(f"snapshot '{name}'", "the run is incomplete", fix)
    snapshot = Snapshot(created=datetime.now(UTC).isoformat(timespec="seconds"), run=run)
    files.write_text(path, snapshot.model_dump_json() + "\n", sync=True)
    return path


def load_snapshot(study: Path, name: str) -> Run:
    path = snapshot_path(study, name)
    if not path.is_file():
        known = sorted(each.stem for each in path.parent.glob("*.json"))
        fix = suggest(name, known) if known else f"Take one with `schemalift snapshot {name}`."
        raise InputError(path, "no such snapshot", fix)
    raw = files.read_bytes(path, _MOST_BYTES)
    try:
        # json.loads reads a byte order mark and UTF-16, which an editor may have left.
        return Snapshot.model_validate(json.loads(raw)).run
    except ValidationError as error:
        if any(problem["loc"] == ("format",) for problem in error.errors()):
            cause = "it is in a format that this version cannot read"
            raise InputError(path, cause, "Upgrade schemalift.") from None
        raise _damaged(path) from None
    except (ValueError, RecursionError):
        raise _damaged(path) from None


def _damaged(path: Path) -> InputError:
    return InputError(path, "it is damaged, or not a snapshot", "Restore it, or take it again.")
