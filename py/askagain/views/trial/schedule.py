"""Whether a prompt's runs cover a trial, judged from their days and never from the clock.

Days are ordinals, sorted and distinct.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

_WEEK = 7


def covers(days: Sequence[int], change: int, end: int) -> bool:
    """Whether no run is still due by `end`, or only the last few were skipped.

    A run after `end` excuses a shortfall of under a week or one usual gap, and no more, so that
    one misdated run cannot finish the trial.
    """
    within = days[: bisect_right(days, end)]
    if not within or within[-1] < change:
        return False
    gaps, left = [b - a for a, b in pairwise(within)] or [1], end - within[-1]
    if days[-1] > end and left < max(_WEEK, median_low(gaps)):
        return True
    # Prefer gaps that began on the last run's weekday, so that Monday is due after a Friday.
    alike = [b - a for a, b in pairwise(within) if (within[-1] - a) % _WEEK == 0]
    gap = median_low(alike or gaps)
    # A gap of over a week counts as the schedule only once it has repeated.
    return left < (gap if sum(other >= gap for other in gaps) > 1 else min(gap, _WEEK))
