"""Browser fixtures. A page made here fails its test if it makes a request or logs an error.

A test that provokes errors on purpose is marked `allow_console_errors`.
"""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from bundler.browser import launch_options
from bundler.paths import PAGE

# Generous, because nothing here measures speed and the machine may be busy.
TIMEOUT_MILLISECONDS = 60_000


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=TIMEOUT_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


@pytest.fixture(scope="session")
def page_file(tmp_path_factory):
    """The built page, alone in a folder."""
    if not PAGE.is_file():
        pytest.fail("dist/index.html is missing. Run `python build.py` first.")
    copy = tmp_path_factory.mktemp("alone") / "index.html"
    shutil.copyfile(PAGE, copy)
    return copy


@pytest.fixture(scope="session")
def page_url(page_file):
    return page_file.as_uri()


class RecordingHandler(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requested.append(self.path)


@pytest.fixture(scope="session")
def static_server(page_file, tmp_path_factory):
    """Serves the page under a sub-path on loopback. `requested` lists the paths asked for."""
    root = tmp_path_factory.mktemp("hosted")
    shutil.copytree(page_file.parent, root / "tools" / "askagain")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(RecordingHandler, directory=root)) as server:
        server.requested = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def hosted_url(static_server):
    """Open it with `new_page(offline=False)`."""
    return f"http://127.0.0.1:{static_server.server_port}/tools/askagain/"


def leaves_the_page(request):
    address = urlsplit(request.url)
    if address.scheme in ("blob", "data"):
        return False
    is_local = address.scheme == "file" or address.hostname == "127.0.0.1"
    return not (is_local and request.is_navigation_request() and not address.query)


@pytest.fixture
def new_page(browser, request):
    """Makes pages that are offline and not yet navigated. Options go to the browser context."""
    contexts, requests, messages, exceptions = [], [], [], []

    def make(**context_options):
        context = browser.new_context(**{"offline": True, **context_options})
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        # No test can answer the system's dialog, so Save downloads, as in a browser without one.
        context.add_init_script("delete window.showSaveFilePicker")
        context.on("request", lambda sent: leaves_the_page(sent) and requests.append(sent.url))
        context.on("console", lambda line: line.type == "error" and messages.append(line.text))
        context.on("weberror", lambda event: exceptions.append(str(event.error)))
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert requests == [], "a request left the page"
    if not request.node.get_closest_marker("allow_console_errors"):
        assert messages + exceptions == [], "the page reported errors"


@pytest.fixture
def page(new_page, page_url):
    """The page on file://, with Python ready."""
    opened = new_page()
    opened.goto(page_url)
    root = opened.locator("html")
    expect(root).not_to_have_attribute("data-engine", "loading")
    assert root.get_attribute("data-engine") == "ready", opened.get_by_role(
        "alert"
    ).all_inner_texts()
    return opened
