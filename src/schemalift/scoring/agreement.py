"""How far two extractions of one paper agree, from short keys that can be stored."""

from collections.abc import Set

from schemalift.record import Data
from schemalift.schema.model import Schema
from schemalift.scoring.compare import Comparer
from schemalift.scoring.links import short_hash
from schemalift.scoring.reading import prepare, read_tree
from schemalift.scoring.settings import DEFAULTS, ScoringSettings
from schemalift.scoring.tree import Entry, Node


def fact_keys(data: Data, schema: Schema, settings: ScoringSettings = DEFAULTS) -> frozenset[str]:
    """A key for each fact: its slots, its value, and the first fact of the list member it is in."""
    rules = prepare(schema, settings)
    anchors: dict[Node, str] = {}
    keys = set()
    for entry in read_tree(data, rules).entries:
        if entry.value:
            above = [node.above for node in entry.owner.lineage() if node.above]
            member = next((each.child for each in above if each.listed), None)
            if member and member not in anchors:
                anchors[member] = _anchor(member, rules.comparer)
            place = [entry.slot, *(each.slot for each in above), anchors[member] if member else ""]
            keys.add(short_hash([*place, _key(entry, rules.comparer)]))
    return frozenset(keys)


def _key(entry: Entry, comparer: Comparer) -> str:
    if entry.target:
        return _anchor(entry.target, comparer, follow_links=False)
    assert entry.value
    return comparer.key(entry.value)


def _anchor(node: Node, comparer: Comparer, follow_links: bool = True) -> str:
    """What an object is about: its name, else its first short fact in the schema's order."""
    for slot in (node.shape.label_slot, *(node.shape.slots or sorted(node.slots))):
        members = [
            entry
            for entry in node.slots.get(slot, ())
            if (entry.leaf and not entry.leaf.is_prose)
            or (follow_links and entry.value and entry.target)
        ]
        if members and slot != node.shape.designator:
            return min(_key(entry, comparer) for entry in members)
    return ""


def agreement(a: Set[str], b: Set[str]) -> float | None:
    """The F1 of one against the other; None when neither states a fact."""
    return 2 * len(a & b) / (len(a) + len(b)) if a or b else None
