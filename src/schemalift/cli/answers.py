"""`schemalift export-prompts`, `export-answers` and `import-answers`."""

from pathlib import Path

import click

from schemalift.cli.options import with_study
from schemalift.errors import SchemaliftError
from schemalift.sharing import answers
from schemalift.study.names import model_folder
from schemalift.study.study import Study

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("export-prompts")
@click.argument("model")
@click.option("--output", "-o", type=_FOLDER, show_default="prompts/MODEL", help="Where to write.")
@with_study
def export_prompts(study: Study, model: str, output: Path | None) -> None:
    """Write MODEL's exact prompts, one file each, to paste into a model that runs elsewhere."""
    folder = output or study.folder / "prompts" / model_folder(model)
    written = answers.export_prompts(study, model, folder)
    click.echo(
        f"Wrote {len(written)} prompts to {folder}. Save the answer to each "
        f"NAME{answers.PROMPT_ENDING} beside it as NAME{answers.ANSWER_ENDING}, "
        "then import the folder with `schemalift import-answers`."
    )


@click.command("export-answers")
@click.argument("models", metavar="[MODEL]...", nargs=-1)
@click.option("--output", "-o", type=_FOLDER, show_default="answers", help="Where to write.")
@with_study
def export_answers(study: Study, models: tuple[str, ...], output: Path | None) -> None:
    """Write one file per model, holding its answer for every paper."""
    counts = []
    for model in models or dict.fromkeys(cell.model for cell in study.cells):
        path = (output or study.folder / "answers") / f"{model_folder(model)}.yaml"
        counts.append(answers.export_answers(study, model, path))
        click.echo(f"{path}: {counts[-1]} answers" if counts[-1] else f"{model}: no answers yet")
    if not any(counts):
        raise SchemaliftError("There is no result from today's inputs. Run `schemalift run`.")


@click.command("import-answers")
@click.argument("model")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--replace", is_flag=True, help="Overwrite answers that were imported before.")
@with_study
def import_answers(study: Study, model: str, source: Path, replace: bool) -> None:
    """Store the answers in SOURCE as those of the pasted MODEL.

    SOURCE is a folder from export-prompts, a file from export-answers, or a YAML or JSON map from
    each paper to its answer.
    """
    count = answers.import_answers(study, model, source, replace=replace)
    click.echo(f"Imported {count} answers as {model}. `schemalift run` scores them.")
