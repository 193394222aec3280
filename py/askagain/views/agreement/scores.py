"""Every measure of every comparison, worked out a batch of prompts at a time when first read."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, combinations_with_replacement, product
from operator import attrgetter

import numpy as np

from askagain.metrics.gap import PromptGap
from askagain.metrics.lists import to_depth
from askagain.metrics.pair_blocks import (
    Packed,
    PackedRankings,
    Pairs,
    Product,
    Scored,
    ScoreSum,
    Tallies,
    tally_pairs,
)
from askagain.model.progress import Progress
from askagain.model.study import Settings
from askagain.model.table import Missing
from askagain.views.agreement.measures import MEASURE_OF, NO_ORDER, BatchScorer, Measure
from askagain.views.agreement.pairing import NOTHING, ComparedRun, Comparison, Side, Stretch

# Enough to spread NumPy's cost per call, and few enough that one row on screen is quick.
_RUNS_PER_BATCH = 400
_REPEAT = attrgetter("run.run")
_NO_PAIRS = ScoreSum(0.0, 0)


class _Batch:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.answers: list[ComparedRun] = []
        self.products: list[Product] = []
        self.owners: dict[tuple[Side, Side], int] = {}
        self.pairs = 0
        self._ranges: dict[tuple[Side, frozenset[str]], range] = {}
        self._tallies: dict[BatchScorer, Tallies] = {}

    def add(self, stretches: Iterable[Stretch]) -> None:
        by_repeat = self.settings.pairing == "same_repeat"
        for stretch in stretches:
            owner = self.owners[stretch] = len(self.owners)
            a, b = stretch
            # The usual case. A study of many versions has tens of thousands of these.
            if not (by_repeat or a.any_unknown or b.any_unknown):
                left = self._ranges.get((a, NOTHING)) or self._place(a, b)
                right = self._ranges.get((b, NOTHING)) or self._place(b, a)
                self.pairs += stretch.pairs
                self.products.append(Product(owner, left, right))
                continue
            for part in stretch.matched(self.settings):
                self._add_part(owner, part)

    def _add_part(self, owner: int, part: Stretch) -> None:
        self.pairs += part.pairs
        ours, theirs = part.a.by_unknown, part.b.by_unknown
        met = combinations_with_replacement(ours, 2) if ours is theirs else product(ours, theirs)
        self.products += [Product(owner, self._place(a, b), self._place(b, a)) for a, b in met]

    def _place(self, side: Side, other: Side) -> range:
        """Where the side's lists stand, less the items that the other side could not observe."""
        dropped = other.answers[0].unknown
        if (side, dropped) not in self._ranges:
            start = len(self.answers)
            # Sums then come out the same whatever the order of the file's rows.
            answers = sorted(side.answers, key=_REPEAT)
            self.answers += [answer.without(dropped) for answer in answers] if dropped else answers
            self._ranges[side, dropped] = range(start, len(self.answers))
        return self._ranges[side, dropped]

    def tallies(self, measure: Measure, tick: Callable[[int], None] = lambda _: None) -> Tallies:
        if measure.batch not in self._tallies:
            self._tallies[measure.batch] = self._score(measure, tick)
        return self._tallies[measure.batch]

    def _packed(self, depth: int | None) -> PackedRankings:
        return PackedRankings([to_depth(answer.ranking or (), depth) for answer in self.answers])

    @cached_property
    def _whole(self) -> PackedRankings:
        return self._packed(None)

    def _score(self, measure: Measure, tick: Callable[[int], None]) -> Tallies:
        def score(pairs: Pairs) -> Sequence[Scored]:
            return measure.batch.score(pairs, self.settings)

        if not measure.ranked:
            lists = Packed([answer.items for answer in self.answers])
            skip = self.settings.empty_pairs == "skip"
            return tally_pairs(lists, self.products, score, skip_empty=skip, tick=tick)
        usable = np.array([answer.ranking is not None for answer in self.answers])
        if not usable.any():
            return {}
        depth = measure.batch.depth(self.settings)
        lists = self._packed(depth) if depth else self._whole
        return tally_pairs(lists, self.products, score, usable=usable, tick=tick)


