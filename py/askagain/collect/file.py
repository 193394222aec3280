"""The file of collected answers: JSON Lines that are read like any other input."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields

from askagain.model.problem import InputError, Problem
from askagain.model.run import VALID

FILE_NAME = "Collected answers.jsonl"
REFUSED, ERROR, NO_ANSWER = "refused", "error", "no_answer"
STATUSES = {VALID: "Answer", REFUSED: "Refusal", ERROR: "Error", NO_ANSWER: "No AI answer shown"}


@dataclass(frozen=True, kw_only=True)
class Collected:
    """One line of the file. The names are headings that need no mapping."""

    prompt_id: str
    prompt: str = ""
    engine: str
    run: str = ""
    timestamp: str = ""
    status: str = VALID
    model: str = ""
    region: str = ""
    account_state: str = ""
    answer: str = ""

    def line(self) -> bytes:
        return json.dumps(asdict(self), ensure_ascii=False).encode(errors="replace") + b"\n"


_KEYS = {one.name for one in fields(Collected)}


def _parsed(line: bytes, row: int) -> Collected:
    try:
        found = json.loads(line)
    except ValueError:
        found = None
    is_ours = isinstance(found, dict) and found.keys() == _KEYS
    if not is_ours or not all(isinstance(value, str) for value in found.values()):
        message = "This line was not written by Collect, so the file cannot be added to."
        remedy = "Give the file another name, and open it again."
        raise InputError(Problem(message, remedy, FILE_NAME, row))
    return Collected(**found)


def collected_in(data: bytes) -> Iterator[tuple[int, Collected]]:
    """Each run with its row, from 1."""
    for row, line in enumerate(data.split(b"\n"), 1):
        if line.strip():
            yield row, _parsed(line, row)


def with_added(data: bytes, run: Collected) -> bytes:
    return data + (b"\n" if data and not data.endswith(b"\n") else b"") + run.line()


def with_replaced(data: bytes, row: int, run: Collected | None) -> bytes:
    """None removes the row."""
    lines = data.split(b"\n")
    lines[row - 1 : row] = [run.line().rstrip(b"\n")] if run else []
    return b"\n".join(lines)
