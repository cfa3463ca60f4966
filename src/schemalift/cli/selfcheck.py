"""`schemalift selfcheck`."""

import json
from collections.abc import Mapping

import click

from schemalift.references.selfcheck import run
from schemalift.tables.text import format_table


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def selfcheck(as_json: bool) -> None:
    """Check the scorer and the match rules on synthetic cases with known answers.

    It needs no model, key or network. Exits with 1 when a figure is off.
    """
    result = run.selfcheck()
    if as_json:
        cases = [{**case.model_dump(), "passed": case.passed} for case in result.cases]
        click.echo(json.dumps({"format": 1, "passed": result.passed, "cases": cases}, indent=2))
    else:
        rows = [
            (
                case.group,
                case.name,
                case.error or _spell(case.found),
                "ok" if case.passed else f"FAILED: expected {_spell(case.expected)}",
            )
            for case in result.cases
        ]
        click.echo(format_table(("reference", "case", "found", "result"), rows))
        total = len(result.cases)
        click.echo(f"\n{total - len(result.failed)} of {total} cases give the known answer.")
    if not result.passed:
        raise SystemExit(1)


def _spell(figures: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in figures.items())
