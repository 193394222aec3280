"""Bytes to text."""

import codecs
import io
import math
from dataclasses import dataclass
from typing import TypeAlias

Stream: TypeAlias = "io.TextIOWrapper[io.BytesIO]"
WIDE = ("utf-16", "utf-32")
# Given more to choose from, the library takes short Western text for Chinese.
_CANDIDATES = ["utf-8", *WIDE, "cp1252"]
_BLOCK = 1 << 16  # larger ones leave the processor's cache, and take four times as long


@dataclass(frozen=True)
class Text:
    """Bytes known to decode, read as a stream so that no second copy is held."""

    data: bytes
    encoding: str

    def stream(self, buffer: "io.BytesIO | None" = None) -> Stream:
        """`buffer` holds the same bytes, for a caller that watches them being read."""
        return io.TextIOWrapper(buffer or io.BytesIO(self.data), self._codec, newline="")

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
    encoding = declared or encoding_of(data)
    if (fault := first_fault(data, encoding)) is not None:
        raise Undecodable(encoding, fault)
    return Text(data, encoding)


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The candidates differ in which bytes are valid, so a minimal sample decides. Scoring a longer
    # one is slow, and reads the UTF-8 of “£5” as Windows-1252.
    best = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=_CANDIDATES,
        preemptive_behaviour=False,
    ).best()
    return codecs.lookup(best.encoding).name if best else "utf-8"


def rough_text(data: bytes) -> str:
    """Enough to match ASCII words in any encoding, and far quicker than finding the encoding."""
    return data.replace(b"\0", b"").decode("utf-8-sig", "ignore")


def first_fault(data: bytes, encoding: str) -> int | None:
    """The offset of the first byte that does not decode."""
    decoder = codecs.getincrementaldecoder(encoding)()
    view = memoryview(data)
    for start in range(0, len(data), _BLOCK):
        try:
            decoder.decode(view[start : start + _BLOCK], start + _BLOCK >= len(data))
        except UnicodeError as error:
            return start + int(getattr(error, "start", 0))
    return None
