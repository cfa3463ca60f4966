"""Filling a schema's objects from a text: one object of a list for each sentence that fits."""

import json

from schemalift.extractors.no_model.text import Sentence, recurring_phrases, sentences, stem, stems
from schemalift.extractors.no_model.values import Cues, cues_of, find_values, nearest_first
from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot

_DEEPEST = 5
_MOST_ITEMS = 50
_MOST_GUESSES = 3
# Slot names that ask for a whole sentence, for the number of a quantity, and for its unit.
_STATEMENTS = stems("fact sentence statement claim quote evidence passage summary")
_MAGNITUDES = stems("value amount magnitude quantity number")
_UNITS = stems("unit currency")


def extract(text: str, schema: Schema) -> Data:
    """The same text and schema always give the same data."""
    return _Filler(schema).fill(schema.classes[schema.root], sentences(text), ())


class _Filler:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.cues = {
            name: [cues_of(slot, schema) for slot in cls.slots.values() if not slot.designates_type]
            for name, cls in schema.classes.items()
        }
        self.made_up = 0

    def fill(self, cls: Class, passage: list[Sentence], inside: tuple[str, ...]) -> dict[str, Data]:
        data = {}
        for cues in self.cues[cls.name]:
            slot = cues.slot
            if target := self._target(slot):
                found = self._objects(cues, target, passage, (*inside, cls.name))
            else:
                found = [value for sentence in passage for value in find_values(cues, sentence)]
                if _is_text(slot) and slot.multivalued and not found:
                    found = list(recurring_phrases(passage, _MOST_GUESSES))
            if found:
                data[slot.name] = _distinct(found)[:_MOST_ITEMS] if slot.multivalued else found[0]
        return data

    def _target(self, slot: Slot) -> Class | None:
        names = self.schema.classes_of(slot) if slot.inlined else []
        classes = (self.schema.classes[name] for name in names)
        return next((cls for cls in classes if not cls.abstract), None)

    def _objects(
        self, cues: Cues, cls: Class, passage: list[Sentence], inside: tuple[str, ...]
    ) -> list[Data]:
        if cls.name in inside or len(inside) > _DEEPEST:
            return []
        if self._is_bare_quantity(cls):
            named = [each for each in passage if cues.named_in(each)]
            return [found for each in named for found in self._quantity(cues, cls, each)]
        if not cues.slot.multivalued:
            data = self.fill(cls, passage, inside)
            return [data] if data else []
        items = _distinct([self._item(cues, cls, each, inside) for each in passage])
        return [self._identified(cls, item) for item in items if item]

    def _is_bare_quantity(self, cls: Class) -> bool:
        """A value and a unit, and no required slot that says what is measured."""
        parts = (_slot_named(cls, _MAGNITUDES), _slot_named(cls, _UNITS))
        others = (slot for slot in cls.slots.values() if slot not in parts and not slot.identifier)
        return all(parts) and not any(slot.required for slot in others)

    def _quantity(self, cues: Cues, cls: Class, sentence: Sentence) -> list[Data]:
        value, unit = _slot_named(cls, _MAGNITUDES), _slot_named(cls, _UNITS)
        if not (value and unit):
            return []
        found = [each for each in nearest_first(cues, sentence) if each.unit]
        if not found:
            return []
        written: Data = found[0].unit
        if holder := self._target(unit):
            labels = [slot.name for slot in holder.slots.values() if _is_text(slot)]
            written = {"name" if "name" in labels or not labels else labels[0]: written}
        return [{value.name: found[0].number, unit.name: written}]

    def _item(self, cues: Cues, cls: Class, sentence: Sentence, inside: tuple[str, ...]) -> Data:
        """An object needs evidence of its own, and what its class requires."""
        own = self.cues[cls.name]
        required = [
            name for name, slot in cls.slots.items() if slot.required and not slot.identifier
        ]
        statement = next((each.slot.name for each in own if _is_statement(each)), "")
        if not (cues.named_in(sentence) or required or statement):
            return None
        data = self.fill(cls, [sentence], inside) | self._relation(cls, sentence)
        data |= next(iter(self._quantity(cues, cls, sentence)), {})
        # A statement needs a type where the class has types; otherwise any sentence is one.
        typed = [each.slot.name for each in own if each.choices]
        if statement and (not typed or not data.keys().isdisjoint(typed)):
            data[statement] = sentence.text
        elif statement:
            return None
        return data if all(name in data for name in required) else None

    def _relation(self, cls: Class, sentence: Sentence) -> dict[str, Data]:
        """Two required text slots take the phrases on each side of the description's verb."""
        ends = [slot.name for slot in cls.slots.values() if slot.required and _is_text(slot)]
        if len(ends) != 2:
            return {}
        verbs = stems(cls.description) - stems(" ".join(cls.slots))
        for word in (word for word in sentence.words if word.stem in verbs):
            sides = (
                [[each for each in run if each.end < word.start] for run in sentence.phrases][::-1],
                [[each for each in run if each.start > word.end] for run in sentence.phrases],
            )
            nearest = [next(filter(None, side), None) for side in sides]
            pair = [sentence.spell(phrase) for phrase in nearest if phrase]
            if len(pair) == 2:
                passive = sentence.text[word.end :].startswith(" by ")
                return dict(zip(ends, pair[::-1] if passive else pair, strict=True))
        return {}

    def _identified(self, cls: Class, item: dict[str, Data]) -> dict[str, Data]:
        slot = cls.identifier
        if slot is None or slot.name in item or slot.pattern:
            return item
        self.made_up += 1
        return {slot.name: f"found:{self.made_up}", **item}


def _is_text(slot: Slot) -> bool:
    return slot.ranges[0].kind == "text" and not (slot.identifier or slot.pattern)


def _is_statement(cues: Cues) -> bool:
    worded = cues.slot.name == "text" or not cues.name.isdisjoint(_STATEMENTS)
    asked = worded or stem("sentence") in cues.description
    return asked and _is_text(cues.slot) and not cues.slot.multivalued


def _slot_named(cls: Class, words: frozenset[str]) -> Slot | None:
    return next((slot for slot in cls.slots.values() if stem(slot.name) in words), None)


def _distinct(values: list[Data]) -> list[Data]:
    first: dict[str, Data] = {}
    for value in values:
        first.setdefault(json.dumps(value).lower(), value)
    return list(first.values())
