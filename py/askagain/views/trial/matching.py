"""Matching each target prompt with the most similar control."""

from collections.abc import Sequence

import numpy as np

from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.metrics.trials import MIN_RUNS, Floats
from askagain.model.ordering import natural
from askagain.model.selection import Selection
from askagain.views.trial.engine_trial import (
    EngineTrial,
    branded_prompts,
    on_each_engine,
    reworded_prompts,
)

# Costs on the scale of a gap in baseline rate: another topic weighs as much as 25 points.
_TRAIT_COSTS = {"topic": 0.25, "locale": 0.25, "intent": 0.05}
_THIN_BASELINE_COST = 1.0


def suggest_controls(data: Dataset) -> tuple[str, ...]:
    """Greedy matching: the closest pair first, then the closest of the rest, and so on."""
    trial = data.study.trial
    if not (trial and (engines := on_each_engine(data, trial))):
        return ()
    targets = [prompt for prompt in engines[0].arms.targets if prompt in data.facts.prompts]
    pool = _usable(engines)
    if not targets or not pool:
        return ()
    costs = _costs(engines, targets, pool)
    chosen = []
    for _ in range(min(len(targets), len(pool))):
        target, control = divmod(int(costs.argmin()), len(pool))
        chosen.append(pool[control])
        costs[target, :] = costs[:, control] = np.inf
    return tuple(sorted(chosen, key=natural))


def _usable(engines: Sequence[EngineTrial]) -> list[str]:
    """Unbranded prompts with a baseline in which nothing would fail a gate."""
    on, facts = engines[0], engines[0].facts
    baseline = Selection(on.before, tuple(one.engine for one in engines))
    barred = {
        *on.arms.targets,
        *branded_prompts(facts, Selection()),
        *reworded_prompts(facts, baseline),
        *facts.prompt.met(select(facts, baseline.where(on.cites_page))),
    }
    counted = facts.prompt.met(select(facts, baseline.where_known(on.outcome)))
    return [prompt for prompt in counted if prompt not in barred]


def _costs(engines: Sequence[EngineTrial], targets: Sequence[str], pool: Sequence[str]) -> Floats:
    """A row for each target and a column for each candidate."""
    gaps, compared = np.zeros((len(targets), len(pool))), np.zeros((len(targets), 1))
    for on in engines:
        (hits, runs), (pool_hits, pool_runs) = (
            np.array(on.counts(on.before, prompts), dtype=np.float64).T
            for prompts in (targets, pool)
        )
        rates, pool_rates = hits / np.maximum(runs, 1), pool_hits / np.maximum(pool_runs, 1)
        gap = np.abs(rates[:, None] - pool_rates) + _THIN_BASELINE_COST * (pool_runs < MIN_RUNS)
        gaps += gap * (runs > 0)[:, None]
        compared += (runs > 0)[:, None]
    costs, known = gaps / np.maximum(compared, 1), engines[0].facts.prompts
    for trait, cost in _TRAIT_COSTS.items():
        mine, theirs = (
            np.array([getattr(known[prompt], trait).casefold() for prompt in prompts])
            for prompts in (targets, pool)
        )
        costs += cost * (mine[:, None] != theirs)
    return np.round(costs, 9)
