"""`schemalift score`: one extraction against one gold file, with no study."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click
from pydantic import ValidationError

from schemalift import files
from schemalift.errors import InputError
from schemalift.papers.document import Page
from schemalift.parsing.datafile import read_settings
from schemalift.parsing.reply import parse_reply
from schemalift.record import Data
from schemalift.references.gold import load_gold
from schemalift.references.overrules import load_overrules
from schemalift.references.synonyms import load_synonyms
from schemalift.schema.load import load_schema
from schemalift.scoring.records import Counts, Fact, Score
from schemalift.scoring.score import score as score_extraction
from schemalift.scoring.settings import ScoringSettings, SlotRule
from schemalift.spelling import suggest
from schemalift.tables.text import format_table

F = TypeVar("F", bound=Callable[..., object])

FILE = click.Path(path_type=Path)
_MOST_FAULTS = 20
_WIDEST_VALUE = 60


def scoring_options(command: F) -> F:
    """`--settings` and `--synonyms`, which `read_scoring_settings` takes."""
    settings = "A study's config.yaml, or a file with what its `scoring:` key would hold."
    command = click.option("--synonyms", type=FILE, help="A file of accepted synonyms.")(command)
    return click.option("--settings", type=FILE, help=settings)(command)


def read_scoring_settings(path: Path | None, synonyms: Path | None) -> ScoringSettings:
    data = (read_settings(path) if path else None) or {}
    if isinstance(data, dict) and data.keys() & {"scoring", "schema", "papers"}:
        data = data.get("scoring") or {}
    try:
        settings = ScoringSettings.model_validate(data)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        key = ".".join(map(str, error["loc"])) or "the file"
        if error["type"] == "extra_forbidden":
            known = (SlotRule if len(error["loc"]) > 1 else ScoringSettings).model_fields
            fix = suggest(str(error["loc"][-1]), known)
            raise InputError(str(path), f"unknown key '{key}'", fix) from None
        raise InputError(str(path), f"{key}: {error['msg']}", "Correct it.") from None
    more = load_synonyms(synonyms) if synonyms else ()
    return settings.model_copy(update={"synonyms": (*settings.synonyms, *more)})


def clip(value: str | None) -> str:
    """A value on one line, with nothing in it that a terminal would act on."""
    text = "".join(c if c.isprintable() else " " for c in value or "")
    return text if len(text) <= _WIDEST_VALUE else f"{text[: _WIDEST_VALUE - 1]}…"


@click.command()
@click.option("--schema", required=True, help="A LinkML schema or a JSON Schema.")
@click.option("--root-class", help="The class of the top object, if the schema has no tree_root.")
@click.option("--gold", required=True, type=FILE, help="The paper's gold.")
@click.option("--pred", required=True, type=FILE, help="An extraction, or a model's whole reply.")
@click.option("--paper", type=FILE, help="The paper, to split recall by source and show passages.")
@scoring_options
@click.option("--overrules", type=FILE, help="Overruled verdicts, by the gold file's name.")
@click.option("--facts", is_flag=True, help="List every fact with its verdict.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def score(
    schema: str,
    root_class: str | None,
    gold: Path,
    pred: Path,
    paper: Path | None,
    settings: Path | None,
    synonyms: Path | None,
    overrules: Path | None,
    facts: bool,
    as_json: bool,
) -> None:
    """Score one extraction against gold."""
    scoring = read_scoring_settings(settings, synonyms)
    model = load_schema(schema, root_class).model
    scoring.check_slots(model, str(settings))
    reference = load_gold(gold, model)
    parsed = parse_reply(files.read_text(pred), model)
    rules = load_overrules(overrules).get(gold.stem, ()) if overrules else ()
    result = score_extraction(
        reference,
        parsed.data,
        model,
        scoring,
        pages=_pages(paper),
        overrules=[rule for rule in rules if rule.applies_to("", "")],
    )
    if as_json:
        about = {"status": parsed.status, "signature": scoring.signature()}
        click.echo(json.dumps(_as_data(result, facts) | about, indent=2))
    else:
        click.echo(_as_text(result, facts))
        click.echo(f"\nThe extraction was read with status {parsed.status}. {scoring.signature()}")


def _pages(paper: Path | None) -> tuple[Page, ...]:
    if not paper:
        return ()
    from schemalift.papers.read import read_paper

    return read_paper(paper).pages


def _as_data(result: Score, with_facts: bool) -> dict[str, Data]:
    groups = result.model_dump(include={"by_class", "by_slot", "by_source"})
    return {
        **result.metrics(),
        "counts": result.total.model_dump(),
        "measurement_counts": result.measurements.model_dump(),
        "fact_recall_counts": {"found": result.values.correct, "gold": result.values.gold},
        "verdicts": dict(Counter(fact.verdict for fact in result.facts)),
        **groups,
        **(result.model_dump(include={"facts"}) if with_facts else {}),
    }


def _as_text(result: Score, all_facts: bool) -> str:
    groups = {"all facts": result.total}
    if result.measurements.gold:
        groups["measurements"] = result.measurements
    groups |= {f"  {name}": counts for name, counts in result.by_class.items()}
    header = ("", "precision", "recall", "f1", "correct", "extracted", "gold")
    parts = [format_table(header, (_row(name, counts) for name, counts in groups.items()))]
    recalls = {"fact_recall": result.values} | {
        f"recall by source, {name}": counts for name, counts in result.by_source.items()
    }
    parts.append(
        "\n".join(f"{n}: {_share(c.recall)} ({c.correct} of {c.gold})" for n, c in recalls.items())
    )
    listed = [
        fact for fact in result.facts if all_facts or fact.verdict != "correct" or fact.reason
    ]
    lines = [_line(fact) for fact in (listed if all_facts else listed[:_MOST_FAULTS])]
    if len(listed) > len(lines):
        lines.append(f"… and {len(listed) - len(lines)} more. --facts lists them all.")
    return "\n\n".join(filter(None, [*parts, "\n".join(lines)]))


def _row(name: str, counts: Counts) -> list[object]:
    shares = map(_share, (counts.precision, counts.recall, counts.f1))
    return [name, *shares, counts.correct, counts.extracted, counts.gold]


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.3f}"


def _line(fact: Fact) -> str:
    values = " / ".join(clip(value) for value in (fact.gold, fact.extracted) if value)
    notes = "; ".join(filter(None, (fact.reason, f"page {fact.page}" if fact.page else "")))
    path = fact.gold_path or fact.extracted_path
    return f"{fact.verdict:<12}{path}: {values}" + (f" ({notes})" if notes else "")
