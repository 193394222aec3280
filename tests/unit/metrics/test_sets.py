import random

import pytest

from askagain.metrics.sets import exact_match, jaccard, overlap_coefficient
from askagain.model.problem import InputError


def test_worked_example():
    a, b = ["Alpha", "Beta", "Gamma"], ["Beta", "Gamma", "Delta", "Epsilon"]
    assert (jaccard(a, b), overlap_coefficient(a, b), exact_match(a, b)) == (0.4, 2 / 3, False)


def test_order_repeats_and_ties_do_not_count():
    assert exact_match(["A", "B", "A", ["C", "D"]], {"D", "C", "B", "A"})
    assert jaccard(iter(["A", "A", "B"]), ("A",)) == 0.5


def test_empty_lists():
    assert (jaccard([], []), overlap_coefficient([], []), exact_match([], [])) == (1, 1, True)
    assert (jaccard([], ["A"]), overlap_coefficient([], ["A"])) == (0, None)


@pytest.mark.parametrize("measure", [jaccard, exact_match, overlap_coefficient])
@pytest.mark.parametrize(
    "bad", ["Acme", b"Acme", None, 3, {"A": 1}, [None], [float("nan")], [[["A"]]], [{"A": 1}]]
)
def test_what_is_not_a_list_of_items_is_refused(measure, bad):
    with pytest.raises(InputError) as caught:
        measure(["A"], bad)
    assert caught.value.problems[0].column == "b"


def test_symmetry_and_range():
    rng = random.Random(1)
    for _ in range(200):
        a, b = (rng.sample(range(8), rng.randint(1, 6)) for _ in range(2))
        assert 0 <= jaccard(a, b) == jaccard(b, a) <= overlap_coefficient(a, b) <= 1
        assert overlap_coefficient(a, b) == overlap_coefficient(b, a)
        assert exact_match(a, b) == (jaccard(a, b) == 1)
