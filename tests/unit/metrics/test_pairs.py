import random
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from askagain.metrics.pairs import pair_at, summarise_pairs
from askagain.metrics.resampling import bootstrap_mean
from vectors import cases, close


def naive(a, b):
    return len(a & b) / len(a | b) if a | b else 1.0


def random_sets(seed, n, universe, most):
    draw = random.Random(seed)
    return [
        {f"b{i}" for i in draw.sample(range(universe), draw.randint(0, most))} for _ in range(n)
    ]


@pytest.mark.parametrize("case", cases("pair_interval"))
def test_run_level_intervals(case):
    summary = summarise_pairs([set(run) for run in case["input"]["runs"]])
    for name, total, interval in [
        ("jaccard", summary.jaccard_sum, summary.jaccard_interval),
        ("exact", summary.equal, summary.exact_interval),
    ]:
        expected = case["expected"][name]
        assert (total / summary.pairs, *interval) == close(
            (expected["mean"], expected["low"], expected["high"])
        )


@pytest.mark.parametrize("skip", [False, True])
@pytest.mark.parametrize(
    ("n", "universe", "most"), [(2, 3, 0), (12, 4, 2), (40, 90, 30), (520, 900, 6), (6, 2000, 700)]
)
def test_pair_values_match_a_plain_loop_in_any_row_order(n, universe, most, skip):
    sets = random_sets(n, n, universe, most)
    expected = Counter(naive(a, b) for a, b in combinations(sets, 2) if a | b or not skip)
    summary = summarise_pairs(sets, skip_empty=skip)
    assert summary.counts == expected
    assert summary.pairs == expected.total()
    assert summarise_pairs(sets[::-1], skip_empty=skip) == summary


@pytest.mark.parametrize("skip", [False, True])
@pytest.mark.parametrize("size", [1, 4])
def test_binned_matrix_averages_the_real_pairs(size, skip):
    sets = random_sets(3, 13, 5, 2)
    for down, row in enumerate(summarise_pairs(sets, skip_empty=skip, bin_size=size).binned):
        for across, value in enumerate(row):
            values = [
                naive(a, b)
                for i, a in enumerate(sets)
                for j, b in enumerate(sets)
                if (i // size, j // size) == (down, across) and i != j and (a | b or not skip)
            ]
            assert value == (pytest.approx(fmean(values)) if values else None)


def test_pair_at_follows_combinations():
    for n in (2, 3, 17):
        expected = list(combinations(range(n), 2))
        assert [pair_at(index, n) for index in range(len(expected))] == expected
    assert pair_at(5000 * 4999 // 2 - 1, 5000) == (4998, 4999)


def test_bootstrap_agrees_with_resampling_the_values_one_by_one():
    draw = random.Random(5)
    values = [naive(a, b) for a, b in combinations(random_sets(5, 15, 8, 6), 2)]
    means = sorted(fmean(draw.choices(values, k=len(values))) for _ in range(4000))
    interval = bootstrap_mean(Counter(values), 4000, seed=1)
    assert interval == pytest.approx((means[100], means[3900]), abs=0.005)


def test_bootstrap_depends_on_the_seed_and_not_on_order():
    counts = {0.2: 400, 1 / 3: 300, 0.75: 77}
    backwards = dict(reversed(counts.items()))
    assert bootstrap_mean(counts, 500, 1) == bootstrap_mean(backwards, 500, 1)
    assert bootstrap_mean(counts, 500, 1) != bootstrap_mean(counts, 500, 2)
