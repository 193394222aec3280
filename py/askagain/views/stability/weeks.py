"""Stability week by week: only runs of the same week make a pair."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from askagain.dataset.cells import Cell
from askagain.dataset.windows import DAY, WEEK, week_of
from askagain.metrics.pairs import jaccard_total
from askagain.model.chart import Chart, Point
from askagain.model.ordering import natural
from askagain.model.run import VALID
from askagain.model.study import Weekday
from askagain.model.table import Column, Link, Row, Table
from askagain.model.wording import counted, score
from askagain.views.common.columns import ENGINE, VERSION, count, shown_if
from askagain.views.stability.cells import MeasuredCell, mean_over_prompts


@dataclass(frozen=True, kw_only=True)
class CellWeek:
    cell: Cell
    start: date
    total: float  # of its pairs' Jaccard
    pairs: int


@dataclass(frozen=True, kw_only=True)
class EngineWeek:
    engine: str
    version: int
    start: date
    parts: Sequence[CellWeek]

    @property
    def prompts(self) -> int:
        return len({part.cell.prompt for part in self.parts})

    @property
    def end(self) -> date:
        return self.start + WEEK - DAY

    @property
    def runs(self) -> dict[str, str]:
        days = {"window_start": str(self.start), "window_end": str(self.end)}
        return {"engine": self.engine, "version": str(self.version), "status": VALID} | days


def mean_jaccard(parts: Iterable[CellWeek]) -> float:
    return mean_over_prompts((part.cell.prompt, part.total, part.pairs) for part in parts)


def engine_weeks(measured: Sequence[MeasuredCell], week_start: Weekday) -> list[EngineWeek]:
    """Empty unless at least two weeks have pairs."""
    groups: dict[tuple[str, date, int], list[CellWeek]] = {}
    for part in _cell_weeks(measured, week_start):
        groups.setdefault((part.cell.engine, part.start, part.cell.version.engine), []).append(part)
    if len({start for _, start, _ in groups}) < 2:
        return []
    return [
        EngineWeek(
            engine=engine, version=version, start=start, parts=groups[engine, start, version]
        )
        for engine, start, version in sorted(groups, key=lambda key: (natural(key[0]), *key[1:]))
    ]


def _cell_weeks(measured: Sequence[MeasuredCell], week_start: Weekday) -> Iterator[CellWeek]:
    start_of = cache(lambda day: week_of(day, week_start).start)
    days = {entry.day for one in measured for entry in one.cell.entries} - {None}
    for one in measured if len(set(map(start_of, days))) > 1 else ():
        weeks: dict[date, list[tuple[str, ...]]] = {}
        for day, items in zip(one.days, one.sets, strict=True):
            if day:
                weeks.setdefault(start_of(day), []).append(items)
        for start, sets in weeks.items():
            total, pairs = jaccard_total(sets, skip_empty=one.settings.empty_pairs == "skip")
            if pairs:
                yield CellWeek(cell=one.cell, start=start, total=total, pairs=pairs)


def weeks_chart(weeks: Sequence[EngineWeek]) -> Chart:
    points, segments = [], dict[tuple[str, int, date], int]()
    for place, one in enumerate(weeks):
        # A line ends at a new version, and at a week without pairs.
        segment = segments.get((one.engine, one.version, one.start - WEEK), place)
        segments[one.engine, one.version, one.start] = segment
        value = mean_jaccard(one.parts)
        text = f"{score(value, 2)} on {counted(one.prompts, 'prompt')}"
        points.append(
            Point(
                str(one.start), value, panel=one.engine, text=text, segment=segment, runs=one.runs
            )
        )
    return Chart(
        "weekly_jaccard",
        "How alike the runs of each week are",
        "series",
        tuple(points),
        label_title="Week starting",
        value_title="Mean Jaccard",
        unit="score",
        domain=(0, 1),
        panel_title="Engine",
        note="A description, with no test of change. The line breaks at a new version.",
    )


def weeks_table(weeks: Sequence[EngineWeek]) -> Table:
    latest = sorted(weeks, key=lambda one: one.start, reverse=True)
    columns = (
        Column("window_start", "From", "date", public=True),
        Column("window_end", "To", "date", public=True, shown=False),
        ENGINE,
        shown_if(VERSION, any(one.version > 1 for one in weeks)),
        count("prompts", "Repeated prompts"),
        count("pairs", "Pairs"),
        Column("jaccard", "Mean Jaccard", "score", "Each prompt counts once.", public=True),
    )
    rows: Iterator[Row] = (
        {
            "window_start": one.start,
            "window_end": one.end,
            "engine": one.engine,
            "version": str(one.version),
            "prompts": one.prompts,
            "pairs": sum(part.pairs for part in one.parts),
            "jaccard": mean_jaccard(one.parts),
        }
        for one in latest
    )
    link = Link("runs", focus_at=lambda at: latest[at].runs)
    return Table.of_rows("weeks", "Each engine, week by week", columns, rows, link=link)
