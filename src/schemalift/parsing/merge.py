"""Join the extractions of a paper's parts, or the blocks of one reply, without duplicates."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from schemalift.parsing.lookup import Lookup, identifier
from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot

# Bounds the comparisons for one object, so that merging takes linear time.
_CANDIDATES_PER_VALUE = 8


def merge_extractions(parts: Sequence[Data], schema: Schema) -> Data:
    """One extraction from conformed parts. Where a slot holds one value, the first part's wins."""
    return Merger(schema).merge(parts)


def join_repeats(key: str, values: list[Data]) -> Data:
    """The values of a key that one mapping gives several times. None is dropped but a copy."""
    values = [value for value in values if value is not None]
    if any(isinstance(value, list) for value in values):
        return [item for value in values for item in _as_list(value)]
    values = list({json.dumps(value, sort_keys=True): value for value in values}.values())
    if values and all(isinstance(value, dict) for value in values):
        joined = {name: item for value in values for name, item in value.items()}
        if len(joined) == sum(map(len, values)):
            return joined
    return values if len(values) > 1 else next(iter(values), None)


class Merger:
    def __init__(self, schema: Schema) -> None:
        self.lookup = Lookup(schema)
        self.conflicts: set[str] = set()
        """Slots that hold one value, and to which a later part gave another."""

    def merge(self, parts: Sequence[Data]) -> Data:
        objects = [part for part in parts if isinstance(part, dict)]
        return self._objects(objects, self.lookup.root)

    def _objects(
        self, objects: list[dict[str, Data]], owner: Class | None, entry: Slot | None = None
    ) -> dict[str, Data]:
        given: dict[str, list[Data]] = defaultdict(list)
        for each in objects:
            for key, value in each.items():
                given[key].append(value)
        return {
            key: self._values(values, entry or self.lookup.slot(owner, key), bool(entry))
            for key, values in given.items()
        }

    def _values(self, values: list[Data], slot: Slot | None, is_entry: bool) -> Data:
        values = [value for value in values if value not in (None, [], {})] or values[:1]
        if len(values) == 1:
            return values[0]
        if all(isinstance(value, dict) for value in values):
            return self._mappings(values, slot, is_entry)
        if slot is None or slot.multivalued or any(isinstance(value, list) for value in values):
            items = self._lists([self._listed(value, slot) for value in values], slot)
            return items if len(items) > 1 or any(isinstance(v, list) for v in values) else items[0]
        if any(_signature(value) != _signature(values[0]) for value in values):
            self.conflicts.add(slot.name)
        return values[0]

    def _mappings(self, values: list[Data], slot: Slot | None, is_entry: bool) -> Data:
        if slot and slot.as_dict and not is_entry:
            merged = self._objects(values, None, entry=slot)
            # A map cannot hold two objects under one identifier; a list can.
            has_conflict = any(isinstance(item, list) for item in merged.values())
            return self._listed(merged, slot) if has_conflict else merged
        if is_entry:
            items = self._lists([[value] for value in values], slot, same_id=True)
            return items if len(items) > 1 else items[0]
        owner = self.lookup.class_of(slot, values[0])
        if slot and _is_one_thing(owner, values):
            agreeing = [value for value in values if not _conflict(values[0], value)]
            if len(agreeing) < len(values):
                self.conflicts.add(slot.name)
            values = agreeing
        return self._objects(values, owner)

    def _listed(self, value: Data, slot: Slot | None) -> list[Data]:
        key = identifier(self.lookup.class_of(slot, {}))
        if not (slot and slot.as_dict and key and isinstance(value, dict)):
            return _as_list(value)
        return [
            {key: name, **item} if isinstance(item, dict) else {key: name, "value": item}
            for name, items in value.items()
            for item in _as_list(items or {})
        ]

    def _lists(self, lists: list[list[Data]], slot: Slot | None, same_id: bool = False) -> Data:
        """An item joins one that an earlier list gave. Repeats within one list stay."""
        groups: list[list[Data]] = []
        exact: dict[str, list[int]] = defaultdict(list)
        by_value: dict[str, list[int]] = defaultdict(list)
        for items in lists:
            first_new = len(groups)
            repeats: Counter[str] = Counter()
            for item in items:
                signature = _signature(item)
                repeats[signature] += 1
                if repeats[signature] <= len(exact[signature]):
                    continue
                near = {n for key in _leaves(item) for n in by_value[key][-_CANDIDATES_PER_VALUE:]}
                earlier = range(min(first_new, _CANDIDATES_PER_VALUE)) if same_id else sorted(near)
                matches = (n for n in earlier if self._joins(item, groups[n], slot, same_id))
                place = next(matches, len(groups)) if repeats[signature] == 1 else len(groups)
                if place == len(groups):
                    groups.append([])
                groups[place].append(item)
                exact[signature].append(place)
            for place in range(first_new, len(groups)):
                for key in set(_leaves(groups[place][0])):
                    by_value[key].append(place)
        return [
            self._objects(group, self.lookup.class_of(slot, group[0])) if group[1:] else group[0]
            for group in groups
        ]

    def _joins(self, item: Data, group: list[Data], slot: Slot | None, same_id: bool) -> bool:
        """One object told twice: nothing conflicts, and the ids are equal or one says less."""
        if any(_conflict(item, member) for member in group[:1] + group[-_CANDIDATES_PER_VALUE:]):
            return False
        key = identifier(self.lookup.class_of(slot, item)) or "id"
        if same_id or (key in item and key in group[0]):
            return True
        return _covers(item, group[0]) or _covers(group[0], item)


def _as_list(value: Data) -> list[Data]:
    return value if isinstance(value, list) else [value]


def _is_one_thing(owner: Class | None, values: list[dict[str, Data]]) -> bool:
    """A quantity or an identified object, whose slots must not be mixed with another's."""
    return bool(identifier(owner)) or "unit" in values[0]


def _signature(value: Data) -> str:
    if isinstance(value, dict):
        stated = sorted((key, _signature(item)) for key, item in value.items() if item is not None)
        return "{" + ",".join(f"{key!r}:{item}" for key, item in stated) + "}"
    if isinstance(value, list):
        return "[" + ",".join(sorted(map(_signature, value))) + "]"
    if isinstance(value, str):
        text = " ".join(value.split())
        # A sentence's first word has a capital, but `Mg` and `mg`, or `MPa` and `mPa`, differ.
        return repr(text[0].lower() + text[1:] if text[:4].isalpha() and len(text) > 4 else text)
    return repr(int(value) if isinstance(value, float) and value.is_integer() else value)


def _leaves(item: Data) -> Iterator[str]:
    """An object's own keys with their values, by which its other tellings are found."""
    if isinstance(item, dict):
        yield from (f"{key}={_signature(value)}" for key, value in item.items() if value)


def _conflict(a: Data, b: Data) -> bool:
    if a is None or b is None:
        return False
    if isinstance(a, dict) and isinstance(b, dict):
        return any(_conflict(a[key], b[key]) for key in a.keys() & b.keys())
    if isinstance(a, list) and isinstance(b, list):
        return not (_covers(a, b) or _covers(b, a))
    return _signature(a) != _signature(b)


def _covers(whole: Data, part: Data) -> bool:
    if isinstance(whole, dict) and isinstance(part, dict):
        return all(item is None or _covers(whole.get(key), item) for key, item in part.items())
    if isinstance(whole, list) and isinstance(part, list):
        return set(map(_signature, part)) <= set(map(_signature, whole))
    return _signature(whole) == _signature(part)
