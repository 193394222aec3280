"""Ten times the runs: time beside the smaller study's, and the tab's peak memory."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from askagain.example.large import RUNS, listed_study
from bench.harness import Figure, interleaved_medians, ready_page
from bench.timing import open_to_report, write_inputs


def _peak_gigabytes(browser: Browser) -> float | None:
    """The most that the page's process, worker included, has held. Only Linux tells."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    reports = [Path(f"/proc/{one['id']}/status") for one in processes if one["type"] == "renderer"]
    found = [re.search(r"VmHWM:\s*(\d+)", path.read_text()) for path in reports if path.exists()]
    return max((int(peak[1]) * 1024 / 1e9 for peak in found if peak), default=None)


def measure(browser: Browser) -> Iterator[Figure]:
    peaks = []

    def seconds(paths: list[Path]) -> float:
        with ready_page(browser) as page:
            taken = open_to_report(page, paths)
            peaks.append(_peak_gigabytes(browser))
            return taken

    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        few = write_inputs(Path(one), *listed_study(RUNS))
        many = write_inputs(Path(other), *listed_study(10 * RUNS))
        small, large = interleaved_medians(lambda: seconds(few), lambda: seconds(many), rounds=3)
    yield Figure(
        title="305,040 runs with listed brands and citations, Open to weekly report",
        value=large,
        baseline=small,
        baseline_title="30,504 such runs",
        at_most=12,
    )
    if None in peaks:
        print("\nPeak memory is measured on Linux only.")
        return
    yield Figure(
        title="Peak memory of the tab with 305,040 runs",
        value=max(peaks),
        baseline=1.5,
        baseline_title="the target",
        unit="GB",
        at_most=1,
    )
