"""Tables as the page shows them: searched, sorted and worded here, a page at a time."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from askagain.bridge.replies import CellText, Heading, PageRow, TableHead, TablePage
from askagain.model.chart import Chart
from askagain.model.ordering import natural
from askagain.model.table import Column, Lazy, Link, Missing, Table, Value
from askagain.model.wording import cell_words, shown_columns, worded

PAGE_SIZE = 12
_MOST_CHARACTERS = 400
_NUMERIC = frozenset({"count", "share", "change", "score", "number"})

_orders: WeakKeyDictionary[Table, tuple[object, Sequence[int]]] = WeakKeyDictionary()


def _cheap(table: Table, key: str) -> bool:
    values = table.data[key]
    return not isinstance(values, Lazy) or values.sortable


def _searched_keys(table: Table) -> list[str]:
    words = [c for c in shown_columns(table.columns) if c.kind in ("text", "list")]
    keys = [key for column in words for key in (column.key, column.caption) if key]
    return [key for key in keys if _cheap(table, key)]


def table_head(table: Table) -> TableHead:
    headings = [
        Heading(
            c.key, c.label, c.help, c.kind in _NUMERIC, c.kind != "list" and _cheap(table, c.key)
        )
        for c in shown_columns(table.columns)
    ]
    return TableHead(
        table.name,
        table.title,
        table.note,
        tuple(headings),
        len(table),
        table.link.view if table.link else None,
        len(table) > PAGE_SIZE and bool(_searched_keys(table)),
        None if table.folded else table_page(table),
    )


def table_page(
    table: Table, offset: int = 0, sort: str = "", *, descending: bool = False, search: str = ""
) -> TablePage:
    query = (sort, descending, search)
    if table not in _orders or _orders[table][0] != query:
        order = _sorted(table.data[sort], descending) if sort else range(len(table))
        _orders[table] = (query, _matching(table, order, search.strip().casefold()))
    order = _orders[table][1]
    offset = max(0, min(offset, (len(order) - 1) // PAGE_SIZE * PAGE_SIZE))
    rows = [_page_row(table, index) for index in order[offset : offset + PAGE_SIZE]]
    return TablePage(tuple(rows), offset, PAGE_SIZE, len(order))


def _sort_key(value: Value) -> tuple[float, str]:
    if isinstance(value, int | float):
        return value, ""
    return 0, value.isoformat() if isinstance(value, date) else natural(worded(value, "text"))[0]


class _AsNeeded(Sequence[int]):
    """Takes rows from an iterator only as far as they are asked for."""

    def __init__(self, length: int, rows: Iterator[int]) -> None:
        self._length, self._rows, self._taken = length, rows, list[int]()

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        stop = index.stop if isinstance(index, slice) else index + 1
        self._taken += islice(self._rows, max(0, stop - len(self._taken)))
        return self._taken[index]


def _sorted(column: Sequence[Value], descending: bool) -> Sequence[int]:
    """Missing values come last either way. Only the distinct values are compared."""
    if isinstance(column, Lazy) and (rows := column.order(descending=descending)):
        return _AsNeeded(len(column), rows)
    values = list(column)
    distinct = dict.fromkeys(values)
    present = [value for value in distinct if value is not None and not isinstance(value, Missing)]
    ranks: dict[Value, int] = dict.fromkeys(distinct, len(present))
    present.sort(key=_sort_key, reverse=descending)
    ranks.update(zip(present, range(len(present)), strict=True))
    places = np.fromiter(map(ranks.__getitem__, values), np.int32, len(values))
    order: list[int] = np.argsort(places, kind="stable").tolist()
    return order


def _matching(table: Table, order: Sequence[int], wanted: str) -> Sequence[int]:
    if not wanted:
        return order
    found: set[int] = set()
    for key in _searched_keys(table):
        values = list(table.data[key])
        hits = {value for value in set(values) if wanted in worded(value, "text").casefold()}
        found.update([index for index, value in enumerate(values) if value in hits] if hits else ())
    return [index for index in order[: len(order)] if index in found]


class _RowOnDemand(dict[str, Value]):
    """Reads only the columns that are asked for, since a hidden one may be costly."""

    def __init__(self, table: Table, index: int) -> None:
        self._table, self._index = table, index

    def __missing__(self, key: str) -> Value:
        return self._table.data[key][self._index]


def _page_row(table: Table, index: int) -> PageRow:
    row = _RowOnDemand(table, index)
    cells = []
    for column in shown_columns(table.columns):
        text, under = map(_shortened, cell_words(column, row))
        cells.append(CellText(text, under, isinstance(row[column.key], Missing)))
    return PageRow(tuple(cells), row_focus(table, index))


def row_focus(table: Table, index: int) -> dict[str, str]:
    if table.link is None:
        return {}
    linked = {key: table.data[key][index] for key in table.link.keys}
    return {
        key: worded(value, "text")
        for key, value in linked.items()
        if value is not None and not isinstance(value, Missing)
    } | dict(table.link.focus_at(index) if table.link.focus_at else {})


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}…"


def chart_table(chart: Chart) -> Table:
    """A chart's points, for readers who cannot or would rather not read the picture."""
    points = chart.points
    bounded = any(point.low is not None for point in points)
    ends = ("low", "high")
    columns = (
        Column("panel", chart.panel_title or "Panel", shown=any(p.panel for p in points)),
        Column("group", chart.group_title or "Group", shown=any(p.group for p in points)),
        Column("label", chart.label_title),
        Column("value", chart.value_title, chart.unit, interval=ends if bounded else None),
        *(Column(end, end.capitalize(), chart.unit, shown=False) for end in ends),
    )
    data = {column.key: [getattr(point, column.key) for point in points] for column in columns}
    behind = [point.runs for point in points if point.runs is not None]
    link = Link("runs", focus_at=behind.__getitem__) if len(behind) == len(points) else None
    return Table(f"{chart.name}_points", chart.title, columns, data, link=link, folded=True)
