"""The Sources result: pages to pursue, and what else the engines cite and search for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from askagain.dataset.cells import Dataset
from askagain.dataset.scope import Sample, Scope, period_before, scope_of
from askagain.model.chart import Chart, Point
from askagain.model.problem import Action, Problem
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Figure, Focus, Method, Notice, Result
from askagain.model.table import Missing, Table
from askagain.model.wording import counted, day_span, listing, percent, span
from askagain.views.common import needs
from askagain.views.overview.notices import market_notice
from askagain.views.overview.picture import Picture
from askagain.views.registry import SOURCES
from askagain.views.sources import summary
from askagain.views.sources.cited import Source, Sources, Tally, Unit
from askagain.views.sources.outside import NO_ROLE, OutsideRate, outside_rates, outside_table
from askagain.views.sources.pages import (
    LEAST_FOR_A_CHANGE,
    gained_and_lost,
    own_pages,
    pages_of,
    with_citations,
    worth_pursuing,
)
from askagain.views.sources.tables import SourceTables, why_none_is_missed
from askagain.views.visibility.roles import UNCLASSIFIED, Roles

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
    "Outside sites": ("unclassified", "outside"),
}


def sources(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    """A focus on an `engine` and a `domain` gives only that domain's pages."""
    picture = Picture(data)
    scope = picture.scope
    samples = [one for one in scope.leading or scope.branded if with_citations(one)]
    tables, target = SourceTables(data), data.study.target
    result = Result(SOURCES.name, SOURCES.title(data.study), method=_method(data, scope))
    if "domain" in focus:
        own = [one for one in samples if one.engine == focus.get("engine", one.engine)]
        pages = pages_of(data, own, focus["domain"])
        return replace(result, blocks=(tables.pages(pages, focus["domain"]),))

    progress("Counting cited pages", 0)
    pages, domains = _cited(data, samples, "page"), _cited(data, samples, "domain")
    queries = tables.queries(scope.leading or scope.branded)
    if not (domains or len(queries)):
        return replace(result, blocks=(tables.pages(()), queries), needs=_lacking(data, scope))
    pursued = worth_pursuing(pages)
    # A page about another trade names the target's rivals too, and is of no use to it.
    told = pursued
    if picture.market:
        inside = np.array(list(map(picture.is_missed_in_market, pursued)))
        told = pursued.where(inside) or pursued
        pursued = pursued.highest_first(inside)
    roles = Roles(data)
    outside = [rate for one in samples for rate in outside_rates(data, one, roles)]
    sentences = dict(
        summary.to_pursue(told, target or "") if pursued else summary.most_cited(pages)
    )
    lead = () if pursued or why_none_is_missed(data) else (_nothing_to_pursue(target),)
    rival_pages = pages.where(pages.column("is_of_a_rival"))
    rival_pages = rival_pages.highest_first(rival_pages.column("cited"))
    own_found = [page for one in samples for page in own_pages(data, one)]
    blocks: list[Notice | Chart | Table] = [
        *market_notice(picture),
        *_notices(data, scope, samples),
        *([_chart(told)] if pursued else []),
        *([tables.to_pursue(pursued, by_market=bool(picture.market))] if pursued else []),
        tables.domains(domains),
        tables.pages(pages),
        *([tables.of_rivals(rival_pages)] if rival_pages else []),
        *([tables.own(own_found)] if any(map(data.has_domains, data.own)) else []),
        *_changes(data, scope, samples, tables, progress),
        queries,
        *_unclassified(domains),
        outside_table(outside),
    ]
    return replace(
        result,
        summary=(*lead, *sentences),
        figures=tuple(_figures(outside)) if len(samples) == 1 else (),
        blocks=tuple(blocks),
        how=HOW,
        limits=LIMITS,
        tabs=_TABS,
        behind=sentences,
    )


def _cited(data: Dataset, samples: Sequence[Sample], unit: Unit) -> Sources:
    return Sources([Tally(data, one, unit) for one in samples])


def _method(data: Dataset, scope: Scope) -> Method:
    start, end = map(str, scope.window) if scope.window else (None, None)
    study = data.study
    return {
        "target": study.target,
        "period_start": start,
        "period_end": end,
        "roll_up": study.settings.roll_up,
        "timezone": study.timezone,
        "confidence": 0.95,
    }


