"""Refreshing the hashed requirement lists from pyproject.toml, and npm's lock file."""

import sys

from bundler.install import FOR_PYODIDE, run_uv
from bundler.paths import PINS, SITE
from bundler.process import node_program, run_quietly, step

ANY_HOST = ("--universal", "--python-version", "3.11")
NATIVE = ("pyproject.toml", "--group", "backend", *ANY_HOST)
SOURCES = {
    "installer": ("--group", "installer", *ANY_HOST),
    "native": NATIVE,
    "dev": (*NATIVE, "--group", "dev"),
    "page": ("pyproject.toml", "--group", "page", *FOR_PYODIDE),
    # py-compile imports only these few of pyodide-build's many dependencies.
    "compiler": ("--group", "compiler", "--no-deps", *FOR_PYODIDE),
    "bundle-tests": ("--group", "bundle-tests", *FOR_PYODIDE),
}


def refresh_pins(uv_options: list[str]) -> None:
    """Bring every list in step with its source. Versions move only if `uv_options` ask."""
    plain = ("--generate-hashes", "--no-header", "--no-annotate", "--python", sys.executable)
    for name, source in SOURCES.items():
        with step(f"Pinning {name}.txt"):
            run_uv(
                ["pip", "compile", *source, *plain, *uv_options, "-o", PINS / f"{name}.txt"],
                failure=f"Could not resolve the {name} packages.",
            )
    with step("Pinning package-lock.json"):
        without_addresses = ("--package-lock-only", "--omit-lockfile-registry-resolved")
        run_quietly(
            [node_program("npm"), "install", *without_addresses, "--no-audit"],
            failure="Could not resolve the page's packages.",
            cwd=SITE,
        )
