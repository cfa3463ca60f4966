"""The schema as text for a prompt, with just the ingredients of one level."""

from collections.abc import Collection, Iterator

from schemalift.schema.levels import Level
from schemalift.schema.model import Class, Enum, Schema, Slot
from schemalift.schema.placebo import unrelated_schema
from schemalift.schema.shape import render_shape


def render_context(schema: Schema, level: Level) -> str:
    context = "\n\n".join(_blocks(schema, level.ingredients))
    if level.placebo:
        return _placebo(len(context), level.ingredients)
    return context


def _blocks(schema: Schema, ingredients: Collection[str]) -> Iterator[str]:
    if "classes" in ingredients:
        yield f"### Classes\nThe answer is one {schema.root} object."
        for cls in schema.classes.values():
            yield "\n".join(_class_lines(cls, ingredients))
    if "enums" in ingredients and schema.enums:
        yield "### Enums"
        for enum in schema.enums.values():
            yield "\n".join(_enum_lines(enum, ingredients))
    if "keys" in ingredients:
        yield f"### Shape of the answer\n{render_shape(schema)}"


def _class_lines(cls: Class, ingredients: Collection[str]) -> Iterator[str]:
    yield f"#### {cls.name}{' (abstract)' if cls.abstract else ''}"
    if "descriptions" in ingredients and cls.description:
        yield cls.description
    if parents := ", ".join(filter(None, [cls.parent, *cls.mixins])):
        yield f"Parent: {parents}"
    if "mappings" in ingredients and cls.id_prefixes:
        yield f"Identifier prefixes: {', '.join(cls.id_prefixes)}"
    yield from _notes(cls, ingredients)
    slots = [*cls.slots.values(), *filter(None, [cls.other_keys])]
    if "slots" in ingredients and slots:
        yield "Slots:"
        yield from (_slot_line(slot, ingredients) for slot in slots)


def _notes(element: Class | Slot, ingredients: Collection[str]) -> Iterator[str]:
    if "mappings" in ingredients and element.uri:
        yield f"URI: {element.uri}"
    if "mappings" in ingredients and element.mappings:
        yield f"Mappings: {', '.join(element.mappings)}"
    if "examples" in ingredients and element.examples:
        yield f"Examples: {' | '.join(' '.join(each.split()) for each in element.examples)}"


def _slot_line(slot: Slot, ingredients: Collection[str]) -> str:
    by_reference = not slot.inlined and any(each.kind == "object" for each in slot.ranges)
    traits = {
        " or ".join(each.name for each in slot.ranges): True,
        "required": slot.required,
        "identifier": slot.identifier,
        "multivalued": slot.multivalued,
        f"lists nested {slot.list_depth} deep": slot.list_depth > 1,
        "written as a map": slot.as_dict,
        "inlined": slot.inlined,
        "by identifier": by_reference,
        "names the object's class": slot.designates_type,
        f"in {slot.unit}": bool(slot.unit),
        f"pattern {slot.pattern}": bool(slot.pattern),
    }
    line = f"- {slot.name} ({', '.join(trait for trait, holds in traits.items() if holds)})"
    if "descriptions" in ingredients and slot.description:
        line += f": {slot.description}"
    return line + "".join(f" [{note}]" for note in _notes(slot, ingredients))


def _enum_lines(enum: Enum, ingredients: Collection[str]) -> Iterator[str]:
    described = "descriptions" in ingredients
    yield f"#### {enum.name}"
    if described and enum.description:
        yield enum.description
    if enum.reachable_from:
        yield f"Any ontology term under: {', '.join(enum.reachable_from)}"
    for value in enum.values:
        description = f": {value.description}" if described and value.description else ""
        meaning = f" [{value.meaning}]" if "mappings" in ingredients and value.meaning else ""
        yield f"- {value.text}{description}{meaning}"


def _placebo(length: int, ingredients: Collection[str]) -> str:
    """Laid out by the same code as the real context, so that only the subject differs."""
    text, size = "", 1
    while len(text) < length:
        # No line that names a root: the placebo must add length, not a wrong instruction.
        blocks = _blocks(unrelated_schema(size), ingredients)
        text = "\n\n".join(blocks).replace("\nThe answer is one Railway object.", "")
        size *= 2
    kept = text[:length].rstrip()
    return kept.ljust(length, ".")
