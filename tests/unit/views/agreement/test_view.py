import random
from datetime import date
from itertools import chain, combinations, product
from statistics import fmean

import pytest

from askagain.dataset.counting import rows_behind
from askagain.metrics import pair_blocks
from askagain.metrics.ranks import kendall, rbo, spearman, top_k
from askagain.metrics.sets import exact_match, jaccard, overlap_coefficient
from askagain.model.chart import Chart
from askagain.model.problem import InputError
from askagain.model.study import Brand, Filters, Period, Settings, VersionEntry
from askagain.model.table import Missing
from askagain.model.wording import shown_columns
from askagain.views.agreement import view
from askagain.views.agreement.side_by_side import side_by_side
from askagain.views.agreement.view import agreement
from askagain.views.common.measures import MEASURES
from askagain.views.stability.view import stability
from askagain.views.visibility.view import rates
from askagain.words import sentence
from builders import coded, dataset
from markets import random_market
from rankings import random_ranking
from vectors import cases, close

MARCH = [date(2026, 3, day) for day in range(1, 10)]


def ranked(groups, *where, **fields):
    groups = tuple(map(tuple, groups))
    return coded(chain(*groups), *where, ranking=groups, **fields)


def result_of(runs, focus=None, *, study=None, **settings):
    return agreement(dataset(runs, settings=Settings(**settings), **study or {}), focus or {})


def rows_of(result, name="prompts"):
    return list(result.tables[name].rows())


def notices(result):
    return " ".join(map(sentence, result.remarks))


def chart(result, name):
    return next(b for b in result.blocks if isinstance(b, Chart) and b.name == name)


def opened(data, basis):
    return data.facts.coded(rows_behind(data.facts, basis)) if basis else []


def cells(**engines):
    """Each engine's runs, as in a="AB AC/AB": two runs on one prompt, and one on the next."""
    return [
        coded(brands.strip("-"), f"p{prompt}", engine, run)
        for engine, text in engines.items()
        for prompt, runs in enumerate(text.split("/"), 1)
        for run, brands in enumerate(runs.split(), 1)
    ]


def scalar_measures(a, b, settings):
    dropped = a.unknown | b.unknown if settings.absence == "drop_item" else set()
    x, y = (set(one.brands) - dropped for one in (a, b))
    if settings.empty_pairs == "skip" and not (x or y):
        return {}
    found = {
        "jaccard": jaccard(x, y),
        "exact_agreement": exact_match(x, y),
        "overlap": overlap_coefficient(x, y),
        "shared": len(x & y),
    }
    if a.ranking is None or b.ranking is None:
        return found
    x, y = ([set(group) - dropped for group in one.ranking] for one in (a, b))
    top = top_k(x, y, k=settings.k, denominator=settings.top_k_denominator)
    biased = rbo(x, y, p=settings.rbo_p, ties=settings.rbo_ties, depth=settings.rbo_depth)
    tau = kendall(x, y)
    return found | {
        "top_k": top.value,
        "top_k_min": top.min,
        "top_k_max": top.max,
        "rbo": biased.min if settings.rbo_kind == "finite" else biased.ext,
        "rbo_min": biased.min,
        "rbo_max": biased.max,
        "kendall": tau.value,
        "spearman": spearman(x, y).value,
        "rank_shared": None if tau.value is None else tau.shared,
    }


def random_runs(rng, **shape):
    runs = []
    for prompt, engine in product(["p1", "p2"], "abc"):
        for run in range(rng.randint(1, 4)):
            one = ranked(random_ranking(rng, **shape), prompt, engine, run)
            if rng.random() < 0.15:
                one = one._replace(ranking=rng.choice([None, one.ranking[:2]]))
            if rng.random() < 0.2:
                one = one._replace(unknown=frozenset(rng.sample("ABCD", 2)) - set(one.brands))
            runs.append(one)
    return runs


