"""Reading a file from disk, for the command line and the Python functions."""

from pathlib import Path
from typing import BinaryIO

from askagain.decode.archive import is_zip
from askagain.model.limits import MAX_INPUT_BYTES, MAX_PROJECT_BYTES
from askagain.model.problem import InputError, Problem
from askagain.model.reading import InputFile
from askagain.workspace.folders import names_in_folder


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


def read_files(path: Path) -> list[InputFile]:
    """A file, or those in a folder and the folders inside it."""
    if not path.is_dir():
        return [read_file(path)]
    inside = [one.relative_to(path).as_posix() for one in path.rglob("*") if one.is_file()]
    files, size = [], 0
    for place, name in names_in_folder(str(path), inside).items():
        files.append(InputFile(name, read_file(path / place).data))
        size += len(files[-1].data)
        if size > MAX_PROJECT_BYTES:
            raise _too_large(name)
    return files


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
