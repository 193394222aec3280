"""What comes up most in the runs that cite each source, counted for all sources at once."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np

from askagain.dataset.citings import Numbers
from askagain.metrics.pair_blocks import spread

Counted = list[tuple[str, int]]


def commonest_of_each(
    sources: int, source: Numbers, run: Numbers, names: Sequence[Iterable[str]]
) -> list[Counted]:
    """For each source, its runs' names with their counts: commonest first, then in order.

    `source` and `run` hold the pairs that count, and `names` has those of each run.
    """
    known = sorted(set(chain.from_iterable(names)))
    number_of = {name: number for number, name in enumerate(known)}
    numbers = [[number_of[name] for name in own] for own in names]
    flat = np.fromiter(chain.from_iterable(numbers), np.intp)
    sizes = np.fromiter(map(len, numbers), np.intp)
    met = flat[spread((np.cumsum(sizes) - sizes)[run], sizes[run])]
    keys = np.repeat(source.astype(np.int64), sizes[run]) * len(known) + met
    keys, times = np.unique(keys, return_counts=True)
    owner, name = np.divmod(keys, max(1, len(known)))
    order = np.argsort(owner * (len(names) + 1) - times, kind="stable")
    ordered = map(known.__getitem__, name[order].tolist())
    pairs = list(zip(ordered, times[order].tolist(), strict=True))
    bounds = np.searchsorted(owner, np.arange(sources + 1)).tolist()
    return [pairs[start:stop] for start, stop in pairwise(bounds)]
