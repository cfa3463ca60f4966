"""`schemalift run` and `run-all`."""

from pathlib import Path

import click

from schemalift.cli.launch import become_snakemake
from schemalift.cli.options import with_overrides
from schemalift.record import Data


@click.command()
@with_overrides(grid=True)
@click.argument("snakemake_args", nargs=-1)
def run(folder: Path, overrides: dict[str, Data], snakemake_args: tuple[str, ...]) -> None:
    """Run the grid, or what is stale in it.

    Arguments after `--` go to Snakemake, such as `-- --dry-run` or `-- --profile profiles/slurm`.
    """
    become_snakemake(folder, overrides, snakemake_args)


run_all = click.Command(
    "run-all", callback=run.callback, params=run.params, help="The same as `run`."
)
