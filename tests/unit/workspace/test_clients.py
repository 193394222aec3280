"""Nothing of one client reaches another, and a portfolio has each client's own figures."""

import io
import json
import re
import zipfile
from dataclasses import fields, replace
from datetime import date, timedelta

import pytest

from askagain.cli import main
from askagain.model import study as model
from askagain.model.progress import silent
from askagain.model.reading import InputFile
from askagain.model.study import Brand, Prompt, ReportChoices, Study
from askagain.study.clients import for_reuse, with_target
from askagain.study.locks import lock
from askagain.study.project import write_project
from askagain.workspace import Workspace
from askagain.workspace.edits import rename_brand
from askagain.workspace.exports import EXPORTS
from askagain.workspace.inputs import gather
from askagain.workspace.next_client import next_study
from site_files import line

DAY, MARK = date(2026, 3, 2), "zzsecret"
BRANDS = (
    Brand("Quillo", domains=("quillo.example",)),
    Brand("Fernpad", domains=("fernpad.example",)),
)


def runs(named, weeks=8, client=""):
    """`named(week)` of each day's ten prompts name Quillo. All name Fernpad."""
    return "".join(
        f"{client}p{at},E,{DAY + timedelta(day)},"
        f"Try Fernpad{' or Quillo' * (at < named(day // 7))}.,"
        f"https://fernpad.example/{at}{f',{client}' * bool(client)}\n"
        for day in range(7 * weeks)
        for at in ((n + day) % 10 for n in range(10))
    )


HEADINGS = "prompt,engine,date,answer,citations"


def marked():
    """A first client's project, with the marker wherever that client can own something."""
    page = f"quillo.example/{MARK}"
    writing = {"headline": MARK, "comment": MARK, "reworded": {MARK: MARK}, "added": {MARK: MARK}}
    writing |= {"order": (MARK,), "quotes": (MARK,)}
    written = (model.DatedWriting(target="Quillo", **writing),)
    study = Study(
        title=MARK,
        question=MARK,
        target="Quillo",
        brands=BRANDS,
        filters=model.Filters(engines=("E",)),
        roster=(Prompt(MARK, MARK, origin="Search Console"),),
        schedule=MARK,
        versions=(model.VersionEntry(DAY + timedelta(40), note=MARK),),
        sources=(model.SourceRole(f"{MARK}.example", "compares"),),
        overrides=(model.Override("p0|E|1|2026-03-02", "Fernpad", "pick", MARK),),
        wrong_claims=(model.WrongClaim("Fernpad", MARK, MARK),),
        doors=(model.DoorEntry(page, indexed=False, note=MARK),),
        robots=(model.Robots("quillo.example", f"User-agent: *\nDisallow: /{MARK}"),),
        trial=model.Trial(
            ("p0", "p1"), ("p2",), DAY, DAY + timedelta(28), DAY + timedelta(55), page=page
        ),
        case_study=True,
        report=ReportChoices(
            agency="Harbour", rows=MARK, dropped=(MARK,), written=written, **writing
        ),
        eligibility_rule=MARK,
        recommendation_rule=MARK,
    )
    contents = {
        "runs.csv": f"{HEADINGS}\n{runs(lambda _: 5)}",
        f"{MARK}.log": line(f"/{MARK}", referrer="https://chatgpt.com/", day=31),
        f"{MARK}.csv": f"page,indexed\n{page},no",
    }
    return gather(
        [InputFile(name, text.encode()) for name, text in contents.items()], lock(study, DAY)
    )


def text_of(space, kind):
    data = EXPORTS[kind].write(space, {}, silent)
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return data.decode(errors="replace").lower()


def test_the_marked_study_fills_every_field_that_is_not_reused():
    _, study = marked()
    for own, blank in ((study, for_reuse(study)), (study.report, for_reuse(study).report)):
        unset = {f.name for f in fields(own) if getattr(own, f.name) == getattr(blank, f.name)}
        assert unset <= {
            *("format", "synthetic", "brands", "timezone", "columns", "files", "engine_names"),
            *("client_names", "confirmed", "statuses", "settings", "period", "roster", "engines"),
            *("start", "end", "layouts", "removed_brands", "runs_per_week", "client"),
            *("agency", "logo", "colour", "language", "left_out"),
        }


def test_a_second_clients_study_has_nothing_of_the_first():
    first = Workspace().open(*marked())
    assert all(MARK in text_of(first, kind) for kind in ("report", "workbook", "study", "project"))
    assert MARK not in text_of(first, "reusable")
    second = Workspace().open(*next_study(first.loaded, "Fernpad"))
    assert [kind for kind in EXPORTS if kind != "requests" and MARK in text_of(second, kind)] == []
    assert "harbour" in text_of(second, "report") and len(second.loaded.reading.runs) == 560


def test_another_targets_report_has_nothing_of_the_first_and_nothing_is_lost():
    files, study = marked()
    saved = Workspace().open(files, study).loaded.study
    for changed in (with_target(study, "Fernpad"), replace(saved, target="Fernpad")):
        space = Workspace().open(files, changed)
        # Files' names and the roles of sources stay, and the audit record lists them.
        for kind in ("report", "workbook", "audit"):
            text = re.sub(rf"{MARK}\.(log|csv|example)", "", text_of(space, kind))
            assert text.count(MARK) == 2 * (kind == "audit")  # the roster's prompt
        assert "those of Quillo" in " ".join(map(str, space.loaded.warnings))
        back = Workspace().open(files, replace(space.loaded.study, target="Quillo"))
        assert text_of(back, "report") == text_of(Workspace().open(files, study), "report")