def assert_equals_scalars(runs, settings):
    result = agreement(dataset(runs, settings=settings), {})
    rows = rows_of(result)
    assert len(rows) == 6
    keys = [*MEASURES, "shared", "rank_shared", "top_k_min", "top_k_max", "rbo_min", "rbo_max"]
    for row in rows:
        found = [
            scalar_measures(a, b, settings)
            for a, b in product(runs, runs)
            if a.run.prompt == b.run.prompt == row["prompt"]
            and (a.run.engine, b.run.engine) == (row["engine_a"], row["engine_b"])
            and (settings.pairing == "all" or a.run.run == b.run.run)
        ]
        values = {key: [one[key] for one in found if one.get(key) is not None] for key in keys}
        assert (row["pairs"], row["rbo_pairs"]) == (len(values["jaccard"]), len(values["rbo"]))
        for key, own in values.items():
            assert row[key] == close(fmean(own)) if own else isinstance(row[key], Missing), key
    for row in rows_of(result, "engines")[3:]:
        own = [
            scalar_measures(a, b, settings).get("jaccard")
            for a, b in combinations(runs, 2)
            if a.run[:2] == b.run[:2] and a.run.engine == row["engine_a"]
        ]
        own = [value for value in own if value is not None]
        assert row["pairs"] == len(own)
        assert not own or row["pooled_jaccard"] == close(fmean(own))


@pytest.mark.parametrize("seed", range(36))
def test_every_measure_equals_the_plain_functions(seed, monkeypatch):
    rng = random.Random(seed)
    if seed % 4 == 0:
        monkeypatch.setattr(pair_blocks, "_PLACES_PER_BLOCK", 100)
    settings = Settings(
        empty_pairs=rng.choice(["agree", "skip"]),
        pairing=rng.choice(["all", "all", "same_repeat"]),
        absence=rng.choice(["drop_item", "absent"]),
        k=rng.choice([1, 3, 5, 300]),
        top_k_denominator=rng.choice(["k", "shorter", "observed"]),
        rbo_p=rng.choice([0.5, 0.9, 0.98]),
        rbo_ties="abw"[seed % 3],
        rbo_kind=rng.choice(["extrapolated", "finite"]),
        rbo_depth=rng.choice([None, None, 3]),
    )
    shape = {"ties": rng.choice([0, 0.1, 0.5]), "most": rng.choice([2, 7, 10])}
    assert_equals_scalars(random_runs(rng, **shape), settings)


@pytest.mark.parametrize("longest", [120, 140])
def test_long_lists_do_not_overflow(longest):
    items = [f"b{n}" for n in range(longest)]
    runs = random_runs(random.Random(1), items=items, least=longest - 2, most=longest, ties=0.005)
    assert_equals_scalars(runs, Settings())


@pytest.mark.parametrize("case", cases("rbo"))
def test_rbo_vectors_through_the_view(case):
    given = case["input"]
    runs = [ranked(given[engine], "p", engine) for engine in "ab"]
    for ties, expected in case["expected"].items():
        row = result_of(runs, rbo_p=given["p"], rbo_ties=ties).tables["prompts"].row(0)
        got = {"ext": row["rbo"], "min": row["rbo_min"], "max": row["rbo_max"]}
        assert got == close({key: expected[key] for key in got})


def test_row_order_changes_no_digit():
    rng = random.Random(5)
    runs = [
        ranked(random_ranking(rng), "p", engine, label)
        for engine, label in product("ab", ["first", "second", "third", "fourth", "fifth"])
    ]
    assert rows_of(result_of(runs)) == rows_of(result_of(rng.sample(runs, len(runs))))


def test_mean_over_prompts_and_over_pairs():
    runs = cells(a="AB AB/AB", b="AB AB/CD")
    for aggregation, expected in (("prompts", 0.5), ("pairs", 0.8)):
        result = result_of(runs, aggregation=aggregation)
        row = rows_of(result, "engines")[0]
        assert (row["jaccard"], row["pooled_jaccard"], row["pairs"]) == (0.5, 0.8, 5)
        assert row["overlap"] == chart(result, "matrix").points[1].value == expected
    assert (result.figures[1].value, result.figures[1].detail) == ("0.8000", "Over 5 pairs of runs")


def test_the_gap_uses_only_prompts_repeated_on_both_engines():
    result = result_of(cells(a="AB AB/AB A/AB AB", b="A A/CD CD/XY"))
    row = rows_of(result, "gaps")[0]
    expected = {"gap_prompts": 2, "self_a": 0.75, "self_b": 1, "between": 0.25, "gap": 0.625}
    assert {key: row[key] for key in expected} == expected
    assert row["gap_low"] < 0 < row["gap_high"]
    assert "not shown to agree less" in sentence(result.summary[1])


