"""The agreement of two engines, or of one with itself, over some prompts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations_with_replacement
from statistics import fmean

from askagain.metrics.gap import PromptGap, gap_interval
from askagain.metrics.intervals import Interval
from askagain.metrics.pair_blocks import ScoreSum
from askagain.model.selection import Basis
from askagain.model.table import Missing
from askagain.views.agreement.pairing import Matchup, SidePair
from askagain.views.agreement.scores import Scores, pooled
from askagain.views.common.measures import MEASURE_OF, NO_ORDER
from askagain.views.common.picked import picked


@dataclass(frozen=True, eq=False)
class EnginePair:
    a: str
    b: str
    matchups: Sequence[Matchup]
    scores: Scores
    measure: str  # the chosen measure, on which the gap is computed

    @property
    def label(self) -> str:
        return f"{self.a} with itself" if self.a == self.b else f"{self.a} and {self.b}"

    @cached_property
    def side_pairs(self) -> list[SidePair]:
        return [side_pair for one in self.matchups for side_pair in one.side_pairs]

    def tallies(self, key: str) -> dict[Matchup, ScoreSum]:
        """The sum of scores and the number of pairs, for each matchup with a scored pair."""
        found = {one: self.scores.tally(one, key) for one in self.matchups}
        return {one: tally for one, tally in found.items() if tally.pairs}

    def pairs(self, key: str = "jaccard") -> int:
        return sum([tally.pairs for tally in self.tallies(key).values()])

    def mean(self, key: str, aggregation: str = "") -> float | Missing:
        """`aggregation` is "prompts" or "pairs", by default that of the settings."""
        if not (tallies := list(self.tallies(key).values())):
            return self._why_not(key)
        if (aggregation or self.scores.settings.aggregation) == "pairs":
            tallies = [pooled(tallies)]
        return fmean([total / pairs for total, pairs in tallies])

    def _why_not(self, key: str) -> Missing:
        measure = MEASURE_OF[key]
        if not any(side_pair.pairs for side_pair in self.side_pairs):
            return Missing("needs two runs" if self.side_pairs else "no runs to pair")
        if not measure.ranked:
            return Missing(measure.batch.undefined if self.pairs() else "only empty pairs")
        has_order = any(
            all(any(one.ranking is not None for one in side.answers) for side in side_pair)
            for side_pair in self.side_pairs
        )
        return Missing(measure.batch.undefined) if has_order else NO_ORDER

    def basis(self, key: str = "jaccard") -> Basis | None:
        return self._basis(self.side_pairs, key)

    def _basis(self, side_pairs: Iterable[SidePair], key: str) -> Basis | None:
        rows = self.scores.rows(side_pairs, key)
        return picked(self.scores.facts, [rows]) if len(rows) else None

    @cached_property
    def gaps(self) -> list[PromptGap]:
        found = (self.scores.gap(one, self.measure) for one in self.matchups if self.a != self.b)
        return list(filter(None, found))

    def gap_basis(self, parts: slice = slice(None)) -> Basis | None:
        """The runs behind the gap. `parts` slices (a with itself, b with itself, a with b)."""
        found = (self.scores.gap_side_pairs(one, self.measure) for one in self.matchups)
        side_pairs = (three[parts] for three in chain.from_iterable(found))
        return self._basis(chain.from_iterable(side_pairs), self.measure) if self.gaps else None

    @cached_property
    def interval(self) -> Interval | None:
        span = 1 - MEASURE_OF[self.measure].lowest
        return gap_interval(self.gaps, span=span) if len(self.gaps) > 1 else None

    @property
    def gap(self) -> float:
        return fmean([prompt.gap for prompt in self.gaps])

    @property
    def differs(self) -> bool:
        return self.interval is not None and self.interval.low > 0

    @property
    def why_no_gap(self) -> Missing:
        """Why the gap, or else its interval, is missing."""
        if self.gaps:
            return Missing("interval needs two prompts")
        mean = Missing("one engine") if self.a == self.b else self.mean(self.measure)
        return mean if isinstance(mean, Missing) else Missing("needs repeats on both")


def engine_pairs(engines: Sequence[str], scores: Scores, measure: str) -> list[EnginePair]:
    """Different engines first, then each with itself."""
    found: dict[tuple[str, str], list[Matchup]] = {
        pair: [] for pair in combinations_with_replacement(engines, 2)
    }
    for one in scores.matchups:
        found[one.engine_a, one.engine_b].append(one)
    pairs = [EnginePair(a, b, own, scores, measure) for (a, b), own in found.items()]
    return sorted(pairs, key=lambda pair: pair.a == pair.b)
