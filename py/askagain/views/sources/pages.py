"""Cited pages of one sample, as plain records that any view can word.

A count has a `*_runs` focus beside it, which opens exactly the runs that it counts.
"""

import re
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal

from askagain.coding.brands.catalogue import BrandRules, Catalogue
from askagain.coding.citations.cited import Citations
from askagain.coding.citations.urls import domain_of
from askagain.coding.matcher.terms import spelling
from askagain.dataset.cells import Dataset
from askagain.dataset.outcomes import mentions
from askagain.dataset.scope import Sample
from askagain.model.result import Focus
from askagain.model.run import Citation, CodedRun
from askagain.views.visibility.roles import COMPETES, OWN, UNCLASSIFIED, UNRELATED, Roles
from askagain.views.visibility.roster import compared_brands

Unit = Literal["page", "domain"]

# A source that is expected three times is absent by chance in about one period of twenty.
LEAST_FOR_A_CHANGE = 3
_MOST_CANDIDATES = 60
# Engines link products to a search or a map of their own, which is nobody's page to pitch.
_ENGINE_LINK = re.compile(
    r"(?:chatgpt\.com|(?:google\.[a-z.]{2,6}|bing\.com|perplexity\.ai)/(?:search|maps|shopping))"
    r"(?:[/?]|$)"
)


def rivals_of(data: Dataset) -> frozenset[str]:
    return frozenset(compared_brands(data)) - data.own


def page_in(citation: Citation) -> str | None:
    """A citation that gives only a site counts as the site's home page."""
    return citation.page or citation.domain


def is_engine_link(page: str) -> bool:
    return _ENGINE_LINK.match(page) is not None


def is_missed(coded: CodedRun, target: str | None, rivals: frozenset[str]) -> bool:
    """Whether the run names a rival, and is known not to name the target."""
    if not target or mentions(coded, target) is not False:
        return False
    return not rivals.isdisjoint(coded.brands or ())


@dataclass(eq=False, slots=True, kw_only=True)
class Source:
    """A page or a domain that one sample cites. A large study has a hundred thousand."""

    sample: Sample
    unit: Unit
    address: str
    domain: str
    owner: str | None  # the brand that declared the site or, if it has no role, is named like it
    role: str  # several, with commas, for a domain whose pages differ
    total: int  # the sample's runs whose citations were captured
    citing: list[CodedRun] = field(repr=False)
    missing: list[CodedRun] = field(repr=False)  # those that name a rival and not the target
    all_rivals: frozenset[str] = field(repr=False)

    @property
    def cited(self) -> int:
        return len(self.citing)

    @property
    def missed(self) -> int:
        return len(self.missing)

    @property
    def can_be_pitched(self) -> bool:
        """Neither the target's, a rival's nor the engine's, and not marked as unrelated."""
        is_taken = self.owner is not None or self.role in (OWN, UNRELATED, COMPETES)
        return not (is_taken or self.is_engine_link)

    @property
    def is_of_a_rival(self) -> bool:
        return self.role == COMPETES or self.owner in self.all_rivals

    @property
    def is_engine_link(self) -> bool:
        return is_engine_link(self.address)

    @property
    def rivals(self) -> list[tuple[str, int]]:
        """The rivals that the missed runs name, with their counts, commonest first."""
        named = chain.from_iterable(coded.brands or () for coded in self.missing)
        return _commonest(brand for brand in named if brand in self.all_rivals)

    @property
    def prompts(self) -> list[tuple[str, int]]:
        """The prompts of the missed runs or, if there are none, of all that cite it."""
        return _commonest(coded.run.prompt for coded in self.missing or self.citing)

    @property
    def cited_runs(self) -> Focus:
        return self.sample.focus | {_FOCUS_KEYS[self.unit]: self.address}

    @property
    def missed_runs(self) -> Focus:
        return {**self.cited_runs, "missed": "yes"}


_FOCUS_KEYS: dict[Unit, str] = {"page": "cited_page", "domain": "domain"}