def test_a_difference_is_claimed_only_where_the_interval_clears_zero():
    same, other = ("/".join([f"{names} {names}"] * 8) for names in ("ABC", "AXY"))
    assert "a and b agree less" in sentence(result_of(cells(a=same, b=other)).summary[1])
    assert "not shown" in sentence(result_of(cells(a=same, b=same)).summary[1])
    assert "In 2 of 3 pairs" in sentence(result_of(cells(a=same, b=same, c=other)).summary[1])
    assert "twice each" in sentence(result_of(cells(a="AB", b="CD")).summary[1])


def test_the_diagonal_is_self_agreement_on_compared_prompts():
    points = chart(result_of(cells(a="AB A/X Y", b="AB")), "matrix").points
    assert [(p.group, p.label, p.value) for p in points] == [
        ("a", "a", 0.5),
        ("a", "b", 0.75),
        ("b", "a", 0.75),
        ("b", "b", None),
    ]
    assert points[3].text == "needs two runs"


def test_unordered_lists_get_no_rank_measure():
    result = result_of(cells(a="ABC", b="ABC"), {"measure": "rbo"})
    row = rows_of(result)[0]
    assert {row[key] for key in ("top_k", "rbo", "kendall", "spearman")} == {Missing("no order")}
    assert notices(result).count("need two lists with an order") == 1
    assert "cannot be worked out" in sentence(result.summary[0])
    assert "prompt_ranks" not in result.tables


def test_citations_are_ranked_only_when_declared_ordered():
    runs = [
        ranked("A", "p", "a", cites=[("x.org/1", "A"), "y.org/1"]),
        ranked("A", "p", "b", cites=["y.org/2", ("x.org/1", "A")]),
    ]
    assert rows_of(result_of(runs, items="domains"))[0]["kendall"] == Missing("no order")
    assert rows_of(result_of(runs, items="domains", ordered=True))[0]["kendall"] == -1
    assert rows_of(result_of(runs, items="urls"))[0]["jaccard"] == 1 / 3
    study = {"brands": (Brand("A", domains=("x.org",)),)}
    tracked = result_of(runs, study=study, items="urls", universe="tracked")
    assert rows_of(tracked)[0]["jaccard"] == 1


def test_the_tracked_universe_closes_up_the_ranks():
    runs = [ranked("XAB", "p", "a"), ranked("AYB", "p", "b")]
    result = result_of(runs, study={"brands": (Brand("A"), Brand("B"))}, universe="tracked", k=1)
    assert [rows_of(result)[0][key] for key in ("jaccard", "top_k")] == [1, 1]
    assert [row["brand"] for row in rows_of(result, "coverage")] == ["A", "A", "B", "B"]
    assert "there are none" in result_of(runs, universe="tracked").needs.message


def test_only_the_latest_wording_is_compared():
    runs = [
        coded(brands, "p", engine, n, time=MARCH[n], prompt_text=text)
        for n, (lists, text) in enumerate([(("AB", "AB"), "best crm"), (("XY", "X"), "Best CRM?")])
        for engine, brands in zip("ab", lists, strict=True)
    ]
    [row] = rows_of(result_of(runs))
    assert (row["pairs"], row["jaccard"], row["prompt_text"]) == (1, 0.5, "Best CRM?")
    assert result_of([runs[0], runs[3]]).needs


@pytest.mark.parametrize(("newer", "pairs", "mean"), [(3, [21, 3, 21], 0), (2, [35, 10, 21], 1)])
def test_only_the_leading_version_is_compared(newer, pairs, mean):
    """A newer version leads once it has three runs a prompt."""
    runs = [coded("X" if n >= 7 - newer else "A", "p", "a", n, time=MARCH[n]) for n in range(7)]
    runs += [coded("A", "p", "b", n, time=MARCH[n]) for n in range(7)]
    change = VersionEntry(MARCH[7 - newer], "model", engine="a")
    rows = rows_of(result_of(runs, study={"versions": (change,)}), "engines")
    assert ([row["pairs"] for row in rows], rows[0]["jaccard"]) == (pairs, mean)


