"""What the site's own evidence shows, for the view and the client report."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from askagain.analysis.site.addresses import is_on_site, site_of
from askagain.analysis.site.counts import (
    LOG,
    crawls,
    days_of_source,
    exports_of,
    log_days,
    log_period,
    own_figures,
    span,
    visit_sources,
    visits,
)
from askagain.analysis.site.pages import sitemap_pages, studied_pages
from askagain.analysis.site.refusals import refused_crawlers
from askagain.analysis.site.robots import known_days
from askagain.analysis.site.traffic import traffic
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.rates import Fraction, fraction
from askagain.dataset.samples import together
from askagain.dataset.windows import overlap
from askagain.model.crawlers import (
    CRAWLERS,
    GOOGLE,
    REFERRERS,
    SEARCH_CRAWLERS,
    crawlers_of,
    engine_behind,
)
from askagain.model.result import Finding
from askagain.model.selection import Basis, Event
from askagain.model.wording import shortened

_LEAST = 10  # answers or fetches needed before missing visits or citations are reported
_LONGEST_ADDRESS = 70
_DELIBERATE = r"noindex|robots\.txt|\(404\)"


def _told(kind: str, basis: Basis | None = None, /, **values: Any) -> Finding:
    if "page" in values:
        page = values["page"] + "/" * ("/" not in values["page"])  # or it reads as the whole site
        values["page"] = shortened(page, _LONGEST_ADDRESS)
    return Finding(f"site.{kind}", values, basis, audience="client")


def sends_visitors(engine: str) -> bool:
    """Whether the engine's visitors can be identified by referrer. Google's cannot."""
    return engine_behind(engine) in REFERRERS.values()


def covers(data: Dataset, source: str, page: str) -> bool:
    """Whether the source would have shown this page's requests or sessions."""
    return any(is_on_site(page, site) for site in _covered_sites(data, source))


@kept
def _covered_sites(data: Dataset, source: str) -> set[str]:
    if source == LOG:
        days = set(log_days(data))
        sites = [site for site, own in traffic(data).days.items() if not days.isdisjoint(own)]
    else:
        by_page = [one.file for one in exports_of(data, "sessions") if one.file.lacks_host]
        sites = [site_of(data, file).removeprefix("www.") for file in by_page]
        sites += [
            one.page.partition("/")[0] for one in visits(data) if one.source == source and one.page
        ]
    return set(sites)


def site_findings(data: Dataset) -> Iterator[Finding]:
    """The most serious first."""
    for rule in (
        refusals,
        not_indexed,
        _absent_crawlers,
        _cited_without_visits,
        _fetched_without_citations,
    ):
        yield from rule(data)


def refusals(data: Dataset) -> Iterator[Finding]:
    for crawler, found in refused_crawlers(data, known_days(data)).items():
        yield _told("refused", crawler=crawler, tries=found.tries, since=found.since)


def crawlers_let_in(data: Dataset) -> Iterator[Finding]:
    got_in = {one.crawler for one in crawls(data) if one.succeeded}
    # One that is now turned away has a finding of its own.
    refused = got_in.intersection(refused_crawlers(data, known_days(data)), SEARCH_CRAWLERS)
    names = [name for name in SEARCH_CRAWLERS if name in got_in - refused]
    if (days := span(log_days(data))) and (names or not refused):
        yield _told("got_in" if names else "none_in", crawlers=names, days=days)


def visit_totals(data: Dataset) -> Iterator[Finding]:
    for source in visit_sources(data):
        engines = Counter[str]()
        for one in visits(data):
            engines[one.engine] += one.visits * (one.source == source)
        (first, most), total = [*engines.most_common(1), ("", 0)][0], engines.total()
        kind = "visits" if source == LOG else "sessions"
        values = {
            "total": total,
            "engine": first * (most < total < 2 * most),
            "only": first * (most == total > 1),
        }
        if total or source != LOG or traffic(data).has_referrers:
            yield _told(
                kind if total else f"no_{kind}", days=days_of_source(data, source), **values
            )


