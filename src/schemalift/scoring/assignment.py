"""Optimal one-to-one pairing."""

from collections.abc import Callable, Sequence
from typing import Any

Pairs = list[tuple[int, int]]

_MOST_ROUNDS = 12
_NEGLIGIBLE = 0.05


def assign(weights: Sequence[Sequence[float]]) -> Pairs:
    """The (row, column) pairs with the greatest total weight. A weight of 0 forbids a pair."""
    wanted = [
        (i, max(range(len(row)), key=row.__getitem__)) for i, row in enumerate(weights) if len(row)
    ]
    best = [(i, j) for i, j in wanted if weights[i][j] > 0]
    # When every row can have its first choice nothing is better, and SciPy is slow to import.
    if len({j for _, j in best}) == len(best):
        return best
    if len(weights[0]) == 1:
        return [max(best, key=lambda pair: weights[pair[0]][0])]
    return _solve(weights)


def assign_lazily(bounds: Any, weight: Callable[[int, int], float]) -> Pairs:
    """As `assign`, from an array of upper bounds, asking `weight` only for pairs that look best.

    A pairing whose bounds all prove exact is optimal, since no other can pass its own bounds.
    """
    exact: set[tuple[int, int]] = set()
    for _ in range(_MOST_ROUNDS):
        pairs = _solve(bounds)
        settled = True
        for pair in pairs:
            if pair not in exact:
                exact.add(pair)
                true = weight(*pair)
                settled &= bounds[pair] - true < _NEGLIGIBLE
                bounds[pair] = true
        if settled:
            break
    return [pair for pair in pairs if bounds[pair] > 0]


def _solve(weights: Any) -> Pairs:
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(weights, maximize=True)
    return [(int(i), int(j)) for i, j in zip(rows, columns, strict=True) if weights[i][j] > 0]