def test_the_period_and_the_filters_choose_the_runs():
    days = [date(2026, 1, 5), *MARCH[:2]]
    runs = [coded("A", "p", engine, n, time=day) for engine in "abc" for n, day in enumerate(days)]

    def pairs(**study):
        return [row["pairs"] for row in rows_of(result_of(runs, study=study))]

    assert (pairs(), pairs(period=Period(preset="all"))) == ([4, 4, 4], [9, 9, 9])
    assert pairs(filters=Filters(engines=("a", "c"), run="1")) == [1]


def test_runs_left_out_are_counted_by_reason():
    runs = [
        *cells(a="AB/AB", b="AB"),
        coded(None, "p1", "b", 2, status="timeout"),
        coded(None, "p1", "b", 3),
    ]
    data = dataset(runs)
    notes = agreement(data, {}).remarks[:3]
    assert "1 failed run (1 timeout)" in sentence(notes[0])
    assert "1 run whose brands were not captured" in sentence(notes[1])
    assert "1 run with no run of another engine" in sentence(notes[2])
    assert [opened(data, note.basis) for note in notes] == [[runs[3]], [runs[4]], [runs[1]]]


def test_coverage_keeps_events_and_denominators_apart():
    judged = {"recommended": frozenset("A"), "judged": frozenset("A")}
    runs = [
        ranked(["X", "AB"], "p", "a", 1, cites=[("a.com", "A")])._replace(**judged),
        coded("A", "p", "a", 2, cites=[]),
        coded("B", "p", "a", 3)._replace(unknown=frozenset("A")),
        coded("B", "p", "b", 1),
    ]
    study = {"brands": (Brand("A", domains=("a.com",)),), "target": "A"}
    own, other, rival, *_ = rows_of(result_of(runs, study=study), "coverage")
    events = ("mention", "recommendation", "citation", "top_k")
    counts = [(own[f"{event}_hits"], own[f"{event}_runs"]) for event in events]
    assert counts == [(2, 2), (1, 1), (1, 2), (1, 1)]
    lacking = [0, Missing("not captured"), Missing("not captured"), Missing("no ranking")]
    assert [other[f"{event}_rate"] for event in events] == lacking
    assert rival["citation_rate"] == Missing("no domain declared")


@pytest.mark.parametrize("seed", range(3))
def test_coverage_is_the_rate_that_visibility_gives(seed):
    data = random_market(seed)
    covered = {(r["brand"], r["engine"]): r for r in rows_of(agreement(data, {}), "coverage")}
    for point in chart(rates(data, {}), "competitors_chart").points:
        assert covered[point.label, point.panel]["mention_rate"] == point.value


def test_list_lengths():
    result = result_of(cells(a="- A ABC ABCD", b="A"))
    row = rows_of(result, "lengths")[0]
    assert [row[key] for key in ("empty", "shortest", "median", "mean", "longest")] == [
        1,
        0,
        2,
        2,
        4,
    ]
    assert [p.value for p in chart(result, "list_lengths").points[:5]] == [1, 1, 0, 1, 1]


@pytest.mark.parametrize("runs", [[], cells(a="AB AB"), [coded(None), coded(None, engine="e2")]])
def test_what_is_lacking_is_said(runs):
    result = result_of(runs)
    assert result.needs
    assert rows_of(result) == []


def test_an_oversized_cell_and_an_unknown_measure_are_refused():
    with pytest.raises(InputError, match="5,001 valid runs"):
        result_of([coded("A", run=n) for n in range(5001)])
    with pytest.raises(InputError, match="not a measure"):
        result_of([], {"measure": "cosine"})


@pytest.mark.parametrize("measure", MEASURES)
def test_a_large_study_defers_rank_measures_without_changing_them(measure, monkeypatch):
    runs = random_runs(random.Random(8), least=4)
    eager = result_of(runs, {"measure": measure})
    monkeypatch.setattr(view, "_MOST_PAIRS_RANKED_AT_ONCE", 0)
    deferred = result_of(runs, {"measure": measure})
    for name in ("prompts", "engines"):
        assert rows_of(deferred, name) == rows_of(eager, name)
    assert {c.key: c.sortable for c in deferred.tables["prompts"].columns}["rbo"] == (
        measure == "rbo"
    )
    defined = [row for row in rows_of(eager) if not isinstance(row[measure], Missing)]
    assert sum(point.value for point in chart(eager, "spread").points) == len(defined)
    assert all(len(shown_columns(table.columns)) <= 8 for table in eager.tables.values())


