"""The runs of a trial on one engine. The design selects them, whatever the period and filters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np

from askagain.analysis.baseline import baseline_window, by_prompt
from askagain.coding.citations.urls import page_of
from askagain.dataset.counting import count, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import UNDATED, Facts
from askagain.dataset.kept import kept
from askagain.dataset.rates import Rate, why_unknown
from askagain.dataset.versions import Boundary
from askagain.metrics.planning import HitCount
from askagain.model.ordering import natural
from askagain.model.selection import ANSWERED, Basis, Event, Selection, Window
from askagain.model.study import Outcome, Trial
from askagain.model.table import Missing

OUTCOME_RATES: dict[Outcome, str] = {
    "mention": "mention rate",
    "own_citation": "own-domain citation rate",
}


class Arms(NamedTuple):
    """Each arm's distinct prompts, sorted so that results do not depend on the order chosen."""

    targets: list[str]
    controls: list[str]

    @classmethod
    def of(cls, trial: Trial, facts: Facts) -> "Arms":
        arms = map(facts.prompts_under, (trial.targets, trial.controls))
        return cls(*(sorted(set(arm), key=natural) for arm in arms))

    @property
    def prompts(self) -> list[str]:
        return sorted({*self.targets, *self.controls}, key=natural)

    @property
    def shared(self) -> list[str]:
        return sorted(set(self.targets).intersection(self.controls), key=natural)


@dataclass(frozen=True, eq=False)
class EngineTrial:
    data: Dataset
    trial: Trial
    engine: str
    before: Window | None
    whole: Window | None  # the days that the gates look at

    @property
    def facts(self) -> Facts:
        return self.data.facts

    @cached_property
    def arms(self) -> Arms:
        return Arms.of(self.trial, self.facts)

    @property
    def outcome(self) -> Event:
        return self.data.outcome(self.trial.outcome)

    @cached_property
    def page(self) -> str | None:
        return page_of(self.trial.page) if self.trial.page else None

    @property
    def cites_page(self) -> Event:
        return Event.of("page", self.page)

    def runs(self, window: Window | None, prompts: Iterable[str] | None = None) -> Selection:
        """On every prompt, unless some are given."""
        return Selection(window, (self.engine,), None if prompts is None else tuple(prompts))

    @cached_property
    def both_arms(self) -> Selection:
        return self.runs(self.whole, self.arms.prompts)

    def counts(self, window: Window | None, prompts: Sequence[str]) -> list[HitCount]:
        known = by_prompt(self.facts, self.runs(window), self.outcome)
        return [known.get(prompt, HitCount(0, 0)) for prompt in prompts]

    def mean(self, window: Window | None, prompts: Sequence[str]) -> Rate | Missing:
        """Each prompt counts once, even if the window holds several versions of it."""
        runs = self.runs(window, prompts)
        hits, totals = count(self.facts, runs, self.outcome, self.facts.prompt)
        if not totals.any():
            return why_unknown(self.facts, runs, self.outcome)
        return Rate(self.facts, Basis(runs, self.outcome), hits[totals > 0], totals[totals > 0])

    @cached_property
    def boundaries(self) -> list[Boundary]:
        """Version boundaries with trial runs on both sides, other than the page change itself."""
        return list(filter(self._cuts, self.facts.line.boundaries))

    def _cuts(self, boundary: Boundary) -> bool:
        if boundary.day is None or not boundary.touches(None, self.engine):
            return False
        touched = [one for one in self.arms.prompts if boundary.touches(one, self.engine)]
        days = self.facts.day[select(self.facts, self.runs(self.whole, touched).where(ANSWERED))]
        cut, change = boundary.day.toordinal(), self.trial.intervention
        if not (len(days) and days.min() < cut <= days.max()):
            return False
        if boundary.kind != "intervention" or change is None:
            return True
        # An intervention logged on another day is the same one only if it splits the runs alike.
        return bool(((days < cut) != (days < change.toordinal())).any())


def on_each_engine(
    data: Dataset, trial: Trial, prompts: Sequence[str] | None = None, until: date | None = None
) -> list[EngineTrial]:
    """For the trial's engine, or each that ran one of `prompts`. `until` extends the baseline."""
    engines = None if trial.engine is None else (trial.engine,)
    rows = select(data.facts, Selection(None, engines, tuple(prompts) if prompts else None))
    before = baseline_window(data.facts, trial)
    whole = Window(before.start, until) if before and until else before
    return [EngineTrial(data, trial, one, before, whole) for one in data.facts.engine.met(rows)]


@kept
def days_by_prompt(facts: Facts, selection: Selection) -> list[list[int]]:
    """The distinct days of each prompt that has a dated run, as ordinals."""
    rows = select(facts, selection)
    groups = facts.prompt.split(rows[facts.day[rows] != UNDATED])
    return [np.unique(facts.day[own]).tolist() for own in groups.values()]


def branded_prompts(facts: Facts, selection: Selection) -> list[str]:
    return facts.prompt.met(select(facts, selection._replace(branded=True)))


def reworded_prompts(facts: Facts, selection: Selection) -> set[str]:
    """The prompts whose valid runs have more than one wording."""
    runs = [one.run for one in facts.coded(select(facts, selection.where(ANSWERED)))]
    last = {run.prompt: run.prompt_text for run in runs if run.prompt_text}
    return {run.prompt for run in runs if run.prompt_text and run.prompt_text != last[run.prompt]}
