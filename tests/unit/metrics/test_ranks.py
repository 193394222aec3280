import random
from itertools import chain, permutations, product

import pytest

from askagain.metrics.ranks import kendall, rbo, spearman, top_k
from askagain.model.problem import InputError
from rankings import random_ranking
from vectors import cases, close


def by_rank(ranks):
    return [[item for item, own in enumerate(ranks) if own == rank] for rank in sorted(set(ranks))]


@pytest.mark.parametrize("case", cases("rbo"))
def test_rbo_vectors(case):
    given = case["input"]
    for ties, expected in case["expected"].items():
        got = rbo(given["a"], given["b"], p=given["p"], ties=ties)
        assert [got.ext, got.min, got.max] == close([expected[k] for k in ("ext", "min", "max")])


@pytest.mark.parametrize("case", cases("top_k"))
def test_top_k_vectors(case):
    got = top_k(**case["input"])
    assert {"expected": got.value, "min": got.min, "max": got.max} == close(case["expected"])


@pytest.mark.parametrize("case", cases("kendall_tau_b") + cases("spearman"))
def test_correlation_vectors(case):
    measure = spearman if case["family"] == "spearman" else kendall
    x, y, expected = case["input"]["x"], case["input"]["y"], case["expected"]["value"]
    got = measure(by_rank(x), by_rank(y))
    assert got.shared == len(x)
    assert (got.value, got.reason) == (
        (None, "the shared items all tie") if expected is None else (close(expected), None)
    )


def test_top_k_is_the_mean_and_range_over_every_tie_break():
    def orders(groups):
        return [list(chain(*parts)) for parts in product(*map(permutations, groups))]

    rng = random.Random(2)
    for _ in range(150):
        a, b = (random_ranking(rng, "ABCDEF", least=1, most=4, ties=0.5) for _ in range(2))
        k = rng.randint(1, 5)
        shares = [len({*x[:k]} & {*y[:k]}) / k for x in orders(a) for y in orders(b)]
        got = top_k(a, b, k=k)
        expected = [sum(shares) / len(shares), min(shares), max(shares)]
        assert [got.value, got.min, got.max] == close(expected)


@pytest.mark.parametrize(("denominator", "divisor"), [("k", 5), ("shorter", 2), ("observed", 4)])
def test_top_k_denominators(denominator, divisor):
    got = top_k(["A", "B"], ["B", "C", "A", "D"], k=5, denominator=denominator)
    assert (got.value, got.divisor) == (2 / divisor, divisor)


def test_empty_lists_have_a_reason_and_no_score():
    assert top_k([], ["A"]).value == 0
    assert top_k([], []).value is top_k([], ["A"], denominator="shorter").value is None
    assert (rbo([], ["A"]).ext, rbo([], ["A"]).reason) == (None, "a list is empty")
    assert kendall(["A", "B"], ["B", "C"]).reason == "under two shared items"


def test_spearman_ranks_within_the_shared_items():
    assert spearman(["A", "B", "X", "Y", "Z", "C"], ["A", "Q", "R", "B", "C"]).value == 1


def test_depth_cuts_both_lists_and_keeps_a_tie_whole():
    a, b = ["A", ["B", "C"], "D"], ["C", "A", "D", "B"]
    assert rbo(a, b, depth=2) == rbo(["A", ["B", "C"]], ["C", "A"])
    assert rbo(a, b, depth=99) == rbo(a, b)


def test_a_repeat_keeps_its_first_place():
    assert rbo(["A", "B", "A", {"B", "C"}], ["C", "A"]) == rbo(["A", "B", "C"], ["C", "A"])


@pytest.mark.parametrize("ties", "abw")
def test_rbo_is_symmetric_and_within_its_bounds(ties):
    rng = random.Random(3)
    for _ in range(300):
        a, b = (random_ranking(rng, least=1) for _ in range(2))
        p = rng.choice([1e-6, 0.5, 0.9, 0.999])
        got, back = rbo(a, b, p=p, ties=ties), rbo(b, a, p=p, ties=ties)
        assert 0 <= got.min <= got.ext <= got.max <= 1
        assert [got.min, got.ext, got.max] == close([back.min, back.ext, back.max])
        assert ties == "a" or rbo(a, a, p=p, ties=ties).ext == 1


@pytest.mark.parametrize("measure", [top_k, kendall, spearman])
def test_other_measures_are_symmetric_and_in_range(measure):
    rng = random.Random(4)
    for _ in range(200):
        a, b = random_ranking(rng), random_ranking(rng)
        got = measure(a, b)
        assert got == measure(b, a)
        assert got.reason if got.value is None else (measure is top_k) - 1 <= got.value <= 1


@pytest.mark.parametrize("measure", [top_k, rbo, kendall, spearman])
@pytest.mark.parametrize("bad", ["AB", {"A", "B"}, frozenset("AB"), {"A": 1}, None])
def test_what_has_no_order_is_refused(measure, bad):
    with pytest.raises(InputError):
        measure(bad, ["A", "B"])


@pytest.mark.parametrize(
    ("measure", "name", "values"),
    [
        (rbo, "p", [0, 1, -0.1, float("nan"), "0.9", None]),
        (rbo, "ties", ["c", None]),
        (rbo, "depth", [0, 1.5]),
        (top_k, "k", [0, 2.5, True, "3"]),
        (top_k, "denominator", ["union"]),
    ],
)
def test_bad_options_are_named(measure, name, values):
    for value in values:
        with pytest.raises(InputError) as caught:
            measure(["A"], ["A"], **{name: value})
        assert caught.value.problems[0].column == name
