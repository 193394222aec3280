"""Text as people copy it, in the quick tools."""

from playwright.sync_api import expect

from e2e.driving import downloaded, press, settle, visit

ANSWERS = """ChatGPT:
Here are the best tools for small teams:

1. **Acme** - best for small teams[1][7]
   - Free plan
2. [Birch](https://birch.example): cheap

Let me know if you want more detail.

Gemini:
### 1. Birch
### 2. Acme
### 3. Cedar"""


def test_answers_sheets_and_counts_as_copied(page):
    visit(page, "Compare lists")
    box, answer = page.get_by_role("textbox", name="Lists"), page.locator(".answer")
    box.fill(ANSWERS)
    assert b"Cedar" in downloaded(page, "Export CSV")
    expect(answer).to_contain_text("share 2 of the 3 brands")
    expect(answer).to_contain_text("3 lines left out")

    box.fill("Acme\tDune\nBirch\tBirch\nCedar\tElm")
    press(page, "Compare")
    expect(answer).to_contain_text("were read as the names of the lists")
    page.get_by_label("The sheet's first cells").select_option("items")
    expect(answer).to_contain_text("share 1 of the 5 brands")

    visit(page, "Compare rates")
    page.get_by_label("First rate").fill("5 of 8 runs")
    press(page, "Calculate")
    expect(answer).to_contain_text("5 of 8 is 62.5%")


def test_a_phone_shows_the_result_of_a_sheet(page):
    page.set_viewport_size({"width": 375, "height": 600})
    page.get_by_label("Runs").fill("Run\tBrand\tCompetitor 1\nr1\tAcme\tBirch\nr2\tAcme\tCedar")
    press(page, "Calculate")
    settle(page)
    expect(page.locator(".summary")).to_be_in_viewport()
    expect(page.locator(".figures")).to_contain_text("0.3333")
    expect(page.locator(".answer")).to_contain_text("Brands were read from")
