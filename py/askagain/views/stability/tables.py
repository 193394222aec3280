"""Stability per cell, per engine, per item and per pair, as tables."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import accumulate
from operator import attrgetter
from statistics import fmean
from typing import Any

from askagain.dataset.dataset import Dataset
from askagain.metrics.pairs import pair_at
from askagain.metrics.sets import jaccard_of_sets
from askagain.model.selection import ANSWERED, Basis
from askagain.model.table import NOT_CAPTURED, Column, Kind, Link, Missing, Row, Table, Value
from askagain.views.common import columns
from askagain.views.common.columns import count, estimate, figure_columns, shown_if, valued
from askagain.views.common.picked import picked
from askagain.views.registry import NOUNS, STABILITY
from askagain.views.stability.cells import (
    MeasuredCell,
    basis_of,
    by_engine,
    coverages,
    pooled_jaccard,
    prompt_jaccard,
)

Cells = Sequence[MeasuredCell]

_MOST_EXPORTED_PAIRS = 5_000
_MOST_SORTED_PAIRS = 20_000
_MOST_SORTED_BOOTSTRAPS = 10
_NOT_REPEATED = Missing("no prompt was repeated")
_JACCARD_HELP = (
    "Items that two runs share, over items that either has, averaged over all pairs. "
    "Under it is the 95% run-level interval."
)


def _labels(cells: Cells, cell_of: Callable[[Any], MeasuredCell]) -> list[Column]:
    several, versioned = len(cells) > 1, len({one.cell.version for one in cells}) > 1
    return [
        valued(columns.PROMPT, lambda row: cell_of(row).cell.prompt, shown=several),
        valued(columns.ENGINE, lambda row: cell_of(row).cell.engine, shown=several),
        valued(columns.VERSION, lambda row: str(cell_of(row).cell.version), shown=versioned),
    ]


def _if_paired(one: MeasuredCell) -> Basis | None:
    return one.basis if one.pairs else None


def _with_ends(declared: Sequence[Column], interval: str) -> list[Column]:
    """Fills the low and high columns from the cell's attribute that `interval` names."""

    def end(at: int, one: MeasuredCell) -> Value:
        ends = attrgetter(interval)(one)
        return ends[at] if ends else one.why_no_interval

    return [valued(column, partial(end, at)) for at, column in enumerate(declared)]


def _estimate(key: str, label: str, kind: Kind, about: str, stem: str) -> list[Column]:
    mean, *ends = estimate(key, label, kind, about, bounds=stem)
    mean = replace(mean, value=attrgetter(key), opens=_if_paired)
    return [mean, *_with_ends(ends, f"summary.{stem}_interval")]


def cells_table(data: Dataset, cells: Cells) -> Table:
    """Cells with pairs come first, since a study may repeat only some of its prompts."""
    prompt, *labels = _labels(cells, lambda one: one)
    about = "Resamples the pairs. It is too narrow, because pairs share runs."
    bootstrap, low, high = estimate("bootstrap", "Pair bootstrap", "score", about)
    ends = _with_ends([replace(bootstrap, key=low.key, opens=_if_paired), high], "bootstrap")
    equal = "Pairs of runs with the very same set, over all pairs."
    listed = [
        replace(prompt, caption="prompt_text"),
        *labels,
        valued(columns.PROMPT_TEXT, lambda one: data.facts.texts[one.cell]),
        count(
            "runs",
            "Runs",
            "Valid runs, those that named nobody included.",
            value=lambda one: len(one.rows),
            opens=lambda one: one.basis,
        ),
        count(
            "excluded",
            "Failed",
            "Left out of every figure.",
            shown=any(one.failed for one in cells),
            value=lambda one: one.failed,
            opens=lambda one: Basis(one.selection.where_not(ANSWERED)),
        ),
        count(
            "not_captured",
            "Not captured",
            shown=any(one.valid > len(one.rows) for one in cells),
            value=lambda one: one.valid - len(one.rows),
        ),
        count("pairs", "Pairs", value=lambda one: one.pairs),
        count("skipped_pairs", "Skipped pairs", shown=False, value=lambda c: c.summary.skipped),
        count("equal_pairs", "Equal pairs", shown=False, value=lambda c: c.summary.equal),
        *_estimate("exact_agreement", "Exact agreement", "share", equal, "exact"),
        *_estimate("jaccard", "Mean Jaccard", "score", _JACCARD_HELP, "jaccard"),
        # Sorting computes every cell's bootstrap, which is slow, so only a few may be sorted.
        *(replace(one, sortable=len(cells) <= _MOST_SORTED_BOOTSTRAPS) for one in ends),
    ]
    rows, alone = sorted(cells, key=lambda one: not one.pairs), len(cells) == 1
    link = None if alone else Link(STABILITY.name, ("prompt", "engine", "version"))
    title = "Each prompt on each engine"
    return Table.of_rows("cells", title, listed, rows, link=link, folded=alone)


