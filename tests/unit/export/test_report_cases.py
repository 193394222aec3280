"""What went wrong when an agency made its clients' reports, each with what is right."""

import json
import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from askagain.analysis.unsettled import study_advice
from askagain.cli import main
from askagain.dataset.writing import last_writing
from askagain.export.client.quotes import offered_quotes
from askagain.model.reading import InputFile
from askagain.model.study import Brand, FileOptions, Filters, Period, ReportChoices, Study
from askagain.study.file import read_study, write_study
from askagain.words import sentence
from askagain.workspace import Workspace
from reports import report, small

MONDAY = date(2026, 3, 2)
STUDY = {"target": "Quillo", "brands": (Brand("Quillo"), Brand("Wren"))}
PAGES = "https://picks.example/best|https://picks.example/more|https://reddit.com/r/apps/1"


def week(number, prompts=range(20)):
    """Quillo is named for prompts 0 to 3 and 16 to 19, and Wren for all."""
    day = MONDAY + timedelta(7 * number)
    lines = [
        f"Best app for {p} people?,{'small' if p < 5 else 'large'},{day},"
        + ("Quillo|Wren," if p % 16 < 4 else f"Wren,{PAGES}")
        for p in prompts
    ]
    text = "\n".join(["prompt,topic,date,brands,citations", *lines])
    return InputFile(f"week-{number}.csv", text.encode())


def opened(*files, **study):
    return Workspace().open(files, Study(**STUDY | study))


WRITING = ReportChoices(
    headline="Our headline",
    comment="Our remark",
    reworded={"page:picks.example/best": "Our wording"},
    added={"mine": "Our step"},
)
WRITTEN = ["Our headline", "Our remark", "Our wording", "Our step"]


def printed(space):
    front = report(space).front
    return [words for words in WRITTEN if words in front]


@pytest.mark.parametrize("preset", ["four_weeks", "week", "all"])
def test_what_is_written_stays_with_its_period(preset):
    first = opened(week(0), report=WRITING, period=Period(preset=preset))
    saved = read_study(write_study(first.loaded.study))
    assert printed(first) == printed(Workspace().open([week(0)], saved)) == WRITTEN

    later = Workspace().open([week(0), week(1)], saved)
    assert printed(later) == []
    assert last_writing(later.loaded.filtered).comment == "Our remark"

    [kept] = later.loaded.study.report.written
    back = replace(later.loaded.study, period=Period(kept.start, kept.end))
    assert printed(Workspace().open([week(0), week(1)], back)) == WRITTEN


def test_what_is_written_stays_with_its_target():
    saved = opened(week(0), report=WRITING).loaded.study
    other = Workspace().open([week(0)], replace(saved, target="Wren"))
    assert printed(other) == [] and last_writing(other.loaded.filtered) is None


def test_the_text_of_a_format_2_study_goes_with_the_period_that_it_opens_on():
    old = json.dumps({"format": 2, "target": "Quillo", "report": {"comment": "Our remark"}})
    space = Workspace().open([week(0)], read_study(old))
    assert printed(space) == ["Our remark"]
    assert printed(Workspace().open([week(0), week(1)], space.loaded.study)) == []


def test_a_fixed_week_says_that_newer_answers_lie_outside_it(tmp_path, capsys):
    space = opened(week(0), week(1), period=Period(MONDAY, MONDAY + timedelta(6)))
    [notice] = [one for one in space.result("overview").caveats if one.kind == "caveat.newer"]
    assert (notice.tone, notice.actions[0].edit["period"]["preset"]) == ("warning", "week")
    assert sentence(notice) == "20 answers are newer than this period, and left out."
    assert "newer" not in report(space).html

    for file in space.loaded.files:
        (tmp_path / file.name).write_bytes(file.data)
    (tmp_path / "study.json").write_bytes(write_study(space.loaded.study))
    files, out = map(str, sorted(tmp_path.iterdir())), str(tmp_path / "report.html")
    assert main(["export", "report", *files, "-o", out]) == 0
    assert "20 answers are newer" in capsys.readouterr().err


def test_a_choice_of_prompts_is_called_flattering_only_where_it_is():
    def front(**filters):
        return report(opened(week(0), filters=Filters(**filters))).front

    named = tuple(f"Best app for {p} people?" for p in (0, 1, 2, 3, 16, 17, 18, 19))
    assert "flatters" not in front(topic=("large",)) and "flatters" in front(prompt=named)


