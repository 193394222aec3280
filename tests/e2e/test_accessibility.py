"""axe-core on every view in both themes, a narrow screen, and the keyboard alone."""

import pytest
from playwright.sync_api import expect

from e2e.tour import AUDIT, AXE, every_state


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_no_view_has_a_violation_or_overflows(new_page, page_url, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.goto(page_url)
    axe = AXE.read_text("utf-8")
    page.evaluate(axe)
    faults = {}
    for state in every_state(page):
        faults[state] = page.evaluate(AUDIT)
        if state == "Client report":
            report = page.locator("iframe").element_handle().content_frame()
            report.evaluate(axe)
            faults["The report itself"] = report.evaluate(AUDIT)
    assert "The report itself" in faults
    assert {state: found for state, found in faults.items() if found} == {}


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
