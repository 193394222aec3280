"""JSON that does not have one record per run: data exports, streams and inline batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from askagain.decode.archive import Archive
from askagain.decode.text import Text
from askagain.ingest.files.json_text import documents, is_json
from askagain.ingest.files.text_file import open_text
from askagain.ingest.ledger import Ledger
from askagain.ingest.vendors.apis.streams import Stream, events, is_chunk, is_event_text
from askagain.ingest.vendors.response import find, first, text

Numbered = tuple[int, Any]
Tick = Callable[[float], None]
CONVERSATIONS = r"(?:(?!__MACOSX)[^/]+/)*conversations(?:-\d+)?\.json"
_VENDOR_KEYS = frozenset(
    {"candidates", "choices", "type", "usageMetadata", "response", "chunk", "dest", "se_domain"}
    | {"inlinedResponses", "inlined_responses", "metadata"}
)
_BATCH_FIELDS = frozenset({"inlinedResponses", "inlined_responses", "output"})
_INLINED = [
    f"{holder}inlinedResponses{again}[]"
    for holder in ("response.", "dest.", "metadata.output.", "")
    for again in (".inlinedResponses", "")
]


def exported_chats(data: bytes, room: int, ledger: Ledger, tick: Tick) -> Iterator[Numbered] | None:
    """The conversations in the zip of a data export, or None if this zip is something else."""
    if b"conversations" not in data:
        return None
    # An export's pictures and recordings are never unzipped, so the size limit ignores them.
    archive = Archive(ledger.name, data, room, only=CONVERSATIONS)
    if not archive.names:
        return None
    ledger.size = max(len(data), archive.inflated_size)
    members = (open_text(archive.read(name), None, ledger) for name in sorted(archive.names))
    return (numbered for member in members for numbered in documents(member, ledger, tick))


def json_in(source: Text, ledger: Ledger, tick: Tick) -> Iterator[Numbered] | None:
    """The records of a text that is JSON or a saved stream, or None if it is neither."""
    start = source.read(4096)
    if is_json(start):
        return _regrouped(documents(source, ledger, tick), streamed=False)
    if is_event_text(start):
        ledger.kind = "Event stream"
        return _regrouped(_known_events(source, ledger), streamed=True)
    return None


def _known_events(source: Text, ledger: Ledger) -> Iterator[Numbered]:
    started = False
    for number, event in events(source.stream()):
        if event is None:
            message = "This event of the stream is not whole JSON."
            remedy = "Remove the line, or save the response again."
            raise ledger.error("json", message, remedy, number)
        if not started and not is_chunk(event) and not text(event, "error.message"):
            message = "This is a stream of events in a format that cannot be read."
            raise ledger.error("file_type", message, "Save whole responses instead.", number)
        started = True
        yield number, event


def _regrouped(values: Iterable[Numbered], streamed: bool) -> Iterator[Numbered]:
    """Gather the chunks of each stream into one record, and split a batch into its records."""
    stream: Stream | None = None
    held: list[Numbered] = []
    for number, value in values:
        is_plain = not isinstance(value, dict) or _VENDOR_KEYS.isdisjoint(value)
        chunk = None if is_plain else _chunk_in(value)
        if stream and chunk and _same_question(held[0][1], value) and stream.takes(chunk):
            held.append((number, value))
            continue
        if stream and streamed and not chunk:
            stream.chunks.append(value)  # such as an error, which belongs to this response
            continue
        if stream:
            yield from _gathered(stream, held, streamed)
        stream, held = (Stream(chunk), [(number, value)]) if chunk else (None, [])
        if isinstance(value, list) and value and is_chunk(value[0]) and not Stream(value[0]).ended:
            yield number, {"response": value}
        elif not chunk:
            yield number, value if is_plain else _unbatched(value)
    if stream:
        yield from _gathered(stream, held, streamed)


def _chunk_in(record: dict[str, Any]) -> Any:
    return next(filter(is_chunk, (record, record.get("response"), record.get("chunk"))), None)


def _same_question(one: Any, other: Any) -> bool:
    return all(one.get(key) == other.get(key) for key in ("prompt", "prompt_id", "run", "key"))


def _gathered(stream: Stream, held: list[Numbered], streamed: bool) -> list[Numbered]:
    if not streamed and not stream.is_certain:
        return held
    number, record = held[0]
    own = {k: v for k, v in record.items() if k != "chunk"}
    if record is stream.chunks[0]:
        own = {k: own[k] for k in ("prompt", "prompt_id", "engine", "run", "time") if k in own}
    return [(number, own | {"response": stream.chunks})]


def _unbatched(record: dict[str, Any]) -> Any:
    from askagain.ingest.vendors.collectors.dataforseo import is_bare_result

    if is_bare_result(record):
        return {"response": record}  # its `items` are no runs
    holders = (record, record.get("response"), record.get("dest"), record.get("metadata"))
    if not any(isinstance(one, dict) and not _BATCH_FIELDS.isdisjoint(one) for one in holders):
        return record
    # A finished Gemini batch holds its results twice.
    items = next(filter(None, (find(record, path) for path in _INLINED)), None)
    if items is None:
        return record
    return [
        {"response": first(item, "response") or {"error": first(item, "error") or "missing"}}
        | (
            {"custom_id": key}
            if (key := text(item, "metadata.key"))
            else {"metadata": first(item, "metadata")}
        )
        for item in items
    ]
