"""Whether a trial has run its course, judged from the days of its runs and never from the clock."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

# A longer gap counts as the schedule only once it has repeated.
_LONGEST_UNREPEATED_GAP = 7


def next_run_after(days: Sequence[date]) -> int:
    """In how many days the run after the last of the sorted, distinct `days` is due.

    Gaps that followed the same weekday come first, so that Friday leads to Monday.
    """
    from statistics import median_low

    gaps = [(day.weekday(), (later - day).days) for day, later in pairwise(days)]
    alike = [gap for weekday, gap in gaps if weekday == days[-1].weekday()]
    gap = median_low(alike or [gap for _, gap in gaps] or [1])
    repeated = sum(other >= gap for _, other in gaps) > 1
    return gap if repeated else min(gap, _LONGEST_UNREPEATED_GAP)


def reaches(days: Sequence[date], intervention: date, end: date) -> bool:
    """Whether runs on these days leave none still due by `end`."""
    if not days or days[-1] < intervention:
        return False
    return (end - days[-1]).days < next_run_after(days)
