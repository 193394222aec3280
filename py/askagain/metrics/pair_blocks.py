"""Many pairs of lists at once, laid out as arrays and taken a block at a time."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askagain.metrics.lists import Groups
from askagain.metrics.sets import jaccard_fraction, overlap_fraction

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_PLACES_PER_BLOCK = 250_000
_LOOKUP_CELLS_PER_BLOCK = 8_000_000
_WIDEST_IN_A_BYTE = 120

# Which total the pairs add to, then two ranges of lists: each on the left meets each on the right.
# Equal ranges give each of their pairs once. Not a record, since a study can have 50,000 of them.
Product = tuple[int, range, range]


class Packed:
    """Lists as rows of item numbers. Positions count from 1, and `absent` is one past the last."""

    def __init__(self, lists: Sequence[Sequence[Hashable]]) -> None:
        self.lengths = np.fromiter(map(len, lists), np.intp, len(lists))
        self.width = max(1, int(self.lengths.max(initial=0)))
        self.absent = self.width + 1
        self.small = np.int8 if self.width <= _WIDEST_IN_A_BYTE else np.int32
        self.places: Ints = np.empty((self.width, 1), self.small)
        self.places[:, 0] = range(1, self.absent)
        flat = list(chain.from_iterable(lists))
        numbers = {item: number for number, item in enumerate(dict.fromkeys(flat))}
        self.padding = len(numbers)
        self.filled: Flags = self.places <= self.lengths
        self.by_list = np.full((len(lists), self.width), self.padding, dtype=np.intp)
        self.by_list[self.filled.T] = np.fromiter(map(numbers.get, flat), np.intp, len(flat))


class PackedRankings(Packed):
    """`first` and `last` give the span of each place's tie, with a last row for `absent`."""

    def __init__(self, rankings: Sequence[Groups]) -> None:
        super().__init__([tuple(chain.from_iterable(groups)) for groups in rankings])
        self.tied: Flags = self.lengths > np.fromiter(map(len, rankings), np.intp, len(rankings))
        self.first: Ints = np.full((self.absent, len(rankings)), self.absent, dtype=self.small)
        self.last = self.first.copy()
        sizes = np.fromiter(map(len, chain.from_iterable(rankings)), np.intp)
        ends = np.repeat(np.cumsum(sizes), sizes)
        ends -= np.repeat(np.cumsum(self.lengths) - self.lengths, self.lengths)
        self.last[:-1].T[self.filled.T] = ends
        self.first[:-1].T[self.filled.T] = ends - np.repeat(sizes, sizes) + 1


class Pairs:
    """One block: the lists at `left[n]` and `right[n]` make pair n."""

    def __init__(self, lists: Packed, left: Ints, right: Ints) -> None:
        self.lists, self.left, self.right = lists, left, right
        lengths = lists.lengths[left], lists.lengths[right]
        self.shorter: Ints = np.minimum(*lengths)
        self.longer: Ints = np.maximum(*lengths)

    @cached_property
    def found(self) -> Ints:
        """A row for each place in the right list: where the left list has that item."""
        lists = self.lists
        start, stop = int(self.left.min()), int(self.left.max()) + 1
        lookup = np.full((stop - start, lists.padding + 1), lists.absent, dtype=lists.small)
        lookup[np.arange(stop - start), lists.by_list[start:stop].T] = lists.places
        lookup[:, lists.padding] = lists.absent
        offsets = (self.left - start) * (lists.padding + 1)
        walked = lists.by_list.take(self.right, 0).T
        found: Ints = lookup.ravel()[np.add(walked, offsets, order="C")]
        return found

    @cached_property
    def shared(self) -> Ints:
        return self.count(self.found < self.lists.absent)

    def count(self, flags: Flags) -> Ints:
        """How many places are flagged in each pair."""
        counts: Ints = flags.view(np.int8).sum(axis=0, dtype=self.lists.small)
        return counts.astype(np.intp)


class Scored(NamedTuple):
    """Measures of each pair in a block, which mean something only where `defined`."""

    values: Mapping[str, Floats | Ints | Flags]
    defined: Flags | None = None  # None for everywhere


class ScoreSum(NamedTuple):
    """A measure's sum over the pairs for which it is defined."""

    total: float
    pairs: int


class ScoreSums(NamedTuple):
    """A `ScoreSum` for each owner, which is the first field of a `Product`."""

    totals: list[float]
    pairs: list[int]
    met: Flags  # by group and list: whether the measure is defined with any list of that group


Scorer = Callable[[Pairs], Sequence[Scored]]
Tallies = dict[str, ScoreSums]


