"""Each engine's rate week by week, up to the end of the period."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from askagain.analysis.caveats import are_uneven
from askagain.analysis.shifts import searched_days
from askagain.dataset.counting import days_of, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.samples import Sample, samples_of
from askagain.dataset.windows import WEEK, overlap, weeks
from askagain.model.result import Finding
from askagain.model.selection import ANSWERED, Window
from askagain.model.study import Settings


class TrendStep(NamedTuple):
    """One version of an engine in one window."""

    day: date  # the window's first, or the version's if that begins inside the window
    sample: Sample | None  # None where the engine has no run in the window
    line: int = 0  # steps with different numbers must not be joined
    is_minor: bool = True  # it has fewer prompts than the version that leads in its window


def windows_over(days: Sequence[date], settings: Settings) -> list[Window]:
    """Weeks, or stretches of four that move on a week at a time. The oldest comes first."""
    each = weeks(days, settings.week_start)
    if settings.window != "four_weeks":
        return each
    return [Window(week.start - 3 * WEEK, week.end) for week in each[min(3, len(each) - 1) :]]


@kept
def trends(data: Dataset, *, weekly: bool = False) -> dict[str, list[TrendStep]]:
    """By engine, on unbranded prompts. Before the period they cover the weeks searched for shifts.

    The study's own windows keep to the period's versions. The `weekly` steps have every version.
    """
    if not data.days:
        return {}
    facts, unbranded = data.facts, [one for one in data.samples if not one.branded]
    versions = tuple((one.engine, one.version) for one in unbranded)
    reach = Window(min(data.days[0], searched_days(data).start), data.days[-1])
    own = data.selection._replace(
        period=reach, versions=None if weekly else versions, branded=False
    )
    settings = replace(data.study.settings, window="week") if weekly else data.study.settings
    until = Window(date.min, data.period.end) if data.period else None
    samples = {
        window: samples_of(facts, data.selection.during(overlap(window, until)))
        for window in windows_over(days_of(facts, select(facts, own)) or (), settings)
    }

    def steps(engine: str) -> Iterator[TrendStep]:
        lines: dict[int, int] = {}
        begun = 0
        for window, every in samples.items():
            found = [
                one
                for one in every
                if one.engine == engine and not one.branded
                if weekly or (engine, one.version) in versions
            ]
            found.sort(key=lambda one: (one.days or window).start)
            # A version that was away for a window starts a new line when it returns.
            lines = {s.version: lines.get(s.version, begun + at) for at, s in enumerate(found)}
            begun += len(found)
            if not found:
                yield TrendStep(window.start, None)
            prompts = next((one.prompts for one in found if one.leads), 0)
            for at, one in enumerate(found):
                day = one.days.start if at and one.days else window.start
                yield TrendStep(day, one, lines[one.version], one.prompts < prompts)

    return {engine: list(steps(engine)) for engine in dict(versions) if samples}


def other_prompts(data: Dataset) -> list[Finding]:
    """A warning where a line's prompts change between windows, which alone can move it."""
    facts, changes = data.facts, []
    for engine, steps in trends(data).items():
        asked = [
            (day, set(facts.prompt.met(select(facts, sample.selection.where(ANSWERED)))))
            for day, sample, _, _ in steps
            if sample and sample.leads
        ]
        pairs = pairwise(asked)
        changes += [(engine, day) for (_, old), (day, new) in pairs if are_uneven([old, new])]
    if not changes:
        return []
    values = {
        "engines": [engine for engine in dict(changes) if engine],
        "days": [Finding("shift.day", {"day": day}) for day in sorted({d for _, d in changes})],
    }
    kind, name = "shift.other_prompts", "other_prompts"
    return [Finding(kind, values, audience="client", tone="warning", name=name)]
