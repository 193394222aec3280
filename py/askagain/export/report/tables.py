"""Tables for the report, fitted to the width of a sheet of A4."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from askagain.model.table import Column, Missing, Table
from askagain.model.wording import cell_words, shown_columns

MOST_ROWS = 1_000
# The page's width in characters of the tables' usual type, and of their smallest.
_ROOMY_WIDTH, _PAGE_WIDTH = 118, 134
_GUTTER = 2
_LONGEST_WORD = 24  # anything longer, such as an address, may break
_WORDY = ("text", "list", "date", "flag")


class _Cell(NamedTuple):
    text: str
    interval: str
    missing: bool


class _Strip(NamedTuple):
    """A column with its cells, already worded."""

    column: Column
    cells: list[_Cell]

    @property
    def wordy(self) -> bool:
        return self.column.kind in _WORDY

    @property
    def width(self) -> int:
        """The least that it can be squeezed to and still read well."""
        words = self.column.label.split()
        for cell in self.cells:
            # Prose wraps, over three lines or so; numbers never do.
            loose = self.wordy or cell.missing
            words += [*cell.text.split(), cell.text[::3]] if loose else [cell.text]
            words.append(cell.interval[: _LONGEST_WORD if self.column.caption else 15])
        return min(_LONGEST_WORD, max(map(len, words), default=0)) + _GUTTER


def table_html(table: Table) -> str:
    rows = [table.row(index) for index in range(min(len(table), MOST_ROWS))]
    strips = [
        _Strip(c, [_Cell(*cell_words(c, row), isinstance(row[c.key], Missing)) for row in rows])
        for c in shown_columns(table.columns)
    ]
    parts = [f"<h3>{escape(table.title)}</h3>", _note(table.note, "lead")]
    if not rows:
        return "".join([*parts, _note("No rows.")])
    groups = [""] * len(rows)
    if strips[0].column.caption and strips[1:]:
        # A prompt and its text head their rows once, which frees the widest column.
        groups = [_group_heading(cell) for cell in strips.pop(0).cells]
    if len(rows) > 1 and _width(strips) > _PAGE_WIDTH:
        same = [strip for strip in strips[1:] if len(set(strip.cells)) == 1]
        strips = [strip for strip in strips if strip not in same]
        shared = [f"{column.label}: {_flat(cells[0])}" for column, cells in same if cells[0].text]
        parts.append(_note(f"In every row. {'; '.join(shared)}." if shared else "", "lead"))
    bands = _bands(strips, groups)
    for place, band in enumerate(bands, 1):
        parts.append(_note(f"Part {place} of {len(bands)}." if bands[1:] else "", "lead"))
        parts.append(_grid(band, groups))
    if len(rows) < len(table):
        cut = f"The first {len(rows):,} of {len(table):,} rows. The xlsx and CSV exports hold all."
        parts.append(_note(cut))
    return "".join(parts)


def _group_heading(cell: _Cell) -> str:
    return f"{escape(cell.text)} <span>{escape(cell.interval)}</span>"


def _flat(cell: _Cell) -> str:
    return f"{cell.text}, {cell.interval}" if cell.interval else cell.text


def _width(strips: Sequence[_Strip]) -> int:
    return sum(strip.width for strip in strips)


def _bands(strips: list[_Strip], groups: list[str]) -> list[list[_Strip]]:
    """Too wide a table goes on in further parts, each led by the columns that name its rows."""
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


def _grid(strips: Sequence[_Strip], groups: list[str]) -> str:
    head = "".join(
        f'<th scope="col" class="{"words" if strip.wordy else "number"}">'
        f"{escape(strip.column.label)}</th>"
        for strip in strips
    )
    columns = [[_cell(cell, strip.column) for cell in strip.cells] for strip in strips]
    rows = [f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True)]
    parts = [f"<thead><tr>{head}</tr></thead>"]
    for group, own in groupby(zip(groups, rows, strict=True), lambda pair: pair[0]):
        lead = f'<tr class="group"><th scope="rowgroup" colspan="{len(strips)}">{group}</th></tr>'
        parts += ["<tbody>", lead if group else "", *(row for _, row in own), "</tbody>"]
    size = "scroll tight" if _width(strips) > _ROOMY_WIDTH else "scroll"
    return f'<div class="{size}"><table>' + "\n".join(parts) + "</table></div>"


def _cell(cell: _Cell, column: Column) -> str:
    style = "words" if column.kind in _WORDY else "number"
    if cell.missing:
        style += " missing"
    elif any(len(word) > _LONGEST_WORD for word in cell.text.split()):
        style += " long"
    elif style == "words" and " " not in cell.text:
        style += " whole"
    # An interval stays on one line; a caption, or the reason why there is none, may wrap.
    ranged = cell.interval[-1:].isdigit() or cell.interval.endswith("%")
    wraps = ' class="caption"' if column.caption else "" if ranged else ' class="missing"'
    under = f"<small{wraps}>{escape(cell.interval)}</small>" if cell.interval else ""
    return f'<td class="{style}">{escape(cell.text)}{under}</td>'


def _note(words: str, extra: str = "") -> str:
    return f'<p class="{f"note {extra}".strip()}">{escape(words)}</p>' if words else ""
