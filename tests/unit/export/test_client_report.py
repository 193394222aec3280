"""The client report says what the screens say, in a client's words."""

import base64
import io
import math
import re
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

import pytest
from openpyxl import load_workbook

from askagain.cli import main
from askagain.example.synthetic import synthetic_study
from askagain.export.client.quotes import offered_quotes
from askagain.export.workbook import SHEETS
from askagain.model.problem import InputError
from askagain.model.progress import silent
from askagain.model.reading import InputFile
from askagain.model.study import Brand, Filters, Period, ReportChoices, SourceRole
from askagain.model.table import Missing
from askagain.study.file import read_study
from askagain.words import sentence
from askagain.workspace import Workspace
from askagain.workspace.exports import EXPORTS
from askagain.workspace.report import report_of
from reports import Page, report, small

PNG = b"\x89PNG\r\n\x1a\n....IEND...."
CASES = Path(__file__).parents[2] / "cases" / "counting"
WHOLE = ReportChoices(left_out=())
SHOWN = {"measure": "rbo"}
ANALYSTS_WORDS = re.compile(
    r"\b(runs?|cells?|windows?|arms?|jaccard|intervals?|roster|non-comparable|version log|"
    r"the target|unbranded|controls?|margin|gates?)\b|\b[a-z]+_[a-z_]+\b|=|\d\.\d+%",
    re.IGNORECASE,
)


@cache
def example():
    files, study = synthetic_study()
    return Workspace(), files, replace(study, settings=replace(study.settings, resamples=100))


def opened(**changes):
    space, files, study = example()
    return space.open(files, replace(study, **changes))


def narrowed():
    return opened(
        period=Period(date(2026, 3, 23), date(2026, 4, 12)),
        filters=Filters(engines=("ChatGPT", "Perplexity"), topic=("tax", "trades", "payments")),
        report=WHOLE,
    )


def pc(share):
    return f"{math.floor(share * 100 + 0.5 + 1e-9)}%"


def rows(result, name):
    return list(result.tables[name].rows())


def test_each_figure_of_the_overview_is_the_screens():
    space = narrowed()
    page, screen = report(space, SHOWN), space.result("overview")
    assert sentence(screen.summary[0]) in page.front
    standing = {(r["engine"], r["brand"]): r for r in rows(screen, "standing")}
    (_, *engines), *brands = page.tables["standing"]
    assert len(brands) == 7 and engines == ["ChatGPT", "Perplexity"]
    for brand, *cells in brands:
        assert cells == [
            f"{pc(r['mention_rate'])} was {pc(r['previous_rate'])}"
            for r in (standing[engine, brand] for engine in engines)
        ]
    for r in (standing[engine, "Tallyvane"] for engine in engines):
        assert (
            f"{pc(r['mention_rate'])} of answers name it likely {pc(r['fixed_low'])} to "
            f"{pc(r['fixed_high'])} {r['mention_runs']} answers"
        ) in page.front
    groups = {(r["engine"], r["group"]): pc(r["mention_rate"]) for r in rows(screen, "groups")}
    for topic, *cells, _ in page.tables[None][1:4]:
        assert [cell.rstrip("*▲▼ ") for cell in cells] == [groups[one, topic] for one in engines]
    steps = rows(screen, "steps")
    assert len(steps) > 3 and all(r["evidence"] in page.sections["actions"] for r in steps)
    assert [r["advice"] in page.front for r in steps[:4]] == [True, True, True, False]


def test_each_figure_of_the_sources_the_week_and_the_trial_is_the_screens():
    space = narrowed()
    page, sources = report(space, SHOWN), space.result("sources")
    for name in ("to_pursue", "own_pages"):
        # The screen has a row for each engine.
        first = page.tables[name][1]
        cited = sum(r["cited"] for r in rows(sources, name) if r["page"] == first[0])
        assert str(cited) in first[1:3]

    cells = rows(space.result("report"), "cells")
    assert {str(r["window_start"]) for r in cells} == {"2026-03-23", "2026-03-30", "2026-04-06"}
    cells.sort(key=lambda r: (r["prompt"], r["engine"]))
    assert [[row[0], *row[2:4], row[9]] for row in page.tables["cells"][1:] if row[1:]] == [
        [
            r["engine"],
            f"{r['valid']}/{r['runs']}",
            f"{r['mentions']}/{r['mention_runs']} ({pc(r['mention_rate'])}) "
            f"{pc(r['mention_low'])[:-1]}–{pc(r['mention_high'])[:-1]}",
            r["version"],
        ]
        for r in cells
    ]

    assert "trial-results" not in page.tables  # it ends after this period
    space.open(
        space.loaded.files,
        replace(space.loaded.study, period=Period(preset="all")),
    )
    page, trial = report(space, SHOWN), rows(space.result("trial"), "results")
    for printed, row in zip(page.tables["trial-results"][1:], trial, strict=True):
        assert printed[1].startswith(
            f"{pc(row['targets_before'])}, then {pc(row['targets_after'])}"
        )
        effect = "+{} (+{} to +{})".format(*(pc(row[k])[:-1] for k in ("effect", "low", "high")))
        assert printed[3] == (effect if row["verdict"] == "positive" else "–")
    assert "ignores the period and the filters" in page.sections["trial"]
    assert "Topic: tax" in page.front


