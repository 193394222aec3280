"""Lasting shifts: the week that best splits a series of weekly rates into a before and an after.

docs/methods/changes.md has the formulas, and how often they err.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askagain.metrics.distributions import t_quantile, t_two_sided
from askagain.metrics.intervals import change_interval, newcombe, rate_noise

WEEKS = 13
MIN_PROMPTS = 4
LEVEL = 0.05
# Every week's report is another chance of a false claim, so "lasting" asks for more.
LASTING_LEVEL = 0.02
# A study "can see" a shift that it would find this often, once the shift has lasted this long.
POWER = 0.8
WEEKS_TO_SEE = 4

# Neighbouring splits share most of their runs, so m of them count as fewer than m tests.
_SPLITS_EXPONENT = 0.75

Weekly = NDArray[np.intp]  # one engine's hits and runs, in the shape (prompts, weeks, 2)

# lasting: clear, and seen in two weeks or more.     new: claimed, and to be watched.
# passing: claimed, but it rests on one odd week.    none: not claimed.
# untested: too few weeks or prompts.
Verdict = Literal["lasting", "new", "passing", "none", "untested"]


def _mean(values: Any) -> float:
    """Summed exactly, so that every platform gives the same digits."""
    return math.fsum(values.tolist()) / len(values)


class _Sides:
    """The hits and runs before and after, of the prompts that have runs on both sides."""

    def __init__(self, before: NDArray[np.intp], after: NDArray[np.intp]) -> None:
        paired = (before[:, 1] > 0) & (after[:, 1] > 0)
        self.before, self.after, self.prompts = before[paired].T, after[paired].T, int(paired.sum())
        self.differences = self.after[0] / self.after[1] - self.before[0] / self.before[1]

    @cached_property
    def change(self) -> float:
        return _mean(self.differences)

    @property
    def noise(self) -> float:
        return _mean(rate_noise(*self.before) + rate_noise(*self.after))

    @cached_property
    def variance(self) -> float:
        """Of one prompt's difference: the observed variance, but at least the sampling noise."""
        seen = math.fsum(((self.differences - self.change) ** 2).tolist()) / (self.prompts - 1)
        return max(seen, self.noise)

    @property
    def error(self) -> float:
        return math.sqrt(self.variance / self.prompts)


@dataclass(frozen=True, kw_only=True)
class Split:
    """`p` and the interval allow for the number of weeks that were tried."""

    start: int  # the first week of the earlier side
    week: int  # the first week of the later side
    before: float
    after: float
    low: float
    high: float
    p: float
    prompts: int
    runs_before: int
    runs_after: int

    @property
    def change(self) -> float:
        return self.after - self.before


class Reach(NamedTuple):
    """The size of shift that would probably have been found, had it held for the last `weeks`."""

    size: float
    weeks: int


