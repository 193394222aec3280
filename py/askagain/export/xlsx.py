"""Results as one workbook: a sheet for each table, and one that says how they were made."""

import io
import math
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from itertools import islice
from typing import Any

from askagain.export.selection import WHY_MISSING, chosen_tables, explained_rows, steady
from askagain.model.progress import Progress, silent
from askagain.model.release import VERSION
from askagain.model.result import Notice, Result
from askagain.model.table import Column, Missing, Table, Value

SHEET_ROWS = 1_048_576
_CELL_LENGTH = 32_767  # in UTF-16 units, of which a character takes one or two
_NAME_LENGTH = 31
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
    "prose": {"text_wrap": True, "valign": "top", "align": "left"},
    "text": {"num_format": "@"},  # stays text even when the cell is edited
    "count": {"num_format": "#,##0"},
    "share": {"num_format": "0.0%"},
    "change": {"num_format": "+0.0%;-0.0%;0.0%"},
    "score": {"num_format": "0.0000"},
    "date": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss"},
}


def to_xlsx(results: Sequence[Result], progress: Progress = silent) -> bytes:
    book = _Book(progress)
    notes: list[tuple[str, Value]] = []
    for result in results:
        notes += _method_rows(result)
        for table in chosen_tables(result):
            name = table.name if len(results) == 1 else f"{result.view} {table.name}"
            sheets = book.add_table(name, table)
            notes.append((f"Sheet: {', '.join(sheets)}", f"{table.title}. {table.note}".strip()))
            notes += [(column.label, column.help) for column in table.columns if column.help]
        notes.append(("", None))
    book.add_method([*notes, ("Made with", f"askagain {VERSION}")])
    return book.close()


def _method_rows(result: Result) -> Iterator[tuple[str, Value]]:
    yield result.title, None
    yield from (("Summary", sentence) for sentence in result.summary)
    yield from (("Note", block.text) for block in result.blocks if isinstance(block, Notice))
    yield from (("Warning", str(one)) for one in (result.needs, *result.problems) if one)
    yield from ((key, "none" if value is None else value) for key, value in result.method.items())
    yield from (("How this is calculated", sentence) for sentence in result.how)
    yield from (("What this cannot show", sentence) for sentence in result.limits)
    for table in result.tables.values():
        if table.on_request:
            yield "Not in this file", f"{table.title}. Export this large table on its own, as CSV."


class _Book:
    def __init__(self, progress: Progress) -> None:
        from xlsxwriter import Workbook

        self._progress = progress
        self._file = io.BytesIO()
        options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
        self._book = Workbook(self._file, options)
        # Equal results give equal bytes.
        self._book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        self._styles = {name: self._book.add_format(style) for name, style in _STYLES.items()}
        self._names = {"method", "long text", "history"}  # Excel keeps the last for itself
        self._long_texts: list[tuple[str, str]] = []

    def add_table(self, name: str, table: Table) -> list[str]:
        """The names of the table's sheets: rows past Excel's limit go on in another."""
        columns, rows, names = (*table.columns, _WHY_MISSING), explained_rows(table), []
        for start in range(0, max(len(table), 1), SHEET_ROWS - 1):
            sheet = self._book.add_worksheet(self._free_name(name))
            names.append(sheet.name)
            for place, column in enumerate(columns):
                self._write(sheet, 0, place, column.label, "heading")
                sample = table.data.get(column.key, ())[start : start + 50]
                sheet.set_column(place, place, _width(column, sample))
            row = 0
            for row, (values, why) in enumerate(islice(rows, SHEET_ROWS - 1), 1):
                if row % 1_000 == 1:
                    self._progress(f"Writing the sheet “{name}”", (start + row) / len(table))
                for place, value in enumerate((*values, why)):
                    self._write(sheet, row, place, value, columns[place].kind)
            sheet.set_row(0, 48)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, row, len(columns) - 1)
        return names

    def add_method(self, notes: Sequence[tuple[str, Value]]) -> None:
        sheet = self._book.add_worksheet("Method")
        sheet.set_column(0, 0, 34)
        sheet.set_column(1, 1, 110)
        for row, (label, value) in enumerate(notes):
            self._write(sheet, row, 0, label, "title" if value is None else "label")
            self._write(sheet, row, 1, value, "prose")

    def close(self) -> bytes:
        if self._long_texts:
            sheet = self._book.add_worksheet("Long text")
            sheet.set_column(0, 1, 40)
            for row, pair in enumerate([("Cell", "Text, in parts"), *self._long_texts]):
                for place, text in enumerate(pair):
                    self._write(sheet, row, place, text, "text" if row else "heading")
        self._progress("Packing the workbook", 0)
        self._book.close()
        return self._file.getvalue()

    def _free_name(self, wanted: str) -> str:
        base = re.sub(r"[^A-Za-z0-9_ -]", "_", wanted).strip() or "table"
        name, copy = base[:_NAME_LENGTH], 1
        while name.casefold() in self._names:
            copy += 1
            name = f"{base[: _NAME_LENGTH - len(str(copy)) - 1]} {copy}"
        self._names.add(name.casefold())
        return name

    def _write(self, sheet: Any, row: int, place: int, value: Value, style: str) -> None:
        if value is None or isinstance(value, Missing):
            return
        if isinstance(value, bool):
            sheet.write_boolean(row, place, value, self._styles.get(style))
        elif isinstance(value, int | float):
            if math.isfinite(value):
                number = value if isinstance(value, int) else float(steady(value))
                numeric = None if style == "text" else self._styles.get(style)
                sheet.write_number(row, place, number, numeric)
        elif not isinstance(value, date):
            text = value if isinstance(value, str) else "|".join(value)
            self._write_text(sheet, row, place, text, style)
        elif getattr(value, "tzinfo", None) or value.year <= 1900:
            # Excel has no time zones, and no reliable dates before 1901.
            self._write_text(sheet, row, place, value.isoformat(), style)
        else:
            kind = "time" if isinstance(value, datetime) else "date"
            sheet.write_datetime(row, place, value, self._styles[kind])

    def _write_text(self, sheet: Any, row: int, place: int, text: str, style: str) -> None:
        if not text.isascii():
            text = text.encode(errors="replace").decode()
        part = _CELL_LENGTH // 2
        if len(text) > part and len(text.encode("utf-16-le")) > 2 * _CELL_LENGTH:
            from xlsxwriter.utility import xl_rowcol_to_cell

            cell = f"{sheet.name}!{xl_rowcol_to_cell(row, place)}"
            self._long_texts += [(cell, text[at : at + part]) for at in range(0, len(text), part)]
            text = f"{text[:1000]}… (in full on the sheet “Long text”, under {cell})"
        # Older Excel shows a long value in a text-formatted cell as ####.
        cell_format = None if len(text) > 255 else self._styles["text"]
        if style in ("heading", "title", "label", "prose"):
            cell_format = self._styles[style]
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would copy this into the file as markup. In pieces, it is escaped.
            sheet.write_rich_string(row, place, text[0], text[1], text[2:])
        elif text:
            sheet.write_string(row, place, text, cell_format)


def _width(column: Column, sample: Sequence[Value]) -> int:
    texts = [
        len("|".join(v) if isinstance(v, tuple) else v)
        for v in sample
        if isinstance(v, str | tuple)
    ]
    return min(50, max(12, len(column.label) // 2 + 4, *(length + 2 for length in texts)))
