import random

import numpy as np
import pytest
import simulations
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from schemalift.stats.estimate import estimate
from schemalift.stats.multiple import holm, tied_for_best
from schemalift.stats.paired import paired
from schemalift.stats.permutation import permutation_p
from schemalift.stats.power import detectable_difference, papers_needed, power
from schemalift.stats.sign import sign_p

score = st.integers(0, 20).map(lambda twentieths: twentieths / 20)
pairs = st.lists(st.tuples(score, score), min_size=2, max_size=9)


def by_paper(values):
    return {f"p{place}": value for place, value in enumerate(values)}


@given(st.lists(score, min_size=2, max_size=30).filter(lambda values: len(set(values)) > 1))
def test_the_interval_agrees_with_scipy(values):
    mean = estimate(values)
    expected = stats.t.interval(0.95, len(values) - 1, np.mean(values), stats.sem(values))
    assert (mean.low, mean.high) == approx(expected)


@given(pairs)
def test_paired_tests_agree_with_scipy(rows):
    a, b = np.array(rows).T
    assume(np.ptp(a - b) > 1e-6)
    test, expected = paired(by_paper(a), by_paper(b)), stats.ttest_rel(a, b)
    assert test.p == approx(expected.pvalue)
    assert (test.low, test.high) == approx(tuple(expected.confidence_interval()))
    # Whole numbers, so that rounding cannot split SciPy's ties.
    whole = np.round(20 * (a - b))
    flipped = stats.permutation_test((whole,), np.sum, permutation_type="samples")
    assert test.p_permutation == approx(flipped.pvalue)


def test_the_sampled_permutation_p_is_close_to_the_exact_one():
    assert permutation_p([1.0] * 14 + [-1.0] * 7) == approx(
        stats.binomtest(7, 21).pvalue, abs=0.015
    )


@given(st.integers(0, 30), st.integers(1, 30))
def test_the_sign_test_agrees_with_scipy(wins, losses):
    assert sign_p(wins, losses) == approx(stats.binomtest(wins, wins + losses).pvalue)


def test_identical_systems_get_p_1():
    test = paired(by_paper([0.3, 0.5, 0.9]), by_paper([0.1 + 0.2, 0.5, 0.9]))
    assert (test.p, test.p_permutation, test.ties, papers_needed(test)) == (1, 1, 3, None)


def test_equal_differences_are_decided_by_the_permutation_test():
    test = paired(by_paper([0.3, 0.5, 0.9, 0.4, 0.7]), by_paper([0.2, 0.4, 0.8, 0.3, 0.6]))
    assert (test.p, papers_needed(test)) == (0.0625, 6)


def test_one_paper_gives_no_interval_and_no_p():
    test = paired({"a": 0.9, "only": 0.1}, {"a": 0.4})
    assert (test.papers, test.difference, test.low, test.p) == (1, 0.5, None, None)
    assert estimate([0.5]).low is None
    assert detectable_difference(1) is None


def test_holm_steps_down_and_skips_tests_that_were_not_made():
    assert holm([0.01, 0.04, None, 0.03, 0.005]) == approx([0.03, 0.06, None, 0.06, 0.02])


@pytest.mark.parametrize("papers", [3, 10, 50])
def test_the_detectable_difference_has_80_percent_power_by_scipy(papers):
    critical = stats.t.ppf(0.975, papers - 1)
    shift = detectable_difference(papers) * papers**0.5
    assert stats.nct.sf(critical, papers - 1, shift) == approx(0.8, abs=1e-3)


def test_papers_needed_is_the_fewest_with_enough_power():
    test = paired(by_paper([0.7, 0.5, 0.3]), by_paper([0.4, 0.4, 0.4]))  # half a deviation
    needed = papers_needed(test)
    assert power(0.5, needed - 1) < 0.8 <= power(0.5, needed)


def test_a_clear_loser_leaves_the_tied_set():
    rng = random.Random(0)
    means = {"a": 0.8, "b": 0.8, "c": 0.3}
    scores = {key: by_paper(rng.gauss(mean, 0.05) for _ in range(8)) for key, mean in means.items()}
    assert set(tied_for_best(scores)) == {"a", "b"}


@pytest.mark.parametrize("papers", [5, 10, 30])
def test_in_simulation_intervals_cover_and_equal_systems_give_no_lone_winner(papers):
    assert simulations.coverage(papers, 2000) >= 0.93
    assert simulations.lone_winners(papers, 100) <= 0.06


def test_in_simulation_one_deviation_is_found_at_ten_papers():
    assert simulations.power(10, 2000) >= 0.75
