"""What each rule needs, by its wildcards. Rules name their inputs through this."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

from schemalift.errors import InputError
from schemalift.spelling import suggest
from schemalift.study import paths
from schemalift.study.cell import Cell
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study


class Wildcards(Protocol):
    by: str
    level: str
    model: str
    paper: str
    step: str


class Grid:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._paths = study.paths
        self._stamps = stamps_of(study)
        self._text_modes = {study.paths.by(mode): mode for mode in study.config.text}
        self.path = study.paths.pattern

    @cached_property
    def _cells(self) -> dict[tuple[str, ...], Cell]:
        return {self._paths.wildcards(cell): cell for cell in self._study.cells}

    def cell(self, wildcards: Wildcards) -> Cell:
        key = (wildcards.by, wildcards.level, wildcards.model, wildcards.paper)
        if key not in self._cells:
            asked, *known = ("{}{}/{}/{}".format(*each) for each in (key, *self._cells))
            raise InputError(asked, "the study has no such cell", suggest(asked, known))
        return self._cells[key]

    def paper(self, wildcards: Wildcards) -> tuple[str, str]:
        """The paper's name and the text mode."""
        name, papers = wildcards.paper, self._study.papers
        if name not in papers or wildcards.by not in self._text_modes:
            raise InputError(name, "the study has no such text", suggest(name, papers))
        return name, self._text_modes[wildcards.by]

    def level_names(self) -> str:
        return _one_of(self._study.levels)

    def pdf_names(self) -> str:
        papers = self._study.papers.values()
        return _one_of(paper.name for paper in papers if paper.path.lower().endswith(".pdf"))

    def paper_inputs(self, wildcards: Wildcards) -> list[str]:
        return self._stamped([self._stamps.paper(*self.paper(wildcards))])

    def context_inputs(self, wildcards: Wildcards) -> list[str]:
        return self._stamped([self._stamps.level(wildcards.level)])

    def schema_inputs(self, _: Wildcards) -> list[str]:
        return self._stamped([self._stamps.schema()])

    def gold_inputs(self, _: Wildcards) -> list[str]:
        stamps, with_gold = self._stamps, self._study.gold
        names = [stamps.papers(), stamps.scoring(), *map(stamps.gold, self._study.papers)]
        documents = [self._paths.document(paper) for paper in with_gold]
        return self._stamped(names, documents + [self._json_schema] * bool(with_gold))

    def preflight_inputs(self, _: Wildcards) -> list[str]:
        study = self._study
        needed = [self._paths.of(paths.GOLD_CHECKS)]
        needed += [
            self._paths.document(p, mode) for p in study.papers for mode in study.config.text
        ]
        if any(level.enforced for level in study.levels.values()):
            needed.append(self._json_schema)
        return self._stamped([self._stamps.tables()], needed)

    def prompt_inputs(self, wildcards: Wildcards) -> list[str]:
        cell = self.cell(wildcards)
        step = self._study.step(cell, wildcards.step)
        needed = [self._paths.text(cell.paper, cell.text)]
        needed += [self._paths.of_cell(paths.REPLY, cell, name) for name in step.inputs]
        if step.context:
            needed.append(self._paths.of(paths.CONTEXT, level=cell.level))
        if self._study.enforces_schema(cell, step):
            needed.append(self._json_schema)
        return self._stamped(self._stamps.of_prompt(cell, step), needed)

    def call_inputs(self, wildcards: Wildcards) -> list[str]:
        """Only a call that is due waits for the checks, which would otherwise make it stale.

        `ancient()` cannot do this: behind an ancient input whose job runs, Snakemake does not
        look for stale jobs at all.
        """
        cell = self.cell(wildcards)
        needed = [self._paths.of_cell(paths.PROMPT, cell, wildcards.step)]
        if self._stamps.written_here and self._is_due(cell, wildcards.step):
            needed.append(self._paths.of(paths.PREFLIGHT))
        return self._stamped([], needed)

    def _is_due(self, cell: Cell, step_name: str) -> bool:
        step = self._study.step(cell, step_name)
        reply = self._paths.of_cell(paths.REPLY, cell, step_name)
        if not reply.exists():
            return True
        edited = max(map(self._stamps.written_at, self._stamps.of_prompt(cell, step)))
        return edited > reply.stat().st_mtime or any(self._is_due(cell, s) for s in step.inputs)

    def parse_inputs(self, wildcards: Wildcards) -> list[str]:
        cell = self.cell(wildcards)
        replies = [self._paths.of_cell(paths.REPLY, cell, s.name) for s in self._study.chain(cell)]
        return self._stamped(self._stamps.of_parse(cell), replies)

    def score_inputs(self, wildcards: Wildcards) -> list[str]:
        cell = self.cell(wildcards)
        cells = dict.fromkeys((cell, self._study.reference_cell(cell.paper) or cell))
        parsed = [self._paths.of_cell(paths.PARSED, each) for each in cells]
        return self._stamped(self._stamps.of_score(cell), [*parsed, self._json_schema])

    def run_inputs(self, _: Wildcards) -> list[str]:
        results = [self._paths.of_cell(paths.RESULT, cell) for cell in self._study.cells]
        return self._stamped([self._stamps.tables()], [self._paths.of(paths.GOLD_CHECKS), *results])

    def promised_files(self) -> list[str]:
        """The files that the manual promises after a whole run."""
        study = self._study
        promised = [self._paths.of(name) for name in (*paths.TABLES, paths.REPORT, paths.RUN)]
        promised += [self._paths.of(paths.RUN_METADATA, level=level) for level in study.levels]
        promised += [self._paths.text(p, mode) for p in study.papers for mode in study.config.text]
        return list(map(str, (*promised, *map(self._paths.extraction, study.cells))))

    def priority(self, wildcards: Wildcards) -> int:
        """Papers with gold run first, so that a run cut short has the most to say."""
        return int(wildcards.paper in self._study.gold)

    def is_call(self, outputs: Iterable[str]) -> bool:
        ending = paths.REPLY.rpartition("}")[2]
        return any(f.startswith(self.path("")) and f.endswith(ending) for f in outputs)

    def call_limits(self) -> dict[str, int]:
        """One Snakemake resource per provider."""
        return {_resource(provider): limit for provider, limit in self._study.in_flight.items()}

    def call_needs(self) -> dict[str, Callable[[Wildcards], int]]:
        return {name: partial(self._needs, name) for name in self.call_limits()}

    def _needs(self, resource: str, wildcards: Wildcards) -> int:
        cell = self.cell(wildcards)
        model = self._study.model(cell, self._study.step(cell, wildcards.step))
        return int(model is not None and _resource(model.provider) == resource)

    @property
    def _json_schema(self) -> Path:
        return self._paths.of(paths.JSON_SCHEMA)

    def _stamped(self, stamps: Iterable[str], others: Iterable[Path] = ()) -> list[str]:
        return list(dict.fromkeys(map(str, (*map(self._paths.stamp, stamps), *others))))


def _resource(provider: str) -> str:
    return "calls_" + re.sub(r"[^A-Za-z0-9]", "_", provider)


def _one_of(names: Iterable[str]) -> str:
    """A pattern that matches these names, and nothing when there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"
