from dataclasses import replace

import pytest

from askagain.model.problem import InputError
from askagain.model.study import Study
from askagain.study.registration import deviations
from askagain.views.trial.registering import register
from trial_builders import TARGETS, day, design

STUDY = Study(target="Acme", trial=design())


def edit(study, **fields):
    return replace(study, trial=replace(study.trial, **fields))


def fingerprint(study):
    return register(study, day(-1)).trial.registration.fingerprint


@pytest.mark.parametrize(
    "change",
    [
        {"targets": TARGETS[:5]},
        {"targets": (", ".join(TARGETS),)},
        {"controls": ("c1",)},
        {"start": day(-9)},
        {"intervention": day(1)},
        {"end": day(40)},
        {"checkpoints": (day(7),)},
        {"engine": "e1"},
        {"page": "https://acme.example/guide"},
        {"outcome": "own_citation"},
        {"margin": 0.1001},
    ],
)
def test_each_part_of_the_design_is_fingerprinted_and_watched(change):
    assert fingerprint(edit(STUDY, **change)) != fingerprint(STUDY)
    assert len(deviations(edit(register(STUDY, day(-1)), **change))) == 1


def test_observations_and_order_are_not_design():
    change = {"retrievable": True, "targets": TARGETS[::-1]}
    assert fingerprint(edit(STUDY, **change)) == fingerprint(STUDY)
    assert deviations(edit(register(STUDY, day(-1)), **change)) == []


def test_another_target_is_a_deviation_and_another_case_is_not():
    study = register(STUDY, day(-1))
    assert deviations(replace(study, target="Brio")) == [("Target brand", "Acme", "Brio")]
    assert deviations(replace(study, target="ACME")) == []


def test_editing_the_registration_to_hide_a_deviation_shows():
    study = register(STUDY, day(-1))
    registration = study.trial.registration
    forged = replace(registration, design={**registration.design, "margin": "0.3"})
    found = deviations(edit(study, margin=0.3, registration=forged))
    assert [deviation.part for deviation in found] == ["Fingerprint"]


@pytest.mark.parametrize(
    ("study", "words"),
    [
        (Study(target="Acme"), "No trial"),
        (replace(STUDY, target=None), "No target"),
        (edit(STUDY, controls=()), "control prompts"),
        (edit(STUDY, controls=("t1",)), "Both arms hold t1"),
        (edit(STUDY, end=day(-3)), "before the page changes"),
    ],
)
def test_an_unsound_design_is_refused(study, words):
    with pytest.raises(InputError, match=words):
        register(study, day(-1))
