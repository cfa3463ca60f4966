"""Maps that an enforced reply wrote as lists of entries, turned back into maps."""

from schemalift.parsing.conform import conform
from schemalift.parsing.lookup import Lookup
from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot


def restore_maps(data: Data, schema: Schema) -> Data:
    """Undoes what `response_schema` asks for. Data with no such list is returned as it is."""
    lookup = Lookup(schema)
    restored = _object(data, lookup.root, lookup) if isinstance(data, dict) else data
    return data if restored == data else conform(restored, schema)


def _object(data: dict[str, Data], cls: Class | None, lookup: Lookup) -> dict[str, Data]:
    return {key: _held(value, lookup.slot(cls, key), lookup) for key, value in data.items()}


def _held(value: Data, slot: Slot | None, lookup: Lookup) -> Data:
    if slot is None:
        return value
    if slot.as_dict and isinstance(value, list):
        entries = [entry for item in value if (entry := _entry(item, slot, lookup))]
        # With a key missing or repeated, a map would lose something that the model wrote.
        if len(dict(entries)) == len(value):
            return {key: _member(item, slot, lookup) for key, item in entries}
    return _member(value, slot, lookup)


def _member(value: Data, slot: Slot, lookup: Lookup) -> Data:
    if isinstance(value, list):
        return [_member(item, slot, lookup) for item in value]
    return (
        _object(value, lookup.class_of(slot, value), lookup) if isinstance(value, dict) else value
    )


def _entry(item: Data, slot: Slot, lookup: Lookup) -> tuple[str, Data] | None:
    if not isinstance(item, dict):
        return None
    cls = lookup.class_of(slot, item)
    if cls and cls.identifier and cls.identifier.name in item:
        rest = dict(item)
        return str(rest.pop(cls.identifier.name)), rest
    if "key" in item and set(item) <= {"key", "value"}:
        return str(item["key"]), item.get("value")
    return None
