"""Find the raw response in a JSON record: bare, inside a wrapper, or on a line of a batch."""

from collections.abc import Callable
from typing import Any

from askagain.ingest.vendors import anthropic, gemini, openai, search
from askagain.ingest.vendors.response import ERROR, Response, find, text, texts

Record = dict[str, Any]
_ROOM_FOR_A_BODY = 2  # levels of nesting, as in `response.body` or `result.message`


def _reader_for(body: Record) -> Callable[[Any], list[Response]] | None:
    if body.get("object") == "response" or find(body, "output[message].content"):
        return openai.responses
    if body.get("object") == "chat.completion" or find(body, "choices[].message"):
        return openai.chat_completion
    if body.get("type") == "message" and "content" in body:
        return anthropic.message
    if find(body, "candidates[].content") or find(body, "candidates[].finishReason"):
        return gemini.generated_content
    if body.keys() & {"promptFeedback", "prompt_feedback", "usageMetadata", "modelVersion"}:
        return gemini.generated_content
    if body.get("object") == "interaction" or find(body, "steps[model_output]"):
        return gemini.interaction
    if body.keys() & {"search_metadata", "search_parameters"} or find(
        body, "ai_overview.text_blocks"
    ):
        return search.serpapi
    if "tasks" in body and ("status_code" in body or find(body, "tasks[].status_code")):
        return search.dataforseo
    if body.keys() >= {"status_code", "data", "result"}:
        return search.dataforseo
    return None


def _error_body(body: Record) -> list[Response]:
    if body.get("type") == "error" and "error" in body:
        return [Response(anthropic.ANTHROPIC, failure=ERROR, id=text(body, "request_id"))]
    if body.keys() == {"error"} and text(body, "error.message"):
        return [Response(gemini.GEMINI if text(body, "error.status") else "", failure=ERROR)]
    return []


def responses_in(body: Any, depth: int = _ROOM_FOR_A_BODY) -> list[Response]:
    if not isinstance(body, dict):
        return []
    if read := _reader_for(body):
        return read(body)
    inner = (responses_in(value, depth - 1) for value in body.values() if depth)
    return _error_body(body) or next(filter(None, inner), [])


def unwrap(record: Record) -> tuple[Record, list[Response]]:
    """A record's own fields, and the responses that it holds."""
    if "custom_id" in record and (batched := _batch_result(record)):
        return {
            k: v for k, v in record.items() if k not in ("id", "response", "result", "error")
        }, batched
    if responses := responses_in(record, 0):
        beside = ("metadata", "prompt", "prompt_id", "engine", "run", "time", "timestamp", "date")
        return {
            key: record[key] for key in beside if isinstance(record.get(key), str | dict)
        }, responses
    own = dict(record)
    if "key" in own and own.keys() <= {"key", "response", "error", "status", "request", "metadata"}:
        own["custom_id"] = own.pop("key")
    for key, value in record.items():
        if key != "error" and (responses := responses_in(value, _ROOM_FOR_A_BODY - 1)):
            del own[key]
            asked = request_text(own.pop("request", None))
            for response in responses:
                response.prompt = response.prompt or asked
            return own, responses
    if isinstance(own.get("error"), dict):
        own["error"] = ERROR if any(own["error"].values()) else None
    return own, []


def _batch_result(line: Record) -> list[Response]:
    outcome = text(line, "result.type")
    if outcome and outcome != "succeeded":
        failure = {"errored": ERROR, "expired": "batch_expired"}.get(outcome, "cancelled")
        return [Response(anthropic.ANTHROPIC, failure=failure)]
    code = text(line, "response.status_code")
    if code not in ("", "200") or text(line, "error.code", "error.message"):
        expired = text(line, "error.code") == "batch_expired"
        return [Response(openai.OPENAI, failure="batch_expired" if expired else ERROR)]
    return responses_in(line) if code or outcome else []


def request_text(body: Any) -> str:
    """The last thing that the user says in a request."""
    turns = find(body, "messages[]") + find(body, "input[]") + find(body, "contents[]")
    said = [
        "\n".join(texts(turn, "content", "content[].text", "parts[].text"))
        for turn in turns
        if text(turn, "role") in ("user", "")
    ]
    return next(filter(None, reversed(said)), "") or text(body, "input", "contents")


def as_request(record: Record) -> Record | None:
    """A line of a batch's request file, as a row of custom_id and prompt."""
    custom_id = text(record, "custom_id", "key")
    if not custom_id or record.keys() & {"response", "result"}:
        return None
    prompt = next(
        filter(None, (request_text(record.get(k)) for k in ("body", "params", "request"))), ""
    )
    return {"custom_id": custom_id, "prompt": prompt} if prompt else None
