"""Stability per cell, per item and per engine, as tables."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate, chain

from askagain.dataset.cells import Cell, Dataset, items_of
from askagain.metrics.intervals import Interval, wilson
from askagain.metrics.pairs import PairSummary, pair_at, summarise_pairs
from askagain.metrics.resampling import bootstrap_mean
from askagain.metrics.sets import jaccard_of_sets
from askagain.model.ordering import natural
from askagain.model.run import CodedRun
from askagain.model.study import Settings
from askagain.model.table import Column, Lazy, Link, Missing, Row, Table, Value
from askagain.views.common import columns
from askagain.views.common.columns import ENGINE, PROMPT, VERSION, count, estimate, shown_if
from askagain.views.common.pair_limit import check_pair_limit
from askagain.views.registry import NOUNS

_MOST_EXPORTED_PAIRS = 5_000
_MOST_SORTED_PAIRS = 20_000
_MOST_SORTED_BOOTSTRAPS = 10

JACCARD_HELP = (
    "Items that two runs share, over items that either has, averaged over all pairs. "
    "Under it is the 95% run-level interval."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class MeasuredCell:
    """A cell's valid runs that captured the items, with their sets."""

    cell: Cell
    runs: list[CodedRun]
    sets: list[tuple[str, ...]]
    settings: Settings
    bin_size: int = 0  # runs to a square, where the cell is to be drawn

    @classmethod
    def of(cls, cell: Cell, settings: Settings) -> "MeasuredCell":
        found = [(coded, items_of(coded, settings.items)) for coded in cell.valid]
        runs = [coded for coded, items in found if items is not None]
        check_pair_limit([coded.run for coded in runs])
        sets = [items for _, items in found if items is not None]
        return cls(cell=cell, runs=runs, sets=sets, settings=settings)

    @cached_property
    def summary(self) -> PairSummary:
        skip = self.settings.empty_pairs == "skip"
        return summarise_pairs(self.sets, skip_empty=skip, bin_size=self.bin_size)

    @cached_property
    def bootstrap(self) -> tuple[float | Missing, float | Missing]:
        if not self.summary.pairs:
            return self._no_pairs, self._no_pairs
        return bootstrap_mean(self.summary.counts, self.settings.resamples, self.settings.seed)

    @cached_property
    def coverage(self) -> list[tuple[str, int, int]]:
        """Each item, the runs that have it and the runs that could, most often named first."""
        present = Counter(chain.from_iterable(self.sets))
        unknown: Counter[str] = Counter()
        if self.settings.items == "brands":
            unknown.update(chain.from_iterable([coded.unknown for coded in self.runs]))
        order = sorted(present.items(), key=lambda pair: (-pair[1], natural(pair[0])))
        return [(item, hits, len(self.runs) - unknown.get(item, 0)) for item, hits in order]

    @cached_property
    def days(self) -> list[date | None]:
        days = {id(entry.coded): entry.day for entry in self.cell.entries}
        return [days[id(coded)] for coded in self.runs]

    @cached_property
    def labels(self) -> list[str]:
        both = zip(self.runs, self.days, strict=True)
        return [columns.run_label(coded.run, day) for coded, day in both]

    @property
    def identity(self) -> dict[str, Value]:
        cell = self.cell
        return {"prompt": cell.prompt, "engine": cell.engine, "version": str(cell.version)}

    @property
    def _no_pairs(self) -> Missing:
        if self.summary.skipped:
            return Missing("only empty pairs")
        return Missing("not captured" if self.cell.valid and not self.runs else "needs two runs")

    def _ends(self, interval: Interval | None) -> tuple[Value, Value]:
        if interval:
            return interval
        if not self.summary.pairs:
            return self._no_pairs, self._no_pairs
        skipped = self.summary.skipped
        why = Missing(
            "no interval: empty pairs skipped" if skipped else "interval needs three runs"
        )
        return why, why

    def row(self) -> Row:
        summary = self.summary
        pairs = summary.pairs
        exact, jaccard = self._ends(summary.exact_interval), self._ends(summary.jaccard_interval)
        return {
            **self.identity,
            "runs": len(self.runs),
            "excluded": len(self.cell.entries) - len(self.cell.valid),
            "not_captured": len(self.cell.valid) - len(self.runs),
            "pairs": pairs,
            "skipped_pairs": summary.skipped,
            "equal_pairs": summary.equal,
            "exact_agreement": summary.equal / pairs if pairs else self._no_pairs,
            "exact_low": exact[0],
            "exact_high": exact[1],
            "jaccard": summary.jaccard_sum / pairs if pairs else self._no_pairs,
            "jaccard_low": jaccard[0],
            "jaccard_high": jaccard[1],
        }


