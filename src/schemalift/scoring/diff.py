"""What differs between two extractions, object by object and link by link."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from schemalift.record import Data, Record
from schemalift.schema.model import Schema
from schemalift.scoring import text as texts
from schemalift.scoring.align import Aligner, Alignment
from schemalift.scoring.compare import Comparer
from schemalift.scoring.curies import Curies
from schemalift.scoring.links import content
from schemalift.scoring.reader import join
from schemalift.scoring.reading import prepare, read_tree
from schemalift.scoring.settings import DEFAULTS, ScoringSettings
from schemalift.scoring.tree import Entry, Node

_ENDS = (("source", "target"), ("from", "to"), ("subject", "object"), ("head", "tail"))
_PREDICATES = ("type", "predicate", "relation", "relationship", "relationship_type", "label")


class Change(Record):
    kind: Literal["added", "removed", "changed"]
    what: Literal["object", "link", "value"]
    """A link is a reference to an object, or an object that joins two others: an edge."""
    class_name: str
    subject: str
    """The object that was added or removed, or whose slot changed."""
    slot: str
    before: str | None = None
    after: str | None = None
    path_a: str = ""
    path_b: str = ""


def diff(
    a: Data, b: Data, schema: Schema | None = None, settings: ScoringSettings = DEFAULTS
) -> tuple[Change, ...]:
    """Order, made-up identifiers and spelling are no changes. Every reworded text is one."""
    rules = prepare(schema, settings)
    ours = read_tree(a, rules)
    theirs = read_tree(b, rules, ours.conventions)
    comparer = Comparer(settings.model_copy(update={"similarity": 1.0}))
    alignment = Aligner(comparer, keep=_same_object).align(ours, theirs)
    # A change to an object that is written under several parents is listed once.
    changes = dict(reversed([*_changes(alignment, rules.shapes.curies, comparer)]))
    return tuple(sorted(changes.values(), key=_place))


def _place(change: Change) -> list[str]:
    return [word.zfill(9) for word in texts.words(change.path_a or change.path_b)]


def _changes(
    alignment: Alignment, curies: Curies, comparer: Comparer
) -> Iterator[tuple[object, Change]]:
    for entry in alignment.missing:
        yield ("removed", entry.identity), _whole("removed", entry)
    for entry in alignment.added:
        yield ("added", entry.identity), _whole("added", entry)
    for ours, theirs, difference in alignment.matches:
        if ours.value and theirs.value and (difference or _relabelled(ours, theirs, comparer)):
            yield (ours.identity, theirs.shown), _changed(ours, theirs)
    for a, b in alignment.objects:
        for slot, before, after in _renamings(a, b, curies):
            change = Change(
                kind="changed" if before and after else "added" if after else "removed",
                what="value",
                class_name=a.shape.name,
                subject=_describe(a),
                slot=slot,
                before=before or None,
                after=after or None,
                path_a=join(a.path, slot),
                path_b=join(b.path, slot),
            )
            yield (a.id or a, slot, before, after), change


def _relabelled(ours: Entry, theirs: Entry, comparer: Comparer) -> bool:
    """The same term under another label."""
    a, b = ours.leaf, theirs.leaf
    if not (a and b and a.kind == b.kind == "term" and a.text and b.text):
        return False
    return bool(comparer.difference(replace(a, curie=""), b, ours.rule))


def _renamings(a: Node, b: Node, curies: Curies) -> Iterator[tuple[str, str, str]]:
    """Differences that scoring holds to be no facts, and that a reader would still want to see."""
    ours, theirs = ({hint.slot: hint.shown for hint in node.hints} for node in (a, b))
    for slot in ours | theirs:
        if texts.words(ours.get(slot, "")) != texts.words(theirs.get(slot, "")):
            yield slot, ours.get(slot, ""), theirs.get(slot, "")
    if a.shape.id_slot not in a.slots and curies.public(a.id) != curies.public(b.id):
        yield a.shape.id_slot, a.id, b.id


def _whole(kind: Literal["added", "removed"], entry: Entry) -> Change:
    node = entry.child or entry.owner
    shown = _describe(node) if entry.child else entry.shown
    is_link = bool(_ends(node)) if entry.child else bool(entry.target)
    return Change(
        kind=kind,
        what="link" if is_link else "object" if entry.child else "value",
        class_name=node.shape.name,
        subject=_describe(node),
        slot=entry.slot,
        before=shown if kind == "removed" else None,
        after=shown if kind == "added" else None,
        path_a=entry.path if kind == "removed" else "",
        path_b=entry.path if kind == "added" else "",
    )


def _changed(ours: Entry, theirs: Entry) -> Change:
    before, after = ours.shown, theirs.shown
    if before == after and ours.value and theirs.value:
        before += f" ({ours.value.unit_curie.upper() or ours.value.shown})"
        after += f" ({theirs.value.unit_curie.upper() or theirs.value.shown})"
    return Change(
        kind="changed",
        what="link" if ours.target or _ends(ours.owner) else "value",
        class_name=ours.owner.shape.name,
        subject=_describe(ours.owner),
        slot=ours.slot,
        before=before,
        after=after,
        path_a=ours.path,
        path_b=theirs.path,
    )


def _ends(node: Node) -> list[Entry]:
    """The two entries that make an object an edge of a graph; none for any other object."""
    for names in _ENDS:
        if all(len(node.slots.get(name, ())) == 1 for name in names):
            return [node.slots[name][0] for name in names]
    links = [entry for entry in node.entries() if entry.value and entry.target and not entry.listed]
    is_edge = len(links) == 2 and not node.name and any(slot in node.slots for slot in _PREDICATES)
    return links if is_edge else []


def _describe(node: Node) -> str:
    if ends := _ends(node):
        predicate = next((node.slots[s][0].shown for s in _PREDICATES if s in node.slots), "")
        return f"{ends[0].shown} -{predicate}-> {ends[1].shown}"
    if node.name or node.id or not node.above:
        return node.name or node.id
    short = [e.shown for e in node.entries() if e.value and not e.value.is_prose]
    return ", ".join(short[:4])


def _same_object(a: Node, b: Node) -> bool:
    """Whether two list members are one object that changed, not one removed and another added."""
    if a.name and texts.words(a.name) == texts.words(b.name):
        return True
    ours, theirs = _statements(a), _statements(b)
    share = len(ours & theirs) / max(min(len(ours), len(theirs)), 1)
    ends = [[texts.words(end.shown) for end in _ends(node)] for node in (a, b)]
    if ends[0] and ends[1]:
        same_ends = sum(x == y for x, y in zip(*ends, strict=True))
        same_ids = [e.value for e in _ends(a)] == [e.value for e in _ends(b)]
        return same_ends == 2 or same_ids or (same_ends == 1 and len(ours - theirs) <= 1)
    if a.name and b.name and a.id != b.id:
        return ours == theirs or (len(ours - theirs) == 1 and share > 0.5 and not a.hints)
    return share >= 0.5 or (bool(a.id) and a.id == b.id)


def _statements(node: Node) -> set[tuple[str, str]]:
    return {(e.slot, e.shown if e.target else content(e)) for e in node.walk() if e.value}
