"""AI Overviews and other answers fetched through SerpApi and DataForSEO."""

from collections.abc import Iterator
from typing import Any

from askagain.ingest.vendors.response import (
    ERROR,
    NO_OVERVIEW,
    NOT_FETCHED,
    Response,
    find,
    links,
    text,
    texts,
)

OVERVIEW, AI_MODE = "Google AI Overview", "Google AI Mode"
_SUCCESS = ("", "20000")
_MAKERS = {
    "chat_gpt": "ChatGPT",
    "claude": "Claude",
    "gemini": "Gemini",
    "perplexity": "Perplexity",
}


def serpapi(body: Any) -> list[Response]:
    is_mode = text(body, "search_parameters.engine") == "google_ai_mode"
    overview = body if is_mode else next(iter(find(body, "ai_overview")), None)
    blocks = find(overview, "text_blocks[]")
    inline = [link for block in _nested(blocks) for link in find(block, "snippet_links[]")]
    return [
        Response(
            AI_MODE if is_mode else OVERVIEW,
            "\n".join(_lines(blocks, "")),
            failure="" if blocks else _why_no_overview(body, overview),
            citations=links([*find(overview, "references[]"), *inline], "link"),
            time=text(body, "search_metadata.created_at"),
            id=text(body, "search_metadata.id"),
            prompt=text(body, "search_parameters.q"),
            region=text(body, "search_parameters.gl"),
            locale=text(body, "search_parameters.hl"),
        )
    ]


def _why_no_overview(body: Any, overview: Any) -> str:
    if text(overview, "page_token", "serpapi_link"):
        return NOT_FETCHED
    states = ("ai_overview_state", "search_information.ai_overview_state")
    if "empty" in (text(body, *states) or text(overview, *states)).lower():
        return NO_OVERVIEW
    state = text(body, "search_metadata.status").lower()
    failed = (
        text(overview, "error")
        or state not in ("", "success")
        or (not state and text(body, "error"))
    )
    return ERROR if failed else NO_OVERVIEW


def _inner(block: Any) -> list[Any]:
    return find(block, "list[]") + find(block, "text_blocks[]")


def _nested(blocks: list[Any]) -> Iterator[Any]:
    for block in blocks:
        yield block
        yield from _nested(_inner(block))


def _lines(blocks: list[Any], bullet: str) -> Iterator[str]:
    """Lists become bullets: the response does not say whether they were numbered."""
    for block in blocks:
        if words := " ".join(texts(block, "title", "snippet")):
            yield bullet + words
        for row in find(block, "table[]"):
            yield " | ".join(texts({"cells": row}, "cells[]"))
        yield from _lines(_inner(block), f"  {bullet}" if bullet else "- ")


def dataforseo(body: Any) -> list[Response]:
    """One response per result, or per task that has none."""
    found = []
    for task in find(body, "tasks[]") or [body]:
        failed = text(task, "status_code") not in _SUCCESS
        for result in find(task, "result[]") or [{}]:
            response = _result(task, result)
            response.prompt = text(result, "keyword") or text(
                task, "data.keyword", "data.user_prompt"
            )
            response.time = text(result, "datetime")
            response.id = text(task, "id")
            response.failure = ERROR if failed else response.failure
            found.append(response)
    return found


def _result(task: Any, result: Any) -> Response:
    route = texts(task, "path[]", "data.se", "data.function", "data.se_type") + texts(
        result, "type"
    )
    maker = next((name for key, name in _MAKERS.items() if key in route), "DataForSEO")
    queries = texts(result, "fan_out_queries[]") if find(result, "fan_out_queries") else None
    if "llm_responses" in route or find(result, "model_name"):
        items = [item for item in find(result, "items[]") if text(item, "type") != "reasoning"]
        sections = [section for item in items for section in find(item, "sections[]")]
        return Response(
            f"{maker} API",
            "".join(text(section, "text") for section in sections),
            citations=links(note for one in sections for note in find(one, "annotations[]")),
            queries=queries,
            model=text(result, "model_name"),
        )
    if "llm_scraper" in route or find(result, "markdown"):
        return Response(
            maker,
            text(result, "markdown"),
            citations=links(find(result, "sources[]")),
            search_results=texts(result, "search_results[].url"),
            queries=queries,
            model=text(result, "model"),
        )
    return _overview(AI_MODE if "ai_mode" in route else OVERVIEW, result)


def _overview(engine: str, result: Any) -> Response:
    overview = next(iter(find(result, "items[ai_overview]")), None)
    items = find(overview, "items[]")
    items += [part for item in items for part in find(item, "components[]")]
    pieces = (text(item, "markdown") or " ".join(texts(item, "title", "text")) for item in items)
    answer = text(overview, "markdown") or "\n\n".join(filter(None, pieces))
    pending = any(find(overview, "asynchronous_ai_overview"))
    return Response(
        engine,
        answer,
        failure="" if answer else NOT_FETCHED if pending else NO_OVERVIEW,
        citations=links(
            source for one in (overview, *items) for source in find(one, "references[]")
        ),
    )
