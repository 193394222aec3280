"""Every figure of the Overview, worked out again from the runs that it opens."""

import re
from statistics import fmean

import pytest

from askagain.bridge.paging import row_focus
from askagain.model.chart import Chart
from askagain.model.result import Notice
from askagain.views.overview.picture import Picture
from askagain.views.overview.view import overview
from askagain.views.runs import entries_behind
from askagain.views.sources.pages import first_to_pursue, pages_to_pursue
from markets import BRANDS, random_market


@pytest.fixture(scope="module", params=range(12))
def market(request):
    data = random_market(request.param)
    return data, overview(data, {})


def opened(data, focus):
    return [entry.coded for entry in entries_behind(data, focus)]


def rows_with_runs(market, name):
    data, result = market
    table = result.tables[name]
    assert len(table)
    return [(row, opened(data, row_focus(table, at))) for at, row in enumerate(table.rows())]


def mean_over_prompts(runs, value):
    prompts = {one.run.prompt for one in runs}
    return fmean(fmean(value(one) for one in runs if one.run.prompt == p) for p in prompts)


def rate(runs, brand):
    return mean_over_prompts(runs, lambda one: brand in one.brands)


def test_shares_of_voice_add_up_to_one_and_ranks_follow_the_rates(market):
    rows = list(market[1].tables["standing"].rows())
    for engine in ("e1", "e2"):
        own = [row for row in rows if row["engine"] == engine]
        assert sorted(row["brand"] for row in own) == list(BRANDS)
        assert sum(row["share_of_voice"] for row in own) == pytest.approx(1)
        for row in own:
            above = [one for one in own if one["mention_rate"] > row["mention_rate"] + 1e-9]
            assert row["rank"] == 1 + len(above)


def test_a_standing_opens_its_runs(market):
    for row, runs in rows_with_runs(market, "standing"):
        brand = row["brand"]
        assert len({(one.run.engine, one.run.model, one.run.status) for one in runs}) == 1
        assert all(one.run.prompt != "p0" and str(one.run.time) >= "2026-03-16" for one in runs)
        assert (len(runs), rate(runs, brand)) == pytest.approx(
            (row["mention_runs"], row["mention_rate"])
        )
        orders = [[name for (name,) in one.ranking] for one in runs if one.ranking]
        places = [order.index(brand) + 1 for order in orders if brand in order]
        assert (row["ranked_runs"], row["placed_runs"]) == (len(orders), len(places))
        if places:
            found = (fmean(places), places.count(1), sum(place <= 3 for place in places))
            rates = (row["first_rate"] * len(orders), row["top3_rate"] * len(orders))
            assert (row["mean_position"], *rates) == pytest.approx(found)


def test_a_lead_opens_the_runs_that_could_observe_both(market):
    for row, runs in rows_with_runs(market, "rivals"):
        assert len(runs) == row["runs"]
        assert row["lead"] == pytest.approx(rate(runs, "A") - rate(runs, row["rival"]))
        assert row["side"] == (
            "ahead" if row["high"] < 0 else "behind" if row["low"] > 0 else "level"
        )


def test_every_prompt_with_a_rival_in_front_is_a_loss(market):
    rates = {}
    for row, runs in rows_with_runs(market, "standing"):
        for prompt in {one.run.prompt for one in runs}:
            own = [one for one in runs if one.run.prompt == prompt]
            rates.setdefault((prompt, row["engine"]), {})[row["brand"]] = rate(own, row["brand"])
    gaps = {key: max(own.values()) - own["A"] for key, own in rates.items() if "A" in own}
    losses = rows_with_runs(market, "losses")
    found = {(row["prompt"], row["engine"]): row["gap"] for row, _ in losses}
    assert found == pytest.approx({key: gap for key, gap in gaps.items() if gap})
    assert [round(gap, 9) for gap in found.values()] == sorted(
        [round(gap, 9) for gap in found.values()], reverse=True
    )
    for row, runs in losses:
        own = rates[row["prompt"], row["engine"]]
        assert own[row["winner"]] == max(own.values())
        hits = sum("A" in one.brands for one in runs)
        assert (row["mention_hits"], row["mention_runs"]) == (hits, len(runs))


def test_a_group_opens_its_runs_whatever_the_case_of_its_name(market):
    for row, runs in rows_with_runs(market, "groups"):
        assert (len(runs), rate(runs, "A")) == pytest.approx(
            (row["mention_runs"], row["mention_rate"])
        )
    assert {name.lower() for name in market[1].tables["groups"].data["group"]} == {"tax", "pay"}


def test_each_mark_opens_the_runs_that_give_its_value(market):
    data, result = market
    charts = [block for block in result.blocks if isinstance(block, Chart)]
    assert len(charts) == 2
    for point in (point for chart in charts for point in chart.points):
        runs = opened(data, point.runs)
        assert point.value == (pytest.approx(rate(runs, point.label[-1])) if runs else None)


def test_each_finding_and_step_states_how_many_runs_it_opens(market):
    data, result = market
    said = {text: runs for text, runs in result.behind.items() if "lasting change" not in text}
    said |= {b.text: b.runs for b in result.blocks if isinstance(b, Notice) and b.runs}
    assert 3 <= len(result.summary) <= 5 and set(result.summary) == set(result.behind)
    for text, focus in said.items():
        counts = [int(one) for one in re.findall(r"(\d+)(?: of the \d+)? answers?\b", text)]
        if not text.startswith("Of the brands compared"):
            assert len(opened(data, focus)) in (*counts[:1], sum(counts)), text


def test_the_quick_search_for_pages_agrees_with_the_whole_one(market):
    data = market[0]
    for sample in Picture(data).scope.leading:
        quick, whole = first_to_pursue(data, sample, data.prompts), pages_to_pursue(data, sample)
        assert [(p.address, p.cited, p.missed) for p in quick] == [
            (p.address, p.cited, p.missed) for p in whole
        ]
