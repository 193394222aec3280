"""Reassemble a streamed response into the body that a call without streaming returns."""

from collections.abc import Iterable, Iterator
from typing import Any

from askagain.ingest.files.json_text import parse_cell
from askagain.ingest.vendors.response import find, first, text, texts
from askagain.model.grouping import grouped_by

_EVENTS = ("response.", "message_start", "message_delta", "message_stop", "content_block_", "ping")
_LAST_EVENTS = ("message_stop", "response.completed", "response.incomplete", "response.failed")


def is_event_text(start: str) -> bool:
    """Whether this begins as server-sent events do."""
    lines = (line for line in start[:4096].splitlines() if line.strip())
    line = next((line for line in lines if not line.startswith((":", "event:", "id:"))), "")
    return line.startswith(("data: {", "data:{"))


def events(lines: Iterable[str]) -> Iterator[tuple[int, Any]]:
    """Each event with its line's number. One that is not whole JSON is None."""
    for number, line in enumerate(lines, 1):
        if line.startswith("data:") and (data := line[5:].strip()) not in ("", "[DONE]"):
            yield number, parse_cell(data)


def is_chunk(value: Any) -> bool:
    """Gemini's chunks look like whole responses, so those pass too."""
    if not isinstance(value, dict):
        return False
    kind = value.get("type")
    if isinstance(kind, str) and kind.startswith(_EVENTS):
        return True
    if "choices" in value:
        return value.get("object") == "chat.completion.chunk" or bool(
            find(value, "choices[].delta")
        )
    return _is_gemini(value)


def has_candidates(body: Any) -> bool:
    return bool(find(body, "candidates[].content") or find(body, "candidates[].finishReason"))


def _is_gemini(chunk: Any) -> bool:
    return "usageMetadata" in chunk or ("candidates" in chunk and has_candidates(chunk))


def _id_of(chunk: Any) -> str:
    if "compound" in text(chunk, "model"):
        return ""  # Groq gives these chunks an id each
    return text(chunk, "responseId", "response.id", "message.id", "id")


def _ends(chunk: Any) -> bool:
    endings = ("candidates[].finishReason", "promptFeedback.blockReason", "choices[].finish_reason")
    return text(chunk, "type") in _LAST_EVENTS or bool(text(chunk, *endings))


def _words(chunk: Any) -> str:
    return "".join(texts(chunk, "candidates[].content.parts[].text", "choices[].delta.content"))


class Stream:
    """The chunks of one response."""

    def __init__(self, chunk: Any) -> None:
        self.chunks, self.id, self.ended = [chunk], _id_of(chunk), _ends(chunk)

    def takes(self, chunk: Any) -> bool:
        """Add the chunk if it continues this response, and return whether it did."""
        own, kind = _id_of(chunk), text(chunk, "type")
        if kind in ("message_start", "response.created") or (own and self.id and own != self.id):
            return False
        # After the end come only counts of tokens, and sources.
        begins = kind or _words(chunk) or (not own and text(chunk, "choices[].delta.role"))
        if self.ended and (begins or (_is_gemini(chunk) and _ends(chunk))):
            return False
        self.chunks.append(chunk)
        self.id, self.ended = self.id or own, self.ended or _ends(chunk)
        return True

    @property
    def is_certain(self) -> bool:
        """Whether this is surely a stream: Gemini's chunks could also be whole responses."""
        several = len(self.chunks) > 1 and (self.ended or bool(self.id))
        return several or not _is_gemini(self.chunks[0])

    def body(self) -> Any:
        """The whole response in its maker's format, marked incomplete if the stream has no end."""
        if _is_gemini(self.chunks[0]):
            return _gemini(self.chunks)
        if "choices" in self.chunks[0]:
            return _chat(self.chunks)
        if text(self.chunks[0], "type").startswith("response."):
            latest = _last(self.chunks, "response") or {}
            return {"object": "response", "status": "in_progress", **_fields([latest])}
        return _anthropic(self.chunks)


def streams_in(chunks: Iterable[Any]) -> list[Stream]:
    streams: list[Stream] = []
    for chunk in filter(is_chunk, chunks):
        if not streams or not streams[-1].takes(chunk):
            streams.append(Stream(chunk))
    return streams


def _all(chunks: list[Any], path: str) -> list[Any]:
    return [one for chunk in chunks for one in find(chunk, path)]


def _last(chunks: list[Any], path: str) -> Any:
    return next(filter(None, reversed(_all(chunks, path))), None)


def _fields(objects: list[Any]) -> dict[str, Any]:
    """The latest filled value of each field."""
    return {k: v for one in objects if isinstance(one, dict) for k, v in one.items() if v}


def _by_index(items: list[Any]) -> list[list[Any]]:
    return list(grouped_by(items, lambda item: text(item, "index") or "0").values())


def _gemini(chunks: list[Any]) -> Any:
    candidates = [
        {
            "content": {"parts": _all(pieces, "content.parts[]")},
            "finishReason": _last(pieces, "finishReason") or "MAX_TOKENS",
            "groundingMetadata": {  # a chunk has only new items; indices refer to the joined list
                field: found
                for field in ("groundingChunks", "groundingSupports", "webSearchQueries")
                if (found := _all(pieces, f"groundingMetadata.{field}[]"))
            },
        }
        for pieces in _by_index(_all(chunks, "candidates[]"))
    ]
    return _fields(chunks) | {"candidates": candidates}


def _chat(chunks: list[Any]) -> Any:
    choices = []
    for pieces in _by_index(_all(chunks, "choices[]")):
        words = (
            t for one in pieces for t in texts(one, "delta.content", "delta.content[text].text")
        )
        message = _fields(_all(pieces, "delta")) | {
            "content": "".join(words),
            "annotations": _all(pieces, "delta.annotations[]") or None,
            "executed_tools": [
                _fields(tool) for tool in _by_index(_all(pieces, "delta.executed_tools[]"))
            ],
        }
        ending = _last(pieces, "finish_reason") or ("error" if _last(chunks, "error") else "length")
        choices.append(_fields(pieces) | {"message": message, "finish_reason": ending})
    created = text(chunks[0], "created")
    return _fields(chunks) | {"object": "chat.completion", "choices": choices, "created": created}


def _anthropic(chunks: list[Any]) -> Any:
    content = []
    for pieces in _by_index([one for one in chunks if "index" in one]):
        block = _fields(_all(pieces, "content_block"))
        block["text"] = "".join(t for one in pieces for t in texts(one, "delta.text"))
        block["citations"] = _all(pieces, "delta.citation")
        block["content"] = first(pieces[0], "content_block.content")
        if asked := "".join(t for one in pieces for t in texts(one, "delta.partial_json")):
            block["input"] = parse_cell(asked)
        content.append(block)
    ending = _last(chunks, "delta.stop_reason") or "max_tokens"
    return _fields(_all(chunks, "message")) | {
        "type": "message",
        "content": content,
        "stop_reason": ending,
    }
