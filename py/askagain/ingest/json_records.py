"""Find the runs in a JSON document, at any depth and among any other data."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from askagain.ingest import contents
from askagain.ingest.cell_words import is_number, truth
from askagain.ingest.ledger import Ledger, quoted
from askagain.ingest.pasted.labels import is_day
from askagain.ingest.roles import (
    BRAND,
    COMMENT,
    KNOWN_NAMES,
    NAMED,
    RUN_ROLES,
    fills,
    name_of,
    says,
    suits,
)
from askagain.ingest.tables.list_cells import NAME_KEYS, URL_KEYS
from askagain.ingest.vendors.json_layouts import chat_as_run, table_rows
from askagain.ingest.vendors.records import Record, is_batch_line, responses_in

# Internal keys added to records. The NUL keeps them apart from a file's own keys.
_ENGINES, _OUTER_KEYS, _SINGLE = "\0engines in turn", "\0keys above", "\0not a list"
_DEEPEST = 8
_LOOKED_AT = 8  # items of a list, to tell whether it holds runs
_ENVELOPES = r"^(data|items|records|rows|(\w+ )?(runs|results|responses|answers|samples|repeats))$"
_SUMMARY_KEYS = r"summar|stat|total|score|metric|error|usage|^id$"
_KEYS = ("prompt", "prompt_text", "engine", "run", "time")
_RESULTS = ("brands", "citations", "competitors", "source_url")


def records_in(
    documents: Iterable[tuple[int, Any]], chosen: str | None, ledger: Ledger
) -> Iterator[tuple[int, Record]]:
    """Each run, or row of a side table, with the number of its line or item.

    `chosen` is the key that holds the runs, in a document with several that might.
    """
    header: list[str] | None = None
    for index, (number, value) in enumerate(documents):
        if isinstance(value, list) and not any(isinstance(item, dict) for item in value):
            if index == 0 and sum(name_of(str(item)) in KNOWN_NAMES for item in value) > 1:
                header = list(map(str, value))
            else:
                yield (
                    number,
                    dict(zip(header, value, strict=False)) if header else {"brands": value},
                )
            continue
        for item in value if isinstance(value, list) else [value]:
            if item is not None and not isinstance(item, dict):
                message = f"{quoted(str(item))} stands where a record should be."
                remedy = 'Write each run as an object, such as {"run": 1, "brands": ["Acme"]}.'
                raise ledger.error("json", message, remedy, number)
            record, is_alone = item or {}, ledger.kind == "JSON" and index == 0
            if not (found := is_alone and table_rows(record)):
                under = _runs_under(record, "", {}, 0, chosen)
                if is_alone and len(under.places) > 1:
                    _offer_places(under.places, chosen, ledger)
                ledger.left_out += under.left_out[: 50 - len(ledger.left_out)]
                found = under.runs or (is_alone and _other_rows(record)) or [_as_run(record)]
            yield from ((number, _finished(one)) for one in found)


class _Found(NamedTuple):
    runs: list[Record]
    left_out: list[str]  # the keys beside them that are not read
    places: tuple[tuple[str, int], ...] = ()  # key and run count: the chosen, then alternatives


def _offer_places(places: tuple[tuple[str, int], ...], chosen: str | None, ledger: Ledger) -> None:
    labels = {key: f"{quoted(key, 40)}, with {count:,}" for key, count in places}
    ledger.guess("sheet", "Part with the runs", places[0][0], labels)
    if chosen not in labels:
        ledger.ask(
            "part",
            "Answers stand in several parts of this file, in different layouts. Which is meant?",
            f"Set one of {', '.join(labels)} as sheet",
            *(ledger.action(label, sheet=key) for key, label in labels.items()),
        )


def _finished(run: Record) -> Record:
    """Drop internal keys. Unrecognised outer keys fill in a missing prompt, engine or group."""
    run.pop(_ENGINES, None)
    for key in run.pop(_OUTER_KEYS, ()):
        has_prompt = any(suits(role, own) for own in run for role in ("prompt", "prompt_text"))
        has_engine = any(suits("engine", own) for own in run)
        run.setdefault(
            "group" if has_prompt and has_engine else "engine" if has_prompt else "prompt", key
        )
    return run


def _as_run(record: Record) -> Record:
    return chat_as_run(record) or record


def _other_rows(record: Record) -> list[Record]:
    """A document with no plain runs may hold a side table, or a list of names under each key."""
    is_asked = any(fills("prompt_text", key) and isinstance(v, str) for key, v in record.items())
    if is_asked or _is_run(record, is_placed=True):
        return []
    if tables := list(_tables_in(record, 0)):
        return [row for row in max(tables, key=len) if isinstance(row, dict)]
    are_lists = all(isinstance(value, list) for value in record.values())
    return [{"run": key, "brands": value} for key, value in record.items() if are_lists]


def _tables_in(record: Record, depth: int) -> Iterator[list[Any]]:
    for value in record.values():
        if isinstance(value, dict) and depth < _DEEPEST:
            yield from _tables_in(value, depth + 1)
        elif value and isinstance(value, list) and isinstance(value[0], dict):
            yield value


def _has_answer(record: Record) -> bool:
    return any(
        isinstance(value, str) and suits("answer", key) and (fills("answer", key) or " " in value)
        for key, value in record.items()
    )


def _is_run(record: Record, *, is_placed: bool) -> bool:
    """Whether the record holds an engine's answer, as opposed to a source, a brand or a total.

    Unless `is_placed` (its parent key implies runs), it also needs a prompt, engine, run or time.
    """
    if responses_in(record, 0):
        return True
    fields = dict(record)
    for value in record.values():
        fields = value | fields if isinstance(value, dict) else fields
    texts = [v for k, v in fields.items() if isinstance(v, str) and not says(k, COMMENT)]
    is_item = not record.keys().isdisjoint({*URL_KEYS, *NAME_KEYS[:-2], "role"})
    own_keys = _KEYS[:3] if is_item else _KEYS
    is_keyed = any(suits(role, key) and name_of(key) != "id" for key in fields for role in own_keys)
    is_keyed |= any(contents.is_question(t) or contents.are_engines([t]) for t in texts) > is_item
    if not (is_keyed or (is_placed and not is_item)):
        return False
    return (
        _has_answer(fields)
        or any(_is_result(key, value) for key, value in fields.items())
        or bool(responses_in(record, 2) or chat_as_run(record))
        or (is_keyed and any(map(_is_text, texts)) and any(map(contents.engine_in, texts)))
        or (is_keyed and any(contents.are_prose([text]) for text in texts))
    )


def _are_counts(record: Record) -> bool:
    return all(
        isinstance(v, bool) or (isinstance(v, str) and is_number(v)) for v in record.values()
    )


def _is_result(key: str, value: Any) -> bool:
    if isinstance(value, dict):
        return len(value) > 1 and says(key, f"{BRAND}|{NAMED}") and _are_counts(value)
    if isinstance(value, bool) or (isinstance(value, str) and truth(value) is not None):
        return says(key, f"{RUN_ROLES['target_named'].hint}|cited") and not says(key, "s$|count")
    is_list = isinstance(value, list) or (isinstance(value, str) and not is_number(value))
    test = suits if isinstance(value, list) else fills
    return is_list and any(test(role, key) for role in _RESULTS)


def _is_text(text: str) -> bool:
    return text.endswith((".", "!", "。")) or contents.are_prose([text])


@lru_cache(maxsize=4096)
def _field_of(key: str, holder: str) -> str:
    """The field whose value this key is, such as "engine" for "ChatGPT", or "" if unclear."""
    if name_of(key) in KNOWN_NAMES:
        return ""
    if contents.is_question(key) or key.count(" ") > 3:
        return "prompt"
    if (found := contents.engine_in(key)) and not found.start():
        return "" if any(suits(r, key) for r in ("answer", "target_named", *_RESULTS)) else "engine"
    if is_day(key):
        return "date"
    for field, numbered in (("prompt_id", "p|q|prompt|question|query"), ("run", "run|r|rep")):
        if re.fullmatch(rf"(?i)({numbered})[ _-]?\d+", key):
            return field
    if says(holder, r"(engine|model|platform|provider|llm)s?$"):
        return "engine"
    return "prompt" * says(holder, r"(prompts?|questions?|quer(y|ies)|keywords?)$")


def _shared(record: Record) -> Record:
    """The fields of a record that apply to every run nested in it."""
    is_of_one = any(suits(role, key) for key in record for role in ("prompt_text", "engine"))
    shared: Record = {}
    for key, value in record.items():
        if key == "id" and any(fills("prompt_text", other) for other in record):
            shared["prompt_id"] = value
        elif (says(key, _SUMMARY_KEYS) and (key == "id" or not is_of_one)) or _field_of(key, ""):
            continue
        elif isinstance(value, str):
            shared[key] = value
        elif isinstance(value, dict) and all(isinstance(v, str | None) for v in value.values()):
            is_total = _are_counts(value) or contents.are_engines([*value])
            shared |= {key: value} if len(value) < 20 and not is_total else {}
        elif isinstance(value, dict) and says(key, "meta"):
            shared[key] = {k: v for k, v in value.items() if isinstance(v, str) and is_day(v)}
    return shared


def _runs_under(
    record: Record, holder: str, outer: Record, depth: int, chosen: str | None = None
) -> _Found:
    """The runs nested in a record, if it is not a run itself. Of unlike lists, the best is used."""
    nothing = _Found([], [])
    if depth > _DEEPEST or is_batch_line(record) or _has_answer(record) or responses_in(record, 0):
        return nothing
    if 2 < len(record) < 40 and contents.mostly(lambda k: _field_of(k, "") == "engine", [*record]):
        holder = "engines"  # so the keys that are not known are engines too
    nests = {k: v for k, v in record.items() if isinstance(v, list | dict) or _field_of(k, holder)}
    if not nests or chat_as_run(record):
        return nothing
    shared = outer | {k: v for k, v in _shared(record).items() if not _field_of(k, holder)}
    lists = (v for v in nests.values() if isinstance(v, list) and v and isinstance(v[0], str))
    if engines := next((v for v in lists if contents.are_engines(list(map(str, v)))), None):
        shared[_ENGINES] = engines
    found = {key: _runs_in_field(key, value, holder, shared, depth) for key, value in nests.items()}
    rows = {key: one.runs for key, one in found.items() if one.runs}
    if not rows:
        return nothing
    main = chosen if chosen and chosen in rows else max(rows, key=lambda key: _priority(rows[key]))
    best = rows[main]
    fields = best[0].keys() - shared.keys()
    alike = [
        key
        for key, own in rows.items()
        if _field_of(key, holder) or 2 * len(fields & own[0].keys()) > len(fields) or own is best
    ]
    is_part = [key for key in alike if isinstance(nests[key], dict) and rows[key][0].get(_SINGLE)]
    if len(alike) == 1 and is_part and not _field_of(alike[0], holder):
        return nothing  # such as `response: {text}`, which is only a part of this record
    if all(isinstance(nests[key], list) and "brands" in rows[key][0] for key in alike):
        rows |= {
            k: [shared | {"brands": []}]
            for k, v in nests.items()
            if v == [] and _field_of(k, holder)
        }
        alike = [key for key in nests if key in alike or (key in rows and nests[key] == [])]
    left_out = [key for key, value in nests.items() if key not in alike and value]
    left_out += [f"{key}.{inner}" for key in alike[:1] for inner in found[key].left_out]
    runs = list(_labelled(alike, rows, holder))
    # A list of totals, or of the best runs, has no prompts of its own.
    others = [key for key in rows if not depth and key not in alike]
    others = [key for key in others if chosen or _prompts_in(rows[key]) - _prompts_in(runs)]
    return _Found(runs, left_out, ((main, len(runs)), *((key, len(rows[key])) for key in others)))


def _prompts_in(runs: list[Record]) -> set[str]:
    fields = (field for run in runs for field in run.items())
    return {v.strip() for k, v in fields if isinstance(v, str) and fills("prompt_text", k)}


def _priority(runs: list[Record]) -> tuple[bool, int, int]:
    keys = sum(any(suits(role, key) for key in runs[0]) for role in ("prompt_text", "engine"))
    return any(map(_has_answer, runs[:_LOOKED_AT])), keys, len(runs)


def _labelled(keys: list[str], rows: dict[str, list[Record]], holder: str) -> Iterator[Record]:
    seen: set[str] = set()
    for key in keys:
        field, runs = _field_of(key, holder), rows[key]
        is_unknown = not field and len(keys) > 1
        if is_unknown and _priority(runs)[1] > 1:  # a list of best or failed runs has repeats
            runs = [run for run in runs if repr(run) not in seen]
            seen.update(map(repr, runs))
        for run in runs:
            run.pop(_SINGLE, None)
            if is_unknown:
                run[_OUTER_KEYS] = (key, *run.get(_OUTER_KEYS, ()))
            yield {field: key} | run if field else run


def _runs_in_field(key: str, value: Any, holder: str, shared: Record, depth: int) -> _Found:
    field = _field_of(key, holder)
    is_placed = bool(field) or says(key, _ENVELOPES)
    first = value[:1] if isinstance(value, list) and not is_placed else value
    reach = int(not is_placed and any(fills("prompt", own) for own in shared))
    if (isinstance(value, dict) or not is_placed) and responses_in(first, reach):
        return _Found([shared | {"response": value}] * bool(field), [])
    if isinstance(value, dict):
        if (found := _runs_under(value, key, shared, depth + 1)).runs:
            return found
        is_run = name_of(key) not in KNOWN_NAMES and _is_run(value, is_placed=True)
        return _Found([shared | _as_run(value) | {_SINGLE: True}] if is_run else [], [])
    items = value if isinstance(value, list) else [value]
    if not any(isinstance(item, dict) for item in items):
        return _Found(_plain_runs(items, key, field, shared) if is_placed else [], [])
    runs: list[Record] = []
    left_out: list[str] = []
    has_run = has_inner = False
    for place, item in enumerate(filter(None, items)):
        if not isinstance(item, dict) or (place == _LOOKED_AT and not has_run):
            return _Found([], [])
        inner, beside, _ = _runs_under(item, "", shared, depth + 1)
        has_run = has_run or bool(inner) or _is_run(item, is_placed=is_placed)
        is_raw = field and not inner and responses_in(item, 0)
        runs += inner or [shared | ({"response": item} if is_raw else _as_run(item))]
        left_out, has_inner = left_out or beside, has_inner or bool(inner)
    if has_inner and (asked := [run for run in runs if _priority([run])[1] or _has_answer(run)]):
        # Such as a session that never started, among those that hold runs.
        left_out += [f"{len(runs) - len(asked)} without runs"] * (len(asked) < len(runs))
        runs = asked
    return _Found(runs if has_run else [], left_out)


def _plain_runs(items: list[Any], key: str, field: str, shared: Record) -> list[Record]:
    """Runs from a list without objects: one per answer text, or one for a list of names."""
    if items and all(isinstance(item, list) for item in items):
        return [shared | {"brands": item} for item in items]
    texts = [item for item in items if isinstance(item, str)]
    if contents.mostly(_is_text, texts, 0.5) and not contents.mostly(contents.is_question, texts):
        runs = [shared | {"answer": item} for item in items]
        engines = shared.get(_ENGINES, ())
        is_in_turn = len(engines) == len(runs) > 1 and field != "engine" and "engine" not in shared
        return (
            [r | {"engine": e} for r, e in zip(runs, engines, strict=True)] if is_in_turn else runs
        )
    are_names = len(texts) > 1 or (texts and field == "run")
    if not field or not are_names or contents.mostly(contents.is_question, texts):
        return []
    role = "citations" if contents.are_addresses(texts) else "brands"
    return [] if all(map(is_number, texts)) else [shared | {role: items}]
