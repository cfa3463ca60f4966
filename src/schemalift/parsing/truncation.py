"""Keep what is whole in a tree whose text stopped early."""

from itertools import pairwise
from typing import Any

from schemalift.parsing.tree import CUT, Pairs

_LOOP = 3


def last_branch(tree: Any) -> list[Any]:
    """The collections that were open at the end of the text, then the last value."""
    branch = [tree]
    while isinstance(branch[-1], list) and branch[-1]:
        node = branch[-1]
        branch.append(node[-1][1] if isinstance(node, Pairs) else node[-1])
    return branch


def drop_cut(tree: Any) -> bool:
    """Remove the cut value and the list item that it leaves half told. False if none is cut."""
    branch = last_branch(tree)
    if branch.pop() is not CUT:
        return False
    branch[-1].pop()
    for parent, item in reversed(list(pairwise(branch))):
        if not isinstance(parent, Pairs) and not _lists_objects(item):
            parent.pop()
    return True


def _lists_objects(node: Any) -> bool:
    """A cut item is worth keeping for the whole objects that are listed inside it."""
    if isinstance(node, Pairs):
        return any(_lists_objects(value) for _, value in node)
    return isinstance(node, list) and any(isinstance(item, Pairs) for item in node)


def drop_short_item(tree: Any) -> None:
    """Text that stops at a line's end shows no cut, but for an item with too few keys."""
    if (node := _list_with_short_item(tree)) is not None:
        node.pop()


def looks_cut(tree: Any) -> bool:
    """Whether the tree ends in a key with no value, a short item or a loop."""
    branch = last_branch(tree)
    loops = (
        len(node) > _LOOP and all(item == node[-2] for item in node[-_LOOP - 1 : -1])
        for node in branch
        if type(node) is list
    )
    return branch[-1] is None or any(loops) or _list_with_short_item(tree) is not None


def _list_with_short_item(tree: Any) -> list[Any] | None:
    for node in reversed(last_branch(tree)):
        if type(node) is list and len(node) > 1 and all(isinstance(n, Pairs) for n in node[-2:]):
            before, last = ([key for key, _ in item] for item in node[-2:])
            is_short = len(last) < len(before) and last == before[: len(last)]
            return node if is_short or node[-1][-1:] == [(*last[-1:], None)] else None
    return None
