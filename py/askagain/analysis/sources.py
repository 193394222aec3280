"""The pages or domains that samples cite. They are counted as arrays, and read as records."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from askagain.coding.matcher.terms import spelling
from askagain.dataset.citations import (
    COMPETES,
    ENGINE_LINK,
    OWN,
    UNCLASSIFIED,
    UNRELATED,
    CitationColumns,
)
from askagain.dataset.columns import Flags, Labels, Lists, Numbers
from askagain.dataset.counting import as_flags, count, count_each, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.kept import kept
from askagain.dataset.rates import Fraction, fraction
from askagain.dataset.samples import Sample
from askagain.model.selection import Basis, Event
from askagain.model.table import NOT_CAPTURED, Missing

Unit = Literal["page", "domain"]
Counted = list[tuple[str, int]]

# A source that is expected three times is absent by chance in about one period of twenty.
LEAST_FOR_A_CHANGE = 3
_CITES = Event.of("role", UNCLASSIFIED)  # known wherever citations were captured
_SEARCHES = Event.of("retrieved", "")  # likewise for search results


def commonest(names: Iterable[str]) -> Counted:
    return sorted(Counter(names).items(), key=lambda item: (-item[1], item[0]))


class SiteColumns(NamedTuple):
    """What each page or domain is, whoever cites it. Each column follows `lists.values`."""

    unit: Unit
    lists: Lists
    alphabetical: Numbers
    domain: Labels[str]
    role: Labels[str]  # several, with commas, where its pages or prompts differ
    owner: Labels[str]  # the brand that declared it or, if it has no role, is named like it


def sites_of(data: Dataset, unit: Unit) -> SiteColumns:
    facts, prompts = data.facts, None
    if facts.citations.varying:
        prompts = tuple(facts.prompt.met(select(facts, data.selection.during(None))))
    return _described(facts.citations, unit, data.own.union(data.rivals), prompts)


@kept
def _described(
    cited: CitationColumns, unit: Unit, brands: frozenset[str], prompts: tuple[str, ...] | None
) -> SiteColumns:
    lists = cited.pages if unit == "page" else cited.domains
    sources = cited.page_of if unit == "page" else cited.domain_of
    first = np.unique(sources.codes, return_index=True)[1]
    domain, role = cited.domain_of.take(first), Labels.of(cited.roles_within(sources, prompts))
    namesakes = {spelling(brand): brand for brand in sorted(brands)}
    alike = [namesakes.get(one.partition(".")[0].replace("-", ""), "") for one in domain.values]
    owners = Labels.of(["", *cited.owner_of.values, *alike])
    declared = owners.codes[1 + cited.owner_of.codes]
    owner = declared[first]
    owner[sources.codes[declared != owner[sources.codes]]] = 0  # its pages differ
    named_like = owners.codes[1 + len(cited.owner_of.values) + domain.codes]
    owner = np.where(role.where(UNCLASSIFIED.__eq__), named_like, owner)
    order = sorted(range(len(first)), key=sources.values.__getitem__)
    alphabetical = np.argsort(np.array(order, np.intp))
    return SiteColumns(unit, lists, alphabetical, domain, role, Labels(owners.values, owner))


class Tally:
    """One sample's counts of every page, or of every domain."""

    def __init__(self, data: Dataset, sample: Sample, sites: SiteColumns) -> None:
        self.facts, self.sample, self.sites, self.miss = data.facts, sample, sites, data.missed
        self.total = len(select(self.facts, sample.selection.where_known(_CITES)))
        self.cited = count_each(self.facts, sample.selection, sites.lists)
        # Most sources are cited by one run, so many share these.
        self.rivals, self.prompts = lru_cache(None)(self._rivals), lru_cache(None)(self._prompts)

    @kept
    def runs_where(self, event: Event, prompts: tuple[str, ...] = ()) -> Numbers:
        """How many of each source's runs have the event, on all prompts or on these alone."""
        runs = self.sample.selection.where(event)
        return count_each(
            self.facts, runs.of_prompts(prompts) if prompts else runs, self.sites.lists
        )

    @kept
    def runs_knowing(self, event: Event) -> Numbers:
        return count_each(self.facts, self.sample.selection.where_known(event), self.sites.lists)

    @cached_property
    def _chosen(self) -> dict[bool, Flags]:
        """Whether each run is the sample's, and whether it is a missed one of the sample's."""
        every = as_flags(self.facts, select(self.facts, self.sample.selection))
        return {False: every, True: every & outcomes(self.facts, self.miss).yes}

    def rows(self, code: int, *, missed: bool) -> tuple[int, ...]:
        citing = self.sites.lists.rows_of(code)
        return tuple(citing[self._chosen[missed][citing]].tolist())

    def _rivals(self, rows: tuple[int, ...]) -> Counted:
        named = commonest(chain.from_iterable([self.facts.runs[row].brands or () for row in rows]))
        return [pair for pair in named if pair[0] in self.miss.subjects[1:]]

    def _prompts(self, rows: tuple[int, ...]) -> Counted:
        return commonest([self.facts.runs[row].run.prompt for row in rows])


