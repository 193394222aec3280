"""Where the build finds and leaves things."""

import os
from pathlib import Path

BUNDLER = Path(__file__).resolve().parent
ROOT = BUNDLER.parents[1]
PACKAGE = ROOT / "py" / "askagain"
PINS = BUNDLER / "pins"
SITE = ROOT / "site"
PAGE_TYPES = SITE / "src" / "types.generated.ts"
NODE_MODULES = SITE / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
TESTS = ROOT / "tests"
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
PAGE = ROOT / "dist" / "index.html"


def program_in(environment: Path, name: str) -> Path:
    """The path of a virtual environment's program on this platform."""
    if os.name == "nt":
        return environment / "Scripts" / f"{name}.exe"
    return environment / "bin" / name


VENV_PYTHON = program_in(VENV, "python")
