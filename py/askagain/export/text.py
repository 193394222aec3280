"""Results for a terminal."""

import textwrap
import unicodedata
from collections.abc import Sequence

from askagain.export.selection import chosen_tables, setting_words
from askagain.model.result import Notice, Result
from askagain.model.table import Column, Row, Table
from askagain.model.wording import cell_words, counted, shown_columns

_LINE = 100
_MOST_ROWS = 30
_WIDEST_CELL = 48
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def to_text(result: Result, table: str | None = None) -> str:
    """The whole view with long tables cut short, or the named table in full."""
    parts = [_heading(result.title, "=")]
    if result.needs:
        parts.append(_paragraph(str(result.needs)))
    if table is None:
        parts += [*map(_paragraph, result.summary), _figures(result), *_blocks(result)]
    else:
        parts.append(_table(chosen_tables(result, table)[0], whole=True))
    settings = [setting_words(key, value) for key, value in result.method.items()]
    if settings:
        parts.append(_heading("Settings") + "\n" + _paragraph(", ".join(settings)))
    if table is None:
        parts.append(_bullets("How this is calculated", result.how))
        parts.append(_bullets("What this cannot show", result.limits))
    parts.append(_bullets("Warnings", [str(problem) for problem in result.problems]))
    return "\n\n".join(filter(None, parts)) + "\n"


def printable(text: str) -> str:
    """One line without control characters, which could otherwise command the terminal."""
    if text.isprintable():
        return text
    return "".join(" " if mark.isspace() else "\ufffd" if _unsafe(mark) else mark for mark in text)


def _unsafe(mark: str) -> bool:
    return mark in _DIRECTION_MARKS or unicodedata.category(mark) in ("Cc", "Cs")


def _blocks(result: Result) -> list[str]:
    parts, others = [], []
    for block in result.blocks:
        if isinstance(block, Notice):
            lead = "Warning:" if block.tone == "warning" else ""
            parts.append(_paragraph(" ".join(filter(None, [lead, block.heading, block.text]))))
        elif isinstance(block, Table) and (block.folded or block.on_request):
            others.append(f"--table {block.name}: {block.title} ({counted(len(block), 'row')})")
        elif isinstance(block, Table):
            parts.append(_table(block, whole=False))
    return [*parts, _bullets("More tables", others, "  ")]


def _heading(title: str, rule: str = "-") -> str:
    title = printable(title)
    return f"{title}\n{rule * min(_width(title), _LINE)}"


def _paragraph(text: str, lead: str = "") -> str:
    return textwrap.fill(
        printable(text),
        _LINE,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _bullets(title: str, items: Sequence[str], lead: str = "- ") -> str:
    return "\n".join([_heading(title), *(_paragraph(one, lead) for one in items)]) if items else ""


def _figures(result: Result) -> str:
    rows = [[printable(text) for text in (f.label, f.value, f.detail)] for f in result.figures]
    return "\n".join(f"  {line}" for line in _aligned(rows, [False, True, False]))


def _table(table: Table, *, whole: bool) -> str:
    columns = shown_columns(table.columns)
    shown = len(table) if whole else min(len(table), _MOST_ROWS)
    rows = (table.row(index) for index in range(shown))
    body = [[_cell(column, row, whole) for column in columns] for row in rows]
    lines = [_heading(table.title)]
    if body:
        right = [column.kind not in ("text", "list", "date", "flag") for column in columns]
        lines += _aligned([*_column_heads(columns, body), *body], right)
    else:
        lines.append("No rows.")
    if shown < len(table):
        lines.append(f"… {shown:,} of {len(table):,} rows. For all, add --table {table.name}")
    return "\n".join([*lines, *([_paragraph(table.note)] if table.note else [])])


def _column_heads(columns: Sequence[Column], body: list[list[str]]) -> list[list[str]]:
    """Long labels wrap over narrow columns, so that more tables fit the screen."""
    labels = [
        textwrap.wrap(
            printable(column.label),
            max(10, *map(_width, cells)),
            break_long_words=False,
            break_on_hyphens=False,
        )
        for column, cells in zip(columns, zip(*body, strict=True), strict=True)
    ]
    height = max(map(len, labels))
    padded = [[""] * (height - len(label)) + label for label in labels]
    return [list(line) for line in zip(*padded, strict=True)]


def _cell(column: Column, row: Row, whole: bool) -> str:
    text, interval = map(printable, cell_words(column, row))
    if column.caption and not whole:
        interval = ""  # a caption is prose, and would double the table's width
    if not whole and len(text) > _WIDEST_CELL:
        text = text[: _WIDEST_CELL - 1] + "…"
    return f"{text} [{interval}]" if interval else text


def _aligned(rows: list[list[str]], right: list[bool]) -> list[str]:
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]

    def padded(text: str, width: int, to_right: bool) -> str:
        gap = " " * (width - _width(text))
        return gap + text if to_right else text + gap

    return ["  ".join(map(padded, row, widths, right)).rstrip() for row in rows]


def _width(text: str) -> int:
    """Terminal columns: East Asian characters take two, and accents none."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(mark) in "WF")
        for mark in text
        if unicodedata.category(mark) not in ("Mn", "Me", "Cf")
    )
