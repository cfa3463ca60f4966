"""The files that one step leaves for the next."""

from schemalift.checks.extraction import Checks
from schemalift.models.records import Prompt, Reply
from schemalift.record import Data, Record
from schemalift.scoring.records import Score
from schemalift.tables.records import CellResult, Status


class StepPrompts(Record):
    prompts: tuple[Prompt, ...] = ()
    """One, or one for each part of a split paper, or none when there is nothing to ask."""
    note: str = ""


class StepReplies(Record):
    step: str
    model: str
    replies: tuple[Reply, ...] = ()
    note: str = ""

    @property
    def text(self) -> str:
        return "\n\n".join(reply.text.strip() for reply in self.replies)

    @property
    def dead_end(self) -> Status | None:
        """Set when the step gave nothing that a later step could use."""
        finishes = {reply.finish for reply in self.replies}
        if "too_long" in finishes:
            return "too_long"
        return "refused" if finishes == {"refused"} else None


class ParsedCell(Record):
    data: Data
    status: Status
    notes: tuple[str, ...] = ()


class ScoredCell(Record):
    result: CellResult
    """Its calls have no cost yet: a new price must not touch a cell."""
    fact_keys: tuple[str, ...] = ()
    stamps: dict[str, str]
    """The digests of the inputs that it was made from."""


class ScoreDetail(Record):
    score: Score | None
    checks: Checks
