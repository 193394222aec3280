"""The report's few kinds of element. Text is escaped unless it is already `Html`."""

from collections.abc import Iterable, Sequence
from html import escape

from askagain.model.table import Value
from askagain.model.wording import worded
from askagain.views.overview.words import share

MOST_ROWS = 10
_LONGEST_CELL = 130


class Html(str):
    __slots__ = ()


NOTHING = Html()


def joined(parts: Iterable[str]) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(part) for part in parts))


def tag(name: str, *inside: str, look: str = "", **attributes: str | int) -> Html:
    """`look` is its class."""
    given = {"class": look, **attributes}
    listed = "".join(f' {key}="{escape(str(value))}"' for key, value in given.items() if value)
    return Html(f"<{name}{listed}>{joined(inside)}</{name}>")


def paragraph(*inside: str, look: str = "") -> Html:
    return tag("p", *inside, look=look) if any(inside) else NOTHING


def note(*sentences: str) -> Html:
    return paragraph(" ".join(filter(None, sentences)), look="note")


def bullets(items: Iterable[str]) -> Html:
    entries = [tag("li", item) for item in items if item]
    return tag("ul", *entries) if entries else NOTHING


def part(title: str, *inside: str, heading: str = "h3") -> Html:
    """It stays on one page with its heading, and is left out whole if it has nothing to say."""
    if not any(inside):
        return NOTHING
    return tag("div", tag(heading, title), *inside, look="part", **scrolling(*inside))


def scrolling(*inside: str) -> dict[str, str]:
    """On a phone a table scrolls within what holds it, which the keyboard must be able to reach."""
    return {"tabindex": "0"} if any("<table" in one for one in inside) else {}


def aside(words: str) -> Html:
    return joined([" ", tag("small", words)]) if words else NOTHING


def percent(value: Value) -> str:
    return share(value) if isinstance(value, int | float) else "–"


def number(value: Value) -> str:
    return worded(value, "count") if isinstance(value, int) else "–"


def shortened(text: str, most: int = _LONGEST_CELL) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1] + "…"


def grid(name: str, headings: Sequence[str], rows: Sequence[Sequence[str]], numeric: range) -> Html:
    """A column that is blank in every row is left out. `numeric` ones stand to the right."""
    kept = [at for at in range(len(headings)) if any(row[at] not in ("", "–") for row in rows)]

    def line(kind: str, cells: Sequence[str]) -> Html:
        return tag("tr", *(tag(kind, cells[at], look="number" * (at in numeric)) for at in kept))

    if not rows:
        return NOTHING
    body = tag("tbody", *(line("td", row) for row in rows))
    return tag("table", tag("thead", line("th", headings)), body, id=name)


def first_of(count: int, what: str) -> str:
    return f"These are the first {MOST_ROWS} of {count:,} {what}." if count > MOST_ROWS else ""
