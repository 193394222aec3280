"""Cells that hold several names or addresses."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from askagain.decode.json_depth import is_shallow
from askagain.ingest.cell_words import is_nothing, trimmed, truth
from askagain.ingest.files.grid import Cell
from askagain.ingest.files.json_text import whole

LIST_SEPARATORS = {
    "|": "Vertical bar",
    ";": "Semicolon",
    ",": "Comma",
    "\n": "Line break",
    "none": "None: each cell is one name",
}
NAME_KEYS = ("brand", "brand_name", "name", "entity", "vendor", "query", "title")
URL_KEYS = ("url", "uri", "link", "href", "domain")
# After a comma, these continue a company's name.
LEGAL_FORMS = frozenset(
    {"inc", "llc", "ltd", "llp", "lp", "co", "corp", "plc", "gmbh", "sa", "ag", "bv", "limited"}
)
_LONGEST_LITERAL = 1_000_000


class BadList(ValueError):
    """A cell opens like a JSON or Python list and is not one."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


def guess_separator(cells: Sequence[Cell]) -> str:
    """One separator for a column of names. A rarer mark outranks a commoner one."""
    texts = [cell for cell in cells if isinstance(cell, str) and not is_literal(cell)]
    marks = (mark for mark in "|\n;," if any(mark in text.strip() for text in texts))
    return next(marks, "|")


def names_in(cell: Cell, separator: str) -> list[str]:
    """A cell's names, trimmed. Blanks keep their places, so that positions still line up."""
    if not isinstance(cell, str):
        return list(map(trimmed, cell or ()))
    text = trimmed(cell)
    if is_nothing(text):
        return []
    if is_literal(text):
        return [_item(item, NAME_KEYS, cell) for item in _literal(cell)]
    if separator == "none":
        return [text]
    if text[0] + text[-1] in ("[]", "{}") and text.count(text[0]) == 1 and "|" not in text:
        text, separator = text[1:-1], ","
    if "\n" in text or "\r" in text:
        lines = (re.sub(r"^\s*[-*•]\s+", "", line) for line in text.splitlines())
        text = separator.join(filter(None, lines))
    if separator == ",":
        return comma_parted(text)
    return list(map(trimmed, text.split(separator)))


def comma_parted(text: str) -> list[str]:
    names: list[str] = []
    for part in re.findall(r'\s*"[^"]*"\s*(?=,|$)|[^,]+', text):
        name = trimmed(part)
        if names and name.replace(".", "").casefold() in LEGAL_FORMS:
            names[-1] += "," + part.rstrip()
        else:
            names.append(name[1:-1] if len(name) > 1 and name[0] == name[-1] == '"' else name)
    return names


def is_literal(text: str) -> bool:
    start = text[:40].lstrip()
    if start.startswith("["):
        return start[1:].lstrip().startswith(('"', "'", "{", "]", "[", "“", "‘", "null", "None"))
    return start.startswith(("('", '("', "{'", '{"')) or start in ("()", "{}", "set()")


def _literal(cell: str) -> list[Any]:
    text = trimmed(cell)
    if len(text) > _LONGEST_LITERAL or not is_shallow(text):
        raise BadList(cell)
    if text[1:].lstrip().startswith(("“", "‘")):
        text = re.sub(r"[“”]|‘|’(?=\s*[,\]])", '"', text)
    if text.startswith('{"') and text.endswith("}") and '":' not in text:  # a PostgreSQL array
        return comma_parted(text[1:-1])
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = _python_literal(text, cell)
    if isinstance(value, set):
        return sorted(value, key=str)
    if isinstance(value, dict) and value.keys().isdisjoint((*NAME_KEYS, *URL_KEYS)):
        return [key for key, said in value.items() if said and truth(str(said)) is not False]
    if isinstance(value, dict):
        return [value]
    if not isinstance(value, list | tuple):
        raise BadList(cell)
    return list(value)


def _python_literal(text: str, cell: str) -> Any:
    import ast
    import warnings

    # NumPy prints a list without commas, which Python would read as one long name.
    if re.fullmatch(r"\[(?:'[^']*'\s+)+'[^']*'\]", text):
        return re.findall(r"'([^']*)'", text)
    # Python's parser recurses on operators and subscripts, so only plain values may reach it.
    value = r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|-?\d+(?:\.\d+)?|None|True|False|set\(\)"""
    bare = re.sub(value, "0", text).replace("(", "[").replace(")", "]")
    if re.search(r"[^\s0,:\[\]{}]|[0\]}]\s*[\[0]", bare) or not is_shallow(bare):
        raise BadList(cell)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        raise BadList(cell) from None


def _item(item: Any, keys: Sequence[str], cell: str) -> str:
    if isinstance(item, dict):
        key = next((key for key in keys if key in item), None)
        if key is None:
            raise BadList(cell)
        item = item[key]
    if item is None:
        return ""
    if not isinstance(item, str | int | float):
        raise BadList(cell)
    return trimmed(whole(str(item)))


def field_in(cell: Cell, keys: Sequence[str]) -> list[str]:
    """One field of each object in a cell that holds a JSON list of objects."""
    if not isinstance(cell, str) or "{" not in cell[:20] or not is_literal(cell):
        return []
    return [
        _item(item, keys, cell) if isinstance(item, dict) and item.keys() & keys else ""
        for item in _literal(cell)
    ]


@cache
def _address_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    start = r"(?:https?://|(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}(?![^\s/|;,:?#]))"
    # Commas and semicolons also occur inside addresses: split only before another address.
    between = rf"(?<![\s|;,])(?:[|;,]*\s[\s|;,]*|[|;,]+(?={start}))"
    return re.compile(between, re.IGNORECASE), re.compile(start, re.IGNORECASE)


def address_reader() -> Callable[[Cell], tuple[str, ...]]:
    """A function from a cell to its addresses, which shares the strings that recur."""
    share = dict[str, str]().setdefault

    def addresses(cell: Cell) -> tuple[str, ...]:
        if isinstance(cell, str) and cell.startswith("http") and " " not in cell:
            parts = cell.split("|")
            if cell.count("://") == len(parts) == cell.count("|http") + 1 and " " < cell[-1] <= "~":
                return tuple(map(share, parts, parts))
        parts = list(filter(None, addresses_in(cell)))
        return tuple(map(share, parts, parts))

    return addresses


def addresses_in(cell: Cell) -> list[str]:
    """Like `names_in`, for addresses. Labels and numbering around them are left out."""
    if not isinstance(cell, str):
        return ["" if is_nothing(item) else item for item in map(trimmed, cell or ())]
    text = trimmed(cell)
    if is_nothing(text):
        return []
    if is_literal(text):
        return [_item(item, URL_KEYS, cell) for item in _literal(cell)]
    between, start = _address_patterns()
    if "](" in text:
        text = re.sub(r"\[[^\[\]]*\]\(([^\s\[]+?)\)(?=[\s|;,]|$)", r"\1", text)
    parts = [_unwrapped(part) for part in between.split(text.strip("|;,"))]
    found = [part for part in parts if start.match(part)]
    # With no address at all the text is kept, so that it shows as an unresolved citation.
    return found or names_in(text, guess_separator([text]))


def _unwrapped(part: str) -> str:
    if part[:1] + part[-1:] in ("()", "<>", '""', "''", "[]"):
        return part[1:-1]
    part = part.lstrip("[{")
    return part[:-1] if part.endswith(("]", "}")) and "[" not in part and "{" not in part else part
