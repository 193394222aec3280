"""The visibility result: rates per engine, per competitor, per prompt and per source."""

from collections.abc import Sequence

from askagain.dataset.cells import Dataset
from askagain.model.chart import Chart, Point
from askagain.model.problem import Action
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Focus, Method, Notice, Result
from askagain.model.study import Study
from askagain.model.table import Column, Link, Row, Table
from askagain.model.wording import percent
from askagain.views.common import needs
from askagain.views.common.columns import (
    BRAND,
    BRANDED,
    ENGINE,
    VERSION,
    count,
    runs_link,
    shown_if,
)
from askagain.views.common.failures import failures_table
from askagain.views.common.marks import with_marks
from askagain.views.registry import RATES
from askagain.views.visibility import cells, headline, roster
from askagain.views.visibility.counts import CellCounter, CellCounts
from askagain.views.visibility.roster import Group, RosterRate, engine_label, roster_rate
from askagain.views.visibility.sources import overlap_chart, source_tables

Groups = dict[Group, list[CellCounts]]

_MOST_CHARTED_BRANDS = 12

HOW = (
    "A cell's rate is its runs with the event over its valid runs, with a 95% Wilson interval. "
    "Failed runs are in no denominator, so a timeout never lowers a rate.",
    "An engine's rate is the mean of its prompts' rates. Its interval speaks of these prompts; "
    "the table of engines also has the wider one for other prompts like them. Branded prompts, "
    "which name the target themselves, are kept apart, and so are measurement versions.",
    "An engine's newest version leads, unless it has under three valid runs a prompt or under half "
    "the prompts. Then the version with the most runs leads.",
    "A third-party citation is a source whose role is to mention, validate, compare or compete. "
    "Competitors' domains compete unless you say otherwise; sources without a role don't count.",
    "The floors behind “under 7 runs” and the like are proposed operating rules, which you can "
    "change. They are not statistical guarantees.",
)
LIMITS = (
    "These rates are not market share, quality or truth, and they do not show a cause.",
    "Overlapping intervals do not prove that two rates are equal, and separate ones do not prove "
    "why they differ. To compare two rates, use the interval of their difference.",
)
_WIDER = Column(
    "mention_low",
    "On prompts like these",
    "share",
    "The 95% interval for being named, had the prompts been others of the same kind.",
    public=True,
    interval=("mention_low", "mention_high"),
)
_TABS = {
    "Engines": ("competitors_chart", "engines", "brands"),
    "Prompts": ("cells",),
    "Cited domains": ("sources", "source_gaps"),
    "Source stability": ("source_overlap", "cell_sources"),
    "Failed runs": ("excluded",),
}


def method(study: Study) -> dict[str, str | int | float | bool | None]:
    settings = study.settings
    return {
        "target": study.target,
        "names": settings.names,
        "roll_up": settings.roll_up,
        "source_unit": "urls" if settings.items == "urls" else "domains",
        "empty_pairs": settings.empty_pairs,
        "min_mention_runs": settings.min_mention_runs,
        "min_source_runs": settings.min_source_runs,
        "min_days": settings.min_days,
        "timezone": study.timezone,
        "confidence": 0.95,
    }


