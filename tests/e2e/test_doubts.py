"""Doubts about a reading: beside the figures, and settled in one click."""

import json
from pathlib import Path

from playwright.sync_api import expect

from e2e.driving import open_files, press, settle, text_file, visit

CASES = Path(__file__).parents[1] / "cases/tables"


def test_doubts_are_settled_where_the_figures_are(page):
    names = ("study.json", "list-against-text.csv", "polish.csv")
    open_files(page, *(CASES / name for name in names))
    visit(page, "Stability")
    main = page.locator("main")
    expect(main).to_contain_text("The answer text names Quillo in 3 runs whose lists do not")
    page.get_by_role("button", name="Windows-1250").click()
    settle(page)
    expect(main).not_to_contain_text("not Unicode")
    press(page, "Use the answer text")
    expect(main).not_to_contain_text("whose lists do not")
    visit(page, "Check")
    card = page.locator("[data-file='polish.csv']")
    card.locator("summary").first.click()
    expect(card.get_by_label("Encoding", exact=True)).to_have_value("cp1250")
    expect(card).to_contain_text("Łódź")


def test_columns_drawn_from_a_raw_response_say_so(page):
    response = {"model": "gpt-5", "choices": [{"message": {"content": "Acme."}}]}
    record = {"prompt": "Which is best?", "API key": "none", "response": response}
    open_files(page, text_file("raw.jsonl", json.dumps(record)))
    headings = page.locator(".preview thead")
    expect(headings).to_contain_text("Response’s answer")
    expect(headings).to_contain_text("API key")
    expect(headings).not_to_contain_text("API answer")


def test_a_changed_export_is_doubted_on_the_overview(page):
    def export(day, engine, brand, cited):
        rows = (f"P{n // 3},{engine},{n % 3},2026-03-{day},{brand},{cited}\n" for n in range(12))
        headings = "prompt_id,engine,run,date,brands,citations\n"
        return text_file(f"{day}.csv", headings + "".join(rows))

    open_files(
        page,
        text_file("study.json", (CASES / "study.json").read_bytes()),
        export(16, "Alpha Search", "Quillo", "https://a.example"),
        export(23, "alpha_search", "Quilo", ""),
    )
    visit(page, "Overview")
    main = page.locator("main")
    press(page, "Count as Quillo")
    expect(main).not_to_contain_text("Quilo")
    press(page, "Count as Alpha Search")
    expect(main).not_to_contain_text("count as two engines")
    expect(main).to_contain_text("None of the 12 answers on Alpha Search dated 23 March 2026")
    press(page, "Open the version log")
    expect(page.get_by_role("heading", name="Version log")).to_be_in_viewport()
