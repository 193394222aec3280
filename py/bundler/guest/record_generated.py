"""Compile the methods that askagain's dataclasses write as they load, for sitecustomize.py."""

import dataclasses
import marshal
import pkgutil
import sys
import zipfile
from importlib import import_module
from typing import Any


def record_generated(archive: str) -> None:
    """Import every module of the archive, and add to it what was generated on the way."""
    compiled: dict[str, bytes] = {}

    def record(source: str, module: dict[str, Any], names: dict[str, Any]) -> None:
        code = compile(source, "<string>", "exec")
        compiled[source] = marshal.dumps(code)
        exec(code, module, names)  # noqa: S102

    sys.path.append(archive)
    vars(dataclasses)["exec"] = record
    for found in pkgutil.walk_packages(import_module("askagain").__path__, "askagain."):
        if not found.name.endswith("__main__"):
            import_module(found.name)
    with zipfile.ZipFile(archive, "a") as modules:
        modules.writestr("askagain/generated.marshal", marshal.dumps(compiled))
