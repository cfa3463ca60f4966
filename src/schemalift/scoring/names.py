"""Which names and identifiers are facts, and which a curator made up."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from schemalift.scoring import text as texts
from schemalift.scoring.curies import Curies
from schemalift.scoring.reader import Reader, join
from schemalift.scoring.tree import Conventions, Entry, Node

_WORDS_OF_A_CAPTION = 3
_JOINING_WORDS = frozenset({"of", "and", "the", "for", "in", "de", "van", "von", "der"})


def find_conventions(nodes: Sequence[Node], curies: Curies, units: dict[str, str]) -> Conventions:
    """Names are made up where they read as captions: `Air control, 24 h`, not `Marie Curie`."""
    term_classes = frozenset(
        node.shape.name for node in nodes if node.shape.name and curies.public(node.id)
    )
    names: dict[str, list[str]] = defaultdict(list)
    for node in nodes:
        if node.name and _may_be_made_up(node) and node.shape.name not in term_classes:
            names[node.shape.name].append(node.name)
    lengths = [len(name.split()) for each in names.values() for name in each]
    captions = bool(lengths) and fmean(lengths) >= _WORDS_OF_A_CAPTION
    made_up = {cls: captions and not all(map(_is_proper, each)) for cls, each in names.items()}
    return Conventions(made_up, term_classes, units)


def _may_be_made_up(node: Node) -> bool:
    shape = node.shape
    slot = shape.slots.get(shape.label_slot)
    has_content = shape.slots.keys() - {shape.id_slot, shape.label_slot, "description"}
    is_optional = bool(slot and slot.name != "title" and not slot.required)
    return bool(shape.id_slot and not shape.id_is_name and has_content) and is_optional


def _is_proper(name: str) -> bool:
    parts = [part for part in name.split() if part not in _JOINING_WORDS]
    return len(parts) == 1 or all(part[0].isupper() for part in parts)


def apply_conventions(node: Node, conventions: Conventions, reader: Reader) -> None:
    """Move made-up names out of an object's facts, and join a term's identifier and label."""
    shape = node.shape
    by_rule = [slot for slot, members in node.slots.items() if members[0].rule.rule == "hint"]
    for slot in by_rule:
        node.hints += node.slots.pop(slot)
    label = node.slots.get(shape.label_slot, [])
    has_rule = bool(label) and label[0].rule.rule != "auto"
    if shape.name in conventions.term_classes and shape.id_slot not in node.slots:
        _add_term(node, reader, "" if has_rule or not label else node.name)
    elif label and not has_rule and _is_made_up(node, conventions):
        node.hints += node.slots.pop(shape.label_slot)
    node.hint_words = frozenset(word for hint in node.hints for word in texts.words(hint.shown))


def _is_made_up(node: Node, conventions: Conventions) -> bool:
    elsewhere = any(conventions.made_up_names.values())
    return _may_be_made_up(node) and conventions.made_up_names.get(node.shape.name, elsewhere)


def _add_term(node: Node, reader: Reader, label: str) -> None:
    slot = node.shape.id_slot
    if label:
        del node.slots[node.shape.label_slot]
    if label or node.id:
        node.slots[slot] = [Entry(node, slot, join(node.path, slot), reader.term(node.id, label))]
