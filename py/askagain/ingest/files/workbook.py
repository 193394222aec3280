"""The sheets of a workbook: xlsx, xls or ods."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import partial
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from askagain.decode.archive import Archive, is_zip
from askagain.ingest.files.grid import MAX_CELLS, Record, filled
from askagain.ingest.files.header_row import TOP_ROWS, find_header
from askagain.ingest.files.sheet_markup import (
    BLANK_ROWS,
    NO_RESULT,
    Links,
    has_far_ods_row,
    links_in,
    sheet_paths,
    with_far_cells_moved,
    with_faults_as_text,
    with_values_as_written,
    xlsx_span,
)
from askagain.ingest.ledger import SPLIT_THE_STUDY, Ledger, quoted
from askagain.ingest.roles import CITED, CONTENT, fills, says, squeezed
from askagain.model.grouping import by_key
from askagain.model.problem import InputError

_MOST_CELLS = MAX_CELLS // 2  # blank ones too: calamine holds a sheet as a full rectangle
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument.spreadsheet"
_SHEET_PART = r"worksheets/[^/]*$|^content\.xml$"


class SheetRows:
    separator = "\t"

    def __init__(self, sheet: CalamineSheet, links: Links, title: str, ledger: Ledger) -> None:
        self._sheet, self.title, self._ledger, self._row = sheet, title, ledger, 0
        self._links: Links = {}
        self.top = list(islice(self.records(), TOP_ROWS))
        # A linked cell gives its address only in a column of citations, and otherwise its label.
        header = find_header(self.top, frozenset()).row if links else 0
        headings = dict(enumerate(self.top[header - 1] if header else ()))
        self._links = {
            (row, column): url
            for (row, column), url in links.items()
            if row >= header and says(headings.get(column, ""), f"{CITED}|url|link")
        }

    def fraction(self) -> float:
        return min(1.0, self._row / max(1, self._sheet.height))

    def records(self, keep_spaces: bool = False) -> Iterator[Record]:
        merged = self._sheet.merged_cell_ranges or ()
        spans = by_key((top, (column, last)) for (top, column), (last, _) in merged if last > top)
        carried: dict[int, tuple[int, str]] = {}  # by column, a merged cell's last row and text
        linked = by_key((row, (column, url)) for (row, column), url in self._links.items())
        for row, record in enumerate(_records(self._sheet)):
            self._row = row
            if NO_RESULT in record:
                from xlsxwriter.utility import xl_rowcol_to_cell

                cell = xl_rowcol_to_cell(row, record.index(NO_RESULT))
                raise self._ledger.error(
                    "formula",
                    f"The formula in cell {cell} has no saved result.",
                    "Open the workbook in a spreadsheet and save it again.",
                )
            for column, url in linked.get(row, ()):
                if column < len(record) and "://" not in record[column]:
                    record[column] = url
            carried |= {c: (last, record[c]) for c, last in spans.get(row, ()) if c < len(record)}
            for column, (last, text) in carried.items():
                record[column] = text if row <= last else record[column]
            yield record


class OpenBook:
    def __init__(self, data: bytes, room: int, ledger: Ledger) -> None:
        self._ledger, self._size = ledger, len(data)
        self._links: list[Links] = []  # for each sheet
        self._kind = "OpenDocument workbook" if _OPEN_DOCUMENT in data[:200] else "Excel workbook"
        file = self._unzipped(data, room) if is_zip(data) else io.BytesIO(data)
        with self._damage_reported():
            self._book = CalamineWorkbook.from_filelike(file)
        self._is_visible = {
            one.name: one.visible == SheetVisibleEnum.Visible
            for one in self._book.sheets_metadata
            if one.typ == SheetTypeEnum.WorkSheet
        }
        self._tops: dict[str, list[Record]] = {}

    def sheet(self, chosen: str | None, wanted: frozenset[str], ledger: Ledger) -> SheetRows:
        """The chosen sheet, or else the likeliest. The ledger lists further sheets to read."""
        self._ledger, names = ledger, list(self._is_visible)
        ledger.kind, ledger.size = self._kind, 0 if ledger.workbook else self._size
        if len(names) > 1 and not self._tops:
            self._tops = {n: list(islice(_records(self._loaded(n)), TOP_ROWS)) for n in names}
        headers = {name: find_header(top, wanted) for name, top in self._tops.items()}
        headings = {
            name: {squeezed(cell) for cell in self._tops[name][header.row - 1] if header.row} - {""}
            for name, header in headers.items()
        }

        def worth(name: str) -> tuple[object, ...]:
            widths = [min(2, filled(record)) for record in self._tops[name]]
            has_content = any(fills(role, cell) for role in CONTENT for cell in headings[name])
            known = min(4, headers[name].known)
            return (
                any(widths),
                self._is_visible[name],
                known > 1 and has_content,
                known,
                2 in widths,
            )

        name = chosen or max(self._tops, key=worth, default="".join(names))
        if not ledger.workbook:
            ledger.guess("sheet", "Sheet", name if name in names else "", {n: n for n in names})
        if name not in names:
            message = f"There is no sheet {quoted(name)}."
            raise ledger.error("option", message, f"Choose one of: {', '.join(names)}.")
        others = [n for n, top in self._tops.items() if n != name and any(map(filled, top))]
        alike = {
            other: 2 * len(headings[other] & headings[name]) > len(headings[other] | headings[name])
            for other in others
            if self._is_visible[other] and (ledger.workbook or not chosen)
        }
        if not ledger.workbook:
            ledger.further_sheets = alike
            ledger.left_out += [other for other in others if other not in alike]
        links = dict(zip(self._book.sheet_names, self._links, strict=False)).get(name, {})
        return SheetRows(self._loaded(name), links, name if any(alike.values()) else "", ledger)

    def all_records(self) -> Iterator[tuple[str, Iterator[Record]]]:
        return ((name, _records(self._loaded(name))) for name in self._is_visible)

    def _unzipped(self, data: bytes, room: int) -> io.BytesIO:
        """The same zip without compression, since calamine would inflate it under no limit."""
        archive = Archive(self._ledger.name, data, room)
        self._size = max(len(data), archive.inflated_size)
        if not any(name.endswith(("workbook.xml", "content.xml")) for name in archive.names):
            raise self._ledger.error(
                "file_type",
                "This is a zip archive or another kind of document, not a workbook.",
                "Unpack it and open the files inside, or save the table as .xlsx or CSV.",
            )
        file, links = io.BytesIO(), {}
        with zipfile.ZipFile(file, "w") as copy:
            for name in dict.fromkeys(archive.names):
                part = archive.read(name)
                if re.search(_SHEET_PART, name):
                    if xlsx_span(part) > _MOST_CELLS:
                        part = with_far_cells_moved(part)
                    if xlsx_span(part) > _MOST_CELLS or has_far_ods_row(part):
                        raise self._too_large()
                    links[name] = links_in(part, partial(_part, archive, _relations_of(name)))
                    part = with_values_as_written(with_faults_as_text(part))
                copy.writestr(name, part)
        if any(links.values()):
            listed = (
                _part(archive, n) for n in ("xl/workbook.xml", _relations_of("xl/workbook.xml"))
            )
            self._links = [links.get(path, {}) for path in sheet_paths(*listed)]
        file.seek(0)
        return file

    def _loaded(self, name: str) -> CalamineSheet:
        with self._damage_reported():
            return self._book.get_sheet_by_name(name)

    def _too_large(self) -> InputError:
        return self._ledger.error(
            "limit",
            "A sheet spans too many rows and columns, counting the blank ones.",
            "Delete any stray cell far from the table; Ctrl+End finds it. "
            f"Or save the sheet as CSV. {SPLIT_THE_STUDY}",
        )

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except Exception as error:
            if "limit exceeded" in str(error):  # calamine has no class for this
                raise self._too_large() from error
            raise self._ledger.error(
                "workbook",
                "The workbook is damaged or has a password, or this is another kind of document.",
                "Save it again as .xlsx without a password, or as CSV.",
            ) from error


def _part(archive: Archive, name: str) -> bytes:
    return archive.read(name) if name in archive.names else b""


def _relations_of(name: str) -> str:
    return re.sub(r"([^/]*)$", r"_rels/\1.rels", name, count=1)


def _records(sheet: CalamineSheet) -> Iterator[Record]:
    if not sheet.start:
        return
    margin = [""] * sheet.start[1]  # calamine leaves out blank columns at the left
    for values in sheet.iter_rows():
        record = margin + list(map(_text, values))
        if record[0].startswith(BLANK_ROWS) and (rows := record[0][1:8]).isdecimal():
            yield from ([""] * len(record) for _ in range(int(rows)))
        else:
            yield record


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value)
