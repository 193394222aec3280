"""Convert JSON layouts of tables and chats to plain records."""

from typing import Any

from askagain.ingest.roles import KNOWN_NAMES, fills, name_of
from askagain.ingest.vendors.records import Record, responses_in
from askagain.ingest.vendors.response import text, texts

_ASKERS, _ANSWERERS = ("user", "human"), ("assistant", "model", "ai", "gpt", "bot")
_CHATS = ("messages", "conversation", "conversations", "history", "turns")


def table_rows(record: Record) -> list[Record]:
    """Rows as lists, with their headings beside them (pandas, SQL) or first (Google Sheets).

    pandas also writes a table as its columns.
    """
    columns = list(record.values())
    if any(fills(role, key) for key in record for role in ("prompt", "run")) and all(
        isinstance(one, list) or (isinstance(one, dict) and all(map(str.isdecimal, one)))
        for one in columns
    ):
        cells = [list(one.values()) if isinstance(one, dict) else one for one in columns]
        if len(set(map(len, cells))) == 1:
            return [dict(zip(record, row, strict=True)) for row in zip(*cells, strict=True)]
    for key in ("data", "rows", "values"):
        rows = record.get(key)
        if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
            continue
        headings = record.get("columns") or record.get("headers")
        if headings is None:
            headings, *rows = rows
            if sum(isinstance(h, str) and name_of(h) in KNOWN_NAMES for h in headings) < 2:
                continue
        are_texts = isinstance(headings, list) and all(isinstance(h, str) for h in headings)
        if are_texts and len(set(headings)) == len(headings) >= max(map(len, rows), default=0):
            # Google Sheets leaves out the blank cells at the end of a row.
            blank = dict.fromkeys(headings, "")
            return [blank | dict(zip(headings, row, strict=False)) for row in rows]
    return []


def chat_as_run(record: Record) -> Record | None:
    """A log's first question and its answer. Later turns depend on what was said before."""
    for key in _CHATS:
        turns = record.get(key)
        if not isinstance(turns, list):
            continue
        roles = [text(turn, "role", "from", "type").lower() for turn in turns]
        asked = [at for at, role in enumerate(roles) if role in _ASKERS]
        if not asked:
            continue
        own = {k: v for k, v in record.items() if k != key}
        if any(fills("answer", k) and own[k] for k in own):  # the turns are only the request
            is_named = any(fills(role, k) for k in own for role in ("prompt", "prompt_text"))
            return None if is_named else own | {"prompt": _words(turns[asked[-1]])}
        if not any(role in _ANSWERERS for role in roles) or responses_in(record, 1):
            continue
        reply = range(asked[0] + 1, asked[1] if asked[1:] else len(turns))
        said = [_words(turns[at]) for at in reply if roles[at] in _ANSWERERS]
        has_prompt = any(fills("prompt_text", k) for k in own)
        question = {} if has_prompt else {"prompt": _words(turns[asked[0]])}
        return own | question | {"answer": next(filter(None, reversed(said)), "")}
    return None


def _words(turn: Any) -> str:
    return "\n".join(texts(turn, "content", "content[].text", "parts[].text", "value", "text"))
