"""Search engines' AI answers fetched through SerpApi, and through SearchApi in the same layout."""

import re
from collections.abc import Iterator
from typing import Any

from askagain.ingest.vendors.collectors.engines import AI_MODE, OVERVIEW
from askagain.ingest.vendors.response import (
    ERROR,
    INCOMPLETE,
    NO_OVERVIEW,
    NOT_FETCHED,
    Response,
    find,
    first,
    links,
    text,
    texts,
    unreadable,
)

_ENGINES = dict.fromkeys(("", "google", "google_light", "google_ai_overview"), OVERVIEW) | {
    "google_ai_mode": AI_MODE,
    "bing": "Bing",
}
# Labels for screen readers, which come glued to the name before them.
_HIDDEN_LABEL = (
    r" ?(?:Go to product viewer dialog for this item|Opens in (?:a )?new (?:tab|window))\.?"
)
_CARDS = ("shopping_result", "local_result", "product", "place")


def serpapi(body: Any) -> list[Response]:
    searched = text(body, "search_parameters.engine")
    holders = (body, *body.values()) if searched not in ("", "google") else (body,)
    overview = first(body, "ai_overview") or next(
        (h for h in holders if find(h, "text_blocks")), None
    )
    blocks = find(overview, "text_blocks[]")
    every = list(_nested(blocks))
    inline = [link for block in every for link in find(block, "snippet_links[]")]
    sources = [*find(overview, "references[]"), *find(overview, "reference_links[]"), *inline]
    written = "\n".join([*texts(overview, "header"), *overview_lines(blocks, "")])
    response = Response(
        AI_MODE if searched == "google_ai_mode" else OVERVIEW,
        re.sub(_HIDDEN_LABEL, "", written),
        failure="" if blocks else _why_no_overview(body, overview),
        citations=links(sources, "link"),
        time=text(body, "search_metadata.created_at"),
        id=text(body, "search_metadata.id"),
        prompt=text(body, "search_parameters.q"),
        region=text(body, "search_parameters.gl"),
        locale=text(body, "search_parameters.hl"),
        awaits="" if blocks else text(overview, "page_token"),
        fulfils=text(body, "search_parameters.page_token"),
    )
    if searched not in _ENGINES and overview is None and not re.search("_ai_|copilot", searched):
        remedy = "Fetch an engine that writes an answer, such as google or google_ai_mode."
        response.remarks = unreadable(f"a search of SerpApi's engine {searched}", remedy).remarks
        response.failure = response.remarks[0].code
    titled = searched.replace("_", " ").title().replace(" Ai", " AI")
    response.engine = _ENGINES.get(searched) or titled
    if any(map(_is_empty_list, every)):
        response.failure = INCOMPLETE
    return [response]


def _is_empty_list(block: Any) -> bool:
    """A list whose items the scraper lost."""
    return text(block, "type") == "list" and not any(overview_lines([block], ""))


def _why_no_overview(body: Any, overview: Any) -> str:
    if text(overview, "page_token", "serpapi_link"):
        return NOT_FETCHED
    states = ("ai_overview_state", "search_information.ai_overview_state")
    if "empty" in (text(body, *states) or text(overview, *states)).lower():
        return NO_OVERVIEW
    state, error = text(body, "search_metadata.status").lower(), text(overview, "error").lower()
    if "not available" in error and "try again" not in error:
        return NO_OVERVIEW
    failed = error or state not in ("", "success") or (not state and text(body, "error"))
    return ERROR if failed else NO_OVERVIEW


def _inner(block: Any) -> list[Any]:
    return find(block, "list[]") + find(block, "text_blocks[]") + find(block, "items[]")


def _nested(blocks: list[Any]) -> Iterator[Any]:
    for block in blocks:
        yield block
        yield from _nested(_inner(block))


def _extra_texts(block: Any) -> list[str]:
    """A block's card titles, SearchApi's `answer` field, and its comparison's column labels."""
    said = " ".join(texts(block, "title", "snippet"))
    names = [name for card in _CARDS for name in texts(block, f"{card}.title") if name not in said]
    labels = " | ".join(texts(block, "product_labels[]"))
    return [*names, *texts(block, "answer"), *([labels] if labels else [])]


def overview_lines(blocks: list[Any], bullet: str) -> Iterator[str]:
    """Lists become bullets: the response does not say whether they were numbered."""
    for block in blocks:
        plain = [block] if isinstance(block, str) else texts(block, "title", "snippet")
        if words := " ".join([*_extra_texts(block), *plain]):
            yield bullet + words
        for row in [
            *find(block, "table[]"),
            *find(block, "table.headers"),
            *find(block, "table.rows[]"),
        ]:
            yield " | ".join(texts({"cells": row}, "cells[]", "cells[].snippet"))
        for row in find(block, "comparison[]"):
            yield " | ".join(texts(row, "feature", "values[]"))
        yield from overview_lines(_inner(block), f"  {bullet}" if bullet else "- ")
