"""The largest exports of the study with raw answers, and a large cell's pairs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from bench.harness import Figure, memory_figures, peak_gigabytes, ready_page
from bench.timing import csv_passes, open_to_overview, show, write_inputs
from large_studies import RUNS, answers_study

CELL_RUNS = 1_000


def _export(page: Page, label: str) -> float:
    show(page, "export")
    button = page.get_by_role("button", name=label)
    started = time.perf_counter()
    with page.expect_download():
        button.click()
    return time.perf_counter() - started


def _command_peak(*arguments: object) -> float:
    """In megabytes. The command reports its own, since a child's count starts at its parent's."""
    code = (
        "import re, sys; from askagain.cli import main; assert not main(sys.argv[1:]);"
        r"print(re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1])"
    )
    command = [sys.executable, "-c", code, *map(str, arguments), "-o", os.devnull]
    return int(subprocess.run(command, check=True, capture_output=True).stdout) / 1e3


def _pairs(folder: Path) -> Iterator[Figure]:
    cell = folder / "cell.csv"
    cell.write_text("run,brands\n" + "".join(f"{n},A{n % 7}|B{n % 5}\n" for n in range(CELL_RUNS)))
    baseline = _command_peak("stability", cell, "--table", "cells")
    for kind in ("csv", "json", "text"):
        yield Figure(
            title=f"Peak memory of --table pairs on {CELL_RUNS:,} runs, as {kind}",
            value=_command_peak("stability", cell, "--table", "pairs", "--format", kind),
            baseline=baseline,
            baseline_title="--table cells",
            unit="MB",
            at_most=1.2,
        )


def measure(browser: Browser) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        paths = write_inputs(Path(name), *answers_study(RUNS))
        with ready_page(browser) as page:
            open_to_overview(page, paths)
            _export(page, "Audit record")
            yield from memory_figures("after the audit record", [peak_gigabytes(browser)], 1)
        with csv_passes(browser, Path(name), paths[0]) as csv_pass, ready_page(browser) as page:
            open_to_overview(page, paths)
            yield Figure(
                title=f"The workbook of {RUNS:,} runs with answers",
                value=_export(page, "Workbook"),
                baseline=csv_pass(),
                baseline_title="a bare csv.reader pass",
                at_most=6,
            )
        if sys.platform == "linux":
            yield from _pairs(Path(name))
