"""The Python API. Each function imports what it needs, so that `import schemalift` stays quick."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from schemalift.errors import SchemaliftError

if TYPE_CHECKING:
    import pandas as pd

    from schemalift.references.labels.evaluate import LabelScores
    from schemalift.references.selfcheck.run import SelfCheck


def run(study: Path | str = ".", **config: Any) -> bool:
    """Run a study through Snakemake. Keywords set config keys. True when every cell has an outcome.

    Raises SchemaliftError, before any call, when the study has a fault.
    """
    from schemalift.cli.launch import launch
    from schemalift.study.load import load_study

    load_study(study, config)
    return launch(Path(study), config) == 0


def table(name: str = "summary", results: Path | str = "results") -> "pd.DataFrame":
    """One of a run's tables: cells, summary, contrasts, slots or steps."""
    import pandas as pd

    path = Path(results) / f"{name}.tsv"
    if not path.is_file():
        raise SchemaliftError(f"{path}: no such table. Run the study first.")
    # A paper named 00123 or NA is a name.
    names = dict.fromkeys(("paper", "model", "level", "prompt", "step"), str)
    return pd.read_csv(path, sep="\t", dtype=names, keep_default_na=False, na_values=[""])


def score(
    schema: Path | str, gold: Path | str, extraction: Any, *, root_class: str | None = None
) -> dict[str, float | None]:
    """The metrics of one extraction: data, a model's reply as text, or the Path of either."""
    from schemalift import files
    from schemalift.parsing.datafile import dump_yaml
    from schemalift.parsing.reply import parse_reply
    from schemalift.references.gold import load_gold
    from schemalift.schema.load import load_schema
    from schemalift.scoring.score import score as compare

    model = load_schema(str(schema), root_class).model
    if isinstance(extraction, Path):
        extraction = files.read_text(extraction)
    text = extraction if isinstance(extraction, str) else dump_yaml(extraction)
    return compare(load_gold(Path(gold), model), parse_reply(text, model).data, model).metrics()


def evaluate_labels(
    labels: Path | str,
    extractors: Mapping[str, Callable[..., Any] | Path | str],
    documents: Mapping[str, str],
    *,
    document: str | None = None,
    settings: Mapping[str, Any] | None = None,
    schema: Path | str | None = None,
) -> "LabelScores":
    """Score functions, or folders of outputs, against flat labels. `documents` maps title to text.

    `settings` holds what the config key `labels` would.
    """
    from schemalift.references.kinds import LabelSettings
    from schemalift.references.labels.evaluate import evaluate_labels as evaluate
    from schemalift.study.validation import validate

    checked = validate(LabelSettings, dict(settings or {}), "settings")
    return evaluate(
        labels, extractors, documents, settings=checked, schema=schema, document=document
    )


def selfcheck() -> "SelfCheck":
    """Run the built-in benchmark with known answers."""
    from schemalift.references.selfcheck.run import selfcheck as run_cases

    return run_cases()
