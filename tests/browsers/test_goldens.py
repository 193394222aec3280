"""The golden outputs and the native package's exports, in the browsers that Playwright lacks."""

import base64

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from askagain.example.synthetic import synthetic_study
from askagain.export.csv_output import result_csv
from askagain.workspace import Workspace
from e2e.driving import READING, SETTLED
from e2e.scenes import LISTS, STUDY_VIEWS, WORKED_EXAMPLE
from golden_files import assert_golden

# Keeps what the page would save, as a data address, and shows no dialog.
CATCH_DOWNLOADS = """
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => {
    const reader = new FileReader();
    reader.onload = () => { document.body.dataset.saved = reader.result; };
    reader.readAsDataURL(blob);
    return "";
  };
  delete document.body.dataset.saved;
"""


def settle(driver):
    driver.execute_async_script(f"({SETTLED})().then(arguments[0])")


def click(driver, tag, name):
    driver.find_element(By.XPATH, f"//{tag}[normalize-space() = '{name}']").click()
    settle(driver)


def visit(driver, name):
    entries = driver.find_elements(By.CSS_SELECTOR, "nav.side a")
    [entry] = [one for one in entries if name in one.get_attribute("title").split(", ")]
    entry.click()
    WebDriverWait(driver, 60).until(lambda _: entry.get_attribute("aria-current"))
    if ", " in entry.get_attribute("title"):
        click(driver, "nav[@class = 'screens']/a", name)
        current = (By.CSS_SELECTOR, "nav.screens [aria-current]")
        WebDriverWait(driver, 60).until(lambda _: driver.find_element(*current).text == name)
    settle(driver)


def type_text(driver, text):
    box = driver.find_element(By.TAG_NAME, "textarea")
    box.clear()
    box.send_keys(text.replace("\n", Keys.ENTER))


def reading(driver):
    return driver.execute_script(f"return ({READING})(document.querySelector('main .answer'))")


def saved(driver, button):
    driver.execute_script(CATCH_DOWNLOADS)
    click(driver, "button", button)
    body = driver.find_element(By.TAG_NAME, "body")
    address = WebDriverWait(driver, 60).until(lambda _: body.get_attribute("data-saved"))
    return base64.b64decode(address.partition(",")[2])


def test_the_calculator(driver):
    settle(driver)
    type_text(driver, WORKED_EXAMPLE)
    click(driver, "button", "Calculate")
    assert_golden(reading(driver), "calculator.txt")
    assert_golden(saved(driver, "Export CSV").decode("utf-8-sig"), "calculator.csv")


def test_ranked_lists(driver):
    visit(driver, "Compare lists")
    type_text(driver, LISTS)
    click(driver, "label", "Lists are in rank order")
    assert_golden(reading(driver), "lists.txt")


def test_the_synthetic_study_saved_and_opened_again(driver, tmp_path):
    visit(driver, "Open")
    click(driver, "button", "Load the synthetic study")
    project = tmp_path / "project.zip"
    project.write_bytes(saved(driver, "Save project"))
    visit(driver, "Open")
    click(driver, "button", "Close the study")
    driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(project))
    WebDriverWait(driver, 60).until(lambda _: driver.current_url.endswith("#overview"))
    native = Workspace().open(*synthetic_study())
    for name, view in STUDY_VIEWS.items():
        visit(driver, name)
        assert_golden(reading(driver), f"{view}.txt")
        assert saved(driver, "Export CSV") == result_csv(native.result(view)), view
