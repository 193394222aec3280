"""The weekly report: a summary, a time series per engine, and a row per cell and window."""

from collections.abc import Sequence
from functools import cache

from askagain.dataset.cells import Dataset
from askagain.dataset.versions import Boundary
from askagain.model.chart import Chart, Point, Rule
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Notice, Result
from askagain.model.table import Column, Missing, Row, Table, Value
from askagain.model.wording import counted, long_date
from askagain.views.common import needs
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
from askagain.views.registry import REPORT
from askagain.views.report.changes import Change, change_of
from askagain.views.report.summary import summarise
from askagain.views.report.weekly import Period, periods_of
from askagain.views.visibility import cells, roster
from askagain.views.visibility import view as visibility
from askagain.views.visibility.counts import CellCounts
from askagain.views.visibility.roster import RosterRate, roster_rate

_MOST_NOTICES = 3
_START = Column("window_start", "From", "date", public=True)
_END = Column("window_end", "To", "date", public=True, shown=False)
_CHANGE = estimate(
    "change",
    "Change in named",
    "change",
    "Against the window before, on the prompts measured in both, with its 95% interval.",
)
_HOW = (
    "Days and weeks are cut in the study's time zone. A window without runs is a gap, not a zero.",
    "A change is the mean difference over the prompts measured in both windows, with a t interval "
    "over those prompts. The summary calls it a rise or a fall only when that interval leaves out "
    "zero. Across a change in measuring that the version log does not declare, none is computed.",
)
_LIMITS = (
    "About one comparison in twenty can look like a change by chance, so with several engines and "
    "weeks an occasional one will. To learn whether a page change worked, run a trial.",
)
_TABS = {
    "Over time": ("mention_series", "engines"),
    "Own site": ("own_series",),
    "Prompts": ("window_cells", "cells"),
    "Versions": ("versions",),
}


def report(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    periods = periods_of(data, progress)
    filled = [period for period in periods if period.tallies]
    wanted = [p for p in filled if p.window.start.isoformat() == focus.get("window_start")]
    shown = (wanted or filled)[-1:]
    summary, figures = summarise(shown[0], data) if shown else ((), ())
    charts = [_series(periods, data, field, label) for field, _, _, label, _ in cells.RATES[:2]]
    drawn = [chart for chart in charts if any(point.value is not None for point in chart.points)]
    blocks: tuple[Notice | Chart | Table, ...] = (
        *_notices(data),
        *drawn,
        _engines_table(filled),
        *_cell_tables(filled, shown, data),
        versions_table(data.boundaries),
    )
    settings = data.study.settings
    return Result(
        REPORT.name,
        REPORT.title(data.study),
        summary,
        figures,
        blocks,
        visibility.method(data.study)
        | {"window": settings.window, "week_start": settings.week_start},
        (*visibility.HOW, *_HOW),
        (*visibility.LIMITS, *_LIMITS),
        needs=needs.no_valid_runs(data)
        or (None if data.days else needs.TIMES)
        or (None if data.study.target else needs.TARGET),
        tabs=_TABS,
    )


def _notices(data: Dataset) -> list[Notice]:
    undeclared = [boundary for boundary in data.boundaries if not boundary.declared]
    notices = [
        Notice(
            f"{boundary.engine or boundary.prompt}: {boundary.description}"
            f"{' on ' + long_date(boundary.day) if boundary.day else ''}. The series is "
            "non-comparable across that day, unless you declare the change in the version log.",
            "warning",
        )
        for boundary in undeclared[-_MOST_NOTICES:]
    ]
    if (more := len(undeclared) - _MOST_NOTICES) > 0:
        notices.append(Notice(f"The versions table has {counted(more, 'more change')}.", "warning"))
    if undated := sum(entry.day is None for entry in data.entries):
        words = f"In no window, for want of a date: {counted(undated, 'run')}."
        notices.append(Notice(words, "warning"))
    return notices


def _series(periods: Sequence[Period], data: Dataset, measure: str, label: str) -> Chart:
    points: list[Point] = []
    rules: list[Rule] = []
    for engine in data.engines if periods else ():
        segments: dict[int, int] = {}
        for period in periods:
            groups = [g for g in period.groups if g.engine == engine and not g.branded]
            # A version that was away for a window starts a new line when it returns.
            segments = {
                g.version: segments.get(g.version, len(points) + at) for at, g in enumerate(groups)
            }
            if not groups:
                points.append(Point(period.window.start.isoformat(), None, panel=engine))
            for group in groups:
                tallies = period.groups[group]
                rate = roster_rate(tally.count(measure) for tally in tallies)
                # A version that begins inside a window is drawn from its own first day.
                days = [tally.entries[0].day or period.window.start for tally in tallies]
                day = period.window.start if group == groups[0] else min(days)
                value, low, high = rate[:3] if isinstance(rate, RosterRate) else (None, None, None)
                text = str(rate) if isinstance(rate, RosterRate) else rate.reason
                place = day.isoformat(), value, low, high
                points.append(
                    Point(*place, panel=engine, text=text, segment=segments[group.version])
                )
        marks = {
            b.day.isoformat(): b.kind if b.declared else f"{b.kind}: non-comparable"
            for b in sorted(data.boundaries, key=lambda boundary: not boundary.declared)
            if b.day and b.touches(None, engine) and data.days[0] < b.day <= data.days[-1]
        }
        rules += [Rule(day, words, engine) for day, words in sorted(marks.items())]
    return Chart(
        f"{measure}_series",
        f"{label}, over time",
        "series",
        tuple(points),
        label_title="Window starting",
        value_title="Share of runs",
        panel_title="Engine",
        rules=tuple(rules),
        note="Unbranded prompts. The band is the 95% interval over prompts.",
    )


def _change_values(change: Change | Missing) -> tuple[Value, Value, Value]:
    return (change, change, change) if isinstance(change, Missing) else change[:3]


def _engines_table(periods: Sequence[Period]) -> Table:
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


def _cell_tables(periods: Sequence[Period], shown: Sequence[Period], data: Dataset) -> list[Table]:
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
    title = f"Each prompt, {long_date(shown[0].window.start)} to {long_date(shown[0].window.end)}"
    narrower = tuple(shown_if(c, False) if c is _START else c for c in columns)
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
