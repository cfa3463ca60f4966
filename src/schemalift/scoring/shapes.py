"""What part each slot of a class plays: identifier, label, value, unit."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot
from schemalift.scoring import text as texts
from schemalift.scoring.curies import Curies
from schemalift.scoring.settings import ScoringSettings
from schemalift.scoring.values import Value, as_text, read_value

T = TypeVar("T")

_IDS = ("id", "@id", "identifier", "uid", "uuid", "curie", "uri")
_LABELS = ("name", "label", "preferred_label", "term_name", "term", "title")
_VALUES = ("value", "numeric_value", "has_numeric_value", "amount", "magnitude", "quantity", "mean")
UNIT_KEYS = ("unit", "units", "has_unit", "currency")
_SCALES = ("scale", "multiplier")


@dataclass(frozen=True, eq=False)
class Shape:
    name: str
    """The class; empty for an object that no class describes."""
    lineage: tuple[str, ...] = ()
    slots: Mapping[str, Slot] = field(default_factory=dict)
    other_keys: Slot | None = None
    id_slot: str = ""
    """The slot by which objects are referred to."""
    id_is_name: bool = False
    """The identifier says what the object is, as a gene's symbol does."""
    label_slot: str = ""
    designator: str = ""
    unit_slots: Mapping[str, str] = field(default_factory=dict)
    """By the slot whose unit it gives."""
    value_slot: str = ""
    scale_slot: str = ""
    is_term: bool = False
    """An identifier with its label, which is one fact."""
    is_quantity: bool = False
    """A value with its unit, which is one fact."""

    def pick(self, options: Mapping[str, T], slot: str) -> T | None:
        """The most specific of the settings keyed by `Class.slot` or `slot`."""
        return next((options[name] for name in self._names(slot) if name in options), None)

    def names_slot(self, listed: Collection[str], slot: str) -> bool:
        return bool(listed) and any(name in listed for name in self._names(slot))

    def _names(self, slot: str) -> list[str]:
        return [*(f"{name}.{slot}" for name in self.lineage), slot]


class Shapes:
    """The shapes of one schema's classes, each worked out once."""

    def __init__(self, schema: Schema | None, settings: ScoringSettings) -> None:
        self.schema = schema
        self.settings = settings
        self.curies = Curies(schema.prefixes if schema else {})
        self._shapes: dict[str, Shape] = {}
        self._options: dict[tuple[str, ...], list[Shape]] = {}
        self._enums: dict[str, dict[str, Value]] = {}

    def of_class(self, name: str) -> Shape:
        assert self.schema
        if name not in self._shapes:
            cls = self.schema.classes[name]
            self._shapes[name] = _shape(cls.slots, cls, tuple(self.schema.lineage(name)))
        return self._shapes[name]

    def options(self, slot: Slot | None) -> list[Shape]:
        """The classes whose objects a slot can hold."""
        if not (slot and self.schema):
            return []
        key = tuple(each.name for each in slot.ranges if each.kind == "object")
        if key not in self._options:
            self._options[key] = [self.of_class(name) for name in self.schema.classes_of(slot)]
        return self._options[key]

    def of_object(self, raw: dict[str, Data], slot: Slot | None) -> Shape:
        """The class that its type designator names, else the first that knows most of its keys."""
        options = self.options(slot)
        if not options:
            return _shape(raw.keys(), None, ())
        for shape in options:
            if shape.designator and local_name(as_text(raw.get(shape.designator))) == shape.name:
                return shape
        return max(options, key=lambda shape: len(raw.keys() & shape.slots.keys()))

    def enum_value(self, text: str, slot: Slot) -> Value | None:
        """The permissible value that this text spells, or whose meaning it is."""
        for each in slot.ranges:
            if each.kind == "enum":
                known = self._permitted(each.name)
                forms = (text, self.curies.normalise(text), texts.squash(texts.words(text)))
                if value := next((known[form] for form in forms if form in known), None):
                    return value
        return None

    def _permitted(self, name: str) -> dict[str, Value]:
        if name not in self._enums:
            enum = self.schema.enums.get(name) if self.schema else None
            known: dict[str, Value] = {}
            for each in enum.values if enum else ():
                value = Value("enum", each.text, each.text, self.curies.normalise(each.meaning))
                if read_value(each.text).kind == "number":
                    continue
                known[each.text] = value
                for form in filter(None, (value.curie, texts.squash(texts.words(each.text)))):
                    known.setdefault(form, value)
            self._enums[name] = known
        return self._enums[name]


def local_name(designation: str) -> str:
    """`Cell` for `Cell`, `ex:Cell` and `https://example.org/Cell`."""
    return designation.replace("#", ":").replace("/", ":").rpartition(":")[2]


def _first(wanted: Collection[str], keys: Collection[str]) -> str:
    return next((key for key in wanted if key in keys), "")


def _shape(keys: Collection[str], cls: Class | None, lineage: tuple[str, ...]) -> Shape:
    slots = cls.slots if cls else {}
    id_slot = cls.identifier.name if cls and cls.identifier else _first(_IDS, keys)
    looks_made_up = id_slot in _IDS or id_slot.endswith(("_id", "Id", "ID"))
    id_is_name = bool(id_slot) and (not looks_made_up or (bool(cls) and len(keys) == 1))
    label_slot = _first(_LABELS, keys) or (id_slot if id_is_name else "")
    numeric = [n for n, s in slots.items() if any(r.kind == "number" for r in s.ranges)]
    value_slot = _first(_VALUES, keys) or (numeric[0] if len(numeric) == 1 else "")
    unit_slots = {
        key: unit
        for key in keys
        if (unit := _first([f"{key.removesuffix('_value')}_{u}" for u in UNIT_KEYS], keys))
    }
    if value_slot and (unit := _first(UNIT_KEYS, keys)):
        unit_slots.setdefault(value_slot, unit)
    has_unit = value_slot in unit_slots
    scale_slot = _first(_SCALES, keys) if has_unit else ""
    return Shape(
        name=cls.name if cls else "",
        lineage=lineage,
        slots=slots,
        other_keys=cls.other_keys if cls else None,
        id_slot=id_slot,
        id_is_name=id_is_name,
        label_slot=label_slot,
        designator=next((name for name, slot in slots.items() if slot.designates_type), ""),
        unit_slots=unit_slots,
        value_slot=value_slot,
        scale_slot=scale_slot,
        is_term=len(keys) == 2 and not id_is_name and bool(id_slot and label_slot),
        is_quantity=has_unit and len(keys) == 2 + bool(scale_slot),
    )
