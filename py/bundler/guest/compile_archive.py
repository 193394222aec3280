"""Compile a zip of sources in place, and record what each module imports.

The imports are read here because the host Python may not know this Python's syntax.
"""

import ast
import json
import zipfile
from collections.abc import Iterator
from importlib.util import resolve_name
from pathlib import Path

NEVER_TRUE_ON_IMPORT = {"__name__ == '__main__'", "TYPE_CHECKING", "typing.TYPE_CHECKING"}


def compile_folder(folder: str) -> None:
    """Turn `modules.zip` into bytecode and write `imports.json` beside it."""
    from pyodide_build.cli.py_compile import main as py_compile

    path = Path(folder, "modules.zip")
    with zipfile.ZipFile(path) as archive:
        graph = {
            name.removesuffix(".py").removesuffix("/__init__").replace("/", "."): find_imports(
                archive.read(name), name
            )
            for name in archive.namelist()
            if name.endswith(".py")
        }
    Path(folder, "imports.json").write_text(json.dumps(graph), encoding="utf-8")
    py_compile([str(path), "--silent", "--compression-level", "0"], standalone_mode=False)


def find_imports(source: bytes, path: str) -> dict[str, list[str]]:
    """Names imported as the module loads (`eager`) and inside its functions (`lazy`)."""
    package = path.rpartition("/")[0].replace("/", ".")
    found = set(_walk(ast.parse(source, path), package, "eager"))
    return {
        kind: sorted(name for when, name in found if when == kind) for kind in ("eager", "lazy")
    }


def _walk(node: ast.AST, package: str, when: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.Import):
        yield from ((when, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = resolve_name("." * node.level + (node.module or ""), package)
        # Each name may be a submodule; those that are not still lead to `base`.
        yield from ((when, f"{base}.{alias.name}") for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) in NEVER_TRUE_ON_IMPORT:
        for statement in node.orelse:
            yield from _walk(statement, package, when)
    else:
        inner = "lazy" if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else when
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from _walk(child, package, inner)
