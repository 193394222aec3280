"""Results for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from askagain.export.scope import result_scope
from askagain.export.selection import chosen_tables, setting_words
from askagain.model.result import Finding, Result
from askagain.model.study import Study
from askagain.model.table import Column, Row, Table
from askagain.model.wording import cell_words, counted, shown_columns
from askagain.words import sentence

_LINE = 100
_MOST_ROWS = 30
_WIDEST_CELL = 48
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def text_lines(result: Result, study: Study, table: str | None = None) -> Iterator[str]:
    """The whole view with long tables cut short, or the named table in full, a row at a time."""
    before = [_heading(result.title, "="), _paragraph(" ".join(result_scope(study, result)))]
    if result.needs:
        before.append(_paragraph(str(result.needs)))
    settings = [setting_words(key, value) for key, value in result.method.items()]
    after = [_heading("Settings") + "\n" + _paragraph(", ".join(settings))] if settings else []
    named: Iterable[str] = ()
    if table is None:
        before += [*map(_remark, result.summary), _figures(result)]
        before += [*map(_remark, result.caveats), *_blocks(result)]
        after.append(_bullets("How this is calculated", result.how))
        after.append(_bullets("What this cannot show", result.limits))
    else:
        before += map(_remark, result.remarks)
        named = chain([""], _table(chosen_tables(result, table)[0], whole=True))
    after.append(_bullets("Warnings", [str(problem) for problem in result.problems]))
    lines = chain(["\n\n".join(filter(None, before))], named, (f"\n{one}" for one in after if one))
    return (f"{line}\n" for line in lines)


def printable(text: str) -> str:
    """One line without control characters, which a terminal could take as commands."""
    if text.isprintable():
        return text
    return "".join(" " if mark.isspace() else "\ufffd" if _unsafe(mark) else mark for mark in text)


def _unsafe(mark: str) -> bool:
    return mark in _DIRECTION_MARKS or unicodedata.category(mark) in ("Cc", "Cs")


def _remark(finding: Finding) -> str:
    lead = ["Warning:"] * (finding.tone == "warning")
    lead += [f"{sentence(finding.heading)}:"] if finding.heading else []
    return _paragraph(" ".join([*lead, sentence(finding)]))


def _blocks(result: Result) -> list[str]:
    parts, others = [], []
    for block in result.blocks:
        if isinstance(block, Finding):
            parts.append(_remark(block))
        elif isinstance(block, Table) and (block.folded or block.on_request):
            others.append(f"--table {block.name}: {block.title} ({counted(len(block), 'row')})")
        elif isinstance(block, Table):
            parts.append("\n".join(_table(block, whole=False)))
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
    lines = _aligned(rows, _widths(rows, [0, 0, 0]), [False, True, False])
    return "\n".join(f"  {line}" for line in lines)


def _table(table: Table, *, whole: bool) -> Iterator[str]:
    columns = shown_columns(table.columns)
    shown = len(table) if whole else min(len(table), _MOST_ROWS)

    # Made twice, to measure and to print, since millions of rows cannot be held.
    def body() -> Iterator[list[str]]:
        for row in islice(table.rows(), shown):
            yield [_cell(column, row, whole) for column in columns]

    yield _heading(table.title)
    if shown:
        widths = _widths(body(), [0] * len(columns))
        heads = _column_heads(columns, widths)
        right = [column.kind not in ("text", "list", "date", "flag") for column in columns]
        yield from _aligned(chain(heads, body()), _widths(heads, widths), right)
    else:
        yield "No rows."
    if shown < len(table):
        yield f"… {shown:,} of {len(table):,} rows. For all, add --table {table.name}"
    if table.note:
        yield _paragraph(table.note)


def _column_heads(columns: Sequence[Column], widths: list[int]) -> list[list[str]]:
    """Long labels wrap over narrow columns, so that more tables fit the screen."""
    labels = [
        textwrap.wrap(
            printable(column.label), max(10, width), break_long_words=False, break_on_hyphens=False
        )
        for column, width in zip(columns, widths, strict=True)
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


def _widths(rows: Iterable[list[str]], least: list[int]) -> list[int]:
    for row in rows:
        least = list(map(max, least, map(_width, row)))
    return least


def _aligned(rows: Iterable[list[str]], widths: list[int], right: list[bool]) -> Iterator[str]:
    def padded(text: str, width: int, to_right: bool) -> str:
        gap = " " * (width - _width(text))
        return gap + text if to_right else text + gap

    return ("  ".join(map(padded, row, widths, right)).rstrip() for row in rows)


def _width(text: str) -> int:
    """Terminal columns: East Asian characters take two, and accents none."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(mark) in "WF")
        for mark in text
        if unicodedata.category(mark) not in ("Mn", "Me", "Cf")
    )
