"""A file of verdicts that a person gives in place of the scorer's."""

from difflib import get_close_matches
from pathlib import Path
from typing import get_args

from schemalift.errors import InputError
from schemalift.parsing import sheet
from schemalift.parsing.datafile import read_data
from schemalift.record import Data
from schemalift.scoring.records import Verdict
from schemalift.scoring.settings import Overrule
from schemalift.spelling import suggest

_KEYS = tuple(Overrule.model_fields)
_FIX = (
    "Write a list of entries such as `{paper: lee2020, path: 'results[2].dose', verdict: correct}`."
)


def load_overrules(path: Path) -> dict[str, tuple[Overrule, ...]]:
    """By paper, from a sheet, a list of entries, or a map from paper to such a list."""
    by_paper: dict[str, tuple[Overrule, ...]] = {}
    for place, entry in _entries(Path(path)):
        overrule = _overrule(f"{path}, {place}", entry)
        by_paper[overrule.paper] = (*by_paper.get(overrule.paper, ()), overrule)
    return by_paper


def _entries(path: Path) -> list[tuple[str, Data]]:
    if path.suffix.lower() in sheet.SUFFIXES:
        return [(f"line {row.line}", _ours(row.values)) for row in sheet.read_sheet(path, _KEYS)]
    data = read_data(path) or []
    if isinstance(data, dict) and all(isinstance(each, list | None) for each in data.values()):
        data = [
            {"paper": paper, **entry} if isinstance(entry, dict) else entry
            for paper, entries in data.items()
            for entry in entries or ()
        ]
    if not isinstance(data, list):
        raise InputError(path, "it is not a list of overrules", _FIX)
    return [(f"entry {number}", entry) for number, entry in enumerate(data, 1)]


def _ours(row: dict[str, str]) -> dict[str, str]:
    """A sheet may have columns of its own. One that looks misspelt is kept, to be refused."""
    return {key: value for key, value in row.items() if get_close_matches(key, _KEYS, cutoff=0.75)}


def _overrule(source: str, entry: Data) -> Overrule:
    if not isinstance(entry, dict) or any(isinstance(v, dict | list) for v in entry.values()):
        raise InputError(source, "it is not a map of plain values", _FIX)
    given = {sheet.normalise(key): value.strip() for key, value in entry.items() if value}
    for key in given:
        if key not in _KEYS:
            raise InputError(source, f"unknown key '{key}'", suggest(key, _KEYS))
    for key in ("paper", "verdict"):
        if key not in given:
            raise InputError(source, f"it has no {key}", _FIX)
    if not given.keys() & {"path", "slot", "gold", "extracted"}:
        raise InputError(
            source, "it names no fact", "Give its path, slot, gold or extracted value."
        )
    verdict = given["verdict"] = sheet.normalise(given["verdict"])
    if verdict not in get_args(Verdict):
        raise InputError(
            source, f"unknown verdict '{verdict}'", suggest(verdict, get_args(Verdict))
        )
    return Overrule.model_validate(given)
