"""What an agreement between two objects is worth when they are paired."""

from typing import Any

from schemalift.scoring.tree import Entry, Node

SAME_COLOUR = 1e-5
"""Breaks ties in favour of objects that are the same in every way."""
_RESULT = 0.999


def fact_weight(gold: Entry) -> float:
    """A result counts a little less, so that a tie goes to the pairing with the right condition."""
    return _RESULT if gold.role == "result" else 1.0


def hint_weight(gold: Node, shared: Any, length: Any) -> Any:
    """What a made-up name adds, from the words it shares with gold's and how many it has.

    Each word outweighs the object's results, and the very same name outweighs all else in it.
    Otherwise two assays that differ only in name would follow their values when those are swapped.
    Takes numbers, or arrays of them.
    """
    own = len(gold.hint_words)
    alike = (shared >= 2) & ((2 * shared >= length) | (2 * shared >= own))
    same = (shared == own) & (length == own)
    return (alike | same) * shared * (gold.results + 0.5) + same * _whole_weight(gold)


def _whole_weight(gold: Node) -> float:
    within = sum(
        hint_weight(child, len(child.hint_words), len(child.hint_words))
        for child in gold.children()
        if child.hint_words
    )
    return float(gold.size + 0.5 + within)
