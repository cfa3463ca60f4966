"""`schemalift plan`."""

import click

from schemalift.advice.plan import plan as describe_plan
from schemalift.cli.options import with_grid
from schemalift.study.study import Study


@click.command()
@with_grid
def plan(study: Study) -> None:
    """Say what is stale and why, what a run would cost, and what the gold can settle."""
    click.echo(describe_plan(study))
