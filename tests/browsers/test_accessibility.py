"""axe-core on every screen, tab and dialog."""

from e2e.tour import AUDIT, AXE, every_state


def test_no_view_has_a_violation_or_overflows(browser):
    browser.driver.execute_script(AXE.read_text("utf-8"))
    faults = {state: found for state in every_state(browser) if (found := browser.evaluate(AUDIT))}
    assert faults == {}
