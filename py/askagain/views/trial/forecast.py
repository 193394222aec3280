"""What a trial as designed can expect on one engine, from its baseline alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from askagain.metrics.planning import Chances, Hits, observed_power
from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS, poorly_matched
from askagain.model.table import Missing
from askagain.model.wording import counted, listing, points
from askagain.views.trial import power
from askagain.views.trial.baseline import measure
from askagain.views.trial.gates import TrialData, design_gates
from askagain.views.trial.judging import margin_words
from askagain.views.trial.tables import NO_RUNS, mean_rate

_PROMPT_BUDGET = 120_000  # simulated prompts for each effect, over all engines


@dataclass(frozen=True, eq=False)
class Forecast:
    evidence: TrialData
    targets: list[Hits]
    controls: list[Hits]
    runs_after: int
    drift: float = power.USUAL_DRIFT
    simulations: int = 0
    curve: tuple[tuple[float, Chances], ...] = ()
    effect: float = power.USUAL_EFFECT  # the one that the sentence speaks of

    @property
    def baselines(self) -> tuple[float | Missing, float | Missing]:
        return mean_rate(self.targets), mean_rate(self.controls)

    @property
    def gap(self) -> float | Missing:
        one, other = self.baselines
        return NO_RUNS if isinstance(one, Missing) or isinstance(other, Missing) else one - other

    @property
    def sentence(self) -> str:
        where = f"On {self.evidence.engine}, this" if self.evidence.engine else "This"
        if not self.curve:
            return f"{where} trial is too small to give a verdict as it stands."
        chances = dict(self.curve)
        found = (
            f"would find a true gain of {margin_words(self.effect)} "
            f"{power.how_often(chances[self.effect].positive)}"
        )
        if self._failed_gates:
            return f"{where} trial fails a gate as it stands. With that mended it {found}."
        return (
            f"{where} trial {found}. If the change does nothing, it would rule out a gain "
            f"{power.how_often(chances[0.0].null)}."
        )

    @property
    def _failed_gates(self) -> list[str]:
        return [gate.detail for gate in design_gates(self.evidence) if gate.state == "failed"]

    @property
    def warnings(self) -> Iterator[str]:
        for detail in self._failed_gates:
            yield (
                f"{detail} That would make the trial inconclusive: choose other prompts, or "
                "start the baseline later."
            )
        yield from self._size_warnings()
        if not isinstance(self.gap, Missing) and poorly_matched(self.gap):
            yield (
                f"The arms are poorly matched: the targets start at {points(self.gap)} against "
                "the controls, which widens the interval. Choose controls with closer baselines."
            )
        if self.curve and (chances := dict(self.curve)[self.effect]).positive < power.WANTED_POWER:
            outlook = "is likely to be" if chances.inconclusive > 0.5 else "may well be"
            yield (
                f"This trial {outlook} inconclusive even if the change brings "
                f"{margin_words(self.effect)}. More prompts help most; more runs help less."
            )

    def _size_warnings(self) -> Iterator[str]:
        evidence, ending = self.evidence, "the trial will be inconclusive."
        if min(len(self.targets), len(self.controls)) < MIN_PROMPTS:
            yield f"With under {MIN_PROMPTS} prompts in an arm, {ending} Add prompts."
        thin = [
            prompt
            for prompt in evidence.arms.prompts
            if evidence.histories[prompt].tally(evidence.before).runs < MIN_RUNS
        ]
        if thin:
            yield (
                f"Under {MIN_RUNS} valid baseline runs so far: {listing(thin)}. Unless more are "
                f"made before the change, {ending}"
            )
        elif self.runs_after < MIN_RUNS:
            yield (
                f"At the baseline's pace each prompt gets {counted(self.runs_after, 'run')} after "
                f"the change and needs {MIN_RUNS}, so {ending} End later, or run more often."
            )


def _runs_after(evidence: TrialData) -> int:
    """A typical prompt's runs at its baseline pace; as many as before, where that is unknown."""
    from statistics import median_low

    trial, expected = evidence.trial, []
    for prompt in evidence.arms.prompts:
        history = evidence.histories[prompt]
        days = history.days[history.within(evidence.before)]
        gaps = [(later - day).days for day, later in pairwise(sorted(set(days)))]
        if gaps and trial.intervention and trial.end:
            covered = sum(gaps) + median_low(gaps)
            expected.append(
                round(len(days) * ((trial.end - trial.intervention).days + 1) / covered)
            )
        else:
            expected.append(len(days))
    return median_low(expected)


def forecast(evidence: TrialData, engines: int) -> Forecast:
    data, window, margin = evidence.data, evidence.before, evidence.trial.margin
    targets, controls = (
        [evidence.histories[prompt].tally(window) for prompt in arm] for arm in evidence.arms
    )
    runs_after, chosen = _runs_after(evidence), set(evidence.arms.prompts)
    alike = [h for p, h in evidence.histories.items() if p in chosen or p not in data.branded]
    measured, baseline = measure(alike, window, power.USUAL_DRIFT), mean_rate(targets)
    fewest = min(runs_after, *(tally.runs for tally in (*targets, *controls)))
    small = fewest < MIN_RUNS or min(len(targets), len(controls)) < MIN_PROMPTS
    if small or measured is None or isinstance(baseline, Missing):
        return Forecast(evidence, targets, controls, runs_after)
    effects, effect = power.possible_effects(baseline, max(power.USUAL_EFFECT, 2 * margin))
    simulations = power.affordable(power.USUAL_SIMULATIONS, len(chosen) * engines, _PROMPT_BUDGET)
    chances = observed_power(
        measured.population,
        effects,
        targets=targets,
        controls=controls,
        runs_after=runs_after,
        margin=margin,
        simulations=simulations,
        seed=data.study.settings.seed,
    )
    curve, drift = tuple(zip(effects, chances, strict=True)), measured.population.drift
    return Forecast(evidence, targets, controls, runs_after, drift, simulations, curve, effect)
