"""How much less two engines agree with each other than with themselves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from askagain.metrics.intervals import Interval, change_interval, with_unseen_prompts

# A floor on the variance of one pair's similarity, chosen by simulation.
_LEAST_PAIR_VARIANCE = 0.04


class PromptGap(NamedTuple):
    """Mean similarity on one prompt within each engine and between them, with their pairs."""

    self_a: float
    self_b: float
    between: float
    pairs_a: int
    pairs_b: int
    pairs_between: int

    @property
    def gap(self) -> float:
        return (self.self_a + self.self_b) / 2 - self.between


def gap_interval(prompts: Sequence[PromptGap], *, span: float = 1.0) -> Interval:
    """95% for the mean gap over two or more prompts, for a measure whose range is `span` wide.

    Student's t, with two guards. Prompts that happen to give the same gap never look certain, and
    the interval leaves room for rare prompts on which the engines differ more, or not at all.
    """
    count = len(prompts)
    gaps = [prompt.gap / span for prompt in prompts]
    mean = math.fsum(gaps) / count
    inverse_pairs = [(1 / p.pairs_a + 1 / p.pairs_b) / 4 + 1 / p.pairs_between for p in prompts]
    measured = change_interval(gaps, _LEAST_PAIR_VARIANCE * math.fsum(inverse_pairs) / count)
    low, high = with_unseen_prompts(measured, mean, count)
    return Interval(low * span, high * span)
