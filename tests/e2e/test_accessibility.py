"""axe-core on every view in both themes, a narrow screen, and the keyboard alone."""

import pytest
from playwright.sync_api import expect

from bundler.paths import NODE_MODULES
from e2e.driving import load_example, open_files, press, screens, settle, table_in, text_file, visit

AUDIT = """async () => (await axe.run()).violations.flatMap(
  ({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`))"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def every_state(page):
    """Leads the page through its views, empty and full, its dialogs and an error."""
    for name in ("Stability calculator", "Collect", "Brands", "Open"):
        visit(page, name)
        yield f"{name}, empty"
    load_example(page)
    for name in screens(page):
        visit(page, name)
        # Folded parts are audited too, but not every chart's table, which are all alike.
        page.evaluate("""() => document.querySelectorAll("main details:not([data-table])")
            .forEach((part) => { part.open = true; })""")
        settle(page)
        assert page.locator("[data-chart]").count() == page.locator("[data-chart] details").count()
        yield name
        for tab in page.get_by_role("tab").all()[1:]:
            tab.click()
            settle(page)
            yield f"{name}, {tab.inner_text()}"
    for name, table in [("Agreement", "prompts"), ("Stability", "cells"), ("Evidence", "runs")]:
        visit(page, name)
        table_in(page, table).locator(".opener button").first.click()
        settle(page)
        yield f"{name}, opened"
        press(page, "Close")
    open_files(page, text_file("odd.csv", "aa,bb,cc\n1,2,3\n"))
    yield "an error"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_no_view_has_a_violation_or_overflows(new_page, page_url, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto(page_url)
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    faults = {}
    for state in every_state(page):
        found = page.evaluate(AUDIT) + ["wider than the screen"] * (page.evaluate(OVERFLOW) > 0)
        if found:
            faults[state] = found
    assert faults == {}


def tab_to(page, target):
    for _ in range(120):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard never reached {target}")


def test_the_keyboard_alone_calculates_and_opens_the_evidence(page):
    tab_to(page, page.get_by_label("Runs"))
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("a,X|Y\nb,X")
    tab_to(page, page.get_by_role("button", name="Calculate"))
    page.keyboard.press("Enter")
    expect(page.locator(".figures")).to_contain_text("0.5000")
    opener = page.get_by_role("button", name="Details of Y")
    tab_to(page, opener)
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="Details of b"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("heading", level=1)).to_have_text("One run")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    tab_to(page, page.get_by_role("link", name="Compare rates"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_be_focused()
