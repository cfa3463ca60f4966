"""Tell data from prose, and find the top object inside what a model wrapped round it."""

import re

from schemalift.parsing.lookup import Lookup, key_form
from schemalift.record import Data

LIST_KEY = "items"
"""An extraction is a mapping, so a bare list that fits no slot goes under this key."""

_REMARK = re.compile(r"\W*(Please note|Notes?|NB|Explanation|Disclaimer|Caveats?|Comments?)\W*")
_SENTENCE = re.compile(
    r"(Here|Below|Sure|Certainly|Okay|Sorry|I|Based on|Let me|The above)\b|.*[.!?] [A-Z]"
)
_MOST_WORDS_IN_KEY = 6
_MOST_WORDS_IN_NAME = 8


def top_objects(data: Data, lookup: Lookup) -> list[dict[str, Data]]:
    """The objects of the root class that `data` holds; schema-free data is its own."""
    if isinstance(data, list):
        return _from_list(data, lookup)
    if not isinstance(data, dict):
        return []
    has_slots = lookup.known_keys(lookup.root, data) > 0
    own = {
        key: value
        for key, value in data.items()
        if lookup.slot(lookup.root, key) or not _is_aside(key, value, has_slots)
    }
    wrappers = [
        key
        for key, value in own.items()
        if isinstance(value, dict | list)
        and not lookup.slot(lookup.root, key)
        and (_announces(key, value, lookup) or (not has_slots and _holds_top(value, lookup)))
    ]
    inner = [top for key in wrappers for top in top_objects(own.pop(key), lookup)]
    return [own, *inner] if own or not inner else inner


def is_prose(top: dict[str, Data], text: str, lookup: Lookup) -> bool:
    """Whether the keys are only words that happen to stand before a colon."""
    if any(key in lookup.root.slots for key in top):
        return False
    values = [value for value in top.values() if value is not None]
    if list(top) == [LIST_KEY]:
        values = top[LIST_KEY]
    elif any(isinstance(value, dict | list) for value in values):
        return False
    if any(isinstance(value, dict | list) for value in values):
        return False
    short = sum(not _is_sentence(str(value)) for value in values)
    if short and lookup.known_keys(lookup.root, top):
        return False
    is_keyed = all(re.fullmatch(r"[a-z]\w*", key) for key in top) and LIST_KEY not in top
    lines = sum(bool(line[:1].strip()) for line in text.split("\n"))
    return (len(values) if is_keyed else short) < max(2, lines / 2)


def _is_sentence(text: str) -> bool:
    words = len(text.split())
    return words > _MOST_WORDS_IN_NAME or (words > 2 and text.rstrip().endswith((".", "!", "?")))


def _is_lead_in(key: str) -> bool:
    words = len(key.split())
    return words > _MOST_WORDS_IN_KEY or (words > 1 and bool(_SENTENCE.match(key)))


def _is_aside(key: str, value: Data, beside_slots: bool) -> bool:
    """A remark to the reader, such as `Note: …`, which reads as YAML by chance."""
    if beside_slots and isinstance(value, list) and all(isinstance(v, str) for v in value):
        value = " ".join(value)
    if isinstance(value, dict | list):
        return False
    return _is_lead_in(key) or (bool(_REMARK.fullmatch(key)) and " " in (value or " "))


def _announces(key: str, value: Data, lookup: Lookup) -> bool:
    names = {key_form(lookup.schema.root), key_form(lookup.schema.name)}
    is_one = isinstance(value, dict) or (len(value) == 1 and isinstance(value[0], dict))
    return is_one and (key_form(key) in names or _is_lead_in(key))


def _holds_top(value: Data, lookup: Lookup) -> bool:
    while isinstance(value, dict | list):
        if isinstance(value, dict) and _is_top(value, lookup):
            return True
        if len(value) != 1:
            return False
        value = next(iter(value.values())) if isinstance(value, dict) else value[0]
    return False


def _is_top(item: Data, lookup: Lookup) -> bool:
    """Any object may have an `id` or a `name`, so one known key among many is not enough."""
    if not isinstance(item, dict) or not item:
        return False
    slots = [slot for key in item if (slot := lookup.slot(lookup.root, key))]
    return len(slots) > len(item) / 2 or any(
        slot.multivalued or lookup.classes(slot) for slot in slots
    )


def _from_list(items: list[Data], lookup: Lookup) -> list[dict[str, Data]]:
    if all(_holds_top(item, lookup) for item in items):
        return [top for item in items for top in top_objects(item, lookup)] or [{}]
    if home := home_of(items, lookup):
        return [{home: items}]
    if len(items) == 1 and isinstance(items[0], dict):
        return top_objects(items[0], lookup)
    return [{LIST_KEY: items}]


def home_of(items: list[Data], lookup: Lookup) -> str | None:
    """The one slot of the root class that a bare list can belong to."""
    if lookup.schema.root_list or not all(isinstance(item, dict) for item in items):
        return lookup.schema.root_list or None
    keys = dict.fromkeys(key for item in items for key in item)
    homes = [
        slot.name
        for slot in lookup.root.slots.values()
        if slot.multivalued
        and any(lookup.known_keys(each, keys) == len(keys) for each in lookup.classes(slot))
    ]
    return homes[0] if len(homes) == 1 else None


def unwrap(data: dict[str, Data], lookup: Lookup) -> Data:
    """Gold that stands under the name of the root class, without that key."""
    key, value = next(iter(data.items()), ("", None))
    is_wrapped = len(data) == 1 and isinstance(value, dict) and _announces(key, value, lookup)
    return value if is_wrapped and not lookup.slot(lookup.root, key) else data
