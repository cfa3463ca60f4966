"""Give data the types and shapes that its schema asks for. What does not fit stays as written."""

from schemalift.parsing.lookup import Lookup, identifier, key_form
from schemalift.parsing.merge import join_repeats
from schemalift.parsing.scalars import is_null_word, spelling, typed
from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot


def conform(data: Data, schema: Schema) -> Data:
    """Gold and extractions both pass through here, so they are read by the same rules."""
    walk = _Walk(schema)
    if isinstance(data, list) and schema.root_list:
        data = {schema.root_list: data}
    if isinstance(data, dict):
        return walk.object(data, walk.lookup.root)
    conformed = walk.value(data, None)
    return {} if conformed is None else conformed


class _Walk:
    """Each method gives None for a value that states no fact."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.lookup = Lookup(schema)

    def object(self, data: dict[Data, Data], owner: Class | None) -> dict[str, Data]:
        result: dict[str, Data] = {}
        for written, value in data.items():
            slot = self.lookup.slot(owner, spelling(written))
            key = slot.name if slot else spelling(written)
            conformed = self.slot_value(value, slot or (owner.other_keys if owner else None))
            if conformed is not None:
                given = result.get(key)
                result[key] = join_repeats(key, [given, conformed]) if given else conformed
            elif slot and slot.required and self.schema.language == "jsonschema":
                # There a required key may be null or empty, but it may not be absent.
                result.setdefault(key, type(value)() if isinstance(value, dict | list) else None)
        return result

    def slot_value(self, value: Data, slot: Slot | None) -> Data:
        if slot is None:
            return self.value(value, None)
        if slot.multivalued and isinstance(value, dict) and self._is_keyed(value, slot):
            return self._keyed(value, slot)
        conformed = self.value(value, slot)
        if conformed is None:
            return None
        if slot.multivalued:
            return _nested(conformed, slot.list_depth)
        is_open = any(each.kind == "any" for each in slot.ranges)
        while isinstance(conformed, list) and len(conformed) == 1 and not is_open:
            conformed = conformed[0]
        return conformed

    def value(self, value: Data, slot: Slot | None) -> Data:
        if isinstance(value, list | tuple):
            items = (self.value(item, slot) for item in value)
            return [item for item in items if item is not None] or None
        if isinstance(value, dict) and slot and (text := _text_with_colon(value, slot)):
            return text
        if isinstance(value, dict):
            keys = {spelling(key): item for key, item in value.items()}
            return self.object(keys, self.lookup.class_of(slot, keys)) or None
        return None if value is None else self._scalar(spelling(value), slot)

    def _scalar(self, text: str, slot: Slot | None) -> Data:
        kinds = [each.kind for each in slot.ranges] if slot else ["any"]
        if slot and "enum" in kinds and self._is_permissible(text, slot):
            return text
        return None if is_null_word(text, kinds) else typed(text, kinds)

    def _is_permissible(self, text: str, slot: Slot) -> bool:
        enums = (self.schema.enums.get(each.name) for each in slot.ranges)
        form = key_form(text)
        return any(
            value.text == text or key_form(value.text) == form
            for enum in enums
            if enum
            for value in enum.values
        )

    def _is_keyed(self, value: dict[Data, Data], slot: Slot) -> bool:
        """Whether this is a map from identifiers to objects, and not one object."""
        owner = self.lookup.class_of(slot, {spelling(key): v for key, v in value.items()})
        slots = [self.lookup.slot(owner, spelling(key)) for key in value]
        if slot.as_dict:
            # `name: {…}` is an entry called "name" when the slot `name` holds no object.
            return not any(
                inner and (self.lookup.classes(inner) or not isinstance(item, dict))
                for inner, item in zip(slots, value.values(), strict=True)
            )
        all_objects = all(isinstance(item, dict) for item in value.values())
        return bool(identifier(owner)) and all_objects and not any(slots)

    def _keyed(self, value: dict[Data, Data], slot: Slot) -> Data:
        entries = {spelling(key): item for key, item in value.items()}
        if not slot.as_dict:
            named = [
                {identifier(self.lookup.class_of(slot, item)) or "id": key, **item}
                for key, item in entries.items()
            ]
            return self.value(named, slot)
        # The key is a fact of its own, so an entry stays when its object is empty.
        return {key: self._entry(item, slot) for key, item in entries.items()} or None

    def _entry(self, item: Data, slot: Slot) -> Data:
        if isinstance(item, dict) or (item is None and self.lookup.classes(slot)):
            return self.value(item, slot) or {}
        # LinkML's short form: the entry is the value of the one slot beside the identifier.
        owner = self.lookup.class_of(slot, {})
        others = [each for each in owner.slots.values() if not each.identifier] if owner else []
        if len(others) == 1:
            return self.slot_value(item, others[0])
        return self.value(item, None if owner else slot)


def _nested(value: Data, depth: int) -> list[Data]:
    items = value if isinstance(value, list) else [value]
    if depth > 1 and not any(isinstance(item, list) for item in items):
        return [_nested(items, depth - 1)]
    return items


def _text_with_colon(value: dict[Data, Data], slot: Slot) -> str | None:
    """YAML reads `- Result: up` as a mapping. `- name: x` is left as the mapping it means."""
    if len(value) != 1 or any(each.kind != "text" for each in slot.ranges):
        return None
    [(key, item)] = value.items()
    is_words = isinstance(key, str) and (" " in key or not key.islower())
    return f"{key}: {item}" if is_words and isinstance(item, str) else None
