"""A cell: one point of the grid, as a record of named axes."""

from collections.abc import Sequence
from typing import NamedTuple

DEFAULT = "default"
OPTIONAL_AXES = ("prompt", "text", "repeat")
AGREEMENTS = {"agreement_repeats": "repeat", "agreement_models": "model"}
"""The metrics that compare a cell with its neighbours, and the axis along which each looks."""


class Cell(NamedTuple):
    paper: str
    model: str
    level: str
    repeat: int = 1
    prompt: str = DEFAULT
    """The prompt variant."""
    text: str = "faithful"
    """The text mode."""

    def __str__(self) -> str:
        defaults = self._field_defaults
        axes = (axis for axis in OPTIONAL_AXES if getattr(self, axis) != defaults[axis])
        extra = "".join(f", {axis} {getattr(self, axis)}" for axis in axes)
        return f"{self.paper} ({self.model}, {self.level}{extra})"


def default_text_mode(modes: Sequence[str]) -> str:
    """The mode that stays out of paths: the usual one, unless a study uses only another."""
    usual: str = Cell._field_defaults["text"]
    return usual if usual in modes or not modes else modes[0]
