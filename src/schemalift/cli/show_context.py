"""`schemalift show-context`."""

from pathlib import Path

import click

from schemalift.cli.options import with_overrides
from schemalift.models.tokens import estimate_tokens
from schemalift.record import Data
from schemalift.references.kinds import open_reference
from schemalift.schema.context import render_context
from schemalift.schema.levels import choose_levels
from schemalift.schema.source import is_url
from schemalift.study.load import locate, schema_location
from schemalift.study.schema_cache import cached_schema
from schemalift.tables.text import format_table


@click.command("show-context")
@click.option("--level", "-l", multiple=True, help="Show this level. Repeatable.")
@click.option("--schema-path", help="The schema: a path or a URL.")
@click.option("--sizes", is_flag=True, help="Show only the sizes.")
@with_overrides()
def show_context(
    folder: Path,
    overrides: dict[str, Data],
    level: tuple[str, ...],
    schema_path: str | None,
    sizes: bool,
) -> None:
    """Print the schema context of each level, with its size."""
    if schema_path:
        overrides["schema"] = (
            schema_path if is_url(schema_path) else str(Path(schema_path).resolve())
        )
    folder, config, paths = locate(folder, overrides)
    levels = choose_levels(level or config.levels, config.define_levels)
    reference = open_reference(folder, config.claims, config.ground_truth, config.labels)
    location = schema_location(folder, config, reference)
    schema = cached_schema(location, config.root_class, paths.cache).model
    rows = []
    for each in levels:
        context = render_context(schema, each)
        rows.append((each.name, f"{len(context):,}", f"{estimate_tokens(context):,}"))
        if not sizes:
            click.echo("===== {}: {} characters, about {} tokens =====".format(*rows[-1]))
            click.echo(f"{context.strip() or '(no context)'}\n")
    click.echo(format_table(("level", "characters", "tokens (about)"), rows))
