"""Build the study's classes from parsed JSON, naming the path of every fault.

The page marks each faulty field by its path. msgspec cannot serve here: it stops at the first
fault, leaves a mapping's key out of the path, cannot load a faulty draft, and ignores the unknown
keys of a dataclass.
"""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from functools import cache
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from askagain.model.problem import Problem
from askagain.model.study import OneOrMore, Settings, Study, Trial

# Wide enough for any study, and narrow enough to catch a mistyped year.
_YEARS = range(1900, 2201)
_LONGEST_QUOTE = 60

# What a value of each type is called, and how to write one.
_WANTED: dict[object, tuple[str, str]] = {
    str: ("text", "Put it between double quotation marks."),
    bool: ("true or false", "Write true or false, without quotation marks."),
    int: ("a whole number", "Use digits only, as in 12."),
    float: ("a number", "Use digits and a decimal point, as in 0.5."),
    date: ("a date", "Give a real day as year, month and day, as in 2026-03-01."),
    tuple: ("a list", "Put the entries between [ and ], even if there is only one."),
    dict: ("a group of keys", "Put its keys and values between { and }."),
}


class _Key(NamedTuple):
    hint: Any
    nullable: bool
    required: bool


@cache
def _keys(record: type) -> dict[str, _Key]:
    keys = {}
    for field in fields(record):
        options = get_args(field.type)
        nullable = NoneType in options
        required = field.default is MISSING and field.default_factory is MISSING
        hint = options[0] if nullable and field.type != OneOrMore else field.type
        keys[field.name] = _Key(hint, nullable, required)
    return keys


def close_match(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in sorted(known)}
    matches = get_close_matches(word[:_LONGEST_QUOTE].casefold(), folded, 1, 0.7)
    return folded[matches[0]] if matches else None


def quoted(value: object) -> str:
    """A faulty value, short enough for a message."""
    if isinstance(value, list | tuple | dict):
        return _WANTED[dict if isinstance(value, dict) else tuple][0]
    if value is None or value == "":
        return "an empty value"
    text = json.dumps(value) if isinstance(value, bool | float) else str(value)
    text = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
    return f"“{text}”" if isinstance(value, str) else text


class Loader:
    """Checks each value against its field's type. After any fault, records come back as None.

    In a draft, a scalar of the wrong type is kept as given.
    """

    def __init__(self, *, is_draft: bool) -> None:
        self._is_draft = is_draft
        self.problems: list[Problem] = []

    def record(self, record: type, given: dict[str, Any], path: str) -> Any:
        keys, values = _keys(record), {}
        prefix = f"{path}." if path else ""
        for name, value in given.items():
            key = keys.get(name)
            if key is None:
                self._unknown(str(name), keys, prefix)
            elif (value is None and key.nullable) or (key.hint is str and type(value) is str):
                values[name] = value
            else:
                values[name] = self._value(key.hint, value, prefix + name)
        for name, key in keys.items():
            if key.required and name not in given:
                self._fault(prefix + name, f"This entry has no “{name}”.", "Add one.")
        return None if self.problems else record(**values)

    def _value(self, hint: Any, value: Any, path: str) -> Any:
        if hint == OneOrMore:
            hint = tuple[str, ...] if isinstance(value, list | tuple) else str
        kind, inner = get_origin(hint) or hint, get_args(hint)
        if kind is tuple and isinstance(value, list | tuple):
            return tuple(self._value(inner[0], v, f"{path}[{at}]") for at, v in enumerate(value))
        if kind is dict and isinstance(value, dict):
            return {key: self._value(inner[1], v, f"{path}.{key}") for key, v in value.items()}
        if isinstance(kind, type) and is_dataclass(kind):
            if isinstance(value, dict):
                return self.record(kind, value, path)
            kind = dict
        converted = value if kind is Literal and value in inner else _scalar(kind, value)
        if converted is not None:
            return converted
        if not self._is_draft or kind in (tuple, dict) or isinstance(value, list | dict):
            self._wrong(kind, inner, value, path)
        return value

    def _wrong(self, kind: object, choices: tuple[str, ...], value: object, path: str) -> None:
        if kind is Literal:
            listed = ", ".join(f"“{choice}”" for choice in choices)
            self._fault(path, f"This cannot be {quoted(value)}.", f"Choose one of {listed}.")
            return
        wanted, remedy = _WANTED[kind]
        if value in (None, ""):
            self._fault(path, f"This is empty, and needs {wanted}.", remedy, "Fill it in.")
        else:
            on_page = "Choose a real day." if kind is date else ""
            self._fault(path, f"This needs {wanted}, not {quoted(value)}.", remedy, on_page)

    def _unknown(self, name: str, known: Iterable[str], prefix: str) -> None:
        homes = {"at the top level": Study, "under “settings”": Settings, "under “trial”": Trial}
        home = next((place for place, record in homes.items() if name in _keys(record)), None)
        # Matching is slow, and a file that is no study at all can have any number of keys.
        match = close_match(name, known) if len(self.problems) < 100 else None
        if match:
            remedy = f"Did you mean “{match}”?"
        elif home:
            remedy = f"Move it: it belongs {home}."
        else:
            remedy = f"Remove it, or use one of: {', '.join(known)}."
        self._fault(prefix + name, f"The key {quoted(name)} is not known here.", remedy)

    def _fault(self, path: str, message: str, remedy: str, page_remedy: str = "") -> None:
        self.problems.append(
            Problem(message, remedy, column=path, code="setting", page_remedy=page_remedy)
        )


def _scalar(kind: object, value: Any) -> object:
    """`value` as `kind`, or None where it is not one."""
    if kind is date:
        return _day(value) if isinstance(value, str) else None
    if kind in (int, float):
        if isinstance(value, bool) or not isinstance(value, int | float):
            return None
        if isinstance(value, float) and not math.isfinite(value):
            return None
        if kind is int:
            return int(value) if value == int(value) else None
        return float(value) if abs(value) < 1e300 else None
    return value if kind in (str, bool) and isinstance(value, kind) else None


def _day(text: str) -> date | None:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return None
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return None
    return day if day.year in _YEARS else None
