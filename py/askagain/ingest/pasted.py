"""Reads two or more lists from pasted text: by line, by block or by spreadsheet column."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from askagain.ingest.cell_words import is_nothing, trimmed
from askagain.ingest.tables.list_cells import BadList, guess_separator, names_in
from askagain.model.problem import InputError, Problem

MOST_LISTS = 20
MOST_ITEMS = 500
MOST_CHARACTERS = 500_000

_EXAMPLE = "Put one list on each line, as in “Engine A: Acme, Birch, Cedar”."
_NUMBER = r"#?(\d{1,3})(?:=?[.):]\s+|=\s+|[.)](?=[^\W\d])(?![a-z0-9]+\b)|[.)]?\t)"
_BULLET = r"[-*•–]\s+"
_NAME = r"([^:|\t\[{]{1,80}):(?!//|\d+(?:[/,;|]|$))\s*"
_KEY = r"([^,;|\t]+)[,;\t]"
_HEADER = r"(?i)(name|list|engine|model|run[ _]?id|run|id) ?[,;\t] ?(brands|items|domains|urls)"
_RANK_HEADINGS = ("", "#", "no", "no.", "rank", "position", "place")


class Item(NamedTuple):
    text: str
    number: int | None
    row: int


@dataclass
class Pasted:
    """One list as it was typed. The name is empty where none was given."""

    name: str
    row: int
    items: list[Item] = field(default_factory=list)

    @property
    def numbered(self) -> bool:
        return any(item.number is not None for item in self.items)


class _Line(NamedTuple):
    row: int
    text: str
    after_blank: bool


def fault(message: str, remedy: str, row: int | None = None) -> InputError:
    return InputError(Problem(message, remedy, file="Lists", row=row))


def read_lists(text: str) -> tuple[list[Pasted], str]:
    """The lists, each with a name of its own, and in words how they were laid out."""
    if len(text) > MOST_CHARACTERS:
        message = f"The text is over {MOST_CHARACTERS:,} characters long."
        raise fault(message, "Open it as a file of runs instead.")
    raw = re.split(r"\r\n?|\n", text.lstrip("\ufeff"))
    lines = [
        _Line(at + 1, line, at == 0 or not trimmed(raw[at - 1]))
        for at, line in enumerate(raw)
        if trimmed(line)
    ]
    if len(lines) > MOST_LISTS * (MOST_ITEMS + 1):
        raise fault(f"The text has {len(lines):,} lines.", "Open it as a file of runs instead.")
    if lines and re.fullmatch(_HEADER, trimmed(lines[0].text)):
        lines = lines[1:]
    if _is_grid(lines):
        lists, layout = _from_grid(lines)
    elif _is_blocks(lines):
        lists, layout = _from_blocks(lines), "blocks with one item on each line"
    else:
        lists, layout = _from_lines(lines), "one list on each line"
    for number, one in enumerate(lists, 1):
        one.name = one.name or f"List {number}"
    _check(lists)
    return lists, layout


def _check(lists: Sequence[Pasted]) -> None:
    if len(lists) < 2:
        found = "There is only one list" if lists else "There are no lists"
        raise fault(f"{found}, and a comparison needs two.", _EXAMPLE)
    if len(lists) > MOST_LISTS:
        message = f"There are {len(lists):,} lists, and at most {MOST_LISTS} can be compared here."
        raise fault(message, "Open them as a file of runs instead.", lists[MOST_LISTS].row)
    names = set()
    for one in lists:
        if one.name in names:
            raise fault(f"Two lists are called “{one.name}”.", "Rename one of them.", one.row)
        names.add(one.name)
        if len(one.items) > MOST_ITEMS:
            message = f"“{one.name}” has {len(one.items):,} items, and the limit is {MOST_ITEMS}."
            raise fault(message, "Shorten the list.", one.items[MOST_ITEMS].row)
        for item in one.items if one.numbered else ():
            if item.number is None:
                raise fault(
                    f"“{item.text}” has no number, though other items of “{one.name}” do.",
                    "Number every item or none. To start a list, end its name with a colon.",
                    item.row,
                )


def _items(texts: Sequence[str], row: int) -> list[Item]:
    found = []
    for text in map(trimmed, texts):
        mark = re.match(f"{_NUMBER}|{_BULLET}", text)
        name = trimmed(text[mark.end() if mark else 0 :].replace("**", ""))
        if name and not is_nothing(name):
            found.append(Item(name, int(mark[1]) if mark and mark[1] else None, row))
    return found


def _split(text: str, row: int) -> list[Item]:
    """The items of a list that stands on one line."""
    if re.match(_NUMBER, text := trimmed(text)):
        text = re.sub(r"[,;|]?\s+(?=\d{1,3}[.)]\s)", "|", text)
    try:
        return _items(names_in(text, guess_separator([text])), row)
    except BadList:
        remedy = "Close its brackets and quotes, or write the names with commas between them."
        raise fault("This starts like a list in brackets, but is not one.", remedy, row) from None


def _from_lines(lines: Sequence[_Line]) -> list[Pasted]:
    texts = [line.text.lstrip() for line in lines]
    # In `name,a|b` the first comma ends a name, but only where every line has that shape.
    keyed = any("|" in text or "\t" in text for text in texts) and all(
        re.match(_KEY, text) and not re.match(_NAME, text) for text in texts
    )
    # Where bars part the items, a comma belongs to a name.
    barred = keyed and any("|" in text for text in texts)
    lists = []
    for line, text in zip(lines, texts, strict=True):
        named = re.match(_KEY if keyed else _NAME, text)
        rest = trimmed(text[named.end() if named else 0 :])
        if keyed and re.fullmatch(r'"[^"]*"', rest):
            rest = rest[1:-1]
        items = _items(rest.split("|"), line.row) if barred else _split(rest, line.row)
        lists.append(Pasted(_name(named[1]) if named else "", line.row, items))
    if lists and all(not one.name and len(one.items) == 1 for one in lists):
        raise fault(
            "Each line has a single item, so this looks like one list.",
            "Leave a blank line between two lists, or put each list on one line with commas.",
            lists[-1].row,
        )
    return lists


def _name(text: str) -> str:
    return trimmed(text).strip('#*:" ')


def _is_heading(text: str) -> bool:
    return bool(re.fullmatch(r".+:\**|#+ .+", trimmed(text)))


def _is_marked(text: str) -> bool:
    return bool(re.match(f"{_NUMBER}|{_BULLET}", trimmed(text)))


def _is_blocks(lines: Sequence[_Line]) -> bool:
    texts = [trimmed(line.text) for line in lines]
    if any(_is_marked(text) and not re.search(r"[\s,;|]\d{1,3}[.)]\s", text) for text in texts):
        return True
    if all(re.match(_NAME, text) for text in texts):
        return False
    if any(map(_is_heading, texts[:-1])):
        return True
    several = sum(len(_split(text, line.row)) > 1 for text, line in zip(texts, lines, strict=True))
    return any(line.after_blank for line in lines[1:]) and 2 * several <= len(lines)


def _from_blocks(lines: Sequence[_Line]) -> list[Pasted]:
    lists: list[Pasted] = []
    for at, line in enumerate(lines):
        items, following = _items([line.text], line.row), lines[at + 1 : at + 2]
        last = lists[-1].items[-1].number if lists and lists[-1].items else None
        number = items[0].number if items else None
        # An unmarked line names the numbered or bulleted list that starts under it.
        opens = any(re.match(rf"#?1\D|{_BULLET}", trimmed(other.text)) for other in following)
        opens = opens and (line.after_blank or not following[0].after_blank)
        if not _is_marked(line.text) and (opens or _is_heading(line.text)):
            lists.append(Pasted(_name(line.text), line.row))
            continue
        if last is not None and number is not None:
            taken = any(item.number == number for item in lists[-1].items)
            starts = taken and (line.after_blank or number == 1 < last)
        else:
            starts = not lists or (line.after_blank and bool(lists[-1].items))
        if starts:
            lists.append(Pasted("", line.row))
        ends = all(other.after_blank or _is_heading(other.text) for other in following)
        lists[-1].items += _split(line.text, line.row) if ends and not lists[-1].items else items
    return lists


def _cells(line: _Line) -> list[str]:
    try:
        return [trimmed(cell) for cell in next(csv.reader([line.text], delimiter="\t"))]
    except csv.Error:
        raise fault("This row cannot be read as cells.", _EXAMPLE, line.row) from None


def _is_grid(lines: Sequence[_Line]) -> bool:
    """Tabs make a grid, unless they only follow a list's name or an item's number."""
    if not lines or "\t" not in lines[0].text.lstrip(" "):
        return False
    rows = [_cells(line) for line in lines]
    if max(map(len, rows)) > 2:
        return True
    ends = [row[1] for row in rows if len(row) > 1 and row[1]]
    listed = sum(len(_split(end, lines[0].row)) > 1 for end in ends)
    return 2 * listed <= len(ends) and not _is_marked(lines[0].text)


def _repeats(series: Sequence[Sequence[str]]) -> int:
    filled = [[cell.casefold() for cell in cells if cell] for cells in series]
    return sum(len(cells) - len(set(cells)) for cells in filled)


def _from_grid(lines: Sequence[_Line]) -> tuple[list[Pasted], str]:
    rows = [_cells(line) for line in lines]
    width = max(map(len, rows))
    if width > MOST_ITEMS + 1 or len(rows) > MOST_ITEMS + 1:
        raise fault(f"A list can have at most {MOST_ITEMS} items.", "Copy fewer cells.")
    columns = [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]
    ranks = [re.fullmatch(r"(\d{1,3})[.)=]?", cell) for cell in columns[0]]
    ranked = all(ranks[1:]) and bool(ranks[0] or columns[0][0].casefold() in _RANK_HEADINGS)
    # A list does not repeat itself, which tells lists in rows from lists in columns.
    across = len(rows) == 2 or _repeats(columns) > _repeats(rows)
    if not ranked and width > 2 and (across or all(map(_is_heading, columns[0]))):
        named = _are_names(columns[0], columns[1:])
        lists = [
            Pasted(_name(row[0]) if named else "", line.row, _items(row[named:], line.row))
            for row, line in zip(rows, lines, strict=True)
        ]
        return lists, f"spreadsheet rows{', named in the first column' if named else ''}"
    columns = [column for column in columns[ranked:] if any(column)]
    heads = [column[0] for column in columns]
    named = not ranks[0] if ranked else _are_names(heads, [column[1:] for column in columns])
    lists = []
    for column in columns:
        items = [
            item._replace(number=int(rank[1])) if ranked and rank else item
            for cell, line, rank in list(zip(column, lines, ranks, strict=True))[named:]
            for item in _items([cell], line.row)
        ]
        lists.append(Pasted(_name(column[0]) if named else "", lines[0].row, items))
    return lists, f"spreadsheet columns{', named in the first row' if named else ''}"


def _are_names(heads: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Leading cells name the lists, unless one of them turns up again as an item."""
    items = {cell.casefold() for cells in body for cell in cells if cell}
    recurs = _repeats([heads]) or any(head.casefold() in items for head in heads)
    return not (recurs or any(map(_is_marked, heads)))
