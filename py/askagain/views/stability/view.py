"""The stability result: one cell in detail, or every cell and engine."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from askagain.dataset.cells import Dataset
from askagain.model.chart import Chart
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Figure, Focus, Notice, Result
from askagain.model.run import VALID
from askagain.model.study import Settings
from askagain.model.table import Column, Table
from askagain.model.wording import cell_words, counted, listing, percent, score, span, worded
from askagain.views.common.empty_runs import SKIPPING
from askagain.views.common.failures import reasons_in_words
from askagain.views.common.marks import with_marks
from askagain.views.common.needs import uncaptured
from askagain.views.registry import NOUNS, STABILITY
from askagain.views.stability import charts
from askagain.views.stability.cells import (
    MeasuredCell,
    cells_table,
    coverage_table,
    engines_table,
    pairs_table,
)
from askagain.views.stability.weeks import (
    EngineWeek,
    engine_weeks,
    mean_jaccard,
    weeks_chart,
    weeks_table,
)

_NOTABLE_SHARE = 0.1

LIMITS = (
    "Stable does not mean right. These figures say nothing of truth, quality or market share.",
    "They hold for these prompts, engines and days. Runs made minutes apart may be more alike "
    "than runs made weeks apart.",
    "Order is ignored: a brand named first counts the same as one named last.",
)
_TABS = {
    "Engines": ("spread", "engines"),
    "Week by week": ("weekly_jaccard", "weeks"),
    "Prompts": ("cells", "pairs"),
    "Coverage": ("brands",),
}


def stability(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    settings = data.study.settings
    measured = [MeasuredCell.of(cell, settings) for cell in data.cells if cell.matches(focus)]
    if len(measured) == 1:
        measured = [charts.for_drawing(measured[0])]
    for one in reported(measured, len(measured), "Comparing runs", progress):
        _ = one.summary
    cells, engines = cells_table(measured, data), engines_table(measured)
    coverage, pairs = coverage_table(measured, settings.items), pairs_table(measured)
    blocks: list[Notice | Chart | Table] = [*_exclusions(measured)]
    if len(measured) == 1:
        summary, figures = _cell_words(measured[0], cells)
        blocks += [*_cell_charts(measured[0]), coverage, pairs, cells, engines]
    else:
        summary, figures = _study_words(measured, engines, settings)
        spread = charts.spread_chart(measured)
        blocks += [*([spread] if spread.points else []), engines, cells, coverage, pairs]
        if weeks := engine_weeks(measured, settings.week_start):
            summary += (_same_week_words(weeks),)
            blocks += [weeks_chart(weeks), weeks_table(weeks)]
    if caveat := _empty_pairs(measured, settings):
        summary = (f"{summary[0]} {caveat}", *summary[1:])
        blocks.insert(0, SKIPPING)
    result = Result(
        STABILITY.name,
        STABILITY.title(data.study),
        summary,
        tuple(replace(figure, runs={**focus, "status": VALID}) for figure in figures),
        tuple(blocks),
        {
            "items": settings.items,
            "names": settings.names,
            "empty_pairs": settings.empty_pairs,
            "resamples": settings.resamples,
            "seed": settings.seed,
            "confidence": 0.95,
        },
        _how(settings),
        LIMITS,
        needs=None if any(one.runs for one in measured) else uncaptured(data, settings.items),
        tabs={} if len(measured) == 1 else _TABS,
    )
    return with_marks(result, focus)


def _empty_pairs(measured: Sequence[MeasuredCell], settings: Settings) -> str:
    """Naming nothing twice is perfect agreement, which can pass for a stable shortlist."""
    pairs = sum(one.summary.pairs for one in measured)
    empty = sum(math.comb(one.sets.count(()), 2) for one in measured)
    if settings.empty_pairs == "skip" or not empty or empty < _NOTABLE_SHARE * pairs:
        return ""
    words = (
        f"In {empty:,} of {counted(pairs, 'pair')} neither run has a {NOUNS[settings.items]} to "
        "count, and that scores as full agreement."
    )
    if empty < pairs:
        rest = (math.fsum(one.summary.jaccard_sum for one in measured) - empty) / (pairs - empty)
        words += f" The other pairs average a Jaccard of {score(rest, 2)}."
    return words


def _exclusions(measured: Sequence[MeasuredCell]) -> list[Notice]:
    reasons = Counter(entry.coded.run.status for one in measured for entry in one.cell.entries)
    del reasons[VALID]
    if not reasons:
        return []
    named = reasons_in_words(reasons)
    return [
        Notice(f"Left out of every figure: {counted(reasons.total(), 'failed run')} ({named}).")
    ]


def _cell_charts(one: MeasuredCell) -> list[Chart]:
    drawn = [charts.intervals_chart(one)] if one.summary.pairs else []
    drawn += [charts.grid_chart(one)] if one.coverage else []
    return drawn + ([charts.pair_heatmap(one)] if one.summary.pairs else [])


def _cell_words(one: MeasuredCell, cells: Table) -> tuple[tuple[str, ...], tuple[Figure, ...]]:
    noun, pairs, row = NOUNS[one.settings.items], one.summary.pairs, cells.row(0)
    size = Figure(
        "Valid runs", f"{len(one.runs):,}", f"{counted(pairs, 'pair')} from 1 unique prompt"
    )
    if not pairs:
        if one.summary.skipped:
            return (f"No run had a {noun}, and pairs of empty runs are set to be skipped.",), (
                size,
            )
        return (f"One run shows which {noun}s appeared. Pairs need at least two runs.",), (size,)
    mean, interval = one.summary.jaccard_sum / pairs, one.summary.jaccard_interval
    sure = f" (95% interval {span(*interval, 'share')})" if interval else ""
    sentences = [
        f"Two runs share on average {percent(mean)} of the {noun}s that either has{sure}. "
        f"{one.summary.equal:,} of {counted(pairs, 'pair')} had exactly the same set."
    ]
    always = [item for item, hits, total in one.coverage if hits == total]
    sentences.append(
        f"In every run: {listing(always)}." if always else f"No {noun} is in every run."
    )
    by_key = {column.key: column for column in cells.columns}

    def figure(column: Column, prefix: str) -> Figure:
        value, ends = cell_words(column, row)
        return Figure(column.label, value, f"{prefix} {ends}" if interval else ends)

    resamples = f"{one.settings.resamples:,} resamples, seed {one.settings.seed}"
    return tuple(sentences), (
        figure(by_key["jaccard"], "Run-level interval"),
        figure(by_key["exact_agreement"], "Run-level interval"),
        Figure("Pair bootstrap", cell_words(by_key["bootstrap_low"], row)[0], resamples),
        size,
    )


def _study_words(
    measured: Sequence[MeasuredCell], engines: Table, settings: Settings
) -> tuple[tuple[str, ...], tuple[Figure, ...]]:
    paired = [one for one in measured if one.summary.pairs]
    noun = NOUNS[settings.items]
    figures = (
        Figure("Unique prompts", f"{len({one.cell.prompt for one in measured}):,}"),
        Figure("Valid runs", f"{sum(len(one.runs) for one in measured):,}"),
        Figure("Cells with pairs", f"{len(paired):,}", f"of {counted(len(measured), 'cell')}"),
        Figure("Pairs", f"{sum(one.summary.pairs for one in paired):,}"),
    )
    if not paired:
        return (
            "No prompt has two valid runs to compare on one engine. Ask each prompt again, at "
            "least twice in all, and add those runs.",
        ), figures
    shares = [
        f"{score(row['prompt_jaccard'], 2)} on {worded(row['engine'], 'text') or 'this engine'}"
        for row in engines.rows()
        if isinstance(row["prompt_jaccard"], float)
    ]
    return (
        f"Asked the same question twice, an engine's {noun}s overlap by {listing(shares, 8)}, "
        "where 1 is the same set every time and 0 is nothing in common.",
    ), figures


def _same_week_words(weeks: Sequence[EngineWeek]) -> str:
    shares = [
        f"{score(mean_jaccard(part for one in own for part in one.parts), 2)} on "
        f"{engine or 'this engine'}"
        for engine, own in groupby(weeks, key=lambda one: one.engine)
    ]
    return f"Between runs of the same week, the overlap is {listing(shares, 8)}."


def _how(settings: Settings) -> tuple[str, ...]:
    empty = "score 1" if settings.empty_pairs == "agree" else "are left out"
    names = (
        "Names are compared without regard to capitals or spacing"
        if settings.names == "folded"
        else "Names must match letter for letter"
    )
    return (
        "A cell is one exact prompt on one engine in one measurement version. Every two valid runs "
        "in a cell make a pair. Jaccard is the items both have over the items either has; exact "
        "agreement is the share of pairs with the very same set.",
        f"A run that named nobody is valid, and two such runs {empty}. A failed run is left out "
        f"and counted. {names}, and a repeat within a run counts once.",
        "The run-level interval leaves out one run at a time (a jackknife), and is the one to "
        "quote. It needs three runs, and is cautious when there are few.",
        f"The pair bootstrap redraws the pair values {settings.resamples:,} times from seed "
        f"{settings.seed}. Pairs that share a run are not independent, so it is too narrow, and "
        "more so as runs are added.",
    )
