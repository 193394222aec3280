"""The plan of a study: each prompt on each engine, against the floors and the schedule."""

from datetime import date

from askagain.collect.desk import today_in
from askagain.collect.schedule import Schedule, Slot
from askagain.dataset.cells import Cell, Dataset, recency
from askagain.model.problem import Action, Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Focus, Result
from askagain.model.run import VALID
from askagain.model.table import Column, Missing, Row, Table
from askagain.model.wording import counted, long_date
from askagain.views.common.columns import ENGINE, PROMPT, PROMPT_TEXT, PROMPT_WITH_TEXT, runs_link
from askagain.views.registry import OWED

_NO_SCHEDULE = Missing("no schedule")
_COLUMNS = (
    PROMPT_WITH_TEXT,
    PROMPT_TEXT,
    ENGINE,
    Column("valid", "Valid runs", "count", "In the measurement version now in use."),
    Column("days", "Days spanned", "count", "From the first valid run to the last, both counted."),
    Column(
        "at_floor", "At the floors", "flag", "It has enough runs for mentions, and enough days."
    ),
    Column("owed", "Owed today", "count"),
    Column("missed", "Missed", "count", "Runs that the schedule asked for in earlier weeks."),
)
NEEDS = Problem(
    "Nothing can be owed until the study has prompts and engines.",
    "List them under roster and engines in the study file, or name a file of runs.",
    page_remedy="Add them under Collect.",
    actions=(Action("Go to Collect", screen="collect"),),
)


def _row(slot: Slot, cell: Cell | None, schedule: Schedule, today: date) -> Row:
    valid = [one for one in (cell.entries if cell else ()) if one.coded.run.status == VALID]
    days, floors = [one.day for one in valid if one.day], schedule.study.settings
    span = (max(days) - min(days)).days + 1 if days else 0
    return {
        "prompt": slot.prompt.id,
        "prompt_text": slot.prompt.text,
        "engine": slot.engine,
        "valid": len(valid),
        "days": span,
        "at_floor": len(valid) >= floors.min_mention_runs and span >= floors.min_days,
        "owed": schedule.owed(slot, today),
        "missed": schedule.missed(slot, today) if schedule.study.runs_per_week else _NO_SCHEDULE,
    }


def _grid(schedule: Schedule, rows: dict[tuple[str, str], Row]) -> Table:
    floor = schedule.study.settings.min_mention_runs
    columns = [PROMPT_WITH_TEXT, PROMPT_TEXT]
    data = {
        PROMPT.key: [prompt.id for prompt in schedule.prompts],
        PROMPT_TEXT.key: [prompt.text for prompt in schedule.prompts],
    }
    for number, engine in enumerate(schedule.engines, 1):
        key, under = f"engine_{number}", f"engine_{number}_due"
        own = [rows[prompt.id, engine] for prompt in schedule.prompts]
        columns += [
            Column(key, engine, caption=under),
            Column(under, f"{engine}, due", shown=False),
        ]
        data[key] = [_progress(row, floor) for row in own]
        data[under] = [_due(row) for row in own]
    note = "Valid runs against the floor, and the days that they span."
    return Table("grid", "Prompts by engines", tuple(columns), data, note, runs_link("prompt"))


def _progress(row: Row, floor: int) -> str:
    days = f", {row['days']} {'day' if row['days'] == 1 else 'days'}" if row["days"] else ""
    valid = row["valid"]
    runs = (
        counted(valid, "run") if isinstance(valid, int) and valid > floor else f"{valid} of {floor}"
    )
    return f"{'✓ ' if row['at_floor'] else ''}{runs}{days}"


def _due(row: Row) -> str:
    counts = {"owed today": row["owed"], "missed": row["missed"]}
    return ", ".join(f"{n} {words}" for words, n in counts.items() if n and n != _NO_SCHEDULE)


def owed(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    """The focus may name another day as `today`."""
    study, schedule = data.study, Schedule(data)
    title, floors, weekly = OWED.title(study), study.settings, study.runs_per_week
    if not schedule.slots:
        return Result(OWED.name, title, needs=NEEDS)
    today = date.fromisoformat(focus["today"]) if "today" in focus else today_in(study.timezone)
    in_use = {(c.prompt, c.engine): c for c in sorted(data.cells, key=lambda c: recency(c.entries))}
    rows = {key: _row(one, in_use.get(key), schedule, today) for key, one in schedule.slots.items()}

    def total(key: str) -> int:
        return sum(value for row in rows.values() if isinstance(value := row[key], int))

    due, ready = total("owed"), total("at_floor")
    owing = f"{counted(due, 'run')} {'is' if due == 1 else 'are'}" if due else "Nothing is"
    summary = [
        f"{owing} owed today, {long_date(today)}.",
        f"{ready:,} of {counted(len(rows), 'cell')} {'has' if ready == 1 else 'have'} at least "
        f"{counted(floors.min_mention_runs, 'valid run')} over {counted(floors.min_days, 'day')}.",
    ]
    figures = [
        Figure("Owed today", f"{due:,}"),
        Figure("Cells at the floors", f"{ready:,} of {len(rows):,}"),
    ]
    if weekly:
        figures.append(Figure("Missed", f"{total('missed'):,}", "in earlier weeks"))
    if study.end and study.end < today:
        summary.insert(1, f"The study ended on {long_date(study.end)}.")
    elif study.start and today < study.start:
        summary.insert(1, f"The study starts on {long_date(study.start)}.")
    elif not weekly:
        summary.append("With no schedule, each prompt is owed once a day on each engine.")
    link = runs_link("prompt", "engine")
    cells = Table.of_rows("cells", "Every cell", _COLUMNS, rows.values(), link=link, folded=True)
    return Result(
        OWED.name,
        title,
        tuple(summary),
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
