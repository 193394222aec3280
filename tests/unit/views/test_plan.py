from dataclasses import fields

import pytest

from askagain.model.problem import InputError
from askagain.model.result import Notice
from askagain.views.plan.view import PlanInputs, plan
from builders import dataset
from trial_builders import trial_data, trial_runs


def notices(result):
    return " ".join(block.text for block in result.blocks if isinstance(block, Notice))


def planned(**inputs):
    return plan(PlanInputs(**{"simulations": 300, **inputs}))


def test_runs_and_budget():
    result = planned(rate=0.5, margin=0.1, budget=140)
    assert "93 times" in result.summary[0] and "20 prompts with 7 runs" in result.summary[1]
    budget = result.tables["budget"].data
    assert all(k * n <= 140 for k, n in zip(budget["prompts"], budget["runs"], strict=True))
    assert budget["roster_margin"] == sorted(budget["roster_margin"])
    assert budget["cell_margin"] == sorted(budget["cell_margin"], reverse=True)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"prompts": 3}, "would be inconclusive"),
        ({"prompts": 6, "runs": 7}, "likely to be inconclusive"),
        ({"prompts": 40}, "reaches the usual aim"),
        ({"effect": 0.02}, "would not reach"),
        ({"rate": 0.9}, "can rise by only 10 points"),
        ({"rate": 0.02}, "cannot vary that much"),
    ],
)
def test_the_outlook_is_said_plainly(inputs, words):
    assert words in notices(planned(**inputs))


def test_the_seed_decides_the_digits():
    first, again, other = (planned(seed=seed).tables["power"].data for seed in (5, 5, 6))
    assert first == again != other


def test_a_baseline_replaces_the_guesses():
    result = plan(PlanInputs(rate=0.9, simulations=100), trial_data(trial_runs(10)))
    assert (result.method["source"], result.method["rate"]) == ("baseline", pytest.approx(66 / 168))
    assert result.method["drift"] == 0 and 0.08 < result.method["spread"] < 0.13


def test_a_short_baseline_keeps_the_typed_drift():
    data = trial_data(trial_runs(0, before=range(-7, 0)))
    result = plan(PlanInputs(drift=0.05, simulations=100), data)
    assert result.method["drift"] == pytest.approx(0.05) and "typed one" in notices(result)


def test_an_unusable_baseline_is_said_to_be_unused():
    for data in (dataset(trial_runs(0)), trial_data(trial_runs(0)[:60])):
        result = plan(PlanInputs(simulations=100), data)
        assert result.method["source"] == "typed" and "typed guesses" in notices(result)


@pytest.mark.parametrize("one", fields(PlanInputs), ids=lambda one: one.name)
def test_each_input_works_at_its_limits_and_is_refused_beyond(one):
    low, high = one.metadata["min"], one.metadata["max"]
    for value in (low, high):
        assert 0 <= planned(**{one.name: value}).tables["sizes"].row(0)["power"] <= 1
    fractions = [low + 0.5] if one.metadata["kind"] == "count" else []
    for value in (low - 1, high + 1, float("nan"), "5", True, *fractions):
        with pytest.raises(InputError) as raised:
            PlanInputs(**{one.name: value})
        assert raised.value.problems[0].column == one.name
