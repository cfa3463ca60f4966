"""The config key `thresholds:`."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import BeforeValidator, FiniteFloat, model_validator

from schemalift.record import Record


def _from_percent(value: object) -> object:
    if isinstance(value, str) and value.strip().endswith("%"):
        return float(value.strip()[:-1]) / 100
    return value


def _as_list(value: object) -> object:
    return (value,) if isinstance(value, str) else value


Bound: TypeAlias = Annotated[FiniteFloat, BeforeValidator(_from_percent)]
Names: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


class Threshold(Record):
    """What one metric must reach. A bare number, or a percentage, is a `min`."""

    min: Bound | None = None
    """The lowest value that passes."""
    max: Bound | None = None
    """The highest value that passes."""
    statistic: Literal["mean", "median"] = "mean"
    """Which summary over papers decides. The scorecard shows both."""
    models: Names = ()
    """The models held to it; by default all but the reference and the no-model baseline."""
    levels: Names = ()
    """The levels held to it; by default all."""

    @model_validator(mode="before")
    @classmethod
    def _from_bare_number(cls, value: object) -> object:
        return {"min": value} if isinstance(value, int | float | str) else value

    @model_validator(mode="after")
    def _can_pass_and_fail(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("a threshold needs min or max")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min is above max, so nothing could pass")
        return self


Thresholds: TypeAlias = dict[str, Threshold]
"""By metric."""
