"""Telling a server's log from other files, and reading it as a stream."""

import codecs
import io
import re
import zlib
from collections.abc import Callable, Mapping
from typing import Protocol

from askagain.decode.archive import is_gzip
from askagain.decode.inflating import BLOCK, GZIP, Inflater, blocks_of
from askagain.decode.text import encoding_of, rough_text
from askagain.ingest.site import combined_log, field_logs
from askagain.ingest.site.address_lists import AddressList
from askagain.ingest.site.log_counts import SPLIT_THE_LOG, LogTally
from askagain.ingest.site.requests import forget
from askagain.model.limits import MAX_LOG_BYTES
from askagain.model.problem import InputError, Problem

HEAD = 8192
_FORMATS = "combined (Apache, nginx), Cloudflare, CloudFront, IIS, Vercel or Caddy"
_OF_ANSWERS = r"(?i)prompt|answer|question|engine"
_CLIENT = r"(?<![\d./])(?:\d{1,3}\.){3}\d{1,3}(?![\d.])"
_REQUEST = r"""\b(?:GET|POST|HEAD)\b|Mozilla/\d|\[(?:\w+:)?(?:error|warn|crit)\]"""


class LogReader(Protocol):
    def read(self, block: str) -> None:
        """Takes whole lines, or pieces of a very long one. An empty block marks the end."""


def is_log(data: bytes) -> bool:
    return reader_for(opening_of(data[:HEAD])) is not None


def opening_of(head: bytes) -> str:
    """The first lines of a file, from its first bytes."""
    try:
        head = zlib.decompressobj(GZIP).decompress(head, HEAD) if is_gzip(head) else head
    except zlib.error:
        return ""
    return rough_text(head[:HEAD]).lstrip()


def reader_for(opening: str) -> Callable[[LogTally], LogReader] | None:
    """None if this is not a log. For an unsupported format, calling the result raises."""
    lines = [line for line in opening.splitlines()[:40] if line.strip()]
    if opening.startswith("#") and re.search(r"(?im)^#Fields:.* cs-uri", opening):
        return field_logs.W3cLog
    if re.match(r"[\[\s]*\{", opening):
        if re.search(field_logs.KEYS, opening):
            return field_logs.JsonLog
    elif (
        lines and re.search(field_logs.HEADINGS, lines[0]) and " " not in lines[0].replace(", ", "")
    ):
        return field_logs.CsvLog
    starts = [line for line in lines if re.match(combined_log.START, line)]
    # Answers may quote a log, and a tracker may note its own browser beside each.
    if not lines or (lines[0] not in starts and re.search(_OF_ANSWERS, lines[0])):
        return None
    if 2 * len(starts) >= len(lines):
        is_whole = any(re.match(combined_log.LINE, line) for line in starts)
        return combined_log.CombinedLog if is_whole else _refuse_format
    requests = [one for one in lines if re.search(_REQUEST, one) and re.search(_CLIENT, one)]
    return _refuse_format if 2 * len(requests) >= len(lines) else None


def _refuse_format(tally: LogTally) -> LogReader:
    message = "This looks like a server's log, in a format that askagain does not read."
    remedy = (
        f"Open an access log with user agents, in one of these formats: {_FORMATS}. "
        "Cloudflare's CSV needs a first line that names its fields."
    )
    raise InputError(Problem(message, remedy, tally.name, code="file_type"))


class LogCounter:
    """Takes a log's bytes, plain or gzipped, in pieces of any size."""

    def __init__(self, name: str, lists: Mapping[str, AddressList]) -> None:
        self._tally, self._size, self._head, self._rest = LogTally(name, lists), 0, b"", ""
        self._inflater: Inflater | None = None
        self._reading: tuple[io.IncrementalNewlineDecoder, LogReader] | None = None

    def feed(self, data: bytes) -> None:
        if not (self._size or self._inflater) and is_gzip(data):
            self._inflater = Inflater(GZIP)
        try:
            for block in self._inflater.blocks(data) if self._inflater else blocks_of(data):
                self._size += len(block)
                if self._size > MAX_LOG_BYTES:
                    raise too_large(self._tally.name)
                self._read(block)
                self._tally.check_size()
        except zlib.error:
            raise damaged(self._tally.name) from None

    def counts(self) -> bytes:
        if self._inflater and not self._inflater.is_at_end:
            raise damaged(self._tally.name)
        self._read(b"", is_last=True)
        forget()
        return self._tally.stored()

    def _read(self, block: bytes, *, is_last: bool = False) -> None:
        if not self._reading:
            self._head = block = self._head + block
            if len(block) < HEAD and not is_last:
                return
            encoding = encoding_of(block[:HEAD]).replace("utf-8", "utf-8-sig")
            decoder = io.IncrementalNewlineDecoder(
                codecs.getincrementaldecoder(encoding)("replace"), translate=True
            )
            self._reading = decoder, (reader_for(opening_of(block)) or _refuse_format)(self._tally)
        decoder, reader = self._reading
        text = self._rest + decoder.decode(block, is_last)
        end = len(text) if is_last else text.rfind("\n") + 1 or len(text) * (len(text) > BLOCK)
        self._rest = text[end:]
        for lines in [text[:end]] * bool(end) + [""] * is_last:
            reader.read(lines)


def counted(name: str, data: bytes) -> bytes:
    counter = LogCounter(name, {})
    counter.feed(data)
    return counter.counts()


def damaged(name: str) -> InputError:
    message, remedy = "The log is damaged or cut short.", "Download it again."
    return InputError(Problem(message, remedy, name, code="archive"))


def too_large(name: str) -> InputError:
    message = f"The log is past the limit of {MAX_LOG_BYTES // 10**9} GB."
    return InputError(Problem(message, SPLIT_THE_LOG, name, code="limit"))
