"""The page's requests, answered as the worker would."""

import json
import random
from dataclasses import replace
from datetime import date

import pytest

from askagain.bridge import handle
from askagain.bridge.paging import PAGE_SIZE, table_head, table_page
from askagain.model.reading import InputFile
from askagain.model.study import Study
from askagain.model.table import Column, Lazy, Missing, Table
from askagain.study.project import write_project
from askagain.workspace.exports import EXPORTS
from untidy import Untidy

RUNS = b"prompt,engine,run,date,brands\n" + b"".join(
    f"p{prompt},{engine},{run},2026-03-0{run},A|B{run}\n".encode()
    for prompt in range(3)
    for engine in "xy"
    for run in (2, 3, 9)
)


def ask(op, payload=None, **parameters):
    request = json.dumps({"op": op, "held": ["runs", "other"], **parameters})
    reply, data = handle(request, payload, lambda *_: None)
    return json.loads(reply), data


def store(key, name, data):
    ask("store", data, files=[{"id": key, "name": name, "size": len(data)}])


@pytest.fixture
def source():
    store("runs", "runs.csv", RUNS)
    return {"slot": "study", "files": ["runs"], "study": {"target": "A"}}


@pytest.mark.parametrize(
    "view", ["check", "stability", "agreement", "rates", "report", "runs", "public"]
)
def test_every_table_of_a_view_can_be_paged_sorted_and_saved(source, view):
    query = {"view": view, "source": source}
    heads = [b["table"] for b in ask("answer", query=query)[0]["value"]["blocks"] if b["table"]]
    assert heads
    for head in heads:
        for sort in ["", *(one["key"] for one in head["headings"] if one["sortable"])]:
            paging = {"offset": 0, "sort": sort, "descending": True, "search": ""}
            page = ask("page", query=query, table=head["name"], **paging)[0]["value"]
            assert len(page["rows"]) == min(head["total"], PAGE_SIZE)
        saved = ask("csv", query=query, table=head["name"])[1]
        assert saved.count(b"\r\n") == head["total"] + 1


def test_only_the_tables_in_sight_come_with_their_rows(source):
    shown = ask("answer", query={"view": "rates", "source": source})[0]["value"]
    tables = [(b["tab"], b["table"]) for b in shown["blocks"] if b["table"]]
    filled = {tab for tab, head in tables if head["first"]}
    assert filled == {"Engines"} < {tab for tab, head in tables if not head["folded"]}


@pytest.mark.parametrize("items", ["brands", "domains"])
def test_coverage_sorts_as_its_values_do(items):
    space = Untidy(1).space
    study = space.loaded.study
    space.open(space.loaded.files, replace(study, settings=replace(study.settings, items=items)))
    table = space.result("stability").tables["brands"]
    assert len(table) and table.sort_keys("coverage").tolist() == list(table.data["coverage"])


@pytest.mark.parametrize("kind", [kind for kind in EXPORTS if kind != "requests"])
def test_every_export_comes_back_as_bytes(source, kind):
    reply, parts = ask("export", source=source, kind=kind, focus={})
    assert reply == {"value": None} and len(b"".join(parts)) > 100


def test_a_long_export_comes_back_in_parts_that_make_the_whole(source, monkeypatch):
    monkeypatch.setattr("askagain.export.selection._PART_BYTES", 2_000)
    parts = ask("export", source=source, kind="audit", focus={})[1]
    assert len(parts) > 2 and len(json.loads(b"".join(parts))["runs"]) == 18


def test_a_refusal_names_the_field_and_leaves_the_study_usable(source):
    bad = {**source, "study": {"settings": {"resamples": 50}}}
    [issue] = ask("facts", source=bad)[0]["refusal"]["issues"]
    assert issue["field"] == "settings.resamples"
    facts = ask("facts", source=source)[0]["value"]
    assert (facts["runs"], facts["engines"]) == (18, ["x", "y"])
    assert [one["label"] for one in facts["periods"][5:]] == [
        "Q1 2026",
        "March 2026",
        "9 March to 15 March 2026",
        "2 March to 8 March 2026",
    ]


def test_a_project_is_unpacked_for_the_page_to_own():
    files = [InputFile("a.csv", RUNS), InputFile("b.csv", b"r1,A")]
    store("other", "p.zip", write_project(files, Study(target="A")))
    reply, data = ask("unpack", files=["other"])
    assert reply["value"]["study"]["target"] == "A"
    assert [piece["size"] for piece in reply["value"]["pieces"]] == [len(RUNS), 4]
    assert data == RUNS + b"r1,A"


def column_of(values, kind, **fields):
    return Table("t", "T", (Column("v", "V", kind, **fields),), {"v": values})


def texts(table, **paging):
    starts = range(0, len(table), PAGE_SIZE)
    return [row.cells[0].text for at in starts for row in table_page(table, at, **paging).rows]


@pytest.mark.parametrize("descending", [False, True])
def test_numbers_sort_as_numbers_with_missing_ones_last(descending):
    numbers = random.Random(1).choices(range(-20, 200), k=50)
    table = column_of([Missing("why"), *numbers], "count")
    expected = [str(number) for number in sorted(numbers, reverse=descending)]
    assert texts(table, sort="v", descending=descending) == [*expected, "why"]


def test_text_sorts_as_people_count_and_dates_by_time():
    assert texts(column_of(["p10", "P2", "p1"], "text"), sort="v") == ["p1", "P2", "p10"]
    days = [date(2026, 10, 1), date(2026, 9, 30)]
    assert texts(column_of(days, "date"), sort="v") == ["2026-09-30", "2026-10-01"]


def test_a_search_looks_inside_lists_and_ignores_capitals():
    table = column_of([("Acme", "Beta"), ("Gamma",), Missing("failed")], "list")
    assert texts(table, search=" beta") == ["Acme, Beta"]


def test_only_the_rows_on_screen_are_computed():
    read = set()
    table = column_of(Lazy(range(10**7), lambda at: read.add(at) or at), "count", sortable=False)
    assert not table_head(table).headings[0].sortable
    assert table_page(table, 10**9).rows[-1].cells[0].text == "9,999,999"
    assert len(read) <= 2 * PAGE_SIZE


def test_warming_up_leaves_the_open_study_as_it_was(source):
    query = {"view": "rates", "source": source}
    before = ask("answer", query=query)
    assert ask("warm_up")[0] == {"value": None}
    assert ask("answer", query=query) == before
