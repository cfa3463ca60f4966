"""A cell: one point of the grid, as a record of named axes."""

from typing import NamedTuple

DEFAULT = "default"
OPTIONAL_AXES = ("prompt", "text", "repeat")


class Cell(NamedTuple):
    paper: str
    model: str
    level: str
    repeat: int = 1
    prompt: str = DEFAULT
    """The prompt variant."""
    text: str = "faithful"
    """The text mode."""
