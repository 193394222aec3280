"""The project file: a zip of the study and its inputs, byte for byte."""

import io
import json
import re
from collections.abc import Sequence

from askagain.ingest.project_file import MANIFEST, PROJECT_FORMAT, STUDY
from askagain.ingest.study_file import write_study
from askagain.model.reading import InputFile
from askagain.model.study import Study


def write_project(files: Sequence[InputFile], study: Study) -> bytes:
    import zipfile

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
