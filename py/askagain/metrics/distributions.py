"""The normal and Student's t distributions, so that the page needs no SciPy."""

import math
from functools import lru_cache

_TINY = 1e-300
_MOST_STEPS = 10_000


@lru_cache(maxsize=64)
def z_quantile(q: float) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf(q)


@lru_cache(maxsize=4096)
def t_quantile(q: float, df: float) -> float:
    """The value below which the share `q` of Student's t lies. `df` may be fractional."""
    if q <= 0.5:
        return 0.0 if q == 0.5 else -t_quantile(1 - q, df)
    log_beta = _log_beta(df)
    # The tail is convex and t lies above z, so Newton's steps rise to the root without passing it.
    t = z_quantile(q)
    for _ in range(_MOST_STEPS):
        density = math.exp(-(df + 1) / 2 * math.log1p(t * t / df) - log_beta) / math.sqrt(df)
        step = (_upper_tail(t, df, log_beta) - (1 - q)) / density
        t += step
        if step < 1e-10 * t:
            break
    return t


def t_two_sided(t: float, df: float) -> float:
    """The chance that Student's t lies further from zero than this."""
    return 2 * _upper_tail(abs(t), df, _log_beta(df)) if t * t else 1.0


def _log_beta(df: float) -> float:
    return math.lgamma(df / 2) + math.lgamma(0.5) - math.lgamma((df + 1) / 2)


def _upper_tail(t: float, df: float, log_beta: float) -> float:
    """Half the regularised incomplete beta function I_x(df/2, 1/2) at x = df / (df + t^2)."""
    a, x, rest = df / 2, df / (df + t * t), t * t / (df + t * t)
    front = math.exp(-a * math.log1p(t * t / df) + math.log(rest) / 2 - log_beta)
    if x < (a + 1) / (a + 2.5):
        return front * _beta_fraction(a, 0.5, x) / df
    return 0.5 - front * _beta_fraction(0.5, a, rest)


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The incomplete beta function's continued fraction, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, _MOST_STEPS):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        lower = 1 / ((1 + term * lower) or _TINY)
        upper = (1 + term / upper) or _TINY
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            break
    return 1 / value
