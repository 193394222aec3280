"""The weekly report's tables."""

from collections.abc import Sequence
from functools import cache

from askagain.dataset.cells import Dataset
from askagain.dataset.versions import Boundary
from askagain.model.table import Column, Link, Missing, Row, Table, Value
from askagain.model.wording import day_span
from askagain.views.common.columns import (
    BRANDED,
    ENGINE,
    VERSION,
    count,
    estimate,
    runs_link,
    shown_if,
)
from askagain.views.doors.view import access_state
from askagain.views.report.changes import Change, change_of
from askagain.views.report.shifts import Shift
from askagain.views.report.weekly import Period, within_filter
from askagain.views.visibility import cells, roster
from askagain.views.visibility.counts import CellCounts

_START = Column("window_start", "From", "date", public=True)
_END = Column("window_end", "To", "date", public=True, shown=False)
_CHANGE = estimate(
    "change",
    "Change in named",
    "change",
    "Against the window before, on the prompts measured in both, with its 95% interval.",
)
_SHIFT_COLUMNS = (
    ENGINE,
    shown_if(VERSION, False),
    Column("finding", "Finding"),
    Column("verdict", "Verdict", shown=False),
    Column("claimed", "Claimed", "flag", public=True, shown=False),
    Column("since", "Best split", "date", "The first week of the later part.", public=True),
    Column("before", "Before", "share", public=True),
    Column("after", "After", "share", public=True),
    Column(
        "change",
        "Difference",
        "change",
        "On the prompts asked in both parts. Its 95% interval allows for the weeks tried.",
        public=True,
        interval=("low", "high"),
    ),
    Column("low", "Difference, low", "change", public=True, shown=False),
    Column("high", "Difference, high", "change", public=True, shown=False),
    Column("p", "p", "score", "Allows for the weeks tried.", public=True, shown=False),
    count("prompts", "Prompts", shown=False),
    count("runs_before", "Runs before", shown=False),
    count("runs_after", "Runs after", shown=False),
    Column(
        "could_see",
        "Could see",
        "change",
        "A shift of this size in the latest weeks would have been found four times in five.",
        public=True,
    ),
    count("could_see_weeks", "Could see, weeks", shown=False),
)
_FROM_SPLIT = (
    "before",
    "after",
    "change",
    "low",
    "high",
    "p",
    "prompts",
    "runs_before",
    "runs_after",
)


def shifts_table(name: str, title: str, shifts: Sequence[Shift]) -> Table:
    rows = list(map(_shift_row, shifts))
    link = Link("runs", focus_at=lambda at: shifts[at].runs)
    note = "Some week always splits the history best. The finding says if that is beyond chance."
    untested = not any(shift.split for shift in shifts)
    return Table.of_rows(name, title, _SHIFT_COLUMNS, rows, note=note, link=link, folded=untested)


def _shift_row(shift: Shift) -> Row:
    untested = Missing("not tested")
    split, reach = shift.split, shift.reach
    unseen = Missing("too few runs") if split else untested
    return {
        "engine": shift.engine,
        "version": str(shift.history.version),
        "finding": shift.label,
        "verdict": shift.verdict,
        "claimed": shift.claimed,
        "since": shift.since or untested,
        **{key: getattr(split, key) if split else untested for key in _FROM_SPLIT},
        "could_see": reach.size if reach else unseen,
        "could_see_weeks": reach.weeks if reach else unseen,
    }


def _change_values(change: Change | Missing) -> tuple[Value, Value, Value]:
    return (change, change, change) if isinstance(change, Missing) else change[:3]


