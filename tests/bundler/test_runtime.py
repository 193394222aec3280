"""The contract of site/src/engine/runtime.ts, on the built page with a bridge made for testing."""

import re

import pytest
from playwright.sync_api import sync_playwright

from bundler.browser import launch_options
from bundler.page import script_hash
from bundler.paths import PAGE, SITE
from bundler.payloads import encode_payload, pack
from bundler.scripts import bundle_page_script

# Outside the bundle's folders, in which only bytecode is looked for.
BRIDGE_PATH = "../../lib/python3.14/site-packages/askagain/bridge.py"
BRIDGE = b"""
import os

def handle(request, payload, progress):
    if request == "raise":
        raise ValueError("on purpose")
    if request == "abort":
        os.abort()
    progress(request, 0.5)
    while request == "spin":
        pass
    return request, payload and payload[::-1]
"""


def with_payload(html, name, content):
    return re.sub(f'(?<=data-payload="{name}">)[^<]*', lambda _: encode_payload(content), html)


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    """The page with a script that only exposes the runtime's exports as `engine`."""
    entry = tmp_path_factory.mktemp("entry") / "entry.ts"
    runtime = (SITE / "src" / "engine" / "runtime.ts").as_posix()
    entry.write_text(f'import * as engine from "{runtime}"; self.engine = engine;', "utf-8")
    script = bundle_page_script(entry).code
    before, _, rest = PAGE.read_text(encoding="utf-8").partition("<script>")
    before = re.sub("(?<='sha256-)[^']+", script_hash(script), before, count=1)
    page = f"{before}<script>{script}{rest[rest.index('</script>') :]}"
    return with_payload(page, "askagain", pack({BRIDGE_PATH: BRIDGE}))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


@pytest.fixture
def run(browser, html, tmp_path):
    """Runs the body of an async function beside a fresh `runtime`."""

    def evaluate(body, **payloads):
        content = html
        for name, payload in payloads.items():
            content = with_payload(content, name, payload)
        (tmp_path / "index.html").write_text(content, encoding="utf-8")
        with browser.new_context(offline=True) as context:
            page = context.new_page()
            page.goto((tmp_path / "index.html").as_uri())
            return page.evaluate(f"""async () => {{
                const runtime = engine.startRuntime();
                const wasStopped = (error) => error instanceof engine.RuntimeStopped;
                {body}
            }}""")

    return evaluate


def test_calls_made_during_start_up_are_served_in_order_with_bytes_and_progress(run):
    result = run("""
        const payload = new Uint8Array([1, 2, 3]).buffer;
        const progress = [];
        const note = (step, fraction) => progress.push([step, fraction]);
        const [first, second] = await Promise.all([
            runtime.call("first", payload, note), runtime.call("second", undefined, note),
        ]);
        return [progress, first.json, [...first.bytes], second.bytes, payload.byteLength];
    """)
    assert result == [[["first", 0.5], ["second", 0.5]], "first", [3, 2, 1], None, 0]


def test_a_python_exception_fails_one_call_and_a_fatal_error_fails_the_rest(run):
    raised, after, stopped = run("""
        const raised = await runtime.call("raise").catch((error) => error);
        const after = await runtime.call("after");
        const calls = ["abort", "queued"].map((request) => runtime.call(request).catch(wasStopped));
        const stopped = await Promise.all(calls);
        stopped.push(await runtime.call("late").catch(wasStopped));
        return [raised.message, after.json, [wasStopped(raised), ...stopped]];
    """)
    assert "ValueError: on purpose" in raised
    assert after == "after"
    assert stopped == [False, True, True, True]


def test_terminating_ends_start_up_or_endless_work_and_a_new_runtime_answers(run):
    result = run("""
        const unstarted = engine.startRuntime();
        unstarted.terminate();
        return [
            await unstarted.ready.catch(wasStopped),
            await runtime.call("spin", undefined, () => runtime.terminate()).catch(wasStopped),
            (await engine.startRuntime().call("again")).json,
        ];
    """)
    assert result == [True, True, "again"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("worker", b"throw new Error('no worker')", "no worker"),
        ("wasm", b"not WebAssembly", "WebAssembly"),
        ("askagain", pack({}), "No module named 'askagain'"),
    ],
    ids=["worker", "wasm", "askagain"],
)
def test_a_failed_start_gives_the_reason_and_a_remedy(run, name, content, reason):
    message = run("return runtime.ready.catch((error) => error.message);", **{name: content})
    assert reason in message
    assert "reload the page" in message
