"""JSON objects whose keys are data: prompts, engines, days or run numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from askagain.ingest import contents
from askagain.ingest.contents import mostly
from askagain.ingest.roles import RUN_ROLES, fills, name_of
from askagain.ingest.tables.dates import is_date
from askagain.ingest.tables.list_cells import URL_KEYS
from askagain.ingest.vendors.records import Record, responses_in

_RUN_FIELDS = ("prompt", "engine", "run", "brands", "answer")
_FIELD_NAMES = frozenset(name for role in RUN_ROLES.values() for name in role.names)
_HOLDERS = {
    "engine": r"engines?|models?|platforms?|providers?|llms?",
    "prompt": r"prompts?|questions?|quer(y|ies)|keywords?",
}
_DEEPEST = 3  # as in day, then prompt, then engine
_LOOKED_AT = 20


def looks_like_a_run(record: Any) -> bool:
    return isinstance(record, dict) and any(
        fills(role, key) for key in record for role in _RUN_FIELDS
    )


def _is_prose(value: Any) -> bool:
    return isinstance(value, str) and len(value) > 60 and contents.are_prose([value])


def says_what_was_answered(record: Record) -> bool:
    return any(
        _is_prose(value)
        or (isinstance(value, str) and value != "" and fills("answer", key))
        or (isinstance(value, list | str) and fills("brands", key))
        for key, value in record.items()
    )


def is_answer(item: Any) -> bool:
    """Whether an object under an unfamiliar key is a run, and not a source or a brand."""
    if not isinstance(item, dict) or item.keys() & {*URL_KEYS, "role", "type"}:
        return False
    names_engine = any(isinstance(v, str) and contents.are_engines([v]) for v in item.values())
    is_told_apart = names_engine or any(fills(r, k) for k in item for r in ("engine", "run"))
    has_text = any(isinstance(v, str) and contents.is_statement(v) for v in item.values())
    return (says_what_was_answered(item) or has_text) and is_told_apart


@lru_cache(maxsize=256)
def _role_by_wording(keys: tuple[str, ...], holder: str) -> str | None:
    """None where the keys are names of fields, and "" where they could be anything."""
    if mostly(contents.is_question, keys) or mostly(lambda key: key.count(" ") > 2, keys):
        return "engine" if contents.are_engines(keys) else "prompt"
    if any(name_of(key) in _FIELD_NAMES for key in keys):
        return None
    if contents.are_engines(keys):
        return "engine"
    if mostly(lambda key: len(key) > 7 and is_date(key), keys, 1):
        return "date"
    last_word = contents.words_of(holder).rpartition(" ")[2]
    if role := next((r for r, words in _HOLDERS.items() if re.fullmatch(words, last_word)), None):
        return role
    if mostly(lambda key: re.fullmatch(r"(?i)(p|q|prompt|question|query)[ _-]?\d+", key), keys, 1):
        return "prompt_id"
    is_numbered = mostly(lambda key: re.fullmatch(r"(?i)(run|r|rep)[ _-]?\d+", key), keys, 1)
    return "run" if is_numbered else ""


def is_telling(key: str) -> bool:
    """Whether a key is, on its own, plainly a prompt, an engine, a day or a run."""
    return bool(_role_by_wording((key,), ""))


def keyed_records(held: Record, holder: str, outer: Record, depth: int = 1) -> list[Record]:
    """The runs under an object's keys, each with its key as a field. Nothing if they are no runs.

    `holder` is the object's own key, and `outer` holds what the objects around it have said.
    """
    role = _role_by_wording(tuple(held)[:_LOOKED_AT], holder) if held else None
    if role is None or depth > _DEEPEST:
        return []
    values = list(islice(held.values(), _LOOKED_AT))
    role = role or (_role_left_open(values, outer) if holder or depth > 1 or len(held) > 1 else "")
    if not role:
        return []
    texts = [value for value in held.values() if isinstance(value, str)]
    if texts and not any(map(_is_text, texts)):
        return []
    records: list[Record] = []
    for key, value in held.items():
        runs = _runs_under(value, role, outer | {role: key}, depth)
        if not runs and value:
            return []
        records += [{role: key} | run for run in runs]
    # Counts and settings are often kept by engine too.
    return records if any(map(_is_run, records)) else []


def _is_run(record: Record) -> bool:
    return says_what_was_answered(record) or any(
        fills("citations", key) or fills("target_named", key) or responses_in(value, 0)
        for key, value in record.items()
    )


def _role_left_open(values: Sequence[Any], outer: Record) -> str:
    """Keys of no telling form stand for whichever of prompt and engine the runs lack."""
    firsts = [value[0] for value in values if isinstance(value, list) and value]
    inner = [value for value in values if isinstance(value, dict)]
    if firsts and all(map(looks_like_a_run, firsts)):
        known = [*outer, *firsts[0]]
    elif inner and (runs := _first_list(inner[0])) and looks_like_a_run(runs[0]):
        known = [*outer, *runs[0]]
        known += [_role_by_wording(tuple(inner[0])[:_LOOKED_AT], "") or ""]
    elif inner and all(_role_by_wording(tuple(v)[:_LOOKED_AT], "") for v in inner if v):
        known = [*outer, _role_by_wording(tuple(inner[0])[:_LOOKED_AT], "") or ""]
    elif (
        inner and all(map(says_what_was_answered, inner)) and any(fills("prompt", k) for k in outer)
    ):
        known = [*outer, *inner[0]]
    else:
        return ""
    lacking = (r for r in ("prompt", "engine") if not any(fills(r, key) for key in known))
    return next(lacking, "group")


def _first_list(held: Record) -> list[Any]:
    """Of an object that holds nothing but lists, under keys that are no names of fields."""
    is_keyed = held and _role_by_wording(tuple(held)[:_LOOKED_AT], "") is not None
    is_plain = is_keyed and all(isinstance(value, list) for value in held.values())
    return next(iter(held.values())) if is_plain else []


def _runs_under(value: Any, role: str, outer: Record, depth: int) -> list[Record]:
    if isinstance(value, dict):
        if responses_in(value, 0):
            return [{"response": value}]
        return keyed_records(value, "", outer, depth + 1) or [value]
    if isinstance(value, str):
        return [{"answer": value}]
    if not isinstance(value, list):
        return []
    if all(isinstance(item, dict) for item in value):
        return [{"response": item} if responses_in(item, 0) else item for item in value]
    if all(isinstance(item, list) for item in value):
        return [{"brands": item} for item in value]
    texts = [item for item in value if isinstance(item, str)]
    if mostly(_is_text, texts, 0.5) and not mostly(contents.is_question, texts):
        return [{"answer": item} for item in value]
    is_list = role in ("prompt", "engine") and not mostly(contents.is_question, texts)
    return [{"citations" if contents.are_addresses(texts) else "brands": value}] if is_list else []


def _is_text(text: str) -> bool:
    return text.endswith((".", "!", "。")) or _is_prose(text)
