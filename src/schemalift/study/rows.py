"""From the names of a grid's rows to models and extractors."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from schemalift.errors import InputError
from schemalift.extractors.run import check_extractor
from schemalift.extractors.spec import BASELINE, Extractor
from schemalift.models.records import Model
from schemalift.models.resolve import resolve_models
from schemalift.study.catalogue import FILE, Entry
from schemalift.study.names import model_folder

PASTED = "pasted"


def is_extractor(entry: Entry) -> bool:
    return bool(entry.callable or entry.folder or entry.name == BASELINE)


def find_extractors(entries: Iterable[Entry], folder: Path) -> dict[str, Extractor]:
    extractors = {
        entry.name: Extractor(name=entry.name, callable=entry.callable, folder=entry.folder)
        for entry in filter(is_extractor, entries)
    }
    for extractor in extractors.values():
        check_extractor(extractor, folder)
    return extractors


def find_models(entries: Sequence[Entry], replies: Path, *, offline: bool) -> dict[str, Model]:
    _check_folders(entries)
    specs = [entry.spec for entry in entries if not entry.pasted and not is_extractor(entry)]
    resolved = resolve_models(specs, replies, offline=offline) if specs else {}
    return resolved | {entry.name: _pasted(entry) for entry in entries if entry.pasted}


def _pasted(entry: Entry) -> Model:
    return Model(
        name=entry.name, model_id=entry.name, provider=PASTED, endpoint=PASTED, max_output_tokens=0
    )


def _check_folders(entries: Iterable[Entry]) -> None:
    seen: dict[str, str] = {}
    for entry in entries:
        other = seen.setdefault(model_folder(entry.name).casefold(), entry.name)
        if other != entry.name:
            cause = f"'{other}' and '{entry.name}' would share a folder of results"
            raise InputError(FILE, cause, "Remove one, or give it another name.")
