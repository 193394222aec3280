"""The Sources result: pages to pursue, and what else the engines cite and search for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from askagain.analysis.market import market_of
from askagain.analysis.sources import (
    LEAST_FOR_A_CHANGE,
    Source,
    SourceList,
    cited_sources,
    gained_and_lost,
    own_pages,
)
from askagain.dataset.citations import COMPETES, ENGINE_LINK, OUTSIDE_KINDS
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.rates import Rate, rate
from askagain.dataset.samples import Sample, samples_of
from askagain.dataset.windows import previous_period
from askagain.model.chart import Chart, Point
from askagain.model.problem import Action, Problem
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Finding, Focus, Method, Result
from askagain.model.selection import Event
from askagain.model.table import Column, Missing, Table
from askagain.model.wording import percent
from askagain.views.common import needs
from askagain.views.common.columns import ENGINE, figure_columns, valued
from askagain.views.registry import SOURCES
from askagain.views.sources.tables import SourceTables
from askagain.words import say

_CHARTED = 12  # bars, shared among the engines
_TO_BRANDS = (Action("Open Brands", screen="brands"),)

HOW = (
    "An answer counts once for a page, however often it cites it. It is missed if it also names a "
    "rival and does not name the target. Addresses are compared without tracking parameters and "
    "fragments, and a citation of a bare domain counts for its home page.",
    "The figures are of valid runs in the period, on prompts that do not name the target, and in "
    "one version of each engine.",
    "A page to pursue is one that belongs neither to the target, a rival nor the engine itself, "
    "and that you have not marked as unrelated or competing.",
    f"A page is gained or lost if one period never cites it, and the other does in at least "
    f"{LEAST_FOR_A_CHANGE} answers to prompts that both asked. At that rate, the period without it "
    f"must have been due {LEAST_FOR_A_CHANGE} as well.",
)
LIMITS = (
    "The pages themselves are not read. One may name the target already, and being added to it "
    "may change no answer. A trial can test that.",
    "Gains and losses are description. Among many pages, some come and go by chance.",
)
_TABS = {
    "To pursue": ("missed_chart", "to_pursue"),
    "Domains": ("domains", "pages"),
    "Rivals' sites": ("rival_pages",),
    "Own pages": ("own_pages",),
    "Gained and lost": ("not_compared", "changes"),
    "Queries": ("queries",),
    "Outside sites": ("outside",),
}


def sources(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    """A focus on an `engine` and a `domain` gives only that domain's pages."""
    progress("Counting cited pages", 0)
    samples = [one for one in data.speaking if _has_citations(data, one)]
    rules: Method = {"roll_up": data.study.settings.roll_up, "timezone": data.study.timezone}
    method: Method = {"target": data.target, **rules, "confidence": 0.95}
    result = Result(SOURCES.name, SOURCES.title(data.study), method=method)
    tables = SourceTables(data)
    if domain := focus.get("domain"):
        own = [one for one in samples if one.engine == focus.get("engine", one.engine)]
        pages = cited_sources(data, own)
        return replace(
            result, blocks=(tables.pages(pages.where(pages.having("domain", domain)), domain),)
        )

    pages, domains = cited_sources(data, samples), cited_sources(data, samples, "domain")
    queries = tables.queries()
    if not (domains or len(queries)):
        return replace(result, blocks=(tables.pages(pages), queries), needs=_lacking(data, samples))
    pursued = told = pages.to_pursue()
    # Prefer pages missed on prompts in the target's market: other pages are of no use to it.
    if market := market_of(data):
        inside = pursued.missed_on(market.prompts) > 0
        told, pursued = pursued.where(inside) or pursued, pursued.highest_first(inside)
    of_rivals = pages.where(pages.having("role", COMPETES) | pages.having("owner", *data.rivals))
    outside = [
        _Outside(one, kind, rate(data.facts, one.selection, Event("role", roles)))
        for one in samples
        for kind, roles in OUTSIDE_KINDS.items()
    ]
    own_found = [page for one in samples for page in own_pages(data, one)]
    blocks: list[Finding | Chart | Table] = [
        *_advice(data),
        *([_chart(told)] if pursued else []),
        *([tables.to_pursue(pursued, by_market=bool(market))] if pursued else []),
        tables.domains(domains),
        tables.pages(pages),
        *([tables.of_rivals(of_rivals.highest_first(of_rivals.cited))] if of_rivals else []),
        *([tables.own(own_found)] if data.has_site(data.target) else []),
        *_changes(data, samples, tables),
        queries,
        _outside_table(outside),
    ]
    return replace(
        result,
        summary=tuple(_to_pursue(data, told) if pursued else _most_cited(data, pages)),
        figures=tuple(map(_figure, outside)) if len(samples) == 1 else (),
        blocks=tuple(blocks),
        how=HOW,
        limits=LIMITS,
        tabs=_TABS,
    )


