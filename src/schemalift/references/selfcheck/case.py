"""One case of the benchmark."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from schemalift.scoring.records import Counts

Figures = Mapping[str, int]


class Case(NamedTuple):
    name: str
    expected: Figures
    """Counted from how the case was made, never taken from a run."""
    measure: Callable[[], Figures]


def counts(correct: int, extracted: int, gold: int) -> Figures:
    return figures(Counts(correct=correct, extracted=extracted, gold=gold))


def figures(found: Counts) -> Figures:
    return found.model_dump()
