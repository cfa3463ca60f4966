"""Upper bounds on the weight of every pair in two long lists, without visiting each pair."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from schemalift.scoring import weights
from schemalift.scoring.compare import Comparer
from schemalift.scoring.lookup import ValueIndex
from schemalift.scoring.tree import Entry, Node
from schemalift.scoring.values import Value

Placed = list[tuple[int, Entry]]
"""Entries, each with the position of the list member that it is or lies within."""
LinkKeys = Callable[[Node], Iterable[object]]


def upper_bounds(
    gold: Sequence[Entry], found: Sequence[Entry], comparer: Comparer, link_keys: LinkKeys
) -> Any:
    """Each fact of a gold member counts wherever the other member has it under the same slots."""
    bounds = np.zeros((len(gold), len(found)))
    pending = [(list(enumerate(gold)), list(enumerate(found)))]
    while pending:
        ours, theirs = pending.pop()
        _add_values(bounds, ours, theirs, comparer)
        _add_links(bounds, ours, theirs, link_keys)
        _add_objects(bounds, ours, theirs)
        _add_hints(bounds, ours, theirs)
        below = _by_slot(theirs)
        pending += [(inner, below[slot]) for slot, inner in _by_slot(ours).items() if slot in below]
    return bounds


def _by_slot(placed: Placed) -> dict[str, Placed]:
    slots: dict[str, Placed] = defaultdict(list)
    for position, entry in placed:
        for inner in entry.child.entries() if entry.child else ():
            slots[inner.slot].append((position, inner))
    return slots


def _columns(positions: Iterable[int]) -> Any:
    return np.unique(np.fromiter(positions, dtype=int))


def _add_values(bounds: Any, ours: Placed, theirs: Placed, comparer: Comparer) -> None:
    leaves = [(column, entry.value) for column, entry in theirs if entry.value]
    index = ValueIndex((value for _, value in leaves), comparer)
    holders: dict[Value, Any] = {}
    for row, entry in ours:
        if value := entry.leaf:
            if value not in holders:
                holders[value] = _columns(leaves[i][0] for i in index.find(value, entry.rule))
            bounds[row, holders[value]] += weights.fact_weight(entry)


def _add_links(bounds: Any, ours: Placed, theirs: Placed, link_keys: LinkKeys) -> None:
    holders: dict[object, list[int]] = defaultdict(list)
    for column, entry in theirs:
        for key in link_keys(entry.target) if entry.target and entry.value else ():
            holders[key].append(column)
    for row, entry in ours:
        if entry.target and entry.value:
            keys = link_keys(entry.target)
            bounds[row, _columns(c for key in keys for c in holders.get(key, ()))] += 1


def _add_objects(bounds: Any, ours: Placed, theirs: Placed) -> None:
    any_object = _columns(column for column, entry in theirs if entry.target)
    same: dict[str, list[int]] = defaultdict(list)
    for column, entry in theirs:
        if entry.child:
            same[entry.child.colour].append(column)
    same_columns = {colour: _columns(columns) for colour, columns in same.items()}
    for row, entry in ours:
        if entry.child and entry.is_fact:
            bounds[row, any_object] += 1
        if entry.child and entry.child.colour in same_columns:
            bounds[row, same_columns[entry.child.colour]] += weights.SAME_COLOUR


def _add_hints(bounds: Any, ours: Placed, theirs: Placed) -> None:
    named = [(column, e.child.hint_words) for column, e in theirs if e.child and e.child.hint_words]
    columns = np.array([column for column, _ in named], dtype=int)
    lengths = np.array([len(words) for _, words in named])
    users: dict[str, list[int]] = defaultdict(list)
    for position, (_, words) in enumerate(named):
        for word in words:
            users[word].append(position)
    postings = {word: np.array(positions) for word, positions in users.items()}
    for row, entry in ours:
        if entry.child and (known := entry.child.hint_words & postings.keys()):
            shared = np.bincount(np.concatenate([postings[w] for w in known]), minlength=len(named))
            best = np.zeros(bounds.shape[1])
            np.maximum.at(best, columns, weights.hint_weight(entry.child, shared, lengths))
            bounds[row] += best
