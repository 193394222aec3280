import pytest

from askagain.metrics.gap import PromptGap, gap_interval
from simulate.gap import SCENARIOS, simulate
from vectors import close


def prompts(gaps, runs=10):
    within = runs * (runs - 1) // 2
    return [PromptGap(0.9, 0.7, 0.8 - gap, within, within, runs * runs) for gap in gaps]


def test_with_ample_data_it_is_students_t():
    stats = pytest.importorskip("scipy.stats")
    gaps = [0.0, 0.1, 0.3, 0.7, 0.5] * 8
    assert gap_interval(prompts(gaps)) == close(
        tuple(stats.ttest_1samp(gaps, 0).confidence_interval())
    )


@pytest.mark.parametrize("gap", [0.0, 0.3, 0.8])
def test_equal_gaps_never_look_certain(gap):
    low, high = gap_interval(prompts([gap] * 5))
    assert low < gap - 0.01 and gap + 0.01 < high


def test_two_prompts_with_two_runs_prove_nothing():
    assert gap_interval([PromptGap(1, 1, 0, 1, 1, 4)] * 2).low < 0


def test_a_correlation_has_twice_the_range():
    halves = gap_interval(prompts([0.2, 0.3, 0.4]))
    assert gap_interval(prompts([0.4, 0.6, 0.8]), span=2) == close([2 * end for end in halves])


@pytest.mark.parametrize("scenario", [SCENARIOS[1], SCENARIOS[6]], ids=lambda one: one.name)
def test_simulated_coverage(scenario):
    truth, [(covered, claimed)] = simulate(scenario, designs=[(10, 3)], studies=150)
    assert covered >= 0.9
    assert claimed > 0.5 if truth else claimed <= 0.04
