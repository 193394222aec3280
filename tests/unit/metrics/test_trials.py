import random

import numpy as np
import pytest

from askagain.metrics.trials import Arm, decide, estimate_effect, exact_t, interpolated_t
from vectors import cases, close


def arm(counts):
    return Arm(**{name: np.array(values, dtype=float) for name, values in counts.items()})


@pytest.mark.parametrize("case", cases("trial_interval"))
def test_vectors(case):
    given, expected = case["input"], case["expected"]
    found = estimate_effect(arm(given["target"]), arm(given["control"]))
    names = ("effect", "low", "high", "slope", "baseline_gap")
    assert list(map(float, found)) == close([expected[name] for name in names])
    assert decide(found.low, found.high, given["margin"], retrievable=True) == expected["verdict"]


@pytest.mark.parametrize(
    ("low", "high", "retrievable", "verdict"),
    [
        (-0.3, -0.01, False, "negative"),
        (-0.3, 0.0, True, "null"),
        (0.01, 0.09, True, "null"),
        (0.01, 0.09, False, "inconclusive"),
        (0.01, 0.1, False, "positive"),
        (0.0, 0.1, True, "inconclusive"),
    ],
)
def test_the_first_verdict_that_fits_wins(low, high, retrievable, verdict):
    assert decide(low, high, 0.1, retrievable=retrievable) == verdict


def random_arm(rng, trials, prompts):
    def counts():
        runs = [[rng.randint(7, 20) for _ in range(prompts)] for _ in range(trials)]
        return [[rng.randint(0, n) for n in row] for row in runs], runs

    return Arm(*(np.array(values, dtype=float) for values in (*counts(), *counts())))


def test_a_batch_gives_what_each_trial_gives_alone():
    rng = random.Random(1)
    targets, controls = random_arm(rng, 60, 4), random_arm(rng, 60, 7)
    batch = estimate_effect(targets, controls, interpolated_t)
    assert 10 < (np.abs(batch.gap) > 0.1).sum() < 50
    for at in range(60):
        alone = estimate_effect(*(Arm(*(part[at] for part in one)) for one in (targets, controls)))
        assert [values[at] for values in batch] == pytest.approx(list(map(float, alone)), abs=1e-9)


def test_swapping_the_arms_mirrors_the_interval():
    rng = random.Random(2)
    one, other = random_arm(rng, 30, 5), random_arm(rng, 30, 9)
    forward, backward = estimate_effect(one, other), estimate_effect(other, one)
    assert forward.low == pytest.approx(-backward.high)
    assert (forward.low < forward.effect).all() and (forward.effect < forward.high).all()


def test_interpolated_quantiles_match_exact_ones():
    df = np.geomspace(3, 5000, 40)
    assert interpolated_t(df) == pytest.approx(exact_t(df), abs=1e-9)
