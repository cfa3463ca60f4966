"""Staleness by content.

Each input has a stamp: a file at a fixed path that holds its digest and is rewritten only when
the digest changes. Rules depend on stamps, never on the user's files, so a comment or a `touch`
reruns nothing, and nothing rests on Snakemake's own records.
"""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from schemalift import files, version
from schemalift.extractors.run import fingerprint
from schemalift.study.cell import Cell
from schemalift.study.chain import Step
from schemalift.study.names import model_folder
from schemalift.study.study import Study


class Stamps:
    """Methods return stamps' names. A digest is worked out when its name is first asked for."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self.digests: dict[str, str] = {}
        self.written_here = False

    def paper(self, name: str, text: str) -> str:
        study, paper = self._study, self._study.papers[name]
        how = (Path(paper.path).suffix.lower(), paper.pages, text, study.config.text_options)
        return self._stamp(
            f"paper/{study.paths.by(text)}{name}",
            lambda: (_file_digest(study.folder / paper.path), *how),
        )

    def level(self, name: str) -> str:
        study = self._study
        return self._stamp(f"level/{name}", lambda: (study.contexts[name], study.levels[name]))

    def schema(self) -> str:
        schema = self._study.schema
        return self._stamp("schema", lambda: (schema.fingerprint, schema.model.root))

    def gold(self, paper: str) -> str:
        study = self._study
        return self._stamp(
            f"gold/{paper}",
            lambda: (
                study.gold.get(paper),
                study.overrules.get(paper),
                study.reference_cell(paper),
                study.reference.fingerprint(paper) if study.reference else None,
            ),
        )

    def scoring(self) -> str:
        study = self._study
        return self._stamp(
            "scoring",
            lambda: (
                study.scoring.signature(),
                [_file_digest(study.folder / name) for name in study.config.ontology],
                study.models.get(study.reference.judge) if study.reference else None,
            ),
        )

    def extractor(self, name: str, paper: str) -> str:
        study = self._study
        return self._stamp(
            f"extractor/{model_folder(name)}/{paper}",
            lambda: fingerprint(study.extractors[name], study.folder, paper),
        )

    def papers(self) -> str:
        return self._stamp("papers", lambda: list(self._study.papers))

    def tables(self) -> str:
        study, config = self._study, self._study.config
        return self._stamp(
            "tables",
            lambda: (
                study.cells,
                list(study.papers.values()),
                study.catalogue.pricing,
                config.primary_metric,
                config.statistics,
                study.notes,
            ),
        )

    def of_prompt(self, cell: Cell, step: Step) -> list[str]:
        study = self._study
        names = [self.paper(cell.paper, cell.text)]
        if model := study.model(cell, step):
            split = study.config.split_long_papers
            names.append(self._stamp(f"step/{cell.prompt}/{step.name}", lambda: (step, split)))
            names.append(self._stamp(f"model/{model_folder(model.name)}", lambda: model))
            names += [self.level(cell.level)] if step.context else []
        else:
            names += [self.extractor(cell.model, cell.paper), self.level(cell.level), self.schema()]
        if study.levels[cell.level].enforced:
            names += self.of_parse(cell)
        return names

    def of_parse(self, cell: Cell) -> list[str]:
        steps = [step.name for step in self._study.chains[cell.prompt]]
        return [self._stamp(f"chain/{cell.prompt}", lambda: steps), self.schema()]

    def of_score(self, cell: Cell) -> list[str]:
        return [self.gold(cell.paper), self.scoring()]

    def of_extraction(self, cell: Cell) -> list[str]:
        steps = self._study.chain(cell)
        return [name for step in steps for name in self.of_prompt(cell, step)] + self.of_parse(cell)

    def of_cell(self, cell: Cell) -> dict[str, str]:
        """The digest of everything that a cell's result rests on."""
        names = self.of_extraction(cell) + self.of_score(cell)
        if reference := self._study.reference_cell(cell.paper):
            names += self.of_extraction(reference)
        return {name: self.digests[name] for name in names}

    def of_study(self) -> dict[str, str]:
        for cell in self._study.cells:
            self.of_cell(cell)
        for level in self._study.levels:
            self.level(level)
        self.papers()
        self.tables()
        return self.digests

    def changed(self, names: Iterable[str]) -> list[str]:
        """Those whose file does not hold today's digest."""
        return [name for name in names if self._written(name) != self.digests[name]]

    def write(self, names: Iterable[str]) -> None:
        for name in names:
            files.write_text(self._study.paths.stamp(name), self.digests[name])

    def is_fresh(self, derived: Path, name: str) -> bool:
        """Whether a file was derived from this input as it is today."""
        if self.changed([name]) or not derived.exists():
            return False
        return derived.stat().st_mtime >= self.written_at(name)

    def written_at(self, name: str) -> float:
        return self._study.paths.stamp(name).stat().st_mtime

    def _written(self, name: str) -> str | None:
        try:
            return self._study.paths.stamp(name).read_text(errors="replace")
        except FileNotFoundError:
            return None

    def _stamp(self, name: str, content: Callable[[], object]) -> str:
        if name not in self.digests:
            self.digests[name] = files.digest([version.derived(), content()])[:24]
        return name


@cache
def stamps_of(study: Study) -> Stamps:
    return Stamps(study)


def _file_digest(path: Path) -> str:
    return files.digest(files.read_bytes(path, limit=files.MAX_FILE_BYTES))
