"""Results as CSV that a spreadsheet opens correctly, and never evaluates as formulas."""

import codecs
import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, islice, repeat

from askagain.export.selection import WHY_MISSING, chosen_tables, explained_rows, joined, steady
from askagain.model.formulas import as_text
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Result
from askagain.model.table import Missing, Table, Value
from askagain.words import sentence

_ROWS_AT_ONCE = 100


def table_csv(table: Table, result: Result, progress: Progress = silent) -> bytes:
    return joined(table_csv_stream(table, result, progress))


def table_csv_stream(table: Table, result: Result, progress: Progress = silent) -> Iterator[bytes]:
    """One rectangular table. The method follows on every row, so it survives any filter.

    The caveats are too long for that, and stand in the first row alone.
    """
    rows = _table_rows(table, progress)
    headings = next(rows)
    policies = [f"method_{key}" if key in headings else key for key in result.method]
    values = [cell_text(value) for value in result.method.values()]
    caveats = chain([as_text(" ".join(map(sentence, result.remarks)))], repeat(""))
    filled = ([*row, *values, said] for row, said in zip(rows, caveats, strict=False))
    return csv_pieces(chain([[*headings, *policies, "caveats"]], filled))


def result_csv(result: Result, progress: Progress = silent) -> bytes:
    """The settings and caveats, then each table under its name, with a blank line between."""
    settings = [[cell_text(key), cell_text(value)] for key, value in result.method.items()]
    settings += [["caveat", as_text(sentence(one))] for one in result.remarks]
    parts: list[Iterable[Sequence[str]]] = [[["settings"], ["setting", "value"], *settings]]
    for table in chosen_tables(result):
        parts += [[[], [cell_text(table.name)]], _table_rows(table, progress)]
    return joined(csv_pieces(chain.from_iterable(parts)))


def csv_pieces(rows: Iterator[Sequence[str]]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # which is what makes Excel read UTF-8
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        text = io.StringIO()
        csv.writer(text).writerows(some)
        yield text.getvalue().encode(errors="replace")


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
