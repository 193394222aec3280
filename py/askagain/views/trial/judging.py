"""One engine's trial: its effect, and the verdict with its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from statistics import median_low
from typing import NamedTuple

import numpy as np

from askagain.dataset.counting import select
from askagain.dataset.rates import NO_VALID_RUNS
from askagain.metrics import trials
from askagain.model.result import Finding
from askagain.model.selection import Basis, Selection, Window
from askagain.model.table import Missing
from askagain.views.trial.access import PageAccess
from askagain.views.trial.engine_trial import EngineTrial, days_by_prompt
from askagain.views.trial.gates import Gate, design_gates, failures_of, sample_gate
from askagain.views.trial.schedule import covers

PENDING = Missing("no verdict before the end date")
_for_client = partial(Finding, audience="client")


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

    @property
    def clause(self) -> Finding:
        return Finding("trial.effect", {"effect": self.shown[0], "limits": self.shown[1:]})


@dataclass(frozen=True, eq=False)
class Judgement:
    on: EngineTrial
    after: Window
    engines: int  # how many are judged at once

    @property
    def basis(self) -> Basis:
        return Basis(self.on.both_arms, self.on.outcome)

    @cached_property
    def access(self) -> PageAccess:
        return PageAccess(self.on, self.after)

    @cached_property
    def gates(self) -> list[Gate]:
        sample = sample_gate(self.on, {"before": self.on.before, "after": self.after})
        return [*design_gates(self.on), self.access.gate, sample]

    # The effect

    def effect_until(self, day: date, among: int = 1) -> Effect | Missing:
        """The effect up to `day`, with a 95% interval, Bonferroni-adjusted for `among` engines."""
        on, arms = self.on, []
        for prompts in on.arms:
            before, after = (on.counts(w, prompts) for w in (on.before, self.until(day)))
            pairs = [(*b, *a) for b, a in zip(before, after, strict=True) if b.runs and a.runs]
            if len(pairs) < 2:
                few = Missing("needs two prompts in each arm with runs before and after")
                return self.unknown or few
            arms.append(trials.Arm(*np.array(pairs, dtype=np.float64).T))
        critical = partial(trials.exact_t, among=among)
        return Effect(*map(float, trials.estimate_effect(arms[0], arms[1], critical)))

    def until(self, day: date) -> Window:
        return Window(self.after.start, day)

    @cached_property
    def effect(self) -> Effect | Missing:
        return self.effect_until(self.after.end)

    @cached_property
    def joint(self) -> Effect | Missing:
        return self.effect_until(self.after.end, self.engines)

    @cached_property
    def unknown(self) -> Missing | None:
        """Why the outcome is known in none of an arm's valid runs, before or after."""
        means = [self.on.mean(w, arm) for w in (self.on.before, self.after) for arm in self.on.arms]
        return next((m for m in means if isinstance(m, Missing) and m != NO_VALID_RUNS), None)

    # How far the runs go

    def _days(self, engine: str) -> list[list[int]]:
        """The days on which each trial prompt was asked, failed runs included."""
        return days_by_prompt(self.on.facts, Selection(None, (engine,), self.on.both_arms.prompts))

    def _covers(self, engine: str, day: date) -> bool:
        """Whether most prompts were run up to `day`, so that a few misdated runs cannot decide."""
        facts, days = self.on.facts, (self.after.start.toordinal(), day.toordinal())
        asked = facts.prompt.met(select(facts, Selection(prompts=self.on.both_arms.prompts)))
        return 2 * sum(covers(own, *days) for own in self._days(engine)) > len(asked)

    def has_reached(self, day: date) -> bool:
        """Whether any engine's runs reach `day`, so that a dropped engine still gets a verdict."""
        return any(self._covers(engine, day) for engine in self.on.facts.engine.values)

    @cached_property
    def last_day(self) -> date | None:
        """The day that most prompts have reached, within the trial."""
        end = self.after.end.toordinal()
        days = [own for own in self._days(self.on.engine) if own[0] <= end]
        lasts = [max(day for day in own if day <= end) for own in days]
        return date.fromordinal(median_low(lasts)) if lasts else None

    @property
    def stopped(self) -> date | None:
        """This engine's last day, if it stopped early and another engine reached the end."""
        is_early = not self._covers(self.on.engine, self.after.end)
        return self.last_day if is_early and isinstance(self.verdict, str) else None

    # The verdict

    def _decided(self, effect: Effect | Missing) -> str:
        if isinstance(effect, Missing) or failures_of(self.gates):
            return trials.INCONCLUSIVE
        margin, retrievable = self.on.trial.margin, bool(self.access.retrievable)
        return str(trials.decide(effect.low, effect.high, margin, retrievable=retrievable))

    @cached_property
    def verdict(self) -> str | Missing:
        if self.unknown:
            return self.unknown
        return self._decided(self.effect) if self.has_reached(self.after.end) else PENDING

    @property
    def stands(self) -> bool | None:
        """Whether the joint interval gives the same verdict. None if inconclusive or missing."""
        if isinstance(self.verdict, Missing) or self.verdict == trials.INCONCLUSIVE:
            return None
        return self._decided(self.joint) == self.verdict

    @cached_property
    def reasons(self) -> list[Finding]:
        on, effect, margin = self.on, self.effect, {"margin": self.on.trial.margin}
        if self.unknown:
            return [_for_client(f"trial.unknown_{on.trial.outcome}")]
        if self.verdict == PENDING:
            return [_for_client("trial.running", {"end": self.after.end, "last": self.last_day})]
        failed = [Finding(f"trial.why_{g.key}") for g in self.gates if g.state == "failed"]
        if failed or isinstance(effect, Missing):
            return [_for_client("trial.unfair", {"why": failed}), *failures_of(self.gates)]
        values = {"target": on.data.target, "effect": effect.clause}
        moved = Finding(f"trial.moved_{on.trial.outcome}", values, self.basis)
        if self.verdict == trials.POSITIVE:
            is_small = effect.low < on.trial.margin
            return [
                _for_client("trial.gain"),
                moved,
                *[_for_client("trial.maybe_less", margin)] * is_small,
            ]
        if self.verdict == trials.NEGATIVE:
            return [_for_client("trial.loss"), moved]
        if self.verdict == trials.NULL:
            kind = "trial.small_gain" if effect.low > 0 else "trial.no_gain"
            return [_for_client(kind), moved, _for_client("trial.ruled_out", margin)]
        if effect.high >= on.trial.margin:
            return [_for_client("trial.too_wide", margin), moved, Finding("trial.more_prompts")]
        kind = "trial.unretrievable" if self.access.retrievable is False else "trial.maybe_unseen"
        return [_for_client(kind, margin), moved]

    @property
    def name(self) -> str:
        """The verdict, or "pending" or "unknown" where there is none."""
        if isinstance(self.verdict, str):
            return self.verdict
        return "unknown" if self.unknown else "pending"

    @property
    def finding(self) -> Finding:
        """The verdict with the reasons meant for clients. The figures give the effect."""
        told = [one for one in self.reasons if one.audience == "client"]
        stop = [_for_client("trial.stopped", {"day": day})] if (day := self.stopped) else []
        values = {"engine": self.on.engine}
        return _for_client(f"trial.{self.name}", values, self.basis, more=(*told, *stop))


def which_stand(judged: Sequence[Judgement]) -> list[Finding]:
    standing = [one.on.engine for one in judged if one.stands]
    falling = [one.on.engine for one in judged if one.stands is False]
    if judged[0].engines < 2 or not (standing or falling):
        return []
    kind = "some_stand" if standing and falling else "all_stand" if standing else "none_stand"
    values = {"engines": judged[0].engines, "standing": standing, "falling": falling}
    return [_for_client(f"trial.{kind}", values, restates=not falling)]
