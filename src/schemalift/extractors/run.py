"""Running an extractor on one paper, and telling when its answer may have changed."""

import json
from functools import cache
from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.extractors import function, outputs
from schemalift.extractors.spec import BASELINE, Extractor
from schemalift.schema.levels import Level
from schemalift.schema.model import Schema


def run_extractor(
    extractor: Extractor, study_dir: Path, paper: str, text: str, schema: Schema, level: Level
) -> str:
    """The answer as text, to be parsed like a model's reply."""
    if extractor.callable:
        offered = {"paper": paper, "schema": schema, "level": level}
        return function.call(extractor.callable, study_dir, text, offered)
    if extractor.folder:
        path = outputs.find(study_dir / extractor.folder, paper)
        return files.read_text(path) if path else ""
    from schemalift.extractors.no_model.fill import extract

    return json.dumps(extract(text, schema), ensure_ascii=False, indent=1)


def fingerprint(extractor: Extractor, study_dir: Path, paper: str) -> str:
    """Follows the extractor's code or output. The text and the schema are not part of it."""
    if extractor.callable:
        return function.fingerprint(extractor.callable, study_dir)
    if extractor.folder:
        path = outputs.find(study_dir / extractor.folder, paper)
        return files.digest(files.read_bytes(path) if path else b"")
    return _baseline_fingerprint()


def check_extractor(extractor: Extractor, study_dir: Path) -> None:
    """Raise InputError unless the extractor can be run."""
    if extractor.callable and extractor.folder:
        raise InputError(extractor.name, "it has both `callable` and `folder`", "Keep one.")
    if extractor.callable:
        function.load(extractor.callable, study_dir)
    elif extractor.folder:
        outputs.check(study_dir / extractor.folder)
    elif extractor.name != BASELINE:
        raise InputError(extractor.name, "it has neither `callable` nor `folder`", "Give one.")


@cache
def _baseline_fingerprint() -> str:
    sources = sorted((Path(__file__).parent / "no_model").glob("*.py"))
    return files.digest([files.read_text(path) for path in sources])
