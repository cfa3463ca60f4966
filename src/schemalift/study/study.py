"""A study, after every input has been read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path

from schemalift.errors import InputError
from schemalift.extractors.spec import Extractor
from schemalift.models.prices import Prices
from schemalift.models.records import Model
from schemalift.record import Data
from schemalift.references.kinds import Reference
from schemalift.schema.context import render_context
from schemalift.schema.levels import Level
from schemalift.schema.load import LoadedSchema
from schemalift.schema.model import Schema
from schemalift.scoring.records import Gold
from schemalift.scoring.settings import Overrule, ScoringSettings
from schemalift.spelling import suggest
from schemalift.study.catalogue import Catalogue
from schemalift.study.cell import DEFAULT, Cell
from schemalift.study.chain import ONLY_STEP, Chain, Step
from schemalift.study.config import Config
from schemalift.study.corpus import Paper
from schemalift.study.paths import Paths

_AXES = ("papers", "only_papers", "models", "tier", "levels", "repeats", "variants", "text")
_EXTRACTOR_CHAIN = (Step(name=ONLY_STEP, prompt="", part=("all",), context=False),)


@dataclass(frozen=True, eq=False)
class Study:
    """Compared by identity, so that steps can cache by study."""

    folder: Path
    config: Config
    overrides: Mapping[str, Data]
    paths: Paths
    papers: Mapping[str, Paper]
    schema_location: str
    schema: LoadedSchema
    levels: Mapping[str, Level]
    chains: Mapping[str, Chain]
    """By prompt variant."""
    catalogue: Catalogue
    rows: tuple[str, ...]
    """The models and extractors of the grid."""
    models: Mapping[str, Model]
    """Every model that is asked: rows, steps, the judge and the reference."""
    extractors: Mapping[str, Extractor]
    gold: Mapping[str, Gold]
    gold_files: tuple[Path, ...]
    reference: Reference | None
    scoring: ScoringSettings
    overrules: Mapping[str, tuple[Overrule, ...]]
    notes: tuple[str, ...]

    @property
    def schema_model(self) -> Schema:
        return self.schema.model

    @property
    def is_narrowed(self) -> bool:
        """Whether overrides choose the cells, which the study's own files then do not describe."""
        return not self.overrides.keys().isdisjoint(_AXES)

    @property
    def richest_level(self) -> str:
        real = [name for name, level in self.levels.items() if not level.placebo]
        return (real or list(self.levels))[-1]

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        repeats = range(1, self.config.repeats + 1)
        axes = (self.papers, self.rows, self.levels, repeats, self.chains, self.config.text)
        grid = [Cell(*point) for point in product(*axes)]
        references = filter(None, map(self.reference_cell, self.papers))
        return tuple(dict.fromkeys((*grid, *references)))

    @cached_property
    def contexts(self) -> dict[str, str]:
        """By level."""
        return {name: render_context(self.schema_model, lvl) for name, lvl in self.levels.items()}

    @cached_property
    def prices(self) -> Prices:
        return Prices(self.catalogue.pricing)

    @cached_property
    def in_flight(self) -> dict[str, int]:
        """By provider. The embedded model uses every core for one call."""
        providers = sorted({model.provider for model in self.models.values()})
        return {
            name: 1 if name == "embedded" else self.config.in_flight(name) for name in providers
        }

    def chain(self, cell: Cell) -> Chain:
        return _EXTRACTOR_CHAIN if cell.model in self.extractors else self.chains[cell.prompt]

    def step(self, cell: Cell, name: str) -> Step:
        steps = {step.name: step for step in self.chain(cell)}
        if name not in steps:
            raise InputError(name, "the chain has no such step", suggest(name, steps))
        return steps[name]

    def model(self, cell: Cell, step: Step) -> Model | None:
        """None for a row that is no model."""
        return self.models.get(step.model or cell.model)

    def enforces_schema(self, cell: Cell, step: Step) -> bool:
        return self.levels[cell.level].enforced and step == self.chain(cell)[-1]

    def reference_cell(self, paper: str) -> Cell | None:
        """The cell whose extraction stands in for gold, when a model is the reference."""
        if not self.config.reference_model:
            return None
        level = self.config.reference_level or self.richest_level
        return Cell(paper, self.config.reference_model, level, 1, DEFAULT, self.paths.default_text)
