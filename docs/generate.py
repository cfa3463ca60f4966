"""Write the command and config references from the code: `python docs/generate.py`."""

import ast
import inspect
import json
from itertools import pairwise
from pathlib import Path
from typing import get_args

import click
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from schemalift.cli import main
from schemalift.study.catalogue import Catalogue
from schemalift.study.chain import Template
from schemalift.study.config import Config

CHECKOUT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- Written by docs/generate.py. Edit the code, not this file. -->"
CONFIG_INTRO = """\
# Settings

A study has three files of settings. Paths in them are relative to the study, and an unknown key
is an error. Any key of `config/config.yaml` can be set for one run: `snakemake --cores 4
results/all --config tier=cheap repeats=3`, or `schemalift run --config repeats=3`.
"""


def commands():
    widths = {"terminal_width": 96, "max_content_width": 96}
    top = click.Context(main, info_name="schemalift", **widths, **main.context_settings)
    yield f"{NOTICE}\n\n# Commands\n"
    yield (
        "Commands that read results, such as `check` and `export`, see the study as its last run "
        "did, with that run's `--model`, `--level` or `--config`.\n"
    )
    for name in main.list_commands(top):
        command = main.get_command(top, name)
        usage = command.get_help(click.Context(command, info_name=name, parent=top))
        yield f"## {name}\n\n```text\n{usage}\n```\n"


def settings():
    yield f"{NOTICE}\n\n{CONFIG_INTRO}"
    files = {"config/config.yaml": Config, "models.yaml": Catalogue, "extract.yaml": Template}
    described = {}
    for name, kind in files.items():
        yield f"## {name}\n"
        yield from tables(kind, "", described)


def tables(kind, prefix, described):
    kind.model_rebuild()
    rows, nested = ["| key | default | meaning |", "| --- | --- | --- |"], []
    meanings = dict(docstrings(kind))
    for name, field in kind.model_fields.items():
        key = field.alias or name
        if name not in meanings:
            raise SystemExit(f"{kind.__name__}.{name} has no docstring")
        meaning = " ".join(meanings[name].split()).replace("|", "\\|")
        inner = next(records_in(field.annotation), None)
        if inner in described:
            meaning += f" Keys as under `{described[inner]}`."
        elif inner:
            described[inner] = prefix + key
            nested.append((inner, prefix + key))
        rows.append(f"| `{key}` | {'' if inner else default_of(field)} | {meaning} |")
    yield "\n".join(rows) + "\n"
    for inner, key in nested:
        yield f"### Under `{key}`\n\n{' '.join((inner.__doc__ or '').split())}\n"
        yield from tables(inner, f"{key}.", described)


def docstrings(kind):
    """Of each field. Pydantic can read them too, but would do so at every start of a run."""
    for base in reversed(kind.__mro__[: kind.__mro__.index(BaseModel)]):
        for field, after in pairwise(ast.parse(inspect.getsource(base)).body[0].body):
            if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                yield field.target.id, after.value.value


def default_of(field):
    if field.is_required():
        return "required"
    value = to_jsonable_python(field.get_default(call_default_factory=True))
    return "" if value in (None, "", [], {}) else f"`{json.dumps(value).replace(chr(34), '')}`"


def records_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from records_in(argument)


def pages():
    return {
        CHECKOUT / "docs/commands.md": "\n".join(commands()),
        CHECKOUT / "config/README.md": "\n".join(settings()),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
