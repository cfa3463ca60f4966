"""`schemalift doctor`."""

import sys

import click

from schemalift.advice.doctor import examine
from schemalift.cli.options import with_grid
from schemalift.study.study import Study


@click.command()
@with_grid
def doctor(study: Study) -> None:
    """Check the study, keys, plugins and whether each prompt fits, with no call.

    Exits with 1 when something would make a run fail.
    """
    grades = set()
    for finding in examine(study):
        grades.add(finding.grade)
        click.echo(f"{finding.grade:<8}{finding.text}")
    sys.exit(1 if "error" in grades else 0)
