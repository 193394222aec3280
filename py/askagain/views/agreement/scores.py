"""The scores of every matchup, computed lazily in batches of prompts."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations_with_replacement, product
from operator import attrgetter

import numpy as np

from askagain.dataset.columns import Flags, Numbers
from askagain.dataset.facts import Facts
from askagain.metrics.gap import PromptGap
from askagain.metrics.lists import to_depth
from askagain.metrics.pair_blocks import (
    Packed,
    PackedRankings,
    Product,
    ScoreSum,
    Tallies,
    count_pairs,
    tally_pairs,
)
from askagain.model.progress import Progress
from askagain.model.study import Settings
from askagain.views.agreement.pairing import ComparedRun, Matchup, Side, SidePair
from askagain.views.common.measures import MEASURE_OF, BatchScorer, Measure

# Enough to spread NumPy's cost per call, and few enough that one row on screen is quick.
_RUNS_PER_BATCH = 400
_NO_PAIRS = ScoreSum(0.0, 0)


class _Batch:
    """Prompts scored together. `answers` repeats a run for each set of items dropped from it."""

    def __init__(self, facts: Facts, settings: Settings) -> None:
        self._engine, self._settings = facts.engine, settings
        self.answers: list[ComparedRun] = []
        self.products: list[Product] = []
        self._owners: dict[SidePair, int] = {}
        self._ranges: dict[tuple[Side, frozenset[str]], range] = {}
        self._tallies: dict[BatchScorer, Tallies] = {}

    def add(self, side_pair: SidePair) -> None:
        if side_pair in self._owners:
            return
        owner = self._owners[side_pair] = len(self._owners)
        for part in side_pair.matched(self._settings):
            ours, theirs = part.a.by_unknown, part.b.by_unknown
            alone = part.a is part.b
            met = combinations_with_replacement(ours, 2) if alone else product(ours, theirs)
            self.products += [(owner, self._place(a, b), self._place(b, a)) for a, b in met]

    def _place(self, side: Side, other: Side) -> range:
        """The side's range in `answers`, without the items that `other` could not observe."""
        dropped = other.answers[0].unknown
        if (side, dropped) not in self._ranges:
            start = len(self.answers)
            # Sorted, so that float sums do not depend on the order of the file's rows.
            answers = sorted(side.answers, key=attrgetter("repeat"))
            self.answers += [answer.without(dropped) for answer in answers] if dropped else answers
            self._ranges[side, dropped] = range(start, len(self.answers))
        return self._ranges[side, dropped]

    @cached_property
    def _rows(self) -> Numbers:
        return np.array([answer.row for answer in self.answers], np.intp)

    def tallies(self, key: str, tick: Callable[[int], None] = lambda _: None) -> Tallies:
        measure = MEASURE_OF[key]
        if measure.batch not in self._tallies:
            self._tallies[measure.batch] = self._score(measure, tick)
        return self._tallies[measure.batch]

    def _packed(self, depth: int | None) -> PackedRankings:
        return PackedRankings([to_depth(answer.ranking or (), depth) for answer in self.answers])

    @cached_property
    def _whole(self) -> PackedRankings:
        return self._packed(None)

    def _score(self, measure: Measure, tick: Callable[[int], None]) -> Tallies:
        settings = self._settings
        usable = np.array([one.ranking is not None or not measure.ranked for one in self.answers])
        if not usable.any():
            return {}
        if measure.ranked:
            depth = measure.batch.depth(settings)
            lists: Packed = self._packed(depth) if depth else self._whole
        else:
            lists = Packed([answer.items for answer in self.answers])
        return tally_pairs(
            lists,
            self.products,
            lambda pairs: measure.batch.score(pairs, settings),
            groups=self._engine.codes[self._rows],
            usable=usable,
            skip_empty=settings.empty_pairs == "skip" and not measure.ranked,
            tick=tick,
        )

    def sum(self, side_pair: SidePair, key: str) -> ScoreSum:
        found, owner = self.tallies(key).get(key), self._owners[side_pair]
        return ScoreSum(found.totals[owner], found.pairs[owner]) if found else _NO_PAIRS

    def scored_against(self, key: str) -> tuple[Numbers, Numbers]:
        """Parallel arrays of engine codes and rows: each row was scored against that engine."""
        found = self.tallies(key).get(key)
        engines, places = np.nonzero(found.met if found else [[]])
        return engines, self._rows[places]


