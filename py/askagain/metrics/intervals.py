"""Confidence intervals for rates, for differences, and for means over runs or prompts."""

import math
from collections.abc import Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

from askagain.metrics.distributions import t_quantile, z_quantile
from askagain.model.problem import refuse


class Interval(NamedTuple):
    """A confidence interval, which unpacks as a pair.

    Attributes
    ----------
    low, high : float
        Its ends, in the unit of the estimate. A rate is a fraction, not a percentage.

    Examples
    --------
    >>> low, high = Interval(0.25, 0.75)
    >>> high - low
    0.5
    """

    low: float
    high: float


def score_interval(share: float, spread: float) -> Interval:
    """Wilson's limits, where `spread` plays the part of z squared over n."""
    centre = share + spread / 2
    half = math.sqrt(spread * share * (1 - share) + spread * spread / 4)
    return Interval(
        0.0 if share == 0 else (centre - half) / (1 + spread),
        1.0 if share == 1 else (centre + half) / (1 + spread),
    )


def wilson(hits: int, total: int, confidence: float = 0.95) -> Interval:
    """The Wilson score interval for a rate.

    Parameters
    ----------
    hits, total : int
        The runs in which something happened, and all runs.
    confidence : float, default 0.95
        The confidence level, between 0 and 1.

    Returns
    -------
    Interval
        ``(p + z²/2n ± z sqrt(p(1 - p)/n + z²/4n²)) / (1 + z²/n)``, where n is `total`, p is
        ``hits / total`` and z is the normal quantile. There is no continuity correction.

    Raises
    ------
    InputError
        Unless the counts are whole, with a total above 0 and hits from 0 up to it, or if
        `confidence` is out of range.

    References
    ----------
    Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference.
    Journal of the American Statistical Association 22, 209–212.

    Examples
    --------
    >>> [round(end, 4) for end in wilson(81, 263)]
    [0.2553, 0.3662]
    """
    return _wilson(hits, total, confidence)


# A large study asks for the same few counts thousands of times.
@lru_cache(maxsize=8192)
def _wilson(hits: int, total: int, confidence: float) -> Interval:
    whole = all(isinstance(count, Real) and count % 1 == 0 for count in (hits, total))
    if not (whole and total > 0 and 0 <= hits <= total):
        raise refuse(
            f"{hits} of {total} is not a possible count.",
            "Use whole numbers, with at least one run and no more hits than runs.",
        )
    if not 0 < confidence < 1:
        raise refuse(f"A confidence of {confidence} is not possible.", "Use 0.95 for 95%.")
    z = z_quantile((1 + confidence) / 2)
    return score_interval(float(hits / total), float(z * z / total))


def newcombe(
    hits_a: int, total_a: int, hits_b: int, total_b: int, confidence: float = 0.95
) -> Interval:
    """Newcombe's interval for rate a minus rate b, where the two samples are independent.

    Parameters
    ----------
    hits_a, total_a, hits_b, total_b : int
        For each rate, the runs in which something happened, and all runs.
    confidence : float, default 0.95
        The confidence level, between 0 and 1.

    Returns
    -------
    Interval
        From ``a - b - hypot(a - La, Ub - b)`` to ``a - b + hypot(Ua - a, b - Lb)``, where L and U
        are each rate's Wilson limits.

    Raises
    ------
    InputError
        Unless the counts are whole, with a total above 0 and hits from 0 up to it, or if
        `confidence` is out of range.

    References
    ----------
    Newcombe, R. G. (1998). Interval estimation for the difference between independent
    proportions: comparison of eleven methods. Statistics in Medicine 17, 873–890. Method 10.

    Examples
    --------
    >>> [round(end, 4) for end in newcombe(56, 70, 48, 80)]
    [0.0524, 0.3339]
    """
    a, b = wilson(hits_a, total_a, confidence), wilson(hits_b, total_b, confidence)
    rate_a, rate_b = hits_a / total_a, hits_b / total_b
    return Interval(
        rate_a - rate_b - math.hypot(rate_a - a.low, b.high - rate_b),
        rate_a - rate_b + math.hypot(a.high - rate_a, rate_b - b.low),
    )


def _mean_and_squares(values: Sequence[float]) -> tuple[float, float]:
    mean = math.fsum(values) / len(values)
    return mean, math.fsum([(value - mean) ** 2 for value in values])


def _bounded_mean_interval(mean: float, variance: float, draws: int) -> Interval:
    inside = 0 < mean < 1
    spread = t_quantile(0.975, draws - 1) ** 2 * variance / (mean * (1 - mean)) if inside else 0
    return score_interval(mean, spread)


def _unseen_share(draws: int) -> float:
    """The share of rare cases that this many draws would miss with a probability of 5%."""
    return 1 - math.pow(0.05, 1 / draws)


def run_level_interval(similarities: Sequence[float], pair_variance: float) -> Interval:
    """95% for a mean over pairs, from each of three or more runs' mean similarity to the others.

    A jackknife over runs, with guards so that identical runs never give zero width. Where two
    fixed lists alternate, all runs are about equally like the others and the jackknife sees too
    little variance, so the upper limit also allows for the variance of the pair values.
    """
    n = len(similarities)
    mean, squares = _mean_and_squares(similarities)
    variance = 4 * (n - 1) / (n * (n - 2) ** 2) * squares
    low = _bounded_mean_interval(mean, variance, n).low
    high = _bounded_mean_interval(mean, variance + 6 * pair_variance / n**2, n).high
    unseen = _unseen_share(n)
    return Interval(min(low, mean * (1 - unseen) ** 2), max(high, mean + (1 - mean) * unseen / 2))


def roster_interval(rates: Sequence[float]) -> Interval:
    """95% for the mean of two or more prompts' rates, as a sample of similar prompts."""
    k = len(rates)
    mean, squares = _mean_and_squares(rates)
    return roster_limits(mean, squares / (k - 1) / k, k)


def roster_limits(mean: float, variance: float, prompts: int) -> Interval:
    """The roster interval from the mean and its variance, measured or expected."""
    return with_unseen_prompts(_bounded_mean_interval(mean, variance, prompts), mean, prompts)


def with_unseen_prompts(interval: Interval, mean: float, prompts: int) -> Interval:
    """Leaves room for rare kinds of prompt, at 0 or at 1, that this many prompts could miss."""
    (low, high), unseen = interval, _unseen_share(prompts)
    return Interval(min(low, mean * (1 - unseen)), max(high, mean + (1 - mean) * unseen))


def rate_noise(hits: Any, total: Any) -> Any:
    """The sampling variance of a rate or an array of rates, kept above zero at 0% and 100%."""
    shrunk = (hits + 0.5) / (total + 1)
    return shrunk * (1 - shrunk) / total


def change_interval(differences: Sequence[float], noise: float = 0.0) -> Interval:
    """95% for the mean of two or more per-prompt differences, by Student's t.

    `noise` is the least variance that one difference can have, which stops a few prompts that
    happen to move alike from looking certain.
    """
    k = len(differences)
    mean, squares = _mean_and_squares(differences)
    half = t_quantile(0.975, k - 1) * math.sqrt(max(squares / (k - 1), noise) / k)
    return Interval(max(-1.0, mean - half), min(1.0, mean + half))
