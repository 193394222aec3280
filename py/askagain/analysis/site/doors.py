"""Whether a page is allowed, fetched and indexed, from all dated evidence. The latest wins."""

from collections.abc import Iterator
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from askagain.analysis.site.addresses import PageAddress
from askagain.analysis.site.counts import own_figures
from askagain.analysis.site.pages import entries_by_page, followed_pages, spellings, studied_pages
from askagain.analysis.site.refusals import (
    TurnedAway,
    decisive_rows,
    refused_crawlers,
    turned_away,
)
from askagain.analysis.site.robots import blocks_for, governing, in_force, kept_out
from askagain.analysis.site.traffic import traffic
from askagain.dataset.columns import Numbers
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.facts import UNDATED
from askagain.dataset.kept import kept
from askagain.model.crawlers import GEMINI, GOOGLE, Purpose, crawlers_of, engine_behind
from askagain.model.grouping import grouped_by
from askagain.model.result import Finding
from askagain.model.selection import Event, Window
from askagain.model.site import ExportFigure
from askagain.model.table import Missing
from askagain.words.filling import clause

UNKNOWN = Missing("unknown")
DOORS = ("allowed", "fetched", "indexed")
ROBOTS = {"file": "robots.txt"}  # passed as a value, so that it is never capitalised


class Sign(NamedTuple):
    """One piece of evidence on one door: whether a page is allowed, fetched or indexed."""

    source: str
    is_open: bool
    day: date | None
    said: Finding
    is_specific: bool = True  # False for an entry that speaks of all engines

    @property
    def rank(self) -> tuple[object, ...]:
        """Later wins, then engine-specific, then shut. An undated robots.txt block is latest."""
        undated = date.max if self.source == "robots" and not self.is_open else date.min
        return self.day or undated, self.is_specific, not self.is_open


class Door(NamedTuple):
    sign: Sign
    conflict: Sign | None  # the latest from another source that says otherwise


def _sign(source: str, is_open: bool, day: date | None, kind: str, **values: Any) -> Sign:
    return Sign(source, is_open, day, Finding(f"site.sign_{kind}", {"day": day, **values}))


@kept
def doors_of(data: Dataset, page: str, engine: str, days: Window) -> dict[str, Door]:
    """The state of each door that has evidence from these days."""
    signs: dict[str, list[Sign]] = {door: list(_typed(data, page, engine, door)) for door in DOORS}
    signs["allowed"] += _robots(data, page, engine, days)
    signs["indexed"] += _consoles(data, page, engine)
    searched, fetched = (list(_logged(data, page, engine, one, days)) for one in ("search", "user"))
    signs["fetched"] += searched or fetched
    found = {}
    for door, every in signs.items():
        own = [one for one in every if not one.day or days.start <= one.day <= days.end]
        if not own:
            continue
        latest = max(own, key=lambda one: one.rank)
        if not latest.is_open:
            proofs = [*_in_answers(data, page, engine, days), *searched * (door == "allowed")]
            # A later citation or fetch reopens the door, but only if both are dated.
            later = [p for p in proofs if p.is_open and p.day and latest.day and p.day > latest.day]
            latest = max(later, key=lambda one: one.rank, default=latest)
            own += [one for one in (*proofs, *fetched * (door != "indexed")) if one.is_open]
        others = [
            one for one in own if one.is_open != latest.is_open and one.source != latest.source
        ]
        found[door] = Door(latest, max(others, key=lambda one: one.rank, default=None))
    return found


def state_of(doors: dict[str, Door], door: str) -> bool | Missing:
    return doors[door].sign.is_open if door in doors else UNKNOWN


def _typed(data: Dataset, page: str, engine: str, door: str) -> Iterator[Sign]:
    for entry in entries_by_page(data).get(page, ()):
        if (state := getattr(entry, door)) is not None and entry.engine in (None, engine):
            sign = _sign("typed", state, entry.day, "typed" if state else "typed_not", door=door)
            yield sign._replace(is_specific=entry.engine is not None)


def _robots(data: Dataset, page: str, engine: str, days: Window) -> Iterator[Sign]:
    files = in_force(data, days)
    addresses = spellings(data, page) if files else []
    own = [file for one in addresses if (file := governing(files, one))]
    if crawlers := own and blocks_for(files, addresses, engine):
        day = next(one.day for one in own if kept_out({one.address.host: one}, addresses, crawlers))
        yield _sign("robots", False, day, "blocks", crawlers=crawlers, **ROBOTS)
    elif own and crawlers_of(engine):
        yield _sign("robots", True, own[0].day, "allows", **ROBOTS)


