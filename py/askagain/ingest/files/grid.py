"""A table held by column, whatever kind of file it came from."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from askagain.answers.hidden import without_markers
from askagain.ingest.cell_words import trimmed
from askagain.ingest.ledger import SPLIT_THE_STUDY, Ledger, quoted
from askagain.ingest.roles import fills, squeezed
from askagain.model.limits import MAX_RUNS
from askagain.model.problem import InputError

# A tuple is a list that came already split. None is a field that a JSON record lacks.
Cell = str | tuple[str, ...] | None
Record = list[str]
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

MAX_COLUMNS = 16_384
MAX_CELLS = 60_000_000
LONGEST_CELL = 10_000_000
MAX_ROWS = 10 * MAX_RUNS  # where a run takes several rows, and blank rows included
PREVIEW_ROWS = 5
_CHUNK = 2048
_COMMENTS = ("#", "```")


def each_distinct(convert: Callable[[Key], Value], cells: Sequence[Key]) -> list[Value]:
    """Convert a column, once per distinct value, so that equal cells share one result."""
    known = {cell: convert(cell) for cell in dict.fromkeys(cells)}
    return list(map(known.__getitem__, cells))


def text_of(cell: Cell) -> str:
    return trimmed(cell) if isinstance(cell, str) else " | ".join(filter(None, cell or ()))


@dataclass
class Grid:
    columns: dict[str, Sequence[Cell]]  # by heading
    rows: Sequence[int]  # as a spreadsheet numbers them
    nested: bool = False  # the headings are paths into JSON

    def take(self, places: Sequence[int]) -> "Grid":
        columns: dict[str, Sequence[Cell]] = {
            heading: list(map(cells.__getitem__, places)) for heading, cells in self.columns.items()
        }
        return Grid(columns, list(map(self.rows.__getitem__, places)), self.nested)

    def sample(self, heading: str, most: int = 200) -> list[str]:
        """Some of a column's filled cells, from all along it."""
        cells = self.columns[heading]
        spaced = [text for cell in cells[:: len(cells) // most + 1] if (text := text_of(cell))]
        return spaced or [
            text for cell in islice(filter(None, cells), most) if (text := text_of(cell))
        ]

    def find(self, heading: str) -> str | None:
        """This table's spelling of a heading that the user typed."""
        if heading in self.columns:
            return heading
        wanted = squeezed(heading)
        return next((own for own in self.columns if wanted and squeezed(own) == wanted), None)

    def show(self, ledger: Ledger) -> None:
        ledger.headings = tuple(self.columns)
        top = [cells[:PREVIEW_ROWS] for cells in self.columns.values()]
        ledger.preview = partial(preview, list(zip(*top, strict=True)))


def preview(rows: Iterable[Sequence[Cell]]) -> tuple[tuple[str, ...], ...]:
    return tuple(
        tuple(quoted(without_markers(text_of(cell)), 120)[1:-1] for cell in row) for row in rows
    )


def filled(record: Sequence[str]) -> int:
    return sum(map(bool, map(trimmed, record)))


def most_rows(headings: Iterable[str], several_per_run: bool = False) -> int:
    if several_per_run or any(fills("entity", h) or fills("source_url", h) for h in headings):
        return MAX_ROWS
    return MAX_RUNS + 1000  # leaves room for footers; runs are counted exactly later


def check_size(rows: int, columns: int, ledger: Ledger) -> None:
    if columns > MAX_COLUMNS or rows > MAX_ROWS or rows * columns > MAX_CELLS:
        raise ledger.error(
            "limit",
            f"The table is past the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns "
            f"or {MAX_CELLS:,} cells.",
            f"Delete unused rows and columns. {SPLIT_THE_STUDY}",
        )


def too_long(row: int, ledger: Ledger) -> InputError:
    message = f"A cell in this row is past the limit of {LONGEST_CELL:,} characters."
    return ledger.error("limit", message, "Shorten it, or close a quote that was left open.", row)


def grid_of(
    header: Record,
    records: Iterator[Record],
    first_row: int,
    limit: int,
    ledger: Ledger,
    tick: Callable[[], None],
) -> Grid:
    """Turn the records under a header into columns, setting aside those that hold no data."""
    check_size(0, len(header), ledger)
    width = len(header)
    columns: list[list[str]] = [[] for _ in header]
    pools: list[dict[str, str] | None] = [{} for _ in header]
    rows: list[int] = []
    row = first_row
    while chunk := list(islice(records, max(1, min(_CHUNK, 200_000 // width)))):
        numbers: Sequence[int] = range(row, row + len(chunk))
        row += len(chunk)
        ledger.rows_read += len(chunk)
        if not _is_tidy(chunk, header):
            numbers, chunk = _tidied(chunk, numbers, header, ledger)
        rows += numbers
        if len(rows) > limit:
            raise ledger.too_many_runs()
        check_size(row - first_row, 1, ledger)
        check_size(len(rows), width, ledger)
        for place, cells in enumerate(zip(*chunk, strict=True)):
            pool = pools[place]
            if pool is not None and (len(pool) > 50_000 or max(map(len, cells[:20])) > 200):
                pool = pools[place] = None  # few values repeat, so stop sharing them
            columns[place] += cells if pool is None else map(pool.setdefault, cells, cells)
        tick()
    return Grid(_headed(header, columns), rows)


def _is_tidy(chunk: list[Record], header: Record) -> bool:
    if set(map(len, chunk)) != {len(header)}:
        return False
    heading = trimmed(header[0])
    firsts = map(trimmed, {record[0] for record in chunk})
    return not any(not first or first == heading or first.startswith(_COMMENTS) for first in firsts)


def _tidied(
    chunk: list[Record], numbers: Sequence[int], header: Record, ledger: Ledger
) -> tuple[list[int], list[Record]]:
    width, headings = len(header), list(map(trimmed, header))
    kept_numbers, kept = [], []
    for number, record in zip(numbers, chunk, strict=True):
        if not trimmed("".join(record)):
            ledger.set_aside(number, "blank row")
        elif trimmed(record[0]) == headings[0] and _repeats(record, headings):
            ledger.set_aside(number, "repeated headings")
        elif _is_rule(record) or (
            is_comment(record) and (filled(record) == 1 or len(record) != width)
        ):
            ledger.set_aside(number, "comment")
        else:
            kept_numbers.append(number)
            kept.append(record if len(record) == width else _fitted(record, width, number, ledger))
    return kept_numbers, kept


def _repeats(record: Record, headings: Record) -> bool:
    """Where files were joined, a row of headings may have lost some of its cells."""
    cells = list(filter(None, map(trimmed, record)))
    known = sum(cell in headings for cell in cells)
    return known >= max(0.8 * len(cells), min(2, len(headings)))


def _is_rule(record: Record) -> bool:
    """The line of dashes under a Markdown table's headings."""
    return "---" in record[-1] + record[len(record) // 2] and not "".join(record).strip("-: ")


def is_comment(record: Record) -> bool:
    first = trimmed(record[0])
    return first.startswith(_COMMENTS) and not first[1:].isdecimal()


def _fitted(record: Record, width: int, row: int, ledger: Ledger) -> Record:
    if filled(record[width:]):
        raise ledger.error(
            "row_width",
            f"This row has {len(record):,} cells, but there are {width:,} headings.",
            "Put double quotes around any cell that contains the separator, or add the heading.",
            row,
        )
    if len(record) < width and filled(record) > 1:
        ledger.warn(
            "short_row",
            f"This row has {len(record):,} cells for {width:,} headings; the rest count as blank.",
            "Check that the row was not cut short.",
            row,
        )
    return record[:width] + [""] * (width - len(record))


def _headed(header: Record, columns: list[list[str]]) -> dict[str, Sequence[Cell]]:
    headed: dict[str, Sequence[Cell]] = {}
    for number, (cell, cells) in enumerate(zip(header, columns, strict=True), 1):
        heading = " ".join(trimmed(cell).split())
        if heading in headed and headed[heading] != cells:
            headed[f"{heading} (column {number})"] = cells
        elif heading or any(cells):
            headed[heading or f"Column {number}"] = cells
    return headed
