"""Anthropic's Messages."""

import re
from itertools import groupby
from typing import Any

from askagain.ingest.vendors.apis.makers import ANTHROPIC, maker_of
from askagain.ingest.vendors.response import (
    CUT_OFF,
    REFUSAL,
    SEARCH_FAILED,
    UNFINISHED,
    Response,
    find,
    links,
    text,
    texts,
)

_LONGEST_NARRATION = 600  # in characters
_ENDINGS = {
    "": "",
    "end_turn": "",
    "stop_sequence": "",
    "max_tokens": CUT_OFF,
    "model_context_window_exceeded": CUT_OFF,
    "refusal": REFUSAL,
}


def message(body: Any) -> list[Response]:
    # Neighbouring blocks can split a word; a search between two blocks ends a paragraph.
    groups = groupby(find(body, "content[]"), lambda block: text(block, "type") == "text")
    stretches = [(is_text, list(blocks)) for is_text, blocks in groups]
    said = [place for place, (is_text, _) in enumerate(stretches) if is_text]
    kept = [n for n in said if n == said[-1] or not _narrates(stretches[n][1], stretches[n + 1][1])]
    outcomes = find(body, "content[web_search_tool_result].content")
    fetched = [
        one for one in find(body, "content[web_fetch_tool_result].content") if text(one, "url")
    ]
    unsearched = outcomes and not any(isinstance(outcome, list) for outcome in outcomes)
    searches = [u for u in find(body, "content[server_tool_use]") if u.get("name") == "web_search"]
    response = Response(
        ANTHROPIC,
        "\n\n".join(_joined(stretches[place][1]) for place in kept),
        failure=_ENDINGS.get(text(body, "stop_reason"), UNFINISHED)
        or (SEARCH_FAILED if unsearched else ""),
        citations=links(_cited(note, fetched) for note in find(body, "content[text].citations[]")),
        search_results=[
            *texts(body, "content[web_search_tool_result].content[].url"),
            *links(fetched),
        ],
        queries=[query for search in searches for query in texts(search, "input.query")],
        model=text(body, "model"),
        id=text(body, "id"),
    )
    # A request can ask for the searches' blocks to be left out of the response.
    made = text(body, "usage.server_tool_use.web_search_requests")
    if made.isdecimal() and int(made[:9]) > len(find(body, "content[web_search_tool_result]")):
        response.search_results = response.queries = None
    response.engine = maker_of(response.model, ANTHROPIC)
    return [response]


def _joined(blocks: list[Any]) -> str:
    return "".join(text(block, "text") for block in blocks)


def _narrates(blocks: list[Any], following: list[Any]) -> bool:
    """Whether this text only announces a search: it is short, cites nothing, and one follows."""
    return (
        any(text(block, "type").endswith("tool_use") for block in following)
        and not any(find(block, "citations[]") for block in blocks)
        and len(_joined(blocks)) <= _LONGEST_NARRATION
    )


def _cited(note: Any, fetched: list[Any]) -> Any:
    """A citation of a fetched page gives no address, only the document's number and title."""
    if re.match("https?://", source := text(note, "source")):  # a result that the caller supplied
        return {"url": source}
    if text(note, "url") or not text(note, "document_index"):
        return note
    title = text(note, "document_title")
    titled = {
        str(n): page for n, page in enumerate(fetched) if text(page, "content.title") == title
    }
    return titled.get(text(note, "document_index")) or next(iter(titled.values()), None)
