"""An answer copied from another page, through the system's clipboard."""

from pathlib import Path

from selenium.webdriver import Keys

from e2e.tour import texts, visit

ANSWER = Path(__file__).with_name("answer.html")
OUTLINE = {
    "Your brand": "Quillo",
    "Rivals": "Fern Pad\nWrenly\nOxbill",
    "Engines": "North",
    "Prompts": "Best notes app?",
}
LINKS = [
    "https://one.example/a",
    "https://wrenly.example/x?a=1&b=2",
    "https://quillo.example/teams",
    "https://two.example/b",
]


def copy_the_answer(browser):
    driver, home = browser.driver, browser.driver.current_window_handle
    driver.switch_to.new_window("tab")
    driver.get(ANSWER.as_uri())
    browser.click("p", "Prices may change.")
    browser.control("a")
    browser.control("c")
    driver.close()
    driver.switch_to.window(home)


def paste_into(browser, label):
    browser.field(label).click()
    browser.control("v")


def test_lists_rank_and_links_become_citations(browser):
    copy_the_answer(browser)
    browser.press("Paste whole answers instead")
    paste_into(browser, "Answer 1")
    browser.expect(".ticks", "Fern Pad")
    assert "Wrenly" not in texts(browser, ".ticks strong")

    visit(browser, "Collect")
    for label, text in OUTLINE.items():
        browser.type_in(label, text)
    browser.press("Start collecting")
    paste_into(browser, "Answer")
    browser.expect("[data-preview]", "Quillo")
    named = [" ".join(words.split()) for words in texts(browser, ".findings li")]
    assert named == ["Fern Pad rank 1", "Quillo rank 2", "Oxbill"]
    assert texts(browser, ".addresses small") == LINKS
    answer = browser.field("Answer").get_property("value")
    assert "one place, Fern Pad is named first, and these are the others that reviewers" in answer
    assert "### Notes apps for a café" in answer and "| Oxbill | €5 |" in answer

    browser.field("Answer").send_keys(Keys.ENTER)
    browser.expect("[data-today]", "1 made today")
    browser.expect(".state-line", "Saved p1 on North.")
