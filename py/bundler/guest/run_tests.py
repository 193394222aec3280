"""Run pytest inside the pruned bundle.

pytest needs modules that the bundle drops. They are lent from an unpruned copy, but only to the
tests and their tools: shipped code that imports one fails, as it would in the page.
"""

import builtins
import importlib
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any

UNPRUNED = "/unpruned"
SHIPPED_PACKAGES = "/bundle/packages/"
BORROWERS = (f"{UNPRUNED}/", "/tools/", "/project/")


class Lender:
    """The last finder on `sys.meta_path`: it sees only what the bundle lacks."""

    def __init__(self) -> None:
        self.lent: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if _asked_by_shipped_code():
            return None
        spec = PathFinder.find_spec(name, ["/".join([UNPRUNED, *name.split(".")[:-1]])])
        if spec:
            self.lent.add(name)
        return spec

    def refuse_shipped_code(self, names: Sequence[str]) -> None:
        """A lent module stays in `sys.modules`, where no finder is asked about it."""
        for name in names:
            is_lent = name in self.lent or name.partition(".")[0] in self.lent
            if is_lent and _asked_by_shipped_code():
                raise ModuleNotFoundError(f"{name} is pruned from the bundle", name=name)


def _asked_by_shipped_code() -> bool:
    """Whether the nearest caller outside the standard library is askagain or a library."""
    frame: FrameType | None = sys._getframe()
    while frame:
        location = frame.f_globals.get("__file__") or ""
        # NumPy's __getattr__ imports on behalf of whoever wrote, say, `np.testing`.
        if location.startswith(SHIPPED_PACKAGES) and frame.f_code.co_name != "__getattr__":
            return True
        if location.startswith(BORROWERS):
            return False
        frame = frame.f_back
    return False


def _guard_imports(lender: Lender) -> None:
    plain_import, plain_import_module = builtins.__import__, importlib.import_module

    def guarded_import(
        name: str,
        globals: Any = None,  # noqa: A002 - callers pass it by this name
        locals: Any = None,  # noqa: A002
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        package = globals.get("__package__") if level else None
        module = importlib.util.resolve_name("." * level + name, package)
        lender.refuse_shipped_code([module, *(f"{module}.{item}" for item in fromlist or ())])
        return plain_import(name, globals, locals, fromlist or (), level)

    def guarded_import_module(name: str, package: str | None = None) -> ModuleType:
        lender.refuse_shipped_code([importlib.util.resolve_name(name, package)])
        return plain_import_module(name, package)

    builtins.__import__ = guarded_import
    importlib.import_module = guarded_import_module


def run(arguments: list[str]) -> int:
    """Return pytest's exit status."""
    sys.path_importer_cache.clear()
    lender = Lender()
    sys.meta_path.append(lender)
    _guard_imports(lender)
    import pytest

    # These plugins and the default capture need real file descriptors or a writable checkout.
    portable = ["--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    return int(pytest.main([*portable, *arguments]))