def _commonest(names: Iterable[str]) -> list[tuple[str, int]]:
    return sorted(Counter(names).items(), key=lambda item: (-item[1], item[0]))


def with_citations(sample: Sample) -> list[CodedRun]:
    return [coded for coded in sample.valid if coded.citations is not None]


def _addresses(coded: CodedRun, unit: Unit) -> list[str | None]:
    if unit == "page":
        return [one.page or one.domain for one in coded.citations or ()]
    return [one.domain for one in coded.citations or ()]


def cited_sources(
    data: Dataset, sample: Sample, unit: Unit = "page", among: set[str] | None = None
) -> list[Source]:
    """Every page or domain that the sample cites: most missed first, then most cited."""
    runs, rivals, roles = with_citations(sample), rivals_of(data), Roles(data)
    namesakes = {spelling(brand): brand for brand in sorted(rivals | data.own)}
    by_page, total = unit == "page", len(runs)
    found: dict[str, Source] = {}
    # The pages of these domains can differ in role or owner.
    uneven: dict[str, set[Citation]] = {}
    if not by_page:
        declared = [site for brand in data.study.brands for site in brand.domains]
        declared += [one.domain for one in data.study.sources]
        uneven = {domain_of(site.strip("*.")) or "": set() for site in declared}
    for coded in runs:
        if among is not None and among.isdisjoint(_addresses(coded, unit)):
            continue
        missed = is_missed(coded, data.study.target, rivals)
        for one in coded.citations or ():
            _, page, domain, owner = one
            if domain is None:
                continue
            if domain in uneven:
                uneven[domain].add(one)
            address = page if page and by_page else domain
            if (source := found.get(address)) is None:
                if among is not None and address not in among:
                    continue
                role = roles.role_of(one, None)
                if role == UNCLASSIFIED:
                    owner = namesakes.get(domain.partition(".")[0].replace("-", ""))
                source = found[address] = Source(
                    sample=sample,
                    unit=unit,
                    address=address,
                    domain=domain,
                    owner=owner,
                    role=role,
                    total=total,
                    citing=[],
                    missing=[],
                    all_rivals=rivals,
                )
            elif source.citing[-1] is coded:
                continue
            source.citing.append(coded)
            if missed:
                source.missing.append(coded)
    for domain in uneven.keys() & found.keys():
        owners = {one.owner for one in uneven[domain]}
        found[domain].owner = owners.pop() if len(owners) == 1 else None
        found[domain].role = ", ".join(sorted({roles.role_of(c, None) for c in uneven[domain]}))
    return most_missed_first([found[address] for address in sorted(found)])


def most_missed_first(sources: Iterable[Source]) -> list[Source]:
    return sorted(sources, key=lambda one: (-len(one.missing), -len(one.citing)))


def pages_to_pursue(data: Dataset, sample: Sample) -> list[Source]:
    """Outside pages cited where a rival is named and the target is not, most missed first."""
    return [one for one in cited_sources(data, sample) if one.missed and one.can_be_pitched]


def first_to_pursue(data: Dataset, sample: Sample, prompts: Container[str]) -> list[Source]:
    """The top of `pages_to_pursue` by the misses on these prompts, at a fraction of its cost."""
    runs, rivals = with_citations(sample), rivals_of(data)
    lost = [c for c in runs if c.run.prompt in prompts and is_missed(c, data.study.target, rivals)]
    pages = [{c.page or c.domain for c in one.citations or () if not c.owner} for one in lost]
    counts = Counter(chain.from_iterable(pages))
    least = min([times for _, times in counts.most_common(_MOST_CANDIDATES)], default=0)
    tied = sorted((-times, page) for page, times in counts.items() if page and times >= least)
    found = cited_sources(data, sample, among={page for _, page in tied[:_MOST_CANDIDATES]})
    return [one for one in found if one.can_be_pitched]


