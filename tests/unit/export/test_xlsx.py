import io
import zipfile
from dataclasses import replace
from datetime import UTC, date, datetime

from openpyxl import load_workbook

from askagain.export import xlsx
from askagain.export.xlsx import to_xlsx
from askagain.model.result import Result
from askagain.model.study import Study
from askagain.model.table import Column, Missing, Table


def one_column(values, kind="text", name="cells"):
    return Table(name, "Each cell", (Column("value", "Value", kind),), {"value": values})


def opened(*tables):
    result = Result("rates", "How often?", blocks=tables, method={"seed": 7}, limits=("No cause.",))
    return load_workbook(io.BytesIO(to_xlsx(result, Study())))


def test_values_keep_their_type_and_format():
    book = opened(
        one_column([0.25, Missing("not captured")], "share"),
        one_column([date(2026, 3, 1), datetime(2026, 3, 1, 9, tzinfo=UTC)], "date", "days"),
    )
    cells, days = book["cells"], book["days"]
    assert list(cells.values) == [
        ("Value", "Why missing"),
        (0.25, None),
        (None, "Value: not captured"),
    ]
    assert (cells["A2"].number_format, cells.freeze_panes) == ("0.0%", "A2")
    assert [cell.value for cell in days["A"][1:]] == [
        datetime(2026, 3, 1),
        "2026-03-01T09:00:00+00:00",
    ]
    assert {("seed", 7), ("What this cannot show", "No cause.")} <= set(book["Method"].values)


def test_text_stays_text():
    texts = ["=1+1", "{=1+1}", "<script>", "https://a.example/", "007", "<r>a & b</r>"]
    cells = opened(one_column(texts))["cells"]["A"][1:]
    assert [(c.value, c.data_type, c.hyperlink) for c in cells] == [(t, "s", None) for t in texts]


def test_text_too_long_for_a_cell_is_kept_in_parts():
    long = "😀" * 17_000 + "end"
    book = opened(one_column([long]))
    assert "Long text" in book["cells"]["A2"].value
    assert "".join(part for cell, part in book["Long text"].values if cell == "cells!A2") == long


def test_rows_past_the_limit_go_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 3)
    book = opened(one_column([1, 2, 3, 4, 5], "count"))
    assert [[cell.value for cell in sheet["A"]] for sheet in book.worksheets[:-1]] == [
        ["Value", 1, 2],
        ["Value", 3, 4],
        ["Value", 5],
    ]


def test_sheet_names_are_legal_and_distinct():
    names = ["a/b", "method", "x" * 40, "x" * 41]
    huge = replace(one_column([1], name="pairs"), on_request=True)
    book = opened(*(one_column([], name=name) for name in names), huge)
    assert book.sheetnames == ["a_b", "method 2", "x" * 31, "x" * 29 + " 2", "Method"]
    assert "Not in this file" in dict(book["Method"].values)


def test_a_workbook_holds_no_clock_time():
    result = Result("rates", "?", blocks=(one_column([1]),))
    book = load_workbook(io.BytesIO(to_xlsx(result, Study())))
    assert book.properties.created == book.properties.modified == datetime(2000, 1, 1)
    assert to_xlsx(result, Study()) == to_xlsx(result, Study())
    members = zipfile.ZipFile(io.BytesIO(to_xlsx(result, Study()))).infolist()
    assert {member.date_time[0] for member in members} == {1980}


def test_equal_values_of_different_kinds_stay_apart_and_markup_stays_text():
    values = [1, True, 1.0, "1", " a<b>&c ", datetime(2026, 3, 1, 6, 30), "bell\a", "_x0041_"] * 300
    column = [cell.value for cell in opened(one_column(values, "number"))["cells"]["A"]][1:]
    assert column[:6] == values[:6] and column == column[:8] * 300
    assert [type(one) for one in column[:4]] == [int, bool, int, str]
    assert column[6:8] == ["bell_x0007_", "_x0041_"]  # Excel reads the first escape as the bell


def test_a_long_table_keeps_each_value_and_reason_in_its_row():
    kinds = [1] * 100 + [True] * 100 + [Missing("unseen"), None, "#1"] * 40
    counts = [Missing("too few") if at % 50 == 0 else at for at in range(len(kinds))]
    columns = (Column("kind", "Kind", "number"), Column("count", "Count", "count"))
    rows = list(opened(Table("t", "T", columns, {"kind": kinds, "count": counts}))["t"].values)
    assert [repr(row[0]) for row in rows[1:]] == (
        ["1"] * 100 + ["True"] * 100 + ["None", "None", "'#1'"] * 40
    )
    assert rows[201:204] == [
        (None, None, "Kind: unseen; Count: too few"),
        (None, 201, None),
        ("#1", 202, None),
    ]
