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