@pytest.mark.parametrize("left_out", [(), ("sources",)])
def test_a_dropped_page_and_its_site_are_gone_in_any_period(left_out):
    assert "picks.example/best" in report(opened(week(0))).front
    choices = ReportChoices(dropped=("page:picks.example/best",), left_out=("table", *left_out))
    for files in ([week(0)], [week(0), week(1)]):
        page = report(opened(*files, report=choices))
        assert "picks.example" not in page.html and "reddit.com/r/apps/1" in page.front


def test_a_part_week_is_compared_like_with_like():
    front = report(opened(week(0), week(1, range(5)), period=Period(preset="week"))).front
    assert "15 of the previous period's 20 prompts have no answer" in front
    assert "80% of answers name it" in front and "Previous period: 80%" in front
    assert "40%" not in front and "Up " not in front


def test_lost_prompts_of_the_targets_own_market_come_first():
    rows = ["Best app?,1,Quillo|Wren", "Best app?,2,Wren", "Best app?,3,Wren"]
    rows += [f"Best pan number {p}?,{run},Skillet" for p in range(6) for run in (1, 2, 3)]
    brands = (*STUDY["brands"], Brand("Skillet"))
    space = small("\n".join(["prompt,run,brands", *rows]), target="Quillo", brands=brands)
    assert space.result("overview").tables["losses"].row(0)["prompt"] == "Best app?"
    assert "Best app?" in report(space).front and "Best pan" not in report(space).html


@pytest.mark.parametrize("joint", ["\n", " "])
def test_a_quoted_answer_keeps_its_list(joint):
    answer = joint.join(["Two stand out:", "1. **Quillo** is quick.", "2. **Wren** is cheap."])
    text = f'prompt,answer\nBest app?,"{answer}"\n'
    [quote] = offered_quotes(small(text, **STUDY).loaded.filtered, "")
    page = report(small(text, **STUDY, report=ReportChoices(quotes=(quote.id,))))
    block = re.search("<blockquote>(.*)</blockquote>", page.html, re.DOTALL)[1]
    lines = [" ".join(re.sub("<[^>]+>", " ", one).split()) for one in block.split("</p>")[:-1]]
    assert lines == ["Two stand out:", "1. Quillo is quick.", "2. Wren is cheap."]


def test_a_tie_is_no_win():
    text = "prompt,brands\nTied one?,Quillo|Wren\nLost one?,Wren\n"
    assert "Prompts that Quillo wins" not in report(small(text, **STUDY)).body
    contests = report(small(f"{text}Won one?,Quillo\n", **STUDY)).sections["contests"]
    wins = contests.partition("Prompts that Quillo wins")[2]
    assert "Won one?" in wins and "Tied one?" not in contests


def test_prompts_that_its_rivals_win_are_not_called_another_market():
    rows = [
        "Best app?,Quillo|Wren",
        *(f"Best app number {p}?,{'Wren' * (p % 2)}" for p in range(8)),
    ]
    front = report(small("\n".join(["prompt,brands", *rows]), **STUDY)).front
    assert "seldom" not in front and "Best app number" in front


def test_a_card_gives_its_days_where_they_are_only_some_of_the_periods():
    rows = [f"Best app?,North,2026-03-{day:02},Quillo" for day in range(1, 32)]
    rows += [f"Best app?,South,2026-03-{day:02},Quillo" for day in (1, 2, 3, 4)]
    text = "\n".join(["prompt,engine,date,brands", *rows])
    front = report(small(text, **STUDY, period=Period(preset="month"))).front
    assert "March 2026 · 35 answers" in front and front.count(" only") == 1
    assert "4 answers 1 Mar to 4 Mar only" in front


def test_a_column_of_ids_never_makes_the_grid_by_itself():
    rows = [f"Best app {at % 4}?,c{at},{('North', 'South')[at % 2]},Quillo" for at in range(24)]
    text = "\n".join(["prompt,check,region,brands", *rows])
    files = {"runs.csv": FileOptions(uses={"check": "segment"})}
    space = small(text, **STUDY, files=files)
    assert space.loaded.filtered.facts.segment_names == ["check", "region"]
    assert space.result("overview").method["grouped_by"] == "region"


def test_advice_to_the_analyst_never_prints():
    text = "answer\n" + "Most people choose Quillo or Oxbill. Both are fine.\n" * 4
    space = small(text, **STUDY)
    assert study_advice(space.loaded.filtered)[1].values["brand"] == "Oxbill"
    assert "Oxbill" not in report(space).html and "Ask each prompt" not in report(space).html
