"""Where in a tree of data each of the scorer's paths leads."""

from collections.abc import Iterator
from typing import NamedTuple

from schemalift.record import Data
from schemalift.scoring.reader import join


class Place(NamedTuple):
    holder: Data
    """The dict or list that has the value."""
    key: str | int
    parent: str
    """The holder's own path. The root's is empty."""

    @property
    def value(self) -> Data:
        return self.holder[self.key]


def places(data: Data) -> dict[str, Place]:
    """By path, parents before their children."""
    return dict(_walk(data, ""))


def lineage(path: str, known: dict[str, Place]) -> Iterator[str]:
    """A path, and then those above it, short of the root."""
    while path in known:
        yield path
        path = known[path].parent


def _walk(holder: Data, path: str) -> Iterator[tuple[str, Place]]:
    if not isinstance(holder, dict | list):
        return
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        below = join(path, str(key)) if isinstance(holder, dict) else f"{path}[{key}]"
        if below:  # An empty key at the top would have the root's path, and be its own parent.
            yield below, Place(holder, key, path)
            yield from _walk(holder[key], below)
