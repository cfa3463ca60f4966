"""The base of the frozen, typed records that cross module borders."""

from pathlib import Path
from typing import Any, Self, TypeAlias

from pydantic import BaseModel, ConfigDict

from schemalift import files

Data: TypeAlias = Any
"""A tree of dicts, lists and scalars, as read from YAML or JSON."""


class Record(BaseModel):
    """Immutable, strict about unknown keys, and stored as JSON."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def write(self, path: Path | str) -> None:
        files.write_text(Path(path), self.model_dump_json())

    @classmethod
    def read(cls, path: Path | str) -> Self:
        return cls.model_validate_json(Path(path).read_bytes())
