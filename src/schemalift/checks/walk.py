"""Data seen through its schema: every object with its class, and every value with its slot."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from schemalift.parsing.lookup import Lookup
from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot


@dataclass(frozen=True)
class Object:
    path: str
    data: dict[str, Data]
    cls: Class | None
    """None where the schema expects no object."""
    free: bool = False
    """It lies where the schema allows anything."""

    def slot(self, key: str) -> Slot | None:
        return self.cls.slots.get(key, self.cls.other_keys) if self.cls else None


@dataclass(frozen=True)
class Value:
    path: str
    value: Data
    key: str
    owner: Object

    @property
    def slot(self) -> Slot | None:
        return self.owner.slot(self.key)


@dataclass(frozen=True)
class Contents:
    objects: list[Object] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)


def join(path: str, step: str | int) -> str:
    if isinstance(step, int):
        return f"{path}[{step}]"
    return f"{path}.{step}" if path else step


class Walker:
    def __init__(self, schema: Schema) -> None:
        self._lookup = Lookup(schema)

    def walk(self, data: Data) -> Contents:
        contents = Contents()
        for path, member in _flattened("", data):
            if isinstance(member, dict):
                self._visit(Object(path, member, self._lookup.root), contents)
        return contents

    def _visit(self, owner: Object, contents: Contents) -> None:
        contents.objects.append(owner)
        for key, held in owner.data.items():
            slot = owner.slot(key)
            free = owner.free or bool(slot and any(each.kind == "any" for each in slot.ranges))
            for path, member in self._members(join(owner.path, str(key)), held, slot):
                if isinstance(member, dict):
                    self._visit(
                        Object(path, member, self._lookup.class_of(slot, member), free), contents
                    )
                elif member is not None and member != "":
                    contents.values.append(Value(path, member, key, owner))

    def _members(self, path: str, held: Data, slot: Slot | None) -> Iterator[tuple[str, Data]]:
        if not (slot and slot.as_dict and isinstance(held, dict)):
            yield from _flattened(path, held)
            return
        cls = self._lookup.class_of(slot, {})
        for key, member in held.items():
            if cls and cls.identifier:
                member = {cls.identifier.name: key, **_entry(cls, member)}
            yield from _flattened(join(path, str(key)), member)


def _entry(cls: Class, member: Data) -> dict[str, Data]:
    """LinkML lets a map's entry be just the value of the slot beside the identifier."""
    if isinstance(member, dict):
        return member
    others = [slot for slot in cls.slots.values() if not slot.identifier]
    chosen = sorted(others, key=lambda slot: not slot.required)[:1]
    return {slot.name: member for slot in chosen if member is not None}


def _flattened(path: str, held: Data) -> Iterator[tuple[str, Data]]:
    if isinstance(held, list):
        for index, member in enumerate(held):
            yield from _flattened(join(path, index), member)
    else:
        yield path, held
