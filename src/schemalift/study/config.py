"""config/config.yaml, and what the command line changes in it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, PositiveInt, model_validator

from schemalift.compare.thresholds import Thresholds
from schemalift.models.client import DEFAULT_IN_FLIGHT, CallSettings
from schemalift.papers.document import TextMode, TextOptions
from schemalift.parsing.datafile import read_settings
from schemalift.record import Data, Record
from schemalift.references.kinds import ClaimSettings, LabelSettings
from schemalift.schema.levels import DEFAULT_LEVELS, LevelSpec
from schemalift.scoring.settings import ScoringSettings
from schemalift.study.catalogue import Entry
from schemalift.study.validation import Names, as_names, validate
from schemalift.tables.settings import StatisticsSettings

FILE = Path("config/config.yaml")


# Setting one of a group on the command line replaces whichever of them the file sets.
_ALTERNATIVES = (("models", "tier"), ("gold", "claims", "ground_truth", "reference_model"))


class Config(Record):
    """The file `config/config.yaml`. Paths are relative to the study."""

    schema_location: str | None = Field(None, alias="schema")
    """A LinkML or JSON Schema file, or a LinkML URL. When absent, `SOMA_SCHEMA_PATH`."""
    root_class: str | None = None
    """The class of an extraction's top object. Optional when the schema has a `tree_root`."""
    papers: str | dict[str, str] = "papers"
    """A folder, one file, a map from name to file, or a sheet with the columns `paper` and `path`
    and optionally `pages`, `gold` and `split`."""
    only_papers: Names = ()
    """Run only the papers with these names."""
    gold: str | None = None
    """A folder with one gold file per paper, or one sheet with a `paper` column."""
    tier: str | None = None
    """A tier of `models.yaml`. With neither this nor `models`, its `models:` list runs."""
    models: Annotated[tuple[Entry, ...], BeforeValidator(as_names)] = ()
    """The rows of the grid, written as in `models.yaml`."""
    levels: Annotated[Names, Field(min_length=1)] = tuple(DEFAULT_LEVELS)
    """How much schema context to give."""
    define_levels: dict[str, LevelSpec] = {}
    """Levels of your own, as sets of ingredients."""
    repeats: PositiveInt = 1
    """How many times each request is made."""
    variants: Names = ()
    """The prompt variants of `extract.yaml` to run beside the default. When absent, all."""
    skip_steps: Names = ()
    """Steps of the chain to switch off."""
    text: Annotated[tuple[TextMode, ...], BeforeValidator(as_names), Field(min_length=1)] = (
        "faithful",
    )
    """How PDFs are read. Listing both modes makes them an axis of the grid."""
    text_options: TextOptions = Field(default_factory=TextOptions)
    """What the text keeps."""
    split_long_papers: bool = False
    """Extract a paper that does not fit a model in parts, and merge them."""
    budget_usd: Annotated[FiniteFloat, Field(ge=0)] | None = None
    """The most that the study may spend, over all its runs."""
    max_in_flight: PositiveInt | dict[str, PositiveInt] = DEFAULT_IN_FLIGHT
    """Calls at once per provider: a number, or a map by provider, which may have a `default`."""
    calls: CallSettings = Field(default_factory=CallSettings)
    """Timeouts and retries."""
    calls_from: Literal["compute", "login"] = "compute"
    """On a cluster, where calls are made. Use `login` when compute nodes have no network."""
    offline: bool = False
    """Make no call: rebuild from `replies/`, and name what is missing."""
    primary_metric: str | None = None
    """The metric of the headline and the contrasts. When absent, `measurement_f1` if at least
    half of the gold files have measurements, else `f1`."""
    scoring: ScoringSettings = Field(default_factory=ScoringSettings)
    """How values are compared."""
    synonyms: str | None = None
    """A file of accepted synonyms, added to those under `scoring`."""
    overrules: str | None = None
    """A file of verdicts that a person has overruled."""
    ontology: Names = ()
    """Ontology files to check identifiers against."""
    statistics: StatisticsSettings = Field(default_factory=StatisticsSettings)
    """Which contrasts form a family."""
    thresholds: Thresholds = {}
    """What `schemalift check` requires, by metric."""
    claims: ClaimSettings | None = None
    """Score against a claim corpus."""
    ground_truth: str | None = None
    """Score against a JSON list of flat labels. The `no-model` baseline is then always a row."""
    labels: LabelSettings = Field(default_factory=LabelSettings)
    """How flat labels are read and matched."""
    reference_model: str | None = None
    """Score against this model's extractions. The figures are agreement, not accuracy."""
    reference_level: str | None = None
    """The level of the reference model's extractions. When absent, the one with most context."""
    results_dir: str = "results"
    """Where derived files go: a folder of its own."""
    study_dir: str = "."
    """The study's folder, for a workflow that uses schemalift as a module."""

    @model_validator(mode="after")
    def _no_two_alternatives(self) -> Self:
        for group in _ALTERNATIVES:
            given = [f"`{key}`" for key in group if getattr(self, key)]
            if len(given) > 1:
                raise ValueError(f"{' and '.join(given)} are both set; keep one")
        return self

    def in_flight(self, provider: str) -> int:
        if isinstance(self.max_in_flight, int):
            return self.max_in_flight
        default = self.max_in_flight.get("default", DEFAULT_IN_FLIGHT)
        return self.max_in_flight.get(provider, default)


def load_config(folder: Path, overrides: Mapping[str, Data]) -> Config:
    """A study with no config file runs on the defaults and the overrides."""
    path = folder / FILE
    written = read_settings(path) if path.exists() else None
    if not isinstance(written, dict | None):
        return validate(Config, written, path)
    source = f"{path} or --config" if overrides else path
    return validate(Config, overlay(written or {}, overrides), source)


def overlay(settings: Mapping[str, Data], overrides: Mapping[str, Data]) -> dict[str, Data]:
    """Settings with overrides on top, merged key by key."""
    replaced = {"papers"} & overrides.keys()
    for group in _ALTERNATIVES:
        if any(overrides.get(key) for key in group):
            replaced.update(group)
    return _merge({key: settings[key] for key in settings if key not in replaced}, overrides)


def _merge(below: Mapping[str, Data], above: Mapping[str, Data]) -> dict[str, Data]:
    merged = dict(below)
    for key, value in above.items():
        nested = isinstance(value, Mapping) and isinstance(below.get(key), Mapping)
        merged[key] = _merge(below[key], value) if nested else value
    return merged
