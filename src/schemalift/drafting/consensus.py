"""What at least half of several extractions say, with the votes for each fact."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from schemalift.drafting.places import Place, lineage, places
from schemalift.papers.document import Page
from schemalift.record import Data, Record
from schemalift.schema.model import Schema
from schemalift.scoring.reader import join
from schemalift.scoring.records import Fact, Gold, Score
from schemalift.scoring.score import score
from schemalift.scoring.settings import ScoringSettings

_DROPPED = object()


class Vote(Record):
    fact: Fact
    """Its `gold` is the value that was voted on."""
    voters: tuple[str, ...]
    rivals: dict[str, tuple[str, ...]]
    """Other values given in its place, and by whom."""


class Draft(Record):
    data: Data
    voters: tuple[str, ...]
    kept: tuple[Vote, ...]
    left_out: tuple[Vote, ...]


@dataclass
class _Tally:
    fact: Fact
    voters: list[str] = field(default_factory=list)
    rivals: dict[str, list[tuple[str, Fact]]] = field(default_factory=lambda: defaultdict(list))

    def vote(self) -> Vote:
        rivals = {value: tuple(voter for voter, _ in by) for value, by in self.rivals.items()}
        return Vote(fact=self.fact, voters=tuple(self.voters), rivals=rivals)


@dataclass(frozen=True)
class Election:
    """The scorer decides what is one fact, so spelling, order and made-up ids split no vote."""

    extractions: Mapping[str, Data]
    schema: Schema
    settings: ScoringSettings
    pages: Sequence[Page]

    def draft(self) -> Draft:
        first, *others = sorted(self.extractions, key=self._agreement, reverse=True)
        data = copy.deepcopy(self.extractions[first])
        for voter in others:
            self._add_what_is_new(data, self.extractions[voter])
        self._take_majorities(data)
        tallies = self._count(data)
        few = [each for each in tallies if 2 * len(each.voters) < len(self.extractions)]
        data = _without(data, {each.fact.gold_path for each in few}, tallies)
        return Draft(
            data=data,
            voters=tuple(self.extractions),
            kept=tuple(each.vote() for each in self._count(data)),
            left_out=tuple(each.vote() for each in few),
        )

    def _score(self, data: Data, other: Data) -> Score:
        gold = Gold(data=copy.deepcopy(data))
        return score(gold, other, self.schema, self.settings, pages=self.pages)

    def _agreement(self, voter: str) -> float:
        own = self.extractions[voter]
        return sum(self._score(own, other).total.f1 or 0 for other in self.extractions.values())

    def _add_what_is_new(self, data: Data, other: Data) -> None:
        compared, ours, theirs = self._score(data, other), places(data), places(other)
        pairs = [p for p in compared.pairs if p.gold_path in ours and p.extracted_path in theirs]
        partner = {"": data} | {p.extracted_path: ours[p.gold_path].value for p in pairs}
        renamed = {
            theirs[pair.extracted_path].value[slot]: ours[pair.gold_path].value[slot]
            for pair in pairs
            for slot in self._identifiers(pair.class_name)
            if _is_text(ours.get(join(pair.gold_path, slot)))
            and _is_text(theirs.get(join(pair.extracted_path, slot)))
        }
        new = (f.extracted_path for f in compared.facts if f.verdict in ("extra", "wrong_place"))
        tops = dict.fromkeys(_top_of_new(path, theirs, partner) for path in new if path in theirs)
        for path in tops:
            _graft(theirs[path], theirs, partner, renamed)

    def _identifiers(self, class_name: str) -> Iterator[str]:
        if found := self.schema.classes.get(class_name):
            yield from (slot.name for slot in found.slots.values() if slot.identifier)

    def _take_majorities(self, data: Data) -> None:
        ours = places(data)
        for tally in self._count(data):
            most = max(tally.rivals.values(), key=len, default=[])
            if len(most) > len(tally.voters) and (place := ours.get(tally.fact.gold_path)):
                voter, fact = most[0]
                if theirs := places(self.extractions[voter]).get(fact.extracted_path):
                    place.holder[place.key] = copy.deepcopy(theirs.value)

    def _count(self, data: Data) -> list[_Tally]:
        own = self._score(data, data).facts
        tallies = {_name(fact): _Tally(fact) for fact in own if fact.gold_path}
        for voter, extraction in self.extractions.items():
            for fact in self._score(data, extraction).facts:
                if (tally := tallies.get(_name(fact))) and fact.verdict == "correct":
                    tally.voters.append(voter)
                elif tally and fact.verdict == "wrong_value":
                    tally.rivals[fact.extracted or ""].append((voter, fact))
        return list(tallies.values())


def _is_text(place: Place | None) -> bool:
    return place is not None and isinstance(place.value, str)


def _name(fact: Fact) -> tuple[str, str]:
    return fact.gold_path, fact.slot


def _top_of_new(path: str, theirs: dict[str, Place], partner: Mapping[str, Data]) -> str:
    """The largest unpartnered part around a new fact, short of a whole list."""
    top = path
    for above in lineage(path, theirs):
        if above in partner:
            break
        if not isinstance(theirs[above].value, list):
            top = above
    return top


def _graft(
    place: Place, theirs: dict[str, Place], partner: Mapping[str, Data], renamed: Mapping[str, str]
) -> None:
    value = _relinked(place.value, renamed)
    if place.parent in partner:
        if isinstance(holder := partner[place.parent], dict):
            holder.setdefault(place.key, value)
        return
    collection = theirs[place.parent]
    if isinstance(owner := partner.get(collection.parent), dict):
        members = owner.setdefault(collection.key, type(place.holder)())
        if isinstance(members, list):
            members.append(value)
        elif isinstance(members, dict):
            members.setdefault(place.key, value)


def _relinked(value: Data, renamed: Mapping[str, str]) -> Data:
    """A copy whose references use the draft's identifiers."""
    if isinstance(value, dict):
        return {key: _relinked(each, renamed) for key, each in value.items()}
    if isinstance(value, list):
        return [_relinked(each, renamed) for each in value]
    return renamed.get(value, value) if isinstance(value, str) else value


def _without(data: Data, dropped: set[str], tallies: Sequence[_Tally]) -> Data:
    """Remove these facts, and each object that is left with none."""
    known = places(data)
    kept = (tally.fact.gold_path for tally in tallies if tally.fact.gold_path not in dropped)
    needed = {above for path in kept for above in lineage(path, known)}
    touched = {above for path in dropped for above in lineage(path, known)}
    for path in touched - needed:
        known[path].holder[known[path].key] = _DROPPED
    return _swept(data)


def _swept(value: Data) -> Data:
    if isinstance(value, dict):
        return {key: _swept(each) for key, each in value.items() if each is not _DROPPED}
    if isinstance(value, list):
        return [_swept(each) for each in value if each is not _DROPPED]
    return value
