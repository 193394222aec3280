"""A workbook's cells as markup, each distinct value of a column worked out once.

XlsxWriter makes everything else. It takes several calls for a cell, and a study has millions.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta

from askagain.export.selection import steady
from askagain.model.table import Missing, Value

_CELL_LENGTH = 32_767  # in UTF-16 units, of which a character takes one or two
_PART = _CELL_LENGTH // 2
_MOST_REMEMBERED = 100_000
_EMPTY = "/>"
_LONG = "long"  # stands for a cell that may need to know its own address
_WORDED = ("heading", "title", "label", "prose")
# What XML cannot hold, and text that reads like Excel's escape for it.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


class Cells:
    """What all sheets share. `styles` gives each style's number in the workbook."""

    def __init__(self, styles: Mapping[str, int]) -> None:
        self._styles = {name: f' s="{number}"' for name, number in styles.items()}
        self._strings: dict[str, int] = {}
        self.long_texts: list[tuple[str, str]] = []

    def markup(self, value: Value, style: str) -> str:
        """What follows the cell's address."""
        own = self._styles.get(style, "")
        if isinstance(value, str | tuple):
            text = value if isinstance(value, str) else "|".join(value)
            return _LONG if len(text) > _PART else self._text(text, style)
        if value is None or isinstance(value, Missing):
            return _EMPTY
        if isinstance(value, bool):
            return f'{own} t="b"><v>{value:d}</v></c>'
        if not isinstance(value, date):
            number = value if isinstance(value, int) else steady(value)
            own = "" if style == "text" else own
            return f"{own}><v>{number}</v></c>" if math.isfinite(value) else _EMPTY
        if getattr(value, "tzinfo", None) or value.year <= 1900:
            # Excel has no time zones, and no reliable dates before 1901.
            return self._text(value.isoformat(), style)
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        days = (moment - datetime.fromisoformat("1899-12-30")) / timedelta(days=1)
        return f"{self._styles['time' if moment is value else 'date']}><v>{days:.16g}</v></c>"

    def long_markup(self, value: Value, style: str, address: str) -> str:
        text = "|".join(value) if isinstance(value, tuple) else str(value)
        if len(text.encode("utf-16-le", "replace")) > 2 * _CELL_LENGTH:
            self.long_texts += [
                (address, text[at : at + _PART]) for at in range(0, len(text), _PART)
            ]
            text = f"{text[:1000]}… (in full on the sheet “Long text”, under {address})"
        return self._text(text, style)

    def _text(self, text: str, style: str) -> str:
        if not text:
            return _EMPTY
        # Older Excel shows a long value in a text-formatted cell as ####.
        own = self._styles.get(style if style in _WORDED else "text" if len(text) < 256 else "", "")
        return f'{own} t="s"><v>{self._strings.setdefault(text, len(self._strings))}</v></c>'

    def shared_strings(self) -> bytes:
        texts = [
            s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") for s in self._strings
        ]
        items = "".join([f'<si><t xml:space="preserve">{text}</t></si>' for text in texts])
        return (
            '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
            '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
            f"{_UNWRITABLE.sub(lambda found: f'_x{ord(found[0]):04X}_', items)}</sst>"
        ).encode(errors="replace")


class _Markups(dict[tuple[type, Value], str]):
    """By type as well as value, since Python takes True for 1."""

    def __init__(self, cells: Cells, style: str) -> None:
        self._cells, self._style = cells, style

    def __missing__(self, key: tuple[type, Value]) -> str:
        markup = self._cells.markup(key[1], self._style)
        # Times in different zones can be equal too.
        if key[0] is not datetime and len(self) < _MOST_REMEMBERED:
            self[key] = markup
        return markup


class Sheet:
    def __init__(self, name: str, width: int, cells: Cells) -> None:
        from xlsxwriter.utility import xl_col_to_name

        self.name, self.rows = name, 0
        self.pieces: list[bytes] = []
        self._cells = cells
        self._letters: list[str] = [xl_col_to_name(place) for place in range(width)]
        self._known: dict[str, _Markups] = {}

    @property
    def extent(self) -> str:
        return f"A1:{self._letters[-1]}{self.rows}"

    def add_row(self, values: Sequence[Value], styles: Sequence[str], height: int = 0) -> None:
        self.add([[value] for value in values], styles, height)

    def add(
        self, columns: Sequence[Sequence[Value]], styles: Sequence[str], height: int = 0
    ) -> None:
        """Further rows, given by column."""
        numbers = list(map(str, range(self.rows + 1, self.rows + 1 + len(columns[0]))))
        self.rows += len(numbers)
        tall = f' ht="{height}" customHeight="1"' if height else ""
        parts = [[f'<row r="{number}"{tall}>' for number in numbers]]
        closed = [f'{number}"' for number in numbers]
        for letter, values, style in zip(self._letters, columns, styles, strict=True):
            known = self._known.setdefault(style, _Markups(self._cells, style))
            markups = list(map(known.__getitem__, zip(map(type, values), values, strict=True)))
            while _LONG in markups:
                at = markups.index(_LONG)
                address = f"{self.name}!{letter}{numbers[at]}"
                markups[at] = self._cells.long_markup(values[at], style, address)
            if markups.count(_EMPTY) < len(markups):
                parts += [[f'<c r="{letter}'] * len(numbers), closed, markups]
        parts.append(["</row>"] * len(numbers))
        self.pieces.append("".join(map("".join, zip(*parts, strict=True))).encode())


def filled(frame: bytes, sheets: Sequence[Sheet], cells: Cells) -> bytes:
    """The workbook `frame`, with these cells in the place of its own."""
    by_path = {f"xl/worksheets/sheet{number}.xml": one for number, one in enumerate(sheets, 1)}
    written = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(frame)) as source,
        zipfile.ZipFile(written, "w") as book,
    ):
        for path in source.namelist():
            pieces: Iterable[bytes] = [source.read(path)]
            if sheet := by_path.get(path):
                start, _, end = re.split(rb"(?s)<sheetData>(.*)</sheetData>", source.read(path))
                extent = f'<dimension ref="{sheet.extent}"/>'.encode()
                start = re.sub(rb"<dimension [^>]*>", extent, start)
                pieces = [start, b"<sheetData>", *sheet.pieces, b"</sheetData>", end]
            elif path == "xl/sharedStrings.xml":
                pieces = [cells.shared_strings()]
            # No clock time, so that equal results give equal bytes.
            book.writestr(zipfile.ZipInfo(path), b"".join(pieces), zipfile.ZIP_DEFLATED, 1)
    return written.getvalue()
