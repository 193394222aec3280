"""What a finding speaks of: one period, and in it one version of each engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from askagain.dataset.cells import Cell, Dataset, Entry, recency
from askagain.dataset.citings import Citings
from askagain.dataset.kept import kept
from askagain.dataset.windows import DAY, WEEK, Window, week_of
from askagain.model.run import VALID, CodedRun
from askagain.model.study import Period

_LEAST_RUNS_A_PROMPT = 3
MOST_STRAYS = 3  # so few runs of another version call for no warning


@dataclass(frozen=True, eq=False, kw_only=True)
class Sample:
    """One version of an engine in a period: a cell for each prompt, in its latest wording."""

    engine: str
    version: int
    branded: bool
    window: Window | None
    cells: Sequence[Cell] = field(repr=False)

    @cached_property
    def valid(self) -> list[CodedRun]:
        return [coded for cell in self.cells for coded in cell.valid]

    @cached_property
    def citings(self) -> Citings:
        """Its groups are the cells."""
        return Citings([cell.valid for cell in self.cells])

    @cached_property
    def days(self) -> Window | None:
        """The first and last day with a valid run."""
        days = [day for cell in self.cells for day in _first_and_last_day(cell)]
        return Window(min(days), max(days)) if days else None

    @property
    def focus(self) -> dict[str, str]:
        """Opens exactly the runs of `valid`."""
        focus = {"engine": self.engine, "version": str(self.version), "status": VALID}
        focus["branded"] = "yes" if self.branded else "no"
        if self.window:
            focus |= {"window_start": str(self.window.start), "window_end": str(self.window.end)}
        return focus


@dataclass(frozen=True, eq=False, kw_only=True)
class Scope:
    """Only engines with a valid run in the period are here."""

    window: Window | None  # None for undated runs
    leading: list[Sample]  # unbranded prompts, one for each engine
    other_versions: list[Sample]  # unbranded too, to be named beside the leading one
    branded: list[Sample]  # one for each engine


def period_of(data: Dataset) -> Window | None:
    """The study's period, cut to the date filter. None where no run is dated."""
    if not data.days:
        return None
    study, period = data.study, data.study.period
    if period == Period():
        end = week_of(data.days[-1], study.settings.week_start).end
        period = Period(end - 4 * WEEK + DAY, end)
    start, end = period.start or data.days[0], period.end or data.days[-1]
    return Window(max(start, study.filters.start or start), min(end, study.filters.end or end))


def period_before(window: Window) -> Window:
    """As many days, ending the day before. Look for its runs in `Dataset.on_all_days`."""
    return Window(window.start - (window.end - window.start) - DAY, window.start - DAY)


def leading_version(entries: Iterable[Entry]) -> int:
    """Of one engine's runs: the newest version, unless it is thin; then the one with most runs."""
    runs: dict[int, Counter[str]] = {}
    latest: dict[int, tuple[date, int]] = {}
    for entry in entries:
        if entry.coded.run.status == VALID:
            version = entry.version.engine
            if version not in runs:
                runs[version], latest[version] = Counter(), (date.min, version)
            runs[version][entry.coded.run.prompt] += 1
            latest[version] = max(latest[version], (entry.day or date.min, version))
    if not runs:
        return 1
    newest = max(runs, key=latest.__getitem__)
    own, prompts = runs[newest], set[str]().union(*runs.values())
    if own.total() >= _LEAST_RUNS_A_PROMPT * len(own) and 2 * len(own) >= len(prompts):
        return newest
    return max(runs, key=lambda version: (runs[version].total(), latest[version]))


@kept
def scope_of(data: Dataset, window: Window | None) -> Scope:
    """Kept with the dataset, so that views share whatever its samples have counted."""
    groups: dict[tuple[str, bool], dict[int, dict[str, Cell]]] = {}
    for whole in data.cells:
        cell = _within(whole, window)
        if cell.valid:
            versions = groups.setdefault((cell.engine, data.is_branded(whole)), {})
            prompts = versions.setdefault(cell.version.engine, {})
            other = prompts.get(cell.prompt)
            if other is None or recency(cell.entries) > recency(other.entries):
                prompts[cell.prompt] = cell
    scope = Scope(window=window, leading=[], other_versions=[], branded=[])
    for engine, branded in sorted(groups, key=lambda key: data.engines.index(key[0])):
        samples = {
            version: Sample(
                engine=engine,
                version=version,
                branded=branded,
                window=window,
                cells=[*own.values()],
            )
            for version, own in sorted(groups[engine, branded].items())
        }
        entries = (e for one in samples.values() for cell in one.cells for e in cell.entries)
        lead = samples.pop(leading_version(entries) if len(samples) > 1 else min(samples))
        (scope.branded if branded else scope.leading).append(lead)
        scope.other_versions.extend(() if branded else samples.values())
    return scope


def _first_and_last_day(cell: Cell) -> list[date]:
    entries = cell.entries
    if len(cell.valid) < len(entries):
        entries = [entry for entry in entries if entry.coded.run.status == VALID]
    days = [entry.day for entry in entries if entry.day]
    return [min(days), max(days)] if days else []


def _within(cell: Cell, window: Window | None) -> Cell:
    if window is None:
        return cell
    start, end = window
    entries = [entry for entry in cell.entries if entry.day and start <= entry.day <= end]
    if len(entries) == len(cell.entries):
        return cell
    return Cell(cell.prompt, cell.engine, cell.version, entries)
