"""Records of one sheet of an xlsx workbook."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from itertools import islice
from typing import Any

from askagain.decode.archive import Archive
from askagain.ingest.files.grid import MAX_CELLS, MAX_ROWS, Record, filled
from askagain.ingest.files.header_row import TOP_ROWS, find_header
from askagain.ingest.ledger import SPLIT_THE_STUDY, Ledger, quoted
from askagain.model.problem import InputError

_LAST_ROW = 1_048_576
_MOST_CELLS = MAX_CELLS // 4
_MOST_SHEETS_TRIED = 20
_LARGEST_SIDE_PART = 20_000_000  # styles and the like, which openpyxl holds as a whole tree
_FILLED_CELL = rb'<c r="([A-Z]{1,3})\d+"[^<>]*(?<!/)>(?!</c>)'
_UNCALCULATED = (
    rb'<c r="(\w{2,12})"(?![^>]{0,80}t="str")[^>]{0,80}><f[ >][^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)


class Workbook:
    separator = "\t"

    def __init__(
        self, data: bytes, sheet: str | None, wanted: frozenset[str], room: int, ledger: Ledger
    ) -> None:
        self._ledger = ledger
        self._row = 0
        self._widths: dict[str, int | None] = {}  # by a sheet's path
        archive = Archive(ledger.name, data, room)
        ledger.size = max(len(data), archive.inflated_size)
        self._check_parts(archive)
        ledger.kind = "Excel workbook"
        import openpyxl

        with self._damage_reported():
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            sheets: dict[str, Any] = {one.title: one for one in book.worksheets}
        name = sheet or self._likeliest(sheets, wanted)
        ledger.guess("sheet", "Sheet", name if name in sheets else "", {n: n for n in sheets})
        if name not in sheets:
            message = f"There is no sheet {quoted(name)}."
            raise ledger.error("option", message, f"Choose one of: {', '.join(sheets)}.")
        self._sheet = sheets[name]
        self.top = list(islice(self._records(self._sheet), TOP_ROWS))
        markup = archive.read(self._sheet._worksheet_path)
        self.least_rows = len(re.findall(rb"</(?:v|is)></c>(?:<c [^>]*/>)*</row>", markup))
        if formula := re.search(_UNCALCULATED, markup):
            raise ledger.error(
                "formula",
                f"The formula in cell {formula[1].decode()} has no saved result.",
                "Open the workbook in a spreadsheet and save it again.",
            )

    def _check_parts(self, archive: Archive) -> None:
        if not any(name.endswith("workbook.xml") for name in archive.names):
            raise self._ledger.error(
                "file_type",
                "This is a zip archive or another kind of document, not an xlsx workbook.",
                "Unpack it and open the files inside, or save the table as .xlsx or CSV.",
            )
        for name in archive.names:
            part = archive.read(name)  # which proves the declared size, on which openpyxl relies
            if name.endswith("sharedStrings.xml"):
                too_large = part.count(b"<si") > MAX_ROWS or _is_dense(part, b"si>")
            elif re.search(r"worksheets/[^/]*$", name):
                too_large = part.count(b"<") > 4 * _MOST_CELLS or _is_dense(part, b"row")
                self._widths[name] = None if too_large else self._width(part)
            else:
                is_loaded = re.search(r"(styles|workbook|Types\]|core|custom)\.xml$|\.rels$", name)
                too_large = bool(is_loaded) and len(part) > _LARGEST_SIDE_PART
            if too_large:
                raise self._too_large()

    def _width(self, markup: bytes) -> int | None:
        """Where to stop reading rows that have empty cells far to the right, if any do."""
        if not re.search(rb'<c r="[A-Z]{3}', markup):
            return None
        from openpyxl.utils import column_index_from_string

        held = Counter(found[1] for found in re.finditer(_FILLED_CELL, markup))
        rows = {column_index_from_string(letters.decode()): n for letters, n in held.items()}
        # openpyxl builds every cell up to a row's last.
        if any(column * count > _MOST_CELLS for column, count in rows.items()):
            raise self._too_large()
        return None if any(len(letters) == 3 for letters in held) else max(rows, default=None)

    def _likeliest(self, sheets: dict[str, Any], wanted: frozenset[str]) -> str:
        scores = {}
        for name, sheet in islice(sheets.items(), _MOST_SHEETS_TRIED):
            top = list(islice(self._records(sheet), TOP_ROWS))
            widths = [min(2, filled(record)) for record in top]
            known = min(4, find_header(top, wanted).known)
            scores[name] = (any(widths), sheet.sheet_state == "visible", known, 2 in widths)
        best = max(scores, key=scores.__getitem__, default="")
        if others := [name for name, score in scores.items() if name != best and score[2] > 1]:
            self._ledger.warn(
                "other_sheets",
                f"Only the sheet {quoted(best)} was read, not {', '.join(map(quoted, others))}.",
                "Choose another sheet, or save each sheet as a file and open them together.",
            )
        return best

    def fraction(self) -> float:
        return min(1.0, self._row / max(1, self.least_rows))

    def records(self, keep_spaces: bool = False) -> Iterator[Record]:
        return self._records(self._sheet)

    def _records(self, sheet: Any) -> Iterator[Record]:
        sheet.reset_dimensions()  # the size that a sheet claims can be anything
        rows = sheet.iter_rows(max_col=self._widths.get(sheet._worksheet_path), values_only=True)
        self._row = cells = widest = 0
        while True:
            with self._damage_reported():
                batch = list(islice(rows, TOP_ROWS))
            if not batch:
                return
            self._row += len(batch)
            cells += sum(map(len, batch))
            if self._row > _LAST_ROW or cells > _MOST_CELLS:
                raise self._too_large()
            records = list(map(_record, batch))
            widest = max(widest, *map(len, records))
            # A sheet leaves out a row's blank cells at the end, which is no sign of a cut.
            yield from (record + [""] * (widest - len(record)) for record in records)

    def _too_large(self) -> InputError:
        message = "The workbook is past the limit on rows, cells or formats."
        return self._ledger.error("limit", message, f"Save the sheet as CSV. {SPLIT_THE_STUDY}")

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except MemoryError:
            raise
        except Exception as error:  # openpyxl reports damage through any class at all
            raise self._ledger.error(
                "workbook", "The workbook is damaged.", "Save it again as .xlsx, or as CSV."
            ) from error


def _is_dense(markup: bytes, unit: bytes) -> bool:
    """Whether one row or string holds a great many tags, all of which openpyxl would build."""
    step = 2_000_000
    stretches = (markup[start : start + step] for start in range(0, len(markup), step))
    return any(unit not in stretch and stretch.count(b"<") > 100_000 for stretch in stretches)


def _record(values: tuple[Any, ...]) -> Record:
    used = len(values) - values.count(None)
    record: Record = []
    for value in values:
        if not used:
            break
        used -= value is not None
        record.append(_text(value))
    return record


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.replace("_x000D_", "\r")
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