def _lacking(data: Dataset, scope: Scope) -> Problem:
    samples = scope.leading or scope.branded
    if problem := needs.no_valid_runs(data):
        return problem
    if not samples:
        words = ("No valid run is in this period.", "Choose another period.")
    elif any(map(with_citations, samples)):
        words = ("No answer in this period cites a site.", "Try a longer period, or fewer filters.")
    else:
        return needs.uncaptured(data, "urls")
    return needs.lacking(*words)


def _nothing_to_pursue(target: str | None) -> str:
    return f"No outside page is cited in an answer that names a rival and not {target}."


def _notices(data: Dataset, scope: Scope, samples: Sequence[Sample]) -> Iterator[Notice]:
    target = data.study.target
    if not target:
        yield Notice("Choose a target to see which pages are cited where it is missing.")
    elif why_none_is_missed(data):
        words = f"Add rivals to see which pages are cited where they are named and {target} is not."
        yield Notice(words, actions=_TO_BRANDS)
    elif not any(map(data.has_domains, data.own)):
        words = f"{target} has no domain yet, so its own pages count as outside ones here."
        yield Notice(words, "warning", actions=_TO_BRANDS)
    elif not any(data.has_domains(brand) for brand in data.tracked if brand not in data.own):
        words = "No rival has a domain yet, so their own sites may stand among the pages to pursue."
        yield Notice(words, actions=_TO_BRANDS)
    if not scope.leading:
        yield Notice("Every prompt here names the target, which makes a mention likely.")
    elif branded := sum(len(one.valid) for one in scope.branded):
        yield Notice(f"Left out: {counted(branded, 'answer')} to prompts that name {target}.")
    if silent_engines := [one.engine for one in scope.leading if one not in samples]:
        yield Notice(f"Citations were not captured on {listing(silent_engines)}.")
    for other in scope.other_versions:
        days = f", {day_span(*other.days)}" if other.days else ""
        yield Notice(
            f"{other.engine or 'The engine'} was measured in more than one way in this period. "
            f"Version {other.version} is left out: {counted(len(other.valid), 'answer')}{days}."
        )


def _chart(pursued: Sources) -> Chart:
    most = max(3, _CHARTED // max(2, len(pursued.first_of_each_engine())))
    points = [
        Point(
            one.address, one.missed, panel=one.engine, text=f"{one.missed:,}", runs=one.missed_runs
        )
        for own in pursued.first_of_each_engine(most)
        for one in own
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
    data: Dataset, scope: Scope, samples: Sequence[Sample], tables: SourceTables, progress: Progress
) -> Iterator[Notice | Table]:
    if scope.window is None or data.on_all_days.days[0] >= scope.window.start:
        return
    window = period_before(scope.window)
    earlier = scope_of(data.on_all_days, window)
    known = {
        (one.engine, one.version, one.branded): one
        for one in (*earlier.leading, *earlier.other_versions, *earlier.branded)
        if with_citations(one)
    }
    gained: list[Source] = []
    lost: list[Source] = []
    apart = []
    for sample in reported(samples, len(samples), "Comparing with the period before", progress):
        if before := known.get((sample.engine, sample.version, sample.branded)):
            new, gone = gained_and_lost(data, before, sample)
            gained += new
            lost += gone
        else:
            apart.append(sample.engine or "The engine")
    if apart:
        yield Notice(
            f"Not compared: {listing(apart)}. No citations from {day_span(*window)} were "
            "measured in the same way.",
            name="not_compared",
        )
    if len(apart) < len(samples):
        note = f"Against {day_span(*window)}. Each is cited in one period and never in the other."
        yield tables.changes(gained, lost, note)


def _unclassified(domains: Sources) -> Iterator[Notice]:
    cited = list(zip(domains.column("domain"), domains.column("role"), strict=True))
    if lacking := {domain for domain, role in cited if UNCLASSIFIED in role}:
        yield Notice(
            f"Cited domains without a role: {len(lacking):,} of {len(dict(cited)):,}. The "
            "third-party rate leaves them out, so it may be too low.",
            name="unclassified",
        )


def _figures(rates: Sequence[OutsideRate]) -> Iterator[Figure]:
    for one in rates:
        label = "Cite a site without a role" if one.kind == NO_ROLE else f"Cite {one.kind.lower()}"
        if isinstance(one.rate, Missing):
            yield Figure(label, "–", one.rate.reason.capitalize())
        else:
            answers = f"{one.rate.hits:,} of {counted(one.rate.total, 'answer')}"
            detail = f"{span(*one.rate.fixed, 'share')}, {answers}"
            yield Figure(label, percent(one.rate.rate), detail, one.runs)
