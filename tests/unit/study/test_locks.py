from dataclasses import replace
from datetime import date

import pytest

from askagain.model.problem import InputError
from askagain.model.study import Brand, Engine, Filters, Prompt, Settings, Study
from askagain.study.locks import changed_since_lock, lock
from builders import coded, dataset

FIRST, LATER = date(2026, 3, 2), date(2026, 3, 9)
DESIGN = Study(
    target="A",
    brands=(Brand("A"), Brand("B")),
    roster=(Prompt("p1", "Best CMR?"), Prompt("p2")),
    engines=(Engine("e1"), Engine("e2")),
)
LOCKED = lock(DESIGN, FIRST)


@pytest.mark.parametrize(
    "edit",
    [
        {"question": "Are we named?"},
        {"target": "B"},
        {"brands": (Brand("A", aliases=("A Inc.",)), Brand("B"))},
        {"roster": (Prompt("p1", "Best CRM?"), Prompt("p2"))},
        {"engines": (Engine("e1", "app"), Engine("e2"))},
        {"schedule": "daily"},
        {"settings": Settings(min_mention_runs=5)},
        {"settings": Settings(names="exact")},
        {"settings": Settings(ordered=True)},
        {"settings": Settings(first_mention_order=True)},
        {"end": LATER},
        {"timezone": "Europe/Berlin"},
    ],
    ids=lambda edit: next(iter(edit)),
)
def test_a_change_of_design_shows_and_becomes_a_new_version(edit):
    edited = replace(LOCKED, **edit)
    assert len(changed_since_lock(edited)) == 1
    again = lock(edited, LATER)
    assert not changed_since_lock(again)
    assert again.locks[0] == LOCKED.locks[0]
    assert again.locks[1].fingerprint != again.locks[0].fingerprint
    runs = [coded("A", time=FIRST), coded("A", time=LATER)]
    assert len(dataset(runs, versions=again.versions).cells) == 2


def test_order_titles_and_filters_are_no_part_of_the_design():
    turned = {key: getattr(DESIGN, key)[::-1] for key in ("brands", "roster", "engines")}
    other = replace(DESIGN, title="March", filters=Filters(run="1"), **turned)
    assert lock(other, LATER).locks[0].fingerprint == LOCKED.locks[0].fingerprint


def test_the_first_lock_starts_no_version_and_an_idle_one_is_refused():
    assert not LOCKED.versions and not changed_since_lock(DESIGN)
    with pytest.raises(InputError):
        lock(LOCKED, LATER)


def test_counting_timeouts_as_valid_changes_the_design():
    assert changed_since_lock(replace(LOCKED, statuses={"timeout": "valid"}))
