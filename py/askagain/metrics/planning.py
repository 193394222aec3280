"""Sample sizes, and a trial's power by simulation of the decision rule itself.

Each prompt has a long-run rate, drawn from a beta distribution. In each period its rate drifts
around that, by a second beta draw, and its runs are independent at that rate.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from askagain.metrics import shifts, trials
from askagain.metrics.distributions import z_quantile
from askagain.metrics.fixed_roster import fixed_limits
from askagain.metrics.intervals import roster_limits
from askagain.metrics.trials import Arm, Floats

# Rates of exactly 0 or 1 would simulate a world in which nothing can vary.
_EDGE = 0.005
# The most of a run's variance that prompts and drift may explain; the rest is chance.
_MOST_EXPLAINED = 0.9
_LEAST_VARIANCE = 1e-6
_BLOCK = 50_000  # prompts simulated at once


class HitCount(NamedTuple):
    hits: int
    runs: int


class Population(NamedTuple):
    """Prompts' mean rate, and standard deviations between prompts and between periods."""

    rate: float
    spread: float
    drift: float

    def feasible(self) -> "Population":
        """Scaled down to what rates between 0 and 1 can do around this mean."""
        rate = min(max(self.rate, _EDGE), 1 - _EDGE)
        room, wanted = _MOST_EXPLAINED * rate * (1 - rate), self.spread**2 + self.drift**2
        scale = math.sqrt(room / wanted) if wanted > room else 1.0
        return Population(rate, self.spread * scale, self.drift * scale)


class Chances(NamedTuple):
    """How often each verdict came out."""

    positive: float
    null: float
    negative: float
    inconclusive: float


def cell_margin(rate: float, runs: int) -> float:
    """Half the width of a Wilson interval."""
    weight = z_quantile(0.975) ** 2 / runs
    return math.sqrt(weight * rate * (1 - rate) + weight * weight / 4) / (1 + weight)


def runs_for_margin(rate: float, margin: float) -> int:
    """The fewest runs whose Wilson interval is at most twice `margin` wide."""
    return _fewest_runs(lambda runs: cell_margin(rate, runs), margin)


def _fewest_runs(margin_at: Callable[[int], float], margin: float) -> int:
    plenty = range(1, math.ceil((1 / margin) ** 2) + 2)
    return plenty[bisect_left(plenty, True, key=lambda runs: margin_at(runs) <= margin)]


def fixed_margin(population: Population, prompts: int, runs: int) -> float:
    """Half the width of `fixed_interval`, the interval that the views show first."""
    rate, spread, drift = population.feasible()
    # One run cannot show how much of the variance lies between prompts.
    chance = rate * (1 - rate) - (spread**2 + drift**2 if runs > 1 else 0)
    low, high = fixed_limits(rate, chance / (prompts * runs), prompts * runs)
    return (high - low) / 2


def runs_for_fixed_margin(population: Population, prompts: int, margin: float) -> int:
    return _fewest_runs(lambda runs: fixed_margin(population, prompts, runs), margin)


def shift_to_see(population: Population, prompts: int, runs: int, engines: int) -> float | None:
    """The smallest lasting shift that weekly runs would probably detect.

    None with too few prompts, or if such a shift would take the rate out of range.
    """
    if prompts < shifts.MIN_PROMPTS:
        return None
    rate, spread, drift = population.feasible()
    rate, weeks = min(rate, 1 - rate), shifts.WEEKS_TO_SEE
    errors, n = shifts.standard_errors_to_see(prompts, 2 * weeks - 1, engines), weeks * runs
    chance, size = rate * (1 - rate) - spread**2 - drift**2, 0.0
    for _ in range(6):  # a rate that has moved towards the middle varies more
        both = 2 * chance + max(0.0, size * (1 - 2 * rate - size))
        seen = 2 * drift**2 / weeks + both / n
        floor = (n * (n - 1) * both + n + 0.5) / (n + 1) ** 2 / n  # the mean of `rate_noise`
        size = max(size, errors * math.sqrt(max(seen, floor) / prompts))
    return shifts.rounded_up(size) if size <= 1 - rate else None


def roster_margin(population: Population, prompts: int, runs: int) -> float:
    """Half the width of the roster interval, when the prompts' rates vary as expected."""
    rate, spread, drift = population.feasible()
    whole, lasting = rate * (1 - rate), spread**2 + drift**2
    variance = (lasting + (whole - lasting) / runs) / prompts
    low, high = roster_limits(rate, variance, prompts)
    return (high - low) / 2


def _excess_variance(values: Sequence[float], noise: float) -> float:
    mean = fmean(values)
    return max(0.0, math.fsum([(one - mean) ** 2 for one in values]) / (len(values) - 1) - noise)


def _chance_variance(tallies: Sequence[HitCount]) -> float:
    return fmean([hits / runs * (1 - hits / runs) / (runs - 1) for hits, runs in tallies])


def measure_drift(early: Sequence[HitCount], late: Sequence[HitCount]) -> float:
    """Drift between two periods of the same prompts, with two or more runs each, net of trend."""
    changes = [b.hits / b.runs - a.hits / a.runs for a, b in zip(early, late, strict=True)]
    noise = _chance_variance(early) + _chance_variance(late)
    return math.sqrt(_excess_variance(changes, noise) / 2)


