"""The study's workbook, read back by openpyxl."""

import io

import pytest
from openpyxl import load_workbook

from askagain.example.synthetic import synthetic_study
from askagain.export import workbook
from askagain.model.progress import silent
from askagain.model.reading import InputFile
from askagain.model.study import Brand, Study
from askagain.workspace import Workspace
from askagain.workspace.exports import EXPORTS


@pytest.fixture(scope="module")
def space():
    return Workspace().open(*synthetic_study())


def book_of(space):
    return load_workbook(io.BytesIO(EXPORTS["workbook"].write(space, {}, silent)))


def test_the_contents_link_to_every_other_sheet_and_count_its_rows(space):
    book = book_of(space)
    listed = [row for row in book.worksheets[0].rows if row[0].hyperlink]
    assert book.sheetnames == ["Contents", *(name.value for name, _, _ in listed)]
    assert all(name.hyperlink.location == f"'{name.value}'!A1" for name, _, _ in listed)
    assert all(book[name.value].max_row == rows.value + 1 for name, _, rows in listed[:-1])


def test_every_sheet_is_a_table_that_its_view_has(space):
    for view, sheets in workbook.SHEETS.items():
        assert sheets.keys() <= space.result(view).tables.keys(), view


def test_a_long_list_of_sources_says_that_it_is_cut(space, monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_SOURCES", 3)
    book, domains = book_of(space), len(space.result("sources").tables["domains"])
    [holds] = [row[1] for row in book["Contents"].values if row[0] == "Cited domains"]
    assert holds.endswith(f"the first 3 of {domains} rows") and book["Cited domains"].max_row == 4


def test_sheets_on_stance_and_the_site_wait_for_their_evidence():
    runs = b"prompt,engine,run,answer,citations,stance\np,e,1,Try Quillo.,https://quillo.example/a,"
    study = Study(target="Quillo", brands=(Brand("Quillo", domains=("quillo.example",)),))
    bare, judged = (
        book_of(Workspace().open([InputFile("runs.csv", runs + stance)], study))
        for stance in (b"", b"pick")
    )
    assert not {"Recommended", "Page access"} & {*bare.sheetnames}
    assert dict(zip(*judged["Recommended"].values, strict=True))["Recommended"] == 1


def test_a_rate_is_followed_by_the_range_that_the_page_shows(space):
    [row, *_] = space.result("overview").tables["standing"].rows()
    headings, first, *_ = book_of(space)["Standing"].values
    shown = first[headings.index("Named") :][:3]
    assert shown == pytest.approx([row[key] for key in ("mention_rate", "fixed_low", "fixed_high")])
