"""What a trial as designed can expect on one engine, from its baseline alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_low

import numpy as np

from askagain.analysis.baseline import measure
from askagain.dataset.counting import select
from askagain.dataset.rates import NO_VALID_RUNS, Rate
from askagain.metrics.planning import Population, observed_power
from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS, large_enough, poorly_matched
from askagain.model.grouping import grouped_by
from askagain.model.result import Finding
from askagain.model.selection import Selection
from askagain.model.table import Missing
from askagain.views.common import power
from askagain.views.common.engine_range import engine_range, engines_to_name
from askagain.views.common.guesses import USUAL_DRIFT, USUAL_EFFECT, USUAL_SIMULATIONS
from askagain.views.trial.engine_trial import EngineTrial, branded_prompts
from askagain.views.trial.gates import design_gates, failures_of, uncounted

_BUDGET = 120_000  # simulated prompts for each effect, over all engines


class Forecast:
    def __init__(self, on: EngineTrial, engines: int) -> None:
        self.on, facts, chosen = on, on.facts, on.arms.prompts
        counts = on.counts(on.before, chosen)
        self.runs_before = {prompt: one.runs for prompt, one in zip(chosen, counts, strict=True)}
        self.runs_after = _runs_after(on)
        self.baselines = [on.mean(on.before, arm) for arm in on.arms]
        self.simulations = power.affordable(USUAL_SIMULATIONS, len(chosen) * engines, _BUDGET)
        self.curve: power.Curve = {}  # stays empty unless the trial can be simulated
        self._failures = failures_of(design_gates(on))
        unlike = set(branded_prompts(facts, Selection())).difference(chosen)
        alike = on.runs(on.before, [prompt for prompt in facts.prompts if prompt not in unlike])
        measured, baseline = measure(facts, alike, on.outcome, USUAL_DRIFT), self.baselines[0]
        fewest = min(self.runs_after, *self.runs_before.values())
        if measured and isinstance(baseline, Rate) and large_enough(min(map(len, on.arms)), fewest):
            self._simulate(measured.population, baseline.rate)

    def _simulate(self, population: Population, rate: float) -> None:
        on, margin = self.on, self.on.trial.margin
        # `self.effect` is the one effect size that the findings quote.
        effects, self.effect = power.possible_effects(rate, max(USUAL_EFFECT, 2 * margin))
        chances = observed_power(
            population,
            effects,
            targets=on.counts(on.before, on.arms.targets),
            controls=on.counts(on.before, on.arms.controls),
            runs_after=self.runs_after,
            margin=margin,
            simulations=self.simulations,
            seed=on.data.study.settings.seed,
        )
        self.curve, self.drift = dict(zip(effects, chances, strict=True)), population.drift

    @property
    def gap(self) -> float | Missing:
        one, other = self.baselines
        if isinstance(one, Missing):
            return one
        return other if isinstance(other, Missing) else one.rate - other.rate

    @property
    def outlook(self) -> tuple[str, float | None]:
        """The kind of the summary finding, and the effect size that it quotes."""
        if self.curve:
            return "trial.power_if_mended" if self._failures else "trial.power", self.effect
        is_unknown = isinstance(self.gap, Missing) and self.gap != NO_VALID_RUNS
        return "trial.no_baseline" if is_unknown else "trial.too_small", None

    def warnings(self) -> Iterator[Finding]:
        for failure in self._failures:
            yield replace(failure, more=(Finding("trial.mend"),))
        yield from uncounted(self.on)
        if min(map(len, self.on.arms)) < MIN_PROMPTS:
            yield Finding("trial.add_prompts", {"least": MIN_PROMPTS})
        if thin := [prompt for prompt, runs in self.runs_before.items() if runs < MIN_RUNS]:
            yield Finding("trial.thin_so_far", {"least": MIN_RUNS, "prompts": thin})
        elif self.runs_after < MIN_RUNS:
            yield Finding("trial.slow_pace", {"least": MIN_RUNS, "runs": self.runs_after})
        if not isinstance(self.gap, Missing) and poorly_matched(self.gap):
            yield Finding("trial.start_apart", {"gap": self.gap})
        if self.curve and (chances := self.curve[self.effect]).positive < power.WANTED_POWER:
            kind = "trial.likely_weak" if chances.inconclusive > 0.5 else "trial.maybe_weak"
            yield Finding(kind, {"effect": self.effect})


def outlooks(forecasts: Sequence[Forecast], among: int) -> Iterator[Finding]:
    """One finding for each group of engines with the same outlook, the largest group first."""
    groups = grouped_by(forecasts, lambda one: one.outlook).values()
    for place, alike in enumerate(sorted(groups, key=len, reverse=True)):
        kind, effect = alike[0].outlook
        values: dict[str, object]
        if effect is None:
            values = {"engines": engines_to_name([one.on.engine for one in alike], among)}
        else:
            chances = {
                one.on.engine: power.short_of_certain(one.curve[effect].positive) for one in alike
            }
            values = {"effect": effect, **engine_range(chances, among)}
        yield Finding(kind, values, restates=place > 0)


def _runs_after(on: EngineTrial) -> int:
    """The median runs a prompt will get at its baseline pace or, without one, as many again."""
    facts, change, end = on.facts, on.trial.intervention, on.trial.end
    expected = dict.fromkeys(on.arms.prompts, 0)
    counted = select(facts, on.both_arms.where_known(on.outcome))
    for prompt, rows in facts.prompt.split(counted).items():
        expected[prompt] = len(rows)
        if change and end and (gaps := np.diff(np.unique(facts.day[rows])).tolist()):
            covered = sum(gaps) + median_low(gaps)
            expected[prompt] = round(len(rows) * ((end - change).days + 1) / covered)
    return median_low(expected.values())
