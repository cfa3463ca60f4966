"""What the last run changed in the config, so that later commands see the same study."""

import json
from collections.abc import Mapping
from pathlib import Path

from schemalift import files
from schemalift.record import Data
from schemalift.study.config import overlay
from schemalift.study.load import load_study, locate
from schemalift.study.study import Study

_FILE = "overrides.json"


def remember_overrides(study: Study) -> None:
    overrides = {key: value for key, value in study.overrides.items() if key != "study_dir"}
    files.write_text(study.paths.cache / _FILE, json.dumps(overrides, default=str))


def load_as_last_run(folder: Path, overrides: Mapping[str, Data]) -> Study:
    path = locate(folder, overrides)[2].cache / _FILE
    remembered = json.loads(path.read_bytes()) if path.exists() else {}
    return load_study(folder, overlay(remembered, overrides))
