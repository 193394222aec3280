"""The command line's Overview, beside a plain pandas script on the same files."""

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


def _seconds(*arguments: object) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - started


def measure(_browser: Browser) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        paths = write_inputs(Path(name), *answers_study())
        ours, theirs = interleaved_medians(
            lambda: _seconds("-m", "askagain", "overview", *paths),
            lambda: _seconds(Path(__file__).with_name("pandas_script.py"), *paths),
            rounds=3,
        )
    yield Figure(
        title="30,504 runs with answers, askagain overview",
        value=ours,
        baseline=theirs,
        baseline_title="a pandas script that searches for the names and counts the cited pages",
        at_most=0.4,
    )
