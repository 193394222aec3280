"""Each prompt's outcomes on each engine, countable between any two days."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from askagain.dataset.cells import Dataset
from askagain.dataset.outcomes import outcome_of
from askagain.dataset.windows import DAY, Window
from askagain.metrics.planning import Hits
from askagain.model.ordering import natural
from askagain.model.run import CodedRun
from askagain.model.study import Outcome, Trial

OUTCOME_RATES: dict[Outcome, str] = {
    "mention": "mention rate",
    "own_citation": "own-domain citation rate",
}


@dataclass
class History:
    """The runs in the outcome's denominator, in time order. Undated runs stand on `date.max`."""

    days: list[date] = field(default_factory=list)
    runs: list[CodedRun] = field(default_factory=list)
    outcomes: list[bool] = field(default_factory=list)

    def within(self, window: Window) -> slice:
        return slice(bisect_left(self.days, window.start), bisect_right(self.days, window.end))

    def tally(self, window: Window) -> Hits:
        outcomes = self.outcomes[self.within(window)]
        return Hits(sum(outcomes), len(outcomes))


class Arms(NamedTuple):
    """Each arm's prompts once and in order, so that the order of picking changes no digit."""

    targets: list[str]
    controls: list[str]

    @classmethod
    def of(cls, trial: Trial) -> "Arms":
        return cls(
            sorted(set(trial.targets), key=natural), sorted(set(trial.controls), key=natural)
        )

    @property
    def prompts(self) -> list[str]:
        return sorted({*self.targets, *self.controls}, key=natural)

    @property
    def shared(self) -> list[str]:
        return sorted(set(self.targets).intersection(self.controls), key=natural)


ARM_NAMES = ("Targets", "Controls")


def histories(
    data: Dataset, trial: Trial, prompts: Collection[str]
) -> dict[str, dict[str, History]]:
    """By engine and prompt, for the trial's engine or else each that ran one of `prompts`."""
    target, outcome = data.study.target or "", trial.outcome
    found: dict[str, dict[str, History]] = {}
    for cell in data.cells:
        if cell.prompt not in prompts or trial.engine not in (None, cell.engine):
            continue
        if cell.engine not in found:
            found[cell.engine] = {prompt: History() for prompt in prompts}
        history = found[cell.engine][cell.prompt]
        for coded, day, _ in cell.entries:
            if (hit := outcome_of(coded, target, outcome)) is not None:
                history.days.append(day or date.max)
                history.runs.append(coded)
                history.outcomes.append(hit)
    return {
        engine: {prompt: _in_order(history) for prompt, history in found[engine].items()}
        for engine in data.engines
        if engine in found
    }


def _in_order(history: History) -> History:
    """A prompt's versions can overlap in time, which leaves its joined cells unsorted."""
    days = sorted(history.days)
    if days == history.days:
        return history
    order = sorted(range(len(days)), key=history.days.__getitem__)
    return History(days, [history.runs[i] for i in order], [history.outcomes[i] for i in order])


def baseline_window(trial: Trial) -> Window:
    """Up to the day before the change. Undated runs count only while no date is set."""
    if trial.intervention:
        return Window(trial.start or date.min, max(trial.intervention, date.min + DAY) - DAY)
    return Window(trial.start, date.max - DAY) if trial.start else Window(date.min, date.max)


def pooled(tallies: Iterable[Hits]) -> Hits:
    listed = list(tallies)
    return Hits(sum(tally.hits for tally in listed), sum(tally.runs for tally in listed))


def rates_of(tallies: Iterable[Hits]) -> list[float]:
    return [hits / runs for hits, runs in tallies if runs]
