"""Many comparisons at once: Holm's correction, and the set tied for best."""

from collections.abc import Hashable, Mapping, Sequence
from statistics import fmean
from typing import TypeVar

from schemalift.stats.estimate import ALPHA
from schemalift.stats.paired import deciding_p, differences

Key = TypeVar("Key", bound=Hashable)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down adjusted p-values. A test that could not be made does not count."""
    tested = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, place) in enumerate(tested):
        highest = max(highest, min(1.0, (len(tested) - rank) * p))
        adjusted[place] = highest
    return adjusted


def is_settled(p: float | None) -> bool:
    return p is not None and p <= ALPHA


def tied_for_best(scores: Mapping[Key, Mapping[str, float]]) -> list[Key]:
    """The system with the highest mean, then every one that it is not shown to beat."""
    means = {key: fmean(by_paper.values()) for key, by_paper in scores.items() if by_paper}
    if not means:
        return []
    leader, *others = sorted(means, key=lambda key: -means[key])
    gaps = [list(differences(scores[leader], scores[other]).values()) for other in others]
    adjusted = holm([deciding_p(gap) for gap in gaps])
    return [leader] + [
        other
        for other, gap, p in zip(others, gaps, adjusted, strict=True)
        if not (is_settled(p) and sum(gap) > 0)
    ]
