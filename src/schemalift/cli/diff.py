"""`schemalift diff`: two extractions, with no gold."""

import json
from collections import Counter
from pathlib import Path

import click

from schemalift import files
from schemalift.cli.score import FILE, clip, read_scoring_settings, scoring_options
from schemalift.errors import InputError
from schemalift.parsing.datafile import read_data
from schemalift.parsing.reply import parse_reply
from schemalift.record import Data
from schemalift.schema.load import load_schema
from schemalift.schema.model import Schema
from schemalift.scoring.diff import Change
from schemalift.scoring.diff import diff as find_changes

_MARKS = {"added": "+", "removed": "-", "changed": "~"}
_HEADINGS = {"object": "Objects", "link": "Links", "value": "Values"}


class _Trouble(click.ClickException):
    exit_code = 2  # as in diff(1), since 1 means that the files differ


@click.command()
@click.argument("a", type=FILE)
@click.argument("b", type=FILE)
@click.option("--schema", help="A LinkML schema or a JSON Schema. Without one, keys are the guide.")
@click.option("--root-class", help="The class of the top object, if the schema has no tree_root.")
@scoring_options
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def diff(
    a: Path,
    b: Path,
    schema: str | None,
    root_class: str | None,
    settings: Path | None,
    synonyms: Path | None,
    as_json: bool,
) -> None:
    """Compare two extractions, object by object and link by link.

    Exits 0 when they say the same, 1 when they do not, and 2 when one cannot be read.
    """
    try:
        scoring = read_scoring_settings(settings, synonyms)
        model = load_schema(schema, root_class).model if schema else None
        if model:
            scoring.check_slots(model, str(settings))
        changes = find_changes(_read(a, model), _read(b, model), model, scoring)
    except InputError as error:
        raise _Trouble(str(error)) from None
    if as_json:
        listed = [change.model_dump() for change in changes]
        click.echo(json.dumps({"equal": not changes, "changes": listed}, indent=2))
    elif changes:
        click.echo(_as_text(changes))
    if changes:
        raise SystemExit(1)


def _read(path: Path, schema: Schema | None) -> Data:
    """With a schema, a model's whole reply will do."""
    parsed = parse_reply(files.read_text(path), schema) if schema else None
    data = parsed.data if parsed and parsed.status != "unparseable" else read_data(path)
    if isinstance(data, str):
        raise InputError(path, "it holds text, not an extraction", "Give a YAML or JSON file.")
    return data


def _as_text(changes: tuple[Change, ...]) -> str:
    lines = []
    for what, heading in _HEADINGS.items():
        if own := [change for change in changes if change.what == what]:
            lines += [heading, *map(_line, own), ""]
    counts: Counter[str] = Counter(change.kind for change in changes)
    return "\n".join([*lines, ", ".join(f"{counts[kind]} {kind}" for kind in _MARKS)])


def _line(change: Change) -> str:
    values = " => ".join(clip(value) for value in (change.before, change.after) if value)
    subject = " ".join(filter(None, (change.class_name, clip(change.subject))))
    if change.kind == "changed" or change.subject != (change.before or change.after):
        subject = f"{subject}: {clip(change.slot)} {values}".removeprefix(": ")
    return f"  {_MARKS[change.kind]} {subject}  [{change.path_a or change.path_b}]"
