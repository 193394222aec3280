"""Tell text from other files, and find its encoding."""

import codecs
import io
import re
from dataclasses import dataclass
from typing import TypeAlias

from askagain.ingest.ledger import Ledger, quoted

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "mac-roman": "Western European (Mac)",
}
_SAVE_AS = "Save the runs as CSV, xlsx or JSON, and open that."
_UNPACK = "Unpack it and open the files inside."
_SIGNATURES = (
    (b"%PDF-", "This is a PDF, which holds pages and not rows.", _SAVE_AS),
    (
        b"\xd0\xcf\x11\xe0",
        "This is an old Excel file (.xls), or an Office file with a password.",
        "Save it as .xlsx without a password, or as CSV.",
    ),
    (b"\x89PNG", "This is a PNG image.", _SAVE_AS),
    (b"\xff\xd8\xff", "This is a JPEG image.", _SAVE_AS),
    (b"GIF89a", "This is a GIF image.", _SAVE_AS),
    (b"\x1f\x8b", "This file is compressed with gzip.", _UNPACK),
    (b"7z\xbc\xaf", "This is a 7-Zip archive.", _UNPACK),
    (b"Rar!\x1a", "This is a RAR archive.", _UNPACK),
    (b"PAR1\x15", "This is a Parquet file.", _SAVE_AS),
    (b"SQLite format 3\0", "This is an SQLite database.", _SAVE_AS),
    (b"{\\rtf", "This is a rich-text document.", _SAVE_AS),
)
_CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])
_BLOCK = 1 << 20
_SAMPLE = 1 << 16

Stream: TypeAlias = "io.TextIOWrapper[io.BytesIO]"


@dataclass(frozen=True)
class Text:
    """Bytes known to decode, read as a stream so that no second copy is held."""

    data: bytes
    encoding: str

    def stream(self) -> Stream:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, newline="")

    def fraction(self, stream: Stream) -> float:
        return stream.buffer.tell() / max(1, len(self.data))

    def start(self, characters: int) -> str:
        return self.stream().read(characters)


def decode(data: bytes, declared: str | None, ledger: Ledger) -> Text:
    for signature, message, remedy in _SIGNATURES:
        if data.startswith(signature):
            raise ledger.error("file_type", message, remedy)
    encoding = _known(declared, ledger) if declared else _marked(data) or "utf-8"
    if not encoding.startswith(("utf-16", "utf-32")):
        _refuse_binary(data[:_SAMPLE], ledger)
        data = data.rstrip(b"\x1a\0") if data.endswith((b"\x1a", b"\0")) else data
    fault = _first_fault(data, encoding)
    if fault is not None and encoding == "utf-8" and not declared:
        data, encoding = _legacy(data, fault, ledger)
        fault = _first_fault(data, encoding)
    ledger.guess("encoding", "Encoding", encoding, {encoding: encoding} | ENCODINGS)
    if fault is not None:
        raise ledger.error(
            "encoding",
            f"The text is not valid {ENCODINGS.get(encoding, encoding)}, or it is a binary file.",
            "Choose another encoding, or save the file as “CSV UTF-8”.",
            data.count(b"\n", 0, fault) + 1,
        )
    text = Text(data, "utf-8-sig" if encoding == "utf-8" else encoding)
    start = text.start(_SAMPLE // 16)
    _refuse_binary(start.encode("utf-8"), ledger)
    if start.lstrip()[:14].lower().startswith(("<!doctype", "<html", "<?xml", "<table")):
        raise ledger.error("file_type", "This is a web page or XML, not a table.", _SAVE_AS)
    return text


def _known(declared: str, ledger: Ledger) -> str:
    try:
        b"\0\0\0\0".decode(declared)
        name = codecs.lookup(declared).name
    except (LookupError, ValueError):
        ledger.guess("encoding", "Encoding", "", ENCODINGS)
        raise ledger.error(
            "option", f"The encoding {quoted(declared)} is unknown.", "Choose one from the list."
        ) from None
    return name.removesuffix("-sig")


def _marked(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[:400:2], data[1:400:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) * 2 > len(high) > 1 and low.count(0) * 10 < len(low):
            return encoding
    return None


def _refuse_binary(sample: bytes, ledger: Ledger) -> None:
    controls = len(sample) - len(sample.translate(None, _CONTROLS))
    if controls * 50 > len(sample) or b"\0" in sample.rstrip(b"\0")[:512]:
        message = "This is a binary file, or text with NUL or other control characters in it."
        raise ledger.error("file_type", message, _SAVE_AS)


def _first_fault(data: bytes, encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    view = memoryview(data)
    for start in range(0, len(data), _BLOCK):
        try:
            decoder.decode(view[start : start + _BLOCK], start + _BLOCK >= len(data))
        except UnicodeError as error:
            return start + int(getattr(error, "start", 0))
    return None


def _legacy(data: bytes, fault: int, ledger: Ledger) -> tuple[bytes, str]:
    """Text that is not UTF-8 throughout: Windows-1252, or files of both kinds joined together."""
    around = data[max(0, fault - _SAMPLE) : fault + _SAMPLE]
    lines = [line for line in around.splitlines() if not line.isascii()]
    mixed = data.startswith(codecs.BOM_UTF8) or any(_first_fault(x, "utf-8") is None for x in lines)
    row = data.count(b"\n", 0, fault) + 1
    if mixed:
        ledger.warn(
            "encoding",
            "Some lines are not UTF-8 like the rest, and were read as Windows-1252.",
            "Check the accented letters on this line.",
            row,
        )
        mended = io.BytesIO()
        mended.writelines(map(_as_utf8, io.BytesIO(data)))
        return mended.getvalue(), "utf-8"
    # Western text has accents here and there, and none of these marks inside a word.
    if re.search(rb"[\x80-\xff]{4}|[a-z][\x80-\x84\x86-\x8f\x9f][a-z]|[a-z][\x8a\x8e]", around):
        ledger.warn(
            "encoding",
            "The file is not UTF-8, and does not look like Windows-1252, as which it was read.",
            "If names look wrong, choose another encoding or save the file as “CSV UTF-8”.",
            row,
        )
    return data, "cp1252"


def _as_utf8(line: bytes) -> bytes:
    try:
        line.decode("utf-8")
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace").encode("utf-8")
    return line
