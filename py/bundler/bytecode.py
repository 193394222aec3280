"""Compiling Python sources with pyodide-build, inside Pyodide so that the versions match."""

import json
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from bundler.cache import cached_folder, digest, files_under
from bundler.install import pyodide_packages
from bundler.paths import BUNDLER, PACKAGE, PINS, PYODIDE
from bundler.process import node_program, run_quietly, step
from bundler.prune import STAND_INS, Imports

COMPILER_SOURCES = (
    BUNDLER / "bytecode.py",
    BUNDLER / "guest" / "compile_archive.py",
    BUNDLER / "guest" / "record_generated.py",
    BUNDLER / "node" / "compile.mjs",
    PINS / "compiler.txt",
    PYODIDE / "package.json",
)
UNUSED_FOLDERS = {"bin", "tests", "f2py", "include", "_examples", "_pyinstaller", "pkgconfig"}
UNUSED_SUFFIXES = {".a", ".ini", ".md", ".pxd", ".pyi", ".txt", ".typed"}


@dataclass(frozen=True)
class Compiled:
    """Bytecode and data files by path, and what each module imports."""

    files: Mapping[str, bytes]
    imports: Mapping[str, Imports]


def compile_stdlib() -> Compiled:
    """All of Pyodide's standard library."""
    archive, start = PYODIDE / "python_stdlib.zip", BUNDLER / "guest" / "sitecustomize.py"

    def sources() -> dict[str, bytes]:
        return _unzip(archive) | {start.name: start.read_bytes()}

    return _compile("stdlib", "the standard library", digest(archive, start), sources, optimize=2)


def compile_libraries() -> Compiled:
    """NumPy and the other libraries, without their tests, headers and metadata."""
    folder = pyodide_packages("page")

    def sources() -> dict[str, bytes]:
        return {name: data for name, data in _read(folder, folder).items() if _is_used(name)}

    return _compile("libraries", "NumPy and the libraries", folder.name, sources, optimize=2)


def compile_package() -> Compiled:
    """askagain itself, unoptimised, so that it behaves exactly as it does natively."""
    sources = _read(PACKAGE, PACKAGE.parent)
    key = digest(*sources, *sources.values())
    libraries = pyodide_packages("page")
    return _compile("askagain", "askagain", key, lambda: sources, libraries, optimize=0)


def _compile(
    name: str,
    title: str,
    key: str,
    sources: Callable[[], Mapping[str, bytes]],
    *libraries: Path,
    optimize: int,
) -> Compiled:
    def fill(folder: Path) -> None:
        script = BUNDLER / "node" / "compile.mjs"
        compiler = pyodide_packages("compiler")
        with step(f"Compiling {title} to bytecode"):
            with zipfile.ZipFile(folder / "modules.zip", "w") as archive:
                for path, content in sources().items():
                    archive.writestr(path, STAND_INS.get(path, content))
            run_quietly(
                [node_program("node"), script, compiler, folder, str(optimize), *libraries],
                failure=f"Could not compile {title}.",
            )

    folder = cached_folder(
        f"{name}-bytecode", digest(key, repr(STAND_INS), *COMPILER_SOURCES), fill
    )
    graph = json.loads((folder / "imports.json").read_bytes())
    return Compiled(
        _unzip(folder / "modules.zip"),
        {module: Imports(**found) for module, found in graph.items()},
    )


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    return not (
        path.parts[0].endswith(".dist-info")
        or path.suffix in UNUSED_SUFFIXES
        or UNUSED_FOLDERS.intersection(path.parts)
    )


def _read(folder: Path, base: Path) -> dict[str, bytes]:
    return {path.relative_to(base).as_posix(): path.read_bytes() for path in files_under(folder)}


def _unzip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
