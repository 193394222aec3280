"""Lists that stand one to a line, or in the rows or columns of a sheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from askagain.ingest.cell_words import is_number, trimmed
from askagain.ingest.files.grid import Record, filled, is_comment
from askagain.ingest.ledger import quoted
from askagain.ingest.pasted.items import LABEL, ItemReader, Typed, unquoted, with_colon
from askagain.ingest.pasted.labels import has_digit, is_day, is_engine, is_label_of_list
from askagain.ingest.roles import fills, squeezed, suits
from askagain.ingest.tables.list_cells import LEGAL_FORMS

_LOOKED_AT = 200  # rows
_CAPTION = r"(?i)totals?$|(exported|generated|downloaded)\b"
_NUMBERED = r"((?:r|run ?)?\d{1,6})[.)](?: +|$)"
_EXAMPLE = "Write each run as an id, a comma, then brands with | between them: r1,Acme|Beta."


class Row(NamedTuple):
    number: int
    cells: Record


def lists_in_rows(records: Sequence[Record], separator: str, read: ItemReader) -> list[Typed]:
    rows = _without_clutter(records, read)
    if separator == "\t" and _are_in_columns([row.cells for row in rows[:_LOOKED_AT]], read):
        return _from_columns(rows, read)
    top = [row.cells for row in rows[:_LOOKED_AT] if filled(row.cells)]
    if _have_marked_labels([separator.join(cells) for cells in top]):
        rows = [Row(n, _label_and_rest(separator.join(cells))) for n, cells in rows]
        keys: dict[str, int] = {"label": 0}
    elif len(top) > 1 and all(map(_ends_in_id, top, range(1, len(top) + 1))):
        rows = [Row(n, [own[-1], *own[:-1]]) for n, c in rows if (own := list(filter(trimmed, c)))]
        keys = {"label": 0}
    else:
        keys = _key_columns(top, separator)
    read.has_bars = any("|" in cell for cells in top for cell in cells)
    lists = []
    for number, cells in _run_rows(rows, keys, read):
        said = {key: trimmed("".join(cells[at : at + 1])) for key, at in keys.items()}
        rest = cells[len(keys) :]
        one = Typed(said.get("label", "").strip('#*:" ') or said.get("label", ""), number)
        one.engine, one.day = said.get("engine", ""), said.get("day", "")
        if separator == "\t" and filled(rest) > 1:
            one.items = read.each([name for cell in rest for name in cell.split("|")], number)
        else:
            read.fill(one, _joined(rest, separator))
        lists.append(one)
    return lists


def _joined(cells: Record, separator: str) -> str:
    if filled(cells) < 2:
        return trimmed("".join(cells))
    while not trimmed(cells[-1]):
        cells.pop()
    # Restore the quotes that CSV parsing removed from cells that contain the separator.
    return trimmed(
        separator.join(f'"{c}"' if separator in c and '"' not in c else c for c in cells)
    )


def _without_clutter(records: Sequence[Record], read: ItemReader) -> list[Row]:
    rows = []
    for number, cells in enumerate(records, 1):
        named = [cell for cell in cells[:3] if trimmed(cell)]
        if named and (is_comment(cells) or cells[0].startswith("sep=")):
            read.drop(number, "comment", cells)
        elif 0 < len(named) < 3 and not has_digit(named[0]) and _are_headings(named):
            read.drop(number, "headings", cells)
        else:
            rows.append(Row(number, cells[0].split("\t") if len(cells) == 1 else cells))
    return rows


def _are_headings(named: Record) -> bool:
    last = named[-1].partition(" ")[0] if "|" in named[-1] else named[-1]
    is_run = fills("run", named[0]) or squeezed(named[0]) in ("name", "list", "engine", "model")
    is_list = suits("brands", last) or fills("entity", last) or fills("citations", last)
    return is_list and (is_run or len(named) == 1)


def _label_and_rest(line: str) -> Record:
    line = with_colon(trimmed(line))
    found = re.match(_NUMBERED, line) or re.match(LABEL, line)
    return [found[1], line[found.end() :]] if found else [line]


def _have_marked_labels(lines: Sequence[str]) -> bool:
    """Whether most lines are like "A: Acme". In "Day 1: am,Acme|Birch" the colon is in an id."""

    def is_marked(line: str) -> bool:
        label, *rest = _label_and_rest(line)
        is_in_id = re.match(r"(?>[^|]*?,\S).*\|", "".join(rest)) or "\t" in line.strip()
        return bool(rest) and not re.search("[,;]", label) and not is_in_id and not is_day(label)

    return sum(map(is_marked, lines)) * 2 > len(lines)


def _ends_in_id(cells: Record, number: int) -> bool:
    """Whether the last cell is a run id: its row's `number`, or a label such as "Run 2"."""
    first, *_, last = [*filter(None, map(trimmed, cells))] * 2
    is_id = last == str(number) or re.fullmatch(r"(?i)(r|run) ?\d+", last)
    return bool(is_id) and not is_label_of_list(first)


