"""The bare shape of an answer: its keys and nesting, and nothing about what they mean."""

from collections.abc import Iterator

from schemalift.schema.model import Schema, Slot

_INDENT = "  "
_DEEPEST = 30


def render_shape(schema: Schema) -> str:
    """A YAML skeleton. A class is spelt out where it first occurs, and pointed to after that."""
    return "\n".join(_keys(schema, [schema.root], (), {(schema.root,): "the top level"}))


def _keys(
    schema: Schema, classes: list[str], path: tuple[str, ...], shown: dict[tuple[str, ...], str]
) -> Iterator[str]:
    slots: dict[str, Slot] = {}
    for cls in (schema.classes[name] for name in classes):
        slots = slots | cls.slots | ({"<key>": cls.other_keys} if cls.other_keys else {})
    for key, slot in slots.items():
        targets = schema.classes_of(slot) if slot.inlined else []
        place = (*path, key)
        if not targets or len(place) > _DEEPEST:
            yield f"{key}: {_collection(slot, '...')}"
        elif tuple(targets) in shown:
            yield f"{key}: {_collection(slot, '{...}')}  # keys as in {shown[tuple(targets)]}"
        else:
            shown[tuple(targets)] = ".".join(place)
            yield f"{key}:"
            yield from _nested(slot, list(_keys(schema, targets, place, shown)))


def _collection(slot: Slot, member: str) -> str:
    if slot.as_dict:
        return f"{{<key>: {member}}}"
    depth = slot.list_depth if slot.multivalued else 0
    return f"{'[' * depth}{member}{']' * depth}"


def _nested(slot: Slot, lines: list[str]) -> Iterator[str]:
    if slot.as_dict:
        yield f"{_INDENT}<key>:"
        yield from (_INDENT * 2 + line for line in lines)
        return
    depth = slot.list_depth if slot.multivalued else 0
    for number, line in enumerate(lines):
        yield _INDENT + (_INDENT if number else "- ") * depth + line
