"""What a narrow screen shows without scrolling sideways."""

from playwright.sync_api import expect

from e2e.driving import load_example, visit

HIDDEN_WIDTH = "(box) => box.scrollWidth - box.clientWidth"


def test_a_phone_shows_whole_rows_and_whole_names(page):
    page.set_viewport_size({"width": 375, "height": 800})
    load_example(page)
    widths = page.locator(".glance :is(.card, .bars span, .win-table)").evaluate_all(
        f"(boxes) => boxes.map({HIDDEN_WIDTH})"
    )
    assert len(widths) == 16 and max(widths) <= 1
    step = page.locator(".headed").first
    expect(step.get_by_role("button")).to_be_hidden()
    step.locator("summary").click()
    expect(step.get_by_role("button")).to_be_visible()

    visit(page, "Sources")
    bars = page.locator("[data-chart=missed_chart] [data-tick=y]")
    expect(bars.first).to_have_text("toolpicks.example/best/tax")
    table = page.locator("[data-table=to_pursue]")
    assert table.locator(".scroll").evaluate(HIDDEN_WIDTH) <= 1
    table.locator("tbody input").first.check()
    expect(table.get_by_role("button", name="Unrelated")).to_be_visible()


def test_no_table_of_figures_or_entries_runs_off_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 800})
    load_example(page)
    for screen in ("Visibility", "Over time", "Crawlers and visits", "Brands"):
        visit(page, screen)
        tables = page.locator(":is([data-table], [data-editor]) .scroll:visible")
        assert max(tables.evaluate_all(f"(boxes) => boxes.map({HIDDEN_WIDTH})")) <= 1, screen


def test_the_header_keeps_to_one_line_on_a_tablet(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    empty = page.locator("header").bounding_box()["height"]
    load_example(page)
    assert page.locator("header").bounding_box()["height"] == empty
    assert page.locator("header").evaluate(HIDDEN_WIDTH) == 0
