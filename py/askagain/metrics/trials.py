"""A trial's effect, interval and verdict. The same code judges one trial or thousands at once."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askagain.metrics.distributions import t_quantile
from askagain.metrics.intervals import rate_noise

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

MIN_PROMPTS = 4  # in each arm
MIN_RUNS = 7  # valid, for each prompt in each period
MATCHED_WITHIN = 0.10  # the largest gap between the arms' baselines that counts as matched

POSITIVE, NULL, NEGATIVE, INCONCLUSIVE = "positive", "null", "negative", "inconclusive"

_FLAT = 1e-12
_WIDEST_SLOPE_VARIANCE = 0.25  # nothing between 0 and 1 varies more


class Arm(NamedTuple):
    """Counts with prompts along the last axis, and simulated trials along any others."""

    hits_before: Floats
    runs_before: Floats
    hits_after: Floats
    runs_after: Floats


class Estimate(NamedTuple):
    """One value per trial. `gap` is the targets' baseline rate minus the controls'."""

    effect: Floats
    low: Floats
    high: Floats
    slope: Floats
    gap: Floats


def exact_t(df: Floats, among: int = 1) -> Floats:
    level = 1 - 0.025 / among
    return np.reshape([t_quantile(level, float(one)) for one in np.ravel(df)], np.shape(df))


def interpolated_t(df: Floats) -> Floats:
    """`exact_t` to nine decimals from 3 degrees of freedom up, at a cost that suits simulations."""
    nodes, weights = _t_polynomial()
    inverse, value = 1 / df, np.zeros(np.shape(df))
    for node, weight in zip(reversed(nodes), reversed(weights), strict=True):
        value = value * (inverse - node) + weight
    return value


@cache
def _t_polynomial() -> tuple[list[float], list[float]]:
    """Newton's divided differences of the quantile, on Chebyshev nodes in 1/df."""
    count = 10
    nodes = [(1 + math.cos(math.pi * (at + 0.5) / count)) / 6 for at in range(count)]
    weights = [t_quantile(0.975, 1 / node) for node in nodes]
    for order in range(1, count):
        for at in range(count - 1, order - 1, -1):
            weights[at] = (weights[at] - weights[at - 1]) / (nodes[at] - nodes[at - order])
    return nodes, weights


def poorly_matched(gap: Floats | float) -> Flags:
    return np.greater(np.abs(gap), MATCHED_WITHIN + 1e-9)


class _Rates:
    """An arm as rates, with the sampling noise that its run counts imply."""

    def __init__(self, arm: Arm) -> None:
        self.before = arm.hits_before / arm.runs_before
        self.after = arm.hits_after / arm.runs_after
        self.prompts: int = self.before.shape[-1]
        self.baseline = self.before.mean(axis=-1)
        centred = self.before - self.baseline[..., None]
        self.squares = (centred * centred).sum(axis=-1)
        self.products = (centred * self.after).sum(axis=-1)
        self._noise_before = rate_noise(arm.hits_before, arm.runs_before).mean(axis=-1)
        self._noise_after = rate_noise(arm.hits_after, arm.runs_after).mean(axis=-1)

    def adjusted(self, slope: Floats) -> tuple[Floats, Floats]:
        """Mean and variance of after − slope × before. The variance is never below the noise."""
        values = self.after - slope[..., None] * self.before
        noise = self._noise_after + slope * slope * self._noise_before
        return values.mean(axis=-1), np.maximum(values.var(axis=-1, ddof=1), noise)


def estimate_effect(
    targets: Arm, controls: Arm, critical: Callable[[Floats], Floats] = exact_t
) -> Estimate:
    """The baseline-adjusted difference between arms of two or more prompts, with a 95% interval.

    An analysis of covariance with Welch's degrees of freedom. Where the arms are poorly matched
    the interval also spans that of plain difference-in-differences.
    """
    one, other = _Rates(targets), _Rates(controls)
    gap = one.baseline - other.baseline
    flat = one.squares + other.squares <= _FLAT
    squares = np.where(flat, 1.0, one.squares + other.squares)
    slope = np.where(flat, 1.0, np.clip((one.products + other.products) / squares, 0, 1))

    def compare(slope: Floats, *, fitted: bool) -> tuple[Floats, Floats]:
        (mean_a, spread_a), (mean_b, spread_b) = one.adjusted(slope), other.adjusted(slope)
        free_a, free_b = one.prompts - 1, other.prompts - 1
        part_a, part_b = spread_a / one.prompts, spread_b / other.prompts
        variance = part_a + part_b
        df = variance * variance / (part_a * part_a / free_a + part_b * part_b / free_b)
        if fitted:
            residual = (free_a * spread_a + free_b * spread_b) / (free_a + free_b - 1)
            doubt = np.minimum(_WIDEST_SLOPE_VARIANCE, residual / squares)
            variance = variance + gap * gap * np.where(flat, _WIDEST_SLOPE_VARIANCE, doubt)
        return mean_a - mean_b, critical(df) * np.sqrt(variance)

    effect, half = compare(slope, fitted=True)
    low, high = effect - half, effect + half
    if (poor := poorly_matched(gap)).any():
        plain, half = compare(np.ones_like(slope), fitted=False)
        low = np.where(poor, np.minimum(low, plain - half), low)
        high = np.where(poor, np.maximum(high, plain + half), high)
    return Estimate(effect=effect, low=low, high=high, slope=slope, gap=gap)


def large_enough(prompts: int, runs: int) -> bool:
    """`prompts` is of the smaller arm, and `runs` the fewest valid of any prompt in a period."""
    return prompts >= MIN_PROMPTS and runs >= MIN_RUNS


def decide(
    low: Floats | float, high: Floats | float, margin: float, *, retrievable: bool
) -> NDArray[np.str_]:
    """The verdict on each interval, for trials whose gates have all held."""
    return np.select(
        [np.less(high, 0), np.less(high, margin), np.greater(low, 0)],
        [NEGATIVE, NULL if retrievable else INCONCLUSIVE, POSITIVE],
        INCONCLUSIVE,
    )
