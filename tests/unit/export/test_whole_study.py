"""The exports of a study that has the same mark in everything that a user can write."""

import csv
import hashlib
import io
import json
import random
import zipfile
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

import pytest
from openpyxl import load_workbook

from askagain.export import public_lists
from askagain.export.csv_output import result_csv, table_csv
from askagain.export.json_output import to_json
from askagain.export.public import public_result
from askagain.export.text import text_lines
from askagain.export.xlsx import to_xlsx
from askagain.model.progress import silent
from askagain.model.reading import InputFile
from askagain.study.file import study_from_json
from askagain.workspace import Workspace
from askagain.workspace.exports import EXPORTS

MARK = "zqmark"
VIEWS = ("check", "overview", "sources")
VIEWS += ("stability", "agreement", "rates", "report", "doors", "trial")
TRAITS = ("locale", "intent", "stage", "origin", "topic")
DETAILS = ("surface", "region", "account_state", "search_mode", "parser_version", "batch", "flags")
OWN, OTHER = f"{MARK}-own.example", f"{MARK}-other.example"


def marked_runs(mark, brands):
    rng = random.Random(3)
    for day in range(6):
        for prompt in range(4):
            for engine in range(2):
                named = rng.sample(brands, rng.randint(1, 3))
                yield {
                    "prompt": f"{mark} p{prompt}",
                    "prompt_text": f"{mark} question {prompt}",
                    "engine": f"{mark} e{engine}",
                    "run": f"{mark} r{day}",
                    "time": date(2026, 3, 2) + timedelta(days=3 * day),
                    "status": f"{mark} broke" if (day, prompt) == (1, 1) else f"{mark} fine",
                    "model": f"{mark} m{engine * (day > 4)}",
                    "answer": f"{mark} says: {' and '.join(named)}.",
                    "citations": f"https://{rng.choice([OWN, OTHER])}/{MARK}?utm_source=x",
                    "search_results": f"https://{OWN}/{MARK}",
                    "queries": f"{mark} query",
                    "response_id": f"{mark} {day} {prompt} {engine}",
                    **dict.fromkeys((*TRAITS, *DETAILS, "unread"), f"{mark} detail"),
                }


@cache
def marked(mark):
    brands = [f"{mark} {name}" for name in ("Quillo", "Fernpad", "Reed")]
    rows = list(marked_runs(mark, brands))
    headings = {role: f"{mark} {place}" for place, role in enumerate(rows[0])}
    text = io.StringIO()
    csv.writer(text).writerows([headings.values(), *(row.values() for row in rows)])
    prompts, day = [f"{mark} p{n}" for n in range(4)], "2026-03-10"
    fingerprinted = {"day": "2026-03-01", "fingerprint": mark}
    override = {"run": f"{mark} p0|{mark} e0|{mark} r0|2026-03-02", "brand": brands[0]}
    study = {
        **dict.fromkeys(("title", "question", "schedule"), mark),
        "target": brands[0],
        "brands": [
            {"name": brands[0], "aliases": [f"{mark} Q"], "domains": [OWN]},
            {"name": brands[1], "exclusions": [f"{brands[1]} thai"]},
            {"name": brands[2], "parent": brands[1]},
        ],
        "columns": {role: heading for role, heading in headings.items() if role != "unread"},
        "engine_names": {f"{mark} e1": f"{mark} renamed"},
        "statuses": {f"{mark} fine": "valid", f"{mark} broke": "failed"},
        "settings": {"resamples": 100},
        "filters": {"locale": f"{mark} detail"},
        "roster": [{"id": p, "version": mark, **dict.fromkeys(TRAITS, mark)} for p in prompts],
        "engines": [{"name": f"{mark} e0", "surface": mark}],
        "locks": [fingerprinted | {"parts": {mark: mark}}],
        "versions": [{"day": day, "kind": "intervention", "note": mark}],
        "sources": [{"domain": OTHER, "role": "compares"}],
        "overrides": [override | {"decision": "recommended", "reason": f"{mark} reason"}],
        "doors": [{"page": f"{OWN}/{MARK}", "allowed": True, "note": mark}],
        "robots": [{"site": OWN, "text": f"User-agent: *\nDisallow: /{MARK}"}],
        "trial": {
            "targets": prompts[:2],
            "controls": prompts[2:],
            "intervention": day,
            "end": "2026-03-17",
            "checkpoints": ["2026-03-14"],
            "page": f"{OWN}/{MARK}",
            "registration": fingerprinted | {"design": {"targets": mark}},
        },
    }
    file = InputFile(f"{mark}.csv", text.getvalue().encode())
    return Workspace().open([file], study_from_json(study))