def rates(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    tallier, tallies = CellCounter(data), []
    for cell in reported(data.cells, len(data.cells), "Counting mentions and citations", progress):
        if cell.matches(focus):
            tallies.append(tallier.tally(cell, cell.entries))
    groups = roster.groups_of(tallies, data)
    brands = roster.compared_brands(data)
    competitors, chart = _competitors(groups, brands, data)
    per_cell, per_cell_sources = _cell_tables(tallies, data)
    blocks: list[Notice | Chart | Table] = [*_notices(data, tallies, groups)]
    blocks += [*([chart] if chart.points else []), _engines_table(groups), competitors, per_cell]
    if any(tally.source_runs for tally in tallies):
        blocks += source_tables(data, tallier.roles, frozenset(brands) - data.own)
        blocks += [*filter(lambda one: one.points, [overlap_chart(tallies)]), per_cell_sources]
    used: Method = method(data.study)
    leading = headline.leading_groups(groups)
    result = Result(
        RATES.name,
        RATES.title(data.study),
        headline.summary(groups, leading, data.study.target),
        headline.figures(leading, data.study.target),
        (*blocks, failures_table(data)),
        used,
        HOW,
        LIMITS,
        needs=needs.no_valid_runs(data),
        tabs=_TABS,
    )
    return with_marks(result, focus)


def _notices(data: Dataset, tallies: Sequence[CellCounts], groups: Groups) -> list[Notice]:
    notices = []
    if all(coded.brands is None for tally in tallies for coded in tally.cell.valid):
        problem = needs.uncaptured(data, "brands")
        notices.append(Notice(f"{problem.message} {problem.remedy}", "warning"))
    if groups and all(group.branded for group in groups):
        notices.append(Notice("Every prompt names the target, which makes a mention likely."))
    target = data.study.target
    if target and any(t.source_runs for t in tallies) and not any(map(data.has_domains, data.own)):
        text = f"Add the domain of {target} under Brands to count its citations."
        notices.append(Notice(text, actions=(Action("Open Brands", screen="brands"),)))
    if len({(group.engine, group.version) for group in groups}) > len(data.engines):
        notices.append(
            Notice(
                "The way of measuring changed during these runs, so each version stands apart, "
                "with its days. To compare engines over the same days, filter by date."
            )
        )
    return notices


def _group_columns(groups: Groups) -> list[Column]:
    versioned = any(group.version > 1 for group in groups)
    branded = any(group.branded for group in groups)
    return [ENGINE, shown_if(VERSION, versioned), shown_if(BRANDED, branded)]


def _group_values(group: Group) -> Row:
    return {"engine": group.engine, "version": str(group.version), "branded": group.branded}


def _engines_table(groups: Groups) -> Table:
    listed = [
        *_group_columns(groups),
        count("prompts", "Prompts"),
        Column("valid", "Valid runs", "count", public=True, of=("valid", "runs")),
        count("runs", "All runs"),
        *(_WIDER if column.key == _WIDER.key else column for column in roster.ROSTER_COLUMNS),
    ]
    rows = [{**_group_values(g), **roster.roster_values(found)} for g, found in groups.items()]
    link = runs_link("engine", "version", "branded")
    return Table.of_rows("engines", "Each engine", listed, rows, link=link)


def _competitors(groups: Groups, brands: list[str], data: Dataset) -> tuple[Table, Chart]:
    """With no competitor tracked, the table also has the brands named most on any prompt."""
    target, others = (
        data.study.target,
        roster.most_named(data.cells) if len(data.tracked) < 2 else (),
    )
    listed_brands = list(dict.fromkeys([*data.tracked, *others, *brands]))
    found: list[tuple[Group, str, RosterRate]] = []
    rows: list[Row] = []
    for group, tallies in groups.items():
        per_cell = [roster.brand_counts(tally.cell, listed_brands) for tally in tallies]
        for brand, counts in zip(listed_brands, zip(*per_cell, strict=True), strict=True):
            rate = roster_rate(counts)
            rows.append(
                {"brand": brand, **_group_values(group), **roster.rate_values("mention", rate)}
            )
            if isinstance(rate, RosterRate) and not group.branded and brand in brands:
                found.append((group, brand, rate))
    totals = dict.fromkeys(brands, 0.0)
    for _, brand, rate in found:
        totals[brand] += rate.rate
    order = sorted(brands, key=lambda brand: (-totals[brand], brand))
    charted = [b for place, b in enumerate(order) if place < _MOST_CHARTED_BRANDS or b == target]
    panels = {group: engine_label(group, groups) for group in groups}
    points = [
        Point(
            brand,
            rate.rate,
            *rate.fixed,
            panel=panels[group],
            text=percent(rate.rate),
            emphasis=brand == target,
            runs=headline.counted_runs(group, brand),
        )
        for wanted in charted
        for group, brand, rate in found
        if brand == wanted
    ]
    points.sort(key=lambda point: list(panels.values()).index(point.panel))
    chart = Chart(
        "competitors_chart",
        "Who is named, engine by engine",
        "interval",
        tuple(points),
        label_title="Brand",
        value_title="Share of runs",
        panel_title="Engine",
        note="Unbranded prompts, with 95% intervals for these prompts.",
    )
    listed = [BRAND, *_group_columns(groups), *roster.roster_columns("mention", "Named")]
    behind = [
        {**headline.counted_runs(group, brand), "brand": brand}
        for group in groups
        for brand in listed_brands
    ]
    link = Link("runs", focus_at=behind.__getitem__)
    return Table.of_rows("brands", "Each brand", listed, rows, link=link, folded=True), chart


def _cell_tables(tallies: Sequence[CellCounts], data: Dataset) -> tuple[Table, Table]:
    values = cells.cell_data(tallies, data, check_span=True)
    identity = cells.identity_columns(data)
    hidden_sources = [shown_if(column, False) for column in cells.SOURCE_COLUMNS]
    every = (*identity, *cells.rate_columns(), *cells.FLIP_COLUMNS, *hidden_sources)
    link = runs_link("prompt", "engine", "version")
    return (
        Table(
            "cells",
            "Each prompt on each engine",
            (*every, *cells.NOTE_COLUMNS),
            values,
            link=link,
            folded=not data.study.target,
        ),
        Table(
            "cell_sources",
            "Source coverage and stability per prompt",
            (*identity, *cells.SOURCE_COLUMNS),
            values,
            link=link,
            folded=True,
        ),
    )
