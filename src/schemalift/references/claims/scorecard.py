"""One paper's scorecard."""

import json
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from schemalift import files
from schemalift.record import Data, Record
from schemalift.references.claims.sources import TextSource
from schemalift.references.claims.tally import Tally
from schemalift.references.kinds import ClaimThresholds

FILE = "scorecard.json"


class Scorecard(Record):
    format: Literal[1] = 1
    paper: str
    doi: str
    model: str
    level: str
    external_review: bool
    matcher: str
    status: str
    notes: tuple[str, ...] = ()
    text_source: TextSource
    thresholds: ClaimThresholds
    claims: Tally
    disagreements: tuple[dict[str, str], ...] = ()

    def checks(self) -> dict[str, bool | None]:
        """By metric. None where there was nothing to compare."""
        metrics = self.claims.metrics()
        return {
            name: None if (value := metrics[name]) is None else value >= least
            for name, least in self.thresholds.model_dump().items()
        }

    @property
    def passed(self) -> bool:
        return False not in self.checks().values()

    def save(self, path: Path) -> None:
        """With every derived figure spelt out, for readers that are not this program."""
        stored = self.model_dump(mode="json")
        long = {key: stored.pop(key) for key in ("disagreements", "claims")}
        for shown, match in zip(long["claims"]["matches"], self.claims.matches, strict=True):
            shown["panels"] = match.panels
        derived: dict[str, Data] = {
            "abstract_only": self.text_source.kind == "abstract",
            **self.claims.metrics(),
            "passed": self.passed,
            "checks": self.checks(),
            "counts": self.claims.counts(),
            "role_confusion": self.claims.role_confusion(),
        }
        text = json.dumps(stored | derived | long, indent=2, ensure_ascii=False)
        files.write_text(path, text + "\n")


def read_scorecard(path: Path) -> Scorecard | None:
    """None when there is none, or it is damaged and has to be made again."""
    try:
        return Scorecard.model_validate_json(path.read_bytes(), extra="ignore")
    except (FileNotFoundError, ValidationError):
        return None
