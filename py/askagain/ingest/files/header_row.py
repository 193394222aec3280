"""Find the row of headings, and tell a table from quick rows."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from askagain.ingest.cell_words import is_number, trimmed, truth
from askagain.ingest.contents import PROSE, are_prose, is_label, is_question, is_statement, mostly
from askagain.ingest.files.grid import Record, filled
from askagain.ingest.roles import KNOWN_NAMES, fills, name_of, squeezed

TOP_ROWS = 60


class Header(NamedTuple):
    row: int  # from 1; 0 where there is none
    known: int = 0  # how many of its headings were recognised


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text[:100]))


def find_header(top: Sequence[Record], wanted: frozenset[str]) -> Header:
    """`wanted` holds the squeezed headings that the user named."""
    counts = [filled(record) for record in top]
    known = [_known(record, wanted) if n > 1 else 0 for record, n in zip(top, counts, strict=True)]
    if any(known):
        # Title rows are narrower than the headings below them; rows of data are not.
        place = max(range(len(top)), key=lambda i: (known[i] and counts[i] + known[i], -i))
        stands_out = max(counts[:place], default=0) < counts[place]
        if known[place] > 1 or (stands_out and not _is_quick_row(top, place, wanted)):
            return Header(place + 1, known[place])
    usual = Counter(count for count in counts if count > 1).most_common(1)
    first = next((i for i, count in enumerate(counts) if count), None)
    # One column may have commas in its cells; but above run ids, a lone word is a title.
    has_ids = usual and all(_may_be_id(record[0]) for record in top if filled(record) > 1)
    if first is not None and not has_ids and counts[first] == 1 and _known(top[first], wanted):
        return Header(first + 1, 1)
    if not usual:
        return Header(0)
    place = next(i for i, count in enumerate(counts) if count >= min(usual[0][0], 3))
    return Header(place + 1 if _unlike_the_rest(top[place], top[place + 1 :]) else 0)


def _known(record: Record, wanted: frozenset[str]) -> int:
    cells = [cell for cell in map(trimmed, record[:500]) if cell]
    names = {cell: name_of(cell[:200]) for cell in cells}
    count = len(
        {n for c, n in names.items() if n in KNOWN_NAMES or (wanted and squeezed(c) in wanted)}
    )
    # "r2,Status" is a run that names a brand.
    return 0 if count == 1 and has_digit(cells[0]) and squeezed(cells[0]) not in wanted else count


def _may_be_id(text: str) -> bool:
    return len(text.split()) == 1 or (has_digit(text) and len(text.split()) < 4)


def _is_quick_row(top: Sequence[Record], place: int, wanted: frozenset[str]) -> bool:
    """Whether a row with one word that could be a heading, as "run,A|B" has, lists brands."""
    record = top[place]
    if filled(record) != 2 or wanted & set(map(squeezed, record)):
        return False
    names = {trimmed(name).casefold() for name in record[1].split("|")} - {""}
    if len(names) > 1:
        return not all(name.startswith("brand") for name in names)
    below = (row[1] for row in top[place + 1 :] if len(row) > 1 and row != record)
    return any(trimmed(name).casefold() in names for cell in below for name in cell.split("|"))


def _unlike_the_rest(record: Record, rest: Sequence[Record]) -> bool:
    """Whether unfamiliar words are headings: none is a number, a list or a value met below."""
    cells = [cell for cell in map(trimmed, record) if cell]
    below = [row for row in rest if filled(row)]
    if not below or has_digit(cells[0]) or any("|" in cell or is_number(cell) for cell in cells):
        return False
    values = {trimmed(part).casefold() for r in below for cell in r for part in cell.split("|")}
    if any(cell.casefold() in values for cell in cells):
        return False
    if _holds_text(below) and all(map(is_label, cells)) and not any(map(is_question, cells)):
        return not any(map(is_statement, cells))
    if len(cells) == 2:
        return len(below) > 1 and all(has_digit(row[0]) for row in below)
    return sum(len(row) == len(record) for row in below) * 5 >= len(below) * 4


def _holds_text(body: Sequence[Record]) -> bool:
    """Whether rows start with questions or end in prose, which quick rows never do."""
    rows = [[trimmed(cell) for cell in record] for record in body[:10] if filled(record) > 1]
    lasts = [row[-1] for row in rows if "|" not in row[-1][:PROSE]]
    asks = mostly(is_question, [row[0] for row in rows]) and mostly(is_statement, lasts)
    return asks or (len(lasts) * 2 > len(rows) and are_prose(lasts))


def is_quick(top: Sequence[Record], header: Header, wanted: frozenset[str]) -> bool:
    body = [record for record in top[header.row :] if filled(record)]
    piped = any("|" in cell for record in body for cell in record)
    if _holds_text(body):
        return False
    if not header.row:
        return not _is_headless_table(body, piped)
    cells = [trimmed(cell) for cell in top[header.row - 1]] if header.row <= len(top) else []
    if filled(cells) != 2 or filled(cells[:2]) != 2 or wanted & set(map(squeezed, cells)):
        return False
    first, second = cells[:2]
    if name_of(first) in KNOWN_NAMES and not fills("run", first):
        return False
    if name_of(second) in KNOWN_NAMES:
        return fills("brands", second) or (piped and fills("entity", second))
    return any(truth(trimmed(row[1])) is None for row in body if filled(row[1:2]))


def _is_headless_table(body: Sequence[Record], piped: bool) -> bool:
    rows = [record for record in body if filled(record) > 1]
    if len(rows) < 2 or len({len(record) for record in rows}) > 1:
        return False
    thirds = [record[2] for record in rows if filled(record[2:3])]
    if len(thirds) < len(rows) or any("|" in record[1] for record in rows):
        return False
    if any(is_number(trimmed(cell)) for cell in rows[0][1:]):
        return True
    spaced = all(cell.startswith(" ") for cell in thirds)  # as in "Acme, Inc."
    return not spaced and (piped or len({record[0] for record in rows}) < len(rows))
