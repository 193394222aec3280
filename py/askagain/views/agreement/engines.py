"""Agreement over all prompts, for each two engines and each engine with itself."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

from askagain.metrics.gap import PromptGap, gap_interval
from askagain.metrics.intervals import Interval
from askagain.metrics.pair_blocks import ScoreSum
from askagain.model.run import Run
from askagain.model.table import Missing, Value
from askagain.views.agreement.measures import MEASURE_OF
from askagain.views.agreement.pairing import Comparison, Side
from askagain.views.agreement.scores import Scores, pooled


@dataclass(frozen=True, eq=False, kw_only=True)
class EnginePair:
    a: str
    b: str
    comparisons: Sequence[Comparison]
    scores: Scores
    measure: str  # the one that the gap is taken on

    @property
    def label(self) -> str:
        return f"{self.a} and {self.b}"

    def tallies(self, key: str) -> list[ScoreSum]:
        """Of the prompts that have the measure."""
        found = [self.scores.tally(comparison, key) for comparison in self.comparisons]
        return [tally for tally in found if tally.pairs]

    def scored(self) -> list[Comparison]:
        """Those behind `tallies(measure)`, in the same order."""
        return [one for one in self.comparisons if self.scores.tally(one, self.measure).pairs]

    def runs(self, comparisons: Sequence[Comparison] | None = None) -> Iterator[Run]:
        """Those in some pair of these comparisons, or of all that have the measure."""
        for one in self.scored() if comparisons is None else comparisons:
            for stretch in one.stretches:
                for part in stretch.matched(self.scores.settings):
                    a, b = map(self._usable, part)
                    if a and b and (part.a is not part.b or len(a) > 1):
                        yield from (*a, *b)

    def gap_runs(self) -> Iterator[Run]:
        """Those of the periods in which both engines were repeated."""
        for one in self.comparisons:
            if self.scores.gap(one, self.measure):
                for stretch in one.stretches:
                    a, b = map(self._usable, stretch)
                    if min(len(a), len(b)) > 1:
                        yield from (*a, *b)

    def _usable(self, side: Side) -> list[Run]:
        ranked = MEASURE_OF[self.measure].ranked
        return [one.run for one in side.answers if not ranked or one.ranking is not None]

    def pairs(self, key: str) -> int:
        return pooled(self.tallies(key)).pairs

    def mean(self, key: str, aggregation: str = "") -> float | Missing:
        """Over "prompts" or over "pairs", or else as the settings ask."""
        tallies = self.tallies(key)
        if not tallies:
            return self.scores.why_not(self.comparisons, key)
        if (aggregation or self.scores.settings.aggregation) == "pairs":
            tallies = [pooled(tallies)]
        return _mean([total / pairs for total, pairs in tallies])

    @cached_property
    def gaps(self) -> list[PromptGap]:
        if self.a == self.b:
            return []
        return list(filter(None, (self.scores.gap(one, self.measure) for one in self.comparisons)))

    @cached_property
    def interval(self) -> Interval | None:
        if len(self.gaps) < 2:
            return None
        return gap_interval(self.gaps, span=1 - MEASURE_OF[self.measure].lowest)

    @property
    def gap(self) -> float:
        return _mean([prompt.gap for prompt in self.gaps])

    @property
    def differs(self) -> bool:
        return self.interval is not None and self.interval.low > 0

    def gap_row(self) -> dict[str, Value]:
        parts, ends = ("self_a", "self_b", "between", "gap"), ("gap_low", "gap_high")
        if not self.gaps:
            overall = Missing("one engine") if self.a == self.b else self.mean(self.measure)
            why = overall if isinstance(overall, Missing) else Missing("needs repeats on both")
            return {"gap_prompts": 0, **dict.fromkeys((*parts, *ends), why)}
        interval = self.interval or [Missing("interval needs two prompts")] * 2
        return {
            "gap_prompts": len(self.gaps),
            **{part: _mean([getattr(prompt, part) for prompt in self.gaps]) for part in parts},
            **dict(zip(ends, interval, strict=True)),
        }


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def engine_pairs(engines: Sequence[str], scores: Scores, measure: str) -> list[EnginePair]:
    """Different engines first, then each with itself."""
    found: dict[tuple[str, str], list[Comparison]] = {
        pair: [] for pair in combinations_with_replacement(engines, 2)
    }
    for comparison in scores.comparisons:
        found[comparison.engine_a, comparison.engine_b].append(comparison)
    pairs = [
        EnginePair(a=a, b=b, comparisons=own, scores=scores, measure=measure)
        for (a, b), own in found.items()
    ]
    return sorted(pairs, key=lambda pair: pair.a == pair.b)
