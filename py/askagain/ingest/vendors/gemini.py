"""Gemini's generateContent and Interactions."""

from typing import Any

from askagain.ingest.vendors.response import (
    BLOCKED,
    CUT_OFF,
    ERROR,
    UNFINISHED,
    Response,
    find,
    links,
    text,
    texts,
)

GEMINI = "Gemini API"
_ENDINGS = {"": "", "STOP": "", "MAX_TOKENS": CUT_OFF} | dict.fromkeys(
    ("SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII"), BLOCKED
)
_STATES = {
    "": "",
    "completed": "",
    "failed": ERROR,
    "incomplete": CUT_OFF,
    "cancelled": "cancelled",
}


def generated_content(body: Any) -> list[Response]:
    """One response per candidate."""
    found = []
    for candidate in find(body, "candidates[]") or [{}]:
        parts = [p for p in find(candidate, "content.parts[]") if not any(find(p, "thought"))]
        ending = text(candidate, "finishReason").rpartition(".")[2].upper()
        chunks = find(candidate, "groundingMetadata.groundingChunks[]")
        sources = [
            (text(chunk, "web.uri"), text(chunk, "web.domain", "web.title")) for chunk in chunks
        ]
        supported = texts(
            candidate, "groundingMetadata.groundingSupports[].groundingChunkIndices[]"
        )
        narrowed = bool(find(candidate, "groundingMetadata.groundingSupports"))
        cited = [one for n, one in enumerate(sources) if not narrowed or str(n) in supported]
        found.append(
            Response(
                GEMINI,
                "".join(text(part, "text") for part in parts),
                failure=BLOCKED
                if text(body, "promptFeedback.blockReason")
                else _ENDINGS.get(ending, ERROR),
                citations={uri: title for uri, title in cited if uri},
                search_results=[uri for uri, _ in sources if uri],
                queries=texts(candidate, "groundingMetadata.webSearchQueries[]"),
                model=text(body, "modelVersion"),
                time=text(body, "createTime"),
                id=text(body, "responseId"),
            )
        )
    return found


def interaction(body: Any) -> list[Response]:
    output = "steps[model_output].content[text]"
    return [
        Response(
            GEMINI,
            "\n\n".join(texts(body, f"{output}.text")),
            failure=ERROR
            if find(body, "errors[]")
            else _STATES.get(text(body, "status").lower(), UNFINISHED),
            citations=links(find(body, f"{output}.annotations[url_citation]")),
            search_results=None,
            queries=texts(body, "steps[google_search_call].arguments.queries[]"),
            model=text(body, "model"),
            time=text(body, "created"),
            id=text(body, "id"),
        )
    ]