def exported(kind, mark):
    return EXPORTS[kind].write(marked(mark), {}, silent)


@pytest.mark.parametrize("items", ["brands", "domains", "urls"])
def test_no_mark_reaches_the_public_export(items):
    loaded = marked(MARK).loaded
    study = replace(loaded.study, settings=replace(loaded.study.settings, items=items))
    space = Workspace().open(loaded.files, study)
    results = [space.result(view) for view in VIEWS]
    assert all(MARK in to_json(result) and not result.needs for result in results)
    public = public_result(results, space.loaded.everything.study)
    assert list(public.tables) == [
        "caveats",
        *(f"{view}_{name}" for view, name in public_lists.TABLES),
    ]
    workbook = zipfile.ZipFile(io.BytesIO(to_xlsx(public, study)))
    texts = [
        repr(public),
        to_json(public),
        "".join(text_lines(public, study)),
        result_csv(public).decode(),
    ]
    texts += [workbook.read(name).decode() for name in workbook.namelist()]
    assert [text for text in texts if MARK in text.casefold()] == []


def test_a_formula_stays_text_in_every_csv():
    results = [marked("=1+1").result(view) for view in VIEWS]
    files = [exported("long-form", "=1+1"), *map(result_csv, results)]
    files += [table_csv(table, one) for one in results for table in one.tables.values()]
    rows = (row for data in files for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    cells = {cell for row in rows for cell in row}
    assert "'=1+1 Quillo" in cells
    assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "@"))] == []


def test_a_formula_stays_text_in_the_workbook():
    book = load_workbook(io.BytesIO(exported("workbook", "=1+1")), read_only=True)
    cells = [cell for sheet in book for row in sheet.rows for cell in row]
    assert {cell.data_type for cell in cells if "=1+1" in str(cell.value)} == {"s"}


def test_a_script_stays_text_in_the_report():
    page = exported("report", "<script>")
    assert b"&lt;script&gt; Quillo" in page and b"<script" not in page


def test_the_audit_record_traces_runs_to_their_input():
    record, (file,) = json.loads(exported("audit", MARK)), marked(MARK).loaded.files
    assert record["inputs"] == [
        {
            "name": file.name,
            "bytes": len(file.data),
            "sha256": hashlib.sha256(file.data).hexdigest(),
        }
    ]
    assert [(one["read"], one["used"]) for one in record["rows"]] == [(48, 48)]
    assert sorted(run["row"] for run in record["runs"]) == list(range(2, 50))
    assert all(record["versions"].values())
    assert study_from_json(record["study"]) == marked(MARK).loaded.study
    assert [(o["reason"], o["run_found"]) for o in record["overrides"]] == [
        (f"{MARK} reason", True)
    ]
    assert {(one["kind"], one["declared"]) for one in record["boundaries"]} == {
        ("intervention", True),
        ("model", False),
    }
    assert len(record["results"][0]["tables"]["results"]) == 2


def test_the_audit_record_keeps_each_kind_of_evidence_apart():
    runs = json.loads(exported("audit", MARK))["runs"]
    source = list(csv.reader(io.StringIO(marked(MARK).loaded.files[0].data.decode())))
    for run in runs:
        answer, url = source[run["row"] - 1][7:9]
        if run["status"] != "ok":
            assert (run["brands"], run["spans"], run["citations"]) == (None, None, None)
            continue
        assert len(run["spans"]) == answer.count(" and ") + 1
        assert all(answer[s["start"] : s["end"]] == s["text"] == s["brand"] for s in run["spans"])
        assert [(c["url"], f"https://{c['page']}?utm_source=x") for c in run["citations"]] == [
            (url, url)
        ]
        assert run["search_results"] == [f"https://{OWN}/{MARK}"]
        assert run["queries"] == [f"{MARK} query"]
