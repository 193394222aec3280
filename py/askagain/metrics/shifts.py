"""Lasting shifts: the week that best parts a run of weekly rates into a before and an after.

docs/methods/changes.md has the formulas, and how often they err.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from askagain.metrics.distributions import t_quantile, t_two_sided
from askagain.metrics.intervals import rate_noise

WEEKS = 13
MIN_PROMPTS = 4
LEVEL = 0.05
# A study "can see" a shift that it would find this often, once the shift has lasted this long.
POWER = 0.8
WEEKS_TO_SEE = 4

# Neighbouring splits share most of their runs, so m of them count as fewer than m tests.
_SPLITS_EXPONENT = 0.75

Counts = tuple[int, int]  # hits, runs
Weekly = Sequence[Sequence[Counts]]  # one engine: each prompt's counts, week by week


class _Parting(NamedTuple):
    """The counts before and after a week, of the prompts that have both."""

    week: int
    pairs: list[tuple[Counts, Counts]]

    def differences(self) -> list[float]:
        return [a[0] / a[1] - b[0] / b[1] for b, a in self.pairs]

    def change(self) -> float:
        return _mean(self.differences())

    def variance(self) -> float:
        """Of one prompt's difference: as seen, and never less than chance alone would give."""
        differences = self.differences()
        mean = _mean(differences)
        seen = math.fsum([(one - mean) ** 2 for one in differences]) / (len(differences) - 1)
        return max(seen, _mean([rate_noise(*b) + rate_noise(*a) for b, a in self.pairs]))


@dataclass(frozen=True, kw_only=True)
class Split:
    """`p` and the interval allow for the number of weeks that were tried."""

    start: int  # the first week of the before
    week: int  # the first week of the after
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


@dataclass(frozen=True, kw_only=True)
class Finding:
    first: Split
    claimed: bool
    later: Split | None = None  # a second shift, within the weeks after a claimed one


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def weeks_with_runs(weekly: Weekly, start: int = 0) -> list[int]:
    weeks = enumerate(zip(*weekly, strict=True))
    return [week for week, counts in weeks if week >= start and any(n for _, n in counts)]


def _partings(weekly: Weekly, start: int) -> Iterator[_Parting]:
    totals = [
        list(accumulate(row[start:], lambda a, b: (a[0] + b[0], a[1] + b[1]))) for row in weekly
    ]
    for week in weeks_with_runs(weekly, start)[1:]:
        ends = [(row[week - start - 1], row[-1]) for row in totals]
        pairs = [(b, (all_[0] - b[0], all_[1] - b[1])) for b, all_ in ends if 0 < b[1] < all_[1]]
        if len(pairs) >= MIN_PROMPTS:
            yield _Parting(week, pairs)


def best_split(weekly: Weekly, start: int = 0) -> Split | None:
    """Of the weeks from `start` on, the split with the least p; of equals, the earliest."""
    tried = []
    for parting in _partings(weekly, start):
        k = len(parting.pairs)
        change, error = parting.change(), math.sqrt(parting.variance() / k)
        tried.append((t_two_sided(change / error, k - 1), change, error, parting))
    if not tried:
        return None
    p, change, error, (week, pairs) = min(tried, key=lambda one: one[0])
    tests = len(tried) ** _SPLITS_EXPONENT
    half = t_quantile(1 - LEVEL / 2 / tests, len(pairs) - 1) * error
    return Split(
        start=start,
        week=week,
        before=_mean([hits / runs for (hits, runs), _ in pairs]),
        after=_mean([hits / runs for _, (hits, runs) in pairs]),
        low=change - half,
        high=change + half,
        p=min(1.0, p * tests),
        prompts=len(pairs),
        runs_before=sum(runs for (_, runs), _ in pairs),
        runs_after=sum(runs for _, (_, runs) in pairs),
    )


def accepted_up_to(chances: Sequence[float]) -> float:
    """The largest p that Benjamini and Hochberg's rule accepts, or −1 if it accepts none."""
    ranked = enumerate(sorted(chances), 1)
    return max((p for rank, p in ranked if p <= LEVEL * rank / len(chances)), default=-1.0)


