"""Zip files opened under a limit on what they inflate to."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager

from askagain.model.limits import MAX_INPUT_BYTES
from askagain.model.problem import InputError, Problem

MAX_MEMBERS = 10_000
JOIN_FILES = "Join small files into larger ones, such as JSON Lines."
_STEP = 1 << 20
_STORED, _DEFLATED = 0, 8


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_compound_file(data: bytes) -> bool:
    """The container of xls workbooks, and of any Office file that has a password."""
    return data.startswith(b"\xd0\xcf\x11\xe0")


def _directory_start(data: bytes) -> int:
    """Where the central directory starts, so that nested zips' are not counted. 0 if unknown."""
    end = data[-22:]
    is_plain = end.startswith(b"PK\x05\x06") and end.endswith(b"\0\0")
    if not is_plain or data[-42:-38] == b"PK\x06\x07":  # a comment, or Zip64
        return 0
    return max(0, len(data) - len(end) - int.from_bytes(end[12:16], "little"))


class Archive:
    """A zip file whose members together hold at most `limit` bytes.

    The declared sizes are binding: zipfile stops at them, and the checksum then fails.
    Members whose names do not match the pattern `only` are passed over.
    """

    def __init__(
        self,
        name: str,
        data: bytes,
        limit: int = MAX_INPUT_BYTES,
        most_members: int = MAX_MEMBERS,
        only: str = "(?s).*",
    ) -> None:
        import zipfile

        self.name = name
        # Counted before zipfile builds an object for each entry of the directory.
        if data.count(b"PK\x01\x02", _directory_start(data)) > most_members:
            raise self._refusal(f"It holds more than {most_members:,} files.", JOIN_FILES, "limit")
        with self._damage_reported():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = [one for one in self._zip.infolist() if re.fullmatch(only, one.filename)]
        self.names = tuple(
            member.filename for member in members if member.filename[-1:] not in ("", "/")
        )
        self._named = frozenset(self.names)
        self.inflated_size = sum(member.file_size for member in members)
        if self.inflated_size > limit:
            raise self._refusal(
                f"Unzipped, it takes the input past the limit of {MAX_INPUT_BYTES // 10**6} MB.",
                "Split the study by period or by engine, and open one part at a time.",
                "limit",
            )
        # Other methods inflate a whole block at once, whatever size was declared.
        if any(m.compress_type not in (_STORED, _DEFLATED) or m.flag_bits & 1 for m in members):
            raise self._refusal(
                "It is encrypted, or compressed in an unusual way.",
                "Save it again without a password.",
            )

    def read(self, member: str) -> bytes:
        if member not in self._named:
            raise self._refusal(f"Its part “{member}” is missing.", "Save or export it again.")
        inflated = io.BytesIO()
        with self._damage_reported(), self._zip.open(member) as stream:
            while block := stream.read(_STEP):
                inflated.write(block)
        return inflated.getvalue()

    def _refusal(self, message: str, remedy: str, code: str = "archive") -> InputError:
        return InputError(Problem(message, remedy, self.name, code=code))

    @contextmanager
    def _damage_reported(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except Exception as error:  # zipfile reports damage through a dozen unrelated classes
            raise self._refusal(
                "The file is damaged or cut short.", "Save or download it again."
            ) from error
