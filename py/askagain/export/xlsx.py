"""Results as a workbook: a sheet for each table, and one that says how they were made."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from askagain.export.scope import result_scope
from askagain.export.selection import WHY_MISSING, chosen_tables, explained_columns
from askagain.export.xlsx_cells import Cells, Sheet, filled
from askagain.model.progress import Progress, silent
from askagain.model.release import VERSION
from askagain.model.result import Finding, Result
from askagain.model.study import Study
from askagain.model.table import Column, Table, Value
from askagain.words import sentence

SHEET_ROWS = 1_048_576
_MOST_ROWS_AT_ONCE = 10_000
_LEAST_ROWS_AT_ONCE = 100
_ROWS_MEASURED = 50  # for the columns' widths
_NAME_LENGTH = 31
_SCOPE_WIDTH = 60
_MOST_FITTED = 12  # columns; more would be too small to read on one printed page
_WHY_MISSING = Column(WHY_MISSING, "Why missing")
_STYLES: dict[str, dict[str, object]] = {
    "heading": {
        "bold": True,
        "font_color": "#ffffff",
        "bg_color": "#1f5fbf",
        "text_wrap": True,
        "valign": "top",
    },
    "title": {"bold": True, "font_size": 13},
    "label": {"bold": True, "valign": "top"},
    "link": {"font_color": "#1f5fbf", "underline": True, "valign": "top"},
    "prose": {"text_wrap": True, "valign": "top", "align": "left"},
    "text": {"num_format": "@"},  # stays text even when the cell is edited
    "count": {"num_format": "#,##0"},
    "share": {"num_format": "0.0%"},
    "change": {"num_format": "+0.0%;-0.0%;0.0%"},
    "score": {"num_format": "0.0000"},
    "date": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss"},
}


def to_xlsx(result: Result, study: Study) -> bytes:
    """One view, with each table under its own name."""
    book = Book(silent)
    book.add_result(result, study, {one.name: one for one in chosen_tables(result)})
    return book.close()


def _method_rows(result: Result, scope: str) -> Iterator[tuple[str, Value]]:
    yield result.title, None
    if scope:
        yield "Scope", scope
    yield from (("Summary", sentence(one)) for one in result.summary)
    yield from (("Note", sentence(one)) for one in result.remarks)
    for one in result.blocks:
        if isinstance(one, Finding) and one.heading:
            yield sentence(one.heading), sentence(one)
    yield from (("Warning", str(one)) for one in (result.needs, *result.problems) if one)
    yield from ((key, "none" if value is None else value) for key, value in result.method.items())
    yield from (("How this is calculated", one) for one in result.how)
    yield from (("What this cannot show", one) for one in result.limits)


class Book:
    def __init__(self, progress: Progress) -> None:
        from xlsxwriter import Workbook

        self._progress = progress
        self._file = io.BytesIO()
        self._book = Workbook(self._file, {"in_memory": True})
        # Equal results give equal bytes.
        self._book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        self._formats = {name: self._book.add_format(style) for name, style in _STYLES.items()}
        self._cells = Cells({name: one._get_xf_index() for name, one in self._formats.items()})
        self._sheets: list[Sheet] = []
        self._names = {"method", "long text", "history"}  # Excel keeps the last for itself
        self._method: list[tuple[str, Value]] = []

    def add_sheet(self, name: str, widths: Sequence[int], blanks: str = "") -> tuple[Sheet, Any]:
        """`blanks` is the style of the cells that are left empty."""
        frame = self._book.add_worksheet(name)
        frame.set_landscape()
        if len(widths) <= _MOST_FITTED:
            frame.fit_to_pages(1, 0)
        frame.write_string(0, 0, "-")  # so that the parts which hold cells and text exist
        for place, width in enumerate(widths):
            frame.set_column(place, place, width, self._formats.get(blanks))
        self._sheets.append(Sheet(name, len(widths), self._cells))
        return self._sheets[-1], frame

    def add_result(self, result: Result, study: Study, tables: Mapping[str, Table]) -> None:
        """Some of its tables, by their sheets' names. Its notes go on the Method sheet."""
        scope = " ".join(result_scope(study, result))
        self._method += _method_rows(result, scope)
        for name, table in tables.items():
            sheets = ", ".join(self._add_table(name, table, scope))
            self._method.append((f"Sheet: {sheets}", f"{table.title}. {table.note}".strip()))
            self._method += [(column.label, column.help) for column in table.columns if column.help]
        included = {table.name for table in tables.values()}
        self._method += [
            (
                "Not in this file",
                f"{one.title}. Export it as CSV, or with {result.view} --table {name}.",
            )
            for name, one in result.tables.items()
            if name not in included and len(one)
        ]
        self._method.append(("", None))

    def _add_table(self, name: str, table: Table, scope: str) -> list[str]:
        """The names of the table's sheets: rows past Excel's limit go on in another.

        `scope` follows the headings, so that it stays with a sheet that is copied or printed.
        """
        columns, names = (*table.columns, _WHY_MISSING), []
        labels = list(map(_heading, columns))
        unread = [iter(table.data[column.key]) for column in table.columns]
        # A short table can be a slow one, so it too reports its progress in several steps.
        at_once = max(_LEAST_ROWS_AT_ONCE, min(_MOST_ROWS_AT_ONCE, len(table) // 10))
        for start in range(0, max(len(table), 1), SHEET_ROWS - 1):
            stop = min(len(table), start + SHEET_ROWS - 1)
            measured = slice(start, start + _ROWS_MEASURED)
            widths = [_width(one, table.data.get(one.key, ())[measured]) for one in columns]
            sheet, frame = self.add_sheet(
                self._free_name(name), widths + [_SCOPE_WIDTH] * bool(scope)
            )
            names.append(sheet.name)
            styles = [*["heading"] * len(columns), "prose"]
            sheet.add_row([*labels, scope], styles, height=48)
            for done in range(start, stop, at_once):
                self._progress(f"Writing the sheet “{name}”", done / len(table))
                some = [list(islice(values, min(at_once, stop - done))) for values in unread]
                sheet.add([*some, explained_columns(labels, some)], [one.kind for one in columns])
            frame.freeze_panes(1, 0)
            frame.autofilter(0, 0, sheet.rows - 1, len(columns) - 1)
        return names

    def close(self) -> bytes:
        if self._method:
            sheet, _ = self.add_sheet("Method", [34, 110])
            for label, value in [*self._method, ("Made with", f"askagain {VERSION}")]:
                sheet.add_row([label, value], ["title" if value is None else "label", "prose"])
        if self._cells.long_texts:
            sheet, _ = self.add_sheet("Long text", [40, 40])
            sheet.add_row(["Cell", "Text, in parts"], ["heading"] * 2)
            sheet.add(list(zip(*self._cells.long_texts, strict=True)), ["text"] * 2)
        self._progress("Packing the workbook", 0)
        self._book.close()
        return filled(self._file.getvalue(), self._sheets, self._cells)

    def _free_name(self, wanted: str) -> str:
        base = re.sub(r"[^A-Za-z0-9_ -]", "_", wanted).strip() or "table"
        name, copy = base[:_NAME_LENGTH], 1
        while name.casefold() in self._names:
            copy += 1
            name = f"{base[: _NAME_LENGTH - len(str(copy)) - 1]} {copy}"
        self._names.add(name.casefold())
        return name


def _heading(column: Column) -> str:
    """The page shows some intervals under one label. Here each end has a column."""
    is_low_end = column.interval and column.interval[0] == column.key
    return f"{column.label}, low" if is_low_end else column.label


def _width(column: Column, sample: Sequence[Value]) -> int:
    texts = [
        len("|".join(v) if isinstance(v, tuple) else v)
        for v in sample
        if isinstance(v, str | tuple)
    ]
    return min(50, max(12, len(column.label) // 2 + 4, *(length + 2 for length in texts)))
