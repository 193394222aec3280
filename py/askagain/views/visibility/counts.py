"""Counts for one cell, or for its part in one window, from which every rate follows."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple

from askagain.dataset.cells import Cell, Dataset, Entry
from askagain.dataset.outcomes import mentions
from askagain.metrics.sets import jaccard_of_sets
from askagain.model.run import VALID, Citation, CodedRun, Run
from askagain.model.table import NOT_CAPTURED, Missing
from askagain.views.visibility.roles import OWN, THIRD_PARTY, UNCLASSIFIED, Roles

NO_VALID_RUNS = Missing("no valid runs")

_DOMAIN, _PAGE = attrgetter("domain"), attrgetter("page")


class Count(NamedTuple):
    hits: int
    total: int

    @property
    def rate(self) -> float:
        return self.hits / self.total


class CitedSources:
    """What a cell's runs cite. Each part waits to be asked for, since few rows are ever shown."""

    def __init__(self, citing: Sequence[CodedRun], *, by_page: bool, skip_empty: bool) -> None:
        self._citing, self._skip_empty = citing, skip_empty
        self._unit = _PAGE if by_page else _DOMAIN

    def _distinct(self, unit: Callable[[Citation], str | None]) -> int:
        citations = chain.from_iterable([coded.citations or () for coded in self._citing])
        return len(set(filter(None, map(unit, citations))))

    @property
    def domains(self) -> int:
        return self._distinct(_DOMAIN)

    @property
    def pages(self) -> int:
        return self._distinct(_PAGE)

    @cached_property
    def overlaps(self) -> list[tuple[float, tuple[Run, Run]]]:
        """Jaccard of consecutive runs' sources, with those runs."""
        sets = [set(filter(None, map(self._unit, c.citations or ()))) for c in self._citing]
        runs = pairwise(coded.run for coded in self._citing)
        return [
            (jaccard_of_sets(a, b), both)
            for (a, b), both in zip(pairwise(sets), runs, strict=True)
            if a or b or not self._skip_empty
        ]


@dataclass(frozen=True, eq=False, slots=True, kw_only=True)
class CellCounts:
    cell: Cell
    entries: Sequence[Entry]
    valid: int
    failures: Counter[str]
    mention: Count | Missing
    own: Count | Missing
    third_party: Count | Missing
    unclassified: int  # runs citing a source that has no role yet
    flips: Count | Missing
    source_runs: int
    sources: CitedSources
    names_rival: bool

    def count(self, measure: str) -> Count | Missing:
        found: Count | Missing = getattr(self, measure)
        return found

    @property
    def source_overlaps(self) -> list[float]:
        return [jaccard for jaccard, _ in self.sources.overlaps]

    @property
    def overlapping(self) -> list[tuple[Run, Run]]:
        return [runs for _, runs in self.sources.overlaps]

    @property
    def source_jaccard(self) -> tuple[float, float] | Missing:
        """The mean and the median."""
        from statistics import fmean, median

        if not (overlaps := self.source_overlaps):
            return Missing("needs two runs") if self.source_runs else self.no_sources
        return fmean(overlaps), median(overlaps)

    @property
    def no_sources(self) -> Missing:
        return NOT_CAPTURED if self.valid else NO_VALID_RUNS


class CellCounter:
    """Holds what all cells of one dataset share."""

    def __init__(self, data: Dataset) -> None:
        self.roles = Roles(data)
        self._target = data.study.target
        self._rivals = frozenset(data.tracked) - data.own
        self._by_page = data.study.settings.items == "urls"
        self._skip_empty = data.study.settings.empty_pairs == "skip"
        self._no_own: Missing | None = None
        if not self._target:
            self._no_own = Missing("no target")
        elif not any(map(data.has_domains, data.own)):
            self._no_own = Missing("no domain declared")
        self._no_third_party = None if self.roles.any_given else Missing("no roles given")

    def tally(self, cell: Cell, entries: Sequence[Entry]) -> CellCounts:
        valid = [entry.coded for entry in entries if entry.coded.run.status == VALID]
        failures = Counter[str]()
        if len(valid) < len(entries):
            failures.update(s for entry in entries if (s := entry.coded.run.status) != VALID)
        nothing = NOT_CAPTURED if valid else NO_VALID_RUNS
        target = self._target
        named = [m for coded in valid if (m := mentions(coded, target or "")) is not None]
        no_mention = Missing("no target") if not target else None if named else nothing
        cited = [coded.citations for coded in valid if coded.citations is not None]
        role = self.roles.for_prompt(cell.prompt).__getitem__
        roles = [set(map(role, citations)) for citations in cited]
        no_sources = None if cited else nothing
        own = Count(sum([OWN in found for found in roles]), len(cited))
        third = Count(sum([not THIRD_PARTY.isdisjoint(found) for found in roles]), len(cited))
        flips = Count(sum([a != b for a, b in pairwise(named)]), len(named) - 1)
        citing = [coded for coded in valid if coded.citations is not None]
        return CellCounts(
            cell=cell,
            entries=entries,
            valid=len(valid),
            failures=failures,
            mention=no_mention or Count(sum(named), len(named)),
            own=no_sources or self._no_own or own,
            third_party=no_sources or self._no_third_party or third,
            unclassified=sum([UNCLASSIFIED in found for found in roles]),
            flips=no_mention or (flips if flips.total else Missing("needs two runs")),
            source_runs=len(cited),
            sources=CitedSources(citing, by_page=self._by_page, skip_empty=self._skip_empty),
            names_rival=any(not self._rivals.isdisjoint(coded.brands or ()) for coded in valid),
        )
