"""What a study can change about scoring: the config key `scoring:`, and overruled verdicts."""

from typing import Literal

from pydantic import Field, model_validator

from schemalift import files
from schemalift.errors import InputError
from schemalift.record import Data, Record
from schemalift.schema.model import Schema
from schemalift.scoring.records import Verdict
from schemalift.spelling import suggest

SCORER_VERSION = 1
"""Raised by every change that can move a score."""

Rule = Literal["auto", "exact", "text", "fuzzy", "number", "aligned", "hint"]


class SlotRule(Record):
    """How the values of one slot are compared. A rule's name alone stands for `{rule: name}`."""

    rule: Rule = "auto"
    """`auto`: by the slot's kind. `exact`: letter for letter. `text`: the same words, whatever
    their case and punctuation. `fuzzy`: mostly the same words. `number`: a number, and what follows
    is its unit. `aligned`: equal whenever the two objects were paired. `hint`: helps to pair
    objects, and is no fact."""
    tolerance: float | None = Field(default=None, ge=0)
    """How far a number may be from gold's, as a share of gold's: 0.05 is 5%."""
    absolute_tolerance: float = Field(default=0.0, ge=0)
    """How far a number may be from gold's, in gold's unit."""
    similarity: float | None = Field(default=None, gt=0, le=1)
    """The share of words that two texts must have in common."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Data) -> Data:
        return {"rule": value} if isinstance(value, str) else value


class ScoringSettings(Record):
    """How extractions are compared with gold."""

    slots: dict[str, SlotRule] = {}
    """Rules by `slot` or `Class.slot`, such as `{dose: {tolerance: 0.05}, gene: exact}`."""
    ignore: tuple[str, ...] = ()
    """Slots that are left out of gold and extraction alike, as `slot` or `Class.slot`."""
    tolerance: float = Field(default=0.0, ge=0)
    """How far any number may be from gold's, as a share of gold's. 0 asks for the same number."""
    similarity: float = Field(default=0.8, gt=0, le=1)
    """The share of words that two texts of five words or more must have in common."""
    synonyms: tuple[tuple[str, ...], ...] = ()
    """Groups of names that mean the same."""
    measurements: tuple[str, ...] = ()
    """The slots that hold results, as `slot` or `Class.slot`. Empty: found from the schema."""
    conditions: tuple[str, ...] = ()
    """The slots that must be right for a result to count. Empty: found from schema and gold."""

    def check_slots(self, schema: Schema, source: str) -> None:
        """Refuse a slot that the schema lacks, since its rule would silently do nothing."""
        known = [
            name
            for cls in schema.classes.values()
            for slot in cls.slots
            for name in (slot, f"{cls.name}.{slot}")
        ]
        if any(cls.other_keys for cls in schema.classes.values()):
            return
        for name in (*self.slots, *self.ignore, *self.measurements, *self.conditions):
            if name not in known:
                raise InputError(source, f"the schema has no slot '{name}'", suggest(name, known))

    def signature(self) -> str:
        """The scorer's version and these settings. Scores compare only under one signature."""
        changed = self.model_dump(mode="json", exclude_defaults=True)
        settings = files.digest(changed)[:8] if changed else "default"
        return f"scorer:{SCORER_VERSION}|settings:{settings}"


class Overrule(Record):
    """A person's verdict on a fact, in place of the scorer's."""

    paper: str
    verdict: Verdict
    path: str = ""
    """The fact's path in gold, as the report shows it. For an extra, its path in the extraction."""
    slot: str = ""
    """`slot` or `Class.slot`."""
    gold: str | None = None
    """Only where gold has this value."""
    extracted: str | None = None
    """Only where the extraction has this value."""
    model: str = ""
    """Only for this model. Empty: for all."""
    level: str = ""
    """Only at this level. Empty: at all."""
    reason: str = ""

    def applies_to(self, model: str, level: str) -> bool:
        return self.model in ("", model) and self.level in ("", level)


DEFAULTS = ScoringSettings()