def spread(starts: Ints, counts: Ints) -> Ints:
    """The ranges with these starts and lengths, concatenated."""
    shifts: Ints = np.repeat(starts - (np.cumsum(counts) - counts), counts)
    return np.arange(len(shifts)) + shifts


def count_pairs(products: Sequence[Product]) -> int:
    return sum([math.comb(len(a), 2) if a == b else len(a) * len(b) for _, a, b in products])


def _blocks(lists: Packed, products: Sequence[Product]) -> Iterator[tuple[Ints, Ints, Ints]]:
    """The owner, left list and right list of every pair, in blocks of bounded size."""
    table = [(owner, a.start, len(a), b.start, b.stop) for owner, a, b in products]
    owner, start, height, first, stop = np.array(table, dtype=np.intp).reshape(-1, 5).T
    # From here on there is one entry for each left list of each product.
    left = spread(start, height)
    within = np.repeat(start == first, height)
    owner, first, stop = (np.repeat(column, height) for column in (owner, first, stop))
    first = np.where(within, left + 1, first)
    order = np.argsort(left, kind="stable")
    owner, left, first, counts = owner[order], left[order], first[order], (stop - first)[order]
    block = np.cumsum(counts, dtype=np.int64) // max(1, _PLACES_PER_BLOCK // lists.width)
    block += left // max(1, _LOOKUP_CELLS_PER_BLOCK // (lists.padding + 1))
    for rows in np.split(np.arange(len(left)), np.flatnonzero(np.diff(block)) + 1):
        times = counts[rows]
        yield (
            np.repeat(owner[rows], times),
            np.repeat(left[rows], times),
            spread(first[rows], times),
        )


def tally_pairs(
    lists: Packed,
    products: Sequence[Product],
    scorer: Scorer,
    *,
    groups: Ints,
    usable: Flags | None = None,
    skip_empty: bool = False,
    tick: Callable[[int], None] = lambda _pairs: None,
) -> Tallies:
    """Each measure's tally by owner. Measures that met no pair at all are left out.

    `groups` numbers each list's group, such as its engine. Only pairs of `usable` lists count.
    `tick` hears how many pairs each block held.
    """
    owners = max([owner for owner, _, _ in products], default=0) + 1
    totals: dict[str, Floats] = {}
    counts: dict[str, Ints] = {}
    met: dict[str, Flags] = {}
    starts, shape = groups * len(groups), (int(groups.max()) + 1, len(groups))
    for owner, left, right in _blocks(lists, products):
        tick(len(owner))
        keep = np.ones(len(owner), dtype=np.bool_)
        if usable is not None and not usable.all():
            keep &= usable[left] & usable[right]
        if skip_empty:
            keep &= lists.lengths[left] + lists.lengths[right] > 0
        # Ties take a slower path, so the pairs that have them are scored separately.
        parts = [keep]
        if isinstance(lists, PackedRankings) and lists.tied.any():
            tied = lists.tied[left] | lists.tied[right]
            parts = [keep & ~tied, keep & tied]
        for part in filter(np.any, parts):
            chosen = slice(None) if part.all() else part
            ours, theirs = left[chosen], right[chosen]
            partners = np.stack([starts[theirs] + ours, starts[ours] + theirs])
            for values, defined in scorer(Pairs(lists, ours, theirs)):
                where, seen = owner[chosen], partners
                if defined is not None and not defined.all():
                    where, seen = np.where(defined, where, owners), partners[:, defined]
                pairs = np.bincount(where, minlength=owners)[:owners]
                entered = np.zeros(shape, bool)
                entered.ravel()[seen.ravel()] = True
                for key, value in values.items():
                    # bincount adds strictly in order, so every machine gets the same digits.
                    total = np.bincount(where, value, owners)[:owners]
                    totals[key] = totals.get(key, 0.0) + total.astype(np.float64)
                    counts[key] = counts.get(key, 0) + pairs
                    met[key] = met.get(key, False) | entered
    return {key: ScoreSums(totals[key].tolist(), counts[key].tolist(), met[key]) for key in totals}


def set_scores(pairs: Pairs) -> list[Scored]:
    """The measures of `sets`, and the number of shared items."""
    both, either = jaccard_fraction(pairs.shared, pairs.shorter + pairs.longer)
    inside, whole = overlap_fraction(pairs.shared, pairs.shorter, pairs.longer)
    return [
        Scored(
            {"jaccard": both / either, "exact_agreement": both == either, "shared": pairs.shared}
        ),
        Scored({"overlap": inside / np.maximum(whole, 1)}, whole > 0),
    ]
