"""What the report shows of one cell, beyond its row in the tables."""

from schemalift.checks.extraction import Checks
from schemalift.models.records import Prompt
from schemalift.record import Data, Record
from schemalift.scoring.records import Score


class Exchange(Record):
    """One request of a cell, and the untouched reply."""

    step: str
    model: str
    prompt: Prompt
    reply: str


class CellDetail(Record):
    gold: Data = None
    """The data of the paper's gold, when it has any."""
    extraction: Data = None
    score: Score | None = None
    checks: Checks | None = None
    exchanges: tuple[Exchange, ...] = ()
    notes: tuple[str, ...] = ()
    """What was done to the reply on the way, such as repairs."""
