"""The slots that got worse between two runs, and the values that are confused differently."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from schemalift.compare.records import ConfusionShift, SlotLoss
from schemalift.tables.records import CellResult
from schemalift.tables.scores import pooled

CellPair: TypeAlias = tuple[CellResult, CellResult]
"""One cell, before and after."""


def slot_losses(pairs: Sequence[CellPair]) -> tuple[SlotLoss, ...]:
    by_paper = defaultdict(list)
    for pair in pairs:
        by_paper[pair[0].cell.paper].append(pair)
    harmed = defaultdict(list)
    for paper in sorted(by_paper):
        for slot in _worse_slots(by_paper[paper]):
            harmed[slot].append(paper)
    losses = [
        SlotLoss(slot=slot, before=before, after=after, papers=tuple(harmed[slot]))
        for slot, (before, after) in _slot_f1(pairs).items()
        # Pooled counts can rise on one long paper while most papers fall.
        if after < before or 2 * len(harmed[slot]) > len(by_paper)
    ]
    return tuple(sorted(losses, key=lambda loss: loss.after - loss.before))


def confusion_shifts(pairs: Sequence[CellPair]) -> tuple[ConfusionShift, ...]:
    before, after = _confusion(old for old, _ in pairs), _confusion(new for _, new in pairs)
    return tuple(
        ConfusionShift(
            slot=key[0], gold=key[1], extracted=key[2], before=before[key], after=after[key]
        )
        for key in sorted(before.keys() | after.keys())
        if before[key] != after[key]
    )


def _worse_slots(pairs: Sequence[CellPair]) -> list[str]:
    return [slot for slot, (before, after) in _slot_f1(pairs).items() if after < before]


def _slot_f1(pairs: Sequence[CellPair]) -> dict[str, tuple[float, float]]:
    """A slot with nothing to find and nothing extracted is without fault."""
    before, after = (
        {
            slot: counts.f1
            for slot, counts in pooled(pair[side].by_slot for pair in pairs).items()
            if counts.f1 is not None
        }
        for side in (0, 1)
    )
    return {slot: (before.get(slot, 1.0), after.get(slot, 1.0)) for slot in sorted(before | after)}


def _confusion(results: Iterable[CellResult]) -> Counter[tuple[str, str, str]]:
    counts: Counter[tuple[str, str, str]] = Counter()
    for result in results:
        for slot, gold, extracted, number in result.confusion:
            counts[slot, gold, extracted] += number
    return counts
