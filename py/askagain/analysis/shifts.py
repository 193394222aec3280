"""Each engine's lasting shift. No view or export claims a change by any other rule."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from askagain.dataset.counting import count, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.dataset.kept import kept
from askagain.dataset.samples import Sample, samples_of
from askagain.dataset.windows import WEEK, calendar_unit, overlap, week_of, weeks
from askagain.metrics.shifts import WEEKS, ShiftSearch, Weekly, find_shifts
from askagain.model.selection import ANSWERED, Basis, Event, Selection, Window
from askagain.model.study import Outcome, Weekday


@dataclass(frozen=True, eq=False, kw_only=True)
class Shift:
    """One engine's leading version in the weeks searched. `search` numbers those weeks from 0."""

    outcome: Outcome
    event: Event
    sample: Sample
    weeks: list[Window]
    search: ShiftSearch
    answered: list[date]  # the days with a valid run
    follows_version: bool  # earlier weeks have runs that were measured in another way
    reworded: int  # prompts whose earlier wording is left out

    @property
    def engine(self) -> str:
        return self.sample.engine

    @property
    def leaves_out_runs(self) -> bool:
        return self.follows_version or self.reworded > 0

    @property
    def moved(self) -> bool:
        return self.search.moved

    @property
    def lasts(self) -> bool:
        """Whether the shift is lasting, so that it may be reported as up or down."""
        return self.search.verdict == "lasting"

    @property
    def rose(self) -> bool:
        return self.search.split is not None and self.search.split.change > 0

    @property
    def direction(self) -> str:
        return "rise" if self.rose else "fall"

    @property
    def since(self) -> date | None:
        """The first day after the best split, whether or not the shift is significant."""
        return self.weeks[split.week].start if (split := self.search.split) else None

    def days(self, start: int = 0, stop: int = 0) -> Window:
        """The first and last day with a valid run, from week `start` to `stop` or the end."""
        first, last = self.weeks[start].start, self.weeks[stop - 1].end
        days = [day for day in self.answered if first <= day <= last]
        return Window(days[0], days[-1])

    def sides(self, start: int, week: int) -> tuple[Selection, Selection]:
        """The runs before and from `week`, of the prompts that have runs on both sides."""
        runs, selection = self.search.weekly[:, :, 1], self.sample.selection
        paired = runs[:, start:week].any(axis=1) & runs[:, week:].any(axis=1)
        if not paired.all():
            selection = selection.of_prompts(
                self.sample.cells[at].prompt for at in np.flatnonzero(paired)
            )
        return selection.during(self.days(start, week)), selection.during(self.days(week))

    @property
    def basis(self) -> Basis:
        """The runs since a shift; without one, all that were searched."""
        if (split := self.search.split) and self.moved:
            return Basis(self.sides(split.start, split.week)[1], self.event)
        return Basis(self.sample.selection.during(self.days()), self.event)


def searched_days(data: Dataset) -> Window:
    """The 13 weeks that end with the period's last run, or 27 if the period is a quarter."""
    last, is_quarter = data.days[-1], data.period and calendar_unit(data.period) == "quarter"
    count = 2 * WEEKS + 1 if is_quarter else WEEKS
    start = week_of(last, data.study.settings.week_start).start - (count - 1) * WEEK
    return Window(start, last)


def lasting_shifts(data: Dataset, outcome: Outcome) -> list[Shift]:
    """A search for each of `data.leading` that has a dated run with a known outcome."""
    if not data.days:
        return []
    days, event = searched_days(data), data.outcome(outcome)
    leading = {(one.engine, one.version, one.branded) for one in data.leading}
    samples = samples_of(data.facts, data.selection.during(days))
    searched = tuple(one for one in samples if (one.engine, one.version, one.branded) in leading)
    return _searched(data.facts, searched, outcome, event, days, data.study.settings.week_start)


@kept
def _searched(
    facts: Facts,
    samples: tuple[Sample, ...],
    outcome: Outcome,
    event: Event,
    days: Window,
    week_start: Weekday,
) -> list[Shift]:
    """Cached on the facts, since periods that end on the same day share one search."""
    each = weeks(days, week_start)
    counts = {
        one: weekly
        for one in samples
        if (weekly := _weekly(facts, one, event, [overlap(week, days) for week in each])).any()
    }

    def shift(sample: Sample, search: ShiftSearch) -> Shift:
        own = sample.selection.where(ANSWERED)
        any_wording = own._replace(superseded=())
        rows = select(facts, any_wording)
        any_version = select(facts, any_wording._replace(versions=None))
        ordinals = np.unique(facts.day[select(facts, own)]).tolist()
        return Shift(
            outcome=outcome,
            event=event,
            sample=sample,
            weeks=each,
            search=search,
            answered=list(map(date.fromordinal, ordinals)),
            follows_version=bool(facts.day[any_version].min() < facts.day[rows].min()),
            reworded=len(
                {c.prompt for c in set(facts.cell.met(rows)).intersection(own.superseded)}
            ),
        )

    return list(map(shift, counts, find_shifts(list(counts.values()))))


def _weekly(facts: Facts, sample: Sample, event: Event, each: list[Window]) -> Weekly:
    cells = [facts.cell.code_of[cell] for cell in sample.cells]
    counts = np.array([count(facts, sample.selection.during(week), event) for week in each])
    return counts.transpose(2, 0, 1)[cells]