def pages_cited_most(runs: Iterable[CodedRun]) -> list[tuple[str, int]]:
    """The pages that some runs cite, such as one cell's, with their counts."""
    cited = ({page_in(one) for one in coded.citations or ()} for coded in runs)
    return _commonest(filter(None, chain.from_iterable(cited)))


@dataclass(frozen=True, eq=False, kw_only=True)
class OwnPage:
    """A page of the target's. A count is None where no run captured what it needs."""

    sample: Sample
    page: str
    cited: int | None
    retrieved: int | None  # runs whose search results hold it
    passed_over: int | None  # runs that retrieved it, and whose citations lack it

    @property
    def cited_runs(self) -> Focus:
        return self.sample.focus | {"cited_page": self.page}

    @property
    def retrieved_runs(self) -> Focus:
        return self.sample.focus | {"retrieved_page": self.page}

    @property
    def passed_over_runs(self) -> Focus:
        return {**self.retrieved_runs, "uncited_page": self.page}


def _declared_sites(data: Dataset) -> Citations:
    """Search results are not coded, so their owners are looked up here."""
    study, settings = data.study, data.study.settings
    rules = BrandRules(
        target=study.target,
        brands=study.brands,
        exact=settings.names == "exact",
        roll_up=settings.roll_up,
    )
    return Citations(Catalogue(rules).sites)


def own_pages(data: Dataset, sample: Sample) -> list[OwnPage]:
    """The target's pages that the sample cites or retrieves, most cited first."""
    sites, own = _declared_sites(data), data.own
    cited, retrieved, passed_over = (
        Counter[str | None](),
        Counter[str | None](),
        Counter[str | None](),
    )
    for coded in sample.valid:
        used = {page_in(one) for one in coded.citations or () if one.owner in own}
        cited.update(used)
        if coded.run.search_results:
            results = map(sites.__getitem__, coded.run.search_results)
            found = {page_in(one) for one in results if one.owner in own}
            retrieved.update(found)
            passed_over.update(found - used if coded.citations is not None else ())
    captured = {(c.citations is not None, c.run.search_results is not None) for c in sample.valid}
    any_cited, any_retrieved = any(one for one, _ in captured), any(one for _, one in captured)
    return [
        OwnPage(
            sample=sample,
            page=page,
            cited=cited[page] if any_cited else None,
            retrieved=retrieved[page] if any_retrieved else None,
            passed_over=passed_over[page] if (True, True) in captured else None,
        )
        for page in sorted(
            filter(None, {*cited, *retrieved}), key=lambda p: (-cited[p], -retrieved[p], p)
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
    earlier, later = _times_cited(before, unit), _times_cited(after, unit)

    def often(counts: Counter[str | None], other: Container[str | None]) -> set[str]:
        return {a for a, n in counts.items() if n >= LEAST_FOR_A_CHANGE and a and a not in other}

    return (
        _standing_out(data, after, before, unit, often(later, earlier)),
        _standing_out(data, before, after, unit, often(earlier, later)),
    )


def _times_cited(sample: Sample, unit: Unit) -> Counter[str | None]:
    """A run that cites a source twice counts twice."""
    return Counter(chain.from_iterable([_addresses(coded, unit) for coded in sample.valid]))


def _standing_out(
    data: Dataset, sample: Sample, other: Sample, unit: Unit, addresses: set[str]
) -> list[Source]:
    ours, theirs = (Counter(c.run.prompt for c in with_citations(s)) for s in (sample, other))

    def stands_out(source: Source) -> bool:
        shared = [c.run.prompt for c in source.citing if c.run.prompt in theirs]
        expected = sum(n * theirs[prompt] / ours[prompt] for prompt, n in _commonest(shared))
        return min(len(shared), round(expected, 9)) >= LEAST_FOR_A_CHANGE

    found = filter(stands_out, cited_sources(data, sample, unit, addresses) if addresses else ())
    return sorted(found, key=lambda one: (-one.cited, one.address))
