"""The golden outputs and the native package's exports, in the browsers that Playwright lacks."""

from askagain.example.synthetic import synthetic_study
from askagain.export.csv_output import result_csv
from askagain.workspace import Workspace
from e2e.driving import READING
from e2e.scenes import LISTS, STUDY_VIEWS, WORKED_EXAMPLE
from e2e.tour import visit
from golden_files import assert_golden


def reading(browser):
    browser.settle()
    return browser.evaluate(f"() => ({READING})(document.querySelector('main .answer'))")


def exported(browser):
    return browser.downloaded("Export CSV", ".csv").read_bytes()


def test_the_quick_tools_and_the_synthetic_study_saved_and_opened_again(browser):
    browser.type_in("Runs", WORKED_EXAMPLE)
    browser.press("Calculate")
    assert_golden(reading(browser), "calculator.txt")
    assert_golden(exported(browser).decode("utf-8-sig"), "calculator.csv")

    visit(browser, "Compare lists")
    browser.type_in("Lists", LISTS)
    browser.click("label", "Lists are in rank order")
    assert_golden(reading(browser), "lists.txt")

    visit(browser, "Open")
    browser.press("Load the synthetic study")
    project = browser.downloaded("Save project", ".zip")
    visit(browser, "Open")
    browser.press("Close the study")
    browser.pick(project)
    browser.expect("nav.side [aria-current]", "Overview")
    native = Workspace().open(*synthetic_study())
    for name, view in STUDY_VIEWS.items():
        visit(browser, name)
        assert_golden(reading(browser), f"{view}.txt")
        assert exported(browser) == result_csv(native.result(view)), view