def _key_columns(top: Sequence[Record], separator: str) -> dict[str, int]:
    """The indices of the leading columns that hold a day, an engine or a label."""
    rows = [list(map(trimmed, cells)) for cells in top if len(cells) > 1]
    rows = [row for row in rows if not re.match(_CAPTION, row[0])] or rows
    tests = {"day": is_day, "engine": is_engine, "label": is_label_of_list}
    keys: dict[str, int] = {}
    for at in range(3):
        column = [row[at] if at < len(row) else "" for row in rows if at or row[0]]
        later = {cell.casefold() for row in rows for cell in row[at + 1 :]}
        fitting = (
            key
            for key, test in tests.items()
            if key not in keys and column and sum(map(test, column)) > 0.6 * len(column)
            if (key != "engine" or not any(map(is_engine, later)))
            and (key != "label" or not keys or not any(map(is_engine, column)))
            if not at or key != "label" or all(map(has_digit, column))
        )
        if key := next(fitting, None):
            keys[key] = at
        elif not at and _precede_lists(rows, separator):
            keys["label"] = 0
        else:
            break
    return keys


def _precede_lists(rows: Sequence[Record], separator: str) -> bool:
    """Whether the first cells are free-form labels, judged mainly by the cells after them."""
    if not rows or any("|" in row[0] or squeezed(row[1]) in LEGAL_FORMS for row in rows):
        return False
    marks = "[|]" if separator == "," else "[|,;]"
    is_parted = any(re.search(marks, cell) for row in rows for cell in row[1:])
    are_alike = len({_pattern(row[0]) for row in rows}) == 1 < len({r[0] for r in rows})
    has_keys = all(is_day(row[1]) or is_engine(row[1]) for row in rows)
    return is_parted or are_alike or has_keys


def _run_rows(rows: list[Row], keys: dict[str, int], read: ItemReader) -> list[Row]:
    """The rows that are runs. Without ids, a blank row between two runs is a run with no brands."""
    full = [at for at, row in enumerate(rows) if filled(row.cells)]
    if keys:
        lists = [at for at in full if _may_list(rows[at].cells)] or full
        last = [rows[at].cells for at in lists[-_LOOKED_AT:]]
        forms = {_pattern(cells[0]) for cells in last if len(cells) > 1} - {""}
        if len(forms) == 2 and lists[2:] and not has_digit(rows[lists[0]].cells[0]):
            lists = lists[has_digit(rows[lists[1]].cells[0]) and not _has_bars(rows[lists[0]]) :]
    else:
        lists, forms = full, set()
    is_spaced = all(at + 1 not in set(full[:50]) for at in full[:50])
    kept = []
    for at, (number, cells) in enumerate(rows):
        is_inside = bool(lists) and lists[0] <= at <= lists[-1]
        if not filled(cells):
            if keys or not is_inside or (is_spaced and len(cells) < 2 and cells != [""]):
                read.drop(number, "blank row", cells)
                continue
        elif keys and not (is_inside and len(cells) > 1 and trimmed(cells[0])):
            label = trimmed(cells[0])
            is_id = _pattern(label) in forms or (is_label_of_list(label) and label[-1].isdecimal())
            is_bare_id = filled(cells) == 1 and (is_id or not forms or is_engine(label))
            if is_inside and not is_bare_id:
                message = f"{quoted(label)} has no comma or tab between a run id and its brands."
                message = message if label else "This line has no run id."
                raise read.ledger.error("quick_row", message, _EXAMPLE, number)
            if not is_bare_id:
                read.drop(number, "title or footer", cells)
                continue
        kept.append(Row(number, cells))
    return kept


