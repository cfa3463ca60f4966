"""Get the replies of one step: from the store, a provider or an extractor."""

from schemalift.errors import SchemaliftError
from schemalift.extractors.run import run_extractor
from schemalift.models.client import Client
from schemalift.models.records import Prompt, Reply, Request
from schemalift.models.store import ReplyStore
from schemalift.once import once
from schemalift.steps.failures import explained
from schemalift.steps.records import StepPrompts, StepReplies
from schemalift.steps.withheld import withheld_replies
from schemalift.study import paths
from schemalift.study.cell import Cell
from schemalift.study.rows import PASTED
from schemalift.study.study import Study


@explained
def call_model(study: Study, cell: Cell, step_name: str) -> None:
    answer = withheld_replies if study.papers[cell.paper].is_withheld else _answer
    answer(study, cell, step_name).write(study.paths.of_cell(paths.REPLY, cell, step_name))


def _answer(study: Study, cell: Cell, step_name: str) -> StepReplies:
    model = study.model(cell, study.step(cell, step_name))
    asked = StepPrompts.read(study.paths.of_cell(paths.PROMPT, cell, step_name))
    replies = tuple(
        ask(study, Request(model=model, prompt=prompt, repeat=cell.repeat))
        if model
        else _extract(study, cell, prompt)
        for prompt in asked.prompts
    )
    return StepReplies(
        step=step_name, model=model.name if model else cell.model, replies=replies, note=asked.note
    )


def ask(study: Study, request: Request) -> Reply:
    if request.model.provider != PASTED:
        return client_of(study).ask(request)
    if reply := ReplyStore(study.paths.replies).get(request.key):
        return reply
    name = request.model.name
    raise SchemaliftError(
        f"Answers of '{name}' are missing. Write its prompts with `schemalift export-prompts "
        f"{name}`, and bring the answers back with `schemalift import-answers`."
    )


@once
def client_of(study: Study) -> Client:
    return Client(
        study.paths.replies,
        study.paths.run_dir,
        study.prices,
        budget_usd=study.config.budget_usd,
        max_in_flight=study.in_flight,
        offline=study.config.offline,
        settings=study.config.calls,
    )


def _extract(study: Study, cell: Cell, prompt: Prompt) -> Reply:
    """An extractor's answer costs nothing to get again, so it is not stored."""
    text = run_extractor(
        study.extractors[cell.model],
        study.folder,
        cell.paper,
        prompt.text,
        study.schema_model,
        study.levels[cell.level],
    )
    return Reply(key="", model_id=cell.model, text=text, finish="stop")
