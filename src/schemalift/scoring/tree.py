"""Gold or an extraction as objects and facts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from schemalift.record import Data
from schemalift.scoring.compare import AUTO
from schemalift.scoring.settings import SlotRule
from schemalift.scoring.shapes import Shape
from schemalift.scoring.values import Value


@dataclass(eq=False, slots=True)
class Entry:
    """One member of a slot: a value, an object written in place, or a link to an object."""

    owner: "Node"
    slot: str
    path: str
    value: Value | None = None
    """For a link, the identifier as written."""
    target: "Node | None" = None
    rule: SlotRule = AUTO
    listed: bool = False
    known: bool = True
    """The schema has this slot, and every slot above it."""
    measured: bool = False
    """The value has a unit, or its slot is made for one."""
    role: Literal["", "result", "condition"] = ""
    repeat: bool = False
    """It repeats an earlier member of its list, or lies within such a member."""
    identity: str = ""
    """The same in every copy of an object that is written under several parents."""

    @property
    def child(self) -> "Node | None":
        return self.target if self.value is None else None

    @property
    def leaf(self) -> Value | None:
        return self.value if self.target is None else None

    @property
    def is_fact(self) -> bool:
        """An object in place is a fact itself only where its own facts cannot speak for it."""
        child = self.child
        return child is None or child.shared or not child.size

    @property
    def shown(self) -> str:
        if self.target:
            return self.target.title
        return self.value.shown if self.value else ""


@dataclass(eq=False, slots=True)
class Node:
    """An object."""

    shape: Shape
    path: str
    raw: Data
    above: Entry | None = None
    id: str = ""
    name: str = ""
    slots: dict[str, list[Entry]] = field(default_factory=dict)
    hints: list[Entry] = field(default_factory=list)
    """Names that were made up: they help to pair objects, and are no facts."""
    hint_words: frozenset[str] = frozenset()
    size: int = 0
    """How many facts it holds, at any depth."""
    results: int = 0
    digest: str = ""
    """Of its content, whatever the order of lists and the made-up identifiers."""
    colour: str = ""
    """Of its content, and of the objects that it links to or that link to it."""
    shared: bool = False

    @property
    def title(self) -> str:
        return self.name or self.id or self.shape.name or "object"

    def entries(self) -> Iterator[Entry]:
        for members in self.slots.values():
            yield from members

    def children(self) -> Iterator["Node"]:
        return (child for entry in self.entries() if (child := entry.child))

    def walk(self) -> Iterator[Entry]:
        """Its entries and those of the objects written within it."""
        for entry in self.entries():
            yield entry
            if child := entry.child:
                yield from child.walk()

    def lineage(self) -> Iterator["Node"]:
        """This object, then those that it lies within, up to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.above.owner if node.above else None


@dataclass(frozen=True)
class Stray:
    """A part of the data that the schema has no place for."""

    raw: Data
    path: str
    key: str
    owner: Node


@dataclass(frozen=True)
class Conventions:
    """What a document shows about how its schema is used. An extraction is read by gold's."""

    made_up_names: dict[str, bool]
    """By class."""
    term_classes: frozenset[str]
    """Classes whose identifiers are ontology terms, and so facts."""
    unit_labels: dict[str, str]
    """By CURIE, for a unit that is given by its identifier alone."""


@dataclass(frozen=True)
class Tree:
    root: Node
    entries: tuple[Entry, ...]
    strays: tuple[Stray, ...]
    conventions: Conventions
    has_links: bool
