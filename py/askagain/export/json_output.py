"""Results as JSON, for other programs."""

import json
import math
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from askagain.export.selection import WHY_MISSING, chosen_tables, explained_rows
from askagain.model.result import Result
from askagain.model.table import Missing, Table, Value
from askagain.words import sentence


def to_json(result: Result, table: str | None = None) -> str:
    return b"".join(json_stream(result, table)).decode()


def json_stream(result: Result, table: str | None = None) -> Iterator[bytes]:
    problems = [*([result.needs] if result.needs else []), *result.problems]
    # A program that reads only the summary must not miss what a client is to be warned of.
    warnings = [one for one in result.caveats if (one.tone, one.audience) == ("warning", "client")]
    return json_pieces(
        {
            "view": result.view,
            "summary": list(map(sentence, [*result.summary, *warnings])),
            "caveats": caveat_records(result),
            "tables": {one.name: records(one) for one in chosen_tables(result, table)},
            "problems": [problem.as_json() for problem in problems],
            "method": {key: _plain(value) for key, value in result.method.items()},
        },
        depth=3,
    )


def caveat_records(result: Result) -> list[dict[str, str]]:
    return [
        {"kind": one.kind, "text": sentence(one), "audience": one.audience}
        for one in result.remarks
    ]


def records(table: Table) -> Iterator[dict[str, Any]]:
    """Flat rows. An undefined value is None, and `why_missing` gives the reasons."""
    keys = [column.key for column in table.columns]
    for values, why in explained_rows(table):
        yield {**dict(zip(keys, map(_plain, values), strict=True)), WHY_MISSING: why or None}


def json_pieces(value: object, depth: int) -> Iterator[bytes]:
    """JSON that is indented down to `depth`, with each value at that depth on one line.

    An iterator is written as a list, an item at a time, so that it is never held whole.
    """
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=list).encode

    def pieces(lead: str, value: object, level: int) -> Iterator[str]:
        if level == depth or not isinstance(value, dict | list | Iterator):
            yield lead + encode(value)
            return
        items: Iterable[tuple[str, object]]
        if isinstance(value, dict):
            ends, items = "{}", ((f"{encode(key)}: ", item) for key, item in value.items())
        else:
            ends, items = "[]", (("", item) for item in value)
        yield lead + ends[0]
        outer, comma = "\n" + "  " * level, ""
        for label, item in items:
            yield from pieces(f"{comma}{outer}  {label}", item, level + 1)
            comma = ","
        yield (outer if comma else "") + ends[1]

    # Half a surrogate pair, as in an answer cut off mid-emoji, becomes a JSON escape.
    yield from (piece.encode(errors="backslashreplace") for piece in pieces("", value, 0))
    yield b"\n"


def _plain(value: Value) -> object:
    if isinstance(value, Missing) or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if isinstance(value, date):
        return value.isoformat()
    return list(value) if isinstance(value, tuple) else value