@kept
def _rows_by_page(data: Dataset, days: Window) -> dict[str, Numbers]:
    log = traffic(data)
    rows = decisive_rows(log, days)
    return log.page.split(rows[log.page.among(followed_pages(data), rows)])


def _logged(
    data: Dataset, page: str, engine: str, purpose: Purpose, days: Window
) -> Iterator[Sign]:
    log = traffic(data)
    if not log.days:
        return
    rows = _rows_by_page(data, days).get(page, np.arange(0))
    for crawler in crawlers_of(engine, purpose):
        own = rows[log.agent.among([crawler], rows)]
        refused = _on_whole_site(data, crawler, page, days) or turned_away(log, own)
        if refused:
            values = {"crawler": crawler, "tries": refused.tries, "since": refused.since}
            values["statuses"] = list(map(str, refused.statuses))
            yield _sign(purpose, False, refused.last, "refused", **values)
        elif len(own):
            day = date.fromordinal(log.day[own[log.succeeded[own]]].item(-1))
            yield _sign(purpose, True, day, "fetched", crawler=crawler)


def _on_whole_site(data: Dataset, crawler: str, page: str, days: Window) -> TurnedAway | None:
    """The crawler's site-wide refusal, if it covers several pages of this page's site."""
    found, site = refused_crawlers(data, days).get(crawler), PageAddress.of(page).site
    tried = [one for one in found.pages if PageAddress.of(one).site == site] if found else []
    return found if len(tried) > 1 else None


@kept
def _figures_by_page(data: Dataset) -> dict[str, list[ExportFigure]]:
    every = (one for one in chain(*own_figures(data).values()) if one.measure != "sessions")
    return grouped_by((one for one in every if one.amount), lambda one: one.page)


def _consoles(data: Dataset, page: str, engine: str) -> Iterator[Sign]:
    """Impressions are dated by their export's first day, as they may all be from then."""
    behind = engine_behind(engine)
    for one in _figures_by_page(data).get(page, ()):
        if one.engine == (GOOGLE if behind == GEMINI else behind):
            day, is_open = one.days and one.days.start, one.measure != "not_indexed"
            kind = one.measure if "indexed" in one.measure else "shown"
            console = "Search Console" if one.engine == GOOGLE else "Bing"
            yield _sign(one.measure, is_open, day, kind, console=console, reason=one.reason)


def _in_answers(data: Dataset, page: str, engine: str, days: Window) -> Iterator[Sign]:
    facts = data.facts
    for kind, event in (("cited", Event.of("page", page)), ("found", Event.of("retrieved", page))):
        rows = np.flatnonzero(outcomes(facts, event).yes)
        when = facts.day[rows[facts.engine.among([engine], rows)]]
        dated = when[(days.start.toordinal() <= when) & (when <= days.end.toordinal())]
        if len(dated := dated[dated != UNDATED]):
            yield _sign("answers", True, date.fromordinal(int(dated.max())), kind)
        elif (when == UNDATED).any():
            yield _sign("answers", True, None, kind)


def unindexed(data: Dataset, days: Window) -> dict[str, list[str]]:
    """The studied pages that are not indexed, each with the engines whose index lacks it."""
    has_evidence = any(one.indexed is False for one in data.study.doors) or data.site
    found = {
        page: [e for e in data.engines if not state_of(doors_of(data, page, e, days), "indexed")]
        for page in (studied_pages(data) if has_evidence else ())
    }
    return {page: engines for page, engines in found.items() if engines}


_ACCESS = {
    "blocked": ("allowed", False),
    "not_fetched": ("fetched", False),
    "fetched": ("fetched", True),
    "allowed": ("allowed", True),
}


def access_state(data: Dataset, engine: str, until: date) -> str:
    """A few words on whether the studied pages are blocked, fetched or allowed."""
    pages = studied_pages(data) if data.study.doors or data.study.robots or data.site else ()
    every = [doors_of(data, page, engine, Window(date.min, until)) for page in pages]
    for word, (door, is_open) in _ACCESS.items():
        if some := sum(state_of(doors, door) is is_open for doors in every):
            return clause(
                f"client.{word}", {"some": some % len(every) or None, "pages": len(every)}
            )
    return UNKNOWN.reason
