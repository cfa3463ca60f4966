"""The options with which commands name a study and change its config."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import click
import yaml

from schemalift.record import Data

Command: TypeAlias = Callable[..., Any]

directory_option = click.option(
    "--directory",
    "-d",
    type=click.Path(file_okay=False, exists=True, path_type=Path),
    default=Path(),
    help="The study's folder.",
    show_default="the current one",
)
_STUDY_OPTIONS = (
    directory_option,
    click.option("--config", multiple=True, metavar="KEY=VALUE", help="Set a config key."),
    click.option("--results-dir", type=click.Path(file_okay=False), help="Where results go."),
)
_GRID_OPTIONS = (
    click.option("--level", "-l", multiple=True, help="Run this level. Repeatable."),
    click.option("--tier", "-t", help="Run this tier of models.yaml."),
    click.option("--model", "-m", multiple=True, help="Run this model. Repeatable."),
    click.option("--paper", multiple=True, help="Run only this paper. Repeatable."),
    click.option("--pdf", type=click.Path(), help="Run this file in place of the study's papers."),
    click.option("--paper-slug", help="The name of the --pdf paper.", show_default="its stem"),
    click.option("--schema-path", help="The schema: a path or a URL."),
    click.option("--ground-truth", type=click.Path(), help="Score against this file of labels."),
)


def with_overrides(*, grid: bool = False) -> Callable[[Command], Command]:
    """Pass `folder` and `overrides` to a command."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(
            directory: Path, config: tuple[str, ...], results_dir: str | None, **given: Any
        ) -> Any:
            overrides = dict(map(_setting, config))
            if results_dir:
                overrides["results_dir"] = _from_study(directory, results_dir)
            if grid:
                overrides |= _take_grid(directory, given)
            return command(folder=directory, overrides=overrides, **given)

        for option in reversed((*(_GRID_OPTIONS if grid else ()), *_STUDY_OPTIONS)):
            option(wrapper)
        return wrapper

    return decorate


def with_grid(command: Command) -> Command:
    """Pass `study`, as a run with the same options would see it."""
    return with_overrides(grid=True)(_loading(command, as_last_run=False))


def with_study(command: Command) -> Command:
    """Pass `study` to a command that reads results: the last run's overrides still hold."""
    return with_overrides()(_loading(command, as_last_run=True))


def _loading(command: Command, *, as_last_run: bool) -> Command:
    @functools.wraps(command)
    def wrapper(folder: Path, overrides: dict[str, Data], **given: Any) -> Any:
        from schemalift.study.last_run import load_as_last_run
        from schemalift.study.load import load_study

        load = load_as_last_run if as_last_run else load_study
        return command(study=load(folder, overrides), **given)

    return wrapper


def _setting(text: str) -> tuple[str, Data]:
    key, equals, value = text.partition("=")
    if not equals:
        raise click.BadParameter(f"'{text}' is not KEY=VALUE.", param_hint="--config")
    try:
        return key, yaml.safe_load(value)
    except yaml.YAMLError:
        return key, value


def _take_grid(folder: Path, given: dict[str, Any]) -> dict[str, Data]:
    pdf, slug = given.pop("pdf"), given.pop("paper_slug")
    if slug and not pdf:
        raise click.UsageError("--paper-slug names the file that --pdf gives. Use --paper instead.")
    overrides = {
        "levels": list(given.pop("level")),
        "tier": given.pop("tier"),
        "models": list(given.pop("model")),
        "only_papers": list(given.pop("paper")),
        "papers": pdf and {slug or Path(pdf).stem: _from_study(folder, pdf)},
        "schema": _from_study(folder, given.pop("schema_path")),
        "ground_truth": _from_study(folder, given.pop("ground_truth")),
    }
    if overrides["tier"] and overrides["models"]:
        raise click.UsageError("Give --tier or --model, not both.")
    return {key: value for key, value in overrides.items() if value}


def _from_study(folder: Path, path: str | None) -> str | None:
    """A path on the command line is relative to where the user stands, not to the study."""
    if not path or "://" in path or folder.resolve() == Path.cwd():
        return path
    return str(Path(path).absolute())