def test_side_by_side_steps_through_the_pairs_behind_a_row():
    data = dataset(random_runs(random.Random(9), least=1))
    for row in rows_of(agreement(data, {})):
        focus = {key: row[key] for key in ("prompt", "engine_a", "engine_b")}
        views = [side_by_side(data, {**focus, "pair": str(n)}) for n in range(row["pairs"])]
        assert [(v.method["pair"], v.method["pairings"]) for v in views] == [
            (n, row["pairs"]) for n in range(row["pairs"])
        ]
        assert fmean(rows_of(v, "pairs")[0]["jaccard"] for v in views) == close(row["jaccard"])


def test_side_by_side_shows_ranks_only_where_there_are_some():
    data = dataset([ranked(["C", "BA"], "p", "a"), coded("DA", "p", "b")])
    result = side_by_side(data, {"prompt": "p", "engine_a": "b", "engine_b": "a", "pair": "7"})
    assert [(p.group, p.label, p.value, p.text) for p in chart(result, "lists").points] == [
        ("b, run 1", "A", 1, ""),
        ("b, run 1", "D", 2, ""),
        ("a, run 1", "C", 1, "1"),
        ("a, run 1", "A", 2, "2="),
        ("a, run 1", "B", 3, "2="),
    ]
    assert rows_of(result, "pairs")[0]["rbo"] == Missing("no order")
    assert side_by_side(data, {"prompt": "p", "engine_a": "a", "engine_b": "z"}).needs


def test_a_brand_behind_uncounted_places_is_outside_the_top_three():
    runs = [ranked(["A", "", "", "B"], "p1", "e1"), ranked(["A", "B"], "p1", "e2")]
    tables = agreement(dataset(runs), {}).tables
    tops = {(r["brand"], r["engine"]): r["top_k_rate"] for r in tables["coverage"].rows()}
    assert tops == {("A", "e1"): 1, ("A", "e2"): 1, ("B", "e1"): 0, ("B", "e2"): 1}
    assert tables["prompts"].row(0)["rbo"] == pytest.approx(1)


def test_agreement_that_comes_from_naming_nothing_is_pointed_out():
    runs = [coded(named, f"p{n}", e) for n, named in enumerate(["", "A"]) for e in ("e1", "e2")]
    assert "2 of 4 answers" in sentence(agreement(dataset(runs), {}).summary[-1])


@pytest.mark.parametrize("seed", range(5))
def test_same_week_pairs_only_the_runs_of_one_week(seed):
    rng = random.Random(seed)
    runs = [
        coded(rng.sample("ABCDE", 2), "p1", engine, run, time=date(2026, 3, rng.randint(1, 20)))
        for engine in "ab"
        for run in range(12)
    ]
    for row in rows_of(result_of(runs, pairing="same_week"), "engines"):
        scores = [
            jaccard(a.brands, b.brands)
            for a, b in combinations(runs, 2)
            if (a.run.engine, b.run.engine) == (row["engine_a"], row["engine_b"])
            and a.run.time.isocalendar().week == b.run.time.isocalendar().week
        ]
        assert (row["pairs"], row["jaccard"]) == (len(scores), close(fmean(scores)))


def test_same_week_pairs_all_undated_runs_and_says_so():
    result = result_of(cells(a="AB AC", b="AB"), pairing="same_week")
    assert (rows_of(result)[0]["pairs"], result.method["pairing"]) == (2, "all")


def test_any_pairing_can_be_found_by_its_likeness_and_opened():
    data = dataset(cells(a="AB AC", b="AB CD"))
    table = side_by_side(data, {"prompt": "p1", "engine_a": "a", "engine_b": "b"}).tables[
        "pairings"
    ]
    assert list(table.data["jaccard"]) == [1, 0, close(1 / 3), close(1 / 3)]
    focus = {key: table.row(1)[key] for key in table.link.keys}
    figure = side_by_side(data, focus).figures[0]
    assert figure.value == "0.0000"
    assert sorted(one.brands for one in opened(data, figure.basis)) == [("A", "B"), ("C", "D")]


