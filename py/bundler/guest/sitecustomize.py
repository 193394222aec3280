"""Makes importing quicker in the page. Python runs a module of this name as it starts."""

import dataclasses
import marshal
import os
import sys
from functools import cache
from importlib import machinery
from typing import Any

BUNDLE = "/bundle/"
GENERATED = f"{BUNDLE}packages/askagain/generated.marshal"


class Folder:
    """Finds a module in one listing. The usual finder asks the file system again each time."""

    def __init__(self, path: str) -> None:
        if not path.startswith(BUNDLE):
            raise ImportError(path)
        self._path, self._names = path, set(os.listdir(path))  # noqa: PTH208 - pathlib is not loaded yet

    def find_spec(self, name: str, target: object = None) -> machinery.ModuleSpec | None:
        last = name.rpartition(".")[2]
        for suffix in (".pyc", "", *machinery.EXTENSION_SUFFIXES):
            if last + suffix in self._names:
                return _spec(name, f"{self._path}/{last}", suffix)
        return None


def _spec(name: str, stem: str, suffix: str) -> machinery.ModuleSpec:
    file = stem + (suffix or "/__init__.pyc")
    is_bytecode = file.endswith(".pyc")
    loader = machinery.SourcelessFileLoader if is_bytecode else machinery.ExtensionFileLoader
    spec = machinery.ModuleSpec(name, loader(name, file), origin=file)
    spec.has_location = True
    spec.submodule_search_locations = None if suffix else [stem]
    return spec


@cache
def _generated() -> dict[str, bytes]:
    with open(GENERATED, "rb") as file:  # noqa: PTH123
        compiled: dict[str, bytes] = marshal.loads(file.read())
    return compiled


def _run_generated(source: str, module: dict[str, Any], names: dict[str, Any]) -> None:
    """A dataclass writes its methods as text. The build has compiled those of askagain's."""
    code = _generated().get(source) if module.get("__name__", "").startswith("askagain") else None
    exec(marshal.loads(code) if code else source, module, names)  # noqa: S102


sys.path_hooks.insert(0, Folder)
sys.path_importer_cache.clear()
vars(dataclasses)["exec"] = _run_generated
