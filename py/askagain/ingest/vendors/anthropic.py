"""Anthropic's Messages."""

from itertools import groupby
from typing import Any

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

ANTHROPIC = "Anthropic API"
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
    stretches = groupby(find(body, "content[]"), lambda block: text(block, "type") == "text")
    paragraphs = [
        "".join(text(block, "text") for block in blocks) for is_text, blocks in stretches if is_text
    ]
    outcomes = find(body, "content[web_search_tool_result].content")
    unsearched = outcomes and not any(isinstance(outcome, list) for outcome in outcomes)
    searches = [u for u in find(body, "content[server_tool_use]") if u.get("name") == "web_search"]
    return [
        Response(
            ANTHROPIC,
            "\n\n".join(paragraphs),
            failure=_ENDINGS.get(text(body, "stop_reason"), UNFINISHED)
            or (SEARCH_FAILED if unsearched else ""),
            citations=links(find(body, "content[text].citations[web_search_result_location]")),
            search_results=texts(body, "content[web_search_tool_result].content[].url"),
            queries=[query for search in searches for query in texts(search, "input.query")],
            model=text(body, "model"),
            id=text(body, "id"),
        )
    ]
