"""Every output obeys the one period and the filters, says which they are, and has the caveats."""

import csv
import html
import io
import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from openpyxl import load_workbook

from askagain.cli import main
from askagain.export.scope import scope_lines
from askagain.model.reading import InputFile
from askagain.study.file import study_from_json
from askagain.workspace import Workspace

# Six weeks from Monday 2 March, with two runs a week. Alpha's model changes in the fifth.
RUNS = "prompt,engine,model,date,brands,citations\n" + "".join(
    f"{prompt},{engine},{'new' if engine == 'Alpha' and week > 3 else 'old'},"
    f"{date(2026, 3, 2) + timedelta(7 * week + day)},Quillo|Marlo,https://{engine}.example/a\n"
    for prompt in ("p1", "p2", "p3", "p4", "p5")
    for engine in ("Alpha", "Beta", "Gamma")
    for week in range(6)
    for day in (0, 2)
)
STUDY = {
    "target": "Quillo",
    "brands": [{"name": "Quillo", "domains": ["quillo.example"]}, {"name": "Marlo"}],
    "filters": {"engines": ["Alpha", "Beta"]},
    "trial": {"targets": ["p1"], "controls": ["p2"]}
    | {"intervention": "2026-03-16", "end": "2026-03-29"},
}
SCOPE = ["Period: 16 March to 12 April 2026.", "Filtered to Engine: Alpha; Engine: Beta."]
CAVEAT = "On Alpha, the model changed."
GIVEN = ("runs.csv", "--study", "study.json")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("runs.csv").write_text(RUNS)
    Path("study.json").write_text(json.dumps(STUDY))


def written(*words):
    assert main([*words, *GIVEN, "-o", "out"]) == 0
    return Path("out").read_bytes()


def sheets(data):
    book = load_workbook(io.BytesIO(data), read_only=True)
    return {sheet.title: list(sheet.values) for sheet in book}


def csv_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.mark.parametrize("table", [(), ("--table", "cells")], ids=["whole", "table"])
@pytest.mark.parametrize("form", ["text", "html", "xlsx"])
def test_a_document_has_its_scope_and_its_caveats(form, table):
    data = written("rates", "--format", form, *table)
    text = str(sheets(data)["Method"]) if form == "xlsx" else html.unescape(data.decode())
    assert [one for one in (*SCOPE, CAVEAT) if one not in " ".join(text.split())] == []


def test_json_has_its_scope_and_its_caveats():
    output = json.loads(written("rates", "--format", "json", "--table", "cells"))
    scope = [output["method"][key] for key in ("period_start", "period_end", "filter_engines")]
    assert scope == ["2026-03-16", "2026-04-12", "Alpha, Beta"]
    [model] = [one for one in output["caveats"] if one["kind"] == "caveat.model"]
    assert model["text"].startswith(CAVEAT)


def test_a_csv_stays_plain_and_the_page_gets_the_lines_that_go_to_standard_error(capsys):
    data = written("rates", "--format", "csv", "--table", "engines")
    assert {row["period_start"] for row in csv_rows(data)} == {"2026-03-16"}
    assert data.decode().count(CAVEAT) == 1
    space = Workspace().open([InputFile("runs.csv", RUNS.encode())], study_from_json(STUDY))
    lines = scope_lines(space.loaded.merged, space.result("rates"))
    assert lines[:2] == SCOPE and lines[2].startswith(CAVEAT)
    assert {f"askagain: {line}" for line in lines} <= set(capsys.readouterr().err.splitlines())


def test_a_filtered_workbook_has_one_scope_but_for_the_trial_and_the_check():
    book = sheets(written("export", "workbook"))
    assert ("Scope", " ".join(SCOPE), None) in book.pop("Contents")
    del book["Method"]
    for name, rows in book.items():
        if name.startswith(("Trial", "Files read", "Failed runs")):
            assert rows[0][-1] == "The period and the filters do not apply here.", name
            continue
        assert rows[0][-1].startswith(" ".join(SCOPE)) and "gamma" not in str(rows).lower(), name
        days = [cell.date() for row in rows for cell in row if hasattr(cell, "date")]
        if name in ("Over time", "Lasting shifts"):
            assert rows[0][-1].endswith("the weeks before the period."), name
        else:
            assert all(day >= date(2026, 3, 16) for day in days), name
    assert "Gamma" in str(book["Trial"]) and 180 in book["Files read"][1]


@pytest.mark.parametrize(
    ("flags", "days"),
    [
        ([], 8),
        (["--period", "all"], 12),
        (["--period", "week"], 2),
        (["--period", "2026-03-03..2026-03-11"], 3),
        (["--period", "..2026-03-09"], 3),
        (["--period", "2026-04-01.."], 3),
        (["--week", "2026-03-15"], 2),
    ],
    ids=str,
)
def test_the_flags_set_the_period_of_a_view_and_of_an_export(flags, days):
    assert len({row["time"] for row in csv_rows(written("export", "long-form", *flags))}) == days
    cells = json.loads(written("rates", "--format", "json", *flags))["tables"]["cells"]
    assert sum(row["valid"] for row in cells) == days * 5 * 2


def test_the_long_form_says_what_the_period_leaves_out(capsys):
    written("export", "long-form")
    told = capsys.readouterr().err
    assert all(line in told for line in SCOPE) and "40 earlier answers" in told


def test_the_audit_record_and_the_project_hold_every_run():
    week = ("--week", "2026-03-09")
    assert len(json.loads(written("export", "audit", *week))["runs"]) == 180
    assert written("export", "project", *week) == written("export", "project")


def test_the_public_export_has_the_period_and_the_caveats_without_a_name():
    text = written("export", "public").decode()
    assert "period_start,2026-03-16" in text and "subset," in text
    assert 'rates,caveat.model,"The model changed.' in text
    assert [name for name in ("Alpha", "Beta", "Quillo") if name in text] == []


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--period", "year"], "month, quarter, all"),
        (["--period", ".."], "is not a period"),
        (["--period", "2026-03-01..March"], "YYYY-MM-DD"),
        (["--period", "2026-03-09..2026-03-02"], "ends before it starts"),
        (["--week", "9 March"], "YYYY-MM-DD"),
        (["--week", "2026-03-09", "--period", "all"], "not allowed with"),
    ],
    ids=str,
)
def test_a_faulty_period_is_refused(flags, told, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["rates", *GIVEN, *flags])
    assert told in capsys.readouterr().err


@pytest.mark.parametrize("day", ["2026-06-01", "9999-12-31"])
def test_a_week_without_runs_is_answered_with_the_days_that_have_them(day, capsys):
    assert main(["export", "workbook", *GIVEN, "--week", day, "-o", "out"]) == 2
    assert "2 March to 8 April 2026" in capsys.readouterr().err


def test_a_plan_names_the_filters_of_its_baseline():
    assert SCOPE[1] in written("plan").decode()


@pytest.mark.parametrize("kind", ["long-form", "workbook", "report", "public"])
def test_a_period_without_runs_gives_no_empty_export(kind, capsys):
    words = ["export", kind, "runs.csv", "--period", "2026-01-01..2026-01-31", "-o", "out"]
    assert main(words) == 2 and not Path("out").exists()
    assert "No run in this period" in capsys.readouterr().err
