"""The sign-flip permutation test of paired differences."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

EXACT_UP_TO = 14
RESAMPLES = 9_999
_SEED = 0
_BLOCK = 8


def permutation_p(gaps: Sequence[float]) -> float:
    """The share of sign patterns whose sum is as far from 0 as the one seen, ties included."""
    # Flipping a zero changes nothing, so more studies fit the exact test without them.
    moved = [gap for gap in gaps if gap]
    if not moved:
        return 1.0
    if min(moved) > 0 or max(moved) < 0:
        return 0.5 ** (len(moved) - 1)
    seen = abs(sum(moved)) - 1e-12 * sum(map(abs, moved))
    if len(moved) <= EXACT_UP_TO:
        return float((abs(_all_sums(moved)) >= seen).mean())
    # Counting the pattern that was seen keeps a sampled p valid, and above 0.
    return (int((abs(_sampled_sums(moved)) >= seen).sum()) + 1) / (RESAMPLES + 1)


def _all_sums(gaps: Sequence[float]) -> "NDArray[np.float64]":
    import numpy as np

    sums = np.zeros(1)
    for gap in gaps:
        sums = np.concatenate((sums + gap, sums - gap))
    return sums


def _sampled_sums(gaps: Sequence[float]) -> "NDArray[np.float64]":
    """One random byte picks the signs of eight papers from a table of their 256 sums."""
    import numpy as np

    sums = np.zeros(RESAMPLES)
    for start in range(0, len(gaps), _BLOCK):
        table = _all_sums(gaps[start : start + _BLOCK])
        sums += table.take(_random_bytes(start) & (len(table) - 1))
    return sums


@lru_cache(maxsize=1024)
def _random_bytes(block: int) -> "NDArray[np.uint8]":
    import numpy as np

    return np.random.default_rng((_SEED, block)).integers(256, size=RESAMPLES, dtype=np.uint8)
