"""Seeded studies with a known truth. Tests run a few; the benchmark runs many."""

import numpy as np
from runs import scored_run

from schemalift.compare.comparison import compare_runs
from schemalift.stats.estimate import estimate
from schemalift.stats.multiple import is_settled, tied_for_best
from schemalift.stats.paired import deciding_p

TRUE_MEAN = 4 / 7
EQUAL_SYSTEMS = 28


def scores(*shape):
    return np.random.default_rng(0).beta(4, 3, shape)


def coverage(papers, trials, zeros=0.0):
    """How often the interval holds the true mean, when a share `zeros` of cells score 0."""
    kept = np.random.default_rng(1).random((trials, papers)) >= zeros
    truth = TRUE_MEAN * (1 - zeros)
    means = map(estimate, (scores(trials, papers) * kept).tolist())
    return sum(mean.low <= truth <= mean.high for mean in means) / trials


def power(papers, trials):
    """How often a single contrast finds a difference of one deviation of the differences."""
    a, b = scores(2, trials, papers)
    deviation = (2 * TRUE_MEAN * (1 - TRUE_MEAN) / 8) ** 0.5
    return sum(is_settled(deciding_p(gaps)) for gaps in (a - b + deviation).tolist()) / trials


def tied_sizes(papers, trials):
    for study in scores(trials, EQUAL_SYSTEMS, papers):
        systems = {place: dict(enumerate(row)) for place, row in enumerate(study.tolist())}
        yield len(tied_for_best(systems))


def lone_winners(papers, trials):
    return sum(size == 1 for size in tied_sizes(papers, trials)) / trials


def wrongly_dropped(papers, trials):
    """How often any of the equal systems is left out of the set tied for best."""
    return sum(size < EQUAL_SYSTEMS for size in tied_sizes(papers, trials)) / trials


def false_alarms(papers, trials, systems):
    """How often a rerun that changes nothing but the noise counts as a regression."""
    alarms = 0
    for sides in scores(trials, 2, systems, papers).tolist():
        before, after = (
            scored_run({(f"m{place}", "baseline"): row for place, row in enumerate(side)})
            for side in sides
        )
        alarms += compare_runs(before, after).regression
    return alarms / trials
