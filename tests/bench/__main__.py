"""Prints each speed figure beside its baseline. Run it as `python build.py bench [NAMES]`."""

import argparse
import importlib
import os
import platform

from playwright.sync_api import sync_playwright

from bundler.browser import launch_options

# Modules of this folder that have a `measure` function; see harness.py.
BENCHMARKS = [
    "startup",
    "cell",
    "study",
    "peer",
    "stance",
    "exports",
    "files",
    "logs",
    "portfolio",
    "scale",
    "agreement",
    "collect",
    "growth",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python build.py bench")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"no benchmark named {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        print(f"\nChromium {browser.version} on {machine}", flush=True)
        for name in names:
            for figure in importlib.import_module(f"bench.{name}").measure(browser):
                print(f"\n{figure}", flush=True)


if __name__ == "__main__":
    main()
