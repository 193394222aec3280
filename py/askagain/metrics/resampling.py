"""The bootstrap over pair values, with the same digits natively and in every browser."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from askagain.metrics.intervals import Interval

_DRAWS_PER_BATCH = 1_000_000


def bootstrap_mean(counts: Mapping[float, int], resamples: int, seed: int) -> Interval:
    """The 2.5th and 97.5th percentiles of the resampled mean of values that occur `counts` times.

    One multinomial draw over the sorted distinct values is a whole resample, so neither the
    number of values nor their order matters.
    """
    values = sorted(counts)
    if len(values) == 1:
        return Interval(values[0], values[0])
    total = sum(counts.values())
    shares = [counts[value] / total for value in values]
    # NumPy freezes RandomState's stream; default_rng's differs between its releases.
    generator = np.random.RandomState(seed)
    sums = np.zeros(resamples)
    batch = max(1, _DRAWS_PER_BATCH // len(values))
    for start in range(0, resamples, batch):
        draws = generator.multinomial(total, shares, size=min(batch, resamples - start))
        # Added column by column: a matrix product rounds differently from machine to machine.
        for column, value in enumerate(values):
            sums[start : start + batch] += draws[:, column] * value
    means = np.sort(sums) / total
    return Interval(_percentile(means, 0.025), _percentile(means, 0.975))


def _percentile(ordered: NDArray[np.float64], share: float) -> float:
    # np.quantile interpolates from the nearer end, which would move a released last digit.
    below, part = divmod(share * (len(ordered) - 1), 1)
    low, high = ordered[int(below) : int(below) + 2].tolist()
    return float(low + part * (high - low))
