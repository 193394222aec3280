"""Which files of a folder, or of a zip of one, are opened, and under what names."""

import re
from collections.abc import Sequence

from askagain.decode.archive import JOIN_FILES, Archive, is_zip
from askagain.ingest.site.reader import is_console_export
from askagain.ingest.vendors.documents import CONVERSATIONS
from askagain.model.limits import MAX_PROJECT_FILES
from askagain.model.ordering import natural
from askagain.model.problem import InputError, Problem
from askagain.model.reading import InputFile
from askagain.study.project import MANIFEST

# Only what cannot hold runs. Anything else is read, or refused by name, and so never lost.
_PASSED_OVER = (
    r"(?is:(?:.*/)?(?:(?:\.|~\$|__MACOSX/|__pycache__/).*|thumbs\.db|desktop\.ini"
    r"|(?:readme|licen[cs]e)(?:\.\w+)?|[^/]*\.(?:png|jpe?g|gif|webp|svg|pdf|py|ipynb|r|js|ts|sh)))"
)
# Workbooks and other documents are zips too.
_DOCUMENT_PART = r"\[Content_Types\]\.xml|mimetype|.*workbook\.xml|Index/.*\.iwa"


def is_passed_over(path: str) -> bool:
    return bool(re.fullmatch(_PASSED_OVER, path))


def names_in_folder(folder: str, paths: Sequence[str]) -> dict[str, str]:
    """The paths to open, in order, each with its name: the path from the folder that all share."""
    if any(path.rpartition("/")[2] == MANIFEST for path in paths):
        remedy = "Open the project's zip, or zip this folder and open that."
        raise InputError(Problem("This folder holds an unzipped project.", remedy, folder))
    kept = [path for path in paths if re.fullmatch(CONVERSATIONS, path)] or paths
    kept = sorted((path for path in kept if not is_passed_over(path)), key=natural)
    if not kept:
        remedy = "Open one that holds spreadsheets or saved responses."
        raise InputError(Problem("There is no file of runs in it.", remedy, folder))
    if len(kept) > MAX_PROJECT_FILES:
        message = f"It holds {len(kept):,} files, past the limit of {MAX_PROJECT_FILES:,}."
        raise InputError(Problem(message, JOIN_FILES, folder, code="limit"))
    shared = kept[0].split("/")[:-1]
    while shared and not all(path.startswith("/".join([*shared, ""])) for path in kept):
        shared.pop()
    return {path: path.split("/", len(shared))[-1] for path in kept}


def is_zipped_folder(file: InputFile) -> bool:
    """An export of chats or from Search Console is read as it is. So is a damaged zip."""
    if not is_zip(file.data) or is_console_export(file):
        return False
    own_kind = f"{_DOCUMENT_PART}|{CONVERSATIONS}"
    try:
        return not Archive(file.name, file.data, 2**63, 2 * MAX_PROJECT_FILES, own_kind).names
    except InputError as error:
        return error.problems[0].code == "limit"  # too many members, which `unzipped` reports


def unzipped(file: InputFile) -> list[InputFile]:
    only = f"(?s)(?!{_PASSED_OVER}$).*"
    archive = Archive(file.name, file.data, most_members=2 * MAX_PROJECT_FILES, only=only)
    names = names_in_folder(file.name, archive.names)
    return [InputFile(name, archive.read(path)) for path, name in names.items()]
