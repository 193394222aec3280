"""The fetches, visits and exported figures of the period. Logs and GA4 are never added up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from askagain.analysis.site.addresses import is_foreign, on_site, page_at, site_of
from askagain.analysis.site.traffic import traffic
from askagain.dataset.columns import Numbers
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.windows import overlap, period_of
from askagain.model.crawlers import CRAWLERS, engine_behind
from askagain.model.grouping import by_key, grouped_by
from askagain.model.selection import Window
from askagain.model.site import ExportFigure, SiteFile

LOG, GA4 = "log", "GA4"
EVER = Window(date.min, date.max)


class Crawl(NamedTuple):
    """One crawler's fetches of one page. Forged ones are in no other count."""

    crawler: str
    page: str
    fetches: int
    succeeded: int
    denied: int
    verified: int
    forged: int
    last: date


class PageVisits(NamedTuple):
    source: str
    engine: str
    page: str  # blank where GA4 gives none
    visits: int


class CountedExport(NamedTuple):
    file: SiteFile
    days: Window | None
    figures: list[ExportFigure]
    is_whole: bool  # none of it was left out for overlapping another export


def span(days: Iterable[date]) -> Window | None:
    every = sorted(days)
    return Window(every[0], every[-1]) if every else None


def _share_days(one: Window | None, other: Window | None) -> bool:
    return not (one and other) or (one.start <= other.end and other.start <= one.end)


def period_for(data: Dataset, spans: Sequence[Window]) -> Window | None:
    """The period for site data. None (all days) if the default period misses all the spans."""
    if data.has_default_period:
        return data.period if any(_share_days(data.period, one) for one in spans) else None
    return data.period or period_of(data.study, sorted(day for one in spans for day in one))


def _is_wanted(data: Dataset, engines: Sequence[str]) -> bool:
    wanted = data.selection.engines
    return not wanted or any(engine_behind(one) in engines for one in wanted)


@kept
def log_period(data: Dataset) -> Window | None:
    return period_for(data, [Window(day, day) for day in traffic(data).days_in(None)])


@kept
def log_days(data: Dataset) -> list[date]:
    return traffic(data).days_in(log_period(data))


@kept
def log_rows(data: Dataset) -> Numbers:
    """The requests of the period and of the filtered engines."""
    log = traffic(data)
    rows = log.during(log_period(data))
    wanted = [
        one
        for one in log.agent.values
        if _is_wanted(data, CRAWLERS[one].engines if one in CRAWLERS else [one])
    ]
    return rows[log.agent.among(wanted, rows)]


@kept
def _by_agent_and_page(data: Dataset) -> list[Crawl]:
    log, rows = traffic(data), log_rows(data)
    keys = log.agent.codes[rows].astype(np.int64) * len(log.page.values) + log.page.codes[rows]
    _, last, group = np.unique(keys[::-1], return_index=True, return_inverse=True)
    rows, real = rows[::-1], ~log.forged
    flags = real, log.succeeded & real, log.denied & real, log.verified, log.forged
    counts = [np.bincount(group[one[rows]], minlength=len(last)).tolist() for one in flags]
    agents, pages = (
        map(one.values.__getitem__, one.codes[rows[last]].tolist()) for one in (log.agent, log.page)
    )
    days = map(date.fromordinal, log.day[rows[last]].tolist())
    found = sorted(
        map(Crawl._make, zip(agents, pages, *counts, days, strict=True)), key=itemgetter(1)
    )
    return sorted(found, key=itemgetter(2), reverse=True)


@kept
def crawls(data: Dataset) -> list[Crawl]:
    """The most fetched first."""
    return [one for one in _by_agent_and_page(data) if one.crawler in CRAWLERS]


def crawler_totals(data: Dataset) -> list[Crawl]:
    """Each crawler's totals over all pages, in the order of `CRAWLERS`."""
    by_crawler = grouped_by(crawls(data), lambda one: one.crawler)
    columns = {name: list(zip(*by_crawler[name], strict=True)) for name in by_crawler}
    return [
        Crawl._make((name, "", *map(sum, own[2:-1]), max(own[-1])))
        for name in CRAWLERS
        if (own := columns.get(name))
    ]