class Scores:
    """The scores of all prompts' matchups. A `key` is one of `MEASURE_OF`."""

    def __init__(
        self, facts: Facts, prompts: Iterable[Sequence[Matchup]], settings: Settings
    ) -> None:
        self.facts, self.settings = facts, settings
        self.matchups: list[Matchup] = []
        self._batches = [_Batch(facts, settings)]
        self._batch_of: dict[str, _Batch] = {}
        self._pooled: dict[tuple[Matchup, str], ScoreSum] = {}
        # By measure: `_Batch.scored_against` as an engine × row mask, and the batches it covers.
        self._scored: dict[str, tuple[Flags, set[_Batch]]] = {}
        for found in prompts:
            if len(self._batches[-1].answers) >= _RUNS_PER_BATCH:
                self._batches.append(_Batch(facts, settings))
            self.matchups += found
            for matchup in found:
                batch = self._batch_of[matchup.prompt] = self._batches[-1]
                for side_pair in matchup.side_pairs:
                    batch.add(side_pair)
                    for own in side_pair.selves:
                        batch.add(own)
        self.pairs = sum(count_pairs(batch.products) for batch in self._batches)

    def prepare(self, key: str, progress: Progress) -> None:
        """Computes a measure for every prompt in advance, reporting progress."""
        done = 0

        def tick(pairs: int) -> None:
            nonlocal done
            progress("Comparing engines", done / max(1, self.pairs))
            done += pairs

        for batch in self._batches:
            batch.tallies(key, tick)

    def _sum(self, side_pair: SidePair, key: str) -> ScoreSum:
        return self._batch_of[side_pair.a.cell.prompt].sum(side_pair, key)

    def tally(self, matchup: Matchup, key: str) -> ScoreSum:
        if (matchup, key) not in self._pooled:
            self._pooled[matchup, key] = pooled([self._sum(s, key) for s in matchup.side_pairs])
        return self._pooled[matchup, key]

    def rows(self, side_pairs: Iterable[SidePair], key: str) -> Numbers:
        """The runs of the pairs for which the measure is defined."""
        engine = self.facts.engine
        if key not in self._scored:
            self._scored[key] = np.zeros((len(engine.values), self.facts.size), bool), set()
        scored, filled = self._scored[key]
        facing: dict[str, list[Numbers]] = {}
        for a, b in side_pairs:
            if (batch := self._batch_of[a.cell.prompt]) not in filled:
                scored[batch.scored_against(key)] = True
                filled.add(batch)
            facing.setdefault(b.cell.engine, []).append(a.rows)
            facing.setdefault(a.cell.engine, []).append(b.rows)
        joined = {engine.code_of[name]: np.concatenate(own) for name, own in facing.items()}
        found = [rows[scored[code][rows]] for code, rows in joined.items()]
        return np.concatenate([np.zeros(0, np.intp), *found])

    def gap_side_pairs(self, matchup: Matchup, key: str) -> Iterator[tuple[SidePair, ...]]:
        """Triples (a with itself, b with itself, a with b) in which all three have a score."""
        for between in matchup.side_pairs:
            three = *between.selves, between
            if all(self._sum(one, key).pairs for one in three):
                yield three

    def gap(self, matchup: Matchup, key: str) -> PromptGap | None:
        side_pairs = zip(*self.gap_side_pairs(matchup, key), strict=True)
        if not (sums := [[self._sum(one, key) for one in own] for own in side_pairs]):
            return None
        pairs = [sum([one.pairs for one in own]) for own in sums]
        # All three means use the same weight for a week, so a busy week cannot create a gap.
        weights = [one.pairs / pairs[2] for one in sums[2]]
        a, b, between = (
            math.fsum([total / n * w for (total, n), w in zip(own, weights, strict=True)])
            for own in sums
        )
        return PromptGap(a, b, between, *pairs)


def pooled(tallies: Sequence[ScoreSum]) -> ScoreSum:
    return ScoreSum(math.fsum([t.total for t in tallies]), sum([t.pairs for t in tallies]))
