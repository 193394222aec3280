"""Telling project files and study files from files of runs."""

from collections.abc import Sequence

from askagain.model.problem import InputError, Problem
from askagain.model.reading import InputFile
from askagain.model.study import Study
from askagain.study.file import looks_like_study, read_study
from askagain.study.project import is_project, read_project


def unpack(file: InputFile, *, allow_draft: bool = False) -> tuple[list[InputFile], Study | None]:
    """The data files that a file is or holds, and the study that it is or holds."""
    if is_project(file.data):
        return read_project(file, allow_draft=allow_draft)
    if looks_like_study(file.data):
        return [], read_study(file.data, file.name)
    return [file], None


def gather(files: Sequence[InputFile], study: Study | None) -> tuple[list[InputFile], Study]:
    """A `study` given apart takes the place of one found among the files."""
    data: list[InputFile] = []
    found: list[tuple[str, Study]] = []
    for file in files:
        inner, declared = unpack(file, allow_draft=study is not None)
        data += inner
        found += [(file.name, declared)] if declared else []
    if study is None and len(found) > 1:
        message = f"This is a second study, beside the one in {found[0][0]}."
        raise InputError(Problem(message, "Open one study at a time.", found[1][0]))
    if not data:
        raise InputError(Problem("There is no file of runs.", "Name at least one."))
    return data, study or (found[0][1] if found else Study())
