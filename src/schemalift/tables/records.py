"""What a run hands to the tables, the report and snapshots."""

from typing import Literal

from schemalift.models.records import Usage
from schemalift.record import Record
from schemalift.scoring.records import Counts
from schemalift.study.cell import Cell

Status = Literal["success", "repaired", "truncated", "unparseable", "refused", "too_long", "error"]


class Call(Record):
    """One request of a cell."""

    step: str
    model: str
    key: str
    """The stored reply. Cells can share one, and then the study paid for it once."""
    usage: Usage = Usage()
    duration_ms: int | None = None
    cost_usd: float | None = None
    local: bool = False
    dropped_options: tuple[str, ...] = ()
    created: str = ""
    """When the reply was stored, in ISO 8601."""


class CellResult(Record):
    """All that the tables need of one cell. Verdicts and replies stay on disk."""

    cell: Cell
    status: Status
    message: str = ""
    metrics: dict[str, float | None] = {}
    """Scores against the reference, then checks that need none, by column name."""
    counts: Counts | None = None
    """None when the paper has no gold."""
    by_class: dict[str, Counts] = {}
    by_slot: dict[str, Counts] = {}
    verdicts: dict[str, int] = {}
    confusion: tuple[tuple[str, str, str, int], ...] = ()
    """(`Class.slot`, gold value, extracted value, count), for slots with a closed set of values."""
    schema_errors: dict[str, int] = {}
    """Validation errors by kind."""
    calls: tuple[Call, ...] = ()
    parts: int = 1
    """More than one when the paper was split to fit the model."""


class PaperInfo(Record):
    path: str
    split: str = ""
    """`tuning` or `held_out`, when the sheet of papers says."""
    has_gold: bool = False
    model_labelled: bool = False
    """Gold was made by a model, and no person has marked it reviewed."""


class Run(Record):
    """One state of a study: its cells, their results and the inputs behind them."""

    cells: tuple[CellResult, ...]
    papers: dict[str, PaperInfo]
    models: tuple[str, ...]
    levels: tuple[str, ...]
    """From least context to most."""
    level_parents: dict[str, str] = {}
    """The level that each is contrasted with, besides baseline: the one below it."""
    context_tokens: dict[str, int] = {}
    """By level."""
    same_prompt: tuple[tuple[str, ...], ...] = ()
    """Groups of levels whose prompts are identical."""
    primary_metric: str = "f1"
    signature: str = ""
    """The scorer's version and settings."""
    reference_model: str = ""
    """When set, scores are agreement with this model, not accuracy, and it is not ranked."""
    baseline_model: str = ""
    """The extractor that uses no model, when it is a row of the grid."""
    wrong_paper_floor: dict[str, float | None] = {}
    """By metric: what another paper's gold scores, on average."""
    notes: tuple[str, ...] = ()
    """Things a reader must know: faults in gold, scanned pages, credit."""
    inputs: dict[str, str] = {}
    """What shaped the results, such as `prompt`, `schema` or `gold/<paper>`: the text itself
    where it is short, else a digest."""
