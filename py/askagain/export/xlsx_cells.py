"""A workbook's cells as markup, each distinct value of a column worked out once.

XlsxWriter makes everything else. It takes several calls for a cell, and a study has millions.
"""

import io
import math
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from itertools import islice, repeat

from askagain.export.selection import steady
from askagain.model.table import Missing, Value

_CELL_LENGTH = 32_767  # in UTF-16 units, of which a character takes one or two
_PART = _CELL_LENGTH // 2
_LONG = "long"  # stands for a cell that may need to know its own address
_ROW = "#"  # stands for the row's number; a cell's markup holds no text that could be taken for it
_BLANKS = {type(None), Missing}
_TEXTS_AT_ONCE = 1_000
_WORDED = ("heading", "title", "label", "link", "prose")
# What XML cannot hold, and text that reads like Excel's escape for it. It is several times as
# quick with one class of characters at its head as with an alternative there.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff_](?:(?<!_)|(?=x[0-9a-fA-F]{4}_))")


class Cells:
    """What all sheets share. `styles` gives each style's number in the workbook."""

    def __init__(self, styles: Mapping[str, int]) -> None:
        self._styles = {name: f' s="{number}"' for name, number in styles.items()}
        self._strings: dict[str, int] = {}
        self.long_texts: list[tuple[str, str]] = []

    def markup(self, start: str, value: Value, style: str) -> str:
        """`start` opens the cell and gives its address. An empty cell has no markup."""
        if isinstance(value, (str, tuple)):
            text = value if isinstance(value, str) else "|".join(value)
            return _LONG if len(text) > _PART else self._text(start, text, style)
        if value is None or isinstance(value, Missing):
            return ""
        own = self._styles.get(style, "")
        if isinstance(value, bool):
            return f'{start}{own} t="b"><v>{value:d}</v></c>'
        if not isinstance(value, date):
            number = value if isinstance(value, int) else steady(value)
            own = "" if style == "text" else own
            return f"{start}{own}><v>{number}</v></c>" if math.isfinite(value) else ""
        if getattr(value, "tzinfo", None) or value.year <= 1900:
            # Excel has no time zones, and no reliable dates before 1901.
            return self._text(start, value.isoformat(), style)
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        days = (moment - datetime.fromisoformat("1899-12-30")) / timedelta(days=1)
        own = self._styles["time" if moment is value else "date"]
        return f"{start}{own}><v>{days:.16g}</v></c>"

    def long_markup(self, start: str, value: Value, style: str, address: str) -> str:
        text = "|".join(value) if isinstance(value, tuple) else str(value)
        if len(text.encode("utf-16-le", "replace")) > 2 * _CELL_LENGTH:
            self.long_texts += [
                (address, text[at : at + _PART]) for at in range(0, len(text), _PART)
            ]
            text = f"{text[:1000]}… (in full on the sheet “Long text”, under {address})"
        return self._text(start, text, style)

    def _text(self, start: str, text: str, style: str) -> str:
        if not text:
            return ""
        # Older Excel shows a long value in a text-formatted cell as ####.
        own = self._styles.get(style if style in _WORDED else "text" if len(text) < 256 else "", "")
        return f'{start}{own} t="s"><v>{self._strings.setdefault(text, len(self._strings))}</v></c>'

    def shared_strings(self) -> Iterator[bytes]:
        yield (
            b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
            b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        )
        texts, start, end = iter(self._strings), '<si><t xml:space="preserve">', "</t></si>"
        while some := list(islice(texts, _TEXTS_AT_ONCE)):
            some = [s.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") for s in some]
            items = start + (end + start).join(some) + end
            items = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", items)
            yield items.encode(errors="replace")
        yield b"</sst>"


class Sheet:
    def __init__(self, name: str, width: int, cells: Cells) -> None:
        from xlsxwriter.utility import xl_col_to_name

        self.name, self.rows = name, 0
        self.pieces: list[bytes] = []
        self._cells = cells
        self.letters: list[str] = [xl_col_to_name(place) for place in range(width)]

    def add_row(self, values: Sequence[Value], styles: Sequence[str], height: int = 0) -> None:
        self.add([[value] for value in values], styles, height)

    def add(
        self, columns: Sequence[Sequence[Value]], styles: Sequence[str], height: int = 0
    ) -> None:
        """Further rows, given by column. They may stop short of the sheet's last columns."""
        tall = f' ht="{height}" customHeight="1"' if height else ""
        length = len(columns[0])
        parts = [self._markups(*one) for one in zip(self.letters, columns, styles, strict=False)]
        rows = zip([f'<row r="{_ROW}"{tall}>'] * length, *parts, ["</row>"] * length, strict=True)
        numbers = map(str, range(self.rows + 1, self.rows + 1 + length))
        numbered = map(str.replace, map("".join, rows), repeat(_ROW), numbers)
        self.pieces.append("".join(numbered).encode())
        self.rows += length

    def _markups(self, letter: str, values: Sequence[Value], style: str) -> list[str]:
        start, markup = f'<c r="{letter}{_ROW}"', self._cells.markup
        kinds = set(map(type, values)) - _BLANKS
        # Python takes True for 1, and a time for the same moment in another zone.
        if len(kinds) > 1 or datetime in kinds:
            markups = [markup(start, value, style) for value in values]
        else:
            known = {value: markup(start, value, style) for value in dict.fromkeys(values)}
            markups = list(map(known.__getitem__, values))
        while _LONG in markups:
            at = markups.index(_LONG)
            address = f"{self.name}!{letter}{self.rows + 1 + at}"
            markups[at] = self._cells.long_markup(start, values[at], style, address)
        return markups


def filled(frame: bytes, sheets: Sequence[Sheet], cells: Cells) -> bytes:
    """The workbook `frame`, with these cells in the place of its own."""
    by_path = {f"xl/worksheets/sheet{number}.xml": one for number, one in enumerate(sheets, 1)}
    written = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(frame)) as source,
        zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
    ):
        for path in source.namelist():
            pieces: Iterable[bytes] = [source.read(path)]
            if sheet := by_path.get(path):
                start, _, end = re.split(rb"(?s)<sheetData>(.*)</sheetData>", source.read(path))
                extent = f'<dimension ref="A1:{sheet.letters[-1]}{sheet.rows}"/>'.encode()
                start = re.sub(rb"<dimension [^>]*>", extent, start)
                pieces = [start, b"<sheetData>", *sheet.pieces, b"</sheetData>", end]
            elif path == "xl/sharedStrings.xml":
                pieces = cells.shared_strings()
            # Unlike `writestr`, this notes no clock time, so equal results give equal bytes.
            with book.open(path, "w") as member:
                member.writelines(pieces)
    return written.getvalue()
