"""The common form of all providers' responses, and path lookups in their JSON."""

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any, NamedTuple

CUT_OFF, REFUSAL, ERROR, BLOCKED = "cut_off", "refusal", "error", "blocked"
UNFINISHED, SEARCH_FAILED, UNREADABLE = "unfinished", "search_failed", "unreadable"
NO_OVERVIEW, NOT_FETCHED = "no_overview", "overview_not_fetched"
INCOMPLETE = "incomplete"


class Remark(NamedTuple):
    """Something to tell the user about a response."""

    code: str
    message: str
    remedy: str


@dataclass
class Response:
    """A list or mapping is None where the response does not report it."""

    engine: str
    answer: str = ""
    _: KW_ONLY
    failure: str = ""
    citations: dict[str, str] | None = field(default_factory=dict)  # titles by address
    search_results: list[str] | None = None
    queries: list[str] | None = None
    model: str = ""
    time: str = ""
    id: str = ""
    prompt: str = ""
    region: str = ""
    locale: str = ""
    awaits: str = ""  # the token with which a second request fetches the answer
    fulfils: str = ""  # that token, in the second response
    aside: str = ""  # the reason to set it aside, if it is not a run
    remarks: list[Remark] = field(default_factory=list)
    format: str = field(init=False)  # the API whose format it has; `engine` may be refined later

    def __post_init__(self) -> None:
        self.format = self.engine


def unreadable(what: str, remedy: str, engine: str = "") -> Response:
    """A failed response for a known format that holds no readable answer."""
    remark = Remark(UNREADABLE, f"This is {what}, which cannot be read as an answer.", remedy)
    return Response(engine, failure=UNREADABLE, remarks=[remark])


@cache
def _steps(path: str) -> list[tuple[str, str, bool, str]]:
    steps = []
    for step in path.split("."):
        key, listed, kind = step.removesuffix("]").partition("[")
        snake = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), key)
        steps.append((key, snake, bool(listed), kind))
    return steps


def find(value: Any, path: str) -> list[Any]:
    """All values at a dotted path. Values of the wrong shape are skipped.

    `a[]` is each item of a list, and `a[x]` each item whose type is x. A key written in camelCase
    also finds its snake_case form.
    """
    found = [value]
    for key, snake, listed, kind in _steps(path):
        found = [one.get(key, one.get(snake)) for one in found if isinstance(one, dict)]
        if found == [None]:
            return []
        if listed:
            found = [item for one in found if isinstance(one, list) for item in one]
        if kind:
            found = [one for one in found if isinstance(one, dict) and one.get("type") == kind]
    return [one for one in found if one is not None]


def texts(value: Any, *paths: str) -> list[str]:
    return [one for path in paths for one in find(value, path) if one and isinstance(one, str)]


def text(value: Any, *paths: str) -> str:
    for path in paths:
        for one in find(value, path):
            if one and isinstance(one, str):
                return one
    return ""


def links(sources: Iterable[Any], key: str = "url") -> dict[str, str]:
    return {url: text(source, "title") for source in sources if (url := text(source, key))}


def first(value: Any, *paths: str) -> Any:
    return next((one for path in paths for one in find(value, path)), None)
