"""The one small model that every schema loads into, and all that scoring sees of it."""

from typing import Literal

from schemalift.record import Record

Kind = Literal["text", "number", "integer", "boolean", "date", "curie", "enum", "object", "any"]


class Range(Record):
    """One kind of value that a slot accepts."""

    name: str
    """The type, enum or class, as the schema calls it."""
    kind: Kind


class Slot(Record):
    """A slot as one class has it, after inheritance and `slot_usage`."""

    name: str
    """The key in data: `cell_type` for a slot named `cell type`."""
    ranges: tuple[Range, ...]
    """At least one; several for `any_of` or `anyOf`."""
    required: bool = False
    identifier: bool = False
    multivalued: bool = False
    inlined: bool = False
    """Objects are written in place, not referred to by their identifier."""
    as_dict: bool = False
    """The collection is a map from identifier to object, not a list."""
    designates_type: bool = False
    description: str = ""
    uri: str = ""
    mappings: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    pattern: str = ""
    unit: str = ""
    """The unit that the schema fixes for this slot's numbers, if any."""
    local_key: bool = False
    """The identifier is LinkML's `key`: unique only within its collection."""
    list_depth: int = 1
    """For a multivalued slot: 2 for a list of lists, and so on."""


class Class(Record):
    name: str
    slots: dict[str, Slot]
    parent: str = ""
    mixins: tuple[str, ...] = ()
    abstract: bool = False
    description: str = ""
    uri: str = ""
    mappings: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    id_prefixes: tuple[str, ...] = ()
    """The ontologies that the identifiers of its objects come from."""
    other_keys: Slot | None = None
    """What a key that is not among `slots` holds, where the schema allows such keys."""

    @property
    def identifier(self) -> Slot | None:
        return next((slot for slot in self.slots.values() if slot.identifier), None)


class EnumValue(Record):
    text: str
    description: str = ""
    meaning: str = ""


class Enum(Record):
    name: str
    values: tuple[EnumValue, ...] = ()
    reachable_from: tuple[str, ...] = ()
    """Ontology terms whose descendants are allowed; such an enum may list no value."""
    description: str = ""


class Schema(Record):
    name: str
    language: Literal["linkml", "jsonschema"]
    root: str
    """The class of an extraction's top object."""
    classes: dict[str, Class]
    enums: dict[str, Enum] = {}
    prefixes: dict[str, str] = {}
    root_list: str = ""
    """Where the schema's top is a list: the root class's only slot, which holds that list."""

    def lineage(self, name: str) -> list[str]:
        """A class, then its parents and mixins, and theirs."""
        found = [name]
        for each in found:
            cls = self.classes[each]
            parents = (cls.parent, *cls.mixins)
            found += [
                parent for parent in parents if parent in self.classes and parent not in found
            ]
        return found

    def classes_of(self, slot: Slot) -> list[str]:
        """The classes whose objects a slot can hold: its ranges, then their descendants."""
        named = [each.name for each in slot.ranges if each.kind == "object"]
        if not named:
            return []
        heirs = [name for name in self.classes if not set(named).isdisjoint(self.lineage(name))]
        return list(dict.fromkeys(named + heirs))