@kept
def visits(data: Dataset) -> list[PageVisits]:
    """Visits by engine and page: the log's and then GA4's, each with the most visited first."""
    logged = [
        PageVisits(LOG, one.crawler, one.page, one.fetches)
        for one in _by_agent_and_page(data)
        if one.crawler not in CRAWLERS
    ]
    sessions = Counter[tuple[str, str]]()
    for one in figures_of(data, "sessions"):
        sessions[one.engine, one.page] += one.amount
    return logged + [PageVisits(GA4, *key, amount) for key, amount in sessions.most_common()]


@kept
def own_figures(data: Dataset) -> dict[SiteFile, list[ExportFigure]]:
    """Each file's figures for the target's sites, whatever the period.

    If all of an export's pages are on other sites, its totals and queries are dropped too.
    """

    def export(file: SiteFile, figure: ExportFigure) -> object:
        is_loose = file.name.lower().endswith(".csv") and not file.is_analytics
        return file.name.rpartition("/")[0] if is_loose else file, figure[:2]

    found: dict[SiteFile, list[ExportFigure]] = {}
    has_own: dict[object, bool] = {}
    for file in data.site:
        found[file], site = [], site_of(data, file)
        for one in file.figures:
            address = on_site(one.page, site)
            is_own = not (address and is_foreign(data.facts.coding, address))
            found[file] += [one._replace(page=address and page_at(address))] * is_own
            if address:
                has_own[export(file, one)] = is_own or has_own.get(export(file, one), False)
    return {
        file: [one for one in own if has_own.get(export(file, one), True)]
        for file, own in found.items()
    }


@kept
def exports_of(data: Dataset, measure: str) -> list[CountedExport]:
    """The exports that overlap the period. On shared days the more detailed, then newer, counts."""
    alike: dict[object, list[CountedExport]] = {}
    for file, figures in own_figures(data).items():
        own = [one for one in figures if one.measure == measure]
        if file.is_analytics and measure == "sessions":
            export = CountedExport(file, file.analytics_days, own, True)
            alike.setdefault(site_of(data, file), []).append(export)
            continue
        for kind, some in grouped_by(own, lambda f: (f.engine, not f.page, not f.query)).items():
            days = span(day for one in some for day in one.days or ())
            alike.setdefault(kind, []).append(CountedExport(file, days, some, True))
    period = period_for(data, [one.days for own in alike.values() for one in own if one.days])
    return [one for own in alike.values() for one in _counted_once(data, own, period)]


def _counted_once(
    data: Dataset, exports: Sequence[CountedExport], period: Window | None
) -> Iterator[CountedExport]:
    def worth(one: CountedExport) -> tuple[object, ...]:
        days = one.days or Window(date.min, date.min)
        return any(figure.page for figure in one.figures), days.end, days.end - days.start

    taken: list[Window | None] = []
    for export in sorted(exports, key=worth)[::-1]:
        if not _share_days(export.days, period):
            continue
        by_days = by_key((one.days, one) for one in export.figures)
        inside = [days for days in by_days if _share_days(days, period)]
        free = [days for days in inside if not any(_share_days(days, one) for one in taken)]
        figures = [f for days in free for f in by_days[days] if _is_wanted(data, [f.engine])]
        days = export.days
        if days and period and any(one != days for one in by_days):  # by day, so it can be cut
            days = overlap(days, period)
        is_counted = bool(free) or not any(_share_days(days, one) for one in taken)
        taken += [export.days] * is_counted
        yield CountedExport(export.file, days if is_counted else None, figures, free == inside)


def figures_of(data: Dataset, measure: str) -> list[ExportFigure]:
    return [one for export in exports_of(data, measure) for one in export.figures]


def days_of_source(data: Dataset, source: str) -> Window | None:
    if source == LOG:
        return span(log_days(data))
    return span(day for export in exports_of(data, "sessions") for day in export.days or ())


def visit_sources(data: Dataset) -> list[str]:
    """Which of the log and GA4 have data for the period."""
    return [LOG] * bool(log_days(data)) + [GA4] * bool(exports_of(data, "sessions"))
