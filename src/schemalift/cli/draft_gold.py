"""`schemalift draft-gold`."""

from pathlib import Path

import click

from schemalift.cli.options import with_study
from schemalift.drafting.drafts import write_drafts
from schemalift.study.study import Study


@click.command("draft-gold")
@click.option(
    "--output",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    show_default="the study's gold folder",
    help="Where to write. Given, papers that have gold get a draft too.",
)
@click.option("--level", "-l", show_default="the one with most context", help="Whose extractions.")
@with_study
def draft_gold(study: Study, output: Path | None, level: str | None) -> None:
    """Write a model-labelled starting file of gold for each paper, from the models' consensus."""
    for line in write_drafts(study, output, level):
        click.echo(line)
    if not study.config.gold:
        click.echo(f"To score against the drafts, set `gold: {output or 'gold'}` in the config.")
