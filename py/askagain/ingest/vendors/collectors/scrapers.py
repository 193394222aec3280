"""Chat products' answers scraped by Oxylabs and Bright Data."""

from typing import Any

from askagain.ingest.vendors.apis.sources import cite_by_marker
from askagain.ingest.vendors.collectors.engines import OVERVIEW, engine_at
from askagain.ingest.vendors.collectors.serpapi import overview_lines
from askagain.ingest.vendors.response import (
    ERROR,
    INCOMPLETE,
    NO_OVERVIEW,
    Response,
    find,
    first,
    links,
    text,
    texts,
    unreadable,
)

_PARSED, _PARTLY_PARSED = ("", "12000"), ("12004", "12005")


def is_oxylabs(body: dict[str, Any]) -> bool:
    return "job_id" in body and "content" in body and "url" in body


def oxylabs(body: Any) -> list[Response]:
    """One item of `results`. Its `url` is the scraped page, not a source."""
    content, engine = first(body, "content"), engine_at(text(body, "url"))
    answer = text(content, "answer_results_md", "markdown_text", "response_text")
    failed = text(body, "status_code") not in ("", "200")
    if not isinstance(content, dict) and not failed:
        return [unreadable("a page that Oxylabs did not parse", "Fetch it with parse on.", engine)]
    if not engine and not answer and not failed:
        remedy = "Put each answer's text and sources in a table, with one row for each run."
        return [unreadable("an Oxylabs page other than a chat product's answer", remedy)]
    code, model = text(content, "parse_status_code"), text(content, "llm_model", "model")
    notes = find(content, "citations[]")
    listed = links(
        find(content, "additional_results.sources_results[]") or find(content, "top_sources[]")
    )
    grouped = {url: "" for note in notes for url in texts(note, "urls[]", "urls[].url")}
    panel = [*listed, *texts(content, "links[].url")]
    response = Response(
        engine or model,
        answer.strip(),
        citations=(links(notes) | grouped | listed) or (None if "://" in answer else {}),
        search_results=panel or None,
        model=model,
        time=text(body, "created_at"),
        id=text(body, "job_id"),
        prompt=text(content, "prompt", "prompt_query"),
    )
    if listed:
        cite_by_marker(response, {str(n): url for n, url in enumerate(listed, 1)})
    if failed or code not in _PARSED + _PARTLY_PARSED:
        response.failure = ERROR
    elif code in _PARTLY_PARSED and not answer:
        response.failure = INCOMPLETE
    return [response]


def is_brightdata(body: dict[str, Any]) -> bool:
    if body.keys().isdisjoint(("answer_text", "answer_text_markdown", "error_code")):
        return False
    is_own = body.keys() & {"answer_text_markdown", "answer_html", "links_attached", "input"}
    return bool(is_own and engine_at(text(body, "url", "input.url")))


def brightdata(body: Any) -> list[Response]:
    """`citations` is the whole panel of sources, and `cited` marks those that the text uses."""
    panel = find(body, "citations[]") or find(body, "sources[]")
    cited = [one for one in panel if str(first(one, "cited")).lower() != "false"]
    found = find(body, "search_sources[]")
    response = Response(
        engine_at(text(body, "url", "input.url")),
        text(body, "answer_text", "answer_text_markdown"),
        failure=ERROR if text(body, "error", "error_code") else "",
        citations=links([*cited, *find(body, "links_attached[]")]),
        search_results=list(links([*found, *panel])) if found or cited != panel else None,
        queries=texts(body, "web_search_query", "web_search_query[]") or None,
        model=text(body, "model"),
        time=text(body, "timestamp"),
        prompt=text(body, "prompt", "input.prompt"),
        region=text(body, "country"),
    )
    return [response]


def brightdata_search(body: Any) -> list[Response]:
    """A parsed page of Google's results."""
    overview = first(body, "ai_overview")
    answer = "\n".join(overview_lines(find(overview, "texts[]"), ""))
    response = Response(
        OVERVIEW,
        answer,
        failure="" if answer else NO_OVERVIEW,
        citations=links(find(overview, "references[]"), "href"),
        time=text(body, "general.timestamp"),
        prompt=text(body, "general.query"),
        region=text(body, "general.country_code"),
        locale=text(body, "general.language"),
    )
    return [response]
