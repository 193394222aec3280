"""OpenAI's Responses and Chat Completions, and the many makers who answer in those formats."""

from typing import Any

from askagain.ingest.files.json_text import parse_cell
from askagain.ingest.vendors.apis.makers import OPENAI, PERPLEXITY, XAI, maker_of
from askagain.ingest.vendors.apis.sources import cite_by_marker, cite_by_text
from askagain.ingest.vendors.response import (
    BLOCKED,
    CUT_OFF,
    ERROR,
    REFUSAL,
    SEARCH_FAILED,
    UNFINISHED,
    Response,
    find,
    first,
    links,
    text,
    texts,
)

_ENDINGS = {
    "length": CUT_OFF,
    "max_output_tokens": CUT_OFF,
    "content_filter": BLOCKED,
    "tool_calls": UNFINISHED,
    "function_call": UNFINISHED,
}
_OTHER_ENDINGS = {  # other makers' endings
    "error": ERROR,
    "network_error": ERROR,
    "insufficient_system_resource": ERROR,
    "model_length": CUT_OFF,
    "sensitive": BLOCKED,
}
_STATES = {"": "", "completed": "", "failed": ERROR, "cancelled": "cancelled"}


def responses(body: Any) -> list[Response]:
    messages = [m for m in find(body, "output[message]") if text(m, "phase") != "commentary"]
    parts = [part for message in messages for part in find(message, "content[output_text]")]
    answer = "\n\n".join(text(part, "text") for part in parts) or text(body, "output_text")
    calls = find(body, "output[web_search_call]")
    searches = [call for call in calls if text(call, "action.type") in ("search", "")]
    notes = [note for part in parts for note in find(part, "annotations[url_citation]")]
    response = Response(
        OPENAI,
        answer,
        failure=_responses_failure(body, messages, searches),
        citations=links(notes),
        queries=[query for call in searches for query in _queries(call)],
        model=text(body, "model"),
        time=text(body, "created_at"),
        id=text(body, "id"),
    )
    _add_retrieved(response, calls, searches)
    if _is_perplexity(body):
        _add_perplexity_search(response, body)
    else:
        response.engine = maker_of(response.model, OPENAI)
        _narrow_annotations(response, notes)
    return [response]


def _is_perplexity(body: Any) -> bool:
    """Perplexity's Agent API is known by its tool results, or else by `usage.cost.currency`."""
    has_results = find(body, "output[search_results]") or find(body, "output[fetch_url_results]")
    return bool(has_results or find(body, "usage.cost.currency"))


def _queries(call: Any) -> list[str]:
    return (
        texts(call, "action.queries[]")
        or texts(call, "action.query")
        or texts(parse_cell(text(call, "arguments")), "query")
    )


def _add_retrieved(response: Response, calls: list[Any], searches: list[Any]) -> None:
    # If a search lists no sources, leave the results unknown: opened pages are only some of them.
    told = any(first(call, "action.sources", "results") is not None for call in calls)
    if not told and (searches or not calls):
        return
    done = [call for call in calls if text(call, "status") != "failed"]
    listed = [url for call in calls for url in texts(call, "action.sources[].url")]
    more = [url for call in done for url in texts(call, "results[].url", "action.url")]
    response.search_results = listed + more


def _add_perplexity_search(response: Response, body: Any) -> None:
    """Another maker's model behind Perplexity's search counts as a separate engine."""
    results = find(body, "output[search_results].results[]")
    maker = maker_of(response.model, PERPLEXITY)
    response.engine = response.format = PERPLEXITY
    if maker != PERPLEXITY:
        response.engine = f"{maker.removesuffix(' API')} via {PERPLEXITY}"
    fetched = find(body, "output[fetch_url_results].contents[]")
    response.search_results = list(links([*results, *fetched]))
    response.queries = texts(body, "output[search_results].queries[]")
    if results and not response.citations:
        numbered = {text(one, "id") or str(n): text(one, "url") for n, one in enumerate(results, 1)}
        cite_by_marker(response, numbered)


def _narrow_annotations(response: Response, notes: list[Any]) -> None:
    """xAI and OpenRouter annotate uncited search results too, without a position in the text."""
    nowhere = ("0", "") if response.engine == XAI else ("0",)
    placed = [note for note in notes if text(note, "end_index") not in nowhere]
    if len(placed) == len(notes):
        return
    listed = links(notes)
    response.search_results = [*(response.search_results or ()), *listed]
    if response.engine == PERPLEXITY:
        response.citations = listed
        cite_by_marker(response, {str(n): text(note, "url") for n, note in enumerate(notes, 1)})
    else:
        cite_by_text(response, listed, links(placed))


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
    return [_choice(choice, body) for choice in find(body, "choices[]") or [{}]]


def _choice(choice: Any, body: Any) -> Response:
    model = text(body, "model")
    has_list = bool(find(body, "citations") or find(body, "search_results"))
    answer = "".join(texts(choice, "message.content", "message.content[text].text"))
    ending = text(choice, "finish_reason")
    notes = find(choice, "message.annotations[].url_citation")
    response = Response(
        PERPLEXITY if has_list or "sonar" in model else OPENAI,
        _without_thinking(answer),
        failure=REFUSAL if text(choice, "message.refusal") else _ENDINGS.get(ending, ""),
        citations=links(notes) if find(choice, "message.annotations") else None,
        model=model,
        time=text(body, "created"),
        id=text(body, "id"),
    )
    response.engine = maker_of(model, response.engine)
    if ending not in _ENDINGS and (
        ending in _OTHER_ENDINGS or any(find(choice, "error") + find(body, "error"))
    ):
        response.failure = _OTHER_ENDINGS.get(ending, ERROR)
    if find(choice, "message.reasoning_steps"):
        response.queries = texts(choice, "message.reasoning_steps[].web_search.search_keywords[]")
    if tools := find(choice, "message.executed_tools[search]"):
        response.queries = [query for tool in tools for query in _queries(tool)]
        response.search_results = [
            u for t in tools for u in texts(t, "search_results.results[].url")
        ]
        cite_by_text(response, dict.fromkeys(response.search_results, ""), links(notes))
    elif has_list:
        _add_listed_sources(response, body)
    else:
        _narrow_annotations(response, notes)
    return response


def _without_thinking(answer: str) -> str:
    before, *rest = answer.split("<think>")
    return before + "".join(block.partition("</think>")[2] for block in rest)


def _add_listed_sources(response: Response, body: Any) -> None:
    results = texts(body, "search_results[].url")
    citations = texts(body, "citations[]", "citations[].url")
    response.search_results = results or citations
    response.citations = dict.fromkeys(citations, "")
    cite_by_marker(response, {str(n): url for n, url in enumerate(citations or results, 1)})
