"""Every path of a study's results, both as a Snakemake pattern and for one cell."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from schemalift.study.cell import DEFAULT, OPTIONAL_AXES, Cell
from schemalift.study.names import model_folder

BY = r"(by/([a-z]+=[^/]+/)+)?"
"""What the wildcard `by` matches: the axes that are not at their default, or nothing."""

RESERVED = ("by", "cells", "claims", "context", "documents", "figures", "inputs", "text", "all")
"""Names in results/ that a level cannot have."""

TEXT = "{by}text/{paper}.txt"
DOCUMENT = "{by}documents/{paper}.json"
CONTEXT = "context/{level}.md"
JSON_SCHEMA = "context/schema.json"
EXTRACTION = "{by}{level}/{model}/{paper}.yaml"
_CELL = "{by}cells/{level}/{model}/{paper}"
PROMPT = _CELL + "/{step}.prompt.json"
REPLY = _CELL + "/{step}.reply.json"
PARSED = _CELL + "/parsed.json"
RESULT = _CELL + "/result.json"
DETAIL = _CELL + "/detail.json"
RUN_METADATA = "{level}/run_metadata.yaml"
GOLD_CHECKS = "gold_checks.tsv"
PREFLIGHT = "inputs/preflight"
RUN = "run.json"
TABLES = ("cells.tsv", "summary.tsv", "contrasts.tsv", "slots.tsv", "steps.tsv")
REPORT = "report.html"
FIGURES = "figures"
ALL = "all"
CACHE = "inputs/cache"
"""Every folder of results has it, from the start of its first run."""
REPLIES = "replies"
"""In the study, not in its results."""


@dataclass(frozen=True)
class Paths:
    folder: Path
    results: Path
    default_text: str

    def pattern(self, name: str) -> str:
        """One of the constants above, for a rule."""
        return f"{self.results}/{name}"

    def of(self, name: str, **wildcards: str) -> Path:
        """One of the constants above, filled in."""
        return self.results / name.format(**wildcards)

    def of_cell(self, name: str, cell: Cell, step: str = "") -> Path:
        by, level, model, paper = self.wildcards(cell)
        return self.of(name, by=by, level=level, model=model, paper=paper, step=step)

    def wildcards(self, cell: Cell) -> tuple[str, str, str, str]:
        by = self.by(cell.text, cell.prompt, cell.repeat)
        return by, cell.level, model_folder(cell.model), cell.paper

    def by(self, text: str, prompt: str = DEFAULT, repeat: int = 1) -> str:
        axes = zip(
            OPTIONAL_AXES, (prompt, text, repeat), (DEFAULT, self.default_text, 1), strict=True
        )
        parts = "".join(f"{axis}={value}/" for axis, value, default in axes if value != default)
        return parts and f"by/{parts}"

    def extraction(self, cell: Cell) -> Path:
        return self.of_cell(EXTRACTION, cell)

    def workings(self, cell: Cell) -> Path:
        """The folder of a cell's prompts, replies and scores."""
        return self.of_cell(_CELL, cell)

    def existing_workings(self) -> Iterator[tuple[str, Path]]:
        """Those on disk, whether or not the study still has their cell, each with its `by`."""
        pattern = _CELL.format(by="", level="*", model="*", paper="*")
        for depth in range(len(OPTIONAL_AXES) + 1):
            above = "by/" + "*=*/" * depth if depth else ""
            prompts = self.results.glob(f"{above}{pattern}/*.prompt.json")
            for folder in sorted({path.parent for path in prompts}):
                axes = folder.relative_to(self.results).parts[: above.count("/")]
                yield "".join(f"{part}/" for part in axes), folder

    def document(self, paper: str, text: str = "") -> Path:
        return self.of(DOCUMENT, by=self.by(text or self.default_text), paper=paper)

    def text(self, paper: str, text: str = "") -> Path:
        return self.of(TEXT, by=self.by(text or self.default_text), paper=paper)

    def stamp(self, name: str) -> Path:
        return self.results / "inputs" / f"{name}.stamp"

    @property
    def cache(self) -> Path:
        return self.results / CACHE

    @property
    def run_dir(self) -> Path:
        """Shared by the processes of one run, and emptied when the next starts."""
        return self.results / "inputs" / "run"

    @property
    def replies(self) -> Path:
        return self.folder / REPLIES

    @property
    def lock(self) -> Path:
        return self.folder / ".snakemake" / "schemalift.lock"