def runs_with(runs, measure, settings, engines, prompts=("p1", "p2")):
    """The keys of the runs in a pair of these engines for which the measure is defined."""
    return {
        one.run.key
        for a, b in combinations(runs, 2)
        if a.run.prompt == b.run.prompt in prompts and {a.run.engine, b.run.engine} == set(engines)
        if settings.pairing == "all" or a.run.run == b.run.run or a.run.engine == b.run.engine
        if scalar_measures(a, b, settings).get(measure) is not None
        for one in (a, b)
    }


@pytest.mark.parametrize("measure", ["jaccard", "overlap", "rbo", "kendall"])
@pytest.mark.parametrize("seed", range(6))
def test_a_figure_opens_exactly_the_runs_that_entered_it(seed, measure):
    settings = Settings(pairing=["all", "same_repeat"][seed % 2], empty_pairs="skip")
    runs = random_runs(random.Random(seed), most=[2, 7, 10][seed % 3])
    data = dataset(runs, settings=settings)
    result = agreement(data, {"measure": measure})

    def keys(basis):
        return {one.run.key for one in opened(data, basis)}

    bars = {}
    for name in ("prompts", "engines"):
        table = result.tables[name]
        [column] = [one for one in table.columns if one.key == measure]
        for at, row in enumerate(table.rows()):
            engines = row["engine_a"], row["engine_b"]
            prompts = [row["prompt"]] if name == "prompts" else ["p1", "p2"]
            expected = runs_with(runs, measure, settings, engines, prompts)
            assert keys(table.basis(at, column)) == expected
            if name == "prompts" and expected:
                bars.setdefault(" and ".join(engines), []).append((row[measure], expected))
    for point in chart(result, "matrix").points if bars else ():
        assert keys(point.basis) == runs_with(runs, measure, settings, (point.label, point.group))
    for point in chart(result, "spread").points if bars else ():
        low, high = (end - 1e-10 if end < 1 else 2 for end in point.bin)
        inside = [own for value, own in bars[point.panel] if low <= value < high]
        assert (point.value, keys(point.basis)) == (len(inside), set().union(*inside))
    between = (runs_with(runs, measure, settings, two) for two in combinations("abc", 2))
    assert keys(result.figures[0].basis) == set().union(*between)
    for point in chart(result, "list_lengths").points:
        lengths = [len(one.brands) for one in opened(data, point.basis)]
        assert lengths == [int(point.label)] * point.value
    assert all(map(sentence, [*result.summary, *result.remarks]))


def test_the_gap_opens_only_the_prompts_repeated_on_both_engines():
    data = dataset(cells(a="AB AB/AB A/AB AB", b="A A/CD CD/XY"))
    result = agreement(data, {})
    [point] = chart(result, "gap_intervals").points
    assert sorted(one.run.prompt for one in opened(data, point.basis)) == ["p1"] * 4 + ["p2"] * 4
    table = result.tables["gaps"]
    [own] = [table.basis(0, column) for column in table.columns if column.key == "self_b"]
    assert [one.run.engine for one in opened(data, own)] == ["b"] * 4


@pytest.mark.parametrize(("pairing", "said"), [("all", 0), ("same_week", 1)])
def test_an_engines_overlap_with_itself_is_the_one_that_stability_gives(pairing, said):
    rng = random.Random(2)
    runs = [
        coded(rng.sample("ABCD", 2), *cell, day, time=date(2026, 3, day), model=model)
        for cell in product(["p1", "p2", "p3"], "ab")
        for day in range(2, 23)
        for model in ["new" if cell[1] == "a" and day > 12 else "old"]
    ]
    data = dataset(runs, settings=Settings(pairing=pairing))
    selves = [row["jaccard"] for row in rows_of(agreement(data, {}), "engines")[1:]]
    ends = stability(data, {}).summary[said].values["range"].values
    assert sorted(selves) == pytest.approx([ends["low"], ends["high"]])


def test_the_large_figures_are_in_the_chosen_measure():
    runs = [ranked("ABCD", "p1", "e1"), ranked("ABDC", "p1", "e2")]
    shown = {
        measure: [(one.label, one.value) for one in result_of(runs, {"measure": measure}).figures]
        for measure in ("jaccard", "top_k")
    }
    assert shown["jaccard"][0] == ("Jaccard between engines, mean", "1.0000")
    # The first three are ABC and ABD, which share two.
    assert [value for _, value in shown["top_k"][:2]] == ["0.6667"] * 2
    assert not any("Jaccard" in label for label, _ in shown["top_k"])
