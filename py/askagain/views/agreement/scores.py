"""Every measure of every comparison, worked out a batch of prompts at a time when first read."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import combinations_with_replacement, product

import numpy as np

from askagain.metrics import rank_pairs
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
    set_scores,
    tally_pairs,
)
from askagain.metrics.ranks import EMPTY_LIST
from askagain.model.progress import Progress
from askagain.model.study import Settings
from askagain.model.table import Missing
from askagain.views.agreement.measures import NO_ORDER, SET_KEYS
from askagain.views.agreement.pairing import ComparedRun, Comparison, Side, Stretch

# Enough to spread NumPy's cost per call, and few enough that one row on screen is quick.
_RUNS_PER_BATCH = 400
_NO_PAIRS = ScoreSum(0.0, 0)
_RBO_KEYS = ("rbo_ext", "rbo_min", "rbo_max")


def _pass_of(key: str) -> str:
    """Measures are worked out in passes, each of which yields several."""
    if key in SET_KEYS:
        return "sets"
    return "rbo" if key in _RBO_KEYS else "top_k" if key.startswith("top_k") else "correlations"


class _Batch:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.answers: list[ComparedRun] = []
        self.products: list[Product] = []
        self.owners: dict[Stretch, int] = {}
        self.pairs = 0
        self._ranges: dict[tuple[Side, frozenset[str]], range] = {}
        self._tallies: dict[str, Tallies] = {}

    def add(self, stretch: Stretch) -> None:
        if stretch in self.owners:
            return
        owner = self.owners[stretch] = len(self.owners)
        for part in stretch.matched(self.settings):
            self.pairs += part.pairs
            ours, theirs = part.a.by_unknown, part.b.by_unknown
            met = (
                combinations_with_replacement(ours, 2) if ours is theirs else product(ours, theirs)
            )
            self.products += [Product(owner, self._place(a, b), self._place(b, a)) for a, b in met]

    def _place(self, side: Side, other: Side) -> range:
        """Where the side's lists stand, less the items that the other side could not observe."""
        dropped = other.answers[0].unknown
        if (side, dropped) not in self._ranges:
            start = len(self.answers)
            # Sums then come out the same whatever the order of the file's rows.
            answers = sorted(side.answers, key=lambda answer: answer.run.run)
            self.answers += [answer.without(dropped) for answer in answers] if dropped else answers
            self._ranges[side, dropped] = range(start, len(self.answers))
        return self._ranges[side, dropped]

    def tallies(self, name: str, tick: Callable[[int], None] = lambda _pairs: None) -> Tallies:
        if name not in self._tallies:
            self._tallies[name] = self._sets(tick) if name == "sets" else self._ranks(name, tick)
        return self._tallies[name]

    def _sets(self, tick: Callable[[int], None]) -> Tallies:
        lists = Packed([answer.items for answer in self.answers])
        skip = self.settings.empty_pairs == "skip"
        return tally_pairs(lists, self.products, set_scores, skip_empty=skip, tick=tick)

    def _packed(self, depth: int | None) -> PackedRankings:
        return PackedRankings([to_depth(answer.ranking or (), depth) for answer in self.answers])

    @cached_property
    def _whole(self) -> PackedRankings:
        return self._packed(None)

    def _ranks(self, name: str, tick: Callable[[int], None]) -> Tallies:
        settings = self.settings
        usable = np.array([answer.ranking is not None for answer in self.answers])
        if not usable.any():
            return {}
        scorers: dict[str, Callable[[Pairs], Sequence[Scored]]] = {
            "top_k": partial(
                rank_pairs.top_k_scores, k=settings.k, denominator=settings.top_k_denominator
            ),
            "rbo": partial(rank_pairs.rbo_scores, p=settings.rbo_p, ties=settings.rbo_ties),
            "correlations": rank_pairs.correlation_scores,
        }
        cut = name == "rbo" and settings.rbo_depth
        lists = self._packed(settings.rbo_depth) if cut else self._whole
        return tally_pairs(lists, self.products, scorers[name], usable=usable, tick=tick)


class Scores:
    """Keys are those of `MEASURES`, their bounds, "shared" and "rank_shared"."""

    def __init__(self, prompts: Iterable[Sequence[Comparison]], settings: Settings) -> None:
        self.settings = settings
        self.comparisons: list[Comparison] = []
        self._batches = [_Batch(settings)]
        self._batch_of: dict[Comparison, _Batch] = {}
        for found in prompts:
            if len(self._batches[-1].answers) >= _RUNS_PER_BATCH:
                self._batches.append(_Batch(settings))
            batch = self._batches[-1]
            self.comparisons += found
            for comparison in found:
                self._batch_of[comparison] = batch
                for a, b in comparison.stretches:
                    for stretch in (Stretch(a, b), Stretch(a, a), Stretch(b, b)):
                        batch.add(stretch)
        self.pairs = sum(batch.pairs for batch in self._batches)

    def _stored(self, key: str) -> str:
        if key != "rbo":
            return key
        return "rbo_min" if self.settings.rbo_kind == "finite" else "rbo_ext"

    def prepare(self, key: str, progress: Progress) -> None:
        """Work out a measure for every prompt now."""
        done = 0

        def tick(pairs: int) -> None:
            nonlocal done
            progress("Comparing engines", done / max(1, self.pairs))
            done += pairs

        for batch in self._batches:
            batch.tallies(_pass_of(self._stored(key)), tick)

    def _tallies(self, of: Comparison, stretches: Iterable[Stretch], key: str) -> list[ScoreSum]:
        batch, key = self._batch_of[of], self._stored(key)
        found = batch.tallies(_pass_of(key)).get(key)
        return [found[batch.owners[stretch]] if found else _NO_PAIRS for stretch in stretches]

    def tally(self, comparison: Comparison, key: str) -> ScoreSum:
        return pooled(self._tallies(comparison, comparison.stretches, key))

    def mean(self, comparison: Comparison, key: str) -> float | Missing:
        total, pairs = self.tally(comparison, key)
        return total / pairs if pairs else self.why_not([comparison], key)

    def why_not(self, comparisons: Sequence[Comparison], key: str) -> Missing:
        """Why none of these comparisons has the measure."""
        stretches = [stretch for one in comparisons for stretch in one.stretches]
        if not any(stretch.pairs for stretch in stretches):
            return Missing("needs two runs" if stretches else "no runs to pair")
        if key in SET_KEYS:
            skipped = not any(self.tally(one, "jaccard").pairs for one in comparisons)
            return Missing("only empty pairs" if skipped else EMPTY_LIST)
        if not any(_has_order(a) and _has_order(b) for a, b in stretches):
            return NO_ORDER
        correlation = _pass_of(self._stored(key)) == "correlations"
        return Missing("under two shared, untied items" if correlation else EMPTY_LIST)

    def gap(self, comparison: Comparison, key: str) -> PromptGap | None:
        """The measure within and between the engines, in the periods where both were repeated."""
        periods = [
            self._tallies(comparison, (Stretch(a, a), Stretch(b, b), Stretch(a, b)), key)
            for a, b in comparison.stretches
        ]
        whole = [period for period in periods if all(tally.pairs for tally in period)]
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
