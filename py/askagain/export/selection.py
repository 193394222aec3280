"""Which tables an export holds, and the values that every format writes alike."""

import io
from collections.abc import Iterable, Iterator, Sequence

from askagain.model.problem import refuse
from askagain.model.result import Result
from askagain.model.table import Missing, Table, Value

WHY_MISSING = "why_missing"
_PART_BYTES = 100_000


def chosen_tables(result: Result, name: str | None = None) -> list[Table]:
    """The named table, or else all but those that must be asked for."""
    tables = result.tables
    if name is None:
        return [table for table in tables.values() if not table.on_request]
    if name not in tables:
        remedy = f"Choose one of: {', '.join(tables)}." if tables else "This result has no tables."
        raise refuse(f"There is no table “{name}” here.", remedy, field="table")
    return [tables[name]]


def explained_rows(table: Table) -> Iterator[tuple[Sequence[Value], str]]:
    """Each row's values, and why any are missing, as in "jaccard, rbo: needs two runs"."""
    keys = [column.key for column in table.columns]
    for values in zip(*(table.data[key] for key in keys), strict=True):
        yield values, _why_missing(keys, values) if Missing in map(type, values) else ""


def explained_columns(keys: Sequence[str], columns: Sequence[Sequence[Value]]) -> list[str]:
    """The same reasons, for rows that are given by column."""
    lacking = [at for at, column in enumerate(columns) if Missing in set(map(type, column))]
    if not lacking:
        return [""] * len(columns[0])
    named = [keys[at] for at in lacking]
    return [_why_missing(named, row) for row in zip(*(columns[at] for at in lacking), strict=True)]


def _why_missing(keys: Sequence[str], values: Sequence[Value]) -> str:
    reasons: dict[str, list[str]] = {}
    for key, value in zip(keys, values, strict=True):
        if isinstance(value, Missing):
            reasons.setdefault(value.reason, []).append(key)
    return "; ".join([f"{', '.join(own)}: {why}" for why, own in reasons.items()])


def joined(pieces: Iterable[bytes]) -> bytes:
    """Unlike `bytes.join`, this never holds the pieces beside the whole."""
    whole = io.BytesIO()
    whole.writelines(pieces)
    return whole.getvalue()


def in_parts(pieces: Iterable[bytes]) -> list[bytes]:
    """A large file as parts, which fit into the gaps of memory where the whole would not."""
    parts, waiting, size = [], [], 0
    for piece in pieces:
        waiting.append(piece)
        size += len(piece)
        if size >= _PART_BYTES:
            parts.append(b"".join(waiting))
            waiting, size = [], 0
    return [*parts, b"".join(waiting)]


def steady(number: float) -> str:
    """Twelve significant digits, which hide the last-bit differences between machines."""
    # What is left of a sum that should be 0 has no significant digits at all.
    return f"{number:.12g}" if abs(number) >= 1e-14 else "0"


def setting_words(key: str, value: str | float | None) -> str:
    """As in "resamples=2000", spelt as the study file spells it."""
    if value is None or isinstance(value, bool):
        return f"{key}={str(value).lower()}"
    return f"{key}={value}"
