"""Find the raw response in a JSON record: bare, inside a wrapper, or on a line of a batch."""

from typing import Any

from askagain.ingest.roles import fills
from askagain.ingest.tables.logged_errors import is_complaint
from askagain.ingest.vendors.apis import streams
from askagain.ingest.vendors.apis.makers import ANTHROPIC, GEMINI, OPENAI, PERPLEXITY, maker_of
from askagain.ingest.vendors.collectors.scrapers import is_brightdata
from askagain.ingest.vendors.formats import reader_for
from askagain.ingest.vendors.response import ERROR, UNFINISHED, Response, find, first, text, texts

Record = dict[str, Any]
_BODY_DEPTH = 3  # levels of nesting, as in `batch_result.response.chat_get_completion`
_BESIDE_A_BODY = ("metadata", "prompt", "prompt_id", "engine", "run", "time", "timestamp", "date")
_BESIDE_AN_ERROR = frozenset(
    {"error", "user_id", "id", "request_id", "object", "code", "status", "status_code", "headers"}
)
_MESSAGES = ("message", "Message", "detail")
_ONLY_A_MESSAGE = frozenset({*_MESSAGES, "__type", "code", "status", "statusCode", "request_id"})
_BODY_KEYS = ("raw", "raw_output", "body", "result")


def _error_body(body: Record, is_wrapped: bool) -> list[Response]:
    """A failed response if `body` is an API error. `is_wrapped`: it is in a response's field."""
    if body.get("type") == "error" and "error" in body:
        return [Response(ANTHROPIC, failure=ERROR, id=text(body, "request_id"))]
    if body.keys() == {"error"} and text(body, "error.message"):
        return [Response(GEMINI if text(body, "error.status") else "", failure=ERROR)]
    if body.get("error") and body.keys() <= (
        _BESIDE_AN_ERROR if is_wrapped else {"error", "user_id"}
    ):
        return [Response("", failure=ERROR)]
    # Amazon and many gateways send only a message, but a user's answer can have that shape too.
    is_bare = is_wrapped and body.keys() <= _ONLY_A_MESSAGE
    if is_bare and ("__type" in body or is_complaint(text(body, *_MESSAGES))):
        return [Response("", failure=ERROR)]
    state = text(body, "status") if is_wrapped and "model" in body else ""
    if state in ("FAILED", "CREATED", "IN_PROGRESS") and not body.get("response"):
        model = text(body, "model")  # Perplexity's asynchronous request
        return [
            Response(
                maker_of(model, PERPLEXITY),
                failure=ERROR if state == "FAILED" else UNFINISHED,
                model=model,
                time=text(body, "created_at"),
                id=text(body, "id"),
            )
        ]
    return []


def responses_in(body: Any, depth: int = _BODY_DEPTH, is_wrapped: bool = False) -> list[Response]:
    if isinstance(body, list):
        return _listed(body, depth) if body and isinstance(body[0], dict) else []
    if isinstance(body, str):
        if not is_wrapped or "data:" not in body[:4096] or not streams.is_event_text(body):
            return []
        return _streamed([event for _, event in streams.events(body.split("\n"))])
    if not isinstance(body, dict):
        return []
    if read := reader_for(body):
        return read(body)
    inner = (responses_in(v, depth - 1) for v in body.values() if depth and not isinstance(v, str))
    return _error_body(body, is_wrapped) or next(filter(None, inner), [])


def _listed(items: list[Any], depth: int) -> list[Response]:
    if streams.is_chunk(items[0]):
        return _streamed(items)
    if not reader_for(items[0]):
        return []
    return [response for item in items for response in responses_in(item, depth, True)]


def _streamed(chunks: list[Any]) -> list[Response]:
    found = [r for stream in streams.streams_in(chunks) for r in responses_in(stream.body(), 0)]
    if found and any(text(chunk, "error.message") for chunk in chunks):
        found[-1].failure = ERROR
    return found


def _is_keyed_line(record: Record) -> bool:
    """Gemini's batches have `key` for `custom_id`."""
    parts = {"key", "response", "error", "status", "request", "metadata"}
    return "key" in record and record.keys() <= parts


def is_batch_line(record: Record) -> bool:
    return "custom_id" in record or (_is_keyed_line(record) and "request" in record)


def unwrap(record: Record) -> tuple[Record, list[Response]]:
    """A record's own fields, and the responses that it holds."""
    if "custom_id" in record and (batched := _batch_result(record)):
        return {
            k: v for k, v in record.items() if k not in ("id", "response", "result", "error")
        }, batched
    if "batch_request_id" in record and "batch_result" in record:
        batched = responses_in(record) or [Response("", failure=ERROR)]
        return {"custom_id": record["batch_request_id"]}, batched
    if responses := responses_in(record, 0):
        return _collector_fields(record, responses[0]), responses
    own = dict(record)
    if _is_keyed_line(own):
        own["custom_id"] = own.pop("key")
        if not own.get("response") and find(own, "error.code") + find(own, "status.code"):
            return {"custom_id": own["custom_id"]}, [Response(GEMINI, failure=ERROR)]
    for key, value in record.items():
        if key == "error" or not value or (isinstance(value, str) and "data:" not in value[:200]):
            continue
        is_body = key in _BODY_KEYS or fills("answer", key)
        if (is_body or isinstance(value, dict)) and (
            responses := responses_in(value, _BODY_DEPTH - 1, is_body)
        ):
            del own[key]
            request = own.pop("request", None)
            for response in responses:
                response.prompt = response.prompt or request_text(request)
                if not response.engine and (maker := maker_of(text(request, "model"), "")):
                    response.engine = maker
            return own, responses
    if isinstance(own.get("error"), dict):
        own["error"] = ERROR if any(own["error"].values()) else None
    return own, []


def _collector_fields(body: Record, response: Response) -> Record:
    """The fields, such as prompt and time, that a collecting script added to a raw response."""
    if is_brightdata(body):  # a flat record, whose other plain fields may be the user's own
        plain = {k: v for k, v in body.items() if isinstance(v, str | bool)}
        return {k: v for k, v in plain.items() if k != "url" and not k.startswith("answer_")}
    own = {key: body[key] for key in _BESIDE_A_BODY if isinstance(body.get(key), str | dict)}
    if text(own, "time").endswith("sec."):
        del own["time"]  # how long DataForSEO took
    if not response.prompt and not own.keys() & {"prompt", "prompt_id"}:
        response.prompt = text(
            body, "q", *(key for key in body if key.isidentifier() and fills("prompt", key))
        )
    return own


def _batch_result(line: Record) -> list[Response]:
    outcome = text(line, "result.type")
    if outcome and outcome != "succeeded":
        failure = {"errored": ERROR, "expired": "batch_expired"}.get(outcome, "cancelled")
        return [Response(ANTHROPIC, failure=failure)]
    code = text(line, "response.status_code")
    if code not in ("", "200") or text(line, "error.code", "error.message"):
        expired = text(line, "error.code") == "batch_expired"
        return [Response(OPENAI, failure="batch_expired" if expired else ERROR)]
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
    custom_id = text(record, "custom_id", "key", "batch_request_id")
    if not custom_id or record.keys() & {"response", "result", "batch_result"}:
        return None
    bodies = (
        "body",
        "params",
        "request",
        "batch_request.chat_get_completion",
        "batch_request.responses",
    )
    prompt = request_text(first(record, *bodies))
    return {"custom_id": custom_id, "prompt": prompt} if prompt else None
