"""What an exported study keeps in place of a paper that it does not include.

A reply is named by a hash of its prompt, and the prompt holds the paper. So this file lists each
cell's replies, with the few metrics that only the paper's text can give.
"""

from functools import lru_cache
from typing import Literal

from schemalift import files
from schemalift.errors import InputError
from schemalift.models.records import Reply
from schemalift.models.store import ReplyStore
from schemalift.record import Record
from schemalift.scoring.records import SOURCES
from schemalift.steps.records import StepReplies
from schemalift.study.cell import Cell
from schemalift.study.study import Study

_FIX = "Put the paper's own file in its place, in the sheet of papers."


class WithheldStep(Record):
    step: str
    model: str
    replies: tuple[str | Reply, ...]
    """The name of each stored reply, or the reply itself when it is one that is never stored."""
    note: str = ""


class WithheldCell(Record):
    cell: Cell
    wording: str
    """A digest of the instructions that the replies answer."""
    steps: tuple[WithheldStep, ...]
    metrics: dict[str, float | None]


class Withheld(Record):
    format: Literal[1] = 1
    cells: tuple[WithheldCell, ...]


def needs_text(metric: str) -> bool:
    return metric == "grounded" or metric in SOURCES.values()


def wording_of(study: Study, cell: Cell) -> str:
    steps = [(step.name, step.system, step.prompt) for step in study.chain(cell)]
    return files.digest(steps)[:16]


def withheld_cell(study: Study, cell: Cell) -> WithheldCell:
    kept = _cells(study, cell.paper).get(cell)
    if kept is None or kept.wording != wording_of(study, cell):
        path = study.folder / study.papers[cell.paper].path
        raise InputError(path, "the paper is withheld, and a new prompt needs its text", _FIX)
    return kept


def withheld_replies(study: Study, cell: Cell, step: str) -> StepReplies:
    kept = next(each for each in withheld_cell(study, cell).steps if each.step == step)
    store, replies = ReplyStore(study.paths.replies), []
    for each in kept.replies:
        reply = store.get(each) if isinstance(each, str) else each
        if reply is None:
            raise InputError(store.path(str(each)), "it is missing", "Unpack the archive again.")
        replies.append(reply)
    return StepReplies(step=step, model=kept.model, replies=tuple(replies), note=kept.note)


@lru_cache(maxsize=256)
def _cells(study: Study, paper: str) -> dict[Cell, WithheldCell]:
    kept = Withheld.read(study.folder / study.papers[paper].path)
    return {each.cell: each for each in kept.cells}
