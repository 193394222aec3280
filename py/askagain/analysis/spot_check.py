"""The random sample that an analyst checks, and the shares that follow from it."""

import math
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import LEAST_CHECKS, outcomes
from askagain.dataset.kept import kept
from askagain.dataset.samples import together
from askagain.dataset.stances import STANCES, can_tell, guessed, in_drawn_order
from askagain.metrics.strata import CheckedShare, Stratum, stratified_share
from askagain.model.grouping import grouped_by
from askagain.model.run import RECOMMENDING
from askagain.model.selection import Basis, Event, Selection
from askagain.model.table import NOT_CAPTURED, Missing

GOAL = 60
UNCHECKED = Missing("not checked yet")
_FIRST_IN_PILE, _LEAST_IN_PILE = 5, 2  # checks per pile: in the first round, and for an estimate
_MOST_SORTED = 500  # of an engine's mentions; the rule is too slow for all of a large study's
_MOST_BARE_NOES = 0.05  # of the mentions may be a bare “no”, which may or may not be a warning


class Pile(NamedTuple):
    """A stratum: one engine's mentions that the rule guesses alike, in a fixed random order."""

    rows: list[int]
    size: float  # the mentions that they stand for
    checked: int  # counted from the first row up to a gap, since only that is a random sample
    owed: list[int]  # the rows still to check before it gives an estimate


class Shares(NamedTuple):
    """The shares of a brand's mentions that recommend it, and that advise against it."""

    recommended: CheckedShare
    against: CheckedShare | Missing
    basis: Basis  # the answers with a verdict


class CheckProgress(NamedTuple):
    checked: int
    goal: int
    owed: int  # checks still needed before every engine has a rate
    strays: int  # checks that found another thing of the same name


@kept
def _piles(data: Dataset, answers: Selection, brand: str) -> list[Pile]:
    """Leaves out answers with a verdict from the data, or from a decision outside the sample."""
    facts = data.facts
    rows, drawn = select(facts, answers.where(Event.of("named", brand))), facts.drawn(brand)
    is_open = facts.has_text & (drawn | ~facts.judged.holding([brand]))
    rows = in_drawn_order(facts, rows[is_open[rows]])
    read = rows[:_MOST_SORTED].tolist()
    sides = grouped_by(read, lambda row: guessed(facts, row, brand).stance in RECOMMENDING).values()
    roots = sum(math.sqrt(len(own)) for own in sides) * len(data.speaking)

    def pile(own: list[int]) -> Pile:
        # New answers land between checked ones. They are owed, or only old ones would be sampled.
        reach = max((at + 1 for at, row in enumerate(own) if drawn[row]), default=0)
        due = max(_FIRST_IN_PILE, math.ceil(GOAL * math.sqrt(len(own)) / roots))
        owed = [row for row in own[: max(_LEAST_IN_PILE, min(reach, due))] if not drawn[row]]
        checked = len([*takewhile(drawn.__getitem__, own)])
        return Pile(own, len(own) * len(rows) / len(read), checked, owed)

    return list(map(pile, sides))


def _every_pile(data: Dataset, brand: str) -> list[Pile]:
    return [one for sample in data.speaking for one in _piles(data, sample.selection, brand)]


def check_progress(data: Dataset, brand: str) -> CheckProgress:
    piles, inside = _every_pile(data, brand), set(data.rows.tolist())
    decided = data.facts.decisions.get(brand, {})
    strays = sum(
        one == ("not_mentioned", "sample") for row, one in decided.items() if row in inside
    )
    checked = sum(int(data.facts.drawn(brand)[one.rows].sum()) for one in piles)
    left = sum(len(one.rows) for one in piles) - checked
    owed = min(left, max(sum(len(one.owed) for one in piles), LEAST_CHECKS - checked))
    wanted = max(GOAL, _FIRST_IN_PILE * len(piles)) - checked - strays
    return CheckProgress(
        checked + strays, checked + strays + min(left, max(owed, wanted)), owed, strays
    )


def next_to_check(data: Dataset, brand: str, count: int) -> list[int]:
    """The next rows: five from each pile in turn, then by the square root of the pile's size."""
    drawn, turns = data.facts.drawn(brand), []
    for pile in _every_pile(data, brand):
        for at, row in enumerate(pile.rows):
            turn = at - _FIRST_IN_PILE if at < _FIRST_IN_PILE else (at + 0.5) / math.sqrt(pile.size)
            if not drawn[row]:
                turns.append((row not in pile.owed, turn, int(data.facts.lots[row]), row))
    return [row for *_, row in sorted(turns)[:count]]


def shares(data: Dataset, answers: Selection, brand: str) -> Shares | Missing:
    """Estimated from one engine's verdicts. The rule only stratifies the sample."""
    facts, marked = data.facts, Event.of("marked", brand)
    named = select(facts, answers.where(Event.of("named", brand)))
    judged = select(facts, answers.where_known(marked))
    lack = UNCHECKED if facts.has_text[named].any() else NOT_CAPTURED
    if not len(judged):
        return lack
    given = judged[~facts.drawn(brand)[judged]].tolist()
    groups, noise = [(float(len(given)), given)] * bool(given), 0.0
    is_whole = len(judged) == len(can_tell(facts, named, brand)) >= len(named) / 2
    is_counted = outcomes(facts, Event.of("recommended", brand)).known[judged].all()
    if (is_whole and _has_enough(data, answers, brand)) or is_counted:
        groups = [(len(judged), judged.tolist())]
    elif piles := len(given) < len(judged) and _ready_piles(data, answers, brand):
        groups += [(one.size, one.rows[: one.checked]) for one in piles]
        noise = 1 / sum(len(one.rows) for one in piles) - 1 / sum(one.size for one in piles)
    else:
        return lack
    recommends, decided = outcomes(facts, marked).yes, facts.decisions.get(brand, {})

    def estimate(rows: set[int]) -> CheckedShare:
        strata = [Stratum(size, len(own), len(rows.intersection(own))) for size, own in groups]
        return stratified_share(strata, max(0, noise))

    told = {row for row, one in decided.items() if one.decision in STANCES}
    untold = estimate(set(judged[~recommends[judged]].tolist()) - told).share
    against = estimate({row for row in told if decided[row].decision == "against"})
    return Shares(
        estimate(set(np.flatnonzero(recommends).tolist())),
        against if untold <= _MOST_BARE_NOES else lack,
        Basis(answers, marked),
    )


def _has_enough(data: Dataset, answers: Selection, brand: str) -> bool:
    """Whether all engines together have `LEAST_CHECKS` verdicts, or one for every mention."""
    every = together(data.speaking).during(answers.period).where(Event.of("named", brand))
    checks = len(select(data.facts, every.where_known(Event.of("marked", brand))))
    return checks >= min(LEAST_CHECKS, len(can_tell(data.facts, select(data.facts, every), brand)))


def _ready_piles(data: Dataset, answers: Selection, brand: str) -> list[Pile]:
    piles = _piles(data, answers, brand) if _has_enough(data, answers, brand) else []
    return [] if any(one.owed for one in piles) else piles
