"""The raw tree that every reader makes, and the limits that it passes to become data."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from schemalift.files import storable
from schemalift.record import Data

MAX_DEPTH = 64
MAX_ALIASED_VALUES = 200_000

OnRepeat = Callable[[str, list[Data]], Data]
"""From a repeated key and all its values to the one value that is kept."""

CUT = object()
"""Stands in a tree for the value in which the text stopped."""


class Unreadable(Exception):
    """Text that breaks its syntax. The message is the cause."""


class OverLimit(Unreadable):
    """Text that is well formed, and past a limit."""


class Pairs(list[tuple[str, Any]]):
    """A mapping as written: in order, and with any repeated keys."""


class Alias:
    """A YAML alias, not yet expanded."""

    def __init__(self, target: Any) -> None:
        self.target = target


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep()


def too_deep() -> OverLimit:
    return OverLimit(f"it is nested more than {MAX_DEPTH} levels deep")


def to_data(tree: Any, on_repeat: OnRepeat, *, separate: bool = False) -> Data:
    """Plain dicts and lists that share nothing, with aliases and `<<` keys expanded.

    With `separate`, a list item whose first key comes again is two items with no dash between.
    """
    return _Expansion(on_repeat, separate).expand(tree, 1, aliased=False)


class _Expansion:
    def __init__(self, on_repeat: OnRepeat, separate: bool) -> None:
        self.separate = separate
        self.on_repeat = on_repeat
        self.left = MAX_ALIASED_VALUES

    def expand(self, node: Any, depth: int, aliased: bool) -> Data:
        while isinstance(node, Alias):
            node, aliased = node.target, True
        if aliased:
            self._charge(node)
        if not isinstance(node, list):
            return storable(node) if isinstance(node, str) else node
        check_depth(depth)
        if isinstance(node, Pairs):
            return self._mapping(node, depth, aliased)
        items = self._separated(node) if self.separate else node
        return [self.expand(item, depth + 1, aliased) for item in items]

    def _separated(self, items: list[Any]) -> Iterator[Any]:
        for item in items:
            if not (isinstance(item, Pairs) and item and isinstance(item[0][1], str)):
                yield item
                continue
            starts = [index for index, (key, _) in enumerate(item) if key == item[0][0]]
            if len(starts) > 1:
                self.on_repeat(storable(item[0][0]), [])  # so that the repair is noted
            yield from (Pairs(item[a:b]) for a, b in pairwise([*starts, len(item)]))

    def _charge(self, node: Any) -> None:
        # A long text counts as many values, or a few aliases of it could fill the disk.
        self.left -= 1 + (len(node) // 100 if isinstance(node, str) else 0)
        if self.left < 0:
            raise OverLimit(f"its aliases expand to more than {MAX_ALIASED_VALUES:,} values")

    def _mapping(self, pairs: Pairs, depth: int, aliased: bool) -> dict[str, Data]:
        inherited: dict[str, Data] = {}
        given: dict[str, list[Data]] = {}
        for key, node in pairs:
            if aliased and len(key) >= 100:
                self._charge(key)
            value = self.expand(node, depth + 1, aliased)
            bases = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(base, dict) for base in bases):
                for base in reversed(bases):
                    inherited.update(base)
            else:
                given.setdefault(storable(key), []).append(value)
        return inherited | {
            key: values[0] if len(values) == 1 else self.on_repeat(key, values)
            for key, values in given.items()
        }