def _identity_columns(measured: Sequence[MeasuredCell]) -> list[Column]:
    several = len(measured) > 1
    versioned = len({one.cell.version for one in measured}) > 1
    return [shown_if(PROMPT, several), shown_if(ENGINE, several), shown_if(VERSION, versioned)]


def cells_table(measured: Sequence[MeasuredCell], data: Dataset) -> Table:
    """Cells with pairs come first, since a study may repeat only some of its prompts."""
    measured = sorted(measured, key=lambda one: not one.summary.pairs)
    rows = [{**one.row(), "prompt_text": data.text_of(one.cell)} for one in measured]
    listed = [
        shown_if(columns.PROMPT_WITH_TEXT, len(rows) > 1),
        *_identity_columns(measured)[1:],
        columns.PROMPT_TEXT,
        count("runs", "Runs", "Valid runs, those that named nobody included."),
        count("excluded", "Failed", "Left out of every figure.", shown=_any(rows, "excluded")),
        count("not_captured", "Not captured", shown=_any(rows, "not_captured")),
        count("pairs", "Pairs"),
        count("skipped_pairs", "Skipped pairs", shown=False),
        count("equal_pairs", "Equal pairs", shown=False),
        *estimate(
            "exact_agreement",
            "Exact agreement",
            "share",
            "Pairs of runs with the very same set, over all pairs.",
            bounds="exact",
        ),
        *estimate("jaccard", "Mean Jaccard", "score", JACCARD_HELP),
    ]
    values: dict[str, Sequence[Value]] = {c.key: [row[c.key] for row in rows] for c in listed}
    # A bootstrap costs more than all the rest of a cell, so it waits until its row is read.
    cheap = len(rows) <= _MOST_SORTED_BOOTSTRAPS
    values["bootstrap_low"] = Lazy(len(rows), lambda at: measured[at].bootstrap[0], sortable=cheap)
    values["bootstrap_high"] = Lazy(len(rows), lambda at: measured[at].bootstrap[1], sortable=cheap)
    ends = ("bootstrap_low", "bootstrap_high")
    about = "Resamples the pairs. It is too narrow, because pairs share runs."
    listed += [
        Column(ends[0], "Pair bootstrap", "score", about, public=True, interval=ends),
        Column(ends[1], "Pair bootstrap, high", "score", public=True, shown=False),
    ]
    alone = len(rows) == 1
    link = Link("runs" if alone else "stability", ("prompt", "engine", "version"))
    return Table(
        "cells", "Each prompt on each engine", tuple(listed), values, link=link, folded=alone
    )


def _any(rows: Sequence[Row], key: str) -> bool:
    return any(row[key] for row in rows)


def mean_over_prompts(parts: Iterable[tuple[str, float, int]]) -> float:
    """From each part's prompt, total Jaccard and pairs. A thin version then weighs little."""
    prompts: dict[str, list[tuple[float, int]]] = {}
    for prompt, total, pairs in parts:
        prompts.setdefault(prompt, []).append((total, pairs))
    means = [math.fsum([t for t, _ in own]) / sum(n for _, n in own) for own in prompts.values()]
    return math.fsum(means) / len(means)


