"""Text without a table's headings: lists of names as people type them, or in whole answers."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from askagain.answers.lists import mark_of
from askagain.ingest import contents
from askagain.ingest.cell_words import trimmed
from askagain.ingest.files.grid import Cell, Grid, Record, check_size, most_rows
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.pasted.answer import Line, is_heading, lines_of, list_lines
from askagain.ingest.pasted.items import LABEL, ItemReader, Typed, settled, with_colon
from askagain.ingest.pasted.labels import is_engine, is_label_of_list
from askagain.ingest.pasted.rows import lists_in_rows
from askagain.ingest.roles import fills

QUICK_ROLES = {"run": "Run", "brands": "Brands"}
LONGEST_ANSWERS = 500_000  # characters; a longer text is taken to have a list on each line
_LONGEST_LABEL = 80
_SOURCES = r"(?i)sources?|citations?|references?|quellen|related|answer from \w+"


def lists_grid(
    text: str | None, records: Callable[[], Iterator[Record]], separator: str, read: ItemReader
) -> Grid:
    """A row for each list. `text` is None for a workbook, or if too long for pasted answers."""
    ledger = read.ledger
    text = text and "\n".join(map(with_colon, text.split("\n")))
    lines = lines_of(text, as_typed=read.addresses) if text else []
    if separator != "|" and not _is_blocks(lines, read):
        lists = lists_in_rows(_limited(records(), ledger), separator, read)
    elif rows := _table_of_lists(lines):
        lists = lists_in_rows(rows, "\t", read)
    else:
        lists = _without_asides(_from_blocks(list_lines(lines), read), read)
        used = {row for one in lists for row in (one.row, *(item.row for item in one.items))}
        for line in lines_of(text or "", as_typed=True):
            if line.row not in used and re.search(r"\w", line.text):
                read.drop(line.row, "no part of a list", [line.text])
    for parted in dict.fromkeys(settled([one.items for one in lists if one.items])):
        remedy = "To keep such a name whole, put it in double quotes."
        ledger.warn("parted_name", f"{quoted(parted)} was read as two brands.", remedy)
    _refuse_other_text(lists, read)
    ledger.rows_read += len(lists)
    return _grid(lists, read)


def _limited(records: Iterator[Record], ledger: Ledger) -> list[Record]:
    """Blank rows count towards the limit of rows, but not of runs."""
    found: list[Record] = []
    room = most_rows(headings=())
    for record in records:
        is_filled = any(record)
        found.append(record if is_filled else record[:1])
        check_size(len(found), 1, ledger)
        if (room := room - is_filled) < 0:
            raise ledger.too_many_runs()
    return found


def _refuse_other_text(lists: Sequence[Typed], read: ItemReader) -> None:
    names = [item.text for one in lists[:200] for item in one.items]
    is_name = contents.is_label if not read.addresses else bool
    if names and not contents.mostly(is_name, names, 0.5):
        raise read.ledger.error(
            "no_runs",
            f"This holds no table of AI answers, and no lists of names: it has {quoted(names[0])}.",
            "Put one list on each line, as in “Run 1: Acme, Birch”, or give the table headings.",
            next(one.row for one in lists if one.items),
        )


def _grid(lists: Sequence[Typed], read: ItemReader) -> Grid:
    labels = [one.label for one in lists]
    engines = [one.engine for one in lists]
    if not any(engines) and len(set(labels)) < len(labels) and all(map(is_engine, labels)):
        engines, labels = labels, [""] * len(lists)
    if read.is_compared:
        names = (label or one.day or one.engine for label, one in zip(labels, lists, strict=True))
        labels = [name or f"List {n}" for n, name in enumerate(names, 1)]
    elif not any(labels) and len(set(engines)) == len(engines):
        labels, engines = engines, []  # one answer from each, to be compared as runs
    columns: dict[str, Sequence[Cell]] = {"Run": labels}
    columns["Brands"] = [
        tuple(item.text for item in one.items) if one.cell is None else one.cell for one in lists
    ]
    if any(item.number is not None for one in lists for item in one.items):
        columns["Position"] = [_positions(one, read.ledger) for one in lists]
    keys = {"Engine": engines, "Date": [one.day for one in lists]}
    columns |= {heading: cells for heading, cells in keys.items() if any(cells)}
    return Grid(columns, [one.row for one in lists])


def _positions(one: Typed, ledger: Ledger) -> tuple[str, ...]:
    if all(item.number is None for item in one.items):
        return ()
    if bare := next((item for item in one.items if item.number is None), None):
        message = f"{quoted(bare.text)} has no number, though other items of its list do."
        remedy = "Number every item or none. To start a list, end its name with a colon."
        raise ledger.error("quick_row", message, remedy, bare.row)
    return tuple(str(item.number) for item in one.items)


def _table_of_lists(lines: Sequence[Line]) -> list[Record]:
    """A Markdown table with a column for each list, as a spreadsheet would give it."""
    rows = [line.text.strip().strip("|").split("|") for line in lines if line.block.cells]
    is_all = rows and len(rows) >= len(lines) - 1
    return rows if is_all and sum(is_label_of_list(trimmed(c)) for c in rows[0]) > 1 else []


def _is_marked(text: str) -> bool:
    return bool(mark_of(text)[1])


def _is_described(text: str) -> bool:
    return bool(re.match(r"[^,;|]+(?::| [-–—])\** [a-z]+ ", text))


def _holds_names(text: str, read: ItemReader) -> bool:
    """Whether the text has several names, as opposed to one name and its description."""
    items = read.in_line(text, 0)
    return len(items) > 1 and not any(re.match("[a-z]+ ", item.text) for item in items)


def _is_blocks(lines: Sequence[Line], read: ItemReader) -> bool:
    """Whether items stand one to a line."""
    texts = [trimmed(line.text) for line in lines]
    if not texts or sum("\t" in text for text in texts) * 2 > len(texts):
        return False
    marked = [line.block.content for line in lines if line.block.kind in ("item", "header")]
    if any(not re.search(r"\w[^\w\n]{0,9}[\s,;|]\d{1,3}[.)]\s", text) for text in marked):
        # In “1. Acme, Birch” the number is a run's.
        lists = sum(_holds_names(t, read) and not re.search(r"\*\*|:| [-–—] ", t) for t in marked)
        return lists * 2 < len(marked) or len(marked) * 2 < len(texts)
    labels = [re.match(LABEL, text) for text in texts]
    # In "Acme: best for teams" the colon opens a description, and not a list.
    if all(labels) and not all(re.search(r":\** [a-z]+ [a-z]", text) for text in texts):
        return False
    if len({line.after_blank for line in lines}) > 1 and all(map(_is_described, texts)):
        return True
    several = sum(bool(re.search("[,;|、，]| > ", text)) for text in texts)
    if any(map(is_heading, texts[:-1])) and not any(re.match(r"\S[^\s,]*+,.*\|", t) for t in texts):
        return 2 * several <= len(lines)
    is_parted = any(line.after_blank for line in lines[1:]) and not fills("brands", texts[0])
    is_parted |= read.is_compared and not several
    return is_parted and 2 * several <= len(lines) - len(lines) // 3


def _from_blocks(lines: Sequence[Line], read: ItemReader) -> list[Typed]:
    lists: list[Typed] = []
    for at, line in enumerate(lines):
        items, following = read.each([line.text], line.row), lines[at + 1 : at + 2]
        last = lists[-1].items[-1].number if lists and lists[-1].items else None
        number = items[0].number if items else None
        is_marked = _is_marked(line.text)
        # An unmarked line names the numbered or bulleted list that starts under it.
        opens = any(o.role == "item" and o.block.number in (1, None) for o in following)
        opens = opens and (line.after_blank or not following[0].after_blank)
        opens = opens and len(read.in_line(line.text, line.row)) < 2
        if not is_marked and (opens or is_heading(line.text)):
            title = line.text.strip('#*:" ')
            lists.append(Typed(title if len(title) <= _LONGEST_LABEL else "", line.row))
            continue
        said = None if is_marked else re.match(LABEL, trimmed(line.text))
        rest = trimmed(line.text)[said.end() :] if said else ""
        if said and (is_engine(said[1]) or (line.after_blank and _holds_names(rest, read))):
            lists.append(Typed(said[1].strip('#*:" '), line.row, read.in_line(rest, line.row)))
            continue
        if last is not None and number is not None:
            taken = any(item.number == number for item in lists[-1].items)
            starts = taken and (line.after_blank or number == 1 < last)
        else:
            starts = not lists or (line.after_blank and bool(lists[-1].items))
        if starts:
            lists.append(Typed("", line.row))
        ends = all(other.after_blank or is_heading(other.text) for other in following)
        ends &= not (number and any(other.block.number == number + 1 for other in following))
        whole = ends and not lists[-1].items and not _is_described(line.text)
        lists[-1].items += read.in_line(line.text, line.row) if whole else items
        lists[-1].is_marked |= is_marked
    return lists


def _without_asides(lists: list[Typed], read: ItemReader) -> list[Typed]:
    """Drop lists that are an answer's sources, closing advice or footer."""
    if sum(one.is_marked for one in lists) > 1:
        known = Counter(name for one in lists for name in one.names)
        kept: list[Typed] = []
        for one in lists:
            texts = [item.text for item in one.items]
            are_links = contents.are_addresses(texts) and not read.addresses
            is_source = (are_links and len(known) > len(texts)) or re.fullmatch(_SOURCES, one.label)
            is_numbered = any(item.number for item in one.items)
            follows = not is_numbered and any(i.number for last in kept[-1:] for i in last.items)
            is_aside = not one.is_marked or (follows and not one.names - kept[-1].names)
            is_aside |= not is_numbered and len(lists) > 2 and all(known[n] < 2 for n in one.names)
            if is_label_of_list(one.label) or not (is_source or is_aside):
                kept.append(one)
        lists = kept if len(kept) > 1 else lists
    labels = Counter(one.label for one in lists)
    for one in lists:  # a heading such as “Top picks” can stand over each answer
        one.label = one.label if labels[one.label] < 2 or is_label_of_list(one.label) else ""
    return lists
