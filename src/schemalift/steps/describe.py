"""What a reader of the results must know about the study behind them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import fmean

from schemalift import files
from schemalift.parsing.datafile import dump_yaml
from schemalift.references.reference import Attempt
from schemalift.scoring.records import Gold, Score
from schemalift.scoring.score import has_measurements, score
from schemalift.steps.gold import gold_notes
from schemalift.steps.text import readable_documents, unread_pages
from schemalift.study.cell import DEFAULT
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study
from schemalift.tables.records import PaperInfo

_FLOOR_PAIRS = 12


def papers(study: Study) -> dict[str, PaperInfo]:
    return {
        name: PaperInfo(
            path=paper.path,
            split=paper.split,
            has_gold=name in study.gold or bool(study.config.reference_model),
            model_labelled=name in study.gold and _is_unreviewed(study.gold[name]),
        )
        for name, paper in study.papers.items()
    }


def _is_unreviewed(gold: Gold) -> bool:
    return gold.labelled_by == "model" and not gold.reviewed


def primary_metric(study: Study) -> str:
    if study.config.primary_metric:
        return study.config.primary_metric
    if study.reference:
        return study.reference.primary_metric
    measured = [has_measurements(g, study.schema_model, study.scoring) for g in study.gold.values()]
    return "measurement_f1" if measured and fmean(measured) >= 0.5 else "f1"


def levels_with_one_prompt(study: Study) -> tuple[tuple[str, ...], ...]:
    groups: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for name, level in study.levels.items():
        groups[study.contexts[name], level.enforced].append(name)
    return tuple(tuple(names) for names in groups.values() if len(names) > 1)


def wrong_paper_floor(study: Study) -> dict[str, float | None]:
    """What a paper's gold scores against the next paper's: the points that need no reading."""
    names = list(study.gold)
    if len(names) < 2 or (study.reference and study.reference.judge):
        return {}
    pairs = islice(pairwise([*names, names[0]]), _FLOOR_PAIRS)
    scores = [_score_against(study, paper, other).metrics() for paper, other in pairs]
    values = {
        metric: [value for each in scores if (value := each.get(metric)) is not None]
        for metric in scores[0]
    }
    return {metric: fmean(known) for metric, known in values.items() if known}


def _score_against(study: Study, paper: str, other: str) -> Score:
    gold, wrong = study.gold[paper], study.gold[other].data
    if study.reference:
        attempt = Attempt(paper, gold, wrong, study.schema_model, (), ask=lambda *_: "")
        return study.reference.score(attempt, study.scoring)
    return score(gold, wrong, study.schema_model, study.scoring)


def notes(study: Study) -> Iterator[str]:
    yield from study.notes
    yield from gold_notes(study)
    for paper, document in readable_documents(study).items():
        yield from unread_pages(paper, document)
    if any(paper.is_withheld for paper in study.papers.values()):
        yield "The papers are withheld: grounding and recall by source are carried over."
    credits = dict.fromkeys(gold.credit for gold in study.gold.values() if gold.credit)
    yield from (f"Gold: {credit}" for credit in credits)


def inputs(study: Study) -> dict[str, str]:
    """What `compare` looks at to say what changed between two runs."""
    stamps, config = stamps_of(study), study.config
    digests = stamps.of_study()
    described = {
        "schema": digests[stamps.schema()],
        "scoring": digests[stamps.scoring()],
        "levels": dump_yaml({n: list(level.ingredients) for n, level in study.levels.items()}),
        "repeats": str(config.repeats),
    }
    for variant, steps in study.chains.items():
        wording = [step.model_dump(mode="json", exclude_defaults=True) for step in steps]
        described["prompt" if variant == DEFAULT else f"prompt/{variant}"] = dump_yaml(wording)
    for name, model in study.models.items():
        shaping = model.model_dump(mode="json", include={"model_id", "endpoint", "options"})
        described[f"model/{name}"] = dump_yaml(shaping)
    for name in study.extractors:
        answers = [digests[stamps.extractor(name, paper)] for paper in study.papers]
        described[f"model/{name}"] = files.digest(sorted(set(answers)))[:24]
    for paper in study.papers:
        described[f"paper/{paper}"] = digests[stamps.paper(paper, study.paths.default_text)]
        if paper in study.gold:
            described[f"gold/{paper}"] = digests[stamps.gold(paper)]
    return described
