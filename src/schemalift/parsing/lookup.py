"""Which slot a key means, and which class an object is."""

import re
from collections.abc import Mapping

from schemalift.record import Data
from schemalift.schema.model import Class, Schema, Slot


def key_form(key: str) -> str:
    """The same for `cell type`, `Cell-Type` and `cell_type`."""
    return re.sub(r"[\s_-]+", "_", key.strip().casefold())


class Lookup:
    """Remembers its answers, for the length of one walk over the data."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.root = schema.classes[schema.root]
        self._forms: dict[str, dict[str, Slot]] = {}
        self._families: dict[tuple[str, ...], list[Class]] = {}

    def slot(self, owner: Class | None, key: str) -> Slot | None:
        if owner is None:
            return None
        if key in owner.slots:
            return owner.slots[key]
        if owner.name not in self._forms:
            self._forms[owner.name] = {key_form(name): slot for name, slot in owner.slots.items()}
        return self._forms[owner.name].get(key_form(key))

    def classes(self, slot: Slot | None) -> list[Class]:
        """Every class that the slot may hold, its stated ranges first."""
        if slot is None:
            return []
        ranges = tuple(each.name for each in slot.ranges)
        if ranges not in self._families:
            self._families[ranges] = [self.schema.classes[n] for n in self.schema.classes_of(slot)]
        return self._families[ranges]

    def class_of(self, slot: Slot | None, item: Mapping[str, Data]) -> Class | None:
        """The class that the object names, or else the one that knows most of its keys."""
        options = self.classes(slot)
        if len(options) < 2:
            return options[0] if options else None
        for key, value in item.items():
            if isinstance(value, str) and any(
                key in option.slots and option.slots[key].designates_type for option in options
            ):
                name = key_form(re.split("[:/#]", value)[-1])
                for option in options:
                    if name == key_form(option.name) or value == option.uri:
                        return option
        return max(options, key=lambda option: self.known_keys(option, item))

    def known_keys(self, owner: Class | None, item: Mapping[str, Data]) -> int:
        return sum(self.slot(owner, key) is not None for key in item)


def identifier(owner: Class | None) -> str | None:
    return owner.identifier.name if owner and owner.identifier else None
