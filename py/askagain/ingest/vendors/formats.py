"""Tell which format a JSON object is in."""

from collections.abc import Callable
from typing import Any

from askagain.ingest.vendors.apis import anthropic, gemini, openai, others, streams
from askagain.ingest.vendors.collectors import chat_exports, dataforseo, scrapers, serpapi
from askagain.ingest.vendors.response import Response, find, text, unreadable

Read = Callable[[Any], list[Response]]
_Test = Callable[[dict[str, Any]], object]
_AS_A_TABLE = "Put each question and its answer in a table, with one row for each run."
_WHOLE = "Save whole responses instead."
_GEMINI_KEYS = {"promptFeedback", "prompt_feedback", "usageMetadata", "modelVersion"}


def _refused(what: str, remedy: str) -> Read:
    return lambda _body: [unreadable(what, remedy)]


def _is_gemini(body: dict[str, Any]) -> object:
    return streams.has_candidates(body) or body.keys() & _GEMINI_KEYS


def _is_serpapi(body: dict[str, Any]) -> object:
    return (
        body.keys() & {"search_metadata", "search_parameters"}
        or find(body, "ai_overview.text_blocks")
        or find(body, "text_blocks[].type")
    )


def _is_dataforseo(body: dict[str, Any]) -> bool:
    if "tasks" in body:
        return "status_code" in body or bool(find(body, "tasks[].status_code"))
    return body.keys() >= {"status_code", "data", "result"}


def _is_batch_status(body: dict[str, Any]) -> bool:
    return (
        body.get("object") == "batch"
        or body.get("type") == "message_batch"
        or text(body, "name").startswith("batches/")
    )


# Per format: keys of which one must be present, a full test, and the reader. The first match wins.
_FORMATS: tuple[tuple[str, _Test, Read], ...] = (
    (
        "event_type",
        lambda b: text(b, "event_type").startswith(("interaction.", "step.", "content.")),
        _refused("a stream from Gemini's Interactions", _WHOLE),
    ),
    (
        "delta index",
        lambda b: text(b, "type").startswith(("message-", "content-", "citation-")),
        _refused("a stream from Cohere", _WHOLE),
    ),
    (
        "object output",
        lambda b: b.get("object") == "response" or find(b, "output[message].content"),
        openai.responses,
    ),
    (
        "object choices",
        lambda b: b.get("object") == "chat.completion" or find(b, "choices[].message"),
        openai.chat_completion,
    ),
    ("content", lambda b: b.get("type") == "message", anthropic.message),
    (f"candidates {' '.join(_GEMINI_KEYS)}", _is_gemini, gemini.generated_content),
    ("object", lambda b: b["object"] == "conversation.response", others.mistral),
    (
        "object steps outputs",
        lambda b: (
            b.get("object") == "interaction"
            or find(b, "steps[model_output]")
            or ("status" in b and find(b, "outputs[text].text"))
        ),
        gemini.interaction,
    ),
    ("search_metadata search_parameters ai_overview text_blocks", _is_serpapi, serpapi.serpapi),
    ("tasks status_code", _is_dataforseo, dataforseo.dataforseo),
    ("se_domain", dataforseo.is_bare_result, dataforseo.bare_result),
    ("job_id", scrapers.is_oxylabs, scrapers.oxylabs),
    ("answer_text answer_text_markdown error_code", scrapers.is_brightdata, scrapers.brightdata),
    ("general", lambda b: text(b, "general.search_engine") == "google", scrapers.brightdata_search),
    ("mapping", chat_exports.is_chatgpt, chat_exports.chatgpt),
    ("chat_messages", chat_exports.is_claude, chat_exports.claude),
    ("finish_reason", lambda b: find(b, "message.content[text]"), others.cohere),
    ("stopReason", lambda b: find(b, "output.message.content"), others.bedrock),
    (
        "input_file_id processing_status done",
        _is_batch_status,
        _refused("a batch's status report", "Download the batch's results, and open those."),
    ),
    (
        "activityControls safeHtmlItem",
        lambda b: "header" in b,
        _refused("an activity log from Google Takeout", _AS_A_TABLE),
    ),
    (
        "log",
        lambda b: find(b, "log.entries[].request"),
        _refused("a browser's network log (HAR)", _AS_A_TABLE),
    ),
)
_TESTS = [(frozenset(fields.split()), test, read) for fields, test, read in _FORMATS]
_FIELDS = frozenset[str]().union(*(fields for fields, _, _ in _TESTS))


def reader_for(body: dict[str, Any]) -> Read | None:
    present = _FIELDS.intersection(body)
    tests = _TESTS if present else ()
    return next((read for fields, test, read in tests if fields & present and test(body)), None)
