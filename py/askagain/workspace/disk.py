"""Reading a file from disk, for the command line and the Python functions."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from askagain.decode.archive import is_zip
from askagain.model.limits import MAX_INPUT_BYTES, MAX_PROJECT_BYTES
from askagain.model.problem import InputError, Problem
from askagain.model.reading import InputFile
from askagain.workspace.folders import names_in_folder
from askagain.workspace.logs import holds_logs
from askagain.workspace.streams import StreamedFile, read_through


def _too_large(name: str) -> InputError:
    message = f"The file is past the limit of {MAX_INPUT_BYTES // 10**6} MB."
    remedy = "Split the study, or leave out columns that it does not need."
    return InputError(Problem(message, remedy, name, code="limit"))


def read_stream(stream: BinaryIO, name: str) -> InputFile:
    pieces, size = [], 0
    while piece := stream.read(2**22):
        pieces.append(piece)
        size += len(piece)
        if size > (MAX_PROJECT_BYTES if is_zip(pieces[0]) else MAX_INPUT_BYTES):
            raise _too_large(name)
    return InputFile(name, b"".join(pieces))


def paths_in(path: Path) -> dict[Path, str]:
    """A file, or those in a folder and the folders inside it, each with its name."""
    if not path.is_dir():
        return {path: path.name}
    inside = [one.relative_to(path).as_posix() for one in path.rglob("*") if one.is_file()]
    return {path / place: name for place, name in names_in_folder(str(path), inside).items()}


def read_files(path: Path) -> list[InputFile | StreamedFile]:
    """Logs are left to be streamed."""
    files: list[InputFile | StreamedFile] = []
    size = 0
    for own, name in paths_in(path).items():
        if log := _as_log(own, name):
            files.append(log)
            continue
        files.append(file := InputFile(name, read_file(own).data))
        size += len(file.data)
        if size > MAX_PROJECT_BYTES:
            raise _too_large(name)
    return files


def streamed(path: Path, name: str) -> StreamedFile:
    """A missing file gets the size 1, so that reading it reports the error."""

    def read(start: int, end: int) -> bytes:
        with suppress(OSError), path.open("rb") as stream:
            stream.seek(start)
            return stream.read(end - start)
        return b""

    return StreamedFile(name, path.stat().st_size if path.exists() else 1, read)


def _as_log(path: Path, name: str) -> StreamedFile | None:
    # `read_file` reports an unreadable file better, and a pipe can be read only once.
    if not (os.access(path, os.R_OK) and path.is_file()):
        return None
    file = streamed(path, name)
    return file if read_through(holds_logs(file)) else None


def read_file(path: Path) -> InputFile:
    """The file goes by its bare name, as in the page, so that one study file serves both."""
    try:
        if path.stat().st_size > MAX_PROJECT_BYTES:
            raise _too_large(path.name)
        with path.open("rb") as stream:
            return read_stream(stream, path.name)
    except OSError as error:
        message = f"The file cannot be opened: {error.strerror or error}."
        raise InputError(Problem(message, "Check its name and folder.", str(path))) from None
