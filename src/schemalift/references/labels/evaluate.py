"""Flat labels from Python, with no study: the grid's loader, match rule and scorer."""

import inspect
import json
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import fmean
from typing import TypeAlias

from schemalift.errors import InputError
from schemalift.extractors.function import OFFERED, as_plain_data
from schemalift.extractors.run import check_extractor, run_extractor
from schemalift.extractors.spec import BASELINE, Extractor
from schemalift.parsing.reply import parse_reply
from schemalift.record import Data, Record
from schemalift.references.kinds import LabelSettings
from schemalift.references.labels import defaults
from schemalift.references.labels.reference import LabelReference
from schemalift.references.labels.scoring import score_events
from schemalift.schema.levels import choose_levels
from schemalift.schema.load import load_schema
from schemalift.schema.model import Schema
from schemalift.scoring.records import Counts, Score
from schemalift.spelling import suggest
from schemalift.study.names import safe_name

Source: TypeAlias = Callable[..., Data] | Path | str
"""A function from a document's text to its events, or a folder of outputs."""

_LEVEL = "with_enums"


class ExtractorScores(Record):
    total: Counts
    """Over all labels, with `.precision`, `.recall` and `.f1`."""
    by_type: dict[str, Counts]
    by_document: dict[str, Score]
    mean_f1: float
    """Over documents."""
    margin: float | None = None
    """`mean_f1` less that of the extractor with no model. None for that extractor itself."""

    @property
    def beats_baseline(self) -> bool | None:
        return None if self.margin is None else self.margin > 0


class LabelScores(Record):
    extractors: dict[str, ExtractorScores]
    """By name, with `no-model` among them."""
    unlabelled: tuple[str, ...]
    """Documents that have no label, and so no score."""
    without_text: tuple[str, ...]
    """Labelled documents that were not given."""


def evaluate_labels(
    labels_path: Path | str,
    extractors: Mapping[str, Source],
    documents: Mapping[str, str],
    *,
    settings: LabelSettings | None = None,
    schema: Path | str | None = None,
    document: str | None = None,
) -> LabelScores:
    """Score each extractor on `documents`, a map from title to text, or on one `document`."""
    settings = settings or LabelSettings()
    reference = LabelReference(Path(), str(labels_path), settings)
    texts = {safe_name(title): text for title, text in documents.items()}
    papers = _choose(reference, texts, document)
    with tempfile.TemporaryDirectory() as folder:
        model = load_schema(str(schema or defaults.schema_file(settings, Path(folder)))).model

    def scored(name: str, source: Source | None) -> ExtractorScores:
        found = {paper: _extract(name, source, paper, texts[paper], model) for paper in papers}
        return _summarise(
            {
                paper: score_events(paper, reference.gold[paper], data, settings, reference.types)
                for paper, data in found.items()
            }
        )

    baseline = scored(BASELINE, extractors.get(BASELINE))
    own = {name: scored(name, source) for name, source in extractors.items() if name != BASELINE}
    compared = {
        name: each.model_copy(update={"margin": round(each.mean_f1 - baseline.mean_f1, 12)})
        for name, each in own.items()
    }
    return LabelScores(
        extractors={**compared, BASELINE: baseline},
        unlabelled=tuple(sorted(texts.keys() - reference.gold.keys())),
        without_text=tuple(sorted(reference.gold.keys() - texts.keys())),
    )


def _choose(reference: LabelReference, texts: Mapping[str, str], document: str | None) -> list[str]:
    papers = [paper for paper in reference.gold if paper in texts]
    if not papers:
        fix = suggest(next(iter(texts), ""), reference.gold)
        raise InputError(reference.files[0], "no label is for a document that was given", fix)
    if document is None:
        return papers
    if safe_name(document) not in papers:
        raise InputError(document, "it is no labelled document", suggest(document, papers))
    return [safe_name(document)]


def _extract(name: str, source: Source | None, paper: str, text: str, schema: Schema) -> Data:
    (level,) = choose_levels([_LEVEL], {})
    if callable(source):
        offered = dict(zip(OFFERED, (paper, schema, level), strict=True))
        wanted = list(inspect.signature(source).parameters)[1:]
        answer = source(text, **{key: offered[key] for key in wanted if key in offered})
        if not isinstance(answer, str):
            answer = json.dumps(answer, default=as_plain_data)
    else:
        extractor = Extractor(name=name, folder=None if source is None else str(source))
        check_extractor(extractor, Path())
        answer = run_extractor(extractor, Path(), paper, text, schema, level)
    return parse_reply(answer, schema).data


def _summarise(scores: dict[str, Score]) -> ExtractorScores:
    types = sorted({name for score in scores.values() for name in score.by_class})
    return ExtractorScores(
        total=sum((score.total for score in scores.values()), Counts()),
        by_type={
            name: sum((score.by_class.get(name, Counts()) for score in scores.values()), Counts())
            for name in types
        },
        by_document=scores,
        mean_f1=fmean(score.total.f1 or 0.0 for score in scores.values()),
    )
