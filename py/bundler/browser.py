"""Finding, or failing that installing, a Chromium for the tests and benchmarks."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from bundler.paths import VENV_PYTHON
from bundler.process import BuildError, run_aloud, run_quietly

SETTING = "ASKAGAIN_BROWSER"
NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "msedge",
)
PRINT_PLAYWRIGHTS_PATH = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""


def installed_browser() -> str | None:
    """The browser named by the setting or found on PATH. None leaves the choice to Playwright."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"{SETTING} is {chosen}, which is not a program. Correct or unset it.")
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch_options() -> dict[str, Any]:
    """Arguments for Playwright's `chromium.launch`."""
    return {"executable_path": installed_browser(), "args": ["--disable-quic"]}


def set_up_browser() -> None:
    """Make sure that Playwright has a browser to drive."""
    if not (installed_browser() or _download_with_playwright() or _install_system_package()):
        raise BuildError(
            "The tests need Chromium, Chrome or Edge. None is on PATH and none could be "
            f"downloaded. Install one, or set {SETTING} to its full path."
        )


def _is_root_with_apt() -> bool:
    return sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get") is not None


def _download_with_playwright() -> bool:
    expected = run_quietly(
        [VENV_PYTHON, "-c", PRINT_PLAYWRIGHTS_PATH], failure="Playwright did not start."
    )
    if Path(expected.strip()).is_file():
        return True
    print("No browser is on PATH; trying Playwright's download.", flush=True)
    playwright = (VENV_PYTHON, "-m", "playwright")
    return run_aloud([*playwright, "install", "chromium"]) and (
        not _is_root_with_apt() or run_aloud([*playwright, "install-deps", "chromium"])
    )


def _install_system_package() -> bool:
    if not _is_root_with_apt():
        return False
    print("Installing the system's Chromium.", flush=True)
    run_aloud(["apt-get", "update", "-qq"])
    run_aloud(
        [
            "apt-get",
            "install",
            "-y",
            "-qq",
            "--no-install-recommends",
            "chromium",
            "fonts-liberation",
        ],
        env={"DEBIAN_FRONTEND": "noninteractive"},
    )
    return installed_browser() is not None