class Source(NamedTuple):
    """A page or a domain that one sample cites."""

    tally: Tally
    code: int
    cited: int
    missed: int  # runs that cite it, name a rival and are known not to name the target

    @property
    def sample(self) -> Sample:
        return self.tally.sample

    @property
    def address(self) -> str:
        return self.tally.sites.lists.values[self.code]

    @property
    def domain(self) -> str:
        return self.tally.sites.domain.at(self.code)

    @property
    def role(self) -> str:
        return self.tally.sites.role.at(self.code)

    @property
    def owner(self) -> str | None:
        return self.tally.sites.owner.at(self.code) or None

    @property
    def rivals(self) -> Counted:
        """Those that the missed runs name, commonest first."""
        return self.tally.rivals(self.tally.rows(self.code, missed=True)) if self.missed else []

    @property
    def prompts(self) -> Counted:
        """Those of the missed runs or, if there are none, of all that cite it."""
        return self.tally.prompts(self.tally.rows(self.code, missed=self.missed > 0))

    def beside(self, event: Event) -> int | Missing:
        """The runs that cite it and have the event. Missing if none of its runs could show that."""
        runs = int(self.tally.runs_where(event)[self.code])
        if runs or self.tally.runs_knowing(event)[self.code]:
            return runs
        return outcomes(self.tally.facts, event).lack

    @property
    def event(self) -> Event:
        return Event.of(self.tally.sites.unit, self.address)

    @property
    def cited_runs(self) -> Basis:
        return Basis(self.sample.selection, self.event)

    @property
    def missed_runs(self) -> Basis:
        return Basis(self.sample.selection.where(self.event), self.tally.miss)

    @property
    def reach(self) -> Fraction | Missing:
        """Its citation rate on the prompts that cite it, since few pages suit a whole roster."""
        prompts = self.tally.prompts(self.tally.rows(self.code, missed=False))
        asked = self.sample.selection.of_prompts(sorted(prompt for prompt, _ in prompts))
        return fraction(self.tally.facts, asked, self.event)


class SourceList(Sequence[Source]):
    """A large study has a hundred thousand sources, so a record is made only when it is read."""

    def __init__(self, sites: SiteColumns, tallies: Sequence[Tally], table: Numbers) -> None:
        """The table has a column for each source: its tally's place, code, cited and missed."""
        self._sites, self._tallies, self._table = sites, tallies, table
        self._tally, self.codes, self.cited = table[:3]
        self.missed: Numbers = table[3]

    def where(self, chosen: Flags | Numbers | slice) -> "SourceList":
        return SourceList(self._sites, self._tallies, self._table[:, chosen])

    def highest_first(self, values: NDArray[Any]) -> "SourceList":
        return self.where(np.argsort(-values.astype(np.intp), kind="stable"))

    def alphabetical(self) -> "SourceList":
        return self.highest_first(-self._sites.alphabetical[self.codes])

    def most_cited_first(self) -> "SourceList":
        """Then by address and sample."""
        addresses = self._sites.alphabetical[self.codes]
        return self.where(np.lexsort((self._tally, addresses, -self.cited)))

    def sort_keys(self, column: str) -> Numbers | None:
        """Addresses sort letter by letter."""
        sites = self._sites
        roles = Labels.of(sites.role.values, str).codes
        keys: dict[str, Numbers] = {
            sites.unit: sites.alphabetical[self.codes],
            "role": roles[sites.role.codes[self.codes]],
            "engine": self._tally,
            "cited": self.cited,
            "missed": self.missed,
        }
        return keys.get(column)

    def having(self, label: Literal["domain", "role", "owner"], *values: str) -> Flags:
        labels: Labels[str] = getattr(self._sites, label)
        return labels.among(values, self.codes)

    def runs_where(self, event: Event, prompts: tuple[str, ...] = ()) -> Numbers:
        found = np.zeros(len(self), np.intp)
        for at, tally in enumerate(self._tallies):
            own = self._tally == at
            found[own] = tally.runs_where(event, prompts)[self.codes[own]]
        return found

    def missed_on(self, prompts: tuple[str, ...]) -> Numbers:
        return self.runs_where(self._tallies[0].miss, prompts) if self else self.missed

    def to_pursue(self) -> "SourceList":
        """Missed, and neither the target's, a rival's nor the engine's, nor marked unrelated."""
        closed = {OWN, UNRELATED, COMPETES, ENGINE_LINK}
        roles = [one for one in self._sites.role.values if closed.issuperset(one.split(", "))]
        taken = self.having("role", *roles)
        return self.where((self.missed > 0) & self.having("owner", "") & ~taken)

    def first_of_each_engine(self, most: int = 1) -> list[list[Source]]:
        """The engines are in the order met."""
        places = [np.flatnonzero(self._tally == at)[:most] for at in range(len(self._tallies))]
        return [[self[at] for at in own] for own in sorted(p.tolist() for p in places if len(p))]

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Source]:
        tally, *rest = self._table.tolist()
        return map(Source, map(self._tallies.__getitem__, tally), *rest)

    @overload
    def __getitem__(self, index: int) -> Source: ...
    @overload
    def __getitem__(self, index: slice) -> "SourceList": ...
    def __getitem__(self, index: int | slice) -> "Source | SourceList":
        if isinstance(index, slice):
            return self.where(index)
        tally, *rest = self._table[:, index].tolist()
        return Source(self._tallies[tally], *rest)


