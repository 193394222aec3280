"""The pairs of one cell's runs."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain
from statistics import fmean
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from askagain.dataset.columns import Numbers
from askagain.dataset.counting import count
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.facts import Facts
from askagain.dataset.rates import Fraction
from askagain.metrics.intervals import Interval
from askagain.metrics.pairs import summarise_pairs
from askagain.metrics.resampling import bootstrap_mean
from askagain.model.grouping import grouped_by
from askagain.model.ordering import natural
from askagain.model.selection import Basis, Cell, Event, EventKind, Selection
from askagain.model.table import NOT_CAPTURED, Missing
from askagain.views.common.columns import run_label
from askagain.views.common.picked import picked
from askagain.views.common.run_pairs import rows_to_pair

_EVENTS: dict[str, EventKind] = {"brands": "named", "domains": "domain", "urls": "page"}
_MOST_SQUARES = 20  # a heatmap of more runs than this is unreadable, so they are grouped
_GROUPS_OF_RUNS = 10


class MeasuredCell:
    """One cell's pair statistics. `rows` are the runs that can be paired, `sets` their items."""

    def __init__(self, data: Dataset, cell: Cell, *, drawn: bool = False) -> None:
        self.data, self.facts, self.cell = data, data.facts, cell
        self.settings = settings = data.study.settings
        self.rows = rows_to_pair(data, cell)
        self.sets = [one.items(settings.items) or () for one in self.facts.coded(self.rows)]
        self.valid = int(self.facts.valid[data.cells[cell]].sum())
        self.failed = len(data.cells[cell]) - self.valid
        n = len(self.rows)
        self.square = math.ceil(n / _GROUPS_OF_RUNS) if n > _MOST_SQUARES else 1  # runs per square
        self.summary = summarise_pairs(
            self.sets, skip_empty=settings.empty_pairs == "skip", bin_size=self.square * drawn
        )
        self.total, self.pairs = self.summary.jaccard_sum, self.summary.pairs

    @cached_property
    def selection(self) -> Selection:
        return self.data.selection.of_cell(self.cell)

    @cached_property
    def basis(self) -> Basis:
        return picked(self.facts, [self.rows])

    @property
    def jaccard(self) -> float | Missing:
        return self.total / self.pairs if self.pairs else self._why_no_pairs

    @property
    def exact_agreement(self) -> float | Missing:
        return self.summary.equal / self.pairs if self.pairs else self._why_no_pairs

    @cached_property
    def bootstrap(self) -> Interval | None:
        counts, settings = self.summary.counts, self.settings
        return bootstrap_mean(counts, settings.resamples, settings.seed) if self.pairs else None

    @property
    def _why_no_pairs(self) -> Missing:
        if self.summary.skipped:
            return Missing("only empty pairs")
        return NOT_CAPTURED if self.valid and not self.sets else Missing("needs two runs")

    @property
    def why_no_interval(self) -> Missing:
        if not self.pairs:
            return self._why_no_pairs
        if self.summary.skipped:
            return Missing("no interval: empty pairs skipped")
        return Missing("interval needs three runs")

    @cached_property
    def times(self) -> Counter[str]:
        return Counter(chain.from_iterable(self.sets))

    @cached_property
    def items(self) -> list[str]:
        """The commonest first."""
        return sorted(self.times, key=lambda item: (-self.times[item], natural(item)))

    def event(self, item: str) -> Event:
        return Event(_EVENTS[self.settings.items], (item,))

    def coverage(self, item: str) -> Fraction:
        """The share of runs with the item. Only a brand can be unknown in some of `rows`."""
        event, total = self.event(item), len(self.rows)
        if event.kind == "named":
            total = int(np.count_nonzero(outcomes(self.facts, event).known[self.rows]))
        return Fraction(self.times[item], total, Basis(self.selection, event))

    @cached_property
    def labels(self) -> list[str]:
        runs, days = self.facts.runs, self.facts.days
        return [run_label(runs[row].run, days[row]) for row in self.rows.tolist()]


def coverages(cells: Sequence[MeasuredCell]) -> NDArray[np.float64]:
    """The coverage rate of every cell's `items`, end to end. Faster than `coverage` on each."""
    facts, selection = cells[0].facts, cells[0].data.selection
    totals = cache(lambda item: count(facts, selection, cells[0].event(item)).totals.tolist())
    are_brands = cells[0].settings.items == "brands"
    return np.array(
        [
            one.times[item] / (totals(item)[code] if are_brands else len(one.rows))
            for one in cells
            for code in [facts.cell.code_of[one.cell]]
            for item in one.items
        ]
    )


class CellWeek(NamedTuple):
    """A cell's runs in one week."""

    cell: Cell
    rows: Numbers
    total: float  # the sum of its pairs' Jaccard
    pairs: int


Part = TypeVar("Part", MeasuredCell, CellWeek)


def basis_of(facts: Facts, parts: Sequence[Part]) -> Basis | None:
    return picked(facts, [one.rows for one in parts]) if parts else None


def by_engine(parts: Iterable[Part]) -> dict[str, list[Part]]:
    found = grouped_by(parts, lambda one: one.cell.engine)
    return {engine: found[engine] for engine in sorted(found, key=natural)}


def pooled_jaccard(parts: Sequence[Part]) -> float:
    return math.fsum(one.total for one in parts) / sum(one.pairs for one in parts)


def prompt_jaccard(parts: Iterable[Part]) -> float:
    """The mean over prompts of each prompt's pooled Jaccard."""
    prompts = grouped_by(parts, lambda one: one.cell.prompt)
    return fmean([pooled_jaccard(own) for own in prompts.values()])
