"""A file of flat labels as a study's reference."""

from functools import cached_property
from pathlib import Path

from schemalift import files
from schemalift.references.kinds import LabelSettings
from schemalift.references.labels import defaults
from schemalift.references.labels.event import events_in
from schemalift.references.labels.file import load_labels
from schemalift.references.reference import Attempt
from schemalift.scoring.records import Score
from schemalift.scoring.settings import ScoringSettings

MATCHER_VERSION = 1
"""Raised by every change that can move a match."""

_MADE = Path(".snakemake", "labels")


class LabelReference:
    judge = ""
    primary_metric = "f1"

    def __init__(self, study_dir: Path, location: str, settings: LabelSettings) -> None:
        self.study_dir = study_dir
        self.settings = settings
        self.files = (study_dir / Path(location).expanduser(),)
        self.gold = load_labels(self.files[0], settings.fields)
        labels = (e for gold in self.gold.values() for e in events_in(gold.data, settings.fields))
        self.types = sorted({label.type for label in labels if label.type} | {*settings.types})

    @cached_property
    def schema_path(self) -> Path:
        return defaults.schema_file(self.settings, self.study_dir / _MADE)

    @cached_property
    def template_path(self) -> Path:
        return defaults.template_file(self.settings, self.study_dir / _MADE)

    def fingerprint(self, paper: str) -> str:
        labels = self.gold[paper].data if paper in self.gold else None
        return files.digest([MATCHER_VERSION, self.settings.model_dump(), self.types, labels])

    def score(self, attempt: Attempt, _settings: ScoringSettings, /) -> Score:
        from schemalift.references.labels.scoring import score_events

        return score_events(
            attempt.paper,
            attempt.gold,
            attempt.extraction,
            self.settings,
            self.types,
            attempt.pages,
        )
