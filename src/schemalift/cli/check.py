"""`schemalift check`."""

import click

from schemalift.cli.compare import CURRENT, format_option
from schemalift.cli.options import with_study
from schemalift.compare.checking import check_run
from schemalift.compare.comparison import compare_runs
from schemalift.compare.render import render
from schemalift.compare.snapshots import load_snapshot
from schemalift.steps.collect import finished_run
from schemalift.study.study import Study


@click.command()
@click.option("--against", metavar="NAME", help="Also fail on a regression from this snapshot.")
@format_option
@with_study
def check(study: Study, against: str | None, output_format: str) -> None:
    """Exit 1 on a failed threshold, a significant regression or an incomplete run."""
    run = finished_run(study)
    comparison = None
    if against is not None:
        comparison = compare_runs(load_snapshot(study.folder, against), run, (against, CURRENT))
    result = check_run(run, study.config.thresholds, comparison)
    click.echo(render(result, output_format))
    if not result.passed:
        raise click.exceptions.Exit(1)
