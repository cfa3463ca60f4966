"""How many papers a difference needs, and what difference a number of papers can settle."""

import math

from schemalift.stats.estimate import ALPHA, critical_t
from schemalift.stats.paired import TOLERANCE, Paired

POWER = 0.8
_APPROXIMATE_FROM = 200


def power(effect: float, papers: int, alpha: float = ALPHA) -> float:
    """The chance that the paired t test finds a true difference of `effect` deviations."""
    from scipy.special import ncfdtr

    # The square of a noncentral t is a noncentral F, which covers both tails at once.
    missed = ncfdtr(1, papers - 1, papers * effect**2, critical_t(papers - 1, alpha) ** 2)
    return 1 - float(missed)


def detectable_difference(papers: int) -> float | None:
    """The smallest true difference found 80% of the time, in deviations of the differences."""
    if papers < 2:
        return None
    low, high = 0.0, 1.0
    while power(high, papers) < POWER:
        low, high = high, 2 * high
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if power(middle, papers) < POWER else (low, middle)
    return high


def papers_needed(test: Paired, alpha: float = ALPHA) -> int | None:
    """About how many papers in all would settle a true difference of the size seen."""
    from scipy.special import ndtri

    if test.deviation is None or abs(test.difference) <= TOLERANCE:
        return None
    if test.deviation <= TOLERANCE:
        # The permutation test decides, and its p is 2 / 2**papers.
        return max(test.papers + 1, math.ceil(math.log2(2 / alpha)))
    effect = abs(test.difference) / test.deviation
    # The normal approximation is a lower bound, short by a few papers at most.
    z = -ndtri(alpha / 2)
    papers = max(test.papers + 1, math.ceil(((z + ndtri(POWER)) / effect) ** 2))
    while papers < _APPROXIMATE_FROM and power(effect, papers, alpha) < POWER:
        papers += 1
    return papers
