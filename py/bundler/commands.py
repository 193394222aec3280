"""The commands of build.py."""

import argparse
import os
import sys
import webbrowser
from collections.abc import Callable, Mapping

from bundler import checks, install
from bundler.browser import set_up_browser
from bundler.cache import exclusive
from bundler.page import build_page
from bundler.paths import PAGE, TESTS, VENV_PYTHON
from bundler.pinning import refresh_pins
from bundler.process import BuildError, run_aloud, run_quietly

USAGE = """python build.py [COMMAND]

  (none)                        build dist/index.html, and open it on a desktop
  test                          build, then run the linters, type checks and all tests
  test --only SUITE [ARGS]      one of unit, bundle, build, e2e; ARGS go to pytest
  lint                          the linters and type checks alone
  types                         write the page's types again, for an editor
  bench [NAMES]                 speed figures beside their baselines
  simulate [ARGS]               how often the intervals cover the truth
  browsers [ARGS]               the tests in Firefox and WebKit; ARGS go to pytest
  fuzz [SECONDS]                feed the readers and the matcher mutated input
  screenshots                   take the pictures in docs/images again
  pin [--upgrade]               refresh the pinned versions and hashes
"""
SUITES: dict[str, Callable[[list[str]], bool]] = {
    "unit": lambda arguments: checks.run_pytest("tests/unit", arguments),
    "bundle": checks.run_pytest_in_bundle,
    "build": lambda arguments: checks.run_pytest("tests/bundler", arguments),
    "e2e": lambda arguments: checks.run_pytest("tests/e2e", arguments),
}


def main(arguments: list[str]) -> int:
    """Run a command and return the exit status."""
    name, *rest = arguments or ["build"]
    if name in ("-h", "--help"):
        print(USAGE)
        return 0
    if name not in COMMANDS or (rest and name in ("build", "lint", "types")):
        print(f"Unknown command: {' '.join(arguments)}\n\n{USAGE}", file=sys.stderr)
        return 2
    try:
        return 0 if COMMANDS[name](rest) else 1
    except BuildError as error:
        print(f"\n{error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _prepare(*, for_development: bool = True, page: bool = False, browser: bool = False) -> None:
    install.require_node()
    with exclusive():
        install.set_up_installer()
        install.set_up_venv(for_development=for_development)
        install.set_up_node_modules()
        run_quietly(
            [VENV_PYTHON, "-m", "bundler.page_types"], failure="Could not write the page's types."
        )
        if page:
            build_page()
        if browser:
            set_up_browser()


def _build(_: list[str]) -> bool:
    _prepare(for_development=False, page=True)
    has_desktop = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")
    )
    if has_desktop and sys.stdout.isatty() and not os.environ.get("CI"):
        webbrowser.open(PAGE.as_uri())
    return True


def _test(arguments: list[str]) -> bool:
    parser = argparse.ArgumentParser(prog="python build.py test", allow_abbrev=False)
    parser.add_argument("--only", choices=SUITES, help="one suite; other arguments go to pytest")
    options, for_pytest = parser.parse_known_args(arguments)
    if options.only:
        _prepare(page=options.only != "unit", browser=options.only in ("build", "e2e"))
        return SUITES[options.only](for_pytest)
    if for_pytest:
        parser.error("arguments for pytest need --only")
    _prepare(page=True, browser=True)
    return _summarise(checks.lint() | {name: run([]) for name, run in SUITES.items()})


def _lint(_: list[str]) -> bool:
    _prepare()
    return _summarise(checks.lint())


def _types(_: list[str]) -> bool:
    _prepare(for_development=False)
    return True


def _bench(arguments: list[str]) -> bool:
    _prepare(page=True, browser=True)
    return _run_tests_module("bench", arguments)


def _simulate(arguments: list[str]) -> bool:
    _prepare()
    return _run_tests_module("simulate", arguments)


def _browsers(arguments: list[str]) -> bool:
    _prepare(page=True)
    return checks.run_pytest("tests/browsers", arguments)


def _fuzz(arguments: list[str]) -> bool:
    _prepare()
    return _run_tests_module("fuzz", arguments)


def _screenshots(_: list[str]) -> bool:
    _prepare(page=True, browser=True)
    return _run_tests_module("e2e.screenshots", [])


def _pin(arguments: list[str]) -> bool:
    with exclusive():
        install.set_up_installer()
        refresh_pins(arguments)
    return True


def _run_tests_module(name: str, arguments: list[str]) -> bool:
    return run_aloud([VENV_PYTHON, "-m", name, *arguments], env={"PYTHONPATH": str(TESTS)})


def _summarise(results: Mapping[str, bool]) -> bool:
    print()
    for name, passed in results.items():
        print(f"{'passed' if passed else 'FAILED'}  {name}")
    return all(results.values())


COMMANDS = {
    "build": _build,
    "test": _test,
    "lint": _lint,
    "types": _types,
    "bench": _bench,
    "simulate": _simulate,
    "browsers": _browsers,
    "fuzz": _fuzz,
    "screenshots": _screenshots,
    "pin": _pin,
}
