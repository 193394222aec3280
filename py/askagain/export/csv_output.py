"""Results as CSV that a spreadsheet opens correctly and never runs."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain

from askagain.export.selection import WHY_MISSING, chosen_tables, explained_rows, steady
from askagain.model.formulas import as_text
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Method, Result
from askagain.model.table import Missing, Table, Value


def table_csv(table: Table, method: Method, progress: Progress = silent) -> bytes:
    """One rectangular table. The method follows on every row, so it survives any filter."""
    rows = _table_rows(table, progress)
    headings = next(rows)
    policies = [f"method_{key}" if key in headings else key for key in method]
    values = [cell_text(value) for value in method.values()]
    return csv_bytes(chain([headings + policies], (row + values for row in rows)))


def result_csv(result: Result, progress: Progress = silent) -> bytes:
    """The settings, then each table under its name, with a blank line between."""
    settings = [[cell_text(key), cell_text(value)] for key, value in result.method.items()]
    parts: list[Iterable[Sequence[str]]] = [[["settings"], ["setting", "value"], *settings]]
    for table in chosen_tables(result):
        parts += [[[], [cell_text(table.name)]], _table_rows(table, progress)]
    return csv_bytes(chain.from_iterable(parts))


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """The byte-order mark is what makes Excel read UTF-8."""
    written = io.BytesIO()
    with io.TextIOWrapper(written, "utf-8", errors="replace", newline="") as text:
        text.write("\ufeff")
        csv.writer(text).writerows(rows)
        text.flush()
        return written.getvalue()


def cell_text(value: Value) -> str:
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return steady(value) if math.isfinite(value) else ""
    if isinstance(value, tuple):
        return as_text("|".join(value))
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None or isinstance(value, Missing) else str(value)


def _table_rows(table: Table, progress: Progress) -> Iterator[list[str]]:
    yield [*(as_text(column.key) for column in table.columns), WHY_MISSING]
    for values, why in reported(explained_rows(table), len(table), "Writing the CSV", progress):
        yield [*map(cell_text, values), as_text(why)]
