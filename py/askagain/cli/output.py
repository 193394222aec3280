"""Where a command's output goes. A file is replaced whole or not at all, and runs only by force."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from askagain.decode.archive import Archive, is_zip
from askagain.export.selection import joined
from askagain.model.problem import InputError, Problem
from askagain.model.reading import InputFile, ReadError
from askagain.study.file import looks_like_study
from askagain.study.project import is_project
from askagain.workspace import Workspace
from askagain.workspace.disk import read_file
from askagain.workspace.folders import is_zipped_folder

# Gives the output in pieces, from its start each time that it is called.
Output = Callable[[], Iterable[bytes]]

# How each kind of output opens, in this release and in earlier ones.
_OWN_OPENING = re.compile(
    rb"""<!doctype\ html>
    | \{\s+"(view|audit_format)":
    | [^\n]+\n=+\r?\n  # text, under its title
    | \xef\xbb\xbf (settings\r\n | [^\n]*,why_missing[,\r] | [^\n]*,captured,[^\n]*policies\r\n)
    """,
    re.VERBOSE,
)
_OPENING_BYTES = 65_536
_OPEN_STREAM = re.compile(r"/dev/(stdout|stderr|fd/\d+)|/proc/\w+/fd/\d+")


def refuse_to_lose_runs(destination: str, *, writes_project: bool) -> None:
    path = Path(destination)
    if not _is_ordinary_file(path):
        return
    try:
        file = read_file(path)
    except InputError as error:
        if error.problems[0].code != "limit":
            return
        with path.open("rb") as stream:
            file = InputFile(path.name, stream.read(_OPENING_BYTES))
        holds_runs = not _OWN_OPENING.match(file.data)
    else:
        holds_runs = not writes_project if is_project(file.data) else _holds_others_runs(file)
    if holds_runs:
        message = "This file holds runs, and the output would replace them."
        remedy = "Give -o another name, or add --force to replace the file."
        raise InputError(Problem(message, remedy, destination))


def _is_ordinary_file(path: Path) -> bool:
    return not _OPEN_STREAM.fullmatch(path.as_posix()) and path.is_file()


def _holds_others_runs(file: InputFile) -> bool:
    data = file.data
    if is_zipped_folder(file):
        return True
    if _OWN_OPENING.match(data[:_OPENING_BYTES]) or looks_like_study(data) or _is_own_book(file):
        return False
    if not is_zip(data) and not re.search(rb"[,;\t|]| HTTP/", data):
        return False
    try:
        reading = Workspace().open([file]).loaded.reading
        return bool(reading.runs or reading.site)
    except ReadError as error:
        # A table that awaits a mapping or an answer is somebody's data all the same.
        return any(len(report.columns) > 1 for report in error.reports)
    except InputError:
        return True


def _is_own_book(file: InputFile) -> bool:
    """Our workbooks have a fixed modification date, which any other program updates on saving."""
    if not is_zip(file.data):
        return False
    try:
        properties = Archive(file.name, file.data, 2**63).read("docProps/core.xml")
    except InputError:
        return False
    return b">2000-01-01T00:00:00Z</dcterms:modified>" in properties


def write_output(output: Output, destination: str | None) -> None:
    if not destination or destination == "-":
        _print(output)
        return
    try:
        _write_file(output, Path(destination))
    except BrokenPipeError:
        pass
    except OSError as error:
        raise _unwritable(error, destination) from None


def _print(output: Output) -> None:
    try:
        sys.stdout.flush()
        for piece in output():
            rest = memoryview(piece)
            while rest:  # unbuffered, a stream takes only what fits, and fails the next time
                rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would otherwise complain when it flushes on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # the reader has had enough, as `head` does
            raise _unwritable(error, "standard output") from None


def _unwritable(error: OSError, name: str) -> InputError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        remedy = "Make room on the disk, or write to another."
    else:
        remedy = "Check that its folder exists and that no other program has it open."
    message = f"The file cannot be written: {error.strerror or error}."
    return InputError(Problem(message, remedy, name))


def _write_file(output: Output, path: Path) -> None:
    if not path.exists():
        _replace(output, path.resolve())
    elif _is_ordinary_file(path) and os.access(path, os.W_OK):
        try:
            _replace(output, path.resolve())
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
                raise
            # The folder is read-only or the file is a mount, so write in place, in one call.
            path.write_bytes(joined(output()))
    else:
        with path.open("wb") as stream:  # a device or a pipe; a read-only file refuses
            stream.writelines(output())


def _replace(output: Output, path: Path) -> None:
    partial = path.with_name(f".askagain-{os.urandom(6).hex()}.part")
    try:
        with partial.open("xb") as stream:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            stream.writelines(output())
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
