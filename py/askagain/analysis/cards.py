"""The Overview's card for each engine, and the average over the engines."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import Any, NamedTuple

from askagain.analysis.caveats import MOST_STRAYS
from askagain.analysis.previous import Earlier, earlier, previous_rate
from askagain.analysis.shifts import Shift, lasting_shifts
from askagain.analysis.spot_check import Shares, shares
from askagain.analysis.stance_findings import told_shares
from askagain.analysis.standing import (
    Leaderboard,
    Standing,
    full_standings,
    leaderboards,
    target_standings,
)
from askagain.analysis.trends import trends
from askagain.analysis.warned import GRAVE, warned_share
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.rates import Rate, rate
from askagain.dataset.samples import Sample, differing_models
from askagain.model.result import Finding
from askagain.model.selection import Basis
from askagain.model.wording import whole

_LEAST_PROMPT_SHARE = 0.8  # of the fullest week's prompts; a week with fewer is not comparable


def told(kind: str, basis: Basis | None = None, /, **values: Any) -> Finding:
    return Finding(f"glance.{kind}", values, basis, audience="client")


class TrendPoint(NamedTuple):
    day: date
    rate: Rate
    line: int  # points with different numbers must not be joined
    leads: bool  # the point is of the card's own version


@dataclass(frozen=True, eq=False)
class Card:
    """Each part is None or empty where the answers cannot give it."""

    board: Leaderboard
    place: Finding | None = None
    earlier: Earlier | None = None
    shift: Shift | None = None
    changes: tuple[Finding, ...] = ()
    trend: tuple[TrendPoint, ...] = ()
    extras: tuple[Finding, ...] = ()


@kept
def cards(data: Dataset) -> list[Card]:
    shifts = {one.engine: one for one in lasting_shifts(data, "mention")}

    def card(ours: Standing) -> Card:
        board, shift = ours.board, shifts.get(ours.board.engine)
        before, trend = earlier(data, ours.named), _trend(data, board)
        versions = [*_other_version(data, board.sample, trend)]
        verdict = _verdict(shift, is_compared=bool(before))
        if not any(one.hits for one in (ours.named, *(point.rate for point in trend))):
            trend, verdict = (), None  # a line along zero says nothing
        is_explained = versions and not (shift and shift.moved)
        changes = (*([verdict] if verdict and not is_explained else []), *versions)
        return Card(
            board, _place(data, ours), before, shift, changes, trend, (*_extras(data, ours),)
        )

    return [card(board.ours) if board.ours else Card(board) for board in leaderboards(data)]


def _place(data: Dataset, ours: Standing) -> Finding | None:
    if not ours.shows_rank or warned_share(data, ours.board.selection) >= GRAVE:
        return None
    best, worst = ours.board.could_be
    kind = "place" if best == worst else "either_place"
    return told(kind, best=best, worst=worst, brands=len(ours.board.standings))


def _verdict(shift: Shift | None, *, is_compared: bool) -> Finding | None:
    if not (shift and (split := shift.search.split)):
        return told("too_few") if is_compared else None
    if not shift.moved:
        return told("steady", since=shift.answered[0]) if shift.search.reach else told("too_few")
    kind = ("up" if shift.rose else "down") if shift.lasts else f"watch_{shift.direction}"
    return told(kind, shift.basis, points=max(1, whole(split.change)), since=shift.since)


def _trend(data: Dataset, board: Leaderboard) -> tuple[TrendPoint, ...]:
    """Weekly rates on the card's prompts, without the weeks that lack many of them."""
    points = []
    for day, sample, line, _ in trends(data, weekly=True).get(board.engine, ()):
        own = sample and rate(data.facts, sample.selection.of_prompts(board.prompts), data.named)
        if sample and isinstance(own, Rate):
            points.append(TrendPoint(day, own, line, sample.version == board.sample.version))
    least = _LEAST_PROMPT_SHARE * max((one.rate.prompts for one in points), default=0)
    full = tuple(one for one in points if one.rate.prompts >= least)
    return full if len({one.day for one in full}) > 1 else ()


def _other_version(data: Dataset, lead: Sample, trend: tuple[TrendPoint, ...]) -> Iterator[Finding]:
    """A note on another version: one in the period, or else the previous one in the trend."""
    others = [
        one
        for one in data.samples
        if (one.engine, one.branded, one.leads) == (lead.engine, False, False)
        if one.valid > MOST_STRAYS
    ]
    figure = rate(data.facts, others[-1].selection, data.named) if others else None
    older = [one.rate for one in trend if not one.leads]
    if not isinstance(theirs := figure or next(reversed(older), None), Rate):
        return
    is_model = differing_models(data.facts, lead.selection, theirs.basis.selection)
    what = "model" if is_model else "method"
    ours = lead.days
    if not (ours and theirs.days) or theirs.days.start <= ours.start < theirs.days.end:
        yield told(f"other_{what}", theirs.basis, rate=theirs)
    elif ours.start < theirs.days.start:
        yield told(f"later_{what}", theirs.basis, rate=theirs, day=theirs.days.start)
    else:
        day = min(
            [ours.start, *(one.day for one in trend if one.leads and one.day > theirs.days.end)]
        )
        yield told(f"new_{what}", theirs.basis, rate=theirs if figure else None, day=day)


def _extras(data: Dataset, ours: Standing) -> Iterator[Finding]:
    if isinstance(found := ours.rate("own_site"), Rate):
        before = previous_rate(data, found)
        yield told("own_site", found.basis, rate=found, before=before and before.rate)
    now = shares(data, ours.board.selection, ours.brand)
    if isinstance(now, Shares):
        before = previous_rate(data, ours.named)
        then = before and shares(data, before.basis.selection, ours.brand)
        was = then.recommended.share if isinstance(then, Shares) else None
        yield from told_shares(now, "glance", before=was)


def beside_cards(data: Dataset) -> list[Finding]:
    """The average of the engines, and why no change is shown, if none is."""
    full = full_standings(data)
    own = [one for one in cards(data) if one.board.ours in full]
    thin = [ours.board.engine for ours in target_standings(data) if ours not in full]
    rates = [ours.named.rate for ours in full]
    if not any(ours.named.hits for ours in full):
        return []
    found = [told("average", engines=len(own), mean=fmean(rates), thin=thin)] if own[1:] else []
    if found and (both := [one.earlier for one in own if one.earlier]):
        before, now = fmean(one.before.rate for one in both), fmean(one.now.rate for one in both)
        if len(both) == len(own) and all(one.is_whole for one in both):
            found = [told("average_before", **found[0].values, before=before)]
        elif both[1:]:
            new = [one.board.engine for one in own if not one.earlier]
            found.append(told("like_for_like", without=new, before=before, now=now))
    if not any(one.changes or one.earlier for one in own):
        found.append(told("too_early" if data.days else "undated"))
    return found
