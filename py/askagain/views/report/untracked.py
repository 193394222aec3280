"""Brands that the study does not track, and that answers name more often than they did."""

from collections.abc import Iterator

from askagain.analysis.moves import BeforeAndAfter, Move
from askagain.coding.brands.suggestions import untracked_brands
from askagain.dataset.counting import commonest_in, select
from askagain.dataset.rates import Fraction, fraction
from askagain.metrics.intervals import newcombe
from askagain.model.selection import ANSWERED, Event

_MOST_CANDIDATES = 12
_MOST_READ = 400  # answers searched for candidates, which are then counted in all answers
_LEAST_RUNS = 3


def newcomers(sides: BeforeAndAfter) -> list[Move]:
    """Brands whose rise has a 95% interval above zero. Listed names override text matches."""
    moves = {}
    for event in _candidates(sides):
        before, after = (fraction(sides.data.facts, side, event) for side in sides.sides)
        if isinstance(before, Fraction) and isinstance(after, Fraction):
            moves[event.subjects[0]] = before, after
    rising = [
        Move(name, old, new)
        for name, (old, new) in moves.items()
        if new.hits >= _LEAST_RUNS and newcombe(new.hits, new.total, old.hits, old.total).low > 0
    ]
    return sorted(rising, key=lambda move: (-move.change, move.name))


def _candidates(sides: BeforeAndAfter) -> Iterator[Event]:
    data, facts, after = sides.data, sides.data.facts, sides.sides[1]
    rows = select(facts, after.where(ANSWERED))
    read = [coded.run for coded in facts.coded(rows[:: len(rows) // _MOST_READ + 1])]
    for name, _ in untracked_brands(read, data.study)[:_MOST_CANDIDATES]:
        yield Event.of("spelled", name)
    for name, runs in commonest_in(facts, after, facts.named):
        if runs >= _LEAST_RUNS and name not in data.own.union(data.brands):
            yield Event.of("named", name)
