"""The linters and test suites. Each says whether it passed."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from bundler.bytecode import compile_libraries, compile_stdlib
from bundler.cache import exclusive
from bundler.install import pyodide_packages
from bundler.paths import BUNDLER, NODE_MODULES, PAGE, ROOT, SITE, VENV, VENV_PYTHON, program_in
from bundler.payloads import pack
from bundler.process import Command, node_program, run_aloud
from bundler.scripts import bundle_with_pyodide


def lint() -> dict[str, bool]:
    """Run every linter and type check, so that one failure does not hide the next."""
    node = node_program("node")
    biome = NODE_MODULES / "@biomejs" / "biome" / "bin" / "biome"
    checks: dict[str, tuple[Path, Command]] = {
        "ruff": (ROOT, [VENV_PYTHON, "-m", "ruff", "check"]),
        "ruff format": (ROOT, [VENV_PYTHON, "-m", "ruff", "format", "--check"]),
        "mypy": (ROOT, [VENV_PYTHON, "-m", "mypy"]),
        "import-linter": (ROOT, [program_in(VENV, "lint-imports")]),
        "tsc": (SITE, [node, NODE_MODULES / "typescript" / "bin" / "tsc"]),
        "biome": (SITE, [node, biome, "check", "--error-on-warnings", "src", BUNDLER / "node"]),
    }
    return {name: _announce_and_run(name, command, cwd) for name, (cwd, command) in checks.items()}


def run_pytest(folder: str, arguments: Sequence[str]) -> bool:
    """Run one folder of tests natively, or the paths in `arguments` if there are any."""
    command: Command = [VENV_PYTHON, "-m", "pytest", "-o", f"testpaths={folder}", *arguments]
    return _announce_and_run(folder, command)


def run_pytest_in_bundle(arguments: Sequence[str]) -> bool:
    """Run the unit tests under Node on the payloads of the built page."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        with exclusive():
            tools = pyodide_packages("bundle-tests")
            unpruned = {**compile_stdlib().files, **compile_libraries().files}
        (scratch / "unpruned.pack").write_bytes(pack(unpruned))
        for shared in ("base85", "filesystem"):
            module = bundle_with_pyodide(SITE / "src" / "engine" / f"{shared}.ts", "esm")
            (scratch / f"{shared}.mjs").write_text(module.code, encoding="utf-8")
        script = BUNDLER / "node" / "test.mjs"
        command: Command = [node_program("node"), script, PAGE, ROOT, tools, scratch, *arguments]
        return _announce_and_run("tests/unit in the bundle", command)


def _announce_and_run(title: str, command: Command, cwd: Path = ROOT) -> bool:
    print(f"\n--- {title}", flush=True)
    return run_aloud(command, cwd=cwd)