def test_each_figure_in_the_workbook_is_the_screens():
    space = narrowed()
    book = load_workbook(
        io.BytesIO(EXPORTS["workbook"].write(space, SHOWN, silent)), read_only=True
    )
    screens = {"overview": {}, "sources": {}, "agreement": {"measure": "rbo"}}
    compared = 0
    for view, focus in (screens | {"report": {}}).items():
        for table in filter(None, map(space.result(view, focus).tables.get, SHEETS[view])):
            _, *lines = book[SHEETS[view][table.name].name].values
            for line, row in zip(lines, table.rows(), strict=True):
                for cell, value in zip(line, row.values(), strict=False):
                    if isinstance(value, int | float | Missing):
                        expected = None if isinstance(value, Missing) else value
                        assert cell == expected or math.isclose(cell, expected, abs_tol=1e-9)
                        compared += 1
    assert compared > 1000
    method = {line[:2] for line in book["Method"].values}
    assert {("measure", "rbo"), ("filter_engines", "ChatGPT, Perplexity")} <= method
    assert ("period_start", "2026-03-23") in method


def test_a_filtered_public_export_says_that_it_is_a_subset():
    public = EXPORTS["public"].write(narrowed(), SHOWN, silent).decode()
    assert "This is a subset" in public and "The trial ignores the filters" in public
    assert "measure,rbo" in public and not re.search("ChatGPT|tax|trades", public)
    plain = small("prompt,brands\np,A\np,B")
    assert b"subset" not in EXPORTS["public"].write(plain, {}, silent)


def test_no_analysts_word_stands_before_the_closing_note():
    pages = [report(narrowed(), SHOWN), report(opened(report=WHOLE))]
    assert list(pages[1].sections) == [
        *(
            "front",
            "contests",
            "said",
            "changes",
            "sources",
            "traffic",
            "actions",
            "trial",
            "closing",
            "table",
        )
    ]
    for page in pages:
        assert ANALYSTS_WORDS.findall(page.body) == []
    assert "invented-g2" in pages[1].sections["table"]


def test_the_analysts_choices_are_printed_as_text():
    attack = '</style><img src="https://elsewhere.example/a.png"><script>x</script>"; }'
    quotes = offered_quotes(opened().loaded.filtered, "plumber gemini")
    quote = next(one for one in quotes if "Tallyvane" in one.coded.brands)
    choices = ReportChoices(
        agency=attack,
        headline=attack,
        added={"mine": attack},
        comment=f"First line.\n{attack}",
        logo=f'data:image/svg+xml" onload="x;base64,{base64.b64encode(PNG).decode()}',
        left_out=("sources", "table"),
        reworded={"crawler:PerplexityBot": f"Open the door. {attack}"},
        dropped=("page:toolpicks.example/best/tax",),
        quotes=(quote.id, "gone"),
    )
    page = report(opened(report=choices, title=attack))
    assert page.sections["front"].count(attack) >= 6  # the agency twice
    assert "Open the door." in page.sections["actions"]
    assert "toolpicks" not in page.body
    assert {"sources", "table"}.isdisjoint(page.sections)
    assert quote.lines()[0].pieces[0] in page.sections["quotes"] and "<mark>" in page.html
    assert "script" not in [tag for tag, _ in page.tags] and "url(" not in page.html
    sourced = [given for _, given in page.tags if {"src", "href", "onload"} & given.keys()]
    assert sourced == [
        {"src": f"data:image/png;base64,{base64.b64encode(PNG).decode()}", "alt": "Logo"}
    ]


def test_dropping_every_action_does_not_claim_that_there_is_none():
    page = report(opened(report=ReportChoices(left_out=("actions",))))
    assert "What to do first" not in page.body and "What to do next" not in page.body


DATED = "prompt,date,brands\n" + "p,2026-03-02,A|B\np,2026-03-02,B\nq,2026-03-03,A\n" * 2
UNDATED = "prompt,brands\np,A|B\np,B\nq,A\n"


