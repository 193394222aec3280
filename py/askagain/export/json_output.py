"""Results as JSON, for other programs."""

import json
import math
from datetime import date
from typing import Any

from askagain.export.selection import WHY_MISSING, chosen_tables, explained_rows
from askagain.model.result import Result
from askagain.model.table import Missing, Table, Value


def to_json(result: Result, table: str | None = None) -> str:
    problems = [*([result.needs] if result.needs else []), *result.problems]
    return json_text(
        {
            "view": result.view,
            "summary": list(result.summary),
            "tables": {one.name: records(one) for one in chosen_tables(result, table)},
            "problems": [problem.as_json() for problem in problems],
            "method": {key: _plain(value) for key, value in result.method.items()},
        },
        depth=3,
    )


def records(table: Table) -> list[dict[str, Any]]:
    """Flat rows. An undefined value is None, and `why_missing` gives the reasons."""
    keys = [column.key for column in table.columns]
    return [
        {**dict(zip(keys, map(_plain, values), strict=True)), WHY_MISSING: why or None}
        for values, why in explained_rows(table)
    ]


def json_text(value: object, depth: int) -> str:
    """Indented down to `depth`, and one line for each thing below: legible, and quick to write."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode

    def lines(value: object, level: int) -> str:
        if level == depth or not value or not isinstance(value, dict | list):
            return encode(value)
        if isinstance(value, dict):
            ends, items = "{}", [f"{encode(k)}: {lines(v, level + 1)}" for k, v in value.items()]
        else:
            ends, items = "[]", [lines(item, level + 1) for item in value]
        outer = "\n" + "  " * level
        return f"{ends[0]}{outer}  " + f",{outer}  ".join(items) + outer + ends[1]

    # Half a surrogate pair, as in an answer cut off mid-emoji, becomes a JSON escape.
    return (lines(value, 0) + "\n").encode(errors="backslashreplace").decode()


def _plain(value: Value) -> object:
    if isinstance(value, Missing) or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if isinstance(value, date):
        return value.isoformat()
    return list(value) if isinstance(value, tuple) else value
