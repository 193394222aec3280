"""The rows of an export, whether it is one CSV, a zip of them or a workbook."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from askagain.ingest.files.delimited import Delimited
from askagain.ingest.files.text_file import open_text
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.tables.dates import BadDate, guess_format, parse
from askagain.model.reading import UNREAD, ColumnUse

NumberedRow = tuple[int, list[str]]


class ExportTable(NamedTuple):
    name: str  # within its zip or workbook
    headings: list[str]
    rows: list[NumberedRow]
    ledger: Ledger

    def use(self, roles: dict[int, str]) -> None:
        """Record the columns' roles and the rows in the ledger. With no roles, no row is used."""
        prefix, ledger = f"{self.name}: " * bool(self.name), self.ledger
        uses = (ColumnUse(prefix + h, roles.get(at, UNREAD)) for at, h in enumerate(self.headings))
        ledger.columns += tuple(uses)
        ledger.rows_read += len(self.rows)
        ledger.rows_used += len(self.rows) * bool(roles)
        ledger.aside["not needed"] += len(self.rows) * (not roles)

    def amount(self, row: NumberedRow, at: int) -> int:
        text = re.sub(r"[,.\s'](?=\d{3}(?!\d))", "", row[1][at]) or "0"
        if not (whole := re.fullmatch(r"(\d{1,15})(?:[.,]0+)?", text)):
            message = f"{quoted(row[1][at])} is not a count."
            remedy = "Open the export as it was downloaded."
            raise self.ledger.error("number", message, remedy, row[0], self.headings[at])
        return int(whole[1])

    def days(self, rows: Sequence[NumberedRow], at: int) -> list[date]:
        """A column's dates. If day and month are ambiguous, the shorter span of days wins."""
        texts = [cells[at] for _, cells in rows]
        try:
            formats = [guess_format(texts)]
        except BadDate:
            formats = ["mdy", "dmy"]
        try:
            readings = [[_day(parse(text, one)) for text in texts] for one in formats]
        except BadDate as bad:
            message, row = f"{quoted(bad.text)} is not a date.", rows[texts.index(bad.text)][0]
            remedy = "Open the export as it was downloaded."
            raise self.ledger.error("date", message, remedy, row, self.headings[at]) from None
        return min(readings, key=lambda days: max(days) - min(days)) if texts else []


def _day(when: date) -> date:
    return date(when.year, when.month, when.day)


def csv_rows(data: bytes, encoding: str | None, ledger: Ledger) -> list[NumberedRow]:
    text = open_text(data, encoding, ledger)
    records = Delimited(text, None, frozenset(), ledger).records()
    ledger.guesses.pop("separator", None)
    return filled_rows(records)


def filled_rows(records: Iterator[list[str]]) -> list[NumberedRow]:
    rows = ((row, [cell.strip() for cell in cells]) for row, cells in enumerate(records, 1))
    return [(row, cells) for row, cells in rows if any(cells) and not cells[0].startswith("sep=")]


def table_of(name: str, rows: Sequence[NumberedRow], ledger: Ledger) -> ExportTable:
    """The first row has the headings. The others are padded to their width."""
    headings = list(rows[0][1]) if rows else []
    while headings and not headings[-1]:
        headings.pop()
    blank = [""] * len(headings)
    body = [(row, cells + blank[len(cells) :]) for row, cells in rows[1:] if cells != rows[0][1]]
    return ExportTable(name, headings, body, ledger)
