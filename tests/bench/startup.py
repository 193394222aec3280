"""Time to `data-engine="ready"`, beside an offline page of stock Pyodide and NumPy."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from bench.harness import Figure, interleaved_medians, ready_page
from bench.stock_page import write_stock_page
from bundler.page import SIZE_LIMIT
from bundler.paths import PAGE


def measure(browser: Browser) -> Iterator[Figure]:
    def seconds_to_ready(path: Path) -> float:
        with ready_page(browser, path) as page:
            return page.evaluate("readyAt") / 1000

    with tempfile.TemporaryDirectory() as folder:
        stock_page = write_stock_page(Path(folder))
        stock_size = stock_page.stat().st_size
        ours, stock = interleaved_medians(
            lambda: seconds_to_ready(PAGE), lambda: seconds_to_ready(stock_page)
        )
    stock_title = "stock Pyodide and NumPy"
    yield Figure(
        title="Start-up", value=ours, baseline=stock, baseline_title=stock_title, at_most=0.42
    )
    yield Figure(
        title=f"File size (limit {SIZE_LIMIT / 1e6:.0f} MB)",
        value=PAGE.stat().st_size / 1e6,
        baseline=stock_size / 1e6,
        baseline_title=stock_title,
        unit="MB",
    )