@dataclass(frozen=True, eq=False)
class ShiftSearch:
    """What the rule finds on one engine."""

    weekly: Weekly
    first: Split | None  # None where no week splits enough prompts
    claimed: bool
    engines: int  # how many were tested together

    @cached_property
    def filled(self) -> list[int]:
        return _weeks_with_runs(self.weekly)

    @cached_property
    def split(self) -> Split | None:
        """The split to report: the first, unless it is significant and a second shift follows."""
        first, weekly = self.first, self.weekly
        if not (first and self.claimed and (later := self._significant(weekly, first.week))):
            return first
        # One odd week must not hide a shift that holds without it.
        hides = lone_week(weekly, later) and lone_week(weekly, first) is None
        return first if hides else later

    @cached_property
    def earlier(self) -> Split | None:
        """A shift in the weeks before the reported one, such as the start of a dip."""
        if not (self.split and self.moved):
            return None
        return self._significant(self.weekly[:, : self.split.week], self.split.start)

    def _significant(self, weekly: Weekly, start: int) -> Split | None:
        found = best_split(weekly, start)
        return found if found and found.p <= LEVEL / self.engines else None

    @cached_property
    def odd_week(self) -> int | None:
        return lone_week(self.weekly, self.split) if self.split and self.claimed else None

    @property
    def verdict(self) -> Verdict:
        if self.split is None:
            return "untested"
        if not self.claimed:
            return "none"
        if self.odd_week is not None:
            return "passing"
        is_clear = self.split.p <= LASTING_LEVEL / self.engines
        return "lasting" if is_clear and self.split.week < self.filled[-1] else "new"

    @property
    def moved(self) -> bool:
        """Whether there is a shift to report: a lasting one, or a new one to watch."""
        return self.verdict in ("lasting", "new")

    @cached_property
    def reach(self) -> Reach | None:
        """The smallest detectable shift. None if it would take the rate out of range."""
        if not (tried := _splits(self.weekly, 0)):
            return None
        wanted = self.filled[-min(WEEKS_TO_SEE, len(self.filled) // 2)]
        week = min(tried, key=lambda one: abs(one - wanted))
        sides = tried[week]
        (hits, runs), k = sides.after, sides.prompts
        errors = standard_errors_to_see(k, len(tried), self.engines)
        if _mean(hits / runs) > 0.5:
            hits = runs - hits
        # A rate near 0 or 1 hardly varies, but it would vary more once it had moved.
        size, now = 0.0, _mean(rate_noise(hits, runs))
        for _ in range(6):
            moved = _mean(rate_noise(np.minimum(runs, hits + size * runs), runs))
            size = max(size, errors * math.sqrt((sides.variance + max(0.0, moved - now)) / k))
        if size > 1 - _mean(hits / runs):
            return None
        return Reach(rounded_up(size), sum(one >= week for one in self.filled))


def _weeks_with_runs(weekly: Weekly, start: int = 0) -> list[int]:
    weeks: list[int] = (start + np.flatnonzero(weekly[:, start:, 1].any(axis=0))).tolist()
    return weeks


def _splits(weekly: Weekly, start: int) -> dict[int, _Sides]:
    """Each split with enough prompts, by the first week of its later side."""
    weeks = _weeks_with_runs(weekly, start)[1:]
    every = {week: _Sides(weekly[:, start:week].sum(1), weekly[:, week:].sum(1)) for week in weeks}
    return {week: sides for week, sides in every.items() if sides.prompts >= MIN_PROMPTS}


def best_split(weekly: Weekly, start: int = 0) -> Split | None:
    """The split with the smallest p, from week `start` on. The earliest wins a tie."""
    if not (tried := _splits(weekly, start)):
        return None
    p, week = min(
        (t_two_sided(one.change / one.error, one.prompts - 1), week) for week, one in tried.items()
    )
    best, tests = tried[week], len(tried) ** _SPLITS_EXPONENT
    half = t_quantile(1 - LEVEL / 2 / tests, best.prompts - 1) * best.error
    return Split(
        start=start,
        week=week,
        before=_mean(np.divide(*best.before)),
        after=_mean(np.divide(*best.after)),
        low=best.change - half,
        high=best.change + half,
        p=min(1.0, p * tests),
        prompts=best.prompts,
        runs_before=int(best.before[1].sum()),
        runs_after=int(best.after[1].sum()),
    )


def accepted_up_to(chances: Sequence[float]) -> float:
    """The largest p that Benjamini and Hochberg's rule accepts, or −1 if it accepts none."""
    ranked = enumerate(sorted(chances), 1)
    return max((p for rank, p in ranked if p <= LEVEL * rank / len(chances)), default=-1.0)


def find_shifts(engines: Sequence[ArrayLike]) -> list[ShiftSearch]:
    """The engines are judged together, since each one is another chance of a false claim."""
    counts = [np.asarray(weekly, np.intp) for weekly in engines]
    firsts = list(map(best_split, counts))
    chances = [first.p for first in firsts if first]
    most = accepted_up_to(chances)
    return [
        ShiftSearch(weekly, first, first is not None and first.p <= most, len(chances))
        for weekly, first in zip(counts, firsts, strict=True)
    ]


def lone_week(weekly: Weekly, split: Split) -> int | None:
    """The week, if there is one, without which under half of the change is left.

    One odd week that moves every prompt passes the test, since the test looks across prompts.
    """
    weeks = _weeks_with_runs(weekly)
    left = {}
    for odd in (week for week in weeks if week >= split.start):
        earlier = [week for week in weeks if week < split.week and week != odd]
        before = [week for week in earlier if week >= split.start] or earlier
        after = [week for week in weeks if week >= split.week and week != odd]
        sides = _Sides(weekly[:, before].sum(1), weekly[:, after].sum(1))
        if sides.prompts >= MIN_PROMPTS:
            left[odd] = sides.change / split.change
    return min((week for week in left if left[week] < 0.5), key=left.__getitem__, default=None)


def standard_errors_to_see(prompts: int, splits: int, engines: int) -> float:
    """The shift, in standard errors, that is found with `POWER` if no other engine has one."""
    level = LEVEL / 2 / splits**_SPLITS_EXPONENT / engines
    return t_quantile(1 - level, prompts - 1) + t_quantile(POWER, prompts - 1)


def rounded_up(size: float) -> float:
    """Rounded up to whole points: the size is only rough, and must not be understated."""
    return math.ceil(size * 100) / 100


class PairedChange(NamedTuple):
    change: float
    low: float
    high: float


def paired_change(before: ArrayLike, after: ArrayLike) -> PairedChange:
    """The mean change from each prompt's hits and runs. For one prompt, Newcombe's interval."""
    sides = _Sides(np.asarray(before), np.asarray(after))
    if sides.prompts == 1:
        interval = newcombe(*sides.after[:, 0].tolist(), *sides.before[:, 0].tolist())
    else:
        interval = change_interval(sides.differences.tolist(), sides.noise)
    return PairedChange(sides.change, *interval)