def test_a_renamed_target_is_the_same_client():
    space = Workspace().open(*marked())
    renamed = rename_brand(space.loaded.study, space.loaded, "Quillo", "Quillon")
    assert space.open(space.loaded.files, renamed).loaded.everything.study.title == MARK


@pytest.fixture
def command(capsys):
    def run(*words):
        assert main([*map(str, words), "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_portfolio_has_each_overviews_figures_and_a_fall_comes_first(tmp_path, command):
    shapes = {"a-steady": lambda _: 5, "b-falling": lambda week: 9 if week < 4 else 1}
    for name, named in shapes.items():
        study = Study(title=name, target=name, brands=(Brand(name, ("Quillo",)), BRANDS[1]))
        file = InputFile("runs.csv", f"{HEADINGS}\n{runs(named)}".encode())
        (tmp_path / f"{name}.zip").write_bytes(project := write_project([file], study))
    (tmp_path / "c-broken.zip").write_bytes(project[:200])
    (tmp_path / "d-aimless.zip").write_bytes(write_project([file], Study()))
    paths = [*sorted(tmp_path.iterdir()), tmp_path / "e-absent.zip"]
    output = command("portfolio", *paths, "--reports", tmp_path / "reports.zip")
    keys = ("client", "engine", "mention_rate", "previous_rate", "verdict")
    assert [tuple(row[key] for key in keys) for row in output["tables"]["clients"]] == [
        ("b-falling", "E", pytest.approx(0.1), pytest.approx(0.9), "down"),
        ("a-steady", "E", 0.5, 0.5, "no lasting change"),
    ]
    assert [one["file"] for one in output["problems"]] == [path.name for path in paths[2:]]
    reports = zipfile.ZipFile(tmp_path / "reports.zip")
    assert reports.namelist() == [f"{name}-report-2026-04-26.html" for name in shapes]
    assert b"b-falling" not in reports.read(reports.namelist()[0])


def test_a_recent_fall_is_one_to_watch(tmp_path, command):
    (path := tmp_path / "runs.csv").write_text(
        f"{HEADINGS}\n{runs(lambda week: 10 if week < 7 else 0)}"
    )
    (study := tmp_path / "study.json").write_text('{"target": "Quillo"}')
    [row] = command("portfolio", path, "--study", study)["tables"]["clients"]
    assert (row["verdict"], row["attention"][0]) == ("down, to watch", "a fall to watch")


def test_a_first_month_has_no_earlier_period(tmp_path, command):
    (path := tmp_path / "runs.csv").write_text(f"{HEADINGS}\n{runs(lambda _: 5, weeks=1)}")
    (study := tmp_path / "study.json").write_text('{"target": "Quillo"}')
    [row] = command("portfolio", path, "--study", study)["tables"]["clients"]
    assert (row["mention_rate"], row["verdict"]) == (0.5, "no earlier period")


def test_a_file_with_a_client_column_gives_a_report_for_each_with_nothing_of_the_other(
    tmp_path, command
):
    other = runs(lambda _: 2, 2, "Velora").replace("Quillo", "Velora").replace("ernpad", "orkbike")
    (tmp_path / "all.csv").write_text(f"{HEADINGS},client\n{runs(lambda _: 7, 2, 'Quillo')}{other}")
    brands = [{"name": name} for name in ("Quillo", "Fernpad", "Velora", "Forkbike")]
    (tmp_path / "study.json").write_text(
        json.dumps({"target": "Quillo", "title": MARK, "brands": brands})
    )
    output = command("portfolio", *sorted(tmp_path.iterdir()), "--reports", tmp_path / "r.zip")
    found = {
        row["client"]: (row["mention_rate"], row["answers"]) for row in output["tables"]["clients"]
    }
    assert found == {"Quillo": (0.7, 140), "Velora": (0.2, 140)}
    reports = zipfile.ZipFile(tmp_path / "r.zip")
    ours, theirs = (reports.read(name).decode().lower() for name in sorted(reports.namelist()))
    assert MARK in ours and not re.search("velora|forkbike", ours)
    assert "forkbike" in theirs and not re.search(f"quillo|fernpad|{MARK}", theirs)


def test_a_clients_plan_and_workbook_have_only_its_own_prompts():
    rows = runs(lambda _: 7, 1, "Quillo") + runs(lambda _: 2, 1, "Velora").replace("Velorap", MARK)
    file = InputFile("all.csv", f"{HEADINGS},client\n{rows}".encode())
    for roster in ((), (Prompt(f"{MARK}1"), Prompt("Quillop1"), Prompt("new"))):
        space = Workspace().open([file], Study(target="Quillo", brands=BRANDS, roster=roster))
        assert len(space.result("owed").tables["cells"]) == (2 if roster else 10)
        assert MARK not in text_of(space, "sheet") + text_of(space, "workbook")
