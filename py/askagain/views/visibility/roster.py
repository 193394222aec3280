"""Rates over the roster: each prompt counts once, however often it was asked."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from itertools import chain, compress
from operator import truediv
from typing import NamedTuple

from askagain.dataset.cells import Cell, Dataset, recency
from askagain.dataset.kept import kept
from askagain.metrics.fixed_roster import fixed_interval
from askagain.metrics.intervals import Interval, roster_interval
from askagain.model.ordering import natural
from askagain.model.table import NOT_CAPTURED, Column, Missing, Value
from askagain.model.wording import brief_span, counted, listing, percent, span, worded
from askagain.views.common.columns import count, estimate
from askagain.views.visibility.cells import RATES
from askagain.views.visibility.counts import NO_VALID_RUNS, CellCounts, Count

_MOST_UNDECLARED_RIVALS = 8
_NEARLY_ALL = 0.9
_NOTICEABLE = 0.02
UNEVEN = "Do not compare these engines' rates: they rest on different prompts"
_count = lru_cache(maxsize=4096)(Count)  # few occur, and finding one is quicker than making it


class RosterRate(NamedTuple):
    """`fixed` speaks of these very prompts, and `low` and `high` of prompts like them."""

    rate: float
    low: float | None
    high: float | None
    prompts: int
    hits: int
    total: int
    fixed: Interval

    def __str__(self) -> str:
        return f"{percent(self.rate)} ({span(*self.fixed, 'share')})"


class Group(NamedTuple):
    """The cells that one roster rate speaks for."""

    engine: str
    version: int
    branded: bool

    @property
    def focus(self) -> dict[str, str]:
        branded = worded(self.branded, "flag")
        return {"engine": self.engine, "version": str(self.version), "branded": branded}


def roster_rate(counts: Iterable[Count | Missing]) -> RosterRate | Missing:
    listed = list(counts)
    known = [one for one in listed if isinstance(one, Count)]
    if not known:
        reasons = [one for one in listed if isinstance(one, Missing) and one != NO_VALID_RUNS]
        return reasons[0] if reasons else NO_VALID_RUNS
    return rate_of_counts(*zip(*known, strict=True))


def rate_of_counts(hits: Sequence[int], totals: Sequence[int]) -> RosterRate | Missing:
    """From each prompt's hits and runs. A prompt without runs is left out."""
    if not all(totals):
        hits, totals = list(compress(hits, totals)), list(filter(None, totals))
    if not totals:
        return NOT_CAPTURED
    rates = list(map(truediv, hits, totals))
    low, high = roster_interval(rates) if len(rates) > 1 else (None, None)
    mean, fixed = (
        math.fsum(rates) / len(rates),
        fixed_interval(list(zip(hits, totals, strict=True))),
    )
    return RosterRate(mean, low, high, len(rates), sum(hits), sum(totals), fixed)


def groups_of(tallies: Iterable[CellCounts], data: Dataset) -> dict[Group, list[CellCounts]]:
    """Unbranded prompts first, and an engine's version in use last.

    A reworded prompt enters once, in its latest wording.
    """
    latest: dict[Group, dict[str, CellCounts]] = {}
    for tally in tallies:
        cell = tally.cell
        prompts = latest.setdefault(
            Group(cell.engine, cell.version.engine, data.is_branded(cell)), {}
        )
        other = prompts.get(cell.prompt)
        if other is None or recency(tally.entries) > recency(other.entries):
            prompts[cell.prompt] = tally

    def place(group: Group) -> tuple[bool, tuple[str, str], tuple[bool, date], int]:
        last = max(recency(tally.entries)[:2] for tally in latest[group].values())
        return group.branded, natural(group.engine), last, group.version

    return {group: list(latest[group].values()) for group in sorted(latest, key=place)}


def engine_label(group: Group, groups: Mapping[Group, Sequence[CellCounts]]) -> str:
    """An engine with several versions is named with the days that this one covers."""
    name = group.engine or "All runs"
    spans = {
        other: _days(tallies)
        for other, tallies in groups.items()
        if (other.engine, other.branded) == (group.engine, group.branded)
    }
    days = spans[group]
    if len(spans) == 1:
        return name
    if not days or list(spans.values()).count(days) > 1:
        return f"{name} (version {group.version})"
    return f"{name} ({brief_span(days)})"


def _days(tallies: Sequence[CellCounts]) -> tuple[date, date] | None:
    days = [day for tally in tallies for at in (0, -1) if (day := tally.entries[at].day)]
    return (min(days), max(days)) if days else None


def like_for_like(groups: Mapping[Group, Sequence[CellCounts]]) -> tuple[str, ...]:
    """Where engines were asked different prompts, says so, with their rates on the shared ones."""
    counts = {
        group.engine: {t.cell.prompt: t.mention for t in tallies if isinstance(t.mention, Count)}
        for group, tallies in groups.items()
    }
    return uneven_prompts(counts)


