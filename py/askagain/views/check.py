"""How the files were read: every row accounted for."""

from collections.abc import Sequence
from dataclasses import replace

from askagain.dataset.cells import Dataset
from askagain.model.progress import Progress, silent
from askagain.model.reading import FileReport
from askagain.model.result import Figure, Focus, Notice, Result
from askagain.model.run import VALID
from askagain.model.table import Column, Row, Table
from askagain.model.wording import counted, listing, long_date
from askagain.views.common.columns import count
from askagain.views.common.failures import failures_table
from askagain.views.registry import CHECK
from askagain.views.runs import runs_table

_TABS = {
    "Rows": ("files", "guesses", "set_aside"),
    "Runs as read": ("runs",),
    "Failed runs": ("excluded",),
}


def check(data: Dataset, _focus: Focus, _progress: Progress = silent) -> Result:
    reports, notes = data.reports, data.notes
    places = {report.name: place for place, report in enumerate(reports)}
    entries = sorted(data.entries, key=lambda e: (places.get(e.coded.run.file, 0), e.coded.run.row))
    valid = sum(entry.coded.run.status == VALID for entry in entries)
    read, used = sum(r.rows_read for r in reports), sum(r.rows_used for r in reports)
    words = f"{counted(len(entries), 'run')} from {counted(len(reports), 'file')}"
    if any(data.prompts):
        words += f", for {counted(len(data.prompts), 'prompt')}"
    if any(data.engines):
        words += f" on {listing([engine or 'an unnamed engine' for engine in data.engines])}"
    if data.days:
        first, last = long_date(data.days[0]), long_date(data.days[-1])
        words += f", on {first}" if first == last else f", from {first} to {last}"
    return Result(
        CHECK.name,
        CHECK.title(data.study),
        (f"{words}.",),
        (
            Figure("Rows read", f"{read:,}", f"{used:,} used, {read - used:,} set aside"),
            Figure(
                "Valid runs", f"{valid:,}", "Those that named nobody included", {"status": VALID}
            ),
            Figure("Failed runs", f"{len(entries) - valid:,}", "Left out of every figure"),
        ),
        (
            *([Notice(" ".join(notes))] if notes else []),
            *_read_by_content(reports),
            *_file_tables(reports),
            *_rows_aside(reports),
            failures_table(data),
            replace(runs_table(entries, data), title="Runs as read"),
        ),
        {"names": data.study.settings.names, "timezone": data.study.timezone},
        tabs=_TABS,
    )


def _read_by_content(reports: Sequence[FileReport]) -> list[Notice]:
    guessed = dict.fromkeys(
        f"“{role.heading}” as {role.label.partition(',')[0].lower()}"
        for report in reports
        for role in report.roles
        if role.by_content
    )
    words = f"Some columns were told by what they hold: {listing(list(guessed), 12)}."
    return [Notice(words)] if guessed else []


def _rows_aside(reports: Sequence[FileReport]) -> list[Table]:
    rows: list[Row] = [
        {"file": report.name, "row": row, "reason": reason}
        for report in reports
        for row, reason in report.rows_aside
    ]
    total = sum(report.rows_read - report.rows_used for report in reports)
    title = "Rows set aside" + (f": the first of {total:,}" if len(rows) < total else "")
    columns = [Column("file", "File"), count("row", "Row"), Column("reason", "Reason")]
    return [Table.of_rows("set_aside", title, columns, rows, folded=True)] if rows else []


def _file_tables(reports: Sequence[FileReport]) -> list[Table]:
    files: list[Row] = [
        {
            "file": report.name,
            "read_as": report.description,
            "rows_read": report.rows_read,
            "rows_used": report.rows_used,
            "set_aside": tuple(f"{reason}: {n:,}" for reason, n in report.set_aside.items()),
        }
        for report in reports
    ]
    decisions: list[Row] = [
        {"file": report.name, "decision": label, "value": value}
        for report in reports
        for label, value in (
            *((guess.label, guess.value) for guess in report.guesses),
            *((f"Column: {role.label}", role.heading) for role in report.roles),
        )
        if value
    ]
    file = Column("file", "File")
    file_columns = [
        file,
        Column("read_as", "Read as"),
        count("rows_read", "Rows read"),
        count("rows_used", "Used"),
        Column("set_aside", "Set aside", "list"),
    ]
    decision_columns = [file, Column("decision", "Decision"), Column("value", "Value")]
    return [
        Table.of_rows("files", "Rows in each file", file_columns, files),
        Table.of_rows(
            "guesses", "Every reading decision", decision_columns, decisions, folded=True
        ),
    ]
