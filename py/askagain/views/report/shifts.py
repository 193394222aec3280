"""Each engine's lasting shift, and the sentence that says it. No view claims a change otherwise."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import Literal

from askagain.dataset.cells import Cell, Dataset, Entry, recency
from askagain.dataset.kept import kept
from askagain.dataset.outcomes import mentions
from askagain.dataset.scope import MOST_STRAYS, scope_of
from askagain.dataset.windows import DAY, WEEK, Window, week_of
from askagain.metrics import shifts
from askagain.metrics.shifts import Counts, Finding, Reach, Split
from askagain.model.result import Focus
from askagain.model.run import VALID, CodedRun
from askagain.model.study import Outcome
from askagain.views.report.shift_words import shift_label, shift_sentence

# lasting: claimed, and seen in two weeks or more.   new: claimed, in the latest week only.
# passing: claimed, but it rests on one odd week.    none: not claimed.
# untested: too few weeks or prompts.
Verdict = Literal["lasting", "new", "passing", "none", "untested"]
Test = Callable[[CodedRun], bool | None]  # None where a valid run could not show the outcome
# In a focus, this reaches past a date filter, as the search for a shift does.
ALL_DAYS = {"all_days": "yes"}
_OWNER = attrgetter("owner")


@dataclass(frozen=True, eq=False, kw_only=True)
class History:
    """One version of an engine in the weeks that are searched, on unbranded prompts."""

    engine: str
    version: int
    weeks: Sequence[date]  # the first day of each
    cells: Sequence[Cell] = field(repr=False)  # cut to those weeks, each in its latest wording
    counts: Sequence[Sequence[Counts]] = field(repr=False)  # by cell, then by week
    follows_version: bool  # earlier weeks have runs that were measured in another way
    later_version: date | None = None  # the first day of such runs after its own last
    reworded: int  # prompts whose earlier wording is left out

    @property
    def leaves_out_runs(self) -> bool:
        return bool(self.follows_version or self.later_version or self.reworded)

    @cached_property
    def filled(self) -> list[int]:
        return shifts.weeks_with_runs(self.counts)

    def days(self, start: int = 0, stop: int = shifts.WEEKS) -> Window:
        """The first and last day with a valid run, in the weeks from `start` up to `stop`."""
        inside = range(start, stop)
        days = [day for day in self._days if (day - self.weeks[0]).days // 7 in inside]
        return Window(min(days), max(days))

    @cached_property
    def _days(self) -> set[date]:
        entries = (entry for cell in self.cells for entry in cell.entries)
        return {entry.day for entry in entries if entry.day and entry.coded.run.status == VALID}

    def focus(self, days: Window) -> Focus:
        focus = {"engine": self.engine, "version": str(self.version), "branded": "no"}
        dates = {"window_start": days.start.isoformat(), "window_end": days.end.isoformat()}
        return focus | dates | {"status": VALID} | ALL_DAYS


@dataclass(frozen=True, eq=False, kw_only=True)
class Shift:
    """What the rule found on one engine. Quote `sentence`, or `label` where room is short."""

    target: str
    outcome: Outcome
    history: History
    finding: Finding | None
    engines: int  # how many were tested together

    @property
    def engine(self) -> str:
        return self.history.engine

    @property
    def claimed(self) -> bool:
        return self.finding is not None and self.finding.claimed

    @cached_property
    def split(self) -> Split | None:
        """The leading one, claimed or not. It holds the change, its interval and both rates."""
        if self.finding is None:
            return None
        first, later, counts = self.finding.first, self.finding.later, self.history.counts
        if later is None:
            return first
        # One odd week must not hide a shift that holds without it.
        hides = shifts.lone_week(counts, later) and shifts.lone_week(counts, first) is None
        return first if hides else later

    @cached_property
    def earlier(self) -> Split | None:
        """Where the weeks before a shift were themselves not level, as in a dip that has ended."""
        if not (self.split and self.moved):
            return None
        return shifts.split_before(self.history.counts, self.split, self.engines)

    @property
    def since(self) -> date | None:
        return self.history.weeks[self.split.week] if self.split else None

    @cached_property
    def odd_week(self) -> date | None:
        """The first day of the one week on which a claim rests."""
        if not (self.split and self.claimed):
            return None
        week = shifts.lone_week(self.history.counts, self.split)
        return None if week is None else self.history.weeks[week]

    @property
    def verdict(self) -> Verdict:
        if self.split is None:
            return "untested"
        if not self.claimed:
            return "none"
        if self.odd_week:
            return "passing"
        return "new" if self.split.week == self.history.filled[-1] else "lasting"

    @property
    def moved(self) -> bool:
        """Whether a reader may be told that the rate is up or down."""
        return self.verdict in ("lasting", "new")

    @cached_property
    def reach(self) -> Reach | None:
        return shifts.reach(self.history.counts, self.engines)

    @property
    def sentence(self) -> str:
        return shift_sentence(self)

    @property
    def label(self) -> str:
        return shift_label(self)

    @property
    def runs(self) -> Focus:
        """The runs since a claimed shift; without one, all that were searched."""
        start = self.split.week if self.split and self.moved else 0
        return self.history.focus(self.history.days(start))


def lasting_shifts(
    data: Dataset,
    window: Window,
    outcome: Outcome = "mention",
    versions: Mapping[str, int] | None = None,
) -> list[Shift]:
    """For each engine that could show the outcome, over the 13 weeks that end with `window`.

    A date filter does not hide earlier weeks. `versions` gives the engines to search and the
    version of each; by default they are those that lead in `window`.
    """
    target = data.study.target
    if not target or (outcome == "own_citation" and not any(map(data.has_domains, data.own))):
        return []
    if versions is None:
        versions = {one.engine: one.version for one in scope_of(data, window).leading}
    end = min(window.end, data.study.filters.end or window.end)
    return list(_searched(data, target, end, outcome, tuple(versions.items())))


@kept
def _searched(
    data: Dataset, target: str, end: date, outcome: Outcome, versions: tuple[tuple[str, int], ...]
) -> list[Shift]:
    """The overview and the report ask for the same ones."""
    return shifts_in(_histories(data, end, outcome, dict(versions)), target, outcome)


def _histories(
    data: Dataset, end: date, outcome: Outcome, versions: Mapping[str, int]
) -> list[History]:
    last = week_of(end, data.study.settings.week_start).start
    weeks = [last - WEEK * back for back in reversed(range(shifts.WEEKS))]
    whole = data.on_all_days
    parts: dict[str, list[Cell]] = {engine: [] for engine in versions}
    for cell in whole.cells:
        if cell.engine in parts and not whole.is_branded(cell):
            parts[cell.engine].append(between(cell, weeks[0], end))
    test = outcome_test(data, outcome)
    found = [_history(parts[e], e, version, weeks, test) for e, version in versions.items()]
    return [history for history in found if history.filled]


def shifts_in(histories: Sequence[History], target: str, outcome: Outcome) -> list[Shift]:
    """The engines are judged together, since each one is another chance of a false claim."""
    findings = shifts.find_shifts([history.counts for history in histories])
    tested = sum(finding is not None for finding in findings)
    return [
        Shift(target=target, outcome=outcome, history=history, finding=finding, engines=tested)
        for history, finding in zip(histories, findings, strict=True)
    ]


def outcome_test(data: Dataset, outcome: Outcome) -> Test:
    """As the rates count it: a site of the target's parent or variant is its own too."""
    target, own = data.study.target or "", data.own

    def cites_own_site(coded: CodedRun) -> bool | None:
        cited = coded.citations
        return None if cited is None else not own.isdisjoint(map(_OWNER, cited))

    return cites_own_site if outcome == "own_citation" else lambda coded: mentions(coded, target)


