"""What every kind of reference offers to the grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from schemalift.papers.document import Page
from schemalift.record import Data
from schemalift.schema.model import Schema
from schemalift.scoring.records import Gold

Ask = Callable[[str, str, str], str]
"""(model name, system text, prompt) to the reply's text, through the reply store."""


@dataclass(frozen=True)
class Attempt:
    """One extraction to be scored, with all that a match rule may look at."""

    paper: str
    gold: Gold
    extraction: Data
    schema: Schema
    pages: Sequence[Page]
    ask: Ask
