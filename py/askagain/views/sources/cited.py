"""The pages or domains that samples cite. They are counted as arrays, and read as records."""

import heapq
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from askagain.coding.citations.urls import domain_of
from askagain.coding.matcher.terms import spelling
from askagain.dataset.cells import Dataset
from askagain.dataset.citings import Citings, Flags, Numbered, Numbers
from askagain.dataset.kept import kept
from askagain.dataset.scope import Sample
from askagain.metrics.pair_blocks import spread
from askagain.model.result import Focus
from askagain.model.run import CodedRun
from askagain.views.sources.company import Counted, commonest_of_each
from askagain.views.visibility.roles import COMPETES, OWN, UNCLASSIFIED, UNRELATED, Roles
from askagain.views.visibility.roster import compared_brands

Unit = Literal["page", "domain"]

_FOCUS_KEYS: dict[Unit, str] = {"page": "cited_page", "domain": "domain"}
# Engines link products to a search or a map of their own, which is nobody's page to pitch.
_ENGINE_LINK = re.compile(
    r"(?:chatgpt\.com|(?:google\.[a-z.]{2,6}|bing\.com|perplexity\.ai)/(?:search|maps|shopping))"
    r"(?:[/?]|$)"
)


def rivals_of(data: Dataset) -> frozenset[str]:
    return frozenset(compared_brands(data)) - data.own


def is_engine_link(page: str) -> bool:
    return _ENGINE_LINK.match(page) is not None


def engine_links(pages: Iterable[str | None]) -> Flags:
    return np.fromiter(map(bool, map(_ENGINE_LINK.match, [page or "" for page in pages])), bool)


def missed_among(
    runs: Iterable[CodedRun], target: str | None, rivals: frozenset[str]
) -> list[bool]:
    """Whether each run names a rival, and is known not to name the target."""
    return [
        bool(target and brands and target not in brands and target not in coded.unknown)
        and not rivals.isdisjoint(brands or ())
        for coded in runs
        for brands in [coded.brands]
    ]


def missed_in(data: Dataset, sample: Sample) -> Flags:
    """For each of `sample.citings.runs`. Every tally asks, so it is kept with the sample."""
    return _missed(sample, data.study.target, rivals_of(data))


@kept
def _missed(sample: Sample, target: str | None, rivals: frozenset[str]) -> Flags:
    return np.array(missed_among(sample.citings.runs, target, rivals), bool)


def commonest(names: Iterable[str]) -> Counted:
    return sorted(Counter(names).items(), key=lambda item: (-item[1], item[0]))


def addresses_in(sample: Sample, unit: Unit) -> Numbered[str | None]:
    return sample.citings.pages if unit == "page" else sample.citings.domains


def roles_in(citings: Citings, roles: Roles, *, by_prompt: bool = False) -> Numbered[str]:
    """Each citation's role, overall or on its own prompt."""
    # Where no role was given, it follows from the owner and from whether the address resolved.
    kinds = 2 * citings.owners.numbers + citings.domains.where(bool)
    given = np.flatnonzero(citings.domains.where(roles.is_given))
    kinds[given] = 2 * len(citings.owners.values) + np.arange(len(given))
    examples = np.full(kinds.max(initial=-1) + 1, -1)
    examples[kinds] = np.arange(len(kinds))
    met = np.flatnonzero(examples >= 0)
    found = Numbered(
        roles.for_prompt(citings.runs[run].run.prompt if by_prompt else None)[citings.citations[at]]
        for at, run in zip(examples[met].tolist(), citings.run[examples[met]].tolist(), strict=True)
    )
    found.numbers = found.numbers[np.searchsorted(met, kinds)]
    return found


def _objects(values: Sequence[object]) -> NDArray[Any]:
    return np.fromiter(values, object, len(values))


def _among(column: NDArray[Any], wanted: Container[object]) -> Flags:
    return np.fromiter(map(wanted.__contains__, column.tolist()), bool, len(column))


