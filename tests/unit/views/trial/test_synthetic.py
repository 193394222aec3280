import pytest

from askagain.example.synthetic import CHANGED_ENGINE, PLANTED_EFFECT, synthetic_study
from askagain.workspace import Workspace


@pytest.fixture(scope="module")
def space():
    return Workspace().open(*synthetic_study())


def test_the_planted_effect_is_found_where_the_model_stayed_the_same(space):
    results = {row["engine"]: row for row in space.result("trial").tables["results"].rows()}
    changed = results.pop(CHANGED_ENGINE)
    assert changed["verdict"] == "inconclusive" and "Model changed" in changed["reason"]
    assert len(results) == 2
    for row in results.values():
        assert row["verdict"] == "positive"
        assert row["low"] < PLANTED_EFFECT < row["high"]


def test_the_design_foresees_an_answer(space):
    power = space.result("trial_design").tables["power"].rows()
    assert min(row["power"] for row in power if row["effect"] == 0.3) > 0.8
