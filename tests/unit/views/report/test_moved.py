"""What moved between before and after, against counts made by hand."""

from datetime import date, timedelta

import pytest

from askagain.model.result import Notice
from askagain.model.study import Brand, Filters, Prompt
from askagain.views.report.moved import moved
from askagain.views.report.view import report
from askagain.views.runs import entries_behind
from builders import coded, dataset

START = date(2026, 3, 2)
STUDY = {
    "target": "A",
    "brands": (Brand("A"), Brand("B"), Brand("C")),
    "roster": tuple(
        Prompt(f"p{at}", f"Ask {at}?", topic=("tax", "pay")[at % 2]) for at in range(8)
    ),
}


def run(prompt, offset):
    """From day 14 A gains, most on p0, B goes, the cited page changes, and two brands come."""
    later = offset >= 14
    named = later and offset % 7 < (7 if prompt == 0 else 4)
    answer = "Try:\n1. **Oxbill** is new." if later else "Try an Oxbills or a FoxOxbill."
    return coded(
        "A" * named + ("CZ" if later else "BC"),
        f"p{prompt}",
        time=START + timedelta(offset),
        cites=["new.example/a" if later else "old.example/b", "both.example/c"],
        answer=answer,
    )


def data_of(days=28, **study):
    runs = [run(prompt, offset) for prompt in range(8) for offset in range(days)]
    return dataset(runs, **STUDY, **study).filtered(study.get("filters", Filters()))


def values(result, table, *keys):
    return [tuple(row[key] for key in keys) for row in result.tables[table].rows()]


def test_the_largest_moves_come_first():
    result = moved(data_of(), {})
    assert values(result, "prompts", "prompt", "hits_after", "runs_after")[:2] == [
        ("p0", 14, 14),
        ("p1", 8, 14),
    ]
    assert values(result, "topics", "topic", "change") == [
        ("tax", pytest.approx(19 / 28)),
        ("pay", pytest.approx(4 / 7)),
    ]
    assert values(result, "rivals", "brand", "change") == [("B", -1), ("C", 0)]
    assert values(result, "sources", "page", "movement") == [
        ("new.example/a", "gained"),
        ("old.example/b", "lost"),
    ]
    assert values(result, "untracked", "brand", "hits_before", "hits_after") == [
        ("Oxbill", 0, 112),
        ("Z", 0, 112),
    ]


@pytest.mark.parametrize("filters", [Filters(), Filters(start=START + timedelta(21))])
def test_each_row_opens_the_runs_that_it_counts(filters):
    data = data_of(filters=filters)
    tables = moved(data, {}).tables
    counted = dict.fromkeys(("prompts", "topics", "rivals"), ("runs_before", "runs_after"))
    counted |= {"sources": ("cited",), "untracked": ("hits_before", "hits_after")}
    for name, keys in counted.items():
        assert len(tables[name])
        for at, row in enumerate(tables[name].rows()):
            opened = entries_behind(data, tables[name].link.focus_at(at))
            assert len(opened) == sum(row[key] for key in keys)


def test_the_report_says_what_moved_with_a_shift():
    said = " ".join(one.text for one in report(data_of(), {}).blocks if isinstance(one, Notice))
    assert "largest for “Ask 0?” (from 0% to 100%)" in said and "B fell from 100% to 0%" in said
    assert "Newly cited: new.example/a. No longer cited: old.example/b." in said


def test_without_a_shift_the_latest_weeks_are_described():
    result = moved(data_of(14), {})
    assert "9 March to 15 March 2026 against 2 March to 8 March 2026" in result.summary[0]
    assert not len(result.tables["sources"]) and not len(result.tables["untracked"])
    assert moved(data_of(7), {}).needs
