"""Cited pages of one sample, as plain records that any view can word.

A count has a `*_runs` focus beside it, which opens exactly the runs that it counts.
"""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from askagain.coding.brands.catalogue import BrandRules, Catalogue
from askagain.coding.citations.cited import Citations
from askagain.dataset.cells import Dataset
from askagain.dataset.scope import Sample
from askagain.model.result import Focus
from askagain.model.run import Citation, CodedRun
from askagain.views.sources.cited import Source as Source
from askagain.views.sources.cited import Sources, Tally, Unit, addresses_in, commonest, missed_in
from askagain.views.sources.cited import rivals_of as rivals_of

# A source that is expected three times is absent by chance in about one period of twenty.
LEAST_FOR_A_CHANGE = 3
_MOST_CANDIDATES = 60


def page_in(citation: Citation) -> str | None:
    """A citation that gives only a site counts as the site's home page."""
    return citation.page or citation.domain


def with_citations(sample: Sample) -> list[CodedRun]:
    return sample.citings.runs


def answers_to(sample: Sample, prompts: Container[str]) -> int:
    """How many runs of these prompts had their citations captured."""
    sizes = zip(sample.cells, sample.citings.sizes, strict=True)
    return sum(size for cell, size in sizes if cell.prompt in prompts)


def cited_sources(data: Dataset, sample: Sample, unit: Unit = "page") -> list[Source]:
    """Every page or domain that the sample cites: most missed first, then most cited."""
    return list(Sources([Tally(data, sample, unit)]))


def worth_pursuing(pages: Sources) -> Sources:
    """Outside pages cited where a rival is named and the target is not."""
    return pages.where((pages.column("missed") > 0) & pages.column("can_be_pitched"))


def pages_to_pursue(data: Dataset, sample: Sample) -> list[Source]:
    """Most missed first."""
    return list(worth_pursuing(Sources([Tally(data, sample, "page")])))


def first_to_pursue(data: Dataset, sample: Sample, prompts: Container[str]) -> list[Source]:
    """The top of `pages_to_pursue` by the misses on these prompts, at a fraction of its cost."""
    citings, pages = sample.citings, sample.citings.pages
    asked = np.array([cell.prompt in prompts for cell in sample.cells], bool)
    lost = missed_in(data, sample) & asked[citings.group_of_run]
    kept = lost[citings.run] & ~citings.owners.where(bool)
    times = np.bincount(citings.once_a_run(pages.numbers, kept)[0], minlength=len(pages.values))
    if None in pages.values:
        times[pages.values.index(None)] = 0
    least = np.sort(times)[-_MOST_CANDIDATES:][:1].max(initial=1)
    tied = np.flatnonzero(times >= least).tolist()
    tied.sort(key=lambda at: (-times[at], pages.values[at]))
    among = np.zeros(len(times), bool)
    among[tied[:_MOST_CANDIDATES]] = True
    return list(worth_pursuing(Sources([Tally(data, sample, "page", among)])))


def pages_of(data: Dataset, samples: Iterable[Sample], domain: str) -> Sources:
    def tally(sample: Sample) -> Tally:
        citings = sample.citings
        among = np.zeros(len(citings.pages.values), bool)
        among[citings.pages.numbers[citings.domains.where(lambda one: one == domain)]] = True
        return Tally(data, sample, "page", among)

    return Sources(list(map(tally, samples)))


def pages_cited_most(runs: Iterable[CodedRun]) -> list[tuple[str, int]]:
    """The pages that some runs cite, such as one cell's, with their counts."""
    cited = ({page_in(one) for one in coded.citations or ()} for coded in runs)
    return commonest(filter(None, chain.from_iterable(cited)))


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


def declared_sites(data: Dataset) -> Citations:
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
    sites, own = declared_sites(data), data.own
    citings = sample.citings
    numbers, _ = citings.once_a_run(citings.pages.numbers, citings.owners.where(own.__contains__))
    cited = Counter(map(citings.pages.values.__getitem__, numbers.tolist()))
    retrieved, passed_over = Counter[str | None](), Counter[str | None]()
    searched = [coded for coded in sample.valid if coded.run.search_results is not None]
    for coded in searched:
        results = map(sites.__getitem__, coded.run.search_results or ())
        found = {page_in(one) for one in results if one.owner in own}
        retrieved.update(found)
        if found and coded.citations is not None:
            passed_over.update(found - {page_in(c) for c in coded.citations if c.owner in own})
    any_of_both = any(coded.citations is not None for coded in searched)
    return [
        OwnPage(
            sample=sample,
            page=page,
            cited=cited[page] if citings.runs else None,
            retrieved=retrieved[page] if searched else None,
            passed_over=passed_over[page] if any_of_both else None,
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
    return _standing_out(data, after, before, unit), _standing_out(data, before, after, unit)


def _standing_out(data: Dataset, sample: Sample, other: Sample, unit: Unit) -> list[Source]:
    citings, addresses = sample.citings, addresses_in(sample, unit)
    asked = dict(zip([cell.prompt for cell in other.cells], other.citings.sizes, strict=True))
    theirs = np.array([asked.get(cell.prompt, 0) for cell in sample.cells])
    due = (theirs / np.maximum(1, citings.sizes))[citings.group_of_run]  # for each of our runs
    number, run = citings.once_a_run(addresses.numbers, due[citings.run] > 0)
    shared = np.bincount(number, minlength=len(addresses.values))
    expected = np.bincount(number, due[run], len(shared)).round(9)
    among = np.minimum(shared, expected) >= LEAST_FOR_A_CHANGE
    places = np.flatnonzero(among).tolist()
    known = {addresses.values[at] for at in places}.intersection(addresses_in(other, unit).values)
    among[[at for at in places if addresses.values[at] in known]] = False
    if not among.any():
        return []
    tally = Tally(data, sample, unit, among)
    return list(Sources([tally], np.argsort(-tally.cited, kind="stable")))
