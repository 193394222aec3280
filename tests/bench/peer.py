"""The command line's Overview, beside a plain pandas script on the same files."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from bench.harness import Figure, interleaved_medians
from bench.timing import write_inputs
from large_studies import answers_study


def _seconds(cache: str, *arguments: object) -> float:
    """Both programs keep their bytecode in `cache`, as they would once installed."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    command, started = [sys.executable, *map(str, arguments)], time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, env=environment)
    return time.perf_counter() - started


def measure(_browser: Browser) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        paths = write_inputs(Path(name), *answers_study())
        ours, theirs = interleaved_medians(
            lambda: _seconds(name, "-m", "askagain", "overview", *paths),
            lambda: _seconds(name, Path(__file__).with_name("pandas_script.py"), *paths),
            rounds=5,
        )
    yield Figure(
        title="30,504 runs with answers, askagain overview",
        value=ours,
        baseline=theirs,
        baseline_title="a pandas script that searches for the names and counts the cited pages",
        at_most=0.4,
    )
