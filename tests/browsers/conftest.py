"""Firefox and WebKit, driven by Selenium. One that is missing fails its tests."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

from bundler.paths import PAGE


def program(*names):
    for name in names:
        if path := shutil.which(name):
            return path
    return pytest.fail(f"{names[0]} is not on PATH; see “Browsers” in docs/performance.md.")


@contextmanager
def display():
    """WebKitGTK has no headless mode, so without a desktop it gets a virtual screen."""
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        yield {}
        return
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        finally:
            screen.terminate()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    with display() as screen:
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | screen)
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def driver(request, tmp_path_factory):
    """The built page, alone in a folder, on file://."""
    copy = shutil.copyfile(PAGE, tmp_path_factory.mktemp("alone") / "index.html")
    with request.param() as started:
        started.set_script_timeout(180)
        started.set_window_size(1280, 1000)
        started.get(copy.as_uri())
        print(started.capabilities["browserName"], started.capabilities["browserVersion"])
        yield started
