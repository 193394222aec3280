"""Fetching pinned packages, by name and hash, through pip, uv and npm."""

import os
import sys
from pathlib import Path

from bundler.cache import cached_folder, digest, once
from bundler.paths import (
    CACHE,
    NODE_MODULES,
    PINS,
    ROOT,
    SITE,
    VENV,
    VENV_PYTHON,
    program_in,
)
from bundler.process import BuildError, Command, node_program, run_quietly, step

OLDEST_NODE = 20
FOR_PYODIDE = ("--python-version", "3.14", "--python-platform", "wasm32-pyemscripten_2026_0")
CHECKED_WHEELS = ("--require-hashes", "--no-deps", "--only-binary", ":all:")
NETWORK_HINT = "The first build needs the network; docs/building.md covers proxies and mirrors."


def run_uv(arguments: Command, *, failure: str, cwd: Path = ROOT) -> str:
    """Run the pinned uv, which unlike pip can install for a Python other than its own."""
    env = {"UV_PYTHON_DOWNLOADS": "never"}
    if "PIP_INDEX_URL" in os.environ and "UV_DEFAULT_INDEX" not in os.environ:
        env["UV_DEFAULT_INDEX"] = os.environ["PIP_INDEX_URL"]
    uv = program_in(CACHE / "installer", "uv")
    return run_quietly([uv, *arguments], failure=failure, cwd=cwd, env=env)


def set_up_installer() -> None:
    """Install uv in an environment of its own."""
    folder = CACHE / "installer"
    pins = PINS / "installer.txt"

    def install() -> None:
        with step("Installing uv"):
            run_quietly(
                [sys.executable, "-m", "venv", "--clear", folder],
                failure="Python could not make a virtual environment. "
                "On Debian or Ubuntu, install the package python3-venv.",
            )
            run_quietly(
                [program_in(folder, "python"), "-m", "pip", "install", *CHECKED_WHEELS, "-r", pins],
                failure=f"pip could not install uv. {NETWORK_HINT}",
            )

    once(folder / "stamp", digest(pins), install)


def set_up_venv(*, for_development: bool) -> None:
    """Make `.venv` hold the package and, for development, the linters and test tools."""
    if not VENV_PYTHON.exists():
        run_uv(
            ["venv", "--clear", "--python", sys.executable, VENV],
            failure="Could not create .venv. Delete that folder and run this again.",
        )
    _install_in_venv("native", "the package's libraries")
    if for_development:
        _install_in_venv("dev", "the linters and test tools")

    def link_package() -> None:
        editable = ("--no-deps", "--no-build-isolation", "--editable", ROOT)
        with step("Installing askagain in .venv"):
            run_uv(
                ["pip", "install", "--python", VENV_PYTHON, *editable],
                failure="Could not install askagain in .venv.",
            )

    once(VENV / "askagain.stamp", digest(ROOT / "pyproject.toml", str(ROOT)), link_package)


def _install_in_venv(name: str, description: str) -> None:
    pins = PINS / f"{name}.txt"

    def install() -> None:
        with step(f"Installing {description} in .venv"):
            run_uv(
                ["pip", "install", "--python", VENV_PYTHON, *CHECKED_WHEELS, "-r", pins],
                failure=f"Could not install {description}. {NETWORK_HINT}",
            )

    once(VENV / f"{name}.stamp", digest(pins), install)


def require_node() -> None:
    """Stop at once, rather than halfway, where Node.js is absent or too old."""
    version = run_quietly([node_program("node"), "--version"], failure="Node.js did not start.")
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(
            f"Node.js {version.strip()} is too old. Install version {OLDEST_NODE} or later."
        )


def set_up_node_modules() -> None:
    """Install the page's packages, Pyodide among them, as the lock file has them."""

    def install() -> None:
        with step("Installing the page's packages"):
            run_quietly(
                [node_program("npm"), "ci", "--include=dev", "--ignore-scripts", "--no-audit"],
                failure=f"npm could not install the page's packages. {NETWORK_HINT}",
                cwd=SITE,
            )

    once(NODE_MODULES / ".stamp", digest(SITE / "package-lock.json"), install)


def pyodide_packages(name: str) -> Path:
    """A folder with the packages of `pins/<name>.txt`, as Pyodide's Python needs them."""
    pins = PINS / f"{name}.txt"

    def install(folder: Path) -> None:
        target = ("--python", sys.executable, "--target", folder, *FOR_PYODIDE)
        with step(f"Fetching the {name} packages for Pyodide"):
            run_uv(
                ["pip", "install", *target, *CHECKED_WHEELS, "-r", pins],
                failure=f"Could not fetch the packages in {pins.name}. {NETWORK_HINT}",
            )

    return cached_folder(f"{name}-packages", digest(pins), install)