def engines_table(measured: Sequence[MeasuredCell]) -> Table:
    by_engine: dict[str, list[MeasuredCell]] = {}
    for one in measured:
        by_engine.setdefault(one.cell.engine, []).append(one)
    rows: list[Row] = []
    for engine in sorted(by_engine, key=natural):
        paired = [one for one in by_engine[engine] if one.summary.pairs]
        summaries = [one.summary for one in paired]
        pairs = sum(summary.pairs for summary in summaries)
        none = Missing("no prompt was repeated")
        means = [summary.jaccard_sum / summary.pairs for summary in summaries]
        total = math.fsum(summary.jaccard_sum for summary in summaries)
        parts = [(one.cell.prompt, one.summary.jaccard_sum, one.summary.pairs) for one in paired]
        rows.append(
            {
                "engine": engine,
                "prompts": len({one.cell.prompt for one in paired}),
                "cells": len(paired),
                "runs": sum(len(one.runs) for one in paired),
                "excluded": sum(len(o.cell.entries) - len(o.cell.valid) for o in by_engine[engine]),
                "pairs": pairs,
                "exact_agreement": sum(s.equal for s in summaries) / pairs if pairs else none,
                "jaccard": math.fsum(means) / len(means) if pairs else none,
                "prompt_jaccard": mean_over_prompts(parts) if pairs else none,
                "pooled_jaccard": total / pairs if pairs else none,
            }
        )
    listed = [
        ENGINE,
        count("prompts", "Repeated prompts", "Unique prompts with at least one pair of runs."),
        count("cells", "Cells", shown=any(row["cells"] != row["prompts"] for row in rows)),
        count("runs", "Their runs", "Valid runs of those prompts."),
        count("excluded", "Failed", "All of this engine's failed runs."),
        count("pairs", "Pairs"),
        Column("exact_agreement", "Exact agreement", "share", "Over all pairs.", public=True),
        Column("jaccard", "Mean of cells", "score", public=True, shown=False),
        Column("prompt_jaccard", "Mean Jaccard", "score", "Each prompt counts once.", public=True),
        Column("pooled_jaccard", "Pooled Jaccard", "score", "Each pair counts once.", public=True),
    ]
    link = columns.runs_link("engine")
    return Table.of_rows(
        "engines", "Each engine", listed, rows, link=link, folded=len(measured) < 2
    )


def coverage_table(measured: Sequence[MeasuredCell], items: str) -> Table:
    owners = [one.identity for one in measured for _ in one.coverage]
    found = [entry for one in measured for entry in one.coverage]
    limits = [wilson(hits, total) for _, hits, total in found]
    data: dict[str, Sequence[Value]] = {
        **{key: [owner[key] for owner in owners] for key in ("prompt", "engine", "version")},
        "items": [items] * len(found),
        "brand": [item for item, _, _ in found],
        "present": [hits for _, hits, _ in found],
        "runs": [total for _, _, total in found],
        "coverage": [hits / total for _, hits, total in found],
        "coverage_low": [limit.low for limit in limits],
        "coverage_high": [limit.high for limit in limits],
    }
    noun = NOUNS[items]
    about = f"Runs with the {noun} over valid runs, with a 95% Wilson interval."
    listed = (
        *_identity_columns(measured),
        Column("items", "Kind of item", shown=False),
        Column("brand", noun.capitalize()),
        count("present", "Present"),
        count("runs", "Runs"),
        *estimate("coverage", "Coverage", "share", about, of=("present", "runs")),
    )
    link = columns.runs_link("prompt", "engine", "version", "items", "brand")
    return Table("brands", f"Coverage of each {noun}", listed, data, link=link)


def pairs_table(measured: Sequence[MeasuredCell]) -> Table:
    starts = list(accumulate((math.comb(len(one.runs), 2) for one in measured), initial=0))
    last: dict[int, Row] = {}

    def row(index: int) -> Row:
        if index not in last:
            place = bisect_right(starts, index) - 1
            last.clear()
            last[index] = _pair_row(measured[place], index - starts[place])
        return last[index]

    def column(key: str) -> Lazy:
        return Lazy(starts[-1], lambda at: row(at)[key], sortable=starts[-1] <= _MOST_SORTED_PAIRS)

    listed = (
        *_identity_columns(measured),
        Column("run_a", "Run"),
        Column("run_b", "Other run"),
        Column("shared", "Shared", "count"),
        Column("either", "In either", "count"),
        Column("jaccard", "Jaccard", "score"),
        Column("equal", "Same set", "flag"),
        Column("only_a", "Only in the first", "list"),
        Column("only_b", "Only in the other", "list"),
    )
    data = {one.key: column(one.key) for one in listed}
    large = len(measured) > 1 or starts[-1] > _MOST_EXPORTED_PAIRS
    return Table("pairs", "Every pair of runs", listed, data, folded=large, on_request=large)


def _pair_row(one: MeasuredCell, index: int) -> Row:
    first, second = pair_at(index, len(one.runs))
    a, b = set(one.sets[first]), set(one.sets[second])
    skipped = one.settings.empty_pairs == "skip" and not (a or b)
    return {
        **one.identity,
        "run_a": one.labels[first],
        "run_b": one.labels[second],
        "shared": len(a & b),
        "either": len(a | b),
        "jaccard": Missing("skipped") if skipped else jaccard_of_sets(a, b),
        "equal": a == b,
        "only_a": tuple(sorted(a - b)),
        "only_b": tuple(sorted(b - a)),
    }
