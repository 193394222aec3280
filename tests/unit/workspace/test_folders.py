"""A folder, or a zip of one, reads as its files do."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from askagain.bridge import handle
from askagain.cli import main
from askagain.model.problem import InputError
from askagain.model.reading import InputFile, grouped
from askagain.model.study import Study
from askagain.study.file import write_study
from askagain.workspace import Workspace
from askagain.workspace.folders import names_in_folder
from askagain.workspace.inputs import gather, holds_only_runs
from large_studies import responses_study
from mutations import workbook

RUNS = b"prompt,engine,run,date,brands\np,e,%d,2026-03-02,Quillo\n"
CLUTTER = [".DS_Store", ".git/HEAD", "~$a.xlsx", "Thumbs.db", "README.md", "get.py", "a/B.PNG"]


def zipped(members):
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for path, data in members.items():
            archive.writestr(path, data)
    return InputFile("runs.zip", written.getvalue())


def test_files_go_by_their_path_inside_the_folder_in_natural_order():
    paths = ["top/w10/a.json", "top/w2/a.json", "top/notes.odd", *(f"top/{p}" for p in CLUTTER)]
    names = names_in_folder("top", [*paths, "__MACOSX/top/w2/._a.json"])
    assert list(names.values()) == ["notes.odd", "w2/a.json", "w10/a.json"]
    assert names_in_folder("x", ["x/user.json", "x/conversations.json"]) == {
        "x/conversations.json": "conversations.json"
    }


@pytest.mark.parametrize(
    ("paths", "words"),
    [(CLUTTER, "no file of runs"), (["p/askagain-project.json", "p/study.json"], "unzipped")],
)
def test_a_folder_that_cannot_be_opened_is_named(paths, words):
    with pytest.raises(InputError, match=words) as error:
        names_in_folder("mine", paths)
    assert error.value.problems[0].file == "mine"


def test_a_zip_gives_its_files_and_its_study():
    study = write_study(Study(target="Quillo"))
    members = {"r/2.csv": RUNS % 2, "r/1.csv": RUNS % 1, "r/study.json": study, "r/a.png": b"\0"}
    files, found = gather([zipped(members)], None)
    assert [(one.name, one.data) for one in files] == [("1.csv", RUNS % 1), ("2.csv", RUNS % 2)]
    assert found.target == "Quillo"
    with pytest.raises(InputError, match="second study"):
        gather([zipped(members | {"r/other.json": study})], None)


def test_chat_exports_and_workbooks_stay_whole():
    assert holds_only_runs(zipped({"user.json": b"{}", "conversations.json": b"[]"}))
    assert holds_only_runs(InputFile("book.xlsx", workbook(Runs=[["run"]])))
    assert not holds_only_runs(zipped({"book.xlsx": workbook(Runs=[["run"]])}))


def test_the_command_line_reads_a_folder_and_writes_nothing_into_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for run in (1, 2):
        Path(f"runs/w{run}").mkdir(parents=True)
        Path(f"runs/w{run}/a.csv").write_bytes(RUNS % run)
    assert main(["check", "runs", "--format", "json", "-o", "out.json"]) == 0
    files = json.loads(Path("out.json").read_text())["tables"]["files"]
    assert [one["file"] for one in files] == ["w1/a.csv", "w2/a.csv"]
    assert main(["check", "runs", "-o", "runs/w1/a.csv", "--force"]) == 2
    Path("runs.zip").write_bytes(zipped({"a.csv": RUNS % 1}).data)
    assert main(["check", "runs", "-o", "runs.zip"]) == 2


def test_many_files_give_the_runs_of_one_and_share_a_report():
    files, study = responses_study(8)
    whole = InputFile("all.jsonl", b"".join(file.data for file in files))
    many, one = (Workspace().open(own, study).loaded.reading for own in (files, [whole]))
    assert [run._replace(file="", row=0) for run in many.runs] == [
        run._replace(file="", row=0) for run in one.runs
    ]
    names = [file.name for file in files]
    [report] = grouped(many.reports)
    assert [report.name, *report.alike] == names
    assert [len(own.alike) for own in grouped(many.reports, {names[3]})] == [6, 0]
    assert grouped(many.reports[:5]) == many.reports[:5]


def test_the_page_hands_over_files_together():
    pieces = [RUNS % 1, write_study(Study()), zipped({"a.csv": RUNS % 2}).data]
    files = [{"id": f"f{at}", "name": "x", "size": len(one)} for at, one in enumerate(pieces)]
    handle(json.dumps({"op": "store", "files": files}), b"".join(pieces), print)
    reply, _ = handle(json.dumps({"op": "to_unpack", "files": ["f0", "f1", "f2"]}), None, print)
    assert json.loads(reply) == {"value": ["f1", "f2"]}
    assert handle(json.dumps({"op": "unpack", "files": ["f2"]}), None, print)[1] == RUNS % 2