def _absent_crawlers(data: Dataset) -> Iterator[Finding]:
    """The studied engines' search crawlers that never appear in the log."""
    needed = dict.fromkeys(name for engine in data.engines for name in crawlers_of(engine))
    seen = {one.crawler for one in crawls(data)}
    absent = [name for name in needed if name not in seen and CRAWLERS[name].is_logged]
    if absent and log_days(data):
        yield _told("absent", crawlers=absent, count=len(log_days(data)), days=span(log_days(data)))


def _cited_without_visits(data: Dataset) -> Iterator[Finding]:
    """The most cited page with no visits. Only days that the log or GA4 covers count."""
    samples = [one for one in data.speaking if sends_visitors(one.engine)]
    visited, found = {one.page for one in visits(data)}, []
    sources = [s for s in visit_sources(data) if s != LOG or traffic(data).has_referrers]
    for page in studied_pages(data) if samples else ():
        source = next((one for one in sources if covers(data, one, page)), None)
        if source and page not in visited and (days := days_of_source(data, source)):
            during = overlap(days, data.period)
            cited = fraction(data.facts, together(samples).during(during), Event.of("page", page))
            if isinstance(cited, Fraction) and cited.hits >= _LEAST:
                found.append(_told("unvisited", cited.basis, page=page, answers=cited.hits))
    yield from sorted(found, key=lambda one: -one.values["answers"])[:1]


def _fetched_without_citations(data: Dataset) -> Iterator[Finding]:
    """A page often fetched for users but never cited, which suggests a missing prompt."""
    facts, fetches = data.facts, Counter[str]()
    for one in crawls(data):
        fetches[one.page] += one.succeeded * (CRAWLERS[one.crawler].purpose == "user")
    runs = select(facts, data.selection.during(None))
    if facts.citations.captured[runs].any():
        cited = facts.citations.pages.labels.code_of
        for page, times in fetches.most_common():
            # The home page is fetched for any question on the brand, so it suggests nothing.
            if times >= _LEAST and page not in cited and page.find("/") > 0:
                yield _told("uncited", page=page, times=times)
                return


@kept
def unfetched_pages(data: Dataset) -> list[str]:
    """The sitemap's pages that no search crawler fetched, on sites that a log covers."""
    log = traffic(data)
    rows = log.during(log_period(data))
    rows = rows[log.agent.among(SEARCH_CRAWLERS, rows) & (log.succeeded & ~log.forged)[rows]]
    fetched = set(log.page.met(rows))
    return [p for p in sitemap_pages(data) if p not in fetched and covers(data, LOG, p)]


def never_fetched(data: Dataset) -> Iterator[Finding]:
    if pages := unfetched_pages(data):
        counts = {"pages": len(pages), "listed": len(sitemap_pages(data))}
        yield _told("unfetched", days=span(log_days(data)), **counts)


@kept
def unindexed_in_console(data: Dataset) -> dict[str, str]:
    """Each page that Google's latest export lists as not indexed, with the reason."""
    last = known_days(data).end
    listed = [
        one
        for own in own_figures(data).values()
        for one in own
        if one.page and one.amount and one.engine == GOOGLE
        if not one.days or one.days.start <= last
    ]
    listed.sort(key=lambda one: (bool(one.days), one.days and one.days.start, bool(one.reason)))
    return {page: why for page, why in {one.page: one.reason for one in listed}.items() if why}


def not_indexed(data: Dataset) -> Iterator[Finding]:
    """A page that the site itself keeps out counts only if it is studied or in the sitemap."""
    if not (reasons := unindexed_in_console(data)):
        return
    wanted = (one for one in (*studied_pages(data), *sitemap_pages(data)) if one in reasons)
    unmeant = (page for page, reason in reasons.items() if not re.search(_DELIBERATE, reason))
    if pages := list(dict.fromkeys([*wanted, *unmeant])):
        yield _told(
            "unindexed", page=pages[0], reason=reasons[pages[0]], others=len(pages) - 1 or None
        )
