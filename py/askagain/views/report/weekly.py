"""Cells cut into reporting windows, each with the earlier part that it is compared with."""

from bisect import bisect_left, bisect_right
from datetime import date
from typing import NamedTuple

from askagain.dataset.cells import Dataset
from askagain.dataset.windows import DAY, Window, report_windows
from askagain.model.progress import Progress, reported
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


def periods_of(data: Dataset, progress: Progress) -> list[Period]:
    shown = report_windows(data.days, data.study)
    # The first rolling windows are compared with ones that the report does not show.
    lengths = [window.end - window.start + DAY for window in shown]
    before = {Window(w.start - days, w.start - DAY) for w, days in zip(shown, lengths, strict=True)}
    windows = sorted({*shown, *(window for window in before if window.end >= data.days[0])})
    ends, tallier = [window.end for window in windows], CellCounter(data)
    tallies: dict[Window, list[CellCounts]] = {window: [] for window in windows}
    for cell in reported(data.cells, len(data.cells), "Counting each window", progress):
        days = [entry.day or date.max for entry in cell.entries]
        for window in windows[bisect_left(ends, days[0]) :]:
            if window.start > days[-1]:
                break
            inside = cell.entries[bisect_left(days, window.start) : bisect_right(days, window.end)]
            if inside:
                tallies[window].append(tallier.tally(cell, inside))
    # A rolling window is compared with the last one that shares no day with it.
    ending_on = {window.end: found for window, found in tallies.items()}
    periods = []
    for window in shown:
        found = tallies[window]
        parts: dict[tuple[str, str], list[CellCounts]] = {}
        for tally in ending_on.get(window.start - DAY, ()):
            parts.setdefault((tally.cell.prompt, tally.cell.engine), []).append(tally)
        earlier = {
            tally: earlier_of(
                tally, parts.get((tally.cell.prompt, tally.cell.engine), ()), data.boundaries
            )
            for tally in found
        }
        periods.append(Period(window, found, groups_of(found, data), earlier))
    return periods
