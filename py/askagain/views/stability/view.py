"""The stability result: one cell in detail, or every cell and engine."""

import math
from collections.abc import Iterator, Sequence

from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.model.chart import Chart
from askagain.model.progress import Progress, reported, silent
from askagain.model.result import Figure, Finding, Focus, Result
from askagain.model.selection import Cell
from askagain.model.study import Settings
from askagain.model.table import Table
from askagain.model.wording import cell_words
from askagain.views.common.engine_range import engine_range
from askagain.views.common.needs import uncaptured
from askagain.views.common.run_pairs import SKIPPING, failed_runs, leading_cells, nouns
from askagain.views.registry import STABILITY
from askagain.views.stability import charts, tables, weeks
from askagain.views.stability.cells import MeasuredCell, Part, basis_of, by_engine, prompt_jaccard
from askagain.views.stability.tables import Cells
from askagain.words import say

_NOTABLE_SHARE = 0.1
_METHOD = ("items", "names", "empty_pairs", "resamples", "seed")

_LIMITS = (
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
    """`focus` may name a prompt, an engine and a version."""
    settings, chosen = data.study.settings, [cell for cell in data.cells if _is_in(focus, cell)]
    facts, alone = data.facts, len(chosen) == 1
    cells = [
        MeasuredCell(data, cell, drawn=alone)
        for cell in reported(chosen, len(chosen), "Comparing runs", progress)
    ]
    leaders = chosen if alone else leading_cells(data)
    leading = [one for one in cells if one.cell in leaders]
    each, engines = tables.cells_table(data, cells), tables.engines_table(data, leading)
    details = tables.coverage_table(data, cells), tables.pairs_table(cells)
    blocks: list[Finding | Chart | Table]
    if alone:
        [one] = cells
        summary, figures = list(_cell_summary(one)), tuple(_cell_figures(one, each))
        drawn = [charts.intervals_chart(one), charts.grid_chart(one), charts.pair_heatmap(one)]
        blocks = [*failed_runs(facts, one.selection), *drawn, *details, each, engines]
    else:
        paired = [one for one in leading if one.pairs]
        summary = [
            _overlap(data, paired, "stability.engines")
            if paired
            else Finding("stability.no_repeats")
        ]
        figures = _study_figures(facts, leading, paired)
        spread = charts.spread_chart(facts, paired)
        blocks = [*failed_runs(facts, data.selection), spread, engines, each, *details]
        if weekly := weeks.engine_weeks(data, cells):
            if parts := [part for week in weekly for part in week.parts if part.cell in leaders]:
                summary.append(_overlap(data, parts, "stability.same_week", restates=True))
            blocks += [weeks.weeks_chart(weekly), weeks.weeks_table(weekly)]
    if empty := _empty_pairs(leading, settings):
        summary.append(empty)
        blocks.insert(0, SKIPPING)
    needs = None if any(one.sets for one in cells) else uncaptured(data, settings.items)
    return Result(
        STABILITY.name,
        STABILITY.title(data.study),
        () if needs else tuple(summary),
        () if needs else figures,
        tuple(block for block in blocks if not isinstance(block, Chart) or block.points),
        {**{key: getattr(settings, key) for key in _METHOD}, "confidence": 0.95},
        _how(settings),
        _LIMITS,
        needs=needs,
        tabs={} if alone else _TABS,
    )


def _is_in(focus: Focus, cell: Cell) -> bool:
    return all(focus.get(key, str(own)) == str(own) for key, own in cell._asdict().items())


def _empty_pairs(cells: Cells, settings: Settings) -> Finding | None:
    """A note if many pairs are of two empty answers, which score 1 and so look stable."""
    pairs = sum(one.pairs for one in cells)
    empty = sum(math.comb(one.sets.count(()), 2) for one in cells)
    if settings.empty_pairs == "skip" or not empty or empty < _NOTABLE_SHARE * pairs:
        return None
    total = math.fsum(one.total for one in cells)
    rest = (total - empty) / (pairs - empty) if empty < pairs else None
    values = {"empty": empty, "pairs": pairs, "rest": rest}
    return Finding("stability.empty", values | nouns(settings), restates=True)


def _cell_summary(one: MeasuredCell) -> Iterator[Finding]:
    named, summary = nouns(one.settings), one.summary
    if not one.pairs:
        yield Finding("stability.all_skipped" if summary.skipped else "stability.one_run", named)
        return
    values = {"mean": one.jaccard, "interval": summary.jaccard_interval, **named}
    yield Finding("stability.cell", values, one.basis)
    equal = {"equal": summary.equal, "pairs": one.pairs}
    yield Finding("stability.equal", equal, one.basis, restates=True)


def _cell_figures(one: MeasuredCell, table: Table) -> Iterator[Figure]:
    if one.pairs:
        row, columns = table.row(0), {column.key: column for column in table.columns}
        for key in ("jaccard", "exact_agreement"):
            value, ends = cell_words(columns[key], row)
            detail = say("stability.run_level", ends=ends) if one.summary.jaccard_interval else ends
            yield Figure(columns[key].label, value, detail, one.basis)
        ends, _ = cell_words(columns["bootstrap_low"], row)
        drawn = say("stability.resamples", resamples=one.settings.resamples, seed=one.settings.seed)
        yield Figure("Pair bootstrap", ends, drawn, one.basis)
    size = say("stability.cell_size", pairs=one.pairs)
    yield Figure("Valid runs", f"{len(one.rows):,}", size, one.basis)


def _overlap(data: Dataset, parts: Sequence[Part], kind: str, *, restates: bool = False) -> Finding:
    means = {engine: prompt_jaccard(own) for engine, own in by_engine(parts).items()}
    values = {**engine_range(means, len(data.engines)), **nouns(data.study.settings)}
    return Finding(kind, values, basis_of(data.facts, parts), restates=restates)


def _study_figures(facts: Facts, cells: Cells, paired: Cells) -> tuple[Figure, ...]:
    every, repeated = basis_of(facts, cells), basis_of(facts, paired)
    prompts, among = {one.cell.prompt for one in cells if one.sets}, len(cells)
    return (
        Figure("Unique prompts", f"{len(prompts):,}", "", every),
        Figure("Valid runs", f"{sum(len(one.rows) for one in cells):,}", "", every),
        Figure(
            "Cells with pairs", f"{len(paired):,}", say("stability.of_cells", cells=among), repeated
        ),
        Figure("Pairs", f"{sum(one.pairs for one in paired):,}", "", repeated),
    )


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
