"""The study file: a `Study` as JSON, read strictly and written so that it keeps its meaning."""

import json
import re
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from datetime import date
from typing import Any

from askagain.decode.json_depth import is_shallow
from askagain.decode.text import Undecodable, decode
from askagain.model.limits import MAX_INPUT_BYTES, MAX_JSON_DEPTH
from askagain.model.problem import InputError, Problem
from askagain.model.study import FORMAT, Settings, Study
from askagain.study.loader import Loader
from askagain.study.migrations import migrated
from askagain.study.ranges import range_problems

_MOST_PROBLEMS = 50
# Written even at their defaults, like all settings, so that a new default changes no saved study.
_ALWAYS_WRITTEN = frozenset({"format", "timezone", "settings", "outcome", "margin"})
_STUDY_KEYS = frozenset(field.name for field in fields(Study))
_KEYS_SHARED_WITH_RUNS = frozenset({"brands", "question", "title", "sources", "start", "end"})
_RUN_KEYS = frozenset({"prompt", "engine", "run", "runs", "answer", "results", "data", "rows"})
_SMALL_FILE = 1_000_000
_SAVE_AGAIN = "Correct it in a text editor, or save the study again from the page."


def read_study(data: bytes | str, name: str = "study.json") -> Study:
    return study_from_json(parse_json(data, name), name)


def study_from_json(value: object, name: str | None = None) -> Study:
    """Raises InputError with a problem for each faulty key, whose path is its `column`."""
    study = _loaded(value, name, Loader(is_draft=False))
    _raise_any(list(range_problems(study)), name)
    return study


def draft_from_json(value: object, name: str | None = None) -> Study:
    """A study for the page's forms only: its values may have the wrong types."""
    return _loaded(value, name, Loader(is_draft=True))


def _loaded(value: object, name: str | None, loader: Loader) -> Study:
    if not isinstance(value, dict):
        raise _unreadable("A study is one JSON object, between { and }.", _SAVE_AGAIN, name)
    declared = value.get("format")
    if isinstance(declared, int | float) and declared > FORMAT:
        message = f"This study was saved in format {declared}, and this copy reads format {FORMAT}."
        remedy = "Open it with a newer version of askagain."
        raise InputError(Problem(message, remedy, name, column="format", code="newer_format"))
    study: Study = loader.record(Study, migrated(value), "")
    _raise_any(loader.problems, name)
    return study


def check_study(study: Study) -> None:
    """Validate a study made in code as if it were read from a file."""
    study_from_json(study_to_json(study))


def study_to_json(study: Study, *, full: bool = False) -> dict[str, Any]:
    """`full` keeps every key; otherwise most of those at their default are left out."""
    written: dict[str, Any] = _plain(study, full)
    return written


def write_study(study: Study) -> bytes:
    text = json.dumps(study_to_json(study), ensure_ascii=False, allow_nan=False, indent=2)
    return f"{text}\n".encode(errors="backslashreplace")


def looks_like_study(data: bytes) -> bool:
    """Tells a study file, even a faulty one, from JSON that holds runs."""
    head = data[:4096].decode(json.detect_encoding(data), errors="ignore")
    opening = re.match(r'\s*\{\s*"([^"]*)"', head)
    if not opening or (len(data) > _SMALL_FILE and opening[1] not in _STUDY_KEYS):
        return False
    if len(data) <= _SMALL_FILE:
        try:
            return _has_study_keys(parse_json(data, None))
        except InputError:
            pass
    # Too large to parse twice, or broken: judge by how it opens.
    if re.search(r"\}[ \t\r]*\n\s*\{", head):
        return False
    signs = r'"format"\s*:\s*\d|"(settings|columns|trial)"\s*:\s*\{|"(aliases|roster)"\s*:\s*\['
    return opening[1] in _STUDY_KEYS and re.search(signs, head) is not None


def _has_study_keys(value: dict[str, Any]) -> bool:
    if any(isinstance(value.get(key), list) for key in _RUN_KEYS):
        return False
    if isinstance(value.get("format"), int) and isinstance(value.get("settings"), dict):
        return True
    known, brands = value.keys() & _STUDY_KEYS, value.get("brands")
    declares_brands = isinstance(brands, list) and any(isinstance(one, dict) for one in brands)
    return (
        bool(known - _KEYS_SHARED_WITH_RUNS or declares_brands)
        and 2 * len(known) >= len(value)
        and not value.keys() & _RUN_KEYS
    )


def parse_json(data: bytes | str, name: str | None) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise _unreadable(f"The key “{key}” is given twice.", "Keep one of them.", name)
            found[key] = value
        return found

    text = _text_of(data, name)
    if not is_shallow(text):
        message = f"The JSON is nested more than {MAX_JSON_DEPTH} deep, or has too many values."
        raise _unreadable(message, _SAVE_AGAIN, name)
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        message = (
            f"The study is not valid JSON at character {error.colno} of this line. "
            "Look there for a missing or extra comma, quotation mark or bracket, "
            "or for a comment or code fence, which JSON does not allow."
        )
        raise InputError(Problem(message, _SAVE_AGAIN, name, error.lineno, code="study")) from None
    except ValueError:
        raise _unreadable("A number in the study is far too long.", _SAVE_AGAIN, name) from None


def _text_of(data: bytes | str, name: str | None) -> str:
    if len(data) > MAX_INPUT_BYTES:
        message = f"The study file is past the limit of {MAX_INPUT_BYTES // 10**6} MB."
        raise _unreadable(message, "Check that this is the study file, not the runs.", name)
    try:
        # JSON's first bytes declare its encoding, so Windows-1252 is never guessed for a study.
        text = data if isinstance(data, str) else decode(data, json.detect_encoding(data)).read()
    except Undecodable:
        remedy = "Check that this is the study file, and save it as UTF-8."
        raise _unreadable("The study file is not UTF-8 or UTF-16 text.", remedy, name) from None
    if not text.strip():
        raise _unreadable("The study file is empty.", "Save the study again from the page.", name)
    return text.removeprefix("\ufeff")


def _unreadable(message: str, remedy: str, name: str | None) -> InputError:
    return InputError(Problem(message, remedy, name, code="study"))


def _raise_any(problems: list[Problem], name: str | None) -> None:
    if problems:
        raise InputError(*(replace(problem, file=name) for problem in problems[:_MOST_PROBLEMS]))


def _plain(value: Any, full: bool) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, tuple | list):
        return [_plain(item, full) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item, full) for key, item in value.items()}
    if not is_dataclass(value):
        return value
    whole = full or isinstance(value, Settings)
    return {
        field.name: _plain(getattr(value, field.name), full)
        for field in fields(value)
        if whole or field.name in _ALWAYS_WRITTEN or getattr(value, field.name) != _default(field)
    }


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()
