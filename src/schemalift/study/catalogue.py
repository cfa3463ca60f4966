"""models.yaml: the rows that a grid can have, their tiers and their prices."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator

from schemalift.errors import InputError
from schemalift.models.records import ModelSpec
from schemalift.parsing.datafile import read_settings
from schemalift.record import Data, Record
from schemalift.spelling import suggest
from schemalift.study.validation import validate

FILE = "models.yaml"


class Entry(Record):
    """One row of the grid. A bare name is short for `{name: NAME}`."""

    name: Annotated[str, Field(min_length=1)]
    """An `llm` model id or alias, `no-model`, or your own name for a row that is no model."""
    options: dict[str, Any] = {}
    """Passed to the model, such as `max_tokens`."""
    context_tokens: PositiveInt | None = None
    """The model's window, when schemalift does not know it or Ollama should use another."""
    callable: str | None = None
    """Extract with a Python function, `module:function` or `file.py:function`."""
    folder: str | None = None
    """Take another tool's outputs, one file per paper, from this folder."""
    pasted: bool = False
    """The model runs elsewhere: its prompts are exported and its answers imported."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Data) -> Data:
        return {"name": given.strip()} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(map(bool, (self.callable, self.folder, self.pasted))) > 1:
            raise ValueError("give only one of callable, folder and pasted")
        return self

    @property
    def spec(self) -> ModelSpec:
        return ModelSpec(name=self.name, options=self.options, context_tokens=self.context_tokens)

    @property
    def is_bare(self) -> bool:
        return self == Entry(name=self.name)


class Catalogue(Record):
    """The file `models.yaml`."""

    models: tuple[Entry, ...] = ()
    """What runs when the config names neither a tier nor models."""
    tiers: dict[str, tuple[Entry, ...]] = {}
    """Named lists of models."""
    pricing: dict[str, Annotated[tuple[NonNegativeFloat, ...], Field(min_length=2)]] = {}
    """`[input, output]` in USD per million tokens. A gateway's prefix may be left out."""

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (*self.models, *(entry for tier in self.tiers.values() for entry in tier))

    def entry(self, name: str) -> Entry:
        """A name's settings, wherever the file gives them."""
        described = (entry for entry in self.entries if entry.name == name and not entry.is_bare)
        return next(described, Entry(name=name))

    def choose(self, models: Sequence[Entry], tier: str | None) -> tuple[Entry, ...]:
        """The rows of the grid, each once."""
        if tier is not None and tier not in self.tiers:
            raise InputError(FILE, f"there is no tier '{tier}'", suggest(tier, self.tiers))
        chosen: dict[str, Entry] = {}
        for given in models or (self.models if tier is None else self.tiers[tier]):
            entry = self.entry(given.name) if given.is_bare else given
            if chosen.setdefault(entry.name, entry) != entry:
                cause = f"'{entry.name}' is listed twice with different settings"
                raise InputError(FILE, cause, "Give the second an alias with `llm aliases set`.")
        if not chosen:
            raise InputError(FILE, "no model is chosen", "List one under `models:`, or set `tier`.")
        return tuple(chosen.values())


def load_catalogue(folder: Path) -> Catalogue:
    """A study need not have the file when its config names the models."""
    path = folder / FILE
    return validate(Catalogue, read_settings(path) if path.exists() else None, path)