def cited_sources(
    data: Dataset, samples: Sequence[Sample], unit: Unit = "page", least_missed: int = 0
) -> SourceList:
    """Most missed first, then most cited, then by sample and address."""
    sites = sites_of(data, unit)
    tallies = [Tally(data, one, sites) for one in samples]
    columns = [np.zeros((4, 0), np.intp)]
    for at, one in enumerate(tallies):
        missed = one.runs_where(one.miss)
        codes = np.flatnonzero(missed >= least_missed if least_missed else one.cited > 0)
        columns.append(np.array([np.full_like(codes, at), codes, one.cited[codes], missed[codes]]))
    tally, codes, cited, missed = table = np.concatenate(columns, axis=1)
    # One key sorts several times as fast as four.
    keys = -(missed.astype(np.int64) * (cited.max(initial=0) + 1) + cited) * len(samples) + tally
    order = np.argsort(keys * len(sites.alphabetical) + sites.alphabetical[codes])
    return SourceList(sites, tallies, table[:, order])


class OwnPage(NamedTuple):
    sample: Sample
    page: str
    cited: int | Missing
    retrieved: int | Missing  # the search results hold it
    passed_over: int | Missing  # retrieved, and known not to be cited

    def basis(self, count: str) -> Basis:
        """Of one of the three counts."""
        selection = self.sample.selection
        cites, retrieves = Event.of("page", self.page), Event.of("retrieved", self.page)
        if count == "passed_over":
            return Basis(selection.where(retrieves).where_not(cites))
        return Basis(selection, cites if count == "cited" else retrieves)


def own_pages(data: Dataset, sample: Sample) -> list[OwnPage]:
    """The target's pages that the sample cites or retrieves, most cited first."""
    facts, selection = data.facts, sample.selection

    def counts(columns: CitationColumns) -> dict[str, int]:
        times = count_each(facts, selection, columns.pages)
        found = columns.own_pages[times[columns.own_pages] > 0]
        pages = map(columns.pages.values.__getitem__, found.tolist())
        return dict(zip(pages, times[found].tolist(), strict=True))

    cited, retrieved = counts(facts.citations), counts(facts.results)
    citing, searching, both = (
        select(facts, selection.where_known(*events))
        for events in ([_CITES], [_SEARCHES], [_CITES, _SEARCHES])
    )
    could_show = as_flags(facts, both)

    def passed_over(page: str) -> int:
        found, used = (one.pages.rows_holding(page) for one in (facts.results, facts.citations))
        return len(set(found[could_show[found]].tolist()).difference(used.tolist()))

    return [
        OwnPage(
            sample,
            page,
            cited.get(page, 0) if len(citing) else NOT_CAPTURED,
            retrieved.get(page, 0) if len(searching) else NOT_CAPTURED,
            passed_over(page) if len(both) else NOT_CAPTURED,
        )
        for page in sorted(
            {*cited, *retrieved}, key=lambda p: (-cited.get(p, 0), -retrieved.get(p, 0), p)
        )
    ]


def gained_and_lost(
    data: Dataset, before: Sample, after: Sample, unit: Unit = "page"
) -> tuple[list[Source], list[Source]]:
    """Sources of `after` that `before` never cites, and the reverse, most cited first.

    A source qualifies by the prompts that both samples asked, so that a new prompt gains nothing.
    On those it is cited in `LEAST_FOR_A_CHANGE` runs, and at that rate would have been as often in
    the other sample. Each record counts all the runs of the sample that cites it.
    """
    sites = sites_of(data, unit)
    earlier, later = Tally(data, before, sites), Tally(data, after, sites)
    return _standing_out(later, earlier), _standing_out(earlier, later)


def _standing_out(tally: Tally, other: Tally) -> list[Source]:
    facts, lists = tally.facts, tally.sites.lists
    ours, theirs = (
        count(facts, one.sample.selection, _CITES, facts.prompt).totals for one in (tally, other)
    )
    rows, due = select(facts, tally.sample.selection.where_known(_CITES)), np.zeros(facts.size)
    due[rows] = (theirs / np.maximum(1, ours))[facts.prompt.codes[rows]]
    # For each source that the other sample lacks: its citing runs, and how many were expected.
    codes = np.flatnonzero((tally.cited >= LEAST_FOR_A_CHANGE) & (other.cited == 0))
    places, citing = lists.rows_of_each(codes)
    runs, expected = (
        np.bincount(places, one, len(codes)) for one in (due[citing] > 0, due[citing])
    )
    sources = [
        Source(tally, code, int(tally.cited[code]), int(tally.runs_where(tally.miss)[code]))
        for code in codes[np.minimum(runs, expected.round(9)) >= LEAST_FOR_A_CHANGE].tolist()
    ]
    return sorted(sources, key=lambda one: (-one.cited, one.address))
