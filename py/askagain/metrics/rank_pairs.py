"""The measures of `ranks` for a block of pairs, each with a quicker path where nothing ties."""

import math
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from askagain.metrics.pair_blocks import Floats, Ints, PackedRankings, Pairs, Scored
from askagain.metrics.ranks import Denominator, Ties


class _Edge(NamedTuple):
    """One side of each pair at a depth: items surely there, and a tie competing for `room`."""

    sure: Ints
    tied: Ints
    room: Ints
    chance: Floats


class _PairCut(NamedTuple):
    """Both sides at a depth, and their shared items by which side has them in its tie."""

    left: _Edge
    right: _Edge
    sure: Ints
    left_only: Ints
    right_only: Ints
    both: Ints

    def overlap(self, left: Floats | float, right: Floats | float) -> Floats:
        one_sided = left * self.left_only + right * self.right_only
        return cast("Floats", self.sure + one_sided + left * right * self.both)


class _TiePlaces:
    """For each item of the right list, the first and last place of its tie in both lists."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs
        self.lists = lists = cast("PackedRankings", pairs.lists)
        in_left = (pairs.found.astype(np.intp) - 1) * len(lists.lengths) + pairs.left
        self.left = lists.first.ravel()[in_left], lists.last.ravel()[in_left]
        self.right = lists.first[:-1].take(pairs.right, 1), lists.last[:-1].take(pairs.right, 1)

    def cut(self, depth: int) -> _PairCut:
        pairs, count = self.pairs, self.pairs.count
        sure = count(self.lists.last <= depth)
        tied = count(self.lists.first <= depth) - sure
        room = np.where(tied > 0, depth - sure, 0)
        edge = sure, tied, room, room / np.maximum(tied, 1)
        left_sure, right_sure = self.left[1] <= depth, self.right[1] <= depth
        left_tied = (self.left[0] <= depth) ^ left_sure
        right_tied = (self.right[0] <= depth) ^ right_sure
        return _PairCut(
            _Edge._make(values[pairs.left] for values in edge),
            _Edge._make(values[pairs.right] for values in edge),
            count(left_sure & right_sure),
            count(left_tied & right_sure),
            count(left_sure & right_tied),
            count(left_tied & right_tied),
        )


def _has_ties(pairs: Pairs) -> bool:
    tied = cast("PackedRankings", pairs.lists).tied
    return bool(tied.any() and (tied[pairs.left].any() or tied[pairs.right].any()))


def top_k_scores(pairs: Pairs, k: int, denominator: Denominator) -> list[Scored]:
    depth = min(k, pairs.lists.width)
    observed = pairs.shorter if denominator == "shorter" else pairs.longer
    divisor = float(k) if denominator == "k" else np.clip(observed, 1, depth)
    if _has_ties(pairs):
        cut = _TiePlaces(pairs).cut(depth)
        left, right = cut.left, cut.right
        spare = np.minimum(left.room - cut.left_only, right.room - cut.right_only).clip(0, cut.both)
        most = cut.sure + np.minimum(left.room, cut.left_only) + spare
        most += np.minimum(right.room, cut.right_only)
        forced = np.maximum(0, left.room - left.tied + cut.left_only + cut.both)
        forced += np.maximum(0, right.room - right.tied + cut.right_only + cut.both)
        least = cut.sure + np.maximum(0, forced - cut.both)
        mean = cut.overlap(left.chance, right.chance).clip(least, most) / divisor
        low, high = least / divisor, most / divisor
    else:
        mean = low = high = pairs.count(pairs.found[:depth] <= depth) / divisor
    return [Scored({"top_k": mean, "top_k_min": low, "top_k_max": high}, observed > 0)]


class _Weights(NamedTuple):
    """By depth: its weight, the sum of later weights, and the sum of later weight / depth."""

    at: Floats
    after: Floats
    after_per_item: Floats


@lru_cache(maxsize=32)
def _weights(p: float, deepest: int) -> _Weights:
    at, after, per_item = [0.0], [1.0], [-math.log1p(-p) / p * (1 - p)]
    for depth in range(1, deepest + 1):
        at.append(after[-1] * (1 - p))
        after.append(after[-1] * p)
        per_item.append(per_item[-1] - at[-1] / depth)
    return _Weights(np.array(at), np.array(after), np.array(per_item))


class _Seen(NamedTuple):
    """RBO's lower bound, and what the unseen end of the shorter list adds to the other two."""

    low: Floats
    likely: Floats
    best: Floats
    agreement: Floats  # where the shorter list ends


def rbo_scores(pairs: Pairs, p: float, ties: Ties, finite: bool = False) -> list[Scored]:
    """The score is the extrapolated one, or if `finite` the lower bound."""
    weights = _weights(p, 2 * pairs.lists.width)
    seen = _tied_rbo(pairs, weights, ties) if _has_ties(pairs) else _untied_rbo(pairs, weights)
    shorter, longer, shared = pairs.shorter, pairs.longer, pairs.shared
    union = shorter + longer - shared
    after, per_item = weights.after[longer], weights.after_per_item[longer]
    within = seen.low - shared * per_item
    carried = (shared + (longer - shorter) * seen.agreement) / np.maximum(longer, 1)
    ext = within + seen.likely + carried * after
    high = within + seen.best + 2 * after - weights.after[union]
    high -= union * (per_item - weights.after_per_item[union])
    low = seen.low.clip(0, 1)
    values = {"rbo": low if finite else ext.clip(0, 1), "rbo_min": low, "rbo_max": high.clip(0, 1)}
    return [Scored(values, shorter > 0)]


