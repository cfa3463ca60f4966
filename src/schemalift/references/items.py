"""Reading a flat list of items, such as claims or events, as loosely as models write one."""

import re
from collections.abc import Mapping

from schemalift.record import Data


def squash(name: str) -> str:
    """Equal for `eventType`, `event_type` and `Event type`."""
    return re.sub(r"[\W_]", "", name.casefold())


def items_in(data: Data, key: str, text_key: str) -> list[Mapping[str, Data]]:
    """The list under `key`, or the data's only list. A bare sentence is `{text_key: it}`."""
    if isinstance(data, Mapping):
        named = [value for name, value in data.items() if squash(str(name)) == key]
        if named and isinstance(named[0], list):
            data = named[0]
        elif named or (len(data) == 1 and isinstance(next(iter(data.values())), list | Mapping)):
            return items_in((named or list(data.values()))[0], key, text_key)
        elif not field(data, text_key):
            lists = [value for value in data.values() if isinstance(value, list)]
            data = lists[0] if len(lists) == 1 else data
    if not data:
        return []
    listed = data if isinstance(data, list) else [data]
    return [item if isinstance(item, Mapping) else {text_key: item} for item in listed]


def field(item: Mapping[str, Data], *names: str) -> str:
    """The text under the first of `names` that has any, on one line."""
    values = {squash(str(key)): value for key, value in item.items()}
    return next(filter(None, (_text(values.get(squash(name))) for name in names)), "")


def _text(value: Data) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or isinstance(value, Mapping) else " ".join(str(value).split())
