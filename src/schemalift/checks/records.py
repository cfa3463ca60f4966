"""What the checks that need no gold find."""

from typing import NamedTuple

from schemalift.record import Record


class Problem(Record):
    kind: str
    path: str
    """Such as `assays[2].unit.id`; empty for the top."""
    message: str


class Tally(NamedTuple):
    """The outcome of one check: how many things it judged, and how many of them passed."""

    passed: int
    judged: int
    problems: tuple[Problem, ...] = ()

    @property
    def share(self) -> float | None:
        return self.passed / self.judged if self.judged else None


def tally(outcomes: list[Problem | None]) -> Tally:
    """From one outcome for each thing judged, where None is a pass."""
    problems = tuple(outcome for outcome in outcomes if outcome)
    return Tally(len(outcomes) - len(problems), len(outcomes), problems)


def shorten(value: object, most: int = 80) -> str:
    text = str(value)
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 2 :]}"