def _untied_rbo(pairs: Pairs, weights: _Weights) -> _Seen:
    lists, shorter, longer = pairs.lists, pairs.shorter, pairs.longer
    # A shared item counts at every depth from the later of its two places on.
    joins = np.maximum(pairs.found, lists.places)
    worth = np.concatenate([[0.0], weights.after_per_item[: lists.width], [0.0]])
    low = np.zeros(len(shorter))
    for row in joins:
        low += worth[row.astype(np.intp)]
    agreement = pairs.count(joins <= shorter.astype(lists.small)) / np.maximum(shorter, 1)
    best = weights.after[shorter] - weights.after[longer]
    best -= shorter * (weights.after_per_item[shorter] - weights.after_per_item[longer])
    return _Seen(low, best * agreement, best, agreement)


def _tied_rbo(pairs: Pairs, weights: _Weights, ties: Ties) -> _Seen:
    spans, shorter = _TiePlaces(pairs), pairs.shorter
    left_is_long = pairs.lists.lengths[pairs.left] > shorter
    low, likely, best, agreement = np.zeros((4, len(shorter)))
    for depth in range(1, int(pairs.longer.max()) + 1):
        cut = spans.cut(depth)
        edges = cut.left, cut.right
        left, right = (1.0 if ties == "w" else edge.chance for edge in edges)
        scale: Floats | int = depth
        if ties == "w":
            a, b = (np.maximum(edge.sure + edge.tied, depth) for edge in edges)
            scale = (a + b) / 2
        elif ties == "b":
            a, b = (np.where(e.tied > 0, e.sure + e.tied * e.chance**2, depth) for e in edges)
            scale = np.sqrt(a * b)
        share = cut.overlap(left, right) / scale
        weight = weights.at[depth] * (depth <= pairs.longer)
        low += weight * share
        agreement = np.where(depth == shorter, share, agreement)
        # The shorter list's unseen places can only match what it lacks so far.
        unseen = np.maximum(depth - shorter, 0)
        sure = np.where(left_is_long, cut.left.sure, cut.right.sure) - cut.sure
        tied = cut.left.tied + cut.right.tied - cut.left_only - cut.right_only
        chance = np.where(left_is_long, left, right)
        typical = (sure + chance * tied) / np.maximum(sure + tied, 1)
        likely += weight * unseen * agreement * typical / scale
        best += weight * (np.minimum(sure, unseen) + chance * np.maximum(0, unseen - sure)) / scale
    low += pairs.shared * weights.after_per_item[pairs.longer]
    return _Seen(low, likely, best, agreement)


def correlation_scores(pairs: Pairs) -> list[Scored]:
    """Kendall and Spearman, and the shared items of the pairs that have them."""
    return [_tied_correlations(pairs) if _has_ties(pairs) else _untied_correlations(pairs)]


def _untied_correlations(pairs: Pairs) -> Scored:
    found, small = pairs.found, pairs.lists.small
    present = found * (found < pairs.lists.absent)
    swaps, squares = np.zeros((2, found.shape[1]))
    moved = np.zeros_like(found)  # how far each item's two ranks among the shared items differ
    for place in range(len(found)):
        swapped = (present[place] > found[place + 1 :]).view(np.int8)
        overtaken = swapped.sum(axis=0, dtype=small)
        moved[place + 1 :] -= swapped
        swaps += overtaken
        squares += np.square(moved[place] + overtaken, dtype=np.float64)
    shared = np.maximum(pairs.shared, 2.0)
    both_ways = shared * (shared - 1)
    values = {
        "kendall": (both_ways - 4 * swaps) / both_ways,
        "spearman": 1 - 6 * squares / (both_ways * (shared + 1)),
    }
    return Scored({**values, "rank_shared": pairs.shared}, pairs.shared > 1)


def _tied_correlations(pairs: Pairs) -> Scored:
    spans, small = _TiePlaces(pairs), pairs.lists.small
    present = pairs.found < pairs.lists.absent
    # Each holds the sums of left times right, left squared and right squared.
    signs, ranks = np.zeros((2, 3, present.shape[1]))
    for place in range(len(present)):
        both = present & present[place]
        x, y = (np.sign(first[place] - first) * both for first, _ in (spans.left, spans.right))
        signs += [(a * b).sum(axis=0, dtype=small) for a, b in ((x, y), (x, x), (y, y))]
        x, y = (side.sum(axis=0, dtype=small).astype(np.float64) for side in (x, y))
        ranks += [x * y, x * x, y * y]
    kendall, spearman = (xy / np.sqrt(np.maximum(xx * yy, 1)) for xy, xx, yy in (signs, ranks))
    values = {"kendall": kendall, "spearman": spearman, "rank_shared": pairs.shared}
    return Scored(values, signs[1] * signs[2] > 0)
