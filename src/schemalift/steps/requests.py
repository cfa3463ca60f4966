"""The requests that cells would make, worked out with no call."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from schemalift.models.records import Reply, Request
from schemalift.models.store import ReplyStore
from schemalift.models.verdict import known_outcome
from schemalift.steps.prompt import build_prompts
from schemalift.steps.reading import Unreadable
from schemalift.steps.records import StepReplies
from schemalift.steps.text import try_document
from schemalift.study.cell import Cell
from schemalift.study.study import Study

# What a later step is taken to be sent while an earlier one has not answered: some 1,000 tokens.
_STAND_IN = "an earlier step's reply " * 170


class Foreseen(NamedTuple):
    cell: Cell
    step: str
    request: Request
    reply: Reply | None
    """Already in the store, or known to be too long."""
    exact: bool
    """False when the prompt holds a stand-in for a reply that is not there yet."""


def foresee(study: Study, cells: Iterable[Cell]) -> Iterator[Foreseen]:
    """Cells of unreadable papers and of extractors make none."""
    store = ReplyStore(study.paths.replies)
    for cell in cells:
        if not isinstance(try_document(study, cell.paper, cell.text), Unreadable):
            yield from _of_cell(study, cell, store)


def _of_cell(study: Study, cell: Cell, store: ReplyStore) -> Iterator[Foreseen]:
    answered: dict[str, StepReplies] = {}
    guessed: set[str] = set()
    for step in study.chain(cell):
        model = study.model(cell, step)
        if model is None:
            return
        exact = guessed.isdisjoint(step.inputs)
        replies = []
        for prompt in build_prompts(study, cell, step, [answered[s] for s in step.inputs]).prompts:
            request = Request(model=model, prompt=prompt, repeat=cell.repeat)
            key = request.key
            reply = known_outcome(request, key, store.get(key)) if exact else None
            yield Foreseen(cell, step.name, request, reply, exact)
            if reply is None:
                guessed.add(step.name)
                reply = Reply(key=key, model_id="", text=f"{key} {_STAND_IN}", finish="stop")
            replies.append(reply)
        answered[step.name] = StepReplies(step=step.name, model=model.name, replies=tuple(replies))
