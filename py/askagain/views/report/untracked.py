"""Brands that the study does not track, and that answers name more often than they did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from askagain.coding.brands.suggestions import untracked_brands
from askagain.metrics.intervals import newcombe
from askagain.model.run import CodedRun
from askagain.views.report.comparison import Comparison
from askagain.views.runs import spells
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import compared_brands

_MOST_CANDIDATES = 12
_MOST_READ = 400  # answers searched for candidates; all of them are then counted
_LEAST_RUNS = 3


class Newcomer(NamedTuple):
    name: str
    before: Count
    after: Count
    listed: bool  # in the runs' brand lists, and not just in their text


def newcomers(comparison: Comparison) -> list[Newcomer]:
    """On the prompts asked on both sides, where the rise is beyond its 95% interval."""
    before, after = (
        [coded for pair in comparison.pairs for coded in pair[side].valid] for side in (0, 1)
    )
    found = {one.name: one for one in _in_text(comparison, before, after)}
    found |= {one.name: one for one in _in_lists(comparison, before, after)}
    rising = [
        one
        for one in found.values()
        if one.before.total
        and one.after.hits >= _LEAST_RUNS
        and newcombe(*one.after, *one.before).low > 0
    ]
    return sorted(rising, key=lambda one: (one.before.rate - one.after.rate, one.name))


def _in_lists(
    comparison: Comparison, before: Sequence[CodedRun], after: Sequence[CodedRun]
) -> Iterator[Newcomer]:
    known = {*compared_brands(comparison.data), *comparison.data.own}
    old, new = ([c.brands for c in runs if c.brands is not None] for runs in (before, after))
    earlier = Counter(chain.from_iterable(old))
    for name, hits in Counter(chain.from_iterable(new)).items():
        if name not in known:
            yield Newcomer(name, Count(earlier[name], len(old)), Count(hits, len(new)), listed=True)


def _in_text(
    comparison: Comparison, before: Sequence[CodedRun], after: Sequence[CodedRun]
) -> Iterator[Newcomer]:
    old, new = ([c.run.answer for c in runs if c.run.answer] for runs in (before, after))
    read = [coded.run for coded in after[:: len(after) // _MOST_READ + 1]]
    for name, _ in untracked_brands(read, comparison.data.study)[:_MOST_CANDIDATES]:
        yield Newcomer(name, _holding(name, old), _holding(name, new), listed=False)


def _holding(name: str, answers: Sequence[str]) -> Count:
    return Count(sum([spells(answer, name) for answer in answers]), len(answers))
