"""Extracted events against flat labels. Each label and each event is one fact."""

from collections import Counter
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

    def type_of(event: Event) -> str:
        return spelling.get(squash(event.type), squash(event.type))

    gold_types, found_types = ([type_of(event) for event in side] for side in (labels, events))
    pairs = EVENTS.pairs(result)
    for row, column in pairs.items():  # a label with no type takes any
        found_types[column] = gold_types[row]

    def typed(fact: Fact) -> Fact:
        own = gold_types[place_of(fact.gold_path)] if fact.gold else None
        name = own or found_types[place_of(fact.extracted_path)]
        return fact.model_copy(update={"class_name": name})

    correct, wanted = Counter(gold_types[row] for row in pairs), Counter(gold_types)
    found = Counter(name for name, event in zip(found_types, events, strict=True) if str(event))
    by_type = {
        name: Counts(correct=correct[name], extracted=found[name], gold=wanted[name])
        for name in sorted(wanted + found)
    }
    details = {"matcher": f"type, range and {settings.min_similarity:.0%} of the wording"}
    return result.model_copy(
        update={"facts": tuple(map(typed, result.facts)), "by_class": by_type, "details": details}
    )


def _items(events: Sequence[Event]) -> list[dict[str, str]]:
    return [{"fact": str(event)} if str(event) else {} for event in events]
