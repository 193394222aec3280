"""Rates, leads and ranks on a fixed list of prompts, where only the answers are left to chance."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from askagain.metrics.distributions import z_quantile
from askagain.metrics.intervals import Interval, score_interval

# Pseudo-runs with the pooled variance, so that a few all-or-nothing prompts do not look certain.
_PRIOR_RUNS = 3


class Lead(NamedTuple):
    """Our rate minus a rival's, with its 95% interval."""

    lead: float
    low: float
    high: float


def fixed_interval(counts: ArrayLike) -> Interval:
    """95% for the mean rate of these very prompts, from a row of hits and runs for each.

    It is Wilson's interval, narrowed as far as the prompts differ from each other.
    """
    hits, runs = np.asarray(counts, np.float64).T
    k, rates = len(runs), hits / runs
    mean = math.fsum(rates.tolist()) / k
    variances = np.where(runs > 1, rates * (1 - rates) / np.maximum(runs - 1, 1), mean * (1 - mean))
    size = k**2 / math.fsum((1 / runs).tolist())  # the effective number of runs
    return fixed_limits(mean, math.fsum(variances.tolist()) / k**2, size)


def fixed_limits(mean: float, variance: float, size: float) -> Interval:
    """`fixed_interval` from the mean of `size` runs and its variance, measured or expected."""
    measured, pooled = size * size * variance, size * mean * (1 - mean)
    narrowing = min(1.0, (measured + _PRIOR_RUNS) / (pooled + _PRIOR_RUNS))
    return score_interval(mean, z_quantile(0.975) ** 2 * narrowing / size)


def leads(duels: ArrayLike) -> list[Lead | None]:
    """Pairs the brands within each run, and counts each prompt once. None under two runs.

    `duels` has the shape (3, rivals, prompts): the runs that name only ours, those that name only
    theirs, and those that could observe both.
    """
    counts = np.asarray(duels, np.float64)
    whole, asked = counts.sum(axis=2, keepdims=True), (counts[2] > 0).sum(axis=1).tolist()
    runs = np.where(counts[2] > 0, counts[2], np.inf)  # a prompt without a run then adds nothing
    # A prompt with one run uses the variance pooled over all prompts.
    a, b, n = np.where(counts[2] > 1, counts, whole)
    n = np.maximum(n, 2)
    # The lead is summed exactly, so that equal leads tie. Its width is summed in a fixed order.
    terms = np.array([(a + b - (a - b) ** 2 / n) / (n - 1) / runs, 1 / runs])
    variances, inverses = terms.cumsum(axis=2)[:, :, -1].tolist()
    differences = ((counts[0] - counts[1]) / runs).tolist()

    def lead(at: int) -> Lead:
        k = asked[at]
        mean, size = math.fsum(differences[at]) / k, k**2 / inverses[at]
        half = z_quantile(0.975) * math.sqrt(variances[at] / k**2 + 2 / size**2)
        return Lead(mean, max(-1.0, mean - half), min(1.0, mean + half))

    return [lead(at) if total > 1 else None for at, total in enumerate(whole[2, :, 0].tolist())]


def rank_range(over_rivals: Iterable[Lead | None]) -> tuple[int, int]:
    """The best and the worst rank that our leads over all rivals leave possible."""
    listed = list(over_rivals)
    ahead = sum(one is not None and one.high < 0 for one in listed)
    behind = sum(one is not None and one.low > 0 for one in listed)
    return 1 + ahead, 1 + len(listed) - behind
