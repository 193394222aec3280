"""Records of CSV, TSV and their like."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice

from askagain.decode.text import Text
from askagain.ingest.files.grid import (
    LONGEST_CELL,
    MAX_CELLS,
    MAX_COLUMNS,
    Record,
    check_size,
    too_long,
)
from askagain.ingest.files.header_row import TOP_ROWS, Header, find_header
from askagain.ingest.ledger import Ledger, quoted
from askagain.model.problem import InputError

SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Vertical bar"}
_SAMPLE = 200_000
_LONGEST_HEADER = 1_000_000
_MOST_SEPARATORS = 2_000_000  # in one row, quoted ones included


class _RowGuard(io.BytesIO):
    """Stops a row of millions of cells before csv.reader has built it. Reset it for each row."""

    def __init__(self, data: bytes, separator: bytes) -> None:
        super().__init__(data)
        self._separator, self._separators, self.blocks_in_row = separator, 0, 0

    def read1(self, size: int | None = -1, /) -> bytes:
        block = super().read1(size)
        self.blocks_in_row += 1
        is_long = self.blocks_in_row > 2  # counting in every block would slow ordinary files
        self._separators = self._separators + block.count(self._separator) if is_long else 0
        if self._separators > _MOST_SEPARATORS:
            raise OverflowError
        return block


class Delimited:
    """A text's records under one separator. `fraction` is how far the latest pass has come."""

    title = ""

    def __init__(
        self, text: Text, separator: str | None, wanted: frozenset[str], ledger: Ledger
    ) -> None:
        csv.field_size_limit(LONGEST_CELL)
        self._text, self._ledger = text, ledger
        self._stream = text.stream()
        if len(self._stream.readline(_LONGEST_HEADER)) == _LONGEST_HEADER:
            raise ledger.error(
                "limit",
                f"The first line is past the limit of {_LONGEST_HEADER:,} characters.",
                "Check that this is a table, with a line break after each row.",
            )
        sample = text.read(_SAMPLE)
        if hint := re.match(r'"?sep=([,;\t|])"?\s*[\r\n]', sample):
            separator = separator or hint[1]
        self.separator = self._checked(separator) if separator else _guess(sample, wanted)
        self._mark = self.separator.encode("utf-8", "replace")
        if len(text.data) > MAX_CELLS:
            check_size(text.data.count(self._mark) // MAX_COLUMNS, MAX_COLUMNS, ledger)
        self.top = _top(sample, self.separator)
        if hint:
            self.top[0] = []
        ledger.guess("separator", "Separator", self.separator, SEPARATORS)

    def _checked(self, separator: str) -> str:
        separator = "\t" if separator.lower() in ("tab", "\\t") else separator
        if len(separator) != 1 or separator in '"\r\n\0 ':
            self._ledger.guess("separator", "Separator", "", SEPARATORS)
            raise self._ledger.error(
                "option", f"{quoted(separator)} cannot be a separator.", "Choose one from the list."
            )
        return separator

    def fraction(self) -> float:
        return self._text.fraction(self._stream)

    def records(self, keep_spaces: bool = False) -> Iterator[Record]:
        # Strict, because an unclosed quote would otherwise swallow the rows after it.
        parse = partial(
            csv.reader, delimiter=self.separator, skipinitialspace=not keep_spaces, strict=True
        )
        guard = _RowGuard(self._text.data, self._mark)
        self._stream, again = self._text.stream(guard), self._text.stream()
        reader, reread = parse(self._stream), 0
        for row in count(1):
            first_line, guard.blocks_in_row = reader.line_num, 0
            try:
                record = next(reader)
            except StopIteration:
                return
            except OverflowError:
                raise self._too_wide(row) from None
            except csv.Error:
                lines = list(islice(again, first_line - reread, reader.line_num - reread))
                reread = reader.line_num
                record = self._mended(lines, row, parse)
            if len(record) > MAX_COLUMNS:
                raise self._too_wide(row)
            yield record

    def _too_wide(self, row: int) -> InputError:
        message = f"This row is past the limit of {MAX_COLUMNS:,} columns."
        return self._ledger.error("limit", message, "Put a line break after each row.", row)

    def _mended(
        self, lines: list[str], row: int, parse: Callable[[list[str]], Iterator[Record]]
    ) -> Record:
        """Read spaces after a closing quote, and a cell such as `"Best" apps` with its quotes."""
        if sum(map(len, lines)) > LONGEST_CELL:
            raise too_long(row, self._ledger)
        whole = "".join(lines).rstrip("\r\n")
        separator = re.escape(self.separator)
        try:
            closed_up = re.sub(rf'"[ \xa0]+(?={separator}|\Z)', '"', whole)
            return next(parse([closed_up]))
        except csv.Error:
            if len(lines) == 1 and whole.count('"') % 2 == 0:
                cell = rf'((?:"[^"]*"|[^"{separator}])*+){separator}'
                cells = re.findall(cell, whole + self.separator)
                return [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells]
        raise self._ledger.error(
            "quotes",
            "A double quote that opens a cell in this row is not closed at the cell's end.",
            'Close the quote, and write any quote inside a cell twice ("").',
            row,
        )


def _top(sample: str, separator: str) -> list[Record]:
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator)
    return list(islice(reader, TOP_ROWS))


def _guess(sample: str, wanted: frozenset[str]) -> str:
    """The separator that yields known headings, or else the first one met on most lines."""
    tops = {mark: _top(sample, mark) for mark in SEPARATORS if mark in sample}
    headers: dict[str, Header] = {mark: find_header(top, wanted) for mark, top in tops.items()}
    if any(header.known > (mark == "|") for mark, header in headers.items()):
        return max(headers, key=lambda mark: headers[mark].known)
    lines = re.sub(r'"[^"]*"', "", sample[:20_000]).splitlines()[:TOP_ROWS]
    if sum("\t" in line.lstrip() for line in lines) * 2 > len(list(filter(None, lines))):
        return "\t"
    firsts = Counter(found[0] for line in lines if (found := re.search("[,;\t]", line)))
    return max(firsts, key=firsts.__getitem__, default=",")
