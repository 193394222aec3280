"""JSON records as a table whose headings are paths, such as `sources[].url`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from askagain.ingest.cell_words import is_number, truth
from askagain.ingest.files.grid import MAX_ROWS, Cell, Grid, check_size, most_rows
from askagain.ingest.files.json_text import whole
from askagain.ingest.json_records import records_in
from askagain.ingest.ledger import Ledger
from askagain.ingest.tables.list_cells import NAME_KEYS, URL_KEYS
from askagain.ingest.vendors.records import Record, as_request, unwrap
from askagain.ingest.vendors.response import Response
from askagain.model.grouping import by_key
from askagain.model.limits import MAX_RUNS

_LONGEST_PATH = 200
_LOOKED_AT = 300  # records


def json_grid(
    documents: Iterable[tuple[int, Any]], chosen: str | None, ledger: Ledger
) -> tuple[Grid, list[Response | None]]:
    """One row per record or raw response, and beside each row its response, if any."""
    columns: dict[str, list[Cell]] = {}
    rows: list[int] = []
    responses: list[Response | None] = []
    for number, record in _with_maps_as_lists(records_in(documents, chosen, ledger)):
        own, found = (request, []) if (request := as_request(record)) else unwrap(record)
        cells: dict[str, Cell] = {}
        _flatten(own, "", cells)
        held: Sequence[Response | None] = found or (None,)
        for response in held:
            ledger.rows_read += 1
            if not cells and not response:
                ledger.set_aside(number, "blank row")
                continue
            for path, cell in cells.items():
                column = columns.setdefault(path, [])
                if len(column) < len(rows):
                    check_size(len(rows), len(columns), ledger)
                    column += [None] * (len(rows) - len(column))
                column.append(cell)
            rows.append(number)
            responses.append(response)
        if ledger.rows_read % 1000 == 0:
            check_size(ledger.rows_read, len(columns), ledger)
            if ledger.rows_read > MAX_RUNS and most_rows(columns) < MAX_ROWS:
                raise ledger.too_many_runs()
    check_size(len(rows), len(columns), ledger)
    for column in columns.values():
        column.extend([None] * (len(rows) - len(column)))
    # Where one document holds several records, they are counted instead of its lines.
    numbers = rows if len(set(rows)) == len(rows) else range(1, len(rows) + 1)
    return Grid(_reconciled(columns), numbers, nested=True), responses


def _with_maps_as_lists(records: Iterator[tuple[int, Record]]) -> Iterator[tuple[int, Record]]:
    """Turn counts by name, such as {"Acme": 2}, into lists of names, if keys vary by record."""
    first = list(islice(records, _LOOKED_AT))
    held = by_key((k, v) for _, one in first for k, v in one.items() if v and isinstance(v, dict))
    maps = [
        key
        for key, own in held.items()
        if all(v is True or is_number(_scalar(v)) for one in own for v in one.values())
        and len(set[str]().union(*own)) * len(own) > 2 * sum(map(len, own))
    ]
    for number, record in chain(first, records):
        for key in maps:
            if isinstance(own := record.get(key), dict):
                record[key] = [name for name, n in own.items() if truth(_scalar(n)) is not False]
        yield number, record


def _scalar(value: Any) -> str:
    if isinstance(value, str):
        return whole(value)
    if isinstance(value, list):
        return " = ".join(map(_scalar, value))  # a list within a ranking is a tie
    return str(value).lower() if isinstance(value, bool) else ""


def _flatten(record: Record, prefix: str, cells: dict[str, Cell]) -> None:
    for key, value in record.items():
        path = (prefix + whole(key).strip())[:_LONGEST_PATH]
        if isinstance(value, dict):
            _flatten(value, path + ".", cells)
        elif isinstance(value, list):
            cells[path] = tuple(map(_scalar, value))
            _flatten_items(value, path, cells)
        else:
            cells[path] = _scalar(value)


def _flatten_items(items: list[Any], path: str, cells: dict[str, Cell]) -> None:
    """Add a tuple for each field of the listed objects, with one entry per item."""
    fields: dict[str, list[str]] = {}
    for place, item in enumerate(items):
        if isinstance(item, dict):
            own: dict[str, Cell] = {}
            _flatten(item, "", own)
            for key, cell in own.items():
                if isinstance(cell, str) and (key in fields or len(fields) < 40):
                    if key not in fields:
                        fields[key] = [""] * len(items)
                    fields[key][place] = cell
    for key, values in fields.items():
        cells[f"{path}[].{key}"] = tuple(values)


def _reconciled(columns: dict[str, list[Cell]]) -> dict[str, Sequence[Cell]]:
    """Merge the empty lists and plain items of a column `path` into its `path[].field` columns."""
    result: dict[str, Sequence[Cell]] = dict(columns)
    for heading, cells in columns.items():
        path, listed, field = heading.partition("[].")
        if listed and path in columns:
            if not any(cell and isinstance(cell, str) for cell in columns[path]):
                result.pop(path, None)
            is_main = field in NAME_KEYS[:-1] or field in URL_KEYS
            pairs = zip(cells, columns[path], strict=True)
            result[heading] = [_joined(cell, plain, is_main) for cell, plain in pairs]
    return result


def _joined(cell: Cell, plain: Cell, is_main: bool) -> Cell:
    if not is_main or isinstance(plain, str) or not any(plain or ()):
        return cell if cell is not None or plain is None else ()
    if isinstance(cell, tuple) and isinstance(plain, tuple):
        return tuple(own or other for own, other in zip(cell, plain, strict=False))
    return plain