class Tally:
    """One sample's sources in the order of their addresses, with a column for each fact.

    `among` keeps some of `addresses_in(sample, unit)`.
    """

    def __init__(
        self, data: Dataset, sample: Sample, unit: Unit, among: Flags | None = None
    ) -> None:
        self.sample, self.unit, self.all_rivals = sample, unit, rivals_of(data)
        self._data, citings, addresses = data, sample.citings, addresses_in(sample, unit)
        chosen = citings.domains.where(bool)
        if among is not None:
            chosen &= among[addresses.numbers]
        number, self._runs = citings.once_a_run(addresses.numbers, chosen)
        cited = np.bincount(number, minlength=len(addresses.values))
        values: list[Any] = addresses.values
        order = np.array(sorted(np.flatnonzero(cited).tolist(), key=values.__getitem__), np.intp)
        self._is_missed = missed_in(data, sample)
        self._stops = np.cumsum(cited)[order]
        first = np.full(len(cited), len(chosen))
        np.minimum.at(first, addresses.numbers[chosen], np.flatnonzero(chosen))
        self._first: Numbers = first[order]  # the citation that speaks for each source
        self.address = _objects(values)[order]
        self.cited = cited[order]
        self.missed = np.bincount(number[self._is_missed[self._runs]], minlength=len(cited))[order]
        self.domain = self._of_first(citings.domains)
        self.owner, self.role = self._owners_and_roles()

    def _of_first(self, column: Numbered[Any]) -> NDArray[Any]:
        return _objects(column.values)[column.numbers[self._first]]

    def _owners_and_roles(self) -> tuple[NDArray[Any], NDArray[Any]]:
        data, citings = self._data, self.sample.citings
        roles = roles_in(citings, Roles(data))
        owner, role = self._of_first(citings.owners), self._of_first(roles)
        namesakes = {spelling(brand): brand for brand in sorted(self.all_rivals | data.own)}
        domains = citings.domains
        met, places = np.unique(domains.numbers[self._first], return_inverse=True)
        labels = [one.partition(".")[0].replace("-", "") for one in _objects(domains.values)[met]]
        named = _objects(list(map(namesakes.get, labels)))[places]
        owner = np.where(role == UNCLASSIFIED, named, owner)
        if self.unit == "domain":
            # The pages of a declared domain can differ in role or owner.
            sites = [site for brand in data.study.brands for site in brand.domains]
            sites += [one.domain for one in data.study.sources]
            declared = {domain_of(site.strip("*.")) for site in sites}
            for at in [at for at, domain in enumerate(self.domain) if domain in declared]:
                own = domains.numbers == domains.numbers[self._first[at]]
                owners = set(citings.owners.numbers[own].tolist())
                owner[at] = citings.owners.values[owners.pop()] if len(owners) == 1 else None
                found = set(roles.numbers[own].tolist())
                role[at] = ", ".join(sorted(roles.values[number] for number in found))
        return owner, role

    @property
    def engine(self) -> NDArray[Any]:
        return np.repeat(_objects([self.sample.engine]), len(self.cited))

    @property
    def total(self) -> Numbers:
        return np.full(len(self.cited), len(self.sample.citings.runs))

    @cached_property
    def can_be_pitched(self) -> Flags:
        free = ~(_among(self.role, {OWN, UNRELATED, COMPETES}) | self.owner.astype(bool))
        found: Flags = free & ~engine_links(self.address.tolist())
        return found

    @cached_property
    def is_of_a_rival(self) -> Flags:
        found: Flags = self.role == COMPETES
        return found | _among(self.owner, self.all_rivals)

    @cached_property
    def rivals(self) -> NDArray[Any]:
        runs, (source, run) = self.sample.citings.runs, self._pairs()
        named = [self.all_rivals.intersection(coded.brands or ()) for coded in runs]
        chosen = self._is_missed[run]
        return _objects(commonest_of_each(len(self.cited), source[chosen], run[chosen], named))

    @cached_property
    def prompts(self) -> NDArray[Any]:
        runs, (source, run) = self.sample.citings.runs, self._pairs()
        asked = [(coded.run.prompt,) for coded in runs]
        chosen = self._is_missed[run] | (self.missed[source] == 0)
        return _objects(commonest_of_each(len(self.cited), source[chosen], run[chosen], asked))

    def _pairs(self) -> tuple[Numbers, Numbers]:
        """Each source's place, with each run that cites it."""
        source = np.repeat(np.arange(len(self.cited)), self.cited)
        return source, self._runs[spread(self._stops - self.cited, self.cited)]

    def runs_of(self, at: int, *, missed: bool = False) -> list[CodedRun]:
        places = self._runs[self._stops[at] - self.cited[at] : self._stops[at]]
        places = places[self._is_missed[places]] if missed else places
        return list(map(self.sample.citings.runs.__getitem__, places.tolist()))


