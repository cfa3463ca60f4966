"""`schemalift coverage`."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from schemalift.errors import InputError
from schemalift.papers.read import read_paper
from schemalift.record import Data
from schemalift.references.claims.coverage import Coverage, measure_coverage, read_extractions


@click.command()
@click.argument("paper", type=click.Path(path_type=Path))
@click.argument("extractions", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def coverage(paper: Path, extractions: tuple[Path, ...], as_json: bool) -> None:
    """List the figures, panels and tables of a paper that no extraction mentions.

    PAPER is a PDF, JATS or text file. Each of EXTRACTIONS is a YAML or JSON file in any schema,
    or a folder of such files or of claim files.
    """
    data = [extraction for path in extractions for extraction in read_extractions(path)]
    result = measure_coverage(read_paper(paper), data)
    if not result.items:
        fix = "Give the full paper, as PDF or JATS XML."
        raise InputError(paper, "no caption of a figure or table was found in it", fix)
    if as_json:
        click.echo(json.dumps(_as_data(result), indent=2))
    else:
        click.echo("\n".join(_lines(result)))


def _as_data(result: Coverage) -> Data:
    missing = [item for item in result.items if not item.mentioned]
    return {
        "format": 1,
        "coverage": result.covered / result.total,
        "covered": result.covered,
        "total": result.total,
        "missing_figures": [item.name for item in missing if item.kind == "figure"],
        "missing_tables": [item.name for item in missing if item.kind == "table"],
        "missing_panels": [panel for item in result.items for panel in item.missing_panels],
        **result.model_dump(mode="json"),
    }


def _lines(result: Coverage) -> Iterator[str]:
    share = result.covered / result.total
    yield f"{result.covered} of {result.total} panels, figures and tables mentioned ({share:.0%})."
    if result.covered < result.total:
        yield "\nNot mentioned:"
    for item in result.items:
        name = ", ".join(item.missing_panels) if item.mentioned else item.name
        if name:
            yield f"  {name}  {textwrap.shorten(item.caption, 70, placeholder=' …')}"
    if result.not_in_paper:
        yield f"\nMentioned, with no caption in the paper: {', '.join(result.not_in_paper)}"
