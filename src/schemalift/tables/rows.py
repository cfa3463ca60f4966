"""What the analysis of a run holds. Unknown numbers are None, never 0."""

from typing import Literal, NamedTuple

from schemalift.record import Record
from schemalift.scoring.records import Counts
from schemalift.stats.estimate import Estimate
from schemalift.stats.paired import Paired
from schemalift.study.cell import DEFAULT, Cell

Axis = Literal["model", "level", "prompt", "text"]
AXES: tuple[Axis, ...] = ("model", "level", "prompt", "text")
SPLITS = ("tuning", "held_out")
_DEFAULT_TEXT: str = Cell._field_defaults["text"]


class System(NamedTuple):
    """What is compared: a cell without its paper and repeat."""

    model: str
    level: str
    prompt: str = DEFAULT
    text: str = _DEFAULT_TEXT

    @classmethod
    def of(cls, cell: Cell) -> "System":
        return cls(cell.model, cell.level, cell.prompt, cell.text)

    @property
    def setting(self) -> str:
        """The level, with the other axes that are not at their default."""
        prompt = [f"prompt {self.prompt}"] if self.prompt != DEFAULT else []
        text = [f"{self.text} text"] if self.text != _DEFAULT_TEXT else []
        return f"{self.level} ({', '.join(prompt + text)})" if prompt or text else self.level

    @property
    def label(self) -> str:
        return f"{self.model} at {self.setting}"


class SummaryRow(Record):
    """One system over all papers."""

    system: System
    cells: int
    statuses: dict[str, int]
    """Cells by status; a status that no cell has is left out."""
    scores: dict[str, Estimate] = {}
    """By metric, checks included: the mean over papers. A metric with no value is left out."""
    by_split: dict[str, Estimate] = {}
    """The primary metric on `tuning` and on `held_out` papers."""
    micro: Counts | None = None
    """The facts of all cells pooled, so that a long paper weighs more."""
    macro: dict[str, float] = {}
    """Precision, recall and F1 with each class, or slot, weighing the same: `class_macro_f1`."""
    ranked: bool = True
    """False for the reference model."""
    best: bool = False
    """In the set tied for best."""
    margin: Paired | None = None
    """The primary metric minus that of the extractor that uses no model, at the same level."""
    context_tokens: int | None = None
    gain_per_1k_tokens: float | None = None
    """The primary metric's gain over baseline, per 1,000 tokens of schema context."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    """What this system's cells cost, whether or not other systems share their replies."""
    cost_per_cell: float | None = None
    duration_ms: float | None = None
    """The mean of a cell."""
    tokens_per_second: float | None = None
    """Output tokens, for local models only."""
    schema_errors: dict[str, int] = {}

    @property
    def beats_baseline(self) -> bool | None:
        return None if self.margin is None else self.margin.difference > 0


class Contrast(Record):
    """System A minus system B, which differ along one axis."""

    metric: str
    axis: Axis
    a: System
    b: System
    test: Paired
    family: str
    """The contrasts of one metric that share a family are corrected together."""
    p_holm: float | None = None
    settled: bool = False
    papers_needed: int | None = None
    """When not settled: about how many papers in all would settle a difference of this size."""
    gain_per_1k_tokens: float | None = None
    """For levels: the difference per 1,000 tokens of context added."""
    by_split: dict[str, Paired] = {}
    same_prompt: bool = False
    """The two levels give the same prompt, so they cannot differ."""


class SlotRow(Record):
    """The facts of one class or slot, pooled over one system's cells."""

    system: System
    class_name: str
    slot: str = ""
    """Empty for a whole class."""
    counts: Counts


class StepRow(Record):
    """What one step of the chain spent on one model. A shared reply counts once."""

    step: str
    model: str
    calls: int
    replies: int
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    duration_ms: int | None = None
    tokens_per_second: float | None = None


class Analysis(Record):
    """Every figure that the tables and the report show."""

    headline: str
    complete: bool
    """False when a cell has the status `error`."""
    metric: str
    """The primary metric."""
    measure: Literal["accuracy", "agreement"] = "accuracy"
    """`agreement` when the reference is a model."""
    metrics: tuple[str, ...] = ()
    """Every metric with a value in some cell, in column order."""
    summary: tuple[SummaryRow, ...] = ()
    contrasts: tuple[Contrast, ...] = ()
    classes: tuple[SlotRow, ...] = ()
    slots: tuple[SlotRow, ...] = ()
    steps: tuple[StepRow, ...] = ()
    best: tuple[System, ...] = ()
    """The set tied for best on the primary metric, highest mean first."""
    spent_usd: float | None = None
    """What these cells' replies cost, each counted once. None when a price is unknown."""
    notes: tuple[str, ...] = ()
    """Cautions that follow from the figures. `Run.notes` holds those about the inputs."""