@dataclass(frozen=True, slots=True)
class Source:
    """A page or a domain that one sample cites."""

    _tally: Tally
    _at: int

    @property
    def sample(self) -> Sample:
        return self._tally.sample

    @property
    def engine(self) -> str:
        return self.sample.engine

    @property
    def unit(self) -> Unit:
        return self._tally.unit

    @property
    def address(self) -> str:
        return str(self._tally.address[self._at])

    @property
    def domain(self) -> str:
        return str(self._tally.domain[self._at])

    @property
    def owner(self) -> str | None:
        """The brand that declared the site or, if it has no role, is named like it."""
        owner: str | None = self._tally.owner[self._at]
        return owner

    @property
    def role(self) -> str:
        """Several, with commas, for a domain whose pages differ."""
        return str(self._tally.role[self._at])

    @property
    def total(self) -> int:
        """The sample's runs whose citations were captured."""
        return len(self.sample.citings.runs)

    @property
    def citing(self) -> list[CodedRun]:
        return self._tally.runs_of(self._at)

    @property
    def missing(self) -> list[CodedRun]:
        """Those that name a rival and not the target."""
        return self._tally.runs_of(self._at, missed=True)

    @property
    def cited(self) -> int:
        return int(self._tally.cited[self._at])

    @property
    def missed(self) -> int:
        return int(self._tally.missed[self._at])

    @property
    def can_be_pitched(self) -> bool:
        """Neither the target's, a rival's nor the engine's, and not marked as unrelated."""
        return bool(self._tally.can_be_pitched[self._at])

    @property
    def is_of_a_rival(self) -> bool:
        return bool(self._tally.is_of_a_rival[self._at])

    @property
    def is_engine_link(self) -> bool:
        return is_engine_link(self.address)

    @property
    def rivals(self) -> Counted:
        """The rivals that the missed runs name, with their counts, commonest first."""
        named = commonest(chain.from_iterable([coded.brands or () for coded in self.missing]))
        return [pair for pair in named if pair[0] in self._tally.all_rivals]

    @property
    def prompts(self) -> Counted:
        """The prompts of the missed runs or, if there are none, of all that cite it."""
        return commonest([coded.run.prompt for coded in self.missing or self.citing])

    @property
    def cited_runs(self) -> Focus:
        return self.sample.focus | {_FOCUS_KEYS[self.unit]: self.address}

    @property
    def missed_runs(self) -> Focus:
        return {**self.cited_runs, "missed": "yes"}


class Sources(Sequence[Source]):
    """Rows of some tallies. A large study has a hundred thousand, so a record is made when read."""

    def __init__(self, tallies: Sequence[Tally], rows: Numbers | None = None) -> None:
        """By default all rows: most missed first, then most cited."""
        sizes = np.array([len(one.cited) for one in tallies], np.intp)
        self._tallies, self._starts = tallies, np.cumsum(sizes) - sizes
        self._rows = np.arange(sizes.sum()) if rows is None else rows
        if rows is None:
            self._rows = np.lexsort((-self.column("cited"), -self.column("missed")))

    def column(self, name: str) -> NDArray[Any]:
        """What each record would give for an attribute that `Tally` has too."""
        parts = [getattr(one, name) for one in self._tallies]
        return np.concatenate(parts)[self._rows] if parts else np.zeros(0, np.intp)

    def where(self, chosen: NDArray[Any]) -> "Sources":
        return Sources(self._tallies, self._rows[chosen.astype(bool)])

    def highest_first(self, values: NDArray[Any]) -> "Sources":
        return Sources(self._tallies, self._rows[np.argsort(-values.astype(int), kind="stable")])

    def order_of_addresses(self, *, descending: bool) -> Iterator[int]:
        """Letter by letter. Each tally is in that order already, so they are only merged."""
        ranked, step = np.argsort(self._rows), -1 if descending else 1
        parts = np.split(ranked, np.searchsorted(self._rows[ranked], self._starts[1:]))
        lists = [
            zip(one.address[self._rows[own] - start][::step], own[::step], strict=True)
            for one, start, own in zip(self._tallies, self._starts, parts, strict=False)
        ]
        return (int(place) for _, place in heapq.merge(*lists, reverse=descending))

    def first_of_each_engine(self, most: int = 1) -> list[list[Source]]:
        """The engines are in the order met."""
        tallies = np.searchsorted(self._starts, self._rows, "right") - 1
        places = [np.flatnonzero(tallies == at)[:most].tolist() for at in range(len(self._starts))]
        return [[self[at] for at in own] for own in sorted(filter(None, places))]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Source]:
        tallies = np.searchsorted(self._starts, self._rows, "right") - 1
        places = (self._rows - self._starts[tallies]).tolist()
        return map(Source, map(self._tallies.__getitem__, tallies.tolist()), places)

    @overload
    def __getitem__(self, index: int) -> Source: ...
    @overload
    def __getitem__(self, index: slice) -> "Sources": ...
    def __getitem__(self, index: int | slice) -> "Source | Sources":
        if isinstance(index, slice):
            return Sources(self._tallies, self._rows[index])
        row = self._rows[index]
        at = self._starts.searchsorted(row, "right") - 1
        return Source(self._tallies[at], int(row - self._starts[at]))
