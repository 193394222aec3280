"""Lasting shifts of a dataset, and what a reader is told of them."""

from datetime import date, timedelta

import pytest

from askagain.dataset.windows import Window
from askagain.model.study import Brand, Filters
from askagain.views.overview.notices import later_answers
from askagain.views.overview.picture import Picture
from askagain.views.overview.view import overview
from askagain.views.report.shifts import lasting_shifts
from askagain.views.report.view import report
from askagain.views.runs import entries_behind
from builders import coded, dataset


def day(offset):
    """Day 0 is a Monday."""
    return date(2026, 3, 2) + timedelta(offset)


def week(number):
    return Window(day(7 * number), day(7 * number + 6))


def weekly(hits_by_week, prompts=12, first=0, **fields):
    """Ten runs of each prompt, each Tuesday."""
    return [
        coded("A" * (n < hits), f"p{prompt}", run=n, time=day(7 * number + 1), **fields)
        for number, hits in enumerate(hits_by_week, first)
        for prompt in range(prompts)
        for n in range(10)
    ]


def shift_of(runs, number):
    [shift] = lasting_shifts(dataset(runs, target="A"), week(number))
    return shift


def test_a_lasting_rise_is_told_with_its_days_and_counts_and_opens_its_runs():
    data = dataset(weekly([2, 2, 2, 6, 6]), target="A")
    [shift] = lasting_shifts(data, week(4))
    assert (shift.verdict, shift.label) == ("lasting", "Up 40 points since about 23 March")
    assert shift.sentence == (
        "On e1, A has been named more often since about 23 March: up about 40 points (likely 29 to "
        "51). On the same 12 prompts it went from 20% (360 answers, 3 March to 17 March 2026) to "
        "60% (240 answers, 24 March to 31 March 2026)."
    )
    assert len(entries_behind(data, shift.runs)) == 240


@pytest.mark.parametrize(
    ("number", "verdict", "words"),
    [
        (0, "untested", "one week of answers"),
        (2, "none", "would probably have shown"),
        (3, "new", "less often in the week of 23 March"),
        (4, "passing", "the week of 23 March stands out"),
    ],
)
def test_a_one_week_dip_is_never_called_lasting(number, verdict, words):
    shift = shift_of(weekly([8, 8, 8, 1, 8]), number)
    assert shift.verdict == verdict and words in shift.sentence


def test_one_odd_week_does_not_hide_an_earlier_shift():
    shift = shift_of(weekly([1, 1, 1, 5, 5, 5, 10, 5]), 7)
    assert (shift.verdict, shift.since) == ("lasting", day(21))


def test_three_prompts_are_too_few():
    assert "too few prompts" in shift_of(weekly([0, 10], prompts=3), 1).sentence


def test_only_the_last_thirteen_weeks_are_searched():
    runs = weekly([0] + [9] * 13, prompts=6)
    assert shift_of(runs, 12).claimed and not shift_of(runs, 13).claimed


def test_no_shift_spans_two_models():
    shift = shift_of(weekly([1, 1], model="old") + weekly([9, 9], first=2, model="new"), 3)
    assert not shift.claimed and "before 17 March were measured in another way" in shift.sentence


def test_a_stray_run_of_a_new_model_hides_nothing():
    stray = coded("", "p1", run=99, time=day(26), model="new")
    shift = shift_of([*weekly([2, 2, 7, 7], model="old"), stray], 3)
    assert shift.verdict == "lasting" and "another way" not in shift.sentence


def test_a_reworded_prompt_is_not_compared_with_its_old_wording():
    runs = weekly([0, 0], prompt_text="Best CMR?") + weekly(
        [9, 9], first=2, prompt_text="Best CRM?"
    )
    assert not shift_of(runs, 3).claimed


def test_a_date_filter_keeps_earlier_weeks_and_hides_later_days():
    filters = Filters(start=day(21), end=day(28))
    data = dataset(weekly([2, 2, 7, 7, 0]), target="A", filters=filters).filtered(filters)
    [shift] = lasting_shifts(data, week(4), versions={"e1": 1})
    assert (shift.since, shift.split.change) == (day(14), pytest.approx(0.5))


def test_citations_are_searched_apart_and_only_where_a_site_is_declared():
    runs = weekly([5, 5], cites=[]) + weekly([5, 5], first=2, cites=[("a.example/x", "A")])
    data = dataset(runs, target="A", brands=(Brand("A", domains=("a.example",)),))
    [cited], [named] = (lasting_shifts(data, week(3), one) for one in ("own_citation", "mention"))
    assert "A's own site has been cited more often" in cited.sentence and not named.claimed
    assert lasting_shifts(dataset(runs, target="A"), week(3), "own_citation") == []


def test_a_dip_that_has_ended_is_not_told_as_a_plain_gain():
    shift = shift_of(weekly([5, 5, 0, 0, 0, 0, 5, 5, 5, 5, 5, 5]), 11)
    assert shift.label == "Up 33 points since about 13 April, after a fall"
    assert "not level: it had fallen from 50% to 0% at about 16 March." in shift.sentence


def test_answers_of_a_newer_model_that_do_not_lead_yet_are_mentioned():
    runs = [*weekly([5, 5, 5], model="old"), *weekly([0], prompts=2, first=3, model="new")]
    data = dataset(runs, target="A")
    [shift] = lasting_shifts(data, Window(day(0), day(27)))
    assert "Answers from 24 March on were measured in another way" in shift.sentence
    [caution] = later_answers(Picture(data))
    assert "24 March 2026" in caution and caution.endswith("A is named in 0 of those 20.")


def test_a_change_of_prompts_is_said_beside_the_chart():
    def warnings(runs):
        blocks = report(dataset(runs, target="A"), {}).blocks
        return [block.text for block in blocks if block.name == "other_prompts"]

    [words] = warnings([*weekly([5, 5], prompts=8), *weekly([5, 5], first=2)])
    assert words.startswith("The prompts answered on e1 change at 16 March,")
    assert not warnings([*weekly([5, 5], prompts=11), *weekly([5, 5], first=2)])


def test_a_finding_gives_the_days_of_its_own_engine_and_prompts():
    retired = [coded("B", "old", run=n, time=day(1)) for n in range(3)]
    runs = [*weekly([5, 5, 5]), *retired, *weekly([5], engine="e2")]
    said = " ".join(overview(dataset(runs, target="A", brands=(Brand("B"),)), {}).summary)
    assert "(e2 only on 3 March)" in said
    assert "none of 3 answers and B in 3 (3 March 2026)" in said
