"""`schemalift snapshot`."""

import click

from schemalift.cli.options import with_study
from schemalift.compare.snapshots import save_snapshot
from schemalift.steps.collect import finished_run
from schemalift.study.study import Study


@click.command()
@click.argument("name")
@click.option("--force", is_flag=True, help="Replace a snapshot of the same name.")
@with_study
def snapshot(study: Study, name: str, force: bool) -> None:
    """Keep the current run's scores and inputs as snapshots/NAME.json."""
    run = finished_run(study)
    path = save_snapshot(study.folder, name, run, replace=force)
    click.echo(f"Kept the scores and inputs of this run in {path}")
