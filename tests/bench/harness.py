"""What the benchmarks share. Each is a module with `measure(browser) -> Iterable[Figure]`."""

import re
import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page

from bundler.paths import PAGE

TIMEOUT_MILLISECONDS = 600_000
NOTE_WHEN_STARTED = """
new MutationObserver(() => {
  if (document.documentElement.dataset.engine === "ready") self.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] });
"""


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A measurement beside its baseline, with a bound on `value / baseline` if it has one."""

    title: str
    value: float
    baseline: float
    baseline_title: str
    unit: str = "s"
    at_most: float | None = None

    def __str__(self) -> str:
        ratio = self.value / self.baseline
        verdict = ""
        if self.at_most is not None:
            outcome = "met" if ratio <= self.at_most else "MISSED"
            verdict = f"; target at most {self.at_most:.3g}: {outcome}"
        speed_up = f" ({1 / ratio:.1f} times as fast)" if self.unit == "s" and ratio < 1 else ""
        return (
            f"{self.title}: {self.value:.3f} {self.unit}\n"
            f"  {self.baseline_title}: {self.baseline:.3f} {self.unit}\n"
            f"  ratio {ratio:.3f}{speed_up}{verdict}"
        )


def interleaved_medians(*timers: Callable[[], float], rounds: int = 5) -> list[float]:
    """Each timer's median. They take turns, so that a busy spell slows them all alike."""
    results = [[timer() for timer in timers] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def peak_gigabytes(browser: Browser) -> float | None:
    """The most that the page's process, worker included, has held. Only Linux tells."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    reports = [Path(f"/proc/{one['id']}/status") for one in processes if one["type"] == "renderer"]
    found = [re.search(r"VmHWM:\s*(\d+)", path.read_text()) for path in reports if path.exists()]
    return max((int(peak[1]) * 1024 / 1e9 for peak in found if peak), default=None)


def memory_figures(when: str, peaks: Sequence[float | None], target: float) -> Iterator[Figure]:
    if None in peaks:
        print("\nPeak memory is measured on Linux only.")
        return
    yield Figure(
        title=f"Peak memory of the tab {when}",
        value=max(filter(None, peaks)),
        baseline=target,
        baseline_title="the target",
        unit="GB",
        at_most=1,
    )


@contextmanager
def ready_page(browser: Browser, path: Path = PAGE) -> Iterator[Page]:
    """A page on file://, offline and with cold caches. `readyAt` holds its start-up time in ms."""
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        page = context.new_page()
        page.add_init_script(NOTE_WHEN_STARTED)
        page.goto(path.as_uri())
        root = page.wait_for_selector("html:not([data-engine=loading])", state="attached")
        if root.get_attribute("data-engine") != "ready":
            raise RuntimeError(f"{path} did not start: {page.inner_text('body')}")
        yield page
