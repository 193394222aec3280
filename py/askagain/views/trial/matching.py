"""Choosing for each target prompt a control that is as like it as the roster allows."""

from collections.abc import Mapping, Sequence

import numpy as np

from askagain.dataset.cells import Dataset
from askagain.dataset.windows import Window
from askagain.metrics.trials import MIN_RUNS, Floats
from askagain.model.ordering import natural
from askagain.model.study import Trial
from askagain.views.trial.gates import TrialData
from askagain.views.trial.history import Arms, History, baseline_window, histories

# Costs on the scale of a gap in baseline rate: another topic weighs as much as 25 points.
_TRAIT_COSTS = {"topic": 0.25, "locale": 0.25, "intent": 0.05}
_THIN_BASELINE_COST = 1.0


def match_controls(data: Dataset, trial: Trial) -> tuple[str, ...]:
    """The closest pair is made first, then the closest of the rest, and so on."""
    window, by_engine = baseline_window(trial), histories(data, trial, data.prompts)
    targets = [prompt for prompt in Arms.of(trial).targets if prompt in data.prompts]
    views = [TrialData(data, trial, name, own, window, window) for name, own in by_engine.items()]
    barred = data.branded.union(targets)
    pool = [prompt for prompt in data.prompts if prompt not in barred and _usable(views, prompt)]
    if not targets or not pool:
        return ()
    costs = _costs(data, list(by_engine.values()), window, targets, pool)
    chosen = []
    for _ in range(min(len(targets), len(pool))):
        target, control = divmod(int(costs.argmin()), len(pool))
        chosen.append(pool[control])
        costs[target, :] = costs[:, control] = np.inf
    return tuple(sorted(chosen, key=natural))


def _usable(engines: Sequence[TrialData], prompt: str) -> bool:
    """It has a baseline, and nothing in that would fail a gate."""
    runs = [coded for one in engines for coded in one.runs(prompt, one.before)]
    if not runs or len({coded.run.prompt_text for coded in runs} - {""}) > 1:
        return False
    return not any(one.page and one.citing(prompt, one.before) for one in engines)


def _costs(
    data: Dataset,
    engines: Sequence[Mapping[str, History]],
    window: Window,
    targets: Sequence[str],
    pool: Sequence[str],
) -> Floats:
    """A row for each target and a column for each candidate."""
    gaps, compared = np.zeros((len(targets), len(pool))), np.zeros((len(targets), 1))
    for own in engines:
        (hits, runs), (pool_hits, pool_runs) = (
            np.array([own[prompt].tally(window) for prompt in prompts], dtype=np.float64).T
            for prompts in (targets, pool)
        )
        rates, pool_rates = hits / np.maximum(runs, 1), pool_hits / np.maximum(pool_runs, 1)
        gap = np.abs(rates[:, None] - pool_rates) + _THIN_BASELINE_COST * (pool_runs < MIN_RUNS)
        gaps += gap * (runs > 0)[:, None]
        compared += (runs > 0)[:, None]
    costs = gaps / np.maximum(compared, 1)
    for trait, cost in _TRAIT_COSTS.items():
        mine, theirs = (
            np.array([getattr(data.prompts[prompt], trait).casefold() for prompt in prompts])
            for prompts in (targets, pool)
        )
        costs += cost * (mine[:, None] != theirs)
    return np.round(costs, 9)
