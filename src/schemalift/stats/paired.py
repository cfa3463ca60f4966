"""Two systems compared on the same papers."""

import math
from collections.abc import Mapping, Sequence

from schemalift.record import Record
from schemalift.stats.estimate import deviation, estimate
from schemalift.stats.permutation import permutation_p

TOLERANCE = 1e-9
"""Scores closer than this differ only by rounding."""


class Paired(Record):
    """A minus B, over the papers that both have a score for."""

    papers: int
    mean_a: float
    mean_b: float
    difference: float
    low: float | None = None
    """The 95% t interval of the difference, not corrected for other comparisons."""
    high: float | None = None
    deviation: float | None = None
    """The standard deviation of the differences."""
    p: float | None = None
    """Two-sided paired t test; the permutation p when all differences are equal."""
    p_permutation: float | None = None
    wins: int
    ties: int
    losses: int


def differences(a: Mapping[str, float], b: Mapping[str, float]) -> dict[str, float]:
    """A minus B by paper, in order of name, with rounding error set to 0."""
    gaps = {paper: a[paper] - b[paper] for paper in sorted(a.keys() & b.keys())}
    return {paper: gap if abs(gap) > TOLERANCE else 0.0 for paper, gap in gaps.items()}


def paired(a: Mapping[str, float], b: Mapping[str, float]) -> Paired | None:
    """Compare scores by paper. None when the two share no paper."""
    by_paper = differences(a, b)
    gaps = list(by_paper.values())
    mean = estimate(gaps)
    if mean is None:
        return None
    several = len(gaps) > 1
    return Paired(
        papers=len(gaps),
        mean_a=math.fsum(a[paper] for paper in by_paper) / len(gaps),
        mean_b=math.fsum(b[paper] for paper in by_paper) / len(gaps),
        difference=mean.mean,
        low=mean.low,
        high=mean.high,
        deviation=deviation(gaps) if several else None,
        p=deciding_p(gaps),
        p_permutation=permutation_p(gaps) if several else None,
        wins=sum(gap > 0 for gap in gaps),
        ties=gaps.count(0),
        losses=sum(gap < 0 for gap in gaps),
    )


def deciding_p(gaps: Sequence[float]) -> float | None:
    """The two-sided p-value that settles a difference. One paper gives none."""
    from scipy.special import stdtr

    papers = len(gaps)
    if papers < 2:
        return None
    # With no spread t is 0/0 or infinite, and two equal gains would count as proof.
    if max(gaps) - min(gaps) <= TOLERANCE:
        return permutation_p(gaps)
    t = math.fsum(gaps) / papers / (deviation(gaps) / math.sqrt(papers))
    return float(2 * stdtr(papers - 1, -abs(t)))