def engines_table(data: Dataset, cells: Cells) -> Table:
    """A row is one engine's cells."""

    def paired(own: Cells) -> Cells:
        return [one for one in own if one.pairs]

    def opens(own: Cells) -> Basis | None:
        return basis_of(data.facts, paired(own))

    def mean(key: str, label: str, kind: Kind, about: str, of: Callable[[Cells], float]) -> Column:
        def value(own: Cells) -> Value:
            if repeated := paired(own):
                return of(repeated)
            return _NOT_REPEATED if any(one.sets or not one.valid for one in own) else NOT_CAPTURED

        return Column(key, label, kind, about, public=True, value=value, opens=opens)

    def exact(own: Cells) -> float:
        return sum(one.summary.equal for one in own) / sum(one.pairs for one in own)

    def of_cells(own: Cells) -> float:
        return fmean(one.total / one.pairs for one in own)

    listed = [
        valued(columns.ENGINE, lambda own: own[0].cell.engine),
        count(
            "prompts",
            "Repeated prompts",
            "Unique prompts with at least one pair of runs.",
            value=lambda own: len({one.cell.prompt for one in paired(own)}),
        ),
        count("cells", "Cells", shown=False, value=lambda own: len(paired(own))),
        count(
            "runs",
            "Their runs",
            "Valid runs of those prompts.",
            value=lambda own: sum(len(one.rows) for one in paired(own)),
            opens=opens,
        ),
        count("excluded", "Failed", value=lambda own: sum(one.failed for one in own)),
        count("pairs", "Pairs", value=lambda own: sum(one.pairs for one in own)),
        mean("exact_agreement", "Exact agreement", "share", "Over all pairs.", exact),
        shown_if(mean("jaccard", "Mean of cells", "score", "", of_cells), False),
        mean("prompt_jaccard", "Mean Jaccard", "score", "Each prompt counts once.", prompt_jaccard),
        mean("pooled_jaccard", "Pooled Jaccard", "score", "Each pair counts once.", pooled_jaccard),
    ]
    rows = by_engine(cells).values()
    return Table.of_rows("engines", "Each engine", listed, rows, folded=len(cells) < 2)


def coverage_table(data: Dataset, cells: Cells) -> Table:
    noun = NOUNS[data.study.settings.items]
    about = f"Runs with the {noun} over valid runs, with a 95% Wilson interval."
    share = lru_cache(1)(lambda row: row[0].coverage(row[1]))
    listed = [
        *_labels(cells, lambda row: row[0]),
        Column("brand", noun.capitalize(), value=lambda row: row[1]),
        *figure_columns(
            ("coverage", "present", "runs"), "Coverage", about, share, bounds="coverage"
        ),
    ]
    rows = [(one, item) for one in cells for item in one.items]
    table = Table.of_rows("brands", f"Coverage of each {noun}", listed, rows)
    return replace(table, sort_keys=lambda key: coverages(cells) if key == "coverage" else None)


def pairs_table(cells: Cells) -> Table:
    """There may be millions, so each row is computed from its index."""
    starts = list(accumulate((math.comb(len(one.rows), 2) for one in cells), initial=0))

    @lru_cache(1)
    def pair(index: int) -> tuple[MeasuredCell, int, int]:
        at = bisect_right(starts, index) - 1
        return cells[at], *pair_at(index - starts[at], len(cells[at].rows))

    def opens(index: int) -> Basis:
        one, *places = pair(index)
        return picked(one.facts, [one.rows[places]])

    row = lru_cache(1)(lambda index: _pair_row(*pair(index)))
    listed = (
        *_labels(cells, lambda index: pair(index)[0]),
        Column("run_a", "Run"),
        Column("run_b", "Other run"),
        Column("shared", "Shared", "count"),
        Column("either", "In either", "count"),
        Column("jaccard", "Jaccard", "score", opens=opens),
        Column("equal", "Same set", "flag"),
        Column("only_a", "Only in the first", "list"),
        Column("only_b", "Only in the other", "list"),
    )

    def lazy(column: Column) -> Column:
        value = column.value or (lambda index: row(index)[column.key])
        return replace(column, value=value, sortable=starts[-1] <= _MOST_SORTED_PAIRS)

    large = len(cells) > 1 or starts[-1] > _MOST_EXPORTED_PAIRS
    columns, title = list(map(lazy, listed)), "Every pair of runs"
    return Table.of_rows("pairs", title, columns, range(starts[-1]), folded=large, on_request=large)


def _pair_row(one: MeasuredCell, first: int, second: int) -> Row:
    a, b = set(one.sets[first]), set(one.sets[second])
    skipped = one.settings.empty_pairs == "skip" and not (a or b)
    return {
        "run_a": one.labels[first],
        "run_b": one.labels[second],
        "shared": len(a & b),
        "either": len(a | b),
        "jaccard": Missing("skipped") if skipped else jaccard_of_sets(a, b),
        "equal": a == b,
        "only_a": tuple(sorted(a - b)),
        "only_b": tuple(sorted(b - a)),
    }