class Scores:
    """Keys are those of `MEASURE_OF`."""

    def __init__(self, prompts: Iterable[Sequence[Comparison]], settings: Settings) -> None:
        self.settings = settings
        self.comparisons: list[Comparison] = []
        self._batches = [_Batch(settings)]
        self._gaps: dict[tuple[Comparison, str], PromptGap | None] = {}
        self._pooled: dict[tuple[Comparison, str], ScoreSum] = {}
        self._batch_of: dict[Comparison, _Batch] = {}
        for found in prompts:
            if len(self._batches[-1].answers) >= _RUNS_PER_BATCH:
                self._batches.append(_Batch(settings))
            batch = self._batches[-1]
            self.comparisons += found
            for comparison in found:
                self._batch_of[comparison] = batch
            stretches = [stretch for comparison in found for stretch in comparison.stretches]
            selves = [Stretch(side, side) for side in dict.fromkeys(chain(*stretches))]
            batch.add(dict.fromkeys([*stretches, *selves]))
        self.pairs = sum(batch.pairs for batch in self._batches)

    def prepare(self, key: str, progress: Progress) -> None:
        """Work out a measure for every prompt now."""
        done = 0

        def tick(pairs: int) -> None:
            nonlocal done
            progress("Comparing engines", done / max(1, self.pairs))
            done += pairs

        for batch in self._batches:
            batch.tallies(MEASURE_OF[key], tick)

    def _tallies(
        self, of: Comparison, stretches: Iterable[tuple[Side, Side]], key: str
    ) -> list[ScoreSum]:
        batch = self._batch_of[of]
        found = batch.tallies(MEASURE_OF[key]).get(key)
        return [found[batch.owners[stretch]] if found else _NO_PAIRS for stretch in stretches]

    def tally(self, comparison: Comparison, key: str) -> ScoreSum:
        if (comparison, key) not in self._pooled:
            found = self._tallies(comparison, comparison.stretches, key)
            self._pooled[comparison, key] = pooled(found)
        return self._pooled[comparison, key]

    def mean(self, comparison: Comparison, key: str) -> float | Missing:
        total, pairs = self.tally(comparison, key)
        return total / pairs if pairs else self.why_not([comparison], key)

    def why_not(self, comparisons: Sequence[Comparison], key: str) -> Missing:
        """Why none of these comparisons has the measure."""
        stretches = [stretch for one in comparisons for stretch in one.stretches]
        if not any(stretch.pairs for stretch in stretches):
            return Missing("needs two runs" if stretches else "no runs to pair")
        measure = MEASURE_OF[key]
        if not measure.ranked:
            if not any(self.tally(one, "jaccard").pairs for one in comparisons):
                return Missing("only empty pairs")
        elif not any(_has_order(a) and _has_order(b) for a, b in stretches):
            return NO_ORDER
        return Missing(measure.batch.undefined)

    def gap(self, comparison: Comparison, key: str) -> PromptGap | None:
        """The measure within and between the engines, in the periods where both were repeated."""
        if (comparison, key) not in self._gaps:
            self._gaps[comparison, key] = self._gap(comparison, key)
        return self._gaps[comparison, key]

    def _gap(self, comparison: Comparison, key: str) -> PromptGap | None:
        met = comparison.stretches
        selves = ([(one[side], one[side]) for one in met] for side in (0, 1))
        periods = zip(*(self._tallies(comparison, own, key) for own in (*selves, met)), strict=True)
        whole = [(a, b, both) for a, b, both in periods if a.pairs and b.pairs and both.pairs]
        if not whole:
            return None
        pairs = [sum(tally.pairs for tally in side) for side in zip(*whole, strict=True)]
        # All three means weigh the periods alike, so that a busy period cannot open a gap.
        a, b, between = (
            math.fsum([t[side].total / t[side].pairs * (t[2].pairs / pairs[2]) for t in whole])
            for side in range(3)
        )
        return PromptGap(a, b, between, *pairs)


def _has_order(side: Side) -> bool:
    return any(answer.ranking is not None for answer in side.answers)


def pooled(tallies: Sequence[ScoreSum]) -> ScoreSum:
    if len(tallies) == 1:
        return tallies[0]
    return ScoreSum(math.fsum([t.total for t in tallies]), sum([t.pairs for t in tallies]))
