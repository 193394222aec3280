"""Bytes to text."""

import codecs
import io
from dataclasses import dataclass
from typing import TypeAlias

Stream: TypeAlias = "io.TextIOWrapper[io.BytesIO]"
WIDE = ("utf-16", "utf-32")
_BLOCK = 1 << 16  # larger ones leave the processor's cache, and take four times as long
_SAMPLE = 1 << 16


@dataclass(frozen=True)
class Text:
    """Bytes known to decode, read as a stream so that no second copy is held."""

    data: bytes
    encoding: str
    # Where Windows-1252 was guessed, for all lines or some: the first byte that is not UTF-8.
    guessed_at: int | None = None

    def stream(self) -> Stream:
        return io.TextIOWrapper(io.BytesIO(self.data), self._codec, newline="")

    def read(self, characters: int | None = None) -> str:
        return self.stream().read(characters) if characters else self.data.decode(self._codec)

    def fraction(self, stream: Stream) -> float:
        return stream.buffer.tell() / max(1, len(self.data))

    @property
    def _codec(self) -> str:
        return "utf-8-sig" if self.encoding == "utf-8" else self.encoding


class Undecodable(ValueError):
    def __init__(self, encoding: str, offset: int) -> None:
        self.encoding, self.offset = encoding, offset


def decode(data: bytes, declared: str | None = None) -> Text:
    """Text in the declared encoding, or else in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    tried = declared or "utf-8"
    fault = _first_fault(data, tried)
    encoding = declared or _detected(data, is_utf8=fault is None)
    guessed_at = fault if encoding == "cp1252" and not declared else None
    if guessed_at is not None and _is_partly_utf8(data, guessed_at):
        joined = io.BytesIO()
        joined.writelines(map(_as_utf8, io.BytesIO(data)))
        data, encoding, fault = joined.getvalue(), "utf-8", None
    elif encoding != tried:
        fault = _first_fault(data, encoding)
    if fault is not None:
        raise Undecodable(encoding, fault)
    return Text(data, encoding, guessed_at)


def _detected(data: bytes, is_utf8: bool) -> str:
    found = "utf-8"
    if not is_utf8:  # so that most files never load the library
        from charset_normalizer import from_bytes

        # Given every encoding to choose from, it takes short Western text for Chinese.
        best = from_bytes(data, cp_isolation=[*WIDE, "cp1252"], threshold=1.0).best()
        found = codecs.lookup(best.encoding).name if best else "cp1252"
    # The library misses UTF-16 without a byte-order mark, in which every other byte is zero.
    even, odd = data[:400:2], data[1:400:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if found not in WIDE and high.count(0) * 2 > len(high) > 1 and low.count(0) * 10 < len(low):
            return encoding
    return found


def _first_fault(data: bytes, encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    view = memoryview(data)
    for start in range(0, len(data), _BLOCK):
        try:
            decoder.decode(view[start : start + _BLOCK], start + _BLOCK >= len(data))
        except UnicodeError as error:
            return start + int(getattr(error, "start", 0))
    return None


def _is_partly_utf8(data: bytes, fault: int) -> bool:
    """Whether files of both encodings were joined, which no single encoding reads right."""
    lines = data[max(0, fault - _SAMPLE) : fault + _SAMPLE].splitlines()
    return data.startswith(codecs.BOM_UTF8) or any(
        not line.isascii() and _first_fault(line, "utf-8") is None for line in lines
    )


def _as_utf8(line: bytes) -> bytes:
    try:
        line.decode("utf-8")
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace").encode("utf-8")
    return line
