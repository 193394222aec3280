"""The same question gets the same number in every view and export.

A row's labels say what it asks, so a new table is covered if it uses the usual keys.
"""

import csv
import io
import json
import re

import pytest
from python_calamine import CalamineWorkbook

from askagain.cli import main
from askagain.dataset.counting import rows_behind
from askagain.export.workbook import SHEETS
from askagain.model.progress import silent
from askagain.model.table import Missing
from askagain.study.file import write_study
from askagain.words import sentence
from askagain.workspace.exports import EXPORTS
from untidy import ENGINES, OWN_PAGES, SEEDS, TARGET, Untidy, mean_of_prompts


def names(row):
    return lambda answer: row.get("brand", TARGET) in answer.brands


def names_rival(row):
    return lambda answer: (row.get("winner") or row["rival"]) in answer.brands


def cites_own_site(row):
    pages = ["melkin.example/why"] if row.get("brand") == "Melkin" else OWN_PAGES
    return lambda answer: not answer.pages.isdisjoint(pages)


def cites(row):
    if "page" in row:
        return lambda answer: row["page"] in answer.pages
    if "domain" in row:
        return lambda answer: any(page.startswith(row["domain"]) for page in answer.pages)
    return None


# The keys of a figure's hits, total and rate, and what it counts.
FIGURES = (
    ("mention_hits", "mention_runs", "mention_rate", names),
    ("mentions", "mention_runs", "mention_rate", names),
    ("rival_hits", "rival_runs", "rival_rate", names_rival),
    ("own_citation_hits", "own_citation_runs", "own_citation_rate", cites_own_site),
    ("own_citations", "own_citation_runs", "own_citation_rate", cites_own_site),
    ("citation_hits", "citation_runs", None, cites_own_site),
    ("cited", "cited_runs", None, cites),
    ("cited", "runs", None, cites),
)


def asked_by(study, row):
    start, end = row.get("window_start"), row.get("window_end")
    found = study.counted(
        row["engine"],
        prompt=row.get("prompt"),
        version=row.get("version") and str(row["version"]),
        branded=row.get("branded", False),
        days=start and (max(start, study.first), min(end, study.last)),
    )
    return [one for one in found if row.get("group", one.topic) == one.topic]


def figures_in(study, rows):
    """Each figure that a row's labels describe, beside a count of the answers themselves."""
    for row in rows:
        # A page that was gained or lost is counted on other days than the period's.
        if "engine" not in row or row.get("change") == "lost" or "movement" in row:
            continue
        for hits, total, rate, counts in FIGURES:
            is_there = {hits, total} <= row.keys() and isinstance(row[hits], int)
            if is_there and (happens := counts(row)):
                answers = asked_by(study, row)
                shown, right = [row[hits], row[total]], [sum(map(happens, answers)), len(answers)]
                if rate and answers:
                    shown, right = [*shown, row[rate]], [*right, mean_of_prompts(answers, happens)]
                yield (hits, row), shown, right


@pytest.fixture(scope="module", params=SEEDS)
def study(request):
    return Untidy(request.param)


def test_every_table_counts_the_same_answers(study):
    checked = set()
    for view, result in study.results():
        for table in result.tables.values() if view.filtered else ():
            for place, shown, right in figures_in(study, table.rows()):
                assert shown == pytest.approx(right), (view.name, table.name, place)
                checked.add(view.name)
    assert checked >= {"overview", "sources", "agreement", "rates", "report", "doors"}


def test_shares_of_the_same_runs_and_event_are_equal(study):
    """Whatever a table calls them, so that none pools runs where another averages prompts."""
    facts, seen, compared = study.space.loaded.everything.facts, {}, 0
    for view, result in study.results():
        for table in result.tables.values():
            for column in (one for one in table.columns if one.kind == "share" and one.opens):
                for at, value in enumerate(table.data[column.key]):
                    basis = isinstance(value, float) and table.basis(at, column)
                    if basis and basis.event and "flip" not in column.key:
                        question = basis.event, rows_behind(facts, basis).tobytes()
                        place = view.name, table.name, column.key
                        first, where = seen.setdefault(question, (value, place))
                        assert value == pytest.approx(first), (place, where)
                        compared += place != where
    assert compared > 30


def headlines(study):
    return {
        engine: mean_of_prompts(answers, names({}))
        for engine in ENGINES
        if (answers := study.counted(engine))
    }


def exported(study, kind):
    return EXPORTS[kind].write(study.space, {}, silent)


def test_every_headline_is_that_of_the_same_answers(study):
    checked = set()
    for view, result in study.results():
        for figure in result.figures if "mentions" in view.shows else ():
            for engine, rate in headlines(study).items():
                if engine in figure.label and (shown := re.fullmatch(r"([\d.]+)%", figure.value)):
                    assert float(shown[1]) == pytest.approx(100 * rate, abs=0.51), figure
                    checked.add(view.name)
    assert checked >= {"rates", "report"}


def test_the_overview_and_the_client_report_open_with_those_headlines(study):
    said = " ".join(map(sentence, study.space.result("overview").summary))
    report = exported(study, "report").decode()
    for engine, rate in headlines(study).items():
        told = re.search(rf"On {engine}, \D*(\d+)%", said)
        card = re.search(rf"<h3><span>{engine}</span>.*?<strong>(\d+)%", report, re.DOTALL)
        assert [int(told[1]), int(card[1])] == pytest.approx([100 * rate] * 2, abs=0.51), engine


def numbers(values):
    return sorted(round(float(one), 6) for one in values if type(one) in (int, float))


def test_the_workbook_holds_the_views_own_numbers(study):
    book = CalamineWorkbook.from_filelike(io.BytesIO(exported(study, "workbook")))
    sheets = [book.get_sheet_by_name(name).to_python() for name in book.sheet_names]
    columns = {tuple(numbers(column)) for rows in sheets for column in zip(*rows, strict=True)}
    for view, result in study.results():
        for table in filter(None, map(result.tables.get, SHEETS.get(view.name, ()))):
            for key in [one.of[0] for one in table.columns if one.of]:
                own = tuple(numbers(table.data[key]))
                assert not own or own in columns, (view.name, table.name, key)


def test_the_long_form_holds_the_period_and_the_filters(study):
    rows = csv.DictReader(io.StringIO(exported(study, "long-form").decode("utf-8-sig")))
    inside = [a for a in study.answers if a.day and study.first <= a.day <= study.last]
    assert {(row["prompt_id"], row["engine"], row["time"]) for row in rows} == {
        (one.prompt, one.engine, str(one.day)) for one in inside if study.is_chosen(one)
    }


def test_the_command_line_gives_the_pages_numbers(study, tmp_path, capsys):
    (tmp_path / "runs.csv").write_bytes(study.files[0].data)
    (tmp_path / "study.json").write_bytes(write_study(study.study))
    files = [str(tmp_path / "runs.csv"), "--study", str(tmp_path / "study.json")]
    for view, result in study.results():
        if view.command and view.name != "owed":  # which depends on today's date
            assert main([view.name, *files, "--format", "json"]) == 0
            for name, rows in json.loads(capsys.readouterr().out)["tables"].items():
                for key, values in result.tables[name].data.items():
                    ours = numbers(one for one in values if not isinstance(one, Missing))
                    assert numbers(row[key] for row in rows) == pytest.approx(ours), (name, key)
