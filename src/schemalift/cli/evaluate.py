"""`schemalift evaluate`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from schemalift.cli.launch import launch
from schemalift.references.claims.aggregate import percent
from schemalift.references.claims.corpus import load_corpus
from schemalift.references.claims.europe_pmc import SERVICE, EuropePmc
from schemalift.references.claims.evaluation import Outcome, choose_papers, evaluate_papers
from schemalift.references.claims.sources import Sources
from schemalift.references.claims.work import Plan, WorkFolder
from schemalift.references.kinds import ClaimSettings, ClaimThresholds, MatcherName
from schemalift.study.validation import as_names, validate
from schemalift.tables.text import format_table

DEFAULT_MODEL = "smollm2-360m"
_PATH = click.Path(path_type=Path)
_METRICS = ("claim_recovery", "role_agreement", "panel_agreement", "panel_overlap")


def _threshold(flag: str, metric: str) -> Callable[[Any], Any]:
    default = ClaimThresholds.model_fields[metric].default
    text = f"The {metric.replace('_', ' ')} that passes."
    share = click.FloatRange(0, 1)
    return click.option(flag, metric, type=share, default=default, show_default=True, help=text)


@click.command()
@click.option("--reference-dir", required=True, type=_PATH, help="The corpus. It is only read.")
@click.option("--work-dir", required=True, type=_PATH, help="Where the study and scorecards go.")
@click.option("--paper", multiple=True, help="One paper's folder name. Repeatable.")
@click.option("--papers", default="", help="Several papers, separated by commas.")
@click.option("--all", "every_paper", is_flag=True, help="Every paper of the corpus.")
@click.option("--skip-existing", is_flag=True, help="Keep the scorecards that are already there.")
@click.option("--no-external-review", is_flag=True, help="Switch the reviewer step off.")
@click.option("--model", "-m", help=f"The model that extracts.  [default: {DEFAULT_MODEL}]")
@click.option("--level", help="[default: with_enums, or baseline for the embedded models]")
@click.option("--extractions", type=_PATH, help="Score these extractions and run no model.")
@click.option("--papers-dir", type=_PATH, help="Full texts, found by the paper's name or DOI.")
@click.option("--no-fetch", is_flag=True, help="Ask Europe PMC for nothing.")
@click.option(
    "--europe-pmc-url",
    default=SERVICE,
    envvar="SCHEMALIFT_EUROPE_PMC_URL",
    show_envvar=True,
    help="A mirror of Europe PMC's REST service.",
)
@click.option("--matcher", type=click.Choice(get_args(MatcherName)), help="[default: offline]")
@click.option("--judge", metavar="MODEL", help="Let this model pair the claims.")
@click.option("--no-second-opinion", is_flag=True, help="Compare the matcher with no other.")
@click.option("--embedding-model", help="The offline matcher's model: a hub name or a folder.")
@click.option("--overrules", type=_PATH, help="A file of matches that you force or forbid.")
@_threshold("--min-recovery", "claim_recovery")
@_threshold("--min-role-agreement", "role_agreement")
@_threshold("--min-panel-agreement", "panel_agreement")
def evaluate(
    reference_dir: Path,
    work_dir: Path,
    extractions: Path | None,
    model: str | None,
    **options: Any,
) -> None:
    """Extract the claims of papers, and score them against a claim corpus.

    Writes WORK/<paper>/scorecard.json and WORK/aggregate-scorecard.md. Exits with 1 when a paper
    gets no scorecard.
    """
    names = [*options["paper"], *as_names(options["papers"])]
    if bool(names) == options["every_paper"]:
        raise click.UsageError("Choose the papers with --paper or --papers, or else with --all.")
    if model and extractions:
        raise click.UsageError("--extractions takes the place of --model. Give one of them.")
    papers = choose_papers(load_corpus(reference_dir), names)
    work = WorkFolder(work_dir)
    work.check(reference_dir, list(papers))
    row = "extractions" if extractions else model or DEFAULT_MODEL
    plan = Plan(
        claims=_claim_settings(reference_dir, options),
        model=row,
        level=options["level"] or _default_level(row),
        external_review=not options["no_external_review"],
        extractions=extractions,
    )
    service = None if options["no_fetch"] or extractions else EuropePmc(options["europe_pmc_url"])
    sources = Sources(work.texts, options["papers_dir"], service)
    outcome = evaluate_papers(
        papers,
        plan,
        work,
        sources,
        lambda folder: launch(folder, {}),
        skip_existing=options["skip_existing"],
    )
    _show(outcome, work)
    if outcome.failures:
        raise SystemExit(1)


def _default_level(model: str) -> str:
    """Given schema context, the embedded models copy it out and extract nothing."""
    return "baseline" if model.startswith("smollm2-") else "with_enums"


def _claim_settings(reference_dir: Path, options: dict[str, Any]) -> ClaimSettings:
    """Paths are made absolute, since a study reads its own from its folder."""
    embedding = options["embedding_model"]
    settings = {
        "folder": str(reference_dir.resolve()),
        "matcher": options["matcher"],
        "judge": options["judge"],
        "compare_with": () if options["no_second_opinion"] else None,
        "embedding_model": (
            str(Path(embedding).resolve()) if embedding and Path(embedding).is_dir() else embedding
        ),
        "overrules": options["overrules"] and str(options["overrules"].resolve()),
        "thresholds": {metric: options[metric] for metric in ClaimThresholds.model_fields},
    }
    return validate(ClaimSettings, settings, "evaluate")


def _show(outcome: Outcome, work: WorkFolder) -> None:
    rows = [
        (
            name,
            card.text_source.kind,
            *(percent(card.claims.metrics()[metric]) for metric in _METRICS),
            "pass" if card.passed else "FAIL",
        )
        for name, card in outcome.cards.items()
    ]
    if rows:
        click.echo(f"\n{format_table(('paper', 'text', *_METRICS, 'result'), rows)}")
        matchers = dict.fromkeys(card.matcher for card in outcome.cards.values())
        click.echo(f"\nMatcher: {'; '.join(matchers)}")
    for name, cause in outcome.failures.items():
        click.echo(f"{name} has no scorecard. {cause}", err=True)
    click.echo(f"Scorecard: {work.aggregate}")
