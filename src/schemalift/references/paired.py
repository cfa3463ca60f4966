"""Two flat lists and a match rule's weights, put through the one scorer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from schemalift.papers.document import Page
from schemalift.record import Data
from schemalift.schema.model import Class, Range, Schema, Slot
from schemalift.scoring.records import Counts, Gold, Score
from schemalift.scoring.score import score
from schemalift.scoring.settings import ScoringSettings, SlotRule

Weights = Sequence[Sequence[float]]
"""Gold items by extracted items, from 0, which forbids the pair, to 1."""

_ROOT = "Paper"
_PLACE = "place"
_TEXT = (Range(name="string", kind="text"),)


@dataclass(frozen=True)
class FlatList:
    """The shape `{key: [items]}`."""

    key: str
    class_name: str
    matched_slot: str
    """Correct whenever its item is paired."""
    other_slots: tuple[str, ...] = ()
    """Compared letter for letter within a pair."""

    @cached_property
    def schema(self) -> Schema:
        names = (_PLACE, self.matched_slot, *self.other_slots)
        item = Class(name=self.class_name, slots={n: Slot(name=n, ranges=_TEXT) for n in names})
        items = (Range(name=item.name, kind="object"),)
        listed = Slot(name=self.key, ranges=items, multivalued=True, inlined=True)
        classes = {_ROOT: Class(name=_ROOT, slots={self.key: listed}), item.name: item}
        return Schema(name=self.key, language="linkml", root=_ROOT, classes=classes)

    def score(
        self,
        gold: Sequence[Mapping[str, str]],
        extracted: Sequence[Mapping[str, str]],
        weights: Weights,
        pages: Sequence[Page] = (),
        ignore: Sequence[str] = (),
    ) -> Score:
        def matcher(
            rows: Sequence[Mapping[str, Data]], columns: Sequence[Mapping[str, Data]]
        ) -> Weights:
            return [[weights[int(r[_PLACE])][int(c[_PLACE])] for c in columns] for r in rows]

        rules = {
            **dict.fromkeys(self.other_slots, SlotRule(rule="exact")),
            self.matched_slot: SlotRule(rule="aligned"),
            _PLACE: SlotRule(rule="hint"),
        }
        ignored = {name.removeprefix(f"{self.class_name}.") for name in ignore}
        result = score(
            Gold(data=self._data(gold)),
            self._data(extracted),
            self.schema,
            ScoringSettings(slots=rules, ignore=tuple(sorted(ignored & {*self.other_slots}))),
            pages=pages,
            matchers={self.class_name: matcher},
        )
        # A sentence is never found word for word under another key, and it is no measurement.
        return result.model_copy(update={"values": Counts(), "measurements": Counts()})

    def pairs(self, result: Score) -> dict[int, int]:
        """From the place of a gold item to the place of its extracted partner."""
        own = (pair for pair in result.pairs if pair.class_name == self.class_name)
        return dict(sorted((place_of(p.gold_path), place_of(p.extracted_path)) for p in own))

    def _data(self, items: Sequence[Mapping[str, str]]) -> Data:
        numbered = ({_PLACE: str(place), **item} for place, item in enumerate(items))
        return {self.key: [item if self.matched_slot in item else None for item in numbered]}


def place_of(path: str) -> int:
    """3 for `claims[3].role`."""
    return int(path.partition("[")[2].partition("]")[0])
