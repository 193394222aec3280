"""Numbers as people read them, worded the same in every front."""

import math
import re
from collections.abc import Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from askagain.model.table import Column, Kind, Missing, Row, Value

_ABBREVIATIONS = {"ai": "AI", "aio": "AI Overview", "api": "API", "http": "HTTP"}
STANCE_WORDS = {
    "pick": "The one to choose",
    "option": "One of the options",
    "passing": "Only named",
    "against": "Advised against",
    "unclear": "Unclear",
}


def _rounded(value: float, places: int) -> Decimal:
    # Halves round up, as in a spreadsheet: 1 of 16 reads 6.3%.
    rounded = Decimal(f"{value:.10f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return rounded or abs(rounded)


def percent(share: float) -> str:
    return f"{_rounded(share * 100, 1)}%"


def whole(share: float) -> int:
    """In percent or points, without its sign."""
    return math.floor(round(abs(share) * 100, 8) + 0.5)


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"} if number % 100 not in (11, 12, 13) else {}
    return f"{number}{endings.get(number % 10, 'th')}"


def signed(change: float) -> str:
    rounded = _rounded(change * 100, 1)
    return f"{rounded:+}".replace("-", "−") if rounded else "0.0"


def points(change: float) -> str:
    return f"{signed(change)} points"


def size(change: float) -> str:
    """A margin or other chosen size, without a sign or trailing zeros."""
    return f"{worded(change * 100, 'number')} points"


def score(value: float, places: int = 4) -> str:
    return str(_rounded(value, places)).replace("-", "−")


def rate(hits: int, total: int) -> str:
    return f"{hits:,}/{total:,} ({percent(hits / total)})"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listing(words: Sequence[str], most: int = 5) -> str:
    shown = [*words[:most], f"{len(words) - most:,} more"] if len(words) > most else list(words)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def shortened(text: str, most: int) -> str:
    """On one line."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def key_words(key: str) -> str:
    return " ".join(_ABBREVIATIONS.get(word, word) for word in key.split("_"))


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%B}"


def day_span(first: date, last: date) -> str:
    """Such as “30 March to 26 April 2026”."""
    if first == last:
        return long_date(last)
    start = long_date(first) if first.year != last.year else short_date(first)
    return f"{start} to {long_date(last)}"


def span(low: float, high: float, kind: Kind) -> str:
    if kind == "change":
        return f"{signed(low)} to {signed(high)}"
    if kind == "score":
        return f"{score(low, 3)} to {score(high, 3)}"
    return f"{worded(low, kind)} to {worded(high, kind)}"


def worded(value: Value, kind: Kind) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, Missing):
        return value.reason
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(value)
    if isinstance(value, date):
        return value.isoformat().replace("T", " ")
    if kind == "score":
        return score(value)
    if kind in ("share", "change"):
        return percent(value) if kind == "share" else points(value)
    return f"{value:,}" if isinstance(value, int) else f"{_rounded(value, 2).normalize():,f}"


def cell_words(column: Column, row: Row) -> tuple[str, str]:
    """A cell's text, and the interval or caption to print under it."""
    value = row[column.key]
    text = worded(value, column.kind)
    if value is None or isinstance(value, Missing):
        return text, ""
    if column.keyed:
        return key_words(text), ""
    if column.of:
        fraction = "/".join(worded(row[key], "count") for key in column.of)
        if column.averaged:
            text = f"{text} ({fraction})"
        else:
            text = f"{fraction} ({text})" if column.kind == "share" else fraction
    if column.caption and row[column.caption] != value:
        return text, worded(row[column.caption], "text")
    if not column.interval:
        return text, ""
    low, high = (row[key] for key in column.interval)
    if isinstance(low, int | float) and isinstance(high, int | float):
        ends = span(low, high, column.kind)
        return (ends, "") if column.key == column.interval[0] else (text, ends)
    return text, worded(low, column.kind)


def shown_columns(columns: Sequence[Column]) -> list[Column]:
    """The columns that stand on their own on screen."""
    absorbed = {
        key
        for column in columns
        if column.shown
        for key in (*(column.of or ()), *(column.interval or ()))
        if key != column.key
    }
    return [column for column in columns if column.shown and column.key not in absorbed]


def is_bare_id(prompt: str, text: str) -> bool:
    """Whether all that is known of a prompt is a label such as “query-2220”."""
    if text == prompt:  # a roster of one column can hold labels too
        return bool(re.fullmatch(r"[A-Za-z_#-]*\d+", prompt))
    return not text and " " not in prompt
