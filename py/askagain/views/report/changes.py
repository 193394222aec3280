"""The period's windows, and each one's change from the window before, if comparable."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

import numpy as np

from askagain.analysis.trends import windows_over
from askagain.dataset.counting import pick, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.dataset.kept import kept
from askagain.dataset.versions import DECLARATION_REACH, kinds_of_change
from askagain.dataset.windows import overlap, period_before
from askagain.metrics.shifts import PairedChange, paired_change
from askagain.model.grouping import grouped_by
from askagain.model.run import Run
from askagain.model.selection import ANSWERED, Basis, Cell, Window
from askagain.model.table import Missing
from askagain.views.common.rate_tables import CellFigures, CellRow

NON_COMPARABLE = Missing("non-comparable")
NOTHING_BEFORE = Missing("no earlier runs")
_Pair = tuple[int, int]  # cell codes in the previous window and in this one


class WindowFigures(CellFigures):
    """One window's figures, clipped to the period. The window before it is never clipped."""

    def __init__(self, data: Dataset, window: Window) -> None:
        self.window, self.days = window, overlap(window, data.period)
        super().__init__(data, data.selection.during(self.days))

    @cached_property
    def cells(self) -> int:
        return int(np.count_nonzero(np.bincount(self.facts.cell.codes[self._rows])))

    @cached_property
    def _before(self) -> CellFigures:
        return CellFigures(self.data, self.selection.during(period_before(self.window)))

    def change(self, cells: Sequence[Cell]) -> PairedChange | Missing:
        """The change in the mention rate, over the cells that were measured in both windows."""
        named, pairs = self.data.named, self._pairs(cells)
        before, now = self._before.of(named), self.of(named)
        if pairs:
            old, new = np.transpose(pairs)
            earlier = np.transpose([before.hits[old], before.totals[old]])
            return paired_change(earlier, np.transpose([now.hits[new], now.totals[new]]))
        lacks = [one for cell in cells if isinstance(one := now[cell], Missing)]
        if len(lacks) == len(cells):
            return lacks[0]
        return NON_COMPARABLE if NON_COMPARABLE in map(self._earlier, cells) else NOTHING_BEFORE

    def compared(self, cells: Sequence[Cell]) -> Basis | None:
        """The runs of both windows that enter the change."""
        if not (pairs := self._pairs(cells)):
            return None
        sides = [select(self.facts, one.selection) for one in (self._before, self)]
        rows = [
            rows[np.isin(self.facts.cell.codes[rows], codes)]
            for rows, codes in zip(sides, np.transpose(pairs), strict=True)
        ]
        return Basis(pick(self.facts, np.concatenate(rows)), self.data.named)

    def _pairs(self, cells: Sequence[Cell]) -> list[_Pair]:
        before, now = (one.of(self.data.named).totals for one in (self._before, self))
        return [
            (old, new)
            for cell in cells
            if isinstance(old := self._earlier(cell), int)
            if before[old] and now[new := self.facts.cell.code_of[cell]]
        ]

    def _earlier(self, cell: Cell) -> int | Missing:
        """The code of the cell to compare with: its own, or one across a declared change."""
        facts, code = self.facts, self.facts.cell.code_of[cell]
        if self._before.of(ANSWERED).hits[code]:
            return code
        if not (others := self._answered_before.get(cell[:2])):
            return NOTHING_BEFORE
        typical = _typical_runs(facts)
        # The cell with the fewest kinds of change; on a tie, the latest version.
        changes, earlier = min(
            ((kinds_of_change(typical[one.cell], typical[cell]), one) for one in reversed(others)),
            key=lambda pair: len(pair[0]),
        )
        first, last = date.fromordinal(facts.day[earlier.rows[0]]), self._last_days[cell]
        near = [b for b in self.data.boundaries if b.touches(cell.prompt, cell.engine)]
        between = [b for b in near if b.day and first < b.day <= last]
        if not changes:
            return earlier.code if any(b.declared for b in between) else NON_COMPARABLE
        logged = [b for b in near if b.day and b.day <= last and first - b.day <= DECLARATION_REACH]
        declared = {b.kind for b in logged if b.declared and b.detected}
        undeclared = {b.kind for b in between if not b.declared}
        return earlier.code if changes <= declared - undeclared else NON_COMPARABLE

    @cached_property
    def _answered_before(self) -> dict[tuple[str, str], list[CellRow]]:
        answered = (row for row in self._before.rows if self._before.of(ANSWERED).hits[row.code])
        return grouped_by(answered, lambda row: row.cell[:2])

    @cached_property
    def _last_days(self) -> dict[Cell, date]:
        return {row.cell: date.fromordinal(self.facts.day[row.rows[-1]]) for row in self.rows}


@kept
def _typical_runs(facts: Facts) -> dict[Cell, Run]:
    """For each cell, the valid run with the most metadata: model, prompt text and details."""

    def metadata(row: int) -> tuple[object, ...]:
        run = facts.runs[row].run
        return facts.valid[row], bool(run.model), bool(run.prompt_text), len(run.details)

    cells = facts.cell.split(np.arange(facts.size))
    return {cell: facts.runs[max(rows.tolist(), key=metadata)].run for cell, rows in cells.items()}


def windows_of(data: Dataset) -> list[WindowFigures]:
    """The windows with a run in the period, oldest first."""
    windows = windows_over(data.days, data.study.settings)
    if windows and data.study.settings.window == "dates":
        windows = [data.period or Window(data.days[0], data.days[-1])]
    return [one for one in (WindowFigures(data, window) for window in windows) if one.cells]
