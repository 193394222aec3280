"""Similarity over every unordered pair of a list of sets."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from askagain.metrics.intervals import Interval, run_level_interval
from askagain.metrics.sets import jaccard_fraction, jaccard_of_sets

Sets = Sequence[Collection[str]]
_Counts = NDArray[np.int32]

_PAIRS_PER_BLOCK = 40_000  # small enough for the processor's cache
_MOST_PACKED_ITEMS = 256
_MOST_LOOPED_SETS = 24  # up to here, a plain loop beats setting up the arrays
# Sums of fixed-point values are exact, so they depend on neither row order nor the machine.
_FIXED_ONE = 2**49


@dataclass(frozen=True)
class PairSummary:
    """`counts` maps each Jaccard value to its pairs. Intervals are None where they don't apply."""

    pairs: int
    skipped: int
    counts: dict[float, int]
    binned: list[list[float | None]]  # None where two groups make no pair
    jaccard_interval: Interval | None = None
    exact_interval: Interval | None = None

    @property
    def equal(self) -> int:
        return self.counts.get(1.0, 0)

    @property
    def jaccard_sum(self) -> float:
        return math.fsum([value * count for value, count in self.counts.items()])


def summarise_pairs(sets: Sets, *, skip_empty: bool = False, bin_size: int = 0) -> PairSummary:
    """Jaccard and exact agreement. With `skip_empty`, two empty sets make no pair.

    With a `bin_size`, the same pass gives the means between groups of that many consecutive sets.
    """
    n = len(sets)
    if n < 2:
        return PairSummary(pairs=0, skipped=0, counts={}, binned=[])
    both_ways: Counter[float] = Counter({1.0: -n})  # the diagonal is no pair
    fixed_sums: list[int] = []
    equals: list[int] = []
    starts = np.arange(0, n, bin_size or n)
    totals = np.zeros((len(starts), len(starts)))
    for start, shared, union in _overlap_blocks(sets):
        for (both, either), times in _tally(shared, union):
            both_ways[both / either] += times
        block = shared / union
        if bin_size:
            groups = np.arange(start, start + len(block)) // bin_size
            np.add.at(totals, groups, np.add.reduceat(block, starts, axis=1))
        fixed_sums += (block * _FIXED_ONE).astype(np.int64).sum(axis=1).tolist()
        equals += (shared == union).sum(axis=1).tolist()
    skipped = math.comb(sum(not items for items in sets), 2) if skip_empty else 0
    both_ways[1.0] -= 2 * skipped
    counts = {value: times // 2 for value, times in sorted(both_ways.items()) if times}
    pairs = math.comb(n, 2) - skipped
    binned = _bin_means(totals, starts, [skip_empty and not s for s in sets]) if bin_size else []
    if n < 3 or skipped:
        return PairSummary(pairs, skipped, counts, binned)
    means = [(total / _FIXED_ONE - 1) / (n - 1) for total in fixed_sums]
    jaccard = run_level_interval(means, _variance(counts))
    same = counts.get(1.0, 0) / pairs
    exact = run_level_interval([(equal - 1) / (n - 1) for equal in equals], same * (1 - same))
    return PairSummary(pairs, skipped, counts, binned, jaccard, exact)


def jaccard_total(sets: Sets, *, skip_empty: bool = False) -> tuple[float, int]:
    """The sum of the pairs' Jaccard, and their number. Quick for many small groups of sets."""
    if len(sets) > _MOST_LOOPED_SETS:
        summary = summarise_pairs(sets, skip_empty=skip_empty)
        return summary.jaccard_sum, summary.pairs
    pairs = combinations(map(frozenset, sets), 2)
    values = [jaccard_of_sets(a, b) for a, b in pairs if a or b or not skip_empty]
    return math.fsum(values), len(values)


def _variance(counts: dict[float, int]) -> float:
    pairs = sum(counts.values())
    mean = math.fsum([value * times for value, times in counts.items()]) / pairs
    return math.fsum([(value - mean) ** 2 * times for value, times in counts.items()]) / pairs


def _tally(shared: _Counts, union: _Counts) -> Iterator[tuple[tuple[int, int], int]]:
    """How often each fraction occurs. Counting beats sorting unless the sets are huge."""
    base = int(union.max()) + 1
    if base * base > _PAIRS_PER_BLOCK:
        codes, times = np.unique(shared.astype(np.int64) * base + union, return_counts=True)
    else:
        counted = np.bincount((shared * base + union).ravel())
        codes = np.flatnonzero(counted)
        times = counted[codes]
    return zip([divmod(code, base) for code in codes.tolist()], times.tolist(), strict=True)


def _overlap_blocks(sets: Sets) -> Iterator[tuple[int, _Counts, _Counts]]:
    """Jaccard's numerators and denominators a few rows at a time, with the first row's index."""
    n = len(sets)
    sizes = np.array([len(items) for items in sets], dtype=np.int32)
    words, rare = _index(sets)
    height = max(1, _PAIRS_PER_BLOCK // n)
    for start in range(0, n, height):
        rows = slice(start, start + height)
        shared = np.zeros((len(sizes[rows]), n), dtype=np.int32)
        for word in words:
            shared += np.bitwise_count(word[rows, None] & word)
        for offset, items in enumerate(sets[rows] if rare else ()):
            for item in items:
                if item in rare:
                    shared[offset, rare[item]] += 1
        np.fill_diagonal(shared[:, start:], sizes[rows])  # the index omits unshared items
        empty = not sizes[rows].all()
        yield start, *jaccard_fraction(shared, sizes[rows, None] + sizes, may_be_empty=empty)


def _index(sets: Sets) -> tuple[NDArray[np.uint64], dict[str, NDArray[np.intp]]]:
    """Common items as rows of 64-bit words, and for rarer ones the sets that hold them.

    An item in one set only is never shared, which spares most of the work on URLs.
    """
    repeated = [item for item, n in Counter(chain.from_iterable(sets)).most_common() if n > 1]
    bits = {item: 1 << place for place, item in enumerate(repeated[:_MOST_PACKED_ITEMS])}
    width = -(-len(bits) // 64)
    masks = [sum([bits.get(item, 0) for item in items]) for items in sets]
    packed = b"".join([mask.to_bytes(8 * width, "little") for mask in masks])
    words = np.frombuffer(packed, dtype="<u8").reshape(len(sets), width).T.copy()
    holders: dict[str, list[int]] = {item: [] for item in repeated[_MOST_PACKED_ITEMS:]}
    for place, items in enumerate(sets if holders else ()):
        for item in items:
            if item in holders:
                holders[item].append(place)
    return words, {item: np.array(places, dtype=np.intp) for item, places in holders.items()}


def _bin_means(
    totals: NDArray[np.float64], starts: NDArray[np.intp], skipped: Sequence[bool]
) -> list[list[float | None]]:
    """Mean Jaccard between groups of consecutive sets. Two that are both `skipped` make no pair."""
    members = np.diff(starts, append=len(skipped))
    empties = np.add.reduceat(np.array(skipped, np.intp), starts)
    # The diagonal and skipped pairs all hold 1, so one number comes off both the sum and the count.
    left_out = np.outer(empties, empties) + np.diag(members - empties)
    pairs = np.outer(members, members) - left_out
    return [
        [total / count if count else None for total, count in zip(*row, strict=True)]
        for row in zip((totals - left_out).tolist(), pairs.tolist(), strict=True)
    ]


def pair_at(index: int, n: int) -> tuple[int, int]:
    """The pair at this place in the order (0, 1), (0, 2), ... (n - 2, n - 1)."""
    from_end = math.comb(n, 2) - 1 - index
    later = (math.isqrt(8 * from_end + 1) - 1) // 2
    return n - 2 - later, n - 1 - (from_end - later * (later + 1) // 2)
