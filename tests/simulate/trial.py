"""How often the trial's rule cries wolf, and whether the planner predicts its power.

The trials here come from a logistic model that shares nothing with the planner's beta model. They
are judged by the product's own estimate and decision.
"""

from typing import NamedTuple

import numpy as np

from askagain.metrics.distributions import z_quantile
from askagain.metrics.trials import POSITIVE, Arm, decide, estimate_effect, interpolated_t
from askagain.views.plan.view import PlanInputs, plan

SIZES = ((4, 7), (10, 7), (10, 14), (20, 7), (20, 14))  # prompts in each arm, runs a period
TRIALS = 20_000
MARGIN = 0.1
EFFECTS = (0.1, 0.2, 0.3)
MEAN, SPREAD, DRIFT, TREND = -0.8, 1.5, 0.7, 0.4  # in log-odds
ROSTER = 4  # prompts on the roster for each target

MOST_FALSE_POSITIVES = 0.035
MOST_POWER_GAP = 0.05


class Baseline(NamedTuple):
    log_odds: np.ndarray
    hits: np.ndarray


def chance(log_odds):
    return 1 / (1 + np.exp(-log_odds))


def period(random, log_odds, runs):
    drifted = log_odds + random.normal(0, DRIFT, log_odds.shape)
    return random.binomial(runs, chance(drifted)).astype(float)


def roster(random, trials, prompts, runs):
    log_odds = random.normal(MEAN, SPREAD, (trials, ROSTER * prompts))
    return Baseline(log_odds, period(random, log_odds, runs))


def take(baseline, places):
    return Baseline(*(np.take_along_axis(values, places, 1) for values in baseline))


def matched(random, trials, prompts, runs):
    """Targets at random; for each, the unused prompt with the nearest baseline."""
    every = roster(random, trials, prompts, runs)
    free = every.hits.copy()
    free[:, :prompts] = np.inf
    places = np.empty((trials, prompts), dtype=np.intp)
    for target in range(prompts):
        places[:, target] = np.abs(free - every.hits[:, [target]]).argmin(axis=1)
        free[np.arange(trials), places[:, target]] = np.inf
    return Baseline(*(values[:, :prompts] for values in every)), take(every, places)


def worst(random, trials, prompts, runs):
    """The prompts with the lowest baselines as targets; controls at random from the rest."""
    every = roster(random, trials, prompts, runs)
    order = np.argsort(every.hits, axis=1, kind="stable")
    return take(every, order[:, :prompts]), take(every, np.sort(order[:, prompts:])[:, :prompts])


def arms(random, baselines, runs, shifts=(0.0, 0.0)):
    each = np.array(float(runs))
    return [
        Arm(one.hits, each, period(random, one.log_odds + TREND + shift, runs), each)
        for one, shift in zip(baselines, shifts, strict=True)
    ]


def positives(targets, controls):
    found = estimate_effect(targets, controls, interpolated_t)
    return float(np.mean(decide(found.low, found.high, MARGIN, retrievable=True) == POSITIVE))


def changes(arm):
    return arm.hits_after / arm.runs_after - arm.hits_before / arm.runs_before


def before_and_after(targets, _controls):
    """The usual test: the targets' pooled runs after against before, without controls."""
    total = targets.runs_before * targets.hits_before.shape[1]
    before, after = targets.hits_before.sum(1) / total, targets.hits_after.sum(1) / total
    both = (before + after) / 2
    error = np.sqrt(2 * both * (1 - both) / total)
    return float(np.mean(after - before > z_quantile(0.975) * error))


def difference_in_differences(targets, controls):
    one, other = changes(targets), changes(controls)
    prompts = one.shape[1]
    error = np.sqrt((one.var(1, ddof=1) + other.var(1, ddof=1)) / prompts)
    critical = interpolated_t(np.array(2.0 * prompts - 2))
    return float(np.mean(one.mean(1) - other.mean(1) > critical * error))


def described(random):
    """The model in the planner's terms, and the shift in log-odds that gives each effect."""
    log_odds = random.normal(MEAN, SPREAD, (20_000, 1)) + random.normal(0, DRIFT, (20_000, 20))
    rates, after = chance(log_odds), log_odds.ravel()[::5] + TREND
    drift = rates.var(axis=1, ddof=1).mean()
    guesses = {"rate": rates.mean(), "spread": (rates.var() - drift) ** 0.5, "drift": drift**0.5}
    grid = np.linspace(0, 3, 31)
    gains = [chance(after + shift).mean() - chance(after).mean() for shift in grid]
    shifts = dict(zip(EFFECTS, np.interp(EFFECTS, gains, grid), strict=True))
    return {name: round(float(value), 3) for name, value in guesses.items()}, shifts


def planned(guesses, prompts, runs):
    inputs = PlanInputs(
        **guesses, prompts=prompts, runs=runs, trial_margin=MARGIN, simulations=TRIALS
    )
    return {row["effect"]: row["power"] for row in plan(inputs).tables["power"].rows()}


def table(title, rows):
    lines = [[title, *(f"{prompts}×{runs}" for prompts, runs in SIZES)], ["---"] * (len(SIZES) + 1)]
    lines += [[name, *(f"{share * 100:.1f}" for share in shares)] for name, shares in rows.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def false_positives(random, misses):
    methods = {
        "this rule": positives,
        "plain before and after": before_and_after,
        "plain difference-in-differences": difference_in_differences,
    }
    rows = {}
    for name, choose in (("Matched controls", matched), ("Worst prompts as targets", worst)):
        drawn = [arms(random, choose(random, TRIALS, k, runs), runs) for k, runs in SIZES]
        for method, judge in methods.items():
            rows[f"{name}: {method}"] = [judge(*pair) for pair in drawn]
        if max(rows[f"{name}: this rule"]) > MOST_FALSE_POSITIVES:
            misses.append(f"{name}: false positives above {MOST_FALSE_POSITIVES:.1%}")
    return table("False positives, % (prompts an arm × runs a period)", rows)


def power(random, misses):
    guesses, shifts = described(random)
    drawn = [(matched(random, TRIALS, prompts, runs), runs) for prompts, runs in SIZES]
    plans = [planned(guesses, prompts, runs) for prompts, runs in SIZES]
    rows, widest = {}, 0.0
    for effect, shift in shifts.items():
        found = [positives(*arms(random, pair, runs, (shift, 0.0))) for pair, runs in drawn]
        predicted = [one[effect] for one in plans]
        rows[f"+{effect * 100:.0f} points: simulated"] = found
        rows[f"+{effect * 100:.0f} points: planner"] = predicted
        widest = max(widest, *(abs(a - b) for a, b in zip(found, predicted, strict=True)))
    if widest > MOST_POWER_GAP:
        misses.append(f"the planner's power is {widest * 100:.1f} points out")
    given = ", ".join(f"{name} {value}" for name, value in guesses.items())
    note = f"The planner was given {given}. Its widest miss is {widest * 100:.1f} points."
    return f"{table('Power, %', rows)}\n\n{note}"


def run() -> str:
    random, misses = np.random.RandomState(2026), []
    report = f"{false_positives(random, misses)}\n\n{power(random, misses)}"
    if misses:
        raise AssertionError(f"{'; '.join(misses)}\n\n{report}")
    return report
