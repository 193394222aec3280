"""The conversations in ChatGPT's and Claude's data exports.

Only a conversation's first question is a run: later ones depend on the earlier answers.
"""

from typing import Any

from askagain.ingest.vendors.collectors.engines import CHATGPT, CLAUDE
from askagain.ingest.vendors.response import (
    BLOCKED,
    CUT_OFF,
    UNFINISHED,
    Remark,
    Response,
    find,
    first,
    links,
    text,
    texts,
)

_FIRST_ONLY = Remark(
    "chat_export",
    "Each conversation's first question and answer make one run; later turns are not read. The "
    "account's memory and instructions may have shaped these answers.",
    "Filter by prompt to leave out other chats. A saved project holds this whole file, so take "
    "private chats out before you share one.",
)
_NO_QUESTION = "conversation without a written question"
_ENDINGS = {"max_tokens": CUT_OFF, "interrupted": CUT_OFF, "content_filter": BLOCKED}
_WEB_REFERENCES = ("webpage", "grouped_webpages", "url")


def is_chatgpt(body: dict[str, Any]) -> bool:
    return isinstance(body.get("mapping"), dict) and (
        "current_node" in body or "create_time" in body
    )


def chatgpt(body: Any) -> list[Response]:
    shown = _thread(body)
    asked = [place for place, message in enumerate(shown) if _is_question(message)]
    question = shown[asked[0]] if asked else None
    if not _words(question):
        return [Response(CHATGPT, aside=_NO_QUESTION)]
    turn = shown[asked[0] + 1 : asked[1] if len(asked) > 1 else None]
    replies = list(filter(_is_reply, turn))
    # Text before the last use of a tool announces the work; the answer comes after it.
    tools = [place for place, one in enumerate(turn) if text(one, "author.role") == "tool"]
    replies = [one for one in turn[max(tools, default=0) :] if _is_reply(one)] or replies
    last = replies[-1] if replies else None
    answer = "\n\n".join(map(_words, replies))
    found = [u for m in turn for u in texts(m, "metadata.search_result_groups[].entries[].url")]
    found += [u for m in turn for u in texts(m, "metadata._cite_metadata.metadata_list[].url")]
    queries = [
        q
        for m in turn
        for q in texts(m, "metadata.search_queries[].q", "metadata.search_model_queries.queries[]")
    ]
    is_done = text(last, "status") in ("", "finished_successfully")
    return [
        Response(
            CHATGPT,
            answer,
            failure=_ENDINGS.get(text(last, "metadata.finish_details.type"), "")
            or ("" if is_done and last else UNFINISHED),
            citations=links(source for reply in replies for source in _sources(reply)),
            search_results=found or None,
            queries=list(dict.fromkeys(queries)) or None,
            model=text(last, "metadata.model_slug"),
            time=text(question, "create_time") or text(body, "create_time"),
            id=text(body, "conversation_id", "id"),
            prompt=_words(question),
            remarks=[_FIRST_ONLY],
        )
    ]


def _thread(body: Any) -> list[Any]:
    """The messages of the branch that was last on screen. Edits and retries make other branches."""
    nodes = body["mapping"]
    at = text(body, "current_node")
    if at not in nodes:
        parents = {text(node, "parent") for node in nodes.values()}
        at = next((key for key in reversed(nodes) if key not in parents), "")
    path: dict[str, Any] = {}
    while at in nodes and at not in path:
        path[at] = first(nodes[at], "message")
        at = text(nodes[at], "parent")
    hidden = "metadata.is_visually_hidden_from_conversation"
    return [
        message
        for message in reversed(path.values())
        if message and (text(message, "author.role") == "tool" or not first(message, hidden))
    ]


def _words(message: Any) -> str:
    return "\n".join(texts(message, "content.parts[]", "content.parts[].text")).strip()


def _is_question(message: Any) -> bool:
    return text(message, "author.role") == "user" and bool(find(message, "content.parts"))


def _is_reply(message: Any) -> bool:
    return (
        text(message, "author.role") == "assistant"
        and text(message, "recipient") in ("", "all")
        and text(message, "channel") in ("", "final")
        and bool(_words(message))
    )


def _sources(reply: Any) -> list[Any]:
    """What the marks in the text point to, and the sources listed under it as cited."""
    sources = find(reply, "metadata.citations[].metadata")
    for mark in find(reply, "metadata.content_references[]"):
        if text(mark, "type").startswith(_WEB_REFERENCES):
            items = find(mark, "items[]") or find(mark, "fallback_items[]")
            sources += [mark, *items, *(s for i in items for s in find(i, "supporting_websites[]"))]
    sources = [source for source in sources if text(source, "url").startswith("http")]
    return sources or find(reply, "metadata.content_references[sources_footnote].sources[]")


def is_claude(body: dict[str, Any]) -> bool:
    return isinstance(body.get("chat_messages"), list) and "uuid" in body


def _last_branch(messages: list[Any]) -> list[Any]:
    """The branch that ends in the latest message. Older exports have one branch, and no parents."""
    by_id = {text(message, "uuid"): message for message in messages}
    path = messages[-1:]
    while path and (parent := by_id.pop(text(path[-1], "parent_message_uuid") or "-", None)):
        path.append(parent)
    return path[::-1] if path[1:] else messages


def claude(body: Any) -> list[Response]:
    question, reply = [*_last_branch(find(body, "chat_messages[]")), None, None][:2]
    asked = text(question, "text", "content[text].text").strip()
    if not asked or text(question, "sender") != "human":
        return [Response(CLAUDE, aside=_NO_QUESTION)]
    reply = reply if text(reply, "sender") == "assistant" else None
    blocks = find(reply, "content[]")
    tools = [place for place, block in enumerate(blocks) if text(block, "type") == "tool_result"]
    said = [
        block
        for place, block in enumerate(blocks)
        if text(block, "type") == "text"
        and (place > max(tools, default=-1) or find(block, "citations[]"))
    ]
    notes = [note for block in said for note in find(block, "citations[]")]
    return [
        Response(
            CLAUDE,
            "\n\n".join(text(block, "text") for block in said) if blocks else text(reply, "text"),
            failure="" if reply else UNFINISHED,
            citations=links(first(note, "details") or note for note in notes),
            search_results=texts(reply, "content[tool_result].content[].url") or None,
            queries=texts(reply, "content[tool_use].input.query") or None,
            time=text(question, "created_at") or text(body, "created_at"),
            id=text(body, "uuid"),
            prompt=asked,
            remarks=[_FIRST_ONLY],
        )
    ]
