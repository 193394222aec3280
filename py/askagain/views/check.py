"""How the files were read: every row accounted for."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from askagain.dataset.dataset import Dataset
from askagain.model.progress import Progress, silent
from askagain.model.reading import BRAND_COLUMN, UNREAD, FileReport
from askagain.model.result import Figure, Finding, Focus, Result
from askagain.model.selection import ANSWERED, Basis, Selection
from askagain.model.table import Column, Row, Table
from askagain.views.common.columns import count
from askagain.views.common.failures import failures_table
from askagain.views.common.run_table import runs_table
from askagain.views.registry import CHECK

_TABS = {
    "Rows": ("files", "guesses", "set_aside"),
    "Columns": ("columns",),
    "Runs as read": ("runs",),
    "Failed runs": ("excluded",),
}


def check(data: Dataset, _focus: Focus, _progress: Progress = silent) -> Result:
    facts, reports, notes = data.facts, data.reports, data.facts.coding.notes
    places = {report.name: place for place, report in enumerate(reports)}
    in_files = [(places.get(one.run.file, 0), one.run.row) for one in facts.runs]
    rows = sorted(data.clients_rows.tolist(), key=in_files.__getitem__)
    valid, days = int(facts.valid.sum()), data.days
    read, used = sum(r.rows_read for r in reports), sum(r.rows_used for r in reports)
    found = {
        "files": sum(not report.workbook for report in reports),
        "prompts": len(facts.prompts) if any(facts.prompts) else None,
        "engines": [one or "an unnamed engine" for one in data.engines if any(data.engines)],
        "days": (days[0], days[-1]) if days else None,
    }
    return Result(
        CHECK.name,
        CHECK.title(data.study),
        (Finding("check.summary", found),),
        (
            Figure("Rows read", f"{read:,}", f"{used:,} used, {read - used:,} set aside"),
            Figure(
                "Valid runs",
                f"{valid:,}",
                "Those that named nobody included",
                Basis(Selection(), ANSWERED),
            ),
            Figure(
                "Failed runs",
                f"{facts.size - valid:,}",
                "Left out of every figure",
                Basis(Selection().where_not(ANSWERED)),
            ),
        ),
        (
            *([Finding("check.notes", {"notes": " ".join(notes)})] if notes else []),
            *_left_out(reports),
            _columns(reports),
            *_file_tables(reports),
            *_rows_aside(reports),
            failures_table(data),
            replace(runs_table(facts, np.array(rows, np.intp)), title="Runs as read"),
        ),
        {"names": data.study.settings.names, "timezone": data.study.timezone},
        tabs=_TABS,
    )


def _left_out(reports: Sequence[FileReport]) -> list[Finding]:
    names = list(dict.fromkeys(f"“{name}”" for report in reports for name in report.left_out))
    return [Finding("check.left_out", {"names": names})] if names else []


def _columns(reports: Sequence[FileReport]) -> Table:
    """Each column's use, by its heading in the file. An unread sheet or list gets a row too."""
    rows: list[Row] = []
    for report in reports:
        uses = {
            heading: one.use
            for one in report.columns
            for heading in ((one.heading,) if one.made_of is None else one.made_of)
        }
        uses = dict.fromkeys(report.left_out, UNREAD) | uses
        uses = {h: "brands" if use == BRAND_COLUMN else use for h, use in uses.items()}
        rows += [{"file": report.name, "column": h, "use": use} for h, use in uses.items()]
    columns = [Column("file", "File"), Column("column", "Column"), Column("use", "Use")]
    return Table.of_rows("columns", "The use of every column", columns, rows)


def _rows_aside(reports: Sequence[FileReport]) -> list[Table]:
    rows: list[Row] = [
        {"file": report.name, "row": row, "reason": reason, "text": text}
        for report in reports
        for row, reason, text in report.rows_aside
    ]
    total = sum(report.rows_read - report.rows_used for report in reports)
    title = "Rows set aside" + (f": the first of {total:,}" if len(rows) < total else "")
    columns = [
        Column("file", "File"),
        count("row", "Row"),
        Column("reason", "Reason"),
        Column("text", "Text"),
    ]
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
        {"file": report.name, "decision": guess.label, "value": guess.value}
        for report in reports
        for guess in report.guesses
        if guess.value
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