def find_shifts(engines: Sequence[Weekly]) -> list[Finding | None]:
    """For each engine; None where no week parts enough prompts."""
    firsts = [best_split(weekly) for weekly in engines]
    chances = [first.p for first in firsts if first]
    most = accepted_up_to(chances)

    def finding(weekly: Weekly, first: Split) -> Finding:
        claimed = first.p <= most
        later = best_split(weekly, first.week) if claimed else None
        stands = later is not None and later.p <= LEVEL / len(chances)
        return Finding(first=first, claimed=claimed, later=later if stands else None)

    both = zip(engines, firsts, strict=True)
    return [finding(weekly, first) if first else None for weekly, first in both]


def split_before(weekly: Weekly, split: Split, engines: int) -> Split | None:
    """A shift within the weeks before `split`, whose mean is then a rate that never held."""
    found = best_split([row[: split.week] for row in weekly], split.start)
    return found if found and found.p <= LEVEL / engines else None


def lone_week(weekly: Weekly, split: Split) -> int | None:
    """The week, if there is one, without which under half of the change is left.

    One odd week that moves every prompt passes the test, since the test looks across prompts.
    """
    weeks = weeks_with_runs(weekly)
    left = {}
    for odd in (week for week in weeks if week >= split.start):
        earlier = [week for week in weeks if week < split.week and week != odd]
        before = [week for week in earlier if week >= split.start] or earlier
        after = [week for week in weeks if week >= split.week and week != odd]
        pairs = [(_pooled(row, before), _pooled(row, after)) for row in weekly]
        pairs = [(b, a) for b, a in pairs if b[1] and a[1]]
        if len(pairs) >= MIN_PROMPTS:
            left[odd] = _Parting(split.week, pairs).change() / split.change
    return min((week for week in left if left[week] < 0.5), key=left.__getitem__, default=None)


def _pooled(row: Sequence[Counts], weeks: Sequence[int]) -> Counts:
    return sum(row[week][0] for week in weeks), sum(row[week][1] for week in weeks)


def standard_errors_to_see(prompts: int, splits: int, engines: int) -> float:
    """How large a shift must be to be found with `POWER`, where no other engine has one."""
    level = LEVEL / 2 / splits**_SPLITS_EXPONENT / engines
    return t_quantile(1 - level, prompts - 1) + t_quantile(POWER, prompts - 1)


def rounded_up(size: float) -> float:
    """To whole points. Such a size is too rough for more, and must not be understated."""
    return math.ceil(size * 100) / 100


class Reach(NamedTuple):
    """The size of shift that would probably have been found, had it held for the last `weeks`."""

    size: float
    weeks: int


def reach(weekly: Weekly, engines: int) -> Reach | None:
    """None where the runs could show no shift of any size that the rate has room for."""
    partings, weeks = list(_partings(weekly, 0)), weeks_with_runs(weekly)
    if not partings:
        return None
    wanted = weeks[-min(WEEKS_TO_SEE, len(weeks) // 2)]
    parting = min(partings, key=lambda one: abs(one.week - wanted))
    k, afters = len(parting.pairs), [after for _, after in parting.pairs]
    variance, errors = parting.variance(), standard_errors_to_see(k, len(partings), engines)
    if _mean([hits / runs for hits, runs in afters]) > 0.5:
        afters = [(runs - hits, runs) for hits, runs in afters]
    # A rate near 0 or 1 hardly varies, but it would vary more once it had moved.
    size, now = 0.0, _mean([rate_noise(*after) for after in afters])
    for _ in range(6):
        moved = _mean([rate_noise(min(runs, hits + size * runs), runs) for hits, runs in afters])
        size = max(size, errors * math.sqrt((variance + max(0.0, moved - now)) / k))
    if size > 1 - _mean([hits / runs for hits, runs in afters]):
        return None
    return Reach(rounded_up(size), sum(week >= parting.week for week in weeks))
