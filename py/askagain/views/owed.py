"""The runs still owed: each prompt on each engine, against the minimums and the schedule."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from operator import itemgetter
from typing import Any

from askagain.collect.desk import today_in
from askagain.collect.schedule import NO_SLOTS, Schedule, Slot
from askagain.dataset.counting import days_of
from askagain.dataset.dataset import Dataset
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Finding, Focus, Result
from askagain.model.selection import ANSWERED, Basis, Cell
from askagain.model.study import Study
from askagain.model.table import Column, Missing, Table
from askagain.views.common.columns import ENGINE, PROMPT_TEXT, PROMPT_WITH_TEXT
from askagain.views.registry import OWED
from askagain.words import say

_Row = Mapping[str, Any]
_NO_SCHEDULE = Missing("no schedule")
_COLUMNS = (
    PROMPT_WITH_TEXT,
    PROMPT_TEXT,
    ENGINE,
    Column(
        "valid",
        "Valid runs",
        "count",
        "In the measurement version now in use.",
        opens=itemgetter("basis"),
    ),
    Column("days", "Days spanned", "count", "From the first valid run to the last, both counted."),
    Column(
        "at_floor", "At the floors", "flag", "It has enough runs for mentions, and enough days."
    ),
    Column("owed", "Owed today", "count"),
    Column("missed", "Missed", "count", "Runs that the schedule asked for in earlier weeks."),
)


def _cells_in_use(data: Dataset) -> dict[tuple[str, str], Cell]:
    """Each prompt and engine's cell, from the newest sample that has one."""
    dated = [
        (sample.days.end if sample.days else date.min, sample.valid > 0, cell.version, cell)
        for sample in data.samples
        for cell in sample.cells
    ]
    return {(cell.prompt, cell.engine): cell for *_, cell in sorted(dated)}


def _row(data: Dataset, slot: Slot, cell: Cell | None, schedule: Schedule, today: date) -> _Row:
    rows, floors = data.cells[cell] if cell else data.rows[:0], data.study.settings
    valid = rows[data.facts.valid[rows]]
    span = days.length if (days := days_of(data.facts, valid)) else 0
    return {
        "prompt": slot.prompt.id,
        "prompt_text": slot.prompt.text,
        "engine": slot.engine,
        "valid": len(valid),
        "basis": cell and Basis(data.selection.of_cell(cell).where(ANSWERED)),
        "days": span,
        "at_floor": len(valid) >= floors.min_mention_runs and span >= floors.min_days,
        "owed": schedule.owed(slot, today),
        "missed": schedule.missed(slot, today) if schedule.study.runs_per_week else _NO_SCHEDULE,
    }


def _grid(schedule: Schedule, rows: Mapping[tuple[str, str], _Row]) -> Table:
    floor = schedule.study.settings.min_mention_runs

    def columns_of(key: str, engine: str) -> tuple[Column, Column]:
        def row(item: _Row) -> _Row:
            return rows[item["prompt"], engine]

        shown = Column(key, engine, caption=f"{key}_due", opens=lambda item: row(item)["basis"])
        return (
            replace(shown, value=lambda item: _progress(row(item), floor)),
            Column(f"{key}_due", f"{engine}, due", shown=False, value=lambda i: _due(row(i))),
        )

    columns = [PROMPT_WITH_TEXT, PROMPT_TEXT]
    for number, engine in enumerate(schedule.engines, 1):
        columns += columns_of(f"engine_{number}", engine)
    items = [{"prompt": one.id, "prompt_text": one.text} for one in schedule.prompts]
    note = "Valid runs against the floor, and the days that they span."
    return Table.of_rows("grid", "Prompts by engines", columns, items, note=note)


def _progress(row: _Row, floor: int) -> str:
    kind = "owed.over_floor" if row["valid"] > floor else "owed.of_floor"
    tick, days = "✓" if row["at_floor"] else None, row["days"] or None
    return say(kind, tick=tick, runs=row["valid"], floor=floor, days=days)


def _due(row: _Row) -> str:
    due = [key for key in ("owed", "missed") if row[key] and row[key] != _NO_SCHEDULE]
    return say(f"owed.cell_{'_'.join(due)}", **row) if due else ""


def _summary(study: Study, today: date, due: int) -> Iterator[Finding]:
    if study.end and study.end < today:
        yield Finding("owed.ended", {"day": study.end})
    elif study.start and today < study.start:
        yield Finding("owed.starts", {"day": study.start})
    else:
        yield Finding("owed.due" if due else "owed.nothing", {"runs": due, "today": today})
        yield from [Finding("owed.daily", restates=True)] * (not study.runs_per_week)
    yield Finding("owed.floors", {"floors": study.settings}, restates=True)


def owed(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    """`focus["today"]`, if given, overrides the current date."""
    study, schedule = data.study, Schedule(data)
    title, weekly = OWED.title(study), study.runs_per_week
    if not schedule.slots:
        return Result(OWED.name, title, needs=NO_SLOTS)
    today = date.fromisoformat(focus["today"]) if "today" in focus else today_in(study.timezone)
    in_use = _cells_in_use(data)
    rows = {k: _row(data, one, in_use.get(k), schedule, today) for k, one in schedule.slots.items()}

    def total(key: str) -> int:
        return sum(value for row in rows.values() if isinstance(value := row[key], int))

    due, ready = total("owed"), total("at_floor")
    figures = [
        Figure("Owed today", f"{due:,}"),
        Figure("Cells at the floors", f"{ready:,} of {len(rows):,}"),
    ]
    if weekly:
        figures.append(Figure("Missed", f"{total('missed'):,}", "in earlier weeks"))
    cells = Table.of_rows("cells", "Every cell", _COLUMNS, rows.values(), folded=True)
    return Result(
        OWED.name,
        title,
        tuple(_summary(study, today, due)),
        tuple(figures),
        (_grid(schedule, rows), cells),
        method={"today": today.isoformat(), "runs_per_week": weekly, "timezone": study.timezone},
        how=(
            "A week's runs are spread evenly over its days, from the study's start or else its "
            "first run. What this week lacks so far is owed today. What an earlier week lacked is "
            "missed, and is not carried over.",
            "A refusal, or no AI answer shown, settles a run without being a valid one. After any "
            "other failure the run is still owed.",
        ),
        limits=(
            "The floors are operating rules. The Planner says what a number of runs can show.",
        ),
    )
