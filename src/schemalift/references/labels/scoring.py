"""Extracted events against flat labels. Each label and each event is one fact."""

from collections import defaultdict
from collections.abc import Sequence

from schemalift.papers.document import Page
from schemalift.record import Data
from schemalift.references.items import squash
from schemalift.references.kinds import LabelSettings
from schemalift.references.labels.event import KEY, UNTYPED, Event, events_in, match_weight
from schemalift.references.paired import FlatList, place_of
from schemalift.scoring.records import Counts, Fact, Gold, Score

EVENTS = FlatList(KEY, "Event", "fact")


def score_events(
    paper: str,
    gold: Gold,
    extraction: Data,
    settings: LabelSettings,
    types: Sequence[str] = (),
    pages: Sequence[Page] = (),
) -> Score:
    """`by_class` is by type, spelt as in `types`."""
    labels, events = (events_in(data, settings.fields) for data in (gold.data, extraction))
    weights = [
        [match_weight(label, event, paper, settings.min_similarity) for event in events]
        for label in labels
    ]
    result = EVENTS.score(_items(labels), _items(events), weights, pages)
    spelling = {squash(name): name for name in types} | {"": UNTYPED}

    def typed(fact: Fact) -> Fact:
        own = labels[place_of(fact.gold_path)] if fact.gold else None
        name = (own or events[place_of(fact.extracted_path)]).type
        return fact.model_copy(update={"class_name": spelling.get(squash(name), squash(name))})

    facts = tuple(map(typed, result.facts))
    details = {"matcher": f"type, range and {settings.min_similarity:.0%} of the wording"}
    return result.model_copy(
        update={"facts": facts, "by_class": _by_type(facts), "details": details}
    )


def _items(events: Sequence[Event]) -> list[dict[str, str]]:
    return [{"fact": str(event)} if str(event) else {} for event in events]


def _by_type(facts: Sequence[Fact]) -> dict[str, Counts]:
    counts: dict[str, Counts] = defaultdict(Counts)
    for fact in facts:
        counts[fact.class_name] += Counts(
            correct=int(fact.verdict == "correct"),
            extracted=int(fact.extracted is not None),
            gold=int(fact.gold is not None),
        )
    return dict(sorted(counts.items()))
