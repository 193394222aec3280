import random

import pytest

from askagain.metrics.distributions import t_quantile
from askagain.metrics.intervals import change_interval, newcombe, roster_interval, wilson
from askagain.model.problem import InputError
from vectors import cases, close


def ends(case):
    return close((case["expected"]["low"], case["expected"]["high"]))


@pytest.mark.parametrize("case", cases("wilson"))
def test_wilson(case):
    given = case["input"]
    assert wilson(given["x"], given["n"], given["confidence"]) == ends(case)


@pytest.mark.parametrize("case", cases("newcombe"))
def test_newcombe(case):
    given = case["input"]
    counts = given["x1"], given["n1"], given["x2"], given["n2"]
    assert newcombe(*counts, given["confidence"]) == ends(case)


@pytest.mark.parametrize("case", cases("t_quantile"))
def test_t_quantile(case):
    assert t_quantile(case["input"]["q"], case["input"]["df"]) == close(case["expected"]["value"])


@pytest.mark.parametrize("case", cases("roster_interval"))
def test_roster_interval(case):
    rates = [hits / runs for hits, runs in zip(*case["input"].values(), strict=True)]
    assert roster_interval(rates) == ends(case)


def test_wilson_ends_are_exact():
    for total in range(1, 60):
        assert (wilson(0, total).low, wilson(total, total).high) == (0, 1)


@pytest.mark.parametrize(("hits", "total"), [(8, 7), (-1, 7), (0, 0), (1.5, 7), ("4", 7)])
def test_impossible_counts_are_refused(hits, total):
    with pytest.raises(InputError, match="not a possible count"):
        wilson(hits, total)


def test_t_quantile_matches_scipy_from_tiny_to_huge_degrees_of_freedom():
    stats = pytest.importorskip("scipy.stats")
    draw = random.Random(1)
    for _ in range(300):
        q, df = draw.uniform(0.001, 0.999), 10 ** draw.uniform(0, 5.7)
        assert t_quantile(q, df) == pytest.approx(stats.t.ppf(q, df), rel=1e-8)


def test_change_interval_is_the_paired_t_interval():
    # Mean 0.2, standard error 0.1 / sqrt(3), t(2) = 4.302652729749.
    half = 4.302652729749 * 0.1 / 3**0.5
    assert change_interval([0.1, 0.2, 0.3]) == pytest.approx((0.2 - half, 0.2 + half))


def test_prompts_that_move_alike_are_not_certain():
    assert change_interval([0.1, 0.1, 0.1], noise=0.05).low < 0
