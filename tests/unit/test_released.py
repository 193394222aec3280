"""What a release saved and documented. The files in tests/saved are never written again."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from askagain import analyse
from askagain.analysis import registration
from askagain.cli import main
from askagain.example.synthetic import synthetic_study
from askagain.model.reading import InputFile
from askagain.study.locks import changed_since_lock, lock
from askagain.study.project import read_project
from askagain.views.trial.registering import register
from askagain.workspace import Workspace

SAVED = Path(__file__).parents[1] / "saved"
REVIEWED = SAVED / "format-1/reviewed"
PROJECT = REVIEWED / "project.zip"
COMMANDS = (
    "check overview sentences sources stability agreement rates report moved doors trial plan owed "
    "decisions"
)
RATE_COLUMNS = (
    "prompt engine valid excluded mentions mention_rate mention_low mention_high own_citations "
    "flip_rate source_jaccard_mean source_jaccard_median"
)
DOCUMENTED = {
    ("check", "runs"): "prompt engine run status brands domains",
    ("overview", "standing"): "engine brand rank mention_rate fixed_low fixed_high share_of_voice "
    "mean_position first_rate",
    ("overview", "rivals"): "engine rival lead low high side",
    ("overview", "losses"): "prompt engine winner gap",
    ("rates", "engines"): "engine mention_rate fixed_low fixed_high mention_low mention_high",
    ("rates", "cells"): f"{RATE_COLUMNS} version",
    ("sources", "pages"): "engine page domain cited runs missed role rivals prompts",
    ("sources", "queries"): "engine query runs prompts",
    ("stability", "cells"): "prompt engine version runs pairs exact_agreement jaccard "
    "bootstrap_low bootstrap_high jaccard_low jaccard_high",
    ("stability", "brands"): "prompt engine brand present runs coverage",
    ("stability", "engines"): "engine cells pairs jaccard pooled_jaccard",
    ("agreement", "prompts"): "prompt engine_a engine_b pairs exact_agreement jaccard top_k rbo "
    "rbo_min rbo_max shared kendall spearman",
    ("report", "cells"): f"{RATE_COLUMNS} window_start window_end",
    ("report", "shifts"): "engine since change low high p claimed verdict",
    ("trial", "results"): "engine effect low high verdict reason",
}


def printed(tmp_path, *command):
    output = tmp_path / "output.json"
    assert main([*command, str(PROJECT), "-o", str(output)]) == 0
    return json.loads(output.read_text("utf-8"))


def snapshot(name):
    return json.loads((REVIEWED / f"{name}.json").read_text("utf-8"))


def differences(released, now, path=""):
    """A later release may add keys. It keeps every released key, row and value."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from differences(value, now.get(key, "(gone)"), f"{path}.{key}")
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for at, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, f"{path}[{at}]")
    elif now != (pytest.approx(released, abs=1e-12) if isinstance(released, float) else released):
        yield f"{path}: {released!r} became {now!r}"


@pytest.fixture(scope="module")
def example():
    return Workspace().open(*synthetic_study())


@pytest.fixture
def study():
    return read_project(InputFile(PROJECT.name, PROJECT.read_bytes()))[1]


@pytest.mark.parametrize("command", COMMANDS.split())
def test_each_documented_command_prints_the_documented_keys(command, tmp_path):
    output = printed(tmp_path, command, "--format", "json")
    assert {"view", "summary", "tables", "problems", "method"} <= output.keys()
    values = [one for rows in output["tables"].values() for row in rows for one in row.values()]
    assert values and not any(isinstance(one, dict) for one in values)


@pytest.mark.parametrize(("view", "table"), DOCUMENTED)
def test_each_documented_table_has_its_columns(view, table, example):
    columns = {one.key for one in example.result(view).tables[table].columns}
    assert set(DOCUMENTED[view, table].split()) <= columns


@pytest.mark.parametrize("view", ["check", "stability", "agreement", "rates", "report", "trial"])
def test_a_saved_project_gives_the_documented_figures_that_it_gave(view, tmp_path):
    # A reason is prose, and that release's upper limit ended too low.
    changed = ("reason", "jaccard_high")
    released = {
        name: [{key: row[key] for key in keys if key in row and key not in changed} for row in rows]
        for name, rows in snapshot(view)["tables"].items()
        if (keys := DOCUMENTED.get((view, name), "").split())
    }
    now = printed(tmp_path, view, "--format", "json", "--period", "all")["tables"]
    assert released and list(differences(released, now)) == []


@pytest.mark.parametrize(
    "path", sorted(SAVED.rglob("*.zip")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_saved_project_opens_and_is_saved_again_with_all_its_files(path, tmp_path):
    again = tmp_path / "again.zip"
    assert main(["export", "project", str(path), "-o", str(again)]) == 0
    with zipfile.ZipFile(path) as before, zipfile.ZipFile(again) as after:
        assert set(before.namelist()) <= set(after.namelist())
    assert (
        analyse("check", again)["tables"]["runs"] == analyse("check", path)["tables"]["runs"] != []
    )


def test_a_project_of_format_3_keeps_its_study_and_gives_the_counts_that_it_gave(tmp_path):
    path, again = SAVED / "format-3/whole.zip", tmp_path / "study.json"
    for view, tables in json.loads(path.with_suffix(".json").read_bytes()).items():
        assert all(tables.values())
        assert list(differences(tables, analyse(view, path)["tables"])) == []
    assert main(["export", "study", str(path), "-o", str(again)]) == 0
    released = json.loads(zipfile.Path(path, "study.json").read_bytes())
    del released["format"]
    assert list(differences(released, json.loads(again.read_bytes()))) == []


def test_the_study_is_saved_as_the_release_saved_it(tmp_path):
    released = snapshot("export-study")
    del released["format"]
    assert list(differences(released, printed(tmp_path, "export", "study"))) == []


def test_the_audit_record_holds_what_it_held(tmp_path):
    released = snapshot("export-audit")
    # That release wrote [] for runs that nobody had judged.
    decided = {one["run"] for one in released["overrides"] if "recommended" in one["decision"]}
    for run in released["runs"]:
        run["recommended"] = run["recommended"] if run["key"] in decided else None
    kept = {key: released[key] for key in ("inputs", "rows", "overrides", "boundaries", "runs")}
    now = printed(tmp_path, "export", "audit")
    assert released.keys() <= now.keys() and list(differences(kept, now)) == []


def test_a_released_lock_holds_and_the_same_design_gives_the_same_digests(study):
    [saved] = study.locks
    assert not changed_since_lock(study)
    [again] = lock(replace(study, locks=()), saved.day).locks
    assert again.fingerprint == saved.fingerprint
    assert saved.parts.items() <= again.parts.items()


def test_a_released_lock_says_nothing_of_rules_that_it_never_recorded(study):
    ranked = replace(study.settings, ordered=True, first_mention_order=True)
    assert not changed_since_lock(replace(study, settings=ranked))


@pytest.fixture
def data():
    project = read_project(InputFile(PROJECT.name, PROJECT.read_bytes()))
    return Workspace().open(*project).loaded.everything


def test_a_released_registration_holds_and_its_parts_are_written_as_they_were(study, data):
    saved = study.trial.registration
    assert registration.is_intact(saved) and not registration.deviations(data)
    assert register(study, data, saved.day).trial.registration.design.items() > saved.design.items()


def test_rewording_the_decision_rule_is_no_deviation(data, monkeypatch):
    monkeypatch.setattr(registration, "DECISION_RULE", "The same rule in other words.")
    assert not registration.deviations(data)
