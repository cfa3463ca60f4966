"""`schemalift export`."""

from pathlib import Path

import click

from schemalift.cli.options import with_study
from schemalift.sharing.archive import export_study
from schemalift.study.study import Study


@click.command()
@click.argument("archive", type=click.Path(dir_okay=False, path_type=Path), default="study.zip")
@click.option("--papers", is_flag=True, help="Include the papers. Check that you may share them.")
@with_study
def export(study: Study, archive: Path, papers: bool) -> None:
    """Write one zip ARCHIVE from which every number is rebuilt offline."""
    if archive.suffix.lower() != ".zip":
        raise click.BadParameter("the archive is a zip file, so end its name with .zip.")
    export_study(study, archive, with_papers=papers)
    click.echo(f"Wrote {archive}, {'with' if papers else 'without'} the papers.")
