"""Parse JSON and JSON Lines under limits on depth and size. Numbers are kept as text."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from askagain.decode.json_depth import MAX_VALUES, is_shallow, measure
from askagain.decode.text import Text
from askagain.ingest.ledger import SPLIT_THE_STUDY, Ledger, quoted
from askagain.model.limits import MAX_JSON_DEPTH
from askagain.model.problem import InputError

_GAP = r"(?:\s+|(?://|#|```).*)*+"  # with the comments and fences that come with pasted JSON


class _RepeatedKey(ValueError):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            if fields[key] != value:
                raise _RepeatedKey(key)
    return fields


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=str,
    parse_float=lambda number: number.removesuffix(".0"),
    parse_constant=lambda _name: None,
    strict=False,
)


def is_json(start: str) -> bool:
    opening = r"""\{\s*["'}]|\[\s*["{\[\]]|[\[{]\s*$"""
    return re.match(rf"{_GAP}(?:{opening})", start) is not None


def whole(text: str) -> str:
    """Replace the half of a character that an API leaves when it cuts text inside an emoji."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def parse_cell(text: str) -> Any:
    """The object that a table's cell holds as JSON, or None."""
    try:
        return _DECODER.decode(text) if text.startswith("{") and is_shallow(text) else None
    except ValueError:
        return None


def _check(text: str, line: int | None, ledger: Ledger) -> None:
    depth, values = measure(text)
    if depth > MAX_JSON_DEPTH:
        message = f"The JSON is nested past the limit of {MAX_JSON_DEPTH} levels deep."
        raise ledger.error("limit", message, "Export flatter records, one for each run.", line)
    if values > MAX_VALUES:
        message = f"One JSON document is past the limit of {MAX_VALUES:,} values."
        raise ledger.error("limit", message, f"Save it as JSON Lines. {SPLIT_THE_STUDY}", line)


def _invalid(error: ValueError, first_line: int, ledger: Ledger) -> InputError:
    if not isinstance(error, json.JSONDecodeError):
        message = (
            f"A JSON object has the field {quoted(whole(str(error)))} twice, with different values."
        )
        return ledger.error("json", message, "Keep one of them.", first_line)
    cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
    near = quoted(error.doc[max(0, error.pos - 20) : error.pos + 20])
    return ledger.error(
        "json",
        "The JSON stops in the middle of a record."
        if cut
        else f"The JSON is not valid near {near}.",
        "Export the file again, or mend or remove that record. JSON takes double quotes, and no "
        "comments or trailing commas.",
        first_line + error.doc.rstrip().count("\n", 0, error.pos),
    )


def documents(
    text: Text, ledger: Ledger, tick: Callable[[float], None]
) -> Iterator[tuple[int, Any]]:
    """Each line's value and number; or, of an array, each item and its place."""
    lines = (line.strip() for line in text.stream() if not _is_idle(line))
    first = next(lines, "")
    if (
        first.startswith(("{", "["))
        and first.endswith(("}", "]"))
        and next(lines, "")[:1] in ("{", "[")
    ):
        ledger.kind = "JSON Lines"
        return _lines(text, ledger, tick)
    ledger.kind = "JSON"
    return _items(text, ledger, tick)


def _is_idle(line: str) -> bool:
    return line.isspace() or line.lstrip().startswith(("//", "#", "```"))


def _lines(text: Text, ledger: Ledger, tick: Callable[[float], None]) -> Iterator[tuple[int, Any]]:
    stream = text.stream()
    for number, line in enumerate(stream, 1):
        if not _is_idle(line):
            _check(line, number, ledger)
            try:
                yield number, _DECODER.decode(line.lstrip("\ufeff"))
            except ValueError as error:
                raise _invalid(error, number, ledger) from None
        if number % 1000 == 0:
            tick(text.fraction(stream))


def _items(text: Text, ledger: Ledger, tick: Callable[[float], None]) -> Iterator[tuple[int, Any]]:
    """Parse one item at a time, which saves memory and allows what `json.loads` refuses.

    That is documents one after another, and comments or stray commas between the items.
    """
    source = text.read()
    _check(source, None, ledger)
    gap = re.compile(_GAP)

    def after(position: int) -> int:
        skipped = gap.match(source, position)
        return skipped.end() if skipped else position

    at, number, in_array = after(0), 0, False
    try:
        while at < len(source):
            if source[at] == ("]" if in_array else "["):
                in_array = not in_array
                at = after(at + 1)
                continue
            value, end = _DECODER.raw_decode(source, at)
            number += 1
            yield number, value
            at = after(end)
            at = after(at + 1) if source.startswith(",", at) else at
            if number % 1000 == 0:
                tick(at / len(source))
        if in_array:
            raise json.JSONDecodeError("Unterminated array", source, len(source))
    except ValueError as error:
        line = 1 if isinstance(error, json.JSONDecodeError) else source.count("\n", 0, at) + 1
        raise _invalid(error, line, ledger) from None
