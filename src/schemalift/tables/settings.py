"""The config key `statistics:`."""

from typing import Self

from pydantic import model_validator

from schemalift.record import Record
from schemalift.tables.rows import AXES, Axis

Choice = str | tuple[str, str] | None


class NamedContrast(Record):
    """A comparison planned in advance. One axis lists two values, `[A, B]`, for A minus B."""

    model: Choice = None
    """Two models to compare, or one to hold fixed; when absent, each model in turn."""
    level: Choice = None
    """Two levels to compare, or one to hold fixed; when absent, each level in turn."""
    prompt: Choice = None
    """Two prompt variants to compare, or one to hold fixed; when absent, each in turn."""
    text: Choice = None
    """Two text modes to compare, or one to hold fixed; when absent, each in turn."""

    @model_validator(mode="after")
    def _varies_one_axis(self) -> Self:
        pairs = [value for axis in AXES if isinstance(value := getattr(self, axis), tuple)]
        if len(pairs) != 1 or len(set(pairs[0])) != 2:
            raise ValueError(
                "a contrast lists two different values on exactly one axis, "
                "such as level: [with_enums, baseline]"
            )
        return self

    @property
    def axis(self) -> Axis:
        return next(axis for axis in AXES if isinstance(getattr(self, axis), tuple))


class StatisticsSettings(Record):
    """Which comparisons are made."""

    contrasts: tuple[NamedContrast, ...] = ()
    """Comparisons planned in advance. They are corrected together, as one family of their own."""
    metrics: tuple[str, ...] = ("f1", "fact_recall")
    """Metrics that get contrasts besides the primary one, and that the headline checks it with."""
