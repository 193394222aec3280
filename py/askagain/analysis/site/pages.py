"""The pages whose doors (allowed, fetched, indexed) are checked, and their addresses."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from askagain.analysis.site.addresses import PageAddress, is_foreign, on_site, only_site, page_at
from askagain.analysis.site.counts import crawls, own_figures, visits
from askagain.analysis.site.traffic import traffic
from askagain.dataset.citations import CitationColumns
from askagain.dataset.counting import count_each
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.dataset.kept import kept
from askagain.model.crawlers import CRAWLERS
from askagain.model.grouping import by_key, grouped_by
from askagain.model.study import DoorEntry

MOST_OF_A_KIND = 20


def page_named(data: Dataset, typed: str) -> str:
    """A bare path belongs to the target's site, where it has just one."""
    return page_at(on_site(typed, only_site(data)))


@kept
def entries_by_page(data: Dataset) -> dict[str, list[DoorEntry]]:
    return grouped_by(data.study.doors, lambda entry: page_named(data, entry.page))


def _typed(data: Dataset) -> list[str]:
    study = data.study
    typed = [entry.page for entry in study.doors]
    typed += [study.trial.page] if study.trial and study.trial.page else []
    sites = (one.site for one in study.robots)
    typed += [one for one in sites if PageAddress.of(one).path not in ("/", "/robots.txt")]
    return [on_site(address, only_site(data)) for address in typed]


@kept
def studied_pages(data: Dataset) -> list[str]:
    """The pages that the analyst named, and the target's most cited or retrieved pages."""
    # Search results count too, to catch pages that are retrieved but never cited.
    met = (_commonest(data, columns) for columns in (data.facts.citations, data.facts.results))
    return list(dict.fromkeys(chain(map(page_at, _typed(data)), *met)))


def _commonest(data: Dataset, columns: CitationColumns) -> list[str]:
    times, pages = count_each(data.facts, data.selection, columns.pages), columns.pages.values
    met = [code for code in columns.own_pages.tolist() if times[code]]
    return [pages[c] for c in sorted(met, key=lambda c: (-times[c], pages[c]))[:MOST_OF_A_KIND]]


@kept
def followed_pages(data: Dataset) -> list[str]:
    """The studied pages, and the top few by visits, fetches, exports and the sitemap."""
    firsts = (islice(dict.fromkeys(filter(None, own)), MOST_OF_A_KIND) for own in _rankings(data))
    return list(dict.fromkeys(chain(studied_pages(data), *firsts)))


def _rankings(data: Dataset) -> Iterator[Iterator[str]]:
    yield (one.page for one in sorted(visits(data), key=lambda one: -one.visits))
    for purpose in ("user", "search"):
        own = [one for one in crawls(data) if CRAWLERS[one.crawler].purpose == purpose]
        yield (one.page for one in own if one.succeeded)
    shown = Counter[str]()
    for figure in chain(*own_figures(data).values()):
        shown[figure.page] += figure.amount * (figure.measure != "sessions")
    yield (page for page, _ in shown.most_common())
    yield iter(sitemap_pages(data))


@kept
def sitemap_pages(data: Dataset) -> dict[str, list[str]]:
    listed = (one for file in data.site for one in file.sitemap)
    return by_key((page_at(one), one) for one in listed if not is_foreign(data.facts.coding, one))


@kept
def spellings(data: Dataset, page: str) -> list[PageAddress]:
    """Every path seen for the page, on every host seen. Exact hosts replace ambiguous ones."""
    typed = [one for one in _typed(data) if page_at(one) == page]
    logged, listed = traffic(data).addresses.get(page, ()), sitemap_pages(data).get(page, ())
    seen = [*typed, *_cited_addresses(data.facts).get(page, ()), *logged, *listed] or [page]
    found = list(map(PageAddress.of, seen))
    hosts = [one for one in found if one.is_exact] or found
    paths = dict.fromkeys(one.path for one in found)
    return list(dict.fromkeys(host._replace(path=path) for host in hosts for path in paths))


@kept
def _cited_addresses(facts: Facts) -> dict[str, list[str]]:
    """The cited and retrieved URLs of each own page, without queries or redirect wrappers."""
    own = (c for one in (facts.citations, facts.results) for c in one.distinct if c.page)
    urls = {
        (c.page or "", c.url.partition("?")[0]): None for c in own if c.owner in facts.coding.own
    }
    return by_key((page, url) for page, url in urls if page_at(url) == page)
