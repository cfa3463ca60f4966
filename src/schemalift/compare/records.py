"""What moved between two runs. Every difference is after minus before."""

from typing import Literal

from schemalift.record import Record
from schemalift.stats.paired import Paired


class InputChange(Record):
    name: str
    change: Literal["added", "removed", "changed"]
    diff: str = ""
    """A unified diff, where the run kept the text and not a digest."""


class Difference(Record):
    """One metric of one system; `all` is each paper's mean over the systems."""

    system: str
    metric: str
    test: Paired
    p_sign: float
    regression: bool = False
    improvement: bool = False
    harmed: tuple[str, ...] = ()
    """The papers that got worse."""
    by_split: dict[str, Paired] = {}


class PaperLoss(Record):
    paper: str
    split: str = ""
    metric: str
    before: float
    after: float


class SlotLoss(Record):
    slot: str
    before: float
    """F1 of the slot's facts, pooled over the cells that both runs have."""
    after: float
    papers: tuple[str, ...]
    """Those on which this slot got worse."""


class ConfusionShift(Record):
    slot: str
    gold: str
    extracted: str
    before: int
    after: int


class Comparison(Record):
    format: Literal[1] = 1
    before: str
    after: str
    verdict: str
    regression: bool
    measure: Literal["accuracy", "agreement"]
    gated: tuple[str, ...]
    """The metrics on which a regression counts. Empty when the runs share no score."""
    warnings: tuple[str, ...] = ()
    inputs: tuple[InputChange, ...] = ()
    differences: tuple[Difference, ...] = ()
    papers: tuple[PaperLoss, ...] = ()
    slots: tuple[SlotLoss, ...] = ()
    confusion: tuple[ConfusionShift, ...] = ()
