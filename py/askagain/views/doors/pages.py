"""The pages that the doors follow, and what the log says of each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain

from askagain.coding.citations.urls import page_of
from askagain.dataset.cells import Dataset
from askagain.model.problem import Problem
from askagain.model.study import DoorEntry, Study
from askagain.model.table import Missing
from askagain.views.sources.pages import declared_sites

UNKNOWN = Missing("unknown")
LOGGED = ("allowed", "fetched", "indexed")
_MOST_OWN_PAGES = 20


def host_and_path(address: str) -> tuple[str, str]:
    """The host without www, and the path exactly as written, since rules tell /a from /a/."""
    bare = re.sub(r"(?i)^\s*(https?://)?(www\.)?", "", address).partition("#")[0].strip()
    host, _, path = bare.partition("/")
    return host.lower(), f"/{path}"


def _only_site(study: Study) -> str:
    own = [
        domain for brand in study.brands if brand.name == study.target for domain in brand.domains
    ]
    hosts = {host_and_path(site)[0] for site in own or [one.site for one in study.robots]} - {""}
    return hosts.pop() if len(hosts) == 1 else ""


def with_site(address: str, study: Study) -> str:
    """A bare path belongs to the target's site, where it has just one."""
    return _only_site(study) + address.strip() if re.match(r"\s*/(?!/)", address) else address


def page_named(address: str, study: Study) -> str:
    return page_of(with_site(address, study)) or address


def pages_without_site(study: Study) -> Iterator[Problem]:
    places = [(f"doors[{at}].page", entry.page) for at, entry in enumerate(study.doors)]
    places += [(f"robots[{at}].site", entry.site) for at, entry in enumerate(study.robots)]
    for path, address in places:
        if address.strip().startswith("/") and not address.strip().startswith("//"):
            site = _only_site(study)
            yield Problem(
                f"“{address}” names no site, so it is "
                + (f"taken to be on {site}." if site else "matched with no run and no robots.txt."),
                f"Write it with its site, as {site or 'example.com'}{address.strip()}.",
                column=path,
                severity="warning",
                code="page_without_site",
            )


def listed_pages(data: Dataset) -> dict[str, list[str]]:
    """Those in the log, the trial's, and the target's most cited or found, with their addresses."""
    study = data.study
    typed = [entry.page for entry in study.doors]
    typed += [study.trial.page] if study.trial and study.trial.page else []
    typed += [
        one.site for one in study.robots if host_and_path(one.site)[1] not in ("/", "/robots.txt")
    ]
    pages: dict[str, list[str]] = {}
    for address in typed:
        pages.setdefault(page_named(address, study), []).append(with_site(address, study))
    cited = Counter(
        [
            (citation.page, citation.url)
            for cell in data.cells
            for coded in cell.valid
            for citation in coded.citations or ()
            if citation.owner in data.own and citation.page
        ]
    )
    for counts in (cited, _found_in_search(data)):
        for page, address in _most_met(counts):
            pages.setdefault(page, [address])
    return pages


def _found_in_search(data: Dataset) -> Counter[tuple[str, str]]:
    """A page that is found and never cited is the very one that stops at the last door."""
    results = (coded.run.search_results or () for cell in data.cells for coded in cell.valid)
    urls, found = Counter(chain.from_iterable(results)), Counter[tuple[str, str]]()
    if urls:
        sites = declared_sites(data)
        for url, runs in urls.items():
            if (one := sites[url]).owner in data.own and one.page:
                found[one.page, url] = runs
    return found


def _most_met(counts: Counter[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """From counts by page and address, the first pages, each with its commonest address."""
    times: Counter[str] = Counter()
    commonest: dict[str, str] = {}
    for (page, url), runs in counts.most_common():
        times[page] += runs
        commonest.setdefault(page, url)
    for page in sorted(times, key=lambda page: (-times[page], page))[:_MOST_OWN_PAGES]:
        # The address as cited keeps its closing slash. Its tracking query is no part of the page.
        url = commonest[page].partition("?")[0]
        yield page, url if page_of(url) == page else page


def log_by_page(study: Study) -> dict[str, list[DoorEntry]]:
    pages: dict[str, list[DoorEntry]] = {}
    for entry in study.doors:
        pages.setdefault(page_named(entry.page, study), []).append(entry)
    return pages


def logged_state(
    entries: Iterable[DoorEntry], engine: str, until: date
) -> dict[str, bool | Missing]:
    """The latest observation of each door. One for this engine beats one for all on its day."""
    state: dict[str, bool | Missing] = dict.fromkeys(LOGGED, UNKNOWN)
    own = [e for e in entries if e.engine in (None, engine) and (e.day or date.min) <= until]
    for entry in sorted(own, key=lambda e: (e.day or date.min, e.engine is not None)):
        state |= {door: seen for door in LOGGED if (seen := getattr(entry, door)) is not None}
    return state
