"""Gemini's generateContent and Interactions."""

from typing import Any

from askagain.ingest.vendors.apis.makers import GEMINI
from askagain.ingest.vendors.response import (
    BLOCKED,
    CUT_OFF,
    ERROR,
    SEARCH_FAILED,
    UNFINISHED,
    Response,
    find,
    first,
    links,
    text,
    texts,
)

_ENDINGS = {"": "", "STOP": "", "MAX_TOKENS": CUT_OFF} | dict.fromkeys(
    ("SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII"), BLOCKED
)
_BLOCK_WORDS = ("ARMOR", "JAILBREAK", "SAFETY", "PROHIBITED", "RECITATION")  # in finishReason
_WEB_NOTES = ("url_citation", "place_citation", "")
_STATES = {
    "": "",
    "completed": "",
    "failed": ERROR,
    "incomplete": CUT_OFF,
    "cancelled": "cancelled",
}


def generated_content(body: Any) -> list[Response]:
    """One response per candidate."""
    return [_candidate(candidate, body) for candidate in find(body, "candidates[]") or [{}]]


def _candidate(candidate: Any, body: Any) -> Response:
    parts = [p for p in find(candidate, "content.parts[]") if not any(find(p, "thought"))]
    grounding = first(candidate, "groundingMetadata")
    sources = list(map(_source, find(grounding, "groundingChunks[]")))
    supported = texts(grounding, "groundingSupports[].groundingChunkIndices[]")
    narrowed = bool(find(grounding, "groundingSupports"))
    cited = [one for n, one in enumerate(sources) if not narrowed or str(n) in supported]
    response = Response(
        GEMINI,
        "".join(text(part, "text") for part in parts),
        citations={uri: title for uri, title in cited if uri},
        search_results=[uri for uri, _ in sources if uri],
        queries=texts(grounding, "webSearchQueries[]"),
        model=text(body, "modelVersion"),
        time=text(body, "createTime"),
        id=text(body, "responseId"),
    )
    ending = text(candidate, "finishReason").rpartition(".")[2].upper()
    if text(body, "promptFeedback.blockReason") or any(word in ending for word in _BLOCK_WORDS):
        response.failure = BLOCKED
    else:
        response.failure = _ENDINGS.get(ending, ERROR)
    return response


def _source(chunk: Any) -> tuple[str, str]:
    """Address and title. A document in the caller's own store has no address on the web."""
    others = texts(chunk, "maps.uri", "image.sourceUri", "retrievedContext.uri")
    uri = text(chunk, "web.uri") or next((one for one in others if one.startswith("http")), "")
    return uri, text(chunk, "web.domain", "web.title")


def interaction(body: Any) -> list[Response]:
    """The first version of this API has `outputs` where the later has `steps`."""
    blocks = find(body, "steps[model_output].content[text]") or find(body, "outputs[text]")
    notes = [note for block in blocks for note in find(block, "annotations[]")]
    cited = links(note for note in notes if text(note, "type") in _WEB_NOTES)
    cited |= {url: "" for url in links(notes, "source") if url.startswith("http")}
    searches = find(body, "steps[google_search_call]") + find(body, "outputs[google_search_call]")
    results = find(body, "steps[google_search_result]") + find(
        body, "outputs[google_search_result]"
    )
    unsearched = results and all(first(result, "is_error") for result in results)
    state = _STATES.get(text(body, "status").lower(), UNFINISHED)
    return [
        Response(
            GEMINI,
            "\n\n".join(filter(None, (text(block, "text") for block in blocks))),
            failure=ERROR if find(body, "errors[]") else state or SEARCH_FAILED * bool(unsearched),
            citations=cited,
            queries=[query for call in searches for query in texts(call, "arguments.queries[]")],
            model=text(body, "model"),
            time=text(body, "created"),
            id=text(body, "id"),
        )
    ]