def engines_table(periods: Sequence[Period]) -> Table:
    keys = [column.key for column in _CHANGE]
    rows: list[Row] = [
        {
            "window_start": period.window.start,
            "window_end": period.window.end,
            "engine": group.engine,
            "version": str(group.version),
            "branded": group.branded,
            **roster.roster_values(tallies),
            **dict(
                zip(keys, _change_values(change_of(period.pairs(group), "mention")), strict=True)
            ),
        }
        for period in reversed(periods)
        for group, tallies in period.groups.items()
    ]
    rows.sort(key=lambda row: bool(row["branded"]))
    named, cited = roster.ROSTER_COLUMNS[:6], roster.ROSTER_COLUMNS[6:]
    columns = [
        _START,
        _END,
        ENGINE,
        shown_if(VERSION, any(row["version"] != "1" for row in rows)),
        shown_if(BRANDED, any(row["branded"] for row in rows)),
        count("prompts", "Prompts", shown=False),
        Column("valid", "Valid runs", "count", public=True, of=("valid", "runs")),
        count("runs", "All runs"),
        *named,
        *_CHANGE,
        *cited,
    ]
    link = runs_link("engine", "version", "branded", "window_start", "window_end")
    return Table.of_rows("engines", "Each engine, window by window", columns, rows, link=link)


def _detail(tally: CellCounts, name: str) -> str | None:
    return tally.entries[-1].coded.run.details.get(name)


def cell_tables(periods: Sequence[Period], shown: Sequence[Period], data: Dataset) -> list[Table]:
    rows = [(period, tally) for period in periods for tally in period.tallies]
    tallies = [tally for _, tally in rows]
    settings = data.study.settings
    long_enough = any(
        (p.window.end - p.window.start).days + 1 >= settings.min_days for p in periods
    )
    access = cache(lambda engine, day: access_state(data.study, engine, day))
    changes = [_change_values(change_of([(t, p.earlier[t])], "mention")) for p, t in rows]
    values: cells.Data = {
        **cells.cell_data(tallies, data, check_span=long_enough),
        "window_start": [period.window.start for period, _ in rows],
        "window_end": [period.window.end for period, _ in rows],
        "timezone": [data.study.timezone] * len(rows),
        "access": [access(t.cell.engine, period.window.end) for period, t in rows],
        "roster_version": [
            _detail(t, "roster_version") or data.prompts[t.cell.prompt].version or None
            for t in tallies
        ],
        "parser_version": [_detail(t, "parser_version") for t in tallies],
        **{c.key: [change[place] for change in changes] for place, c in enumerate(_CHANGE)},
    }
    on_screen = {"source_domains", "source_jaccard_median"}
    columns = (
        *cells.identity_columns(data),
        _START,
        _END,
        Column("timezone", "Time zone", shown=False),
        *cells.rate_columns(),
        *(shown_if(column, False) for column in (*_CHANGE, *cells.FLIP_COLUMNS)),
        *(shown_if(column, column.key in on_screen) for column in cells.SOURCE_COLUMNS),
        Column("access", "Access", help="From the doors log.", shown=bool(data.study.doors)),
        Column("roster_version", "Roster version", shown=False),
        Column("parser_version", "Parser version", shown=False),
        *cells.NOTE_COLUMNS,
    )
    link = runs_link("prompt", "engine", "version", "window_start", "window_end")
    every = Table("cells", "Each prompt, in every window", columns, values, link=link, folded=True)
    if not shown:
        return [every]
    first = next(place for place, (period, _) in enumerate(rows) if period is shown[0])
    part = {key: column[first : first + len(shown[0].tallies)] for key, column in values.items()}
    title = f"Each prompt, {day_span(*within_filter(shown[0].window, data.study.filters))}"
    # So that it fits a laptop's screen. The table of every window shows these too.
    hidden = {_START.key, *on_screen}
    narrower = tuple(shown_if(c, False) if c.key in hidden else c for c in columns)
    return [Table("window_cells", title, narrower, part, link=link), every]


def versions_table(boundaries: Sequence[Boundary]) -> Table:
    columns = [
        Column("day", "From", "date"),
        ENGINE,
        Column("prompt", "Prompt"),
        Column("kind", "Kind"),
        Column("description", "What changed"),
        Column("declared", "Declared", "flag", "Listed in the version log."),
        Column("detected", "Seen in the data", "flag"),
    ]
    rows = [{column.key: getattr(one, column.key) for column in columns} for one in boundaries]
    return Table.of_rows("versions", "Version boundaries", columns, rows, folded=not rows)
