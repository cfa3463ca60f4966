"""The words that go with an exported study."""

import platform
from collections.abc import Iterator
from importlib import metadata

from schemalift.models.store import ReplyStore
from schemalift.study.cell import DEFAULT
from schemalift.study.study import Study
from schemalift.tables.records import Run
from schemalift.tables.wording import counted, listed
from schemalift.version import VERSION

_README = """\
# An exported schemalift study

With schemalift installed, this rebuilds every number from `replies/`, with no key and no network:

    snakemake --cores 4 results/all

The tables in `results/` should equal those in `published/`. `METHODS.md` describes the study, and
`versions.txt` lists the software that ran it.
"""
_WITHHELD = """
The papers are not included, nor the full prompts, which hold their text. Each file in `papers/`
names the replies for one paper, and carries over the figures that only its text can give:
grounding, and recall by source. To work those out too, put the paper's own file in `papers.tsv`.
"""


def readme(with_papers: bool) -> str:
    return _README if with_papers else _README + _WITHHELD


def versions() -> str:
    installed = {f"{each.name}=={each.version}" for each in metadata.distributions()}
    return "\n".join(
        [f"# Python {platform.python_version()}", *sorted(installed, key=str.lower), ""]
    )


def paragraph(study: Study, run: Run) -> str:
    return " ".join([*_design(study, run), *_reference(study, run), *_statistics(run)])


def _design(study: Study, run: Run) -> Iterator[str]:
    papers = counted(len(study.papers), "paper")
    yield (
        f"Data were extracted from {papers} with schemalift {VERSION}, "
        f"using the schema {study.schema_model.name} at the levels of schema context "
        f"{listed(list(study.levels))}."
    )
    store = ReplyStore(study.paths.replies)
    keys = {call.key for result in run.cells for call in result.calls}
    replies = [reply for key in keys if (reply := store.get(key))]
    models = []
    for name, model in study.models.items():
        own = [reply for reply in replies if reply.model_id == model.model_id]
        dropped = {option for reply in own for option in reply.dropped_options}
        details = sorted({reply.model_version for reply in own if reply.model_version} - {name})
        details += [f"{key} {value}" for key, value in model.options.items() if key not in dropped]
        models.append(f"{name} ({', '.join(details)})" if details else name)
    yield f"The extractors were {listed([*models, *study.extractors])}."
    if days := sorted({reply.created[:10] for reply in replies if reply.created}):
        when = f"on {days[0]}" if len(days) == 1 else f"between {days[0]} and {days[-1]}"
        yield f"Replies were obtained {when}."
    if len(steps := study.chains[DEFAULT]) > 1:
        yield f"Each extraction took the steps {listed([step.name for step in steps])}."
    if len(study.chains) > 1:
        yield f"The prompt variants were {listed(list(study.chains))}."
    if study.config.repeats > 1:
        yield f"Each request was made {study.config.repeats} times, averaged within a paper."


def _reference(study: Study, run: Run) -> Iterator[str]:
    if run.reference_model:
        yield f"Scores are agreement with the extractions of {run.reference_model}, not accuracy."
    elif not study.gold:
        yield "No paper had a reference, so extractions were only checked against schema and paper."
        return
    else:
        yield f"A reference was available for {counted(len(study.gold), 'paper')}."
        if drafted := sum(paper.model_labelled for paper in run.papers.values()):
            yield f"For {drafted} of them it is model-labelled and not reviewed by a person."
        for credit in dict.fromkeys(gold.credit for gold in study.gold.values() if gold.credit):
            yield f"Source of the reference: {credit.rstrip('.')}."
    yield (
        "Objects were aligned one to one by optimal assignment on their content, and the primary "
        f"metric was {run.primary_metric} ({run.signature}). Replies that were refused, cut off or "
        "unreadable were scored, not dropped."
    )


def _statistics(run: Run) -> Iterator[str]:
    if sum(paper.has_gold for paper in run.papers.values()) > 1:
        yield (
            "Means are over papers, with 95% t intervals. Differences were tested by "
            "paired t tests over papers, with Holm's correction within each family of contrasts."
        )