def _day(entry: Entry) -> date:
    return entry.day or date.max


def between(cell: Cell, first: date, last: date) -> Cell:
    entries = cell.entries
    start, stop = bisect_left(entries, first, key=_day), bisect_right(entries, last, key=_day)
    if stop - start == len(entries):
        return cell
    return Cell(cell.prompt, cell.engine, cell.version, entries[start:stop])


def _history(
    cells: Sequence[Cell], engine: str, version: int, weeks: Sequence[date], test: Test
) -> History:
    filled = [cell for cell in cells if cell.valid]
    own = [cell for cell in filled if cell.version.engine == version]
    latest = {cell.prompt: cell for cell in sorted(own, key=lambda cell: recency(cell.entries))}
    current = [cell for cell in own if latest[cell.prompt] is cell]
    began = min((_day(cell.entries[0]) for cell in own), default=date.min)
    ended = max((_day(cell.entries[-1]) for cell in own), default=date.max)
    later = [day for cell in filled for entry in cell.entries if (day := _day(entry)) > ended]
    week_at = {week + DAY * day: at for at, week in enumerate(weeks) for day in range(7)}
    return History(
        engine=engine,
        version=version,
        weeks=weeks,
        cells=current,
        counts=[_weekly(cell, week_at, test) for cell in current],
        follows_version=any(_day(cell.entries[0]) < began for cell in filled),
        later_version=min(later) if len(later) > MOST_STRAYS else None,
        reworded=len({cell.prompt for cell in own if latest[cell.prompt] is not cell}),
    )


def _weekly(cell: Cell, week_at: Mapping[date, int], test: Test) -> list[Counts]:
    hits, runs = [0] * shifts.WEEKS, [0] * shifts.WEEKS
    all_valid = len(cell.valid) == len(cell.entries)
    for coded, day, _ in cell.entries:
        if day and (all_valid or coded.run.status == VALID) and (hit := test(coded)) is not None:
            week = week_at[day]
            hits[week] += hit
            runs[week] += 1
    return list(zip(hits, runs, strict=True))
