"""Starting from nothing, the schedule, and saving. What is saved is read by the ordinary reader."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest

from askagain.bridge.collecting import turn
from askagain.collect.desk import Desk
from askagain.collect.file import FILE_NAME, STATUSES, Collected
from askagain.collect.start import Outline, outlined
from askagain.dataset.counting import rows_behind
from askagain.model.problem import InputError
from askagain.model.reading import InputFile
from askagain.model.study import Brand, Engine, Prompt, Study
from askagain.workspace import Workspace
from trial_builders import notices, summary

STUDY = Study(
    target="Quillo",
    brands=(Brand("Quillo"),),
    roster=(Prompt("p1", "Best notes app?"), Prompt("p2", "Cheapest notes app?")),
    engines=(Engine("A"), Engine("B")),
    timezone="Europe/Berlin",
)
MONDAY = date(2026, 3, 2)
NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def opened(data=b"", study=STUDY, others=()):
    return Workspace().open([*others, *([InputFile(FILE_NAME, data)] if data else [])], study)


def desk_of(data=b"", study=STUDY, others=()):
    return Desk(opened(data, study, others).loaded.everything, data)


def run(answer="Quillo.", **changes):
    return Collected(**{"prompt_id": "p1", "engine": "A", "answer": answer, **changes})


def test_typed_lines_become_a_study():
    typed = Outline(
        target=" Quillo ",
        site="https://www.Quillo.com/home",
        rivals="Fernpad, Wren, Inc.; quillo",
        engines="A\n\nB\na",
        prompts="1. Best, cheap app?\n- 10 apps for teams\n\nbest,  cheap app?",
    )
    study = outlined(Study(), opened(study=Study()).loaded.everything, typed)
    assert study.brands == (
        Brand("Quillo", domains=("quillo.com",)),
        Brand("Fernpad"),
        Brand("Wren, Inc."),
    )
    assert study.roster == (Prompt("p1", "Best, cheap app?"), Prompt("p2", "10 apps for teams"))
    assert study.engines == (Engine("A"), Engine("B"))


def test_pasted_prompts_join_those_that_have_runs():
    file = InputFile("old.csv", b"prompt_id,prompt,engine,run,brands\np1,Old?,A,1,Quillo\n")
    data = opened(study=Study(), others=[file]).loaded.everything
    roster = outlined(Study(), data, Outline(prompts="Old?\nNew?")).roster
    assert [(one.id, one.text) for one in roster] == [("p1", "Old?"), ("p2", "New?")]


def test_a_saved_run_is_read_as_it_was_saved():
    answer = '- "Quillo", é\u2028\n=1+1'
    late = datetime(2026, 3, 2, 23, 30, tzinfo=UTC)
    data = desk_of().saved(run(answer, model="m1", region="DE"), now=late)
    loaded = opened(data).loaded
    [read] = loaded.reading.runs
    assert (read.prompt, read.prompt_text, read.run, read.time) == (
        "p1",
        "Best notes app?",
        "1",
        late,
    )
    assert (read.answer, read.model, read.details["region"]) == (answer, "m1", "DE")
    assert loaded.everything.days == [date(2026, 3, 3)]
    assert [one.message for one in loaded.reading.problems] == []


@pytest.mark.parametrize("status", list(STATUSES)[1:])
def test_a_failure_can_be_the_first_run(status):
    loaded = opened(desk_of().saved(run("", status=status))).loaded
    assert [one.status for one in loaded.reading.runs] == [status]
    assert [one.message for one in loaded.reading.problems] == []


def test_following_the_file_equals_reading_it_again():
    chance, data = random.Random(1), desk_of().saved(run(), now=NOON)
    desk = desk_of(data)
    for step in range(30):
        new = run(
            chance.choice(["Quillo.", f"Wren {step}", "Error: timeout"]),
            prompt_id=chance.choice(["p1", "p2"]),
            engine=chance.choice("AB"),
            status=chance.choice(["ok", *STATUSES]),
        )
        data = desk.saved(new, now=NOON + timedelta(hours=5 * step))
        assert desk.follows(data)
    fresh = desk_of(data)
    assert desk.rows == fresh.rows and len(desk.rows) == 31
    for key, slot in fresh.schedule.slots.items():
        assert desk.schedule.slots[key].attempts == slot.attempts
    assert not desk.follows(desk.saved(replace(desk.rows[1], answer="Other."), 1))


def test_a_correction_changes_one_run():
    desk = desk_of(desk_of().saved(run(), now=NOON))
    desk = desk_of(desk.saved(run("Second."), now=NOON))
    runs = opened(desk.saved(replace(desk.rows[1], answer="Wren."), 1)).loaded.reading.runs
    assert [(one.run, one.answer, one.time) for one in runs] == [
        ("1", "Wren.", NOON),
        ("2", "Second.", NOON),
    ]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (run(" "), "no answer yet"),
        (run(run="1"), "already has a run 1"),
        (run(timestamp="0026-03-02T10:00"), "not the time"),
        (run(engine="C"), "no longer"),
    ],
)
def test_what_cannot_be_saved(typed, message):
    with pytest.raises(InputError, match=message):
        desk_of(desk_of().saved(run(), now=NOON)).saved(typed, now=NOON)


def test_the_wrong_clipboard_is_noticed():
    desk = desk_of(desk_of().saved(run()))
    assert list(desk.objections(run("Quillo.\n", engine="B"))) == [
        "This is word for word the answer of run 1 of p1 on A."
    ]
    assert list(desk.objections(run("cheapest  notes app?"))) == [
        "This is a prompt, not an answer."
    ]
    assert list(desk.objections(run(), row=1)) == []


def imported(*rows):
    lines = [f"Best notes app?,A,{n},{day},{status},Quillo" for n, (day, status) in enumerate(rows)]
    return [
        InputFile("old.csv", "\n".join(["prompt,engine,run,date,status,brands", *lines]).encode())
    ]


def test_an_imported_study_shows_what_it_lacks():
    """Three a week fall due on Monday, Wednesday and Friday."""
    files = imported(("2026-03-02", "ok"), ("2026-03-04", "timeout"), ("2026-03-09", "refused"))
    space = opened(study=replace(STUDY, runs_per_week=3), others=files)

    def first_cell(day):
        row = space.result("owed", {"today": f"2026-03-{day}"}).tables["cells"].row(0)
        assert row["prompt"] == "Best notes app?"
        return row["valid"], row["days"], row["owed"], row["missed"]

    assert [first_cell(day) for day in ("09", "10", "11", "13", "16")] == [
        (1, 1, 0, 2),
        (1, 1, 0, 2),
        (1, 1, 1, 2),
        (1, 1, 2, 2),
        (1, 1, 1, 4),
    ]


def test_the_plan_counts_and_opens_the_valid_runs_of_the_version_in_use():
    runs = [(2, "m1", "ok"), (3, "m1", "ok"), (4, "m1", "ok"), (5, "m2", "ok"), (6, "m2", "error")]
    lines = [f"p1,A,2026-03-0{day},{model},{status},Quillo" for day, model, status in runs]
    text = "\n".join(["prompt_id,engine,date,model,status,brands", *lines])
    space = opened(others=[InputFile("old.csv", text.encode())])
    grid = space.result("owed", {"today": "2026-03-07"}).tables["grid"]
    assert [grid.row(0)[key] for key in ("engine_1", "engine_1_due", "engine_2")] == [
        "1 of 7, 1 day",
        "1 owed today",
        "0 of 7",
    ]
    assert rows_behind(space.loaded.everything.facts, grid.basis(0, grid.columns[2])).tolist() == [
        3
    ]


def test_nothing_is_owed_from_before_the_start_or_after_the_end():
    friday = MONDAY + timedelta(4)
    schedule = desk_of(study=replace(STUDY, runs_per_week=7, start=friday, end=friday)).schedule
    slot = schedule.slots["p1", "A"]
    days = [friday + timedelta(step) for step in (-1, 0, 1)]
    assert [schedule.owed(slot, day) for day in days] == [0, 1, 0]
    assert [schedule.missed(slot, day) for day in days] == [0, 0, 1]


def test_an_error_goes_to_the_back_and_a_refusal_is_settled():
    data = desk_of().saved(run("", status="error"), now=NOON)
    data = desk_of(data).saved(run("", prompt_id="p2", status="refused"), now=NOON)
    turns = [(slot.prompt.id, slot.engine) for slot in desk_of(data).schedule.in_turn(MONDAY)]
    assert turns == [("p1", "B"), ("p2", "B"), ("p1", "A"), ("p2", "A")]


@pytest.mark.parametrize(
    ("today", "why"),
    [("2026-03-01", "starts on 2 March 2026"), ("2026-03-03", "ended on 2 March 2026")],
)
def test_the_plan_says_why_nothing_is_owed(today, why):
    space = opened(study=replace(STUDY, start=MONDAY, end=MONDAY))
    said = " ".join(summary(space.result("owed", {"today": today})))
    assert said.startswith("Nothing is owed") and why in said and "once a day" not in said


@pytest.mark.parametrize(
    ("heading", "prompt", "is_label"),
    [
        ("prompt_id", "billing", True),
        ("prompt", "q17", True),
        ("prompt", "2220", True),
        ("prompt", "best crm 2026", False),
        ("prompt", "最好的笔记应用", False),
    ],
)
def test_collect_and_the_overview_agree_on_which_prompts_lack_wording(heading, prompt, is_label):
    rows = f"{heading},engine,run,brands\n{prompt},North,1,Quillo\n{prompt},North,2,Fernpad\n"
    space = Workspace().open([InputFile("runs.csv", rows.encode())], Study(target="Quillo"))
    assert turn(Desk(space.loaded.everything, b""), None, None).bare_ids == (prompt,) * is_label
    assert ("hold no wording" in notices(space.result("overview"))) == is_label


def test_a_legal_form_after_a_comma_stays_in_a_typed_name():
    typed = Outline(target="Quillo", rivals="Acme, plc, Birch, Inc.; Marlo")
    study = outlined(Study(), opened(study=Study()).loaded.everything, typed)
    assert [one.name for one in study.brands] == ["Quillo", "Acme, plc", "Birch, Inc.", "Marlo"]
