"""Work survives: a slip, a fault, a Cancel, a crash, another tab and a full store."""

import io
import json
import zipfile
from contextlib import suppress

from playwright.sync_api import Error, expect

from e2e.driving import (
    choose,
    downloaded,
    open_files,
    press,
    settle,
    text_file,
    type_in,
    visit,
)
from e2e.test_recovery import SABOTAGE

HEADINGS = "prompt,engine,run,brands\n"
WEEK_1 = text_file("w1.csv", HEADINGS + "p,e,1,Acme|Beta\np,e,2,Acme\n")
WEEK_2 = text_file("w2.csv", HEADINGS + "p,e,3,Beta\n")
CLASH = text_file("clash.csv", HEADINGS + "p,e,1,Other\n")
WOULD_WARN = "() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))"
DATABASES = "async () => (await indexedDB.databases()).length"
COUNT_FILE_WRITES = """
  const put = IDBObjectStore.prototype.put;
  self.fileWrites = 0;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value instanceof ArrayBuffer) self.fileWrites++;
    if (self.isFull) throw new DOMException("", "QuotaExceededError");
    return put.call(this, value, key);
  };
"""
# The system's dialog cannot be driven, so this stands for it and for the file that it gives.
PICKER = """() => {
  const disk = (self.disk = { picks: 0, writes: 0 });
  self.showSaveFilePicker = async () => (disk.picks++, {
    name: "mine.zip",
    getFile: async () => ({ lastModified: disk.writes }),
    createWritable: async () => new WritableStream({ close: () => void disk.writes++ }),
  });
}"""


def start_study(page):
    open_files(page, WEEK_1)
    visit(page, "Brands")
    choose(page, "Target brand", "Acme")


def add(page, label, entry):
    type_in(page, f"{label} of Acme", entry)
    settle(page)


def chips(page):
    settle(page)
    return [text.split("×")[0].strip() for text in page.locator(".chip").all_text_contents()]


def header(page):
    return page.locator("header")


def test_a_fault_costs_no_other_work_and_every_step_can_be_undone(page):
    start_study(page)
    add(page, "Domains", "not a domain")
    add(page, "Domains", "acme.example")
    add(page, "Aliases", "Acme Inc.")
    typed = chips(page)
    saved = downloaded(page, "Save project")
    page.reload()
    open_files(page, text_file("saved.zip", saved))
    expect(page.get_by_role("alert")).to_contain_text("not a domain")
    visit(page, "Brands")
    assert chips(page) == typed == ["Acme Inc.", "not a domain", "acme.example"]
    press(page, "Take the change back")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert chips(page) == ["Acme Inc.", "acme.example"]

    open_files(page, WEEK_2, CLASH)
    saved = downloaded(page, "Save project")
    page.reload()
    open_files(page, text_file("saved.zip", saved))
    expect(page.get_by_role("alert").first).to_contain_text("clash.csv")
    press(page, "Leave them out")
    expect(header(page)).to_contain_text("3 runs")

    visit(page, "Open")
    press(page, "Remove w1.csv")
    expect(header(page)).to_contain_text("1 run")
    press(page, "Undo last edit")
    expect(header(page)).to_contain_text("3 runs")
    page.keyboard.press("Control+z")
    expect(page.get_by_role("alert").first).to_contain_text("clash.csv")
    expect(page.get_by_role("button", name="Undo last edit")).to_be_disabled()
    press(page, "Redo")
    page.keyboard.press("Control+Shift+z")
    expect(header(page)).to_contain_text("1 run")

    press(page, "Remove w2.csv")
    saved = downloaded(page, "Save project")
    page.reload()
    open_files(page, text_file("without runs.zip", saved))
    expect(header(page).locator(".badge")).to_have_count(0)
    open_files(page, WEEK_1)
    visit(page, "Brands")
    assert chips(page) == ["Acme Inc.", "acme.example"]


def test_saving_waits_for_nothing_and_back_closes_a_dialog(new_page, page_url):
    page = new_page()
    page.add_init_script(SABOTAGE)
    page.goto(page_url)
    start_study(page)
    settle(page)
    page.evaluate("() => { self.sabotage = () => {}; }")  # Python never answers
    type_in(page, "Aliases of Acme", "Acme Inc.")
    with page.expect_download() as download:
        press(page, "Save project")
        press(page, "Cancel")
    project = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes()))
    assert json.loads(project.read("study.json"))["brands"][0]["aliases"] == ["Acme Inc."]
    assert project.read("inputs/001-w1.csv") == WEEK_1["buffer"]
    press(page, "Try again")

    page.evaluate(PICKER)
    for writes, picks in [(1, 1), (2, 1), (4, 2)]:
        if picks == 2:
            page.evaluate("disk.writes++")  # by another program
        add(page, "Aliases", f"Acme {writes}")
        press(page, "Save project")
        expect(header(page).locator(".badge")).to_have_count(0)
        assert page.evaluate("disk") == {"picks": picks, "writes": writes}

    visit(page, "Evidence")
    for close in (page.go_back, lambda: page.keyboard.press("Escape")):
        page.locator("tbody .opener").first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        close()
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert page.url.endswith("#evidence")
    page.go_back()
    expect(page.get_by_label("Aliases of Acme", exact=True)).to_be_visible()

    visit(page, "Compare lists")
    assert not page.evaluate(WOULD_WARN)
    type_in(page, "Lists", "A: x, y\nB: y")
    assert page.evaluate(WOULD_WARN)


def test_kept_work_outlives_a_crash_and_minds_other_tabs_and_a_full_store(new_page, page_url):
    page = new_page()
    page.context.add_init_script(COUNT_FILE_WRITES)
    page.goto(page_url)
    start_study(page)
    assert page.evaluate(DATABASES) == 0
    press(page, "Keep in browser…")
    expect(page.locator("main")).to_contain_text("Any other HTML file")
    press(page, "Keep my work in this browser")
    add(page, "Aliases", "Acme Inc.")
    add(page, "Domains", "not a domain")
    expect(header(page)).to_contain_text("Kept in this browser")
    assert page.evaluate("fileWrites") == 1
    assert not page.evaluate(WOULD_WARN)
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash")

    first, second = page.context.new_page(), page.context.new_page()
    for tab in (first, second):
        tab.goto(f"{page_url}#brands")
        expect(header(tab)).to_contain_text("2 runs")
        expect(header(tab)).to_contain_text("Unsaved")
        expect(tab.get_by_role("alert")).to_contain_text("not a domain")
        assert chips(tab) == ["Acme Inc.", "not a domain"]
    press(first, "Take the change back")
    expect(second.get_by_role("alert").first).to_contain_text("another tab")
    assert second.evaluate(WOULD_WARN)
    second.once("dialog", lambda question: question.accept())
    press(second, "Open the kept work")
    expect(second.locator(".chip")).to_have_count(1)
    assert first.evaluate("fileWrites") == 0

    first.evaluate("self.isFull = true")
    add(first, "Aliases", "Acme Ltd")
    expect(first.get_by_role("alert")).to_contain_text("store is full")
    assert first.evaluate(WOULD_WARN)
    first.evaluate("self.isFull = false")
    press(first, "Try keeping it again")
    expect(header(first)).to_contain_text("Kept in this browser")

    press(first, "Clear kept work")
    expect(header(first)).to_contain_text("Keep in browser…")
    add(first, "Aliases", "Acme AG")
    assert first.evaluate(DATABASES) == 0
