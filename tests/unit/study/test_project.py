import io
import json
import random
import zipfile
from pathlib import Path

import pytest

from askagain.export.xlsx import to_xlsx
from askagain.model.problem import InputError
from askagain.model.reading import InputFile
from askagain.model.result import Result
from askagain.model.study import Study
from askagain.study import project
from askagain.study.file import read_study
from askagain.study.project import (
    ACCEPTED,
    MANIFEST,
    is_project,
    last_accepted,
    read_project,
    write_project,
)

SAVED = Path(__file__).parents[2] / "saved/format-1"
BOOK = to_xlsx(Result("rates", "?"), Study())
PROJECT = write_project([InputFile("a.csv", b"r1,Quillo\n")], Study(target="Quillo"))


def opened(data):
    files, study = read_project(InputFile("p.zip", data))
    return [(file.name, file.data) for file in files], study


def rezipped(changes, folder=""):
    source, written = zipfile.ZipFile(io.BytesIO(PROJECT)), io.BytesIO()
    members = {name: source.read(name) for name in reversed(source.namelist())} | changes
    with zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            if data is not None:
                archive.writestr(folder + name, data)
    return written.getvalue()


def test_a_saved_project_of_format_1_opens_whole():
    files, study = opened((SAVED / "project.zip").read_bytes())
    assert study == read_study((SAVED / "study.json").read_bytes())
    head = b"question_id,engine,run,date,brands\r\n"
    assert files == [
        ("Woche \u2116 1.csv", head + b"p1,Northstar,1,2026-02-02,Quillo|Fern Pad\r\n"),
        ("Woche \u2116 1.csv", head + b"p2,Northstar,1,2026-02-09,\r\n"),
    ]


def test_inputs_come_back_unchanged_and_in_order_whatever_their_names():
    rng = random.Random(1)
    names = ["b.csv", "b.csv", "study.json", MANIFEST, "x/y\\z", "", "週\udcff", "n" * 400]
    given = [(name, rng.randbytes(rng.randrange(200))) for name in names]
    files = [InputFile(*pair) for pair in given]
    data = write_project(files, Study(title="T"))
    assert opened(data) == (given, Study(title="T"))
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    assert all(one.filename.count("/") <= 1 and one.date_time[0] == 1980 for one in members)
    assert data == write_project(files, Study(title="T"))


def test_a_project_is_told_from_other_files():
    assert is_project(PROJECT) and is_project(PROJECT[:80])
    assert not is_project(BOOK)
    assert not is_project(MANIFEST.encode())


@pytest.mark.parametrize("folder", ["", "my study/"])
def test_a_project_that_was_zipped_again_opens(folder):
    assert is_project(rezipped({}, folder))
    assert opened(rezipped({}, folder)) == opened(PROJECT)


TWICE = {"format": 1, "inputs": [{"name": "a", "path": "inputs/001-a.csv"}] * 2}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({MANIFEST: '{"format": 2}'}, "newer version"),
        ({MANIFEST: "[]"}, "damaged"),
        ({MANIFEST: '{"format": 1, "inputs": [{"name": 1, "path": []}]}'}, "damaged"),
        ({MANIFEST: json.dumps(TWICE)}, "damaged"),
        ({"study.json": '{"format": 99}'}, "newer version"),
        ({"study.json": '{"taget": "A"}'}, "study.json in p.zip, taget"),
        ({"inputs/001-a.csv": None}, "missing"),
    ],
)
def test_faults_are_named(changes, words):
    with pytest.raises(InputError, match=words):
        opened(rezipped(changes))


def test_a_project_that_inflates_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(project, "MAX_PROJECT_BYTES", 2_000)
    with pytest.raises(InputError, match="limit"):
        opened(rezipped({"inputs/001-a.csv": bytes(100_000)}))


def test_damage_gives_a_problem_or_the_same_project():
    rng, refused = random.Random(2), 0
    for _ in range(300):
        data = bytearray(PROJECT)
        data[rng.randrange(len(data))] ^= rng.randrange(1, 256)
        try:
            found = opened(bytes(data[: rng.choice([None, rng.randrange(len(data))])]))
        except InputError:
            refused += 1
        else:
            assert found == opened(PROJECT)
    assert refused > 150


def test_a_project_of_many_files_opens():
    given = [(f"{at}.json", b"{}") for at in range(10_001)]
    assert opened(write_project([InputFile(*pair) for pair in given], Study()))[0] == given


def test_the_parts_of_workbooks_inside_a_project_are_not_counted_as_its_own(monkeypatch):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        archive.writestr(MANIFEST, json.dumps({"format": 1, "inputs": TWICE["inputs"][:1]}))
        archive.writestr("study.json", "{}")
        archive.writestr("inputs/001-a.csv", BOOK)
    monkeypatch.setattr(project, "_MOST_MEMBERS", 3)
    assert opened(written.getvalue())[0] == [("a", BOOK)]
    monkeypatch.setattr(project, "_MOST_MEMBERS", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        opened(written.getvalue())


def test_what_could_not_be_opened_is_not_saved(monkeypatch):
    monkeypatch.setattr(project, "MAX_PROJECT_FILES", 1)
    with pytest.raises(InputError, match="at most 1 files"):
        write_project([InputFile("a", b""), InputFile("b", b"")], Study())


def saved_with_fault(study):
    accepted = json.dumps({"study": {"title": "Before"}, "inputs": [0]})
    return InputFile("p.zip", rezipped({"study.json": json.dumps(study), ACCEPTED: accepted}))


def test_a_study_saved_with_faulty_values_comes_back_as_typed_for_the_forms_alone():
    typed = {"settings": {"seed": None, "k": 1.5}, "brands": [{"name": ""}], "end": "0202-01-01"}
    file = saved_with_fault(typed)
    _, draft = read_project(file, allow_draft=True)
    assert (draft.settings.seed, draft.settings.k) == (None, 1.5)
    assert (draft.brands[0].name, draft.end) == ("", "0202-01-01")
    assert last_accepted(file) == (Study(title="Before"), (0,))
    with pytest.raises(InputError, match=r"settings\.seed"):
        read_project(file)


@pytest.mark.parametrize(
    "study", [{"brands": 5}, {"title": []}, {"taget": "A"}, {"format": 99}, []]
)
def test_a_draft_that_no_form_could_show_is_refused(study):
    with pytest.raises(InputError, match=r"study\.json in p\.zip"):
        read_project(saved_with_fault(study), allow_draft=True)
