"""`schemalift init`."""

import shlex
from pathlib import Path

import click

from schemalift.study.create import create_study


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--example", metavar="NAME", help="Start from this study of examples/.")
@click.option("--schema", help="Your LinkML or JSON Schema: a path or a URL.")
@click.option("--papers", type=click.Path(path_type=Path), help="Your folder or sheet of papers.")
def init(directory: Path, example: str | None, schema: str | None, papers: Path | None) -> None:
    """Make a study in DIR. With no option, it is the bundled example, which spends nothing."""
    create_study(directory, example, schema, papers)
    click.echo(f"Made a study in {directory}. Next:\n\n  cd {shlex.quote(str(directory))}")
    if example:
        click.echo("  cat README.md")
    elif schema or papers:
        click.echo(
            "  (say what to extract in extract.yaml, and choose models in config/config.yaml)"
        )
        click.echo("  schemalift doctor")
    click.echo("  snakemake --cores 4 results/all")
