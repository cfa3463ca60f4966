"""`schemalift compare`."""

import click

from schemalift.cli.options import with_study
from schemalift.compare.comparison import compare_runs
from schemalift.compare.render import FORMATS, render
from schemalift.compare.snapshots import load_snapshot
from schemalift.steps.collect import finished_run
from schemalift.study.study import Study

CURRENT = "the current run"

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS, case_sensitive=False),
    default="text",
    show_default=True,
    help="How to print the result.",
)


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@format_option
@with_study
def compare(study: Study, a: str, b: str | None, output_format: str) -> None:
    """Show what moved from snapshot A to snapshot B, or to the current run."""
    before = load_snapshot(study.folder, a)
    after = finished_run(study) if b is None else load_snapshot(study.folder, b)
    click.echo(render(compare_runs(before, after, (a, b or CURRENT)), output_format))
