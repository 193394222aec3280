"""The site's own evidence: each page from allowed to fetched, indexed, cited and visited."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askagain.analysis.site import findings
from askagain.analysis.site.counts import (
    LOG,
    crawls,
    days_of_source,
    figures_of,
    log_days,
    span,
    visit_sources,
    visits,
)
from askagain.analysis.site.traffic import traffic
from askagain.dataset.dataset import Dataset
from askagain.model.chart import Chart
from askagain.model.crawlers import CRAWLERS, GOOGLE, Purpose, crawlers_of
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Finding, Focus, Result
from askagain.model.selection import Window
from askagain.model.table import Table
from askagain.model.wording import day_span
from askagain.views.registry import SITE
from askagain.views.site import tables
from askagain.views.site.charts import console_charts, traffic_charts
from askagain.views.site.notes import site_notes
from askagain.views.site.pages import STOPS, PageOnEngine, doors_summary, doors_table, followed
from askagain.views.site.robots import robots_summary, robots_table, robots_warnings

HOW = (
    "Access comes from robots.txt and the log, and indexing from Search Console and Bing. You can "
    "add entries of your own. The latest evidence wins, and a later citation proves both open.",
    "Retrieval comes from the runs' search results and selection from their citations, in the runs "
    "that Sources counts. Any door may be unknown.",
    "A visit is a successful request for a page, by no crawler, with an engine as its referrer or "
    "its utm_source. Scripts, styles, images, feeds and redirects are none.",
    "The pages are those that you named, the target's most cited and retrieved, and the first 20 "
    "by each kind of the site's own evidence.",
)
LIMITS = (
    "An open door promises nothing about the next one.",
    "A file says nothing of days or hosts that it does not cover. A server's log lacks what a CDN "
    "in front of it answered or blocked.",
    "Apps often send no referrer, and a tagged link can be clicked wherever somebody pasted it.",
    "The intervals pool runs over prompts, so they describe these prompts only.",
)
_FETCHES: dict[Purpose, str] = {
    "search": "Search fetches",
    "user": "Fetches for users",
    "training": "Training fetches",
}


def site(data: Dataset, _focus: Focus, progress: Progress = silent) -> Result:
    progress("Counting fetches and visits", 0)
    rows, robots = list(followed(data, progress)), robots_table(data)
    behind: dict[str, Sequence[Table | Chart]] = {
        "Pages": [doors_table(data, rows)],
        "Crawlers": list(tables.crawl_tables(data)),
        "Visits": [tables.visits_table(data)],
        "Search consoles": [*console_charts(data), *tables.console_tables(data)],
        "Questions": list(tables.question_tables(data)),
        "robots.txt": [robots],
    }
    notes = [*robots_warnings(data), *site_notes(data)]
    if data.facts.size and rows and all(row.hits("retrieved") is None for row in rows):
        notes.append(Finding("site.no_retrieval"))
    summary = _summary(data, rows, list(robots_summary(data, robots)), notes)
    told = [one for one in _findings(data) if replace(one, heading=None) not in summary]
    tabs = {
        label: tuple(one.name for one in own)
        for label, own in behind.items()
        if any(isinstance(one, Chart) or len(one) for one in own)
    }
    return Result(
        SITE.name,
        SITE.title(data.study),
        summary,
        tuple(_figures(data)),
        (
            *told,
            *(one for one in notes if one not in summary),
            *traffic_charts(data),
            *(one for own in behind.values() for one in own),
        ),
        method={"target": data.target, "timezone": data.study.timezone, "confidence": 0.95},
        tabs=tabs,
        how=HOW,
        limits=LIMITS,
    )


def _summary(
    data: Dataset, rows: Sequence[PageOnEngine], robots: list[Finding], notes: Sequence[Finding]
) -> tuple[Finding, ...]:
    """One sentence on crawlers' access and one on visitors. The others are folded away."""
    needed = {name for e in data.engines for kind in _FETCHES for name in crawlers_of(e, kind)}
    refused = [f for f in findings.refusals(data) if not needed or f.values["crawler"] in needed]
    doors = list(doors_summary(data, rows))
    # With no runs, few pages are followed, so a count of them would mislead.
    own = [*findings.crawlers_let_in(data), *findings.not_indexed(data)]
    others = own or doors * (not data.site)
    if data.facts.size:
        is_stopped = any(row.drops_out in STOPS for row in rows)
        others = [*doors, *own[:1]] if is_stopped else [*own[:1], *doors]
    ways_in = [*refused[:1], *others, *robots]
    ways_in = ways_in or [one for one in notes if one.kind == "site.no_rules"][:1]
    visitors = [*findings.visit_totals(data), *_console_totals(data)]
    shown = [*ways_in[:1], *visitors[:1]] or [_why_empty(data)]
    rest = (one for one in (*ways_in, *visitors) if one not in shown)
    return (*shown, *(replace(one, restates=True) for one in rest))


def _console_totals(data: Dataset) -> Iterator[Finding]:
    """Site-wide totals. Figures by page are not summed, since one search can show several."""
    for measure, engine in tables.CONSOLE_FIGURES:
        own = [one for one in figures_of(data, measure) if one.engine == engine and not one.query]
        daily = [one for one in own if not one.page]
        values = {"days": span(day for one in daily or own for day in one.days or ())}
        figure = Finding(f"site.{measure}", {"engine": "Google" if engine == GOOGLE else "Bing"})
        if daily:
            total = sum(one.amount for one in daily)
            yield Finding("site.console", {**values, "figure": figure, "total": total})
        elif pages := {one.page for one in own if one.amount}:
            yield Finding("site.console_pages", {**values, "figure": figure, "pages": len(pages)})


def _why_empty(data: Dataset) -> Finding:
    if data.site:
        return Finding("site.no_log")
    why = "none_met" if data.has_site(data.target) else "no_pages"
    return Finding(f"site.{why if data.facts.size else 'no_files'}")


def _findings(data: Dataset) -> Iterator[Finding]:
    for one in (*findings.site_findings(data), *findings.never_fetched(data)):
        yield replace(one, heading=Finding(f"{one.kind}_heading"))


def _figures(data: Dataset) -> Iterator[Figure]:
    def dated(days: Window | None) -> str:
        return day_span(*days) if days else "The export has no dates"

    for purpose, label in _FETCHES.items() if log_days(data) else ():
        own = [one for one in crawls(data) if CRAWLERS[one.crawler].purpose == purpose]
        fetches, denied = sum(one.fetches for one in own), sum(one.denied for one in own)
        is_checked = fetches == sum(one.verified for one in own)
        detail = f"{denied:,} denied" + "; unverified" * (not is_checked)
        yield Figure(label, f"{fetches:,}", detail if fetches else "")
    for source in visit_sources(data):
        total = sum(one.visits for one in visits(data) if one.source == source)
        if total or source != LOG or traffic(data).has_referrers:
            label = "Visits in the log" if source == LOG else "Sessions in GA4"
            yield Figure(label, f"{total:,}", dated(days_of_source(data, source)))
