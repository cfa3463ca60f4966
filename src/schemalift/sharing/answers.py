"""Prompts to paste into a model that runs elsewhere, and answers as files."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from schemalift import files
from schemalift.errors import InputError
from schemalift.models.records import Finish, Prompt, Reply
from schemalift.models.store import ReplyStore
from schemalift.parsing.datafile import dump_yaml, read_data
from schemalift.record import Data, Record
from schemalift.spelling import suggest
from schemalift.steps.collect import cell_detail
from schemalift.steps.leftovers import forget
from schemalift.steps.lifecycle import lock_study
from schemalift.steps.parse import replies_of
from schemalift.steps.requests import Foreseen, foresee
from schemalift.study.catalogue import FILE
from schemalift.study.cell import Cell
from schemalift.study.rows import PASTED
from schemalift.study.study import Study
from schemalift.study.validation import validate

PROMPT_ENDING, ANSWER_ENDING = ".prompt.txt", ".answer.txt"


class Answer(Record):
    answer: str
    finish: Finish = "stop"
    prompt_digest: str = ""
    """Of the prompt that was answered, so that it cannot be passed off for another."""


class AnswerFile(Record):
    """Every answer of one model."""

    format: Literal[1, "1"] = 1
    """A user's file is read with every scalar as text."""
    model: str = ""
    answers: dict[str, Answer]
    """By `<level>/<paper>`, with other axes before it and a chain's step after it."""


def export_prompts(study: Study, model: str, folder: Path) -> list[Path]:
    """One file per request. A chain's later steps appear once the earlier ones are answered."""
    written = []
    for name, foreseen in _requests(study, model).items():
        path = folder / f"{name}{PROMPT_ENDING}"
        text = as_pasted(foreseen.request.prompt)
        answer = folder / f"{name}{ANSWER_ENDING}"
        if answer.exists() and path.exists() and _digest(files.read_text(path)) != _digest(text):
            fix = "Move it away, or export to another folder with --output."
            raise InputError(answer, "it answers an earlier prompt", fix)
        files.write_text(path, text)
        written.append(path)
    return written


def export_answers(study: Study, model: str, path: Path) -> int:
    answers = dict(_answers(study, model))
    if answers:
        content = AnswerFile(model=model, answers=answers)
        files.write_text(path, dump_yaml(content.model_dump(mode="json")))
    return len(answers)


def import_answers(study: Study, model: str, source: Path, *, replace: bool = False) -> int:
    """Store answers as replies with no usage and no duration, so that only quality is scored."""
    if model not in study.models or study.models[model].provider != PASTED:
        fix = f"Add `- {{name: {model}, pasted: true}}` to the study's models."
        raise InputError(study.folder / FILE, f"'{model}' is no pasted model", fix)
    lock_study(study.paths.lock)
    waiting = _read_folder(source) if source.is_dir() else _read_file(study, source)
    if not waiting:
        raise InputError(source, "it holds no answer", f"Save each as <paper>{ANSWER_ENDING}.")
    store, total = ReplyStore(study.paths.replies), len(waiting)
    while waiting:
        requests = _requests(study, model)
        ready = {name: waiting.pop(name) for name in list(waiting) if name in requests}
        if not ready:
            name = min(waiting)
            raise InputError(source, f"the study asks nothing as '{name}'", suggest(name, requests))
        for name, answer in ready.items():
            _check(source, name, answer, requests[name], replace)
        for name, answer in ready.items():
            _store(study, store, requests[name], answer)
    return total


def as_pasted(prompt: Prompt) -> str:
    """A chat window has no place for a system text, so it comes first."""
    return f"{prompt.system}\n\n{prompt.text}" if prompt.system else prompt.text


def _digest(text: str) -> str:
    return files.digest(text.split())[:16]


def _name(study: Study, cell: Cell, step: str) -> str:
    by, level, _, paper = study.paths.wildcards(cell)
    return f"{by}{level}/{paper}" + (f"/{step}" if len(study.chain(cell)) > 1 else "")


def _cells(study: Study, model: str) -> list[Cell]:
    known = dict.fromkeys(cell.model for cell in study.cells)
    if model not in known:
        raise InputError(model, "it is not a model of this study", suggest(model, known))
    return [cell for cell in study.cells if cell.model == model]


def _requests(study: Study, model: str) -> dict[str, Foreseen]:
    return {
        _name(study, each.cell, each.step): each
        for each in foresee(study, _cells(study, model))
        if each.exact and each.request.model.name == model
    }


def _answers(study: Study, model: str) -> Iterator[tuple[str, Answer]]:
    for cell in _cells(study, model):
        if (detail := cell_detail(study, cell)) is None:
            continue
        prompts = {each.step: _digest(as_pasted(each.prompt)) for each in detail.exchanges}
        steps = replies_of(study, cell)
        for step in (step for step in steps if step.model == model and step.replies):
            is_whole = len(step.replies) == 1
            merged = dump_yaml(detail.extraction) if step is steps[-1] else step.text
            yield (
                _name(study, cell, step.step),
                Answer(
                    answer=step.replies[0].text if is_whole else merged,
                    finish=step.replies[0].finish if is_whole else "stop",
                    prompt_digest=prompts.get(step.step, "")
                    if is_whole and model in study.models
                    else "",
                ),
            )


def _read_folder(folder: Path) -> dict[str, Answer]:
    answers = {}
    for path in sorted(folder.rglob(f"*{ANSWER_ENDING}")):
        name = path.relative_to(folder).as_posix().removesuffix(ANSWER_ENDING)
        prompt = folder / f"{name}{PROMPT_ENDING}"
        digest = _digest(files.read_text(prompt)) if prompt.exists() else ""
        answers[name] = Answer(answer=files.read_text(path), prompt_digest=digest)
    return answers


def _read_file(study: Study, path: Path) -> dict[str, Answer]:
    """A file from `export-answers`, or a plain map from each paper to its answer."""
    data = read_data(path)
    if not isinstance(data, Mapping) or "answers" in data:
        return dict(validate(AnswerFile, data, path).answers)
    level = f"{next(iter(study.levels))}/" if len(study.levels) == 1 else ""
    return {
        name if "/" in name else level + name: Answer(answer=_as_text(answer))
        for name, answer in ((str(key), value) for key, value in data.items())
    }


def _as_text(answer: Data) -> str:
    return answer if isinstance(answer, str) else dump_yaml(answer)


def _check(source: Path, name: str, answer: Answer, asked: Foreseen, replace: bool) -> None:
    if answer.prompt_digest not in ("", _digest(as_pasted(asked.request.prompt))):
        fix = "Export the prompts again, and paste the new ones."
        raise InputError(source, f"'{name}' answers another prompt than today's", fix)
    if asked.reply and asked.reply.text != answer.answer and not replace:
        fix = "Pass --replace to overwrite it."
        raise InputError(source, f"another answer to '{name}' is already stored", fix)


def _store(study: Study, store: ReplyStore, asked: Foreseen, answer: Answer) -> None:
    if asked.reply and asked.reply.text == answer.answer:
        return
    forget(study, [asked.cell])
    store.put(
        Reply(
            key=asked.request.key,
            model_id=asked.request.model.model_id,
            text=answer.answer,
            finish=answer.finish,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
        )
    )