def measure_population(tallies: Sequence[HitCount], drift: float, periods: int) -> Population:
    """From two or more prompts with two or more runs each, taken over `periods` draws of drift."""
    rates = [hits / runs for hits, runs in tallies]
    lasting = _excess_variance(rates, _chance_variance(tallies) + drift**2 / periods)
    return Population(fmean(rates), math.sqrt(lasting), drift)


class _World:
    """Seeded draws from a population. RandomState's stream is the same on every platform."""

    def __init__(self, population: Population, seed: int) -> None:
        self.rate, spread, drift = population.feasible()
        whole = self.rate * (1 - self.rate)
        # A beta distribution's strength is the sum of its two parameters.
        self.strength = whole / max(spread**2, _LEAST_VARIANCE) - 1
        self.steadiness = (whole - spread**2) / max(drift**2, _LEAST_VARIANCE) - 1
        self.random = np.random.RandomState(seed)

    def around(self, rates: Floats, strength: Floats | float) -> Floats:
        inside = np.clip(rates, 1e-4, 1 - 1e-4)
        return self.random.beta(inside * strength, (1 - inside) * strength)

    def hits(self, rates: Floats, runs: Floats) -> Floats:
        return self.random.binomial(runs.astype(np.intp), rates).astype(np.float64)


class _Draw(NamedTuple):
    """An arm up to the intervention: a row per trial, a column per prompt."""

    hits_before: Floats
    runs_before: Floats
    long_run: Floats


def _lifted(rates: Floats, effect: float) -> Floats:
    """Adds one constant to every rate, capped at 1, so that the mean rises by `effect`."""
    step = 0.0
    for _ in range(8):  # Newton's method on a concave function, so it never overshoots
        room = 1 - rates
        rising = np.count_nonzero(room > step) / rates.size
        short = effect - float(np.minimum(room, step).mean())
        if not rising or short < 1e-4:
            break
        step += short / rising
    return np.minimum(rates + step, 1.0)


def _simulate(
    world: _World,
    draw: Callable[[int], tuple[_Draw, _Draw]],
    prompts: int,
    runs_after: int,
    effects: Sequence[float],
    margin: float,
    simulations: int,
) -> list[Chances]:
    verdicts = [Counter[str]() for _ in effects]
    after, block = np.array(float(runs_after)), max(1, _BLOCK // prompts)
    for done in range(0, simulations, block):
        targets, controls = draw(min(block, simulations - done))
        untouched = world.hits(world.around(controls.long_run, world.steadiness), after)
        control_arm = Arm(controls.hits_before, controls.runs_before, untouched, after)
        rates = world.around(targets.long_run, world.steadiness)
        for effect, counts in zip(effects, verdicts, strict=True):
            hits = world.hits(_lifted(rates, effect), after)
            target_arm = Arm(targets.hits_before, targets.runs_before, hits, after)
            found = trials.estimate_effect(target_arm, control_arm, trials.interpolated_t)
            counts.update(trials.decide(found.low, found.high, margin, retrievable=True).tolist())
    return [Chances(*(counts[v] / simulations for v in Chances._fields)) for counts in verdicts]


def planned_power(
    population: Population,
    effects: Sequence[float],
    *,
    prompts: int,
    runs: int,
    margin: float,
    simulations: int,
    seed: int,
) -> list[Chances]:
    """For each true effect: `prompts` in each arm, paired on their baselines, `runs` a period."""
    if not trials.large_enough(prompts, runs):
        return [Chances(0.0, 0.0, 0.0, 1.0) for _ in effects]
    world, before = _World(population, seed), np.array(float(runs))

    def draw(count: int) -> tuple[_Draw, _Draw]:
        long_run = world.around(np.full((count, 2 * prompts), world.rate), world.strength)
        hits = world.hits(world.around(long_run, world.steadiness), before)
        order = np.argsort(hits, axis=-1, kind="stable")
        lower, upper = order[:, 0::2], order[:, 1::2]
        heads = world.random.random_sample(lower.shape) < 0.5
        one, other = (
            _Draw(np.take_along_axis(hits, at, -1), before, np.take_along_axis(long_run, at, -1))
            for at in (np.where(heads, lower, upper), np.where(heads, upper, lower))
        )
        return one, other

    return _simulate(world, draw, 2 * prompts, runs, effects, margin, simulations)


def observed_power(
    population: Population,
    effects: Sequence[float],
    *,
    targets: Sequence[HitCount],
    controls: Sequence[HitCount],
    runs_after: int,
    margin: float,
    simulations: int,
    seed: int,
) -> list[Chances]:
    """For each true effect, in a trial that is large enough and has its baselines counted."""
    world = _World(population, seed)

    def arm(tallies: Sequence[HitCount], count: int) -> _Draw:
        hits, runs = np.array(tallies, dtype=np.float64).T
        # Runs of one period share its drift, so their effective number is smaller.
        worth = runs / (1 + (runs - 1) / (world.steadiness + 1))
        strength = world.strength + worth
        likely = (world.rate * world.strength + hits / runs * worth) / strength
        return _Draw(hits, runs, world.around(np.tile(likely, (count, 1)), strength))

    def draw(count: int) -> tuple[_Draw, _Draw]:
        return arm(targets, count), arm(controls, count)

    prompts = len(targets) + len(controls)
    return _simulate(world, draw, prompts, runs_after, effects, margin, simulations)
