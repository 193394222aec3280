"""Takes the manual's pictures. Run it as `python build.py screenshots`."""

from playwright.sync_api import sync_playwright

from bundler.browser import launch_options
from bundler.paths import PAGE, ROOT
from e2e.driving import load_example, settle, visit

IMAGES = ROOT / "docs" / "images"
VIEWS = {"check": "Check", "brands": "Brands", "report": "Weekly report", "trial": "Trial result"}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        page = browser.new_page(viewport={"width": 1280, "height": 1000})

        def take(name):
            settle(page)
            page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")

        page.goto(PAGE.as_uri())
        take("calculator")
        load_example(page)
        for name, view in VIEWS.items():
            visit(page, view)
            take(name)
        visit(page, "Evidence")
        page.locator("[data-table=runs] tbody tr").first.click()
        take("evidence")
