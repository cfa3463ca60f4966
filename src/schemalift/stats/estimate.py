"""The mean of one number per paper, with its t interval."""

import math
import statistics
from collections.abc import Sequence
from functools import cache

from schemalift.record import Record

ALPHA = 0.05
"""The level of every test; intervals cover 1 - ALPHA."""


class Estimate(Record):
    mean: float
    median: float
    low: float | None = None
    """The 95% t interval. One paper gives none."""
    high: float | None = None
    papers: int


def estimate(values: Sequence[float]) -> Estimate | None:
    """None when there is no value."""
    if not values:
        return None
    mean, papers = statistics.fmean(values), len(values)
    median = statistics.median(values)
    if papers == 1:
        return Estimate(mean=mean, median=median, papers=1)
    half = critical_t(papers - 1) * deviation(values) / math.sqrt(papers)
    return Estimate(mean=mean, median=median, low=mean - half, high=mean + half, papers=papers)


def deviation(values: Sequence[float]) -> float:
    """The sample standard deviation; `statistics.stdev` uses fractions and is far slower."""
    mean = statistics.fmean(values)
    return math.sqrt(math.fsum((value - mean) ** 2 for value in values) / (len(values) - 1))


@cache
def critical_t(freedom: int, alpha: float = ALPHA) -> float:
    from scipy.special import stdtrit

    return float(-stdtrit(freedom, alpha / 2))