def equal_weight(*rates: RosterRate) -> str:
    """Said only where a reader who counted the answers would find another figure."""
    differs = any(abs(one.rate - one.hits / one.total) >= _NOTICEABLE for one in rates)
    return " Each prompt counts equally, however many answers it has." * differs


def are_uneven(prompts: Sequence[set[str]]) -> bool:
    return len(set.intersection(*prompts)) < _NEARLY_ALL * max(map(len, prompts))


def uneven_prompts(counts: Mapping[str, Mapping[str, Count]]) -> tuple[str, ...]:
    """The same, from the target's counts by engine and prompt."""
    counts = {engine: own for engine, own in counts.items() if own}
    sets = list(map(set, counts.values()))
    if len(sets) < 2 or not are_uneven(sets):
        return ()
    shared = set.intersection(*sets)
    asked = listing([f"{len(own):,} on {engine}" for engine, own in counts.items()], 8)
    warning = f"{UNEVEN} ({asked})."
    if not shared:
        return (warning,)
    rates = [
        f"{percent(math.fsum(own[prompt].rate for prompt in shared) / len(shared))} on {engine}"
        for engine, own in counts.items()
    ]
    both = f"On the {counted(len(shared), 'prompt')} that all of them answered"
    return (f"{warning} {both}, the target is named in {listing(rates, 8)}.",)


def _fixed_stem(stem: str) -> str:
    return "fixed" if stem == "mention" else f"{stem}_fixed"


def rate_values(stem: str, found: RosterRate | Missing) -> dict[str, Value]:
    keys = [f"{stem}_{part}" for part in ("rate", "low", "high", "prompts", "hits", "runs")]
    keys += [f"{_fixed_stem(stem)}_{end}" for end in Interval._fields]
    if isinstance(found, Missing):
        return dict.fromkeys(keys, found)
    one_prompt = Missing("interval needs two prompts")
    values = (*found[:6], *found.fixed)
    return {key: one_prompt if v is None else v for key, v in zip(keys, values, strict=True)}


def roster_columns(stem: str, label: str) -> list[Column]:
    about = (
        "The mean of the prompts' rates, with its 95% interval for these prompts. "
        "The runs behind it are in brackets."
    )
    of = (f"{stem}_hits", f"{stem}_runs")
    rate, *fixed = estimate(f"{stem}_rate", label, "share", about, bounds=_fixed_stem(stem), of=of)
    _, *wider = estimate(stem, f"{label} on prompts like these", "share", "")
    return [
        replace(rate, averaged=True),
        *wider,
        count(f"{stem}_prompts", f"{label}, prompts", shown=False),
        count(of[0], f"{label}, runs", shown=False),
        count(of[1], f"{label}, out of", shown=False),
        *fixed,
    ]


ROSTER_COLUMNS = tuple(
    column for _, stem, _, label, _ in RATES for column in roster_columns(stem, label)
)


def roster_values(tallies: Sequence[CellCounts]) -> dict[str, Value]:
    values: dict[str, Value] = {
        "prompts": sum(tally.valid > 0 for tally in tallies),
        "valid": sum(tally.valid for tally in tallies),
        "runs": sum(len(tally.entries) for tally in tallies),
    }
    for field, stem, *_ in RATES:
        values |= rate_values(stem, roster_rate(tally.count(field) for tally in tallies))
    return values


def compared_brands(data: Dataset) -> list[str]:
    """The tracked brands. With no competitor, those named most on the target's prompts stand in."""
    return list(data.tracked if len(data.tracked) > 1 else _with_stand_ins(data))


@kept
def _with_stand_ins(data: Dataset) -> list[str]:
    target = data.study.target
    ours = {c.prompt for c in data.cells if any(target in (one.brands or ()) for one in c.valid)}
    cells = [cell for cell in data.cells if not ours or cell.prompt in ours]
    return list(dict.fromkeys([*data.tracked, *most_named(cells)]))


def most_named(cells: Iterable[Cell]) -> list[str]:
    named = Counter(chain.from_iterable(c.brands or () for cell in cells for c in cell.valid))
    return sorted(named, key=lambda brand: (-named[brand], brand))[:_MOST_UNDECLARED_RIVALS]


def brand_counts(cell: Cell, brands: Sequence[str]) -> list[Count | Missing]:
    captured = [coded for coded in cell.valid if coded.brands is not None]
    named = Counter(chain.from_iterable([coded.brands or () for coded in captured]))
    unknown = Counter(chain.from_iterable([coded.unknown for coded in captured]))
    return [
        _count(named.get(brand, 0), total)
        if (total := len(captured) - unknown.get(brand, 0))
        else NOT_CAPTURED
        for brand in brands
    ]
