"""Invented inputs, as analysts and their tools write them, read with only the brands declared."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from askagain.ingest.reader import read_pasted
from askagain.model.reading import InputFile
from askagain.model.run import VALID, places_in
from askagain.model.study import Brand, Settings, Study
from askagain.workspace import Workspace
from reading import brands, codes, read, sample

LINES = (Path(__file__).parents[2] / "cases/everyday.jsonl").read_text("utf-8").splitlines()
CASES = {case["name"]: case for case in map(json.loads, LINES)}
NAMES = ("Quillo", "Fernpad", "Marlo", "Penny Quay")
STUDY = Study(target="Quillo", brands=tuple(map(Brand, NAMES)))


def opened(text, study=STUDY):
    return Workspace().open([InputFile("a", text.encode())], study).loaded


@pytest.mark.parametrize("name", CASES)
def test_an_everyday_input_reads_right(name):
    loaded, right = opened(CASES[name]["text"]), CASES[name]["right"]
    coded, runs = loaded.coding.runs, loaded.reading.runs
    found = {
        "runs": len(runs),
        "valid": sum(run.status == VALID for run in runs),
        "prompts": len({run.prompt for run in runs}),
        "engines": len({run.engine for run in runs}),
        "engine": [run.engine for run in runs],
        "day": [str(run.time)[:10] for run in runs],
        "brands": [list(one.brands or ()) for one in coded],
        "ranks": [places_in(one.ranking or ()) for one in coded],
        "domains": [[cited.domain for cited in one.citations or ()] for one in coded],
        "warnings": len(loaded.warnings),
    }
    assert {key: found[key] for key in right} == right


@pytest.mark.parametrize(
    "text",
    [
        "1️⃣ Acme\n2️⃣ Birch\n\n1️⃣ Birch\n2️⃣ Cedar",
        "ChatGPT：Acme、Birch\nGemini：Birch、Cedar",
        "ChatGPT: Acme und Birch\nGemini: Birch und Cedar",
        "Acme > Birch\nBirch > Cedar",
        "ChatGPT - Acme, Birch\nGemini - Birch, Cedar",
        "a) Acme\nb) Birch\n\na) Birch\nb) Cedar",
        "| # | ChatGPT | Gemini |\n|---|---|---|\n| 1 | Acme | Birch |\n| 2 | Birch | Cedar |",
        "1. Acme ⭐ 4.8/5\n2. Birch ($10/month)\n\n1. 🏆 Birch\n2. Cedar → best for design",
    ],
)
def test_pasted_lists(text):
    assert brands(read_pasted(text, "lists")) == [["Acme", "Birch"], ["Birch", "Cedar"]]


def test_a_code_fence_is_no_part_of_a_table():
    reading = read("```csv\nprompt;brands\np1;Acme\np1;Birch\n```\n")
    assert brands(reading) == [["Acme"], ["Birch"]]
    assert [run.row for run in reading.runs] == [3, 4]


def test_a_dash_may_end_a_runs_label():
    text = "Run 1 - Acme, Birch\nRun 2 - Birch, Cedar"
    assert brands(read(text)) == [["Acme", "Birch"], ["Birch", "Cedar"]]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("Error code: 429 - " + "You exceeded your quota. " * 20, "error_text"),
        ("openai.RateLimitError: slow down", "error_text"),
        ("An error occurred (ThrottlingException) when calling Converse", "error_text"),
        ("Something went wrong. Please try again.", "error_text"),
        ("503 Service Unavailable", "error_text"),
        ("#ERROR!", "error_text"),
        ("Error tracking is best done with Quillo.", VALID),
        ("Something went wrong with your sync? Quillo can restore it.", VALID),
        ("Rate limit exceeded means that you should use Quillo.", VALID),
        ("500 teams use Quillo.", VALID),
    ],
)
def test_an_error_in_place_of_an_answer(answer, status):
    assert read(json.dumps({"prompt": "p", "answer": answer})).runs[0].status == status


def test_a_wrapper_may_hold_an_answer_as_its_message():
    [run] = read(json.dumps({"prompt": "p", "response": {"message": "Quillo is best."}})).runs
    assert (run.status, run.answer) == (VALID, "Quillo is best.")


def test_what_could_be_day_numbers_is_asked_about_whatever_its_heading():
    table = "{},prompt,brands\n46329,p1,Quillo\n46330,p1,Marlo"
    assert any(one.doubt and "Siku" in one.message for one in read(table.format("Siku")).problems)
    assert not codes(read(table.format("latency_ms")))


def test_joined_names_keep_their_order_and_an_undeclared_half_keeps_the_whole():
    text = 'prompt,brands\np1,"Marlo, Fernpad and Quillo"\np1,"Marlo, Quillo and Sons"'
    first, second = opened(text, replace(STUDY, settings=Settings(ordered=True))).coding.runs
    assert first.ranking == (("Marlo",), ("Fernpad",), ("Quillo",))
    assert second.brands == ("Marlo", "Quillo and Sons")


@pytest.mark.parametrize(("declared", "listed"), [("Dr. Wren", "Dr Wren"), ("Dr Wren", "Dr. Wren")])
def test_a_listed_name_that_differs_by_a_full_stop_is_offered(declared, listed):
    study = Study(target="Quillo", brands=(Brand("Quillo"), Brand(declared)))
    text = f"prompt,brands\np1,Quillo|{declared}\np1,{listed}"
    [doubt] = [one for one in opened(text, study).warnings if one.doubt]
    assert (doubt.code, doubt.row) == ("listed_spelling", 3)
    assert doubt.actions[0].edit["brands"][1]["aliases"] == (listed,)


def test_rows_set_aside_are_listed_by_row():
    [quick] = read("r1,Acme|Birch\n\n# checked\nr2,Birch|Acme").reports
    assert quick.rows_aside == ((2, "blank row", ""), (3, "comment", "# checked"))
    reports = [
        read(sample(name)).reports[0] for name in ("ansvisor.csv", "oneglanse.csv", "canonry.csv")
    ]
    listed = [len(report.rows_aside) for report in reports]
    assert any(listed)
    assert listed == [sum(report.set_aside.values()) for report in reports]


def test_an_id_in_files_of_one_answer_each_does_not_split_their_prompt():
    answer = {"prompt": "Best notes app?", "engine": "ChatGPT", "answer": "Try Quillo."}
    reading = read(
        *(
            json.dumps(
                answer | {"check": f"NB-{day}-r{run}", "run": run, "date": f"2026-03-0{day}"}
            )
            for day in (2, 3)
            for run in (1, 2)
        )
    )
    assert [(run.prompt, run.details.get("check")) for run in reading.runs] == [
        ("Best notes app?", None)
    ] * 4
    assert "id_segment" in [one.code for one in reading.problems]
