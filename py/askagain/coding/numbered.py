"""Numbered lists in answers, and the order that they give to the brands leading their items."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from askagain.coding.addresses import spans_of
from askagain.coding.shadow import Places
from askagain.model.run import Ranking

_ITEM = (
    r"\n([ \t>#*_]{0,24}+)(\d{1,2}+)(?:[.)][ \t\xa0*]|[．、）]|\ufe0f?\u20e3|(?<=#\d)[: ])"
    r"[^\w\n]{0,12}+_{0,3}+[^\w\n]{0,4}+"
)
_LABEL_WORDS = (
    "best|top|runner|budget|overall|editor|our|premium|also|most|cheapest|easiest|winner|for|great"
)
# What may stand between an item's number and its brand.
_LEAD_IN = (
    rf"(?i:(?:{_LABEL_WORDS})\b[^\n:–—]{{0,70}}?(?:[:–—]| - )[^\w\n]{{0,8}})?"
    r"(?i:(?:the|try|consider|choose|pick|go with) [^\w\n]{0,4}){0,2}"
)
_PRODUCT_LINE = rf"(?!(?i:{_LABEL_WORDS}|unlike|like|why|avoid)\b)(?:[A-Z][\w&’'.-]* ){{1,2}}"
_JOINER = r"[*_]*(?: ?[/=&,、] ?|,? (?:and|or) )[*_]*"
_LONGEST_LEAD_IN = 90
_LONGEST_JOINER = 10


class Leads(NamedTuple):
    """The mentions that lead an item, ordered by list and then as written."""

    mentions: Places
    lists: Places  # numbered through the block; within an answer, outer lists come first
    levels: Places
    numbers: Places


@lru_cache(maxsize=256)
def _level(prefix: str) -> int:
    """Headings are outside bold lines, and those outside plain lines, which nest by indent."""
    if "# " in prefix:
        return prefix.count("#")
    indent = len(prefix.expandtabs(4)) - len(prefix.expandtabs(4).lstrip())
    return 8 + indent // 2 * 2 + ("*" not in prefix and "_" not in prefix)


class NumberedItems:
    """The items of a block of answers, which start at `offsets` of `text`."""

    def __init__(self, text: str, offsets: Places) -> None:
        found = list(re.finditer(_ITEM, text))
        self._starts, self._heads = spans_of(found)
        self._numbers = np.fromiter(map(int, map(itemgetter(2), found)), np.intp, len(found))
        self._levels = np.fromiter(map(_level, map(itemgetter(1), found)), np.intp, len(found))
        depths = offsets.searchsorted(self._starts + 1, "right") * 256 + self._levels
        order = depths.argsort(kind="stable")
        numbers = self._numbers[order]
        restarts = (np.diff(depths[order], prepend=-1) != 0) | (numbers == 1)
        restarts |= np.diff(numbers, prepend=0) < 0
        self._lists = np.empty(len(found), np.intp)
        self._lists[order] = restarts.cumsum()

    def leads(self, starts: Places, ends: Places, read: Callable[[int, int], str]) -> Leads:
        """Pick the leads among mentions in text order. `read` gives a stretch of one answer."""
        items = self._starts.searchsorted(starts) - 1
        near = np.flatnonzero(items >= 0)
        distance = starts[near] - self._heads[items[near]]
        leading = np.zeros(len(starts), np.bool_)
        leading[near[distance <= 0]] = True
        taken = np.zeros(len(self._starts), np.bool_)
        taken[items[leading]] = True

        later = near[(distance > 0) & (distance <= _LONGEST_LEAD_IN) & ~taken[items[near]]]
        for at, item in zip(later.tolist(), items[later].tolist(), strict=True):
            line, head = int(self._starts[item]) + 1, int(self._heads[item])
            if not taken[item] and _introduces(read(line, int(starts[at]) + 1), head - line):
                leading[at] = taken[item] = True

        close = np.append(starts[1:] - ends[:-1] <= _LONGEST_JOINER, False)
        for first in np.flatnonzero(leading & close).tolist():
            at = first
            while close[at] and re.fullmatch(_JOINER, read(int(ends[at]), int(starts[at + 1]))):
                at += 1
                leading[at] = items[at] == items[first]

        mentions = np.flatnonzero(leading)
        mentions = mentions[self._lists[items[mentions]].argsort(kind="stable")]
        led = items[mentions]
        return Leads(mentions, self._lists[led], self._levels[led], self._numbers[led])


def _introduces(line: str, head: int) -> bool:
    """`line` runs from an item's start to the first character of a brand."""
    words = line[head:-1]
    if "\n" in line or not words:
        return False
    highlighted = any(mark in line[:head] for mark in "*[#_")
    return bool(
        re.fullmatch(_LEAD_IN, words) or (highlighted and re.fullmatch(_PRODUCT_LINE, words))
    )


def ranking_of(places: Iterable[tuple[str, float]]) -> Ranking:
    """Tie groups from each brand's best place."""
    groups: dict[float, list[str]] = {}
    seen = set()
    for brand, place in sorted(places, key=itemgetter(1)):
        if brand not in seen:
            seen.add(brand)
            groups.setdefault(place, []).append(brand)
    return tuple(tuple(sorted(group)) for group in groups.values())


def ranking_of_lists(
    brands: Sequence[str], lists: Sequence[int], levels: Sequence[int], numbers: Sequence[int]
) -> Ranking | None:
    """One answer's order. Lists side by side give none, unless the later ones repeat the first."""
    size = lists.count(lists[0])
    beside = {brand for brand, level in zip(brands, levels, strict=True) if level == levels[0]}
    if not beside.issubset(brands[:size]):
        return None
    return ranking_of(zip(brands[:size], numbers[:size], strict=True))
