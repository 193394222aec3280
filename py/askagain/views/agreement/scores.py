"""Every measure of every comparison, worked out a batch of prompts at a time when first read."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, combinations_with_replacement, product
from operator import attrgetter, mul, truediv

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
    ScoreSums,
    Tallies,
    count_pairs,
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


class _Batch:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.answers: list[ComparedRun] = []
        self.products: list[Product] = []
        self.owners: dict[tuple[Side, Side], int] = {}
        self._ranges: dict[tuple[Side, frozenset[str]], range] = {}
        self._tallies: dict[BatchScorer, Tallies] = {}

    def add(self, stretches: Sequence[Stretch]) -> None:
        """One prompt's stretches, and each of their sides with itself."""
        sides = dict.fromkeys(chain.from_iterable(stretches))
        met = dict.fromkeys([*stretches, *zip(sides, sides, strict=True)])
        owned = list(enumerate(met, len(self.owners)))
        self.owners.update([(stretch, owner) for owner, stretch in owned])
        if self.settings.pairing == "same_repeat" or any(side.any_unknown for side in sides):
            for owner, stretch in owned:
                for part in Stretch(*stretch).matched(self.settings):
                    self._add_part(owner, part)
        else:
            places = {side: self._place(side, NOTHING) for side in sides}
            self.products += [(owner, places[a], places[b]) for owner, (a, b) in owned]

    def _add_part(self, owner: int, part: Stretch) -> None:
        ours, theirs = part.a.by_unknown, part.b.by_unknown
        met = combinations_with_replacement(ours, 2) if ours is theirs else product(ours, theirs)
        self.products += [
            (owner, self._place(a, b.answers[0].unknown), self._place(b, a.answers[0].unknown))
            for a, b in met
        ]

    def _place(self, side: Side, dropped: frozenset[str]) -> range:
        """Where the side's lists stand, less the items that the other side could not observe."""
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
            batch.add([stretch for comparison in found for stretch in comparison.stretches])
        self.pairs = sum(count_pairs(batch.products) for batch in self._batches)

    def prepare(self, key: str, progress: Progress) -> None:
        """Work out a measure for every prompt now."""
        done = 0

        def tick(pairs: int) -> None:
            nonlocal done
            progress("Comparing engines", done / max(1, self.pairs))
            done += pairs

        for batch in self._batches:
            batch.tallies(MEASURE_OF[key], tick)

    def _sums(self, of: Comparison, stretches: Sequence[tuple[Side, Side]], key: str) -> ScoreSums:
        batch = self._batch_of[of]
        found = batch.tallies(MEASURE_OF[key]).get(key)
        return found.of([batch.owners[one] for one in stretches]) if found else ScoreSums([], [])

    def tally(self, comparison: Comparison, key: str) -> ScoreSum:
        if (comparison, key) not in self._pooled:
            totals, pairs = self._sums(comparison, comparison.stretches, key)
            self._pooled[comparison, key] = ScoreSum(math.fsum(totals), sum(pairs))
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
        sums = [self._sums(comparison, own, key) for own in (*selves, met)]
        counts = zip(*(one.pairs for one in sums), strict=True)
        whole = [period for period, pairs in enumerate(counts) if all(pairs)]
        if not whole:
            return None
        sums = [one.of(whole) for one in sums]
        pairs = [sum(one.pairs) for one in sums]
        # All three means weigh the periods alike, so that a busy period cannot open a gap.
        weights = [own / pairs[2] for own in sums[2].pairs]
        a, b, between = (math.fsum(map(mul, map(truediv, *one), weights)) for one in sums)
        return PromptGap(a, b, between, *pairs)


def _has_order(side: Side) -> bool:
    return any(answer.ranking is not None for answer in side.answers)


def pooled(tallies: Sequence[ScoreSum]) -> ScoreSum:
    if len(tallies) == 1:
        return tallies[0]
    return ScoreSum(math.fsum([t.total for t in tallies]), sum([t.pairs for t in tallies]))
