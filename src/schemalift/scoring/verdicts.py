"""A verdict for every fact of gold and of the extraction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from schemalift.scoring import text as texts
from schemalift.scoring.align import Alignment
from schemalift.scoring.compare import Comparer
from schemalift.scoring.lookup import ValueIndex
from schemalift.scoring.records import Gold, Verdict
from schemalift.scoring.settings import Overrule
from schemalift.scoring.tree import Entry, Tree
from schemalift.scoring.values import Value

_SMALL_NUMBER = 10


@dataclass(eq=False, slots=True)
class Line:
    gold: Entry | None
    found: Entry | None
    verdict: Verdict
    reason: str = ""
    overruled: bool = False

    @property
    def entry(self) -> Entry:
        entry = self.gold or self.found
        assert entry
        return entry


def judge(
    gold: Tree, found: Tree, alignment: Alignment, reference: Gold, comparer: Comparer
) -> list[Line]:
    lines = _gold_lines(gold, alignment)
    extras = list(_extra_lines(found, alignment, reference))
    moved = _find_misplaced(lines, [line for line in extras if line.verdict == "extra"], comparer)
    return [*lines, *(line for line in extras if line not in moved)]


def _gold_lines(gold: Tree, alignment: Alignment) -> list[Line]:
    """One line for all copies of a fact. It is correct only if no paired copy has it wrong."""
    lines = {
        entry.identity: Line(entry, None, "missed", "its object was not extracted")
        for entry in reversed(gold.entries)
        if entry.is_fact
    }
    for ours, theirs, difference in sorted(alignment.matches, key=lambda m: bool(m.difference)):
        line = lines.get(ours.identity)
        if line and (difference or not line.found):
            verdict: Verdict = "wrong_value" if difference else "correct"
            lines[ours.identity] = Line(ours, theirs, verdict, difference)
    for entry in alignment.missing:
        line = lines.get(entry.identity)
        if line and line.verdict != "wrong_value":
            reason = "left out of one copy of its object" if line.found else "not extracted"
            lines[entry.identity] = Line(entry, None, "missed", reason)
    in_order = dict.fromkeys(entry.identity for entry in gold.entries if entry.is_fact)
    return [lines[identity] for identity in in_order]


def _extra_lines(found: Tree, alignment: Alignment, reference: Gold) -> Iterator[Line]:
    counted = {match.found.identity for match in alignment.matches}
    counted -= {entry.identity for entry in alignment.added}
    for entry in found.entries:
        if not entry.is_fact or entry.identity in counted:
            continue
        counted.add(entry.identity)
        if entry.repeat:
            yield Line(None, entry, "extra", "repeats an earlier member of its list")
        elif not _in_scope(entry, reference):
            yield Line(None, entry, "unjudged", "gold does not cover this")
        else:
            yield Line(None, entry, "extra", "not in gold" if entry.known else "not in the schema")


def _in_scope(entry: Entry, reference: Gold) -> bool:
    if not reference.scope:
        return reference.complete
    above = (node.above for node in entry.owner.lineage() if node.above)
    return any(
        each.owner.shape.names_slot(reference.scope, each.slot)
        or not set(reference.scope).isdisjoint((each.target or each.owner).shape.lineage)
        for each in (entry, *above)
    )


def _find_misplaced(lines: Sequence[Line], extras: Sequence[Line], comparer: Comparer) -> set[Line]:
    """Join a missed fact and an extra with its value. The counts stay as they were."""
    missed = [(line, line.entry.leaf) for line in lines if line.verdict == "missed"]
    spare = [(line, value) for line in extras if (value := line.entry.leaf)]
    moved: set[Line] = set()
    if not (missed and spare):
        return moved
    index = ValueIndex((value for _, value in spare), comparer)
    for line, value in missed:
        for position in index.find(value, line.entry.rule) if value else ():
            extra, other = spare[position]
            if extra not in moved and (extra.entry.slot == line.entry.slot or _is_telling(other)):
                moved.add(extra)
                line.found, line.verdict = extra.entry, "wrong_place"
                line.reason = f"extracted under {extra.entry.path}"
                break
    return moved


def _is_telling(value: Value) -> bool:
    """Too rare to stand in another slot by chance."""
    if value.kind == "number":
        return bool(value.unit or value.number % 1) if abs(value.number) <= _SMALL_NUMBER else True
    return value.kind != "boolean"


def overrule(lines: Sequence[Line], overrules: Sequence[Overrule]) -> None:
    for rule in overrules:
        for line in lines:
            if _concerns(rule, line):
                line.verdict, line.overruled = rule.verdict, True
                line.reason = rule.reason or "overruled"


def _concerns(rule: Overrule, line: Line) -> bool:
    entry = line.entry
    return (
        (not rule.path or f"{entry.path}.".startswith((f"{rule.path}.", f"{rule.path}[")))
        and (not rule.slot or entry.owner.shape.names_slot([rule.slot], entry.slot))
        and _shows(line.gold, rule.gold)
        and _shows(line.found, rule.extracted)
    )


def _shows(entry: Entry | None, text: str | None) -> bool:
    return text is None or (entry is not None and texts.words(entry.shown) == texts.words(text))
