"""References between objects, and digests that are blind to order and to made-up identifiers."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from schemalift.scoring.tree import Entry, Node
from schemalift.scoring.values import Value

_LINKING_NAME = re.compile(r"source|target|from|to|head|tail|parent|.*_(ids?|refs?)")
_REFINEMENTS = 3


def short_hash(parts: Iterable[str]) -> str:
    content = "\x1f".join(parts).encode("utf-8", "replace")
    return hashlib.blake2b(content, digest_size=8).hexdigest()


def resolve_links(root: Node, terms: Mapping[str, Value]) -> bool:
    """Point each reference at the object that it names. True when there is one."""
    entries = list(root.walk())
    defined: dict[str, Node] = {}
    nodes = [entry.child for entry in entries if entry.child and entry.child.id]
    # Objects that share an identifier and differ stay apart; a reference means the fullest.
    for node in sorted(nodes, key=lambda node: (node.size, node.digest)):
        defined[node.id] = node
    linked = False
    for entry in entries if defined or terms else ():
        written = _reference(entry)
        target = defined.get(written)
        if target and target is not entry.child and not (entry.child and _is_stub(target)):
            entry.value, entry.target = Value("text", written, written), target
            linked = True
        elif written in terms and entry.leaf:
            entry.value = terms[written]
    return linked


def _reference(entry: Entry) -> str:
    """The identifier that an entry gives, if it could be a reference."""
    if child := entry.child:
        return child.id if _is_stub(child) else ""
    value, shape = entry.value, entry.owner.shape
    if not value or entry.slot in (shape.id_slot, shape.label_slot) or entry.rule.rule != "auto":
        return ""
    slot = shape.slots.get(entry.slot)
    if slot and any(each.kind == "object" for each in slot.ranges):
        return value.shown
    # JSON Schema has no references between objects, so there they are plain strings.
    is_name = value.kind in ("text", "term")
    return value.shown if is_name or _LINKING_NAME.fullmatch(entry.slot) else ""


def _is_stub(node: Node) -> bool:
    return set(node.raw) <= {node.shape.id_slot, node.shape.designator}


def add_digests(node: Node) -> None:
    """Also counts each object's facts."""
    for child in node.children():
        add_digests(child)
    parts = sorted(f"{entry.slot}={content(entry)}" for entry in node.entries())
    node.colour = node.digest = short_hash([*parts, *sorted(node.hint_words)])
    node.size = sum(max(e.child.size, 1) if e.child else 1 for e in node.entries())


def content(entry: Entry) -> str:
    if entry.value is None:
        return entry.target.digest if entry.target else ""
    return "link" if entry.target else f"{entry.value.key} {entry.value.unit_curie}"


def add_colours(entries: Sequence[Entry]) -> None:
    """Tell apart objects that differ only in their links (Weisfeiler-Leman refinement)."""
    edges = [(entry, entry.target) for entry in entries if entry.target]
    for _ in range(_REFINEMENTS):
        around: dict[Node, list[str]] = defaultdict(list)
        for entry, target in edges:
            around[entry.owner].append(f">{entry.slot}{target.colour}")
            if entry.value or entry.owner.above:
                around[target].append(f"<{entry.slot}{entry.owner.colour}")
        for node, neighbours in around.items():
            node.colour = short_hash([node.colour, *sorted(neighbours)])


def add_identities(root: Node) -> None:
    """Give the copies of an object one identity, and each repeat within a list its own."""
    places: dict[str, set[str]] = defaultdict(set)
    copies: dict[Node, str] = {}

    def visit(node: Node, identity: str, repeated: bool) -> None:
        seen: Counter[tuple[str, str]] = Counter()
        for entry in node.entries():
            child = entry.child
            what = entry.target.id + entry.target.digest if entry.target and not child else ""
            key = (entry.slot, what or content(entry))
            entry.identity = f"{identity}/{key[0]}={key[1]}#{seen[key]}"
            entry.repeat = repeated or seen[key] > 0
            seen[key] += 1
            if child and child.id and not entry.repeat:
                own = copies[child] = f"{child.id} {child.digest}"
                places[own].add(entry.identity)
                visit(child, own, False)
            elif child:
                visit(child, short_hash([entry.identity]), entry.repeat)

    visit(root, "", False)
    for node, own in copies.items():
        node.shared = len(places[own]) > 1