def _pattern(label: str) -> str:
    return re.sub(r"\d+", "0", trimmed(label).casefold())


def _may_list(cells: Record) -> bool:
    is_caption = re.match(_CAPTION, cells[0]) or (cells[0].endswith(":") and filled(cells) < 2)
    return not is_caption and (filled(cells[1:30]) > 0 or is_label_of_list(trimmed(cells[0])))


def _has_bars(row: Row) -> bool:
    return "|" in "".join(row.cells)


def _repeats(series: Sequence[Sequence[str]]) -> int:
    own = [[trimmed(cell).casefold() for cell in cells if trimmed(cell)] for cells in series]
    return sum(len(cells) - len(set(cells)) for cells in own)


def _columns(rows: Sequence[Record]) -> list[Record]:
    width = max(map(len, rows), default=0)
    return [[trimmed("".join(row[at : at + 1])) for row in rows] for at in range(width)]


def _is_ranked(first: Record) -> bool:
    """Whether a sheet's first column holds ranks."""
    is_headed = first[0] in ("", "#") or fills("position", first[0]) or first[0].lower() == "no"
    return is_headed and all(re.fullmatch(r"\d{1,3}[.)=]?", cell) for cell in first[1:])


def _are_in_columns(rows: Sequence[Record], read: ItemReader) -> bool:
    rows = [row for row in rows if filled(row)]
    columns = _columns(rows)
    if len(columns) < 2 or len(rows) < 2:
        return False
    heads = [column[0] for column in columns if column[0]]
    is_keyed = all(map(is_label_of_list, columns[0][1:]))
    if _is_ranked(columns[0]) or (all(map(is_label_of_list, heads)) and not is_keyed):
        return len(heads) > 1
    if is_keyed and not (read.is_compared and all(map(is_number, columns[0]))):
        return False
    if any(re.search(r"[|;]|, [A-Z]\w{3}", cell) for column in columns for cell in column):
        return False
    # Names rarely repeat within a list, so the lists run in the direction with fewer repeats.
    across, down = _repeats(rows), _repeats(columns)
    return across > down or (across == down and read.is_compared and len(rows) > len(columns))


def _from_columns(rows: Sequence[Row], read: ItemReader) -> list[Typed]:
    for number, cells in rows:
        if not filled(cells):
            read.drop(number, "blank row", cells)
    rows = [row for row in rows if filled(row.cells)]
    columns = _columns([row.cells for row in rows])
    is_headed = _is_ranked(columns[0])
    places = columns.pop(0) if is_headed or all(map(is_number, columns[0])) else []
    is_named = is_headed or all(is_label_of_list(column[0]) for column in columns if column[0])
    lists = []
    for column in filter(any, columns):
        one = Typed(column[0].strip('#*:" ') if is_named else "", rows[0].number)
        for at in range(is_named, len(rows)):
            items = read.each([unquoted(column[at])], rows[at].number)
            place = int(float(places[at].rstrip(")="))) if places else None
            one.items += [item._replace(number=place or item.number) for item in items]
        lists.append(one)
    return lists
