"""Cells cut into reporting windows, each with the earlier part that it is compared with."""

from bisect import bisect_left, bisect_right
from datetime import date
from typing import NamedTuple

from askagain.dataset.cells import Dataset
from askagain.dataset.scope import leading_version, period_before
from askagain.dataset.windows import DAY, Window, report_windows
from askagain.model.progress import Progress, reported
from askagain.model.result import Focus
from askagain.model.run import VALID
from askagain.model.study import Filters
from askagain.model.table import Missing
from askagain.views.report.changes import earlier_of
from askagain.views.visibility.counts import CellCounter, CellCounts
from askagain.views.visibility.roster import Group, groups_of


class Period(NamedTuple):
    """One window's cells. It has none where the window is a gap."""

    window: Window
    tallies: list[CellCounts]
    groups: dict[Group, list[CellCounts]]
    earlier: dict[CellCounts, CellCounts | Missing]

    def pairs(self, group: Group) -> list[tuple[CellCounts, CellCounts | Missing]]:
        return [(tally, self.earlier[tally]) for tally in self.groups[group]]

    def measured(self, engine: str) -> list[Group]:
        """An engine's versions that have a valid run of an unbranded prompt."""
        return [
            group
            for group, tallies in self.groups.items()
            if group.engine == engine and not group.branded and any(t.valid for t in tallies)
        ]

    def leading(self, engine: str) -> Group | None:
        groups = self.measured(engine)
        if len(groups) < 2:
            return groups[0] if groups else None
        entries = (e for group in groups for tally in self.groups[group] for e in tally.entries)
        return Group(engine, leading_version(entries), branded=False)

    def focus(self, group: Group) -> dict[str, str]:
        """The valid runs of one of its rates."""
        days = {"window_start": str(self.window.start), "window_end": str(self.window.end)}
        return group.focus | days | {"status": VALID}


def within_filter(window: Window, filters: Filters) -> Window:
    start, end = window
    return Window(max(start, filters.start or start), min(end, filters.end or end))


def chosen_window(data: Dataset, focus: Focus) -> Window | None:
    """The window that the focus names by its first day, or else the latest that has runs."""
    days = data.days
    windows = report_windows(days, data.study)
    filled = [w for w in windows if bisect_left(days, w.start) < bisect_right(days, w.end)]
    wanted = [window for window in filled if str(window.start) == focus.get("window_start")]
    return (wanted or filled)[-1] if filled else None


def periods_of(data: Dataset, progress: Progress) -> list[Period]:
    """A date filter cuts the windows that are shown, and never those they are compared with."""
    shown, whole = report_windows(data.days, data.study), data.on_all_days
    cut = [within_filter(window, data.study.filters) for window in shown]
    tallies = _tallies(whole, {*cut, *map(period_before, shown)}, progress)
    periods = []
    for window, inside in zip(shown, cut, strict=True):
        found = tallies[inside]
        parts: dict[tuple[str, str], list[CellCounts]] = {}
        for tally in tallies[period_before(window)]:
            parts.setdefault((tally.cell.prompt, tally.cell.engine), []).append(tally)
        earlier = {
            tally: earlier_of(
                tally, parts.get((tally.cell.prompt, tally.cell.engine), ()), whole.boundaries
            )
            for tally in found
        }
        periods.append(Period(window, found, groups_of(found, data), earlier))
    return periods


def _tallies(
    data: Dataset, wanted: set[Window], progress: Progress
) -> dict[Window, list[CellCounts]]:
    windows, counter = sorted(wanted, key=lambda window: window.end), CellCounter(data)
    ends = [window.end for window in windows]
    longest = max((window.end - window.start for window in windows), default=DAY)
    tallies: dict[Window, list[CellCounts]] = {window: [] for window in windows}
    for cell in reported(data.cells, len(data.cells), "Counting each window", progress):
        days = [entry.day or date.max for entry in cell.entries]
        for window in windows[bisect_left(ends, days[0]) :]:
            if window.end - days[-1] > longest:
                break
            inside = cell.entries[bisect_left(days, window.start) : bisect_right(days, window.end)]
            if inside:
                tallies[window].append(counter.tally(cell, inside))
    return tallies
