"""From the preview to the file that the client gets."""

import io
import re
import struct
from pathlib import Path
from xml.etree.ElementTree import fromstring

from openpyxl import load_workbook
from playwright.sync_api import expect
from pypdf import PdfReader

from askagain.cli import main
from e2e.driving import (
    choose,
    downloaded,
    load_example,
    open_files,
    press,
    settle,
    text_file,
    type_in,
    unfold,
    visit,
)

NOTE_PRINTING = """addEventListener("beforeprint", () => {
  top.document.body.dataset.printed = document.querySelector(".comment p")?.textContent;
})"""


def test_the_preview_the_export_and_the_command_give_one_report(page, new_page, tmp_path):
    load_example(page)
    first_screen = page.locator(".glance").text_content()
    visit(page, "Sources")
    saved = downloaded(page, "SVG of missed_chart").decode()
    assert "Period: 30 March to 26 April 2026." in saved and "invented-g2" in saved
    visit(page, "Trial result")
    picture = downloaded(page, "PNG of effect")
    assert picture.startswith(b"\x89PNG") and struct.unpack(">I", picture[16:20]) == (2000,)
    visit(page, "Agreement")
    page.get_by_label("Measure", exact=True).select_option("rbo")

    visit(page, "Client report")
    preview = page.frame_locator("iframe")
    expect(preview.locator(".glance")).to_have_text(first_screen)
    logo = page.locator("input[type=file]")
    logo.set_input_files(text_file("logo.png", "<svg/>"))
    expect(page.locator(".field-error")).to_contain_text("not a PNG or JPEG")
    logo.set_input_files(text_file("logo.png", picture))
    expect(preview.locator("img")).to_have_js_property("naturalWidth", 2000)
    page.context.add_init_script(NOTE_PRINTING)
    page.get_by_label("Your comment").fill("<b>Tax</b> is next.")
    press(page, "Print or save as PDF")
    expect(page.locator("body")).to_have_attribute("data-printed", "<b>Tax</b> is next.")
    unfold(page, "Edit the steps")
    type_in(page, "Step 4", "Let Perplexity read the prices.")
    press(page, "Move up step 4")
    settle(page)
    press(page, "Drop step 2")
    unfold(page, "Quote one or two answers")
    page.locator(".offered button").first.click()
    expect(preview.locator("blockquote")).to_have_count(1)
    expect(preview.locator("#front .steps li").nth(1)).to_contain_text("Let Perplexity read")
    expect(preview.locator("body")).not_to_contain_text("ledgerloom.example")

    with page.expect_download() as download:
        press(page, "Export report")
    assert download.value.suggested_filename == "tallyvane-report-2026-04-26.html"
    exported = Path(download.value.path()).read_bytes()
    assert exported.decode() == page.locator("iframe").get_attribute("srcdoc")
    project, report = tmp_path / "project.zip", tmp_path / "report.html"
    with page.expect_download() as download:
        press(page, "Save project")
    assert download.value.suggested_filename == "tallyvane-project-2026-04-26.zip"
    download.value.save_as(project)
    assert main(["export", "report", str(project), "-o", str(report)]) == 0
    assert report.read_bytes() == exported

    visit(page, "Over time")
    choose(page, "Period", "6 April to 12 April 2026")
    visit(page, "Save and export")
    assert b"6 April to 12 April 2026" in downloaded(page, "Export html (Report)")
    book = load_workbook(io.BytesIO(downloaded(page, "Export xlsx (Workbook)")), read_only=True)
    assert ("measure", "rbo") in {line[:2] for line in book["Method"].values}

    reader = new_page(java_script_enabled=False)
    reader.goto(report.as_uri())
    for paper in ("A4", "Letter"):
        sheets = PdfReader(io.BytesIO(reader.pdf(format=paper))).pages
        texts = ["".join(sheet.extract_text().split()) for sheet in sheets]
        first = ("Tallyvaneisgaining", "Whereitwins", "LetPerplexityread", "<b>Tax</b>")
        assert [words for words in first if words not in texts[0]] == []
        assert len(texts) <= 5 and "Methodandlimits" in texts[-1]


def test_the_next_period_starts_clean_and_offers_the_last_ones_text(page):
    load_example(page)
    page.get_by_role("link", name="Make the report").click()
    preview = page.frame_locator("iframe").locator("#front")
    choose(page, "Period", "March 2026")
    settle(page)
    type_in(page, "Headline", "A quiet March")
    unfold(page, "Edit the steps")
    type_in(page, "Add your own step", "Answer the reviews")
    expect(preview).to_contain_text(re.compile("A quiet March.*Answer the reviews", re.DOTALL))

    choose(page, "Period", "April 2026")
    choose(page, "Language", "German")
    expect(preview).to_contain_text("Was zuerst zu tun ist")
    expect(preview).not_to_contain_text(re.compile("A quiet March|Answer the reviews"))
    unfold(page, "What you wrote for March 2026")
    press(page, "Copy it to this period")
    expect(preview).to_contain_text("A quiet March")


def test_a_chart_with_a_control_character_in_a_label_saves(page):
    rows = [f"Best\x0bapp {p}?,North\x0bStar,{run},Quillo" for p in range(3) for run in (1, 2)]
    open_files(page, text_file("runs.csv", "\n".join(["prompt,engine,run,brands", *rows])))
    visit(page, "Stability")
    buttons = page.locator("[data-chart]").first.get_by_role("button")
    assert "North" in "".join(
        fromstring(downloaded(page, buttons.filter(has_text="SVG"))).itertext()
    )
    assert downloaded(page, buttons.filter(has_text="PNG")).startswith(b"\x89PNG")
