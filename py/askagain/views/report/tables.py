"""The tables of Over time."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, chain
from operator import attrgetter
from typing import Any

from askagain.analysis.shift_findings import shift_label
from askagain.analysis.shifts import Shift
from askagain.analysis.site.doors import access_state
from askagain.dataset.dataset import Dataset
from askagain.dataset.samples import samples_of
from askagain.model.selection import Basis, Cell
from askagain.model.table import Column, Missing, Table, Value
from askagain.views.common import rate_tables
from askagain.views.common.columns import ENGINE, VERSION, count, estimate, shown_if, valued
from askagain.views.common.rate_tables import CellRow
from askagain.views.report.changes import WindowFigures
from askagain.words import say, sentence

_NOT_TESTED = Missing("not tested")
_ACCESS = Column("access", "Access", help="Of the pages that you named, and those cited most.")
_PARSER = Column("parser_version", "Parser version", shown=False)


def shifts_table(name: str, title: str, shifts: Sequence[Shift]) -> Table:
    def side(key: str, at: int) -> Column:
        def opens(shift: Shift) -> Basis | None:
            split = shift.search.split
            return Basis(shift.sides(split.start, split.week)[at], shift.event) if split else None

        return Column(key, key.capitalize(), "share", public=True, opens=opens)

    def of_split(column: Column) -> Column:
        return valued(column, lambda shift: getattr(shift.search.split, column.key, _NOT_TESTED))

    def of_reach(column: Column, part: str) -> Column:
        def value(shift: Shift) -> Any:
            lack = Missing("too few runs") if shift.search.split else _NOT_TESTED
            return getattr(shift.search.reach, part, lack)

        return valued(column, value)

    about = "On the prompts asked in both parts. Its 95% interval allows for the weeks tried."
    change, low, high = estimate("change", "Difference", "change", about)
    measured = [
        side("before", 0),
        side("after", 1),
        replace(change, interval=("low", "high")),
        replace(low, key="low"),
        replace(high, key="high"),
        Column("p", "p", "score", "Allows for the weeks tried.", public=True, shown=False),
        count("prompts", "Prompts", shown=False),
        count("runs_before", "Runs before", shown=False),
        count("runs_after", "Runs after", shown=False),
    ]
    since = Column("since", "Best split", "date", "The first week of the later part.", public=True)
    claimed = Column("claimed", "Claimed", "flag", public=True, shown=False)
    about = "A shift of this size in the latest weeks would have been found four times in five."
    columns = [
        valued(ENGINE, lambda shift: shift.engine),
        valued(VERSION, lambda shift: str(shift.sample.version), shown=False),
        Column("finding", "Finding", value=lambda shift: sentence(shift_label(shift))),
        Column("verdict", "Verdict", shown=False, value=lambda shift: shift.search.verdict),
        valued(claimed, lambda shift: shift.search.claimed),
        valued(since, lambda shift: shift.since or _NOT_TESTED),
        *map(of_split, measured),
        of_reach(Column("could_see", "Could see", "change", about, public=True), "size"),
        of_reach(count("could_see_weeks", "Could see, weeks", shown=False), "weeks"),
    ]
    note = "Some week always splits the history best. The finding says if that is beyond chance."
    untested = not any(shift.search.split for shift in shifts)
    return Table.of_rows(name, title, columns, shifts, note=note, folded=untested)


def _window_columns(figures_of: Callable[[Any], WindowFigures]) -> list[Column]:
    start = Column("window_start", "From", "date", public=True)
    end = Column("window_end", "To", "date", public=True, shown=False)
    return [
        valued(start, lambda row: figures_of(row).window.start),
        valued(end, lambda row: figures_of(row).window.end),
    ]


def _change_columns(
    figures_of: Callable[[Any], WindowFigures], cells_of: Callable[[Any], tuple[Cell, ...]]
) -> list[Column]:
    change_of = cache(WindowFigures.change)

    def part(column: Column, at: int) -> Column:
        def value(row: Any) -> Value:
            found = change_of(figures_of(row), cells_of(row))
            return found if isinstance(found, Missing) else found[at]

        return valued(column, value)

    about = "Against the window before, on the prompts measured in both, with its 95% interval."
    change, *ends = map(part, estimate("change", "Change in named", "change", about), range(3))
    return [replace(change, opens=lambda row: figures_of(row).compared(cells_of(row))), *ends]


def engines_table(data: Dataset, windows: Sequence[WindowFigures]) -> Table:
    """The latest window first, and branded prompts last."""
    samples = [s for one in reversed(windows) for s in samples_of(data.facts, one.selection)]
    samples.sort(key=lambda sample: sample.branded)
    by_days = {one.days: one for one in windows}

    def figures_of(sample: Any) -> WindowFigures:
        return by_days[sample.selection.period]

    rates = rate_tables.sample_columns(data, samples)
    cited = [column.key for column in rates].index("own_citation_rate")
    columns = [
        *_window_columns(figures_of),
        *(shown_if(one, False) if one.key == "prompts" else one for one in rates[:cited]),
        *_change_columns(figures_of, attrgetter("cells")),
        *rates[cited:],
    ]
    return Table.of_rows("engines", "Each engine, window by window", columns, samples)


class _CellsOfWindows(Sequence[CellRow]):
    """A window is split into cells only when one of its rows is read."""

    def __init__(self, windows: Sequence[WindowFigures]) -> None:
        self._windows, self._starts = windows, [0, *accumulate(one.cells for one in windows)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[CellRow]:
        return chain.from_iterable(one.rows for one in self._windows)

    def __getitem__(self, index: Any) -> Any:
        at = bisect_right(self._starts, index) - 1
        return self._windows[at].rows[index - self._starts[at]]


def cell_tables(data: Dataset, windows: Sequence[WindowFigures]) -> list[Table]:
    """The last window's prompts, and those of every window."""
    study, facts, figures_of = data.study, data.facts, attrgetter("figures")
    access = cache(lambda engine, day: access_state(data, engine, day))

    def detail(row: CellRow, name: str) -> str | None:
        return facts.runs[int(row.rows[-1])].run.details.get(name)

    def roster_version(row: CellRow) -> str | None:
        return detail(row, "roster_version") or facts.prompts[row.cell.prompt].version or None

    longest = max((one.window.length for one in windows), default=0)
    changes = _change_columns(figures_of, lambda row: (row.cell,))
    sources = {"source_domains", "source_jaccard_median"}
    columns = [
        *rate_tables.cell_labels(data),
        *_window_columns(figures_of),
        Column("timezone", "Time zone", shown=False, value=lambda _: study.timezone),
        *rate_tables.cell_rate_columns(data),
        *(shown_if(one, False) for one in (*changes, *rate_tables.flip_columns(data))),
        *(shown_if(one, one.key in sources) for one in rate_tables.source_columns()),
        valued(
            _ACCESS,
            lambda r: access(r.cell.engine, r.figures.window.end),
            shown=study.doors or data.site,
        ),
        Column("roster_version", "Roster version", shown=False, value=roster_version),
        valued(_PARSER, lambda row: detail(row, "parser_version")),
        *rate_tables.note_columns(data, check_span=longest >= study.settings.min_days),
    ]
    every = Table.of_rows(
        "cells", "Each prompt, in every window", columns, _CellsOfWindows(windows)
    )
    # The last window's table hides some columns, to fit a laptop's screen.
    fewer = [shown_if(c, False) if c.key in {"window_start", *sources} else c for c in columns]
    last = [
        Table.of_rows("window_cells", say("report.window_cells", days=one.days), fewer, one.rows)
        for one in windows[-1:]
    ]
    return [*last, replace(every, folded=True)]


def versions_table(data: Dataset) -> Table:
    columns = [
        Column("day", "From", "date"),
        ENGINE,
        Column("prompt", "Prompt"),
        Column("kind", "Kind"),
        Column("description", "What changed"),
        Column("declared", "Declared", "flag", "Listed in the version log."),
        Column("detected", "Seen in the data", "flag"),
    ]
    rows = list(map(vars, data.boundaries))
    return Table.of_rows("versions", "Version boundaries", columns, rows, folded=not rows)
