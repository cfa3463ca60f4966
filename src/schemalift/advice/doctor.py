"""Checks of a study, its keys and its plugins."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib import metadata
from typing import Literal, NamedTuple

from schemalift.models.keys import missing_key
from schemalift.models.tokens import fits
from schemalift.papers.document import Document
from schemalift.papers.parts import missing_parts
from schemalift.steps.gold import gold_faults
from schemalift.steps.preflight import estimate_cells, obstacles
from schemalift.steps.requests import foresee
from schemalift.steps.text import try_document, unread_pages, unreadable_papers
from schemalift.study.cell import DEFAULT, Cell
from schemalift.study.rows import PASTED
from schemalift.study.study import Study
from schemalift.tables.wording import counted, listed

_PLUGINS = ("llm", "llm-anthropic", "llm-gemini", "llm-ollama")
_MOST_NAMED = 3


class Finding(NamedTuple):
    grade: Literal["ok", "warning", "error"]
    text: str


def examine(study: Study) -> Iterator[Finding]:
    """That the study loaded has already shown its config, schema, gold and models to be sound."""
    axes = {"paper": study.papers, "model": study.rows, "level": study.levels, "cell": study.cells}
    grid = ", ".join(counted(len(values), noun) for noun, values in axes.items())
    yield Finding("ok", f"The study loads: {grid}.")
    yield from (Finding("warning", note) for note in study.notes)
    for check in (_plugins, _papers, _parts, _gold, _keys, _fit, _wording):
        yield from check(study)


def _plugins(_: Study) -> Iterator[Finding]:
    found = []
    for name in _PLUGINS:
        try:
            found.append(f"{name} {metadata.version(name)}")
        except metadata.PackageNotFoundError:
            yield Finding("warning", f"{name} is missing. Install it with `pip install {name}`.")
    yield Finding("ok", f"Plugins: {', '.join(found)}.")


def _papers(study: Study) -> Iterator[Finding]:
    problems = unreadable_papers(study, study.papers)
    yield from (Finding("error", problem) for problem in problems)
    if not problems:
        yield Finding("ok", "Every paper can be read.")


def _parts(study: Study) -> Iterator[Finding]:
    asked = list({part: None for steps in study.chains.values() for s in steps for part in s.part})
    for name, paper in study.papers.items():
        document = try_document(study, name, study.paths.default_text)
        if isinstance(document, Document) and not paper.is_withheld:
            yield from (Finding("warning", each) for each in unread_pages(name, document))
            if missing := missing_parts(document, asked):
                yield Finding("warning", f"{name}: its {listed(missing)} could not be found.")


def _gold(study: Study) -> Iterator[Finding]:
    faults = Counter(paper for paper, *_ in gold_faults(study))
    if faults:
        named = ", ".join(f"{paper} ({count})" for paper, count in faults.most_common(_MOST_NAMED))
        where = "A run lists them in results/gold_checks.tsv."
        yield Finding("warning", f"Gold has {faults.total()} faults, most in {named}. {where}")
    elif study.gold:
        yield Finding("ok", f"Gold for {counted(len(study.gold), 'paper')} passes its checks.")
    elif not study.config.reference_model:
        advice = "After a run, `schemalift draft-gold` gives a start."
        yield Finding("warning", f"No paper has gold, so scores stay empty. {advice}")


def _keys(study: Study) -> Iterator[Finding]:
    cells = () if study.config.offline else study.cells
    blocking = list(obstacles(study, estimate_cells(study, cells)))
    missing = [key for key in dict.fromkeys(map(missing_key, study.models.values())) if key]
    yield from (Finding("error", each) for each in blocking)
    for each in missing:
        if each not in blocking:
            yield Finding("warning", f"{each} It is not needed until a request is new.")
    if not missing:
        yield Finding("ok", "Every model that needs a key has one.")


def _fit(study: Study) -> Iterator[Finding]:
    too_long: dict[str, dict[Cell, None]] = defaultdict(dict)
    for each in foresee(study, (cell for cell in study.cells if cell.repeat == 1)):
        model, prompt = each.request.model, each.request.prompt
        if each.reply.finish == "too_long" if each.reply else not fits(model, prompt):
            too_long[model.name][each.cell] = None
    for name, model in study.models.items():
        if cells := list(too_long[name]):
            named = "; ".join(f"{cell.paper} at {cell.level}" for cell in cells[:_MOST_NAMED])
            fix = "Give page ranges or a lower level"
            fix += "." if study.config.split_long_papers else ", or set `split_long_papers: true`."
            whose = counted(len(cells), "cell")
            cause = f"The prompts of {whose} do not fit {name} and would be too_long"
            yield Finding("warning", f"{cause} ({named}). {fix}")
        elif model.context_tokens:
            yield Finding("ok", f"Every prompt fits {name} ({model.context_tokens:,} tokens).")
        elif model.provider != PASTED:
            fix = "Set `context_tokens` in models.yaml to have prompts checked."
            yield Finding("warning", f"The window of {name} is unknown. {fix}")


def _wording(study: Study) -> Iterator[Finding]:
    if not any(study.contexts.values()):
        return
    for variant, steps in study.chains.items():
        words = " ".join(f"{step.system} {step.prompt}" for step in steps if step.context)
        if not re.search(r"schema", words, re.IGNORECASE):
            which = "The prompt" if variant == DEFAULT else f"The prompt '{variant}'"
            yield Finding(
                "warning",
                f"{which} never asks for the schema, so a model may ignore the context that the "
                "levels add. Add a line such as 'Follow the schema when one is given.'",
            )
