"""Every column is accounted for: used, kept as a segment, or named as unread. So is every row."""

import csv
import io
import random
from pathlib import Path

import pytest

from askagain.model.problem import InputError
from askagain.model.reading import InputFile
from askagain.model.study import Study
from askagain.workspace import Workspace
from layouts import DAYS, LAYOUTS, answers, as_csv, written

TESTS = Path(__file__).parents[2]
STUDY = Study(target="Tarvo")
EXTRA = {
    "town": ("segment", lambda row, _: "Leeds" if "cheapest" in row["prompt"] else "York"),
    "tokens": ("unread", lambda _, rng: rng.randint(200, 900)),
    "mood": ("unread", lambda _, rng: rng.choice(["warm", "cool", "flat"])),
    "remarks": ("unread", lambda _, rng: rng.choice(["", "", "check again"])),
    "zq": ("unread", lambda _, rng: f"{rng.getrandbits(40):x}"),
}


def cluttered(seed):
    rng = random.Random(seed)
    rows = [row | {key: of(row, rng) for key, (_, of) in EXTRA.items()} for row in answers(seed)]
    order = rng.sample(sorted(rows[0]), len(rows[0]))
    return [{key: row[key] for key in order} for row in rows]


def uses_shown(space):
    """As Check and the command line list them."""
    rows = space.result("check").tables["columns"].rows()
    return {row["column"]: row["use"] for row in rows}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", LAYOUTS)
def test_each_added_column_has_the_use_that_its_cells_give_it(name, seed):
    rows = cluttered(seed)
    space = Workspace().open([written(name, rows)], STUDY)
    assert len(space.loaded.reading.runs) == len(rows) and not space.loaded.questions
    for report in space.loaded.reading.reports:
        uses = {column.heading: column.use for column in report.columns}
        assert {key: uses[key] for key in EXTRA} == {key: use for key, (use, _) in EXTRA.items()}
    shown = uses_shown(space)
    assert (shown["town"], shown["region"], shown["tokens"]) == ("segment", "segment", "unread")


def test_each_sheet_is_read_or_named():
    reports = Workspace().open([written("sheets.xlsx", answers(0))], STUDY).loaded.reading.reports
    assert len(reports) == len(DAYS)
    assert [name for report in reports for name in report.left_out] == ["Sheet"]


@pytest.mark.parametrize("seed", range(6))
def test_each_row_is_a_run_or_is_listed_as_set_aside(seed):
    rng = random.Random(seed)
    head, *lines = as_csv(cluttered(seed)).decode().splitlines()
    for clutter in ("", head, "," * head.count(","), rng.choice(lines)):
        lines.insert(rng.randrange(1, len(lines)), clutter)
    lines = ["Weekly export", "", head, *lines, "", "Total"]
    file = InputFile("a.csv", "\n".join(lines).encode())
    reading = Workspace().open([file], STUDY).loaded.reading
    aside = [row for row, *_ in reading.reports[0].rows_aside]
    rows = sorted([3, *aside, *(run.row for run in reading.runs)])
    assert rows == list(range(1, len(lines) + 1)) and len(reading.runs) == len(answers(seed))


def test_every_heading_of_every_sample_is_in_its_report():
    checked = 0
    for path in sorted([*TESTS.glob("samples/*.csv"), *TESTS.glob("cases/*/*.csv")]):
        try:
            loaded = Workspace().open([InputFile(path.name, path.read_bytes())], STUDY).loaded
        except InputError:
            continue
        [report] = loaded.reading.reports
        guesses = {guess.option: guess.value for guess in report.guesses}
        assert report.rows_read == report.rows_used + sum(report.set_aside.values())
        if guesses["header_row"] == "1" and report.description.startswith("CSV, one"):
            headings = next(csv.reader(io.StringIO(path.read_text("utf-8-sig", "replace"))))
            known = {name for one in report.columns for name in (one.heading, *(one.made_of or ()))}
            assert len(headings) == 1 or known >= set(filter(None, headings)), path.name
            checked += 1
    assert checked > 30