def _has_citations(data: Dataset, sample: Sample) -> bool:
    return bool(data.facts.citations.captured[data.rows_of(sample)].any())


def _lacking(data: Dataset, samples: Sequence[Sample]) -> Problem:
    if samples:
        return needs.lacking(
            "No answer in this period cites a site.", "Try a longer period, or fewer filters."
        )
    return needs.uncaptured(data, "urls")


def _advice(data: Dataset) -> Iterator[Finding]:
    if not data.target:
        yield Finding("sources.no_target")
    elif not data.rivals:
        yield Finding("sources.no_rivals", {"target": data.target}, actions=_TO_BRANDS)
    elif not any(map(data.has_site, data.rivals)):
        yield Finding("sources.no_rival_domain", actions=_TO_BRANDS)


def _to_pursue(data: Dataset, pages: SourceList) -> Iterator[Finding]:
    first = pages[0]
    values = {"source": first, "engine": first.sample.engine, "target": data.target}
    yield Finding("sources.missed", values, first.missed_runs)
    yield from _reach(first)


def _most_cited(data: Dataset, pages: SourceList) -> Iterator[Finding]:
    known = outcomes(data.facts, data.missed).known & data.facts.citations.captured
    if engines := [one.engine for one in data.speaking if known[data.rows_of(one)].any()]:
        some = engines if len(engines) < len(data.speaking) else None
        yield Finding("sources.none_missed", {"target": data.target, "engines": some})
    sites = pages.where(~pages.having("role", ENGINE_LINK)).alphabetical()
    for one in sites.highest_first(sites.cited)[:1]:
        values = {"source": one, "engine": one.sample.engine}
        yield Finding("sources.most_cited", values, one.cited_runs, restates=bool(engines))
        yield from _reach(one)


def _reach(source: Source) -> Iterator[Finding]:
    if not isinstance(reach := source.reach, Missing):
        prompts = reach.basis.selection.prompts
        values = {"engine": source.sample.engine, "reach": reach, "prompts": prompts}
        yield Finding("sources.reach", values, reach.basis, restates=True)


def _chart(pursued: SourceList) -> Chart:
    most = max(3, _CHARTED // max(2, len(pursued.first_of_each_engine())))
    points = [
        Point(s.address, s.missed, panel=s.sample.engine, text=f"{s.missed:,}", basis=s.missed_runs)
        for own in pursued.first_of_each_engine(most)
        for s in own
    ]
    return Chart(
        "missed_chart",
        "Pages cited where a rival is named and the target is not",
        "bars",
        tuple(points),
        label_title="Page",
        value_title="Missed answers",
        unit="count",
        panel_title="Engine",
    )


def _changes(
    data: Dataset, samples: Sequence[Sample], tables: SourceTables
) -> Iterator[Finding | Table]:
    if data.period is None or data.facts.day[0] >= data.period.start.toordinal():
        return
    window = previous_period(data.period)
    known = {
        (one.engine, one.version, one.branded): one
        for one in samples_of(data.facts, data.selection.during(window))
        if _has_citations(data, one)
    }
    gained, lost, apart = [], [], []
    for sample in samples:
        if before := known.get((sample.engine, sample.version, sample.branded)):
            new, gone = gained_and_lost(data, before, sample)
            gained += new
            lost += gone
        else:
            apart.append(sample.engine)
    if apart:
        values = {"engines": list(filter(None, apart)), "days": window}
        yield Finding("sources.not_compared", values, name="not_compared")
    if len(apart) < len(samples):
        yield tables.changes(gained, lost, say("sources.against", days=window))


class _Outside(NamedTuple):
    sample: Sample
    kind: str
    rate: Rate | Missing


def _outside_table(rows: Sequence[_Outside]) -> Table:
    about = "The mean of the prompts' rates, with a 95% interval for these prompts."
    share, *rest = figure_columns(
        ("rate", "cited", "runs"), "Rate", about, lambda row: row.rate, bounds="fixed"
    )
    columns = (
        valued(ENGINE, lambda row: row.sample.engine, shown=any(r.sample.engine for r in rows)),
        Column("site_kind", "Answers that cite", value=lambda row: row.kind),
        replace(share, averaged=True),
        *rest,
    )
    note = (
        "One answer can count in several rows. A classified third party mentions, validates, "
        "compares or competes."
    )
    return Table.of_rows("outside", "How often outside sites are cited", columns, rows, note=note)


def _figure(row: _Outside) -> Figure:
    label, found = say("sources.label", kind=row.kind.lower()), row.rate
    if isinstance(found, Missing):
        return Figure(label, "–", found.reason.capitalize())
    return Figure(label, percent(found.rate), say("sources.detail", rate=found), found.basis)
