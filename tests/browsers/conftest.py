"""Each test gets a new Firefox or WebKit. One that is missing fails its tests."""

import shutil

import pytest

from browsers.browser import Firefox, WebKit
from browsers.desktop import virtual_desktop
from bundler.paths import PAGE


@pytest.fixture(params=[Firefox, WebKit], ids=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    """The built page, alone in a folder, on file://. An error in the page fails the test."""
    copy = shutil.copyfile(PAGE, tmp_path_factory.mktemp("alone") / "index.html")
    home = tmp_path_factory.mktemp("desktop") / "home"
    home.mkdir()
    with virtual_desktop(home) as desktop:
        started = request.param(desktop, copy.as_uri())
        try:
            print(*map(started.driver.capabilities.get, ("browserName", "browserVersion")))
            started.load()
            yield started
            assert started.errors() == []
        finally:
            started.driver.quit()
