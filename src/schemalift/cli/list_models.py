"""`schemalift list-models`."""

from pathlib import Path

import click

from schemalift.cli.options import directory_option
from schemalift.errors import InputError
from schemalift.extractors.spec import BASELINE
from schemalift.models.keys import missing_key
from schemalift.models.plugins import Plugins
from schemalift.models.prices import Prices
from schemalift.models.records import Model
from schemalift.models.resolve import resolve_model
from schemalift.study.catalogue import FILE, Catalogue, Entry, load_catalogue

_HEADER = ("model", "tiers", "provider", "$/M in", "$/M out", "key")


@click.command("list-models")
@directory_option
@click.option("--tier", "-t", help="List only this tier.")
def list_models(directory: Path, tier: str | None) -> None:
    """List the models of models.yaml: tiers, price, and whether a key is there."""
    from schemalift.tables.text import format_table

    catalogue = load_catalogue(directory)
    entries = catalogue.entries if tier is None else catalogue.choose((), tier)
    if not entries:
        fix = "List some under `models:`, or name the study's folder with --directory."
        raise InputError(directory / FILE, "it is absent or lists no model", fix)
    prices, plugins = Prices(catalogue.pricing), Plugins()
    rows, advice = [], []
    for name in dict.fromkeys(entry.name for entry in entries):
        facts, problem = _describe(catalogue.entry(name), prices, plugins)
        rows.append([name, _tiers(catalogue, name), *facts])
        advice.append(problem)
    click.echo(format_table(_HEADER, rows))
    if fixes := list(dict.fromkeys(filter(None, advice))):
        click.echo("\n" + "\n".join(fixes))


def _tiers(catalogue: Catalogue, name: str) -> str:
    lists = [("default", catalogue.models), *catalogue.tiers.items()]
    return ", ".join(tier for tier, entries in lists if any(e.name == name for e in entries))


def _describe(entry: Entry, prices: Prices, plugins: Plugins) -> tuple[list[str], str | None]:
    """The provider, the two prices and the state of the key; and what to mend, if anything."""
    if entry.pasted or entry.callable or entry.folder or entry.name == BASELINE:
        return ["pasted" if entry.pasted else "no model", "", "", "not needed"], None
    try:
        model = resolve_model(entry.spec, plugins)
        fix = missing_key(model)
    except InputError as error:
        return ["unresolved", *_price(prices, Model.unresolved(entry.name)), "unknown"], str(error)
    key = "missing" if fix else "found" if model.key_name else "not needed"
    return [model.provider, *_price(prices, model), key], fix


def _price(prices: Prices, model: Model) -> list[str]:
    pair = prices.per_million(model)
    return [f"{usd:.3f}".removesuffix("0") for usd in pair] if pair else ["unknown"] * 2
