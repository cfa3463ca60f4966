"""The study that `schemalift evaluate` keeps in its work folder."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.extractors import outputs
from schemalift.parsing.datafile import dump_yaml, read_settings
from schemalift.record import Data
from schemalift.references.claims import aggregate, scorecard
from schemalift.references.claims.corpus import load_paper
from schemalift.references.claims.reference import ClaimReference
from schemalift.references.claims.sources import TextSource
from schemalift.references.kinds import ClaimSettings
from schemalift.study import chain, config
from schemalift.study.names import safe_name

REVIEW_STEP = "review"
_HEADING = "# Written by `schemalift evaluate`, which keeps the keys that you add.\n"
_TEXTS = "texts"
_EXTRACTIONS = "extractions"
_OWN_FOLDERS = ("config", "results", "replies", ".snakemake", _TEXTS, _EXTRACTIONS)


@dataclass(frozen=True)
class Plan:
    """What the command line asks for."""

    claims: ClaimSettings
    model: str
    level: str
    external_review: bool = True
    extractions: Path | None = None
    """Existing extractions, to score in place of a model's."""


@dataclass(frozen=True)
class WorkFolder:
    path: Path

    @property
    def texts(self) -> Path:
        return self.path / _TEXTS

    @property
    def aggregate(self) -> Path:
        return self.path / aggregate.FILE

    def scorecard(self, paper: str) -> Path:
        return self.path / paper / scorecard.FILE

    def check(self, reference: Path, papers: list[str]) -> None:
        """Raise unless all that is written here leaves the corpus and other studies alone."""
        corpus = reference.resolve()
        written = [(self.path / name).resolve() for name in (*_OWN_FOLDERS, *papers)]
        if any(p.is_relative_to(corpus) or corpus.is_relative_to(p) for p in written):
            cause = f"it would write into the reference folder {reference}"
            raise InputError(self.path, cause, "Choose a --work-dir outside it.")
        if self.path.exists() and not self.path.is_dir():
            raise InputError(self.path, "it is a file", "Give a folder as --work-dir.")
        existing = self.path / config.FILE
        if existing.exists() and _HEADING not in files.read_text(existing):
            fix = "Choose a new --work-dir, or set `claims:` in that study and run it."
            raise InputError(self.path, "it holds a study of your own", fix)

    def write_study(self, plan: Plan, sources: Mapping[str, TextSource]) -> None:
        row: Data = plan.model
        if plan.extractions:
            row = {"name": plan.model, "folder": self._outputs(plan.extractions, list(sources))}
        settings = {
            "claims": plan.claims.model_dump(mode="json", exclude_none=True),
            "papers": {name: self._relative(Path(each.path)) for name, each in sources.items()},
            "models": [row],
            "levels": [plan.level],
            "skip_steps": [] if plan.external_review else [REVIEW_STEP],
            "thresholds": plan.claims.thresholds.model_dump(),
        }
        path = self.path / config.FILE
        kept = {"split_long_papers": True, **((path.exists() and read_settings(path)) or {})}
        files.write_text(path, _HEADING + dump_yaml(kept | settings))
        if not (self.path / chain.FILE).exists():
            shutil.copyfile(ClaimReference.template_path, self.path / chain.FILE)

    def _relative(self, path: Path) -> str:
        """So that the folder can be moved with what it holds."""
        path, home = path.absolute(), self.path.absolute()
        return str(path.relative_to(home) if path.is_relative_to(home) else path)

    def _outputs(self, folder: Path, papers: list[str]) -> str:
        """A folder of data files serves as it is. Folders of claim files are turned into one."""
        trees = {safe_name(path.name): path for path in folder.glob("*/")}
        if any(outputs.find(folder, paper) for paper in papers):
            return self._relative(folder)
        if not trees.keys() & papers:
            fix = (
                "Name each <paper>.yaml or <paper>.json, or give a folder of claim files for each."
            )
            raise InputError(folder, "it has no extraction of a chosen paper", fix)
        for paper in papers:
            data = load_paper(trees[paper]).gold.data if paper in trees else None
            files.write_text(self.path / _EXTRACTIONS / f"{paper}.yaml", dump_yaml(data))
        return _EXTRACTIONS
