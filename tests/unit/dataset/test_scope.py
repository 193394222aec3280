import random
from datetime import date, timedelta

import pytest

from askagain.dataset.filters import filters_in_force
from askagain.dataset.scope import period_before, period_of, scope_of
from askagain.model.study import Filters, Period, Study
from askagain.views.runs import entries_behind
from builders import coded, dataset

MONDAY = date(2026, 3, 2)


def day(number):
    return MONDAY + timedelta(number)


def daily(days, prompts=4, **fields):
    return [coded("A", f"p{p}", time=day(d), **fields) for d in days for p in range(prompts)]


def test_the_period_is_the_last_four_weeks_unless_chosen_and_a_date_filter_cuts_it():
    runs = daily(range(38))
    assert period_of(dataset(runs)) == (day(14), day(41))
    assert period_of(dataset(runs, period=Period(day(7)))) == (day(7), day(37))
    assert period_of(dataset(runs, filters=Filters(start=day(30)))) == (day(30), day(41))
    assert period_of(dataset([coded("A")])) is None
    assert period_before(period_of(dataset(runs))) == (day(-14), day(13))


@pytest.mark.parametrize(
    ("days", "prompts", "leading"), [(1, 1, 1), (2, 4, 1), (3, 4, 2), (3, 2, 2), (5, 1, 1)]
)
def test_a_newer_version_leads_with_three_runs_a_prompt_on_half_the_prompts(days, prompts, leading):
    data = dataset(daily(range(7), model="old") + daily(range(7, 7 + days), prompts, model="new"))
    scope = scope_of(data, period_of(data))
    assert [one.version for one in scope.leading] == [leading]
    assert [one.version for one in scope.other_versions] == [3 - leading]


@pytest.mark.parametrize("seed", range(10))
def test_a_sample_opens_exactly_its_own_runs(seed):
    rng = random.Random(seed)
    runs = [
        coded(
            "A",
            f"p{rng.randrange(3)}",
            f"e{rng.randrange(2)}",
            number,
            time=day(when := rng.randrange(40)),
            model="ab"[when > 30],
            prompt_text="xy"[when > rng.choice((20, 34))],
            status=rng.choice(["ok", "ok", "timeout"]),
        )
        for number in range(90)
    ]
    data = dataset(runs)
    scope = scope_of(data, period_of(data))
    assert scope.leading
    for sample in scope.leading + scope.other_versions:
        opened = [entry.coded.run.key for entry in entries_behind(data, sample.focus)]
        assert sorted(opened) == sorted(one.run.key for one in sample.valid)


def test_a_filter_takes_one_value_or_several_and_the_dates_can_be_lifted_alone():
    data = dataset(daily(range(10)))
    assert len(data.filtered(Filters(prompt="p1")).entries) == 10
    cut = data.filtered(Filters(prompt=("p1", "p2"), start=day(7)))
    assert (len(cut.entries), len(cut.on_all_days.entries)) == (6, 20)


def test_each_filter_has_words_and_an_edit_that_lifts_only_it():
    filters = Filters(topic=("tax", "price"), start=day(2), end=day(13))
    assert [
        (one.label, one.edit["filters"]) for one in filters_in_force(Study(filters=filters))
    ] == [
        ("Topic: tax", {"topic": ("price",)}),
        ("Topic: price", {"topic": ("tax",)}),
        ("From 4 March 2026, which cuts a week short", {"start": None}),
        ("To 15 March 2026", {"end": None}),
    ]
