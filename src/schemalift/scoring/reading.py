"""From data to a tree of objects and facts, with what is the same for a whole study kept."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from schemalift.record import Data
from schemalift.schema.model import Schema
from schemalift.scoring import links, names, roles
from schemalift.scoring.compare import Comparer
from schemalift.scoring.reader import Reader
from schemalift.scoring.settings import ScoringSettings
from schemalift.scoring.shapes import Shapes
from schemalift.scoring.tree import Conventions, Tree

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Keyed(Generic[T]):
    """Lets a cache take something unhashable or large, known by a key."""

    item: T
    key: object

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keyed) and self.key == other.key


def same(item: T) -> Keyed[T]:
    """Keyed by identity, which is safe because the cache keeps the item alive."""
    return Keyed(item, id(item))


@dataclass(frozen=True, eq=False)
class Rules:
    """A schema and settings, prepared for reading and comparing."""

    shapes: Shapes
    comparer: Comparer
    settings: ScoringSettings


def prepare(schema: Schema | None, settings: ScoringSettings) -> Rules:
    return _prepare(same(schema), same(settings))


@lru_cache(maxsize=16)
def _prepare(schema: Keyed[Schema | None], settings: Keyed[ScoringSettings]) -> Rules:
    return Rules(Shapes(schema.item, settings.item), Comparer(settings.item), settings.item)


def read_tree(
    data: Data,
    rules: Rules,
    gold: Conventions | None = None,
    labels: Mapping[str, str] = {},
    kept_whole: Collection[str] = (),
) -> Tree:
    """`kept_whole` names classes whose objects stay objects, even as a mere term or quantity."""
    reader = Reader(rules.shapes, gold, labels, kept_whole)
    root = reader.read(data)
    found = names.find_conventions(reader.nodes, rules.shapes.curies, reader.unit_labels)
    conventions = gold or found
    for node in reader.nodes:
        names.apply_conventions(node, conventions, reader)
    links.add_digests(root)
    has_links = links.resolve_links(root, reader.terms)
    if has_links or reader.terms:
        links.add_digests(root)
    entries = tuple(root.walk())
    if has_links:
        links.add_colours(entries)
    links.add_identities(root)
    roles.add_roles(root, rules.settings)
    return Tree(root, entries, tuple(reader.strays), conventions, has_links)
