"""One engine's trial: its counts, its effect, and the verdict with the reason in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple

import numpy as np

from askagain.dataset.windows import Window
from askagain.metrics import trials
from askagain.metrics.planning import Hits
from askagain.model.result import Focus
from askagain.model.table import Missing
from askagain.model.wording import listing, long_date, points, span, worded
from askagain.views.trial.gates import Gate, TrialData, gates
from askagain.views.trial.history import OUTCOME_RATES
from askagain.views.trial.schedule import reaches

TOO_FEW = Missing("needs two prompts in each arm with runs before and after")


class Effect(NamedTuple):
    effect: float
    low: float
    high: float
    slope: float
    gap: float

    @property
    def shown(self) -> tuple[float, float, float]:
        """The effect and its limits, cut off at 100 points either way."""
        effect, low, high = (min(max(value, -1.0), 1.0) for value in self[:3])
        return effect, low, high

    def __str__(self) -> str:
        effect, low, high = self.shown
        return f"{points(effect)} (95% interval {span(low, high, 'change')})"


Counts = list[tuple[Hits, Hits]]  # each prompt's before and after


def arm_counts(evidence: TrialData, prompts: Sequence[str], after: Window) -> Counts:
    """Only prompts with runs in both periods can be compared."""
    histories = [evidence.histories[prompt] for prompt in prompts]
    pairs = [(history.tally(evidence.before), history.tally(after)) for history in histories]
    return [pair for pair in pairs if pair[0].runs and pair[1].runs]


def effect_of(targets: Counts, controls: Counts, among: int = 1) -> Effect | None:
    """The interval is 95% sure for `among` engines at once, by Bonferroni's rule."""
    if min(len(targets), len(controls)) < 2:
        return None
    one, other = (
        trials.Arm(*np.array([(*before, *after) for before, after in arm], dtype=np.float64).T)
        for arm in (targets, controls)
    )
    return Effect(
        *map(float, trials.estimate_effect(one, other, partial(trials.exact_t, among=among)))
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class Judgement:
    evidence: TrialData
    days: Sequence[date]  # of the engine's runs of the trial's prompts, failed ones included
    gates: list[Gate]
    effect: Effect | None
    verdict: str | Missing
    reason: str
    joint: Effect | None  # with an interval that allows for the number of engines
    stands: bool | None  # whether that interval gives the same verdict; None without a finding

    @property
    def engine(self) -> str:
        return self.evidence.engine

    def focus(self, window: Window | None = None, arm: str = "both") -> Focus:
        """The runs that count for the trial, or for one arm, in a window."""
        start, end = window or self.evidence.whole
        start = max(start, min([*self.days[:1], self.evidence.after.start]))
        return {
            "engine": self.engine,
            "arm": arm,
            "window_start": str(start),
            "window_end": str(end),
        }

    @property
    def stopped(self) -> date | None:
        """The last day of an engine whose verdict came from the other engines' reaching the end."""
        after = self.evidence.after
        is_early = isinstance(self.verdict, str) and not reaches(self.days, *after)
        return self.days[-1] if is_early and self.days else None

    @property
    def sentence(self) -> str:
        verdict = self.verdict if isinstance(self.verdict, str) else "no verdict yet"
        head = f"{self.engine}: {verdict}" if self.engine else verdict.capitalize()
        return f"{head}. {self.reason}{stopped_words('runs', self.stopped)}"


def stopped_words(noun: str, day: date | None) -> str:
    return f" Its {noun} stop on {long_date(day)}, before the trial's end." if day else ""


def has_reached(evidence: TrialData, days: Sequence[date], day: date) -> bool:
    """Whether the study has run up to `day`, or this engine's schedule has no run left by then."""
    return evidence.data.days[-1] >= day or reaches(days, evidence.after.start, day)


def judge(evidence: TrialData, days: Sequence[date], engines: int = 1) -> Judgement:
    states = gates(evidence)
    targets, controls = (arm_counts(evidence, arm, evidence.after) for arm in evidence.arms)
    effect, joint = effect_of(targets, controls), effect_of(targets, controls, engines)
    stands = None
    failures = " ".join(gate.detail for gate in states if gate.state == "failed")
    verdict: str | Missing
    if not has_reached(evidence, days, evidence.after.end):
        verdict = Missing("no verdict before the end date")
        reason = (
            f"The trial ends on {long_date(evidence.after.end)} and the runs go up to "
            f"{long_date((days or evidence.data.days)[-1])}. Figures so far are not a result."
        )
    elif failures or effect is None or joint is None:
        verdict = trials.INCONCLUSIVE
        reason = f"This trial cannot say whether the change worked. {failures}"
    else:
        retrievable = bool(evidence.retrievable)
        margin = evidence.trial.margin
        verdict = str(trials.decide(effect.low, effect.high, margin, retrievable=retrievable))
        reason = _reason(evidence, effect, verdict)
        if verdict != trials.INCONCLUSIVE:
            jointly = trials.decide(joint.low, joint.high, margin, retrievable=retrievable)
            stands = str(jointly) == verdict
    return Judgement(
        evidence=evidence,
        days=days,
        gates=states,
        effect=effect,
        verdict=verdict,
        reason=reason,
        joint=joint,
        stands=stands,
    )


def which_stand(judged: Sequence[Judgement], engines: int) -> tuple[str, ...]:
    standing = [one.engine for one in judged if one.stands]
    falling = [one.engine for one in judged if one.stands is False]
    if engines < 2 or not (standing or falling):
        return ()

    def verdicts(names: list[str], one: str, many: str) -> list[str]:
        noun, verb = ("verdict", one) if len(names) == 1 else ("verdicts", many)
        return [f"the {noun} on {listing(names, 10)} {verb}"] if names else []

    parts = verdicts(standing, "stands", "stand")
    parts += verdicts(falling, "could be chance", "could be chance")
    return (f"Allowing for {engines} engines being judged at once, {', but '.join(parts)}.",)


def margin_words(margin: float) -> str:
    return f"{worded(margin * 100, 'number')} points"


def _reason(evidence: TrialData, effect: Effect, verdict: str) -> str:
    trial = evidence.trial
    margin = margin_words(trial.margin)
    rate = f"{evidence.data.study.target}'s {OUTCOME_RATES[trial.outcome]}"
    moved = f"against the controls, {rate} on the target prompts moved by {effect}"
    if verdict == trials.POSITIVE:
        size = "" if effect.low >= trial.margin else f" The gain may be less than {margin}."
        return f"After the change there was a gain beyond chance: {moved}.{size}"
    if verdict == trials.NEGATIVE:
        return f"After the change there was a loss beyond chance: {moved}."
    if verdict == trials.NULL:
        gain = "only a small gain" if effect.low > 0 else "no worthwhile gain"
        return (
            f"The page could be retrieved, and the change brought {gain}: {moved}. That is a "
            f"finding: a gain of {margin} or more is ruled out."
        )
    if effect.high >= trial.margin:
        return (
            f"The runs fit both no gain and a gain of {margin}: {moved}. A new trial with more "
            "prompts would narrow that."
        )
    doubt = "was not" if evidence.retrievable is False else "is not known to have become"
    return (
        f"A gain of {margin} is ruled out: {moved}. But the page {doubt} retrievable, so the "
        "engine may never have seen the change."
    )
