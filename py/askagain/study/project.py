"""The project file: a zip of a manifest, the study file and the unchanged inputs.

The page writes the same layout without Python, in site/src/keeping/archive.ts.
"""

import io
import json
import re
from collections.abc import Sequence

from askagain.decode.archive import Archive, is_zip
from askagain.model.limits import MAX_PROJECT_BYTES, MAX_PROJECT_FILES
from askagain.model.problem import InputError, Problem, refuse
from askagain.model.reading import InputFile
from askagain.model.study import Study
from askagain.study.file import draft_from_json, parse_json, study_from_json, write_study
from askagain.study.migrations import ReadRuns, migrated_project

PROJECT_FORMAT = 1
MANIFEST = "askagain-project.json"
STUDY = "study.json"
# Only in a project saved with a fault: the study, and the inputs, that last gave results.
ACCEPTED = "last-accepted.json"
LAYOUT = {"format": PROJECT_FORMAT, "manifest": MANIFEST, "study": STUDY, "accepted": ACCEPTED}
# Zipping a project again can add folders, and a hidden file for each file.
_MOST_MEMBERS = 2 * MAX_PROJECT_FILES + 100
_FIRST_NAME = 30  # where a zip's first member has its name


def is_project(data: bytes) -> bool:
    """True of a damaged project too, so that it is refused as one and not as a workbook."""
    if not is_zip(data):
        return False
    if data.startswith(MANIFEST.encode(), _FIRST_NAME):
        return True
    if MANIFEST.encode() not in data:
        return False
    try:
        return _folder(Archive("", data, 2**63, _MOST_MEMBERS)) is not None
    except InputError:
        return False


def read_project(
    file: InputFile, *, allow_draft: bool = False, read: ReadRuns | None = None
) -> tuple[list[InputFile], Study]:
    """With `allow_draft`, a study that the page saved with a faulty value comes back as it was.

    `read` serves the migrations that need the project's runs.
    """
    archive, folder = _opened(file)
    files = _files(archive, folder)
    study_name = f"{STUDY} in {file.name}"
    declared = parse_json(archive.read(folder + STUDY), study_name)
    is_draft = allow_draft and folder + ACCEPTED in archive.names
    study = (draft_from_json if is_draft else study_from_json)(declared, study_name)
    return migrated_project(files, study, declared.get("format"), None if is_draft else read)


def last_accepted(file: InputFile) -> tuple[Study, tuple[int, ...]] | None:
    """The study that last gave results and the indices of its inputs, or None if unreadable."""
    archive, folder = _opened(file)
    try:
        declared = parse_json(archive.read(folder + ACCEPTED), file.name)
        study, saved_format = study_from_json(declared["study"]), declared["study"].get("format")
        _, study = migrated_project(_files(archive, folder), study, saved_format)
        return study, tuple(map(int, declared["inputs"]))
    except (InputError, KeyError, TypeError, ValueError, OverflowError):
        return None


def _opened(file: InputFile) -> tuple[Archive, str]:
    archive = Archive(file.name, file.data, MAX_PROJECT_BYTES, _MOST_MEMBERS)
    return archive, _folder(archive) or ""


def _folder(archive: Archive) -> str | None:
    """A project that was unzipped and zipped again often sits in a folder."""
    found = (re.fullmatch(rf"([^/]+/)?{re.escape(MANIFEST)}", name) for name in archive.names)
    return min((match[1] or "" for match in found if match), key=len, default=None)


def _files(archive: Archive, folder: str) -> list[InputFile]:
    inputs = _inputs(archive.read(folder + MANIFEST), archive.name)
    return [InputFile(name, archive.read(folder + path)) for name, path in inputs]


def _inputs(data: bytes, name: str) -> list[tuple[str, str]]:
    """Each input's true name and its path in the zip."""
    message, remedy = "The project's list of files is damaged.", "Save the project again."
    damaged = InputError(Problem(message, remedy, name, code="archive"))
    try:
        manifest = parse_json(data, name)
        declared = manifest["format"]
        if declared > PROJECT_FORMAT:
            inputs = None
        else:
            inputs = [(entry["name"], entry["path"]) for entry in manifest["inputs"]]
    except (InputError, KeyError, TypeError):
        raise damaged from None
    if inputs is None:
        message = f"This project was saved in format {declared}, which is newer than this copy."
        remedy = "Open it with a newer version of askagain."
        raise InputError(Problem(message, remedy, name, code="newer_format"))
    texts = all(isinstance(part, str) for entry in inputs for part in entry)
    # A path listed many times would inflate past the limit.
    if not texts or len({path for _, path in inputs}) < len(inputs):
        raise damaged
    return inputs


def write_project(files: Sequence[InputFile], study: Study) -> bytes:
    import zipfile

    if len(files) > MAX_PROJECT_FILES:
        raise refuse(
            f"A project holds at most {MAX_PROJECT_FILES:,} files, and these are {len(files):,}.",
            "Join small files into larger ones, such as JSON Lines.",
        )
    # The manifest keeps the true names, so that the paths can be safe and distinct on any system.
    inputs = [
        {"name": file.name, "path": f"inputs/{place:03}-{_safe(file.name)}"}
        for place, file in enumerate(files, 1)
    ]
    manifest = json.dumps({"format": PROJECT_FORMAT, "inputs": inputs}, indent=2).encode()
    members = [(MANIFEST, manifest), (STUDY, write_study(study))]
    members += [(entry["path"], file.data) for entry, file in zip(inputs, files, strict=True)]
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for path, data in members:
            # No clock time and no trace of the system, so equal projects give equal bytes.
            member = zipfile.ZipInfo(path)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, compresslevel=3)
    return written.getvalue()


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]+", "_", name)[-80:].strip(".")
