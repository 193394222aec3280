"""OpenAI's Responses and Chat Completions, and Perplexity's variants of both."""

import re
from typing import Any

from askagain.ingest.vendors.response import (
    BLOCKED,
    CUT_OFF,
    ERROR,
    REFUSAL,
    SEARCH_FAILED,
    UNFINISHED,
    Response,
    find,
    links,
    text,
    texts,
)

OPENAI, PERPLEXITY = "OpenAI API", "Perplexity API"
_ENDINGS = {
    "length": CUT_OFF,
    "max_output_tokens": CUT_OFF,
    "content_filter": BLOCKED,
    "tool_calls": UNFINISHED,
    "function_call": UNFINISHED,
}
_STATES = {"": "", "completed": "", "failed": ERROR, "cancelled": "cancelled"}


def responses(body: Any) -> list[Response]:
    messages = [m for m in find(body, "output[message]") if text(m, "phase") != "commentary"]
    parts = [part for message in messages for part in find(message, "content[output_text]")]
    answer = "\n\n".join(text(part, "text") for part in parts) or text(body, "output_text")
    calls = find(body, "output[web_search_call]")
    searches = [call for call in calls if text(call, "action.type") in ("search", "")]
    response = Response(
        OPENAI,
        answer,
        failure=_responses_failure(body, messages, searches),
        citations=links(note for part in parts for note in find(part, "annotations[url_citation]")),
        model=text(body, "model"),
        time=text(body, "created_at"),
        id=text(body, "id"),
    )
    if find(body, "output[web_search_call].action.sources"):
        response.search_results = texts(body, "output[web_search_call].action.sources[].url")
    response.queries = [
        query
        for call in searches
        for query in texts(call, "action.queries[]") or texts(call, "action.query")
    ]
    if find(body, "output[search_results]"):
        results = find(body, "output[search_results].results[]")
        response.engine = PERPLEXITY
        response.search_results = list(links(results))
        response.queries = texts(body, "output[search_results].queries[]")
        numbered = {text(one, "id") or str(n): text(one, "url") for n, one in enumerate(results, 1)}
        response.citations = response.citations or _referenced(answer, numbered)
    return [response]


def _responses_failure(body: Any, messages: list[Any], searches: list[Any]) -> str:
    state = text(body, "status").strip().lower()
    if any(find(body, "error")):
        return ERROR
    if state == "incomplete":
        return _ENDINGS.get(text(body, "incomplete_details.reason"), CUT_OFF)
    if any(find(message, "content[refusal]") for message in messages):
        return REFUSAL
    unsearched = searches and all(text(call, "status") == "failed" for call in searches)
    return _STATES.get(state, UNFINISHED) or (SEARCH_FAILED if unsearched else "")


def chat_completion(body: Any) -> list[Response]:
    """One response per choice."""
    model = text(body, "model")
    is_sonar = "sonar" in model or bool(find(body, "citations") or find(body, "search_results"))
    found = []
    for choice in find(body, "choices[]") or [{}]:
        answer = "".join(texts(choice, "message.content", "message.content[text].text"))
        refused = text(choice, "message.refusal")
        response = Response(
            PERPLEXITY if is_sonar else OPENAI,
            _without_thinking(answer),
            failure=REFUSAL if refused else _ENDINGS.get(text(choice, "finish_reason"), ""),
            citations=links(find(choice, "message.annotations[].url_citation")),
            model=model,
            time=text(body, "created"),
            id=text(body, "id"),
        )
        if is_sonar:
            _add_sonar_sources(response, body, choice)
        elif not find(choice, "message.annotations"):
            response.citations = None
        found.append(response)
    return found


def _without_thinking(answer: str) -> str:
    before, *rest = answer.split("<think>")
    return before + "".join(block.partition("</think>")[2] for block in rest)


def _add_sonar_sources(response: Response, body: Any, choice: Any) -> None:
    results = texts(body, "search_results[].url")
    listed = texts(body, "citations[]") or results
    if find(choice, "message.reasoning_steps"):
        response.queries = texts(choice, "message.reasoning_steps[].web_search.search_keywords[]")
    if not find(body, "citations") and not find(body, "search_results"):
        response.citations = None
        return
    response.search_results = results or listed
    response.citations = _referenced(
        response.answer, {str(n): url for n, url in enumerate(listed, 1)}
    )
    # Without markers in the text, use the provider's whole list of citations.
    if not response.citations:
        response.citations = dict.fromkeys(texts(body, "citations[]"), "")


def _referenced(answer: str, sources: dict[str, str]) -> dict[str, str]:
    """The sources that markers such as [2] or [1, 3] point to, in the order of their list."""
    markers = re.findall(r"\[(?:web:|\^)?(\d{1,3}(?:, ?\d{1,3})*)\]", answer)
    numbers = {number.strip() for marker in markers for number in marker.split(",")}
    return {url: "" for number, url in sources.items() if url and number in numbers}
