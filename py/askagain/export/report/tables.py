"""Fits a table to the width of a sheet of A4, for templates/table.html."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from askagain.model.table import Column, Missing, Row, Table
from askagain.model.wording import cell_words, shown_columns

MOST_ROWS = 1_000
# The page's width in characters of the tables' usual type, and of their smallest.
_ROOMY_WIDTH, _PAGE_WIDTH = 118, 134
_GUTTER = 2
_LONGEST_WORD = 24  # anything longer, such as an address, may break
_WORDY = ("text", "list", "date", "flag")
_Groups = list[tuple[str, str]]  # each row's heading, with its caption


class _WordedCell(NamedTuple):
    text: str
    interval: str
    missing: bool
    lacks_interval: bool


class _Strip(NamedTuple):
    """A column with its cells, already worded."""

    column: Column
    cells: list[_WordedCell]

    @property
    def wordy(self) -> bool:
        return self.column.kind in _WORDY

    @property
    def look(self) -> str:
        return "words" if self.wordy else "number"

    @property
    def width(self) -> int:
        """The narrowest readable width, in characters."""
        words = self.column.label.split()
        for cell in self.cells:
            # Prose wraps, over three lines or so; numbers never do.
            loose = self.wordy or cell.missing
            words += [*cell.text.split(), cell.text[::3]] if loose else [cell.text]
            words.append(cell.interval[: _LONGEST_WORD if self.column.caption else 15])
        return min(_LONGEST_WORD, max(map(len, words), default=0)) + _GUTTER


def fitted(table: Table) -> dict[str, object]:
    rows = [table.row(index) for index in range(min(len(table), MOST_ROWS))]
    strips = [
        _Strip(one, [_cell(one, row) for row in rows]) for one in shown_columns(table.columns)
    ]
    groups, same = [("", "")] * len(rows), []
    if strips[0].column.caption and strips[1:]:
        # A prompt and its text head their rows once, which frees the widest column.
        groups = [cell[:2] for cell in strips.pop(0).cells]
    if len(rows) > 1 and _width(strips) > _PAGE_WIDTH:
        same = [strip for strip in strips[1:] if len(set(strip.cells)) == 1]
        strips = [strip for strip in strips if strip not in same]
    shared = [f"{column.label}: {_flat(cells[0])}" for column, cells in same if cells[0].text]
    return {
        "shared": "; ".join(shared),
        "bands": [_grid(band, groups) for band in _bands(strips, groups) if rows],
        "shown": len(rows),
        "rows": len(table),
    }


def _cell(column: Column, row: Row) -> _WordedCell:
    lacks = any(isinstance(row[key], Missing) for key in column.interval or ())
    return _WordedCell(*cell_words(column, row), isinstance(row[column.key], Missing), lacks)


def _flat(cell: _WordedCell) -> str:
    return f"{cell.text}, {cell.interval}" if cell.interval else cell.text


def _width(strips: Sequence[_Strip]) -> int:
    return sum(strip.width for strip in strips)


def _bands(strips: list[_Strip], groups: _Groups) -> list[list[_Strip]]:
    """Splits a wide table into parts, each starting with the columns that identify the rows."""
    if _width(strips) <= _PAGE_WIDTH:
        return [strips]
    keys = strips[:1]
    for strip in strips[1:4]:
        named = len(set(zip(groups, *(key.cells for key in keys), strict=True)))
        if named < len(strip.cells) and strip.wordy:
            keys.append(strip)
    bands = [list(keys)]
    for strip in strips:
        if strip not in keys:
            if len(bands[-1]) > len(keys) and _width([*bands[-1], strip]) > _PAGE_WIDTH:
                bands.append(list(keys))
            bands[-1].append(strip)
    return bands


def _grid(strips: Sequence[_Strip], groups: _Groups) -> dict[str, object]:
    rows = zip(*([_styled(cell, strip) for cell in strip.cells] for strip in strips), strict=True)
    grouped = groupby(zip(groups, rows, strict=True), lambda pair: pair[0])
    return {
        "heads": [(strip.column.label, strip.look) for strip in strips],
        "groups": [(group, [row for _, row in own]) for group, own in grouped],
        "tight": _width(strips) > _ROOMY_WIDTH,
    }


def _styled(cell: _WordedCell, strip: _Strip) -> tuple[str, str, str, str]:
    """The text and what stands under it, each with its classes."""
    look = strip.look
    if cell.missing:
        look += " missing"
    elif any(len(word) > _LONGEST_WORD for word in cell.text.split()):
        look += " long"
    elif strip.wordy and " " not in cell.text:
        look += " whole"
    # An interval stays on one line; a caption, or the reason why there is none, may wrap.
    under = "caption" if strip.column.caption else "missing" if cell.lacks_interval else ""
    return cell.text, look, cell.interval, under