@pytest.mark.parametrize(
    ("text", "target", "sections", "words"),
    [
        (DATED, "A", "contests closing", "It is too early to show a change."),
        (UNDATED, "A", "contests closing", "The answers have no dates"),
        (UNDATED, None, "contests closing", "A is named most"),
        (DATED, None, "contests closing", "A is named most"),
        (DATED, "Z", "contests closing", "No answer names Z"),
    ],
)
def test_a_thin_study_prints_only_what_it_can_say(text, target, sections, words):
    page = report(small(text, target=target, brands=(Brand("A"), Brand("B"))))
    assert [name for name in page.sections if name != "actions"] == ["front", *sections.split()]
    assert words in page.sections["front"] and "<svg" not in page.html
    assert ANALYSTS_WORDS.findall(page.body) == []


def test_runs_without_brands_still_get_a_report():
    page = report(small("prompt,citations\np,https://a.example/1\np,https://a.example/2\n"))
    assert "a.example" in page.html


def test_a_period_without_answers_is_refused():
    space = small(DATED, target="A", period=Period(date(2025, 1, 1), date(2025, 1, 7)))
    with pytest.raises(InputError, match="No run in this period"):
        report(space)


def test_the_command_takes_a_week_by_any_of_its_days(tmp_path, capsys):
    runs, out = tmp_path / "runs.csv", tmp_path / "report.html"
    runs.write_text(DATED + "p,2026-03-09,A\nq,2026-03-10,B\n")
    command = ["export", "report", str(runs), "--target", "A", "-o", str(out), "--week"]
    assert main([*command, "2026-03-04"]) == 0
    assert "2 March to 3 March 2026 · 6 answers to 2 prompts" in out.read_text(encoding="utf-8")
    assert main([*command, "2026-04-01"]) == 2
    assert "No run is in the week of 1 April 2026" in capsys.readouterr().err


def test_the_full_table_gives_no_overlap_of_sources_where_none_is_cited():
    rows = ["p1,1,Acme,a.example", "p1,2,Acme,a.example", "p2,1,Acme,", "p2,2,Birch,"]
    text = "date,prompt,run,brands,citations\n" + "".join(f"2026-03-02,{row}\n" for row in rows)
    space = small(text, target="Acme", report=WHOLE)
    head, _, cited, _, silent_row = Page(report_of(space, silent).file).tables["cells"]
    overlap = head.index("Source Jaccard")
    assert (cited[overlap], silent_row[overlap]) == ("1.00", "–")
    assert "Access" not in head


def test_the_report_says_what_its_counts_leave_out():
    rows = (
        "prompt,run,brands,answer,citations\n"
        "Best app?,1,Wren,Wren or Quillo.,https://news.example/a|https://picks.example/b\n"
        "Best app?,2,Quillo,Quillo.,\nBest app?,3,Quillo,Quillo.,\n"
    )

    def words(*sources):
        brands = (Brand("Quillo"), Brand("Wren", domains=("wren.example",)))
        settled = {"list_against_text": True}
        space = small(
            rows, target="Quillo", brands=brands, sources=sources, confirmed=settled, report=WHOLE
        )
        return " ".join(report(space).sections.values())

    plain = words()
    assert "Third party cited" not in plain
    assert "Brands come from a list supplied with each answer" in plain
    assert "Two answers that both cite nothing score 1." in plain
    roles = [SourceRole(f"{site}.example", "mentions") for site in ("news", "picks")]
    assert "“Third party cited” leaves out sites that have not been classified" in words(roles[0])
    assert "Third party cited" in words(*roles) and "may be too low" not in words(*roles)


def case(name):
    study = read_study((CASES / "study.json").read_bytes())
    return report(Workspace().open([InputFile(name, (CASES / name).read_bytes())], study))


def test_page_one_tells_a_change_of_model_and_both_rates():
    page = case("new-model.csv")
    assert "47% of answers name it" in page.front
    assert "New model from 23 March, not yet counted: 5% of 20 answers" in page.front
    assert "These figures are for m-1" in page.sections["closing"]


@pytest.mark.parametrize(
    ("name", "words"),
    [("no-links.csv", "cite its site"), ("recommended-blank.csv", "of mentions")],
)
def test_a_card_leaves_out_what_was_not_captured(name, words):
    assert re.findall(rf"(\d+)% {words}", case(name).front) == ["100"]


def test_the_report_is_the_same_from_every_screen():
    space = narrowed()
    assert report(space, {"window_start": "2026-03-02", **SHOWN}).html == report(space).html
