"""What each site's robots.txt allows the AI crawlers."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from askagain.analysis.site.addresses import PageAddress, on_site, only_site, page_at, site_of
from askagain.analysis.site.pages import spellings, studied_pages
from askagain.analysis.site.rules import RobotsRules, rules_in
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.model.crawlers import CRAWLERS, SEARCH_CRAWLERS, crawlers_of
from askagain.model.selection import Window
from askagain.model.site import SiteFile


class RobotsFile(NamedTuple):
    address: PageAddress
    day: date | None
    rules: RobotsRules


class Blocked(NamedTuple):
    """A crawler, and the studied pages that robots.txt keeps it from."""

    crawler: str
    engines: tuple[str, ...]  # those of the study that depend on it
    pages: tuple[str, ...]


def known_days(data: Dataset) -> Window:
    """The days whose evidence counts: up to the period's end, or all if it is the latest."""
    return Window(date.min, data.period.end if data.period and data.has_later_runs else date.max)


def _host_of(data: Dataset, file: SiteFile) -> str:
    """A robots.txt names no host, except in the address of its sitemap."""
    site, named = site_of(data, file), re.search(r"(?im)^sitemap: *(\S+)", file.robots)
    own = PageAddress.of(named[1] if named else "")
    return own.host if own.host and not file.site and site in ("", own.site) else site


@kept
def robots_files(data: Dataset) -> list[RobotsFile]:
    """Every robots.txt that was pasted or opened, except blank ones."""
    given = [(on_site(one.site, only_site(data)), one.day, one.text) for one in data.study.robots]
    given += [(_host_of(data, file), None, file.robots) for file in data.site if file.robots]
    return [
        RobotsFile(PageAddress.of(site), day, rules_in(text))
        for site, day, text in given
        if text.strip()
    ]


@kept
def in_force(data: Dataset, days: Window) -> dict[str, RobotsFile]:
    """Each host's latest file in these days. Undated is latest, but only if `days` has no start."""
    known = [
        one
        for one in robots_files(data)
        if one.rules.has_rules
        if (days.start <= one.day <= days.end if one.day else days.start == date.min)
    ]
    return {one.address.host: one for one in sorted(known, key=lambda one: one.day or date.max)}


def governing(files: dict[str, RobotsFile], address: PageAddress) -> RobotsFile | None:
    """A robots.txt governs its own host only."""
    twin = None if address.is_exact else files.get(f"www.{address.host}")
    return files.get(address.host, twin)


def kept_out(
    files: dict[str, RobotsFile], addresses: Sequence[PageAddress], crawlers: Iterable[str]
) -> list[str]:
    checks = [(file.rules, one.path) for one in addresses if (file := governing(files, one))]
    return [name for name in crawlers if not all(rules.allows(name, p) for rules, p in checks)]


def blocks_for(
    files: dict[str, RobotsFile], addresses: Sequence[PageAddress], engine: str
) -> list[str]:
    """The engine's blocked crawlers. An unknown engine needs every search crawler blocked."""
    own = crawlers_of(engine)
    blocked = kept_out(files, addresses, own or SEARCH_CRAWLERS)
    return blocked if own or blocked == SEARCH_CRAWLERS else []


def obeying_fetchers(engine: str) -> list[str]:
    """The engine's user crawlers that obey robots.txt. Blocking one shuts no door."""
    return [name for name in crawlers_of(engine, "user") if CRAWLERS[name].obeys]


def blocked_crawlers(data: Dataset) -> list[Blocked]:
    """The blocked crawlers that a studied engine depends on."""
    files = in_force(data, known_days(data))
    pages = {page: spellings(data, page) for page in (studied_pages(data) if files else ())}
    for host in files:
        # Check the home page too, unless only the host's twin (with or without www) is used.
        hosts = {one.host for own in pages.values() for one in own if one.is_exact}
        if host in hosts or not {f"www.{host}", host.removeprefix("www.")} & hosts & files.keys():
            pages.setdefault(page_at(host), [PageAddress(host, "/", is_exact=True)])
    needs = {engine: [*crawlers_of(engine), *obeying_fetchers(engine)] for engine in data.engines}
    return [
        Blocked(crawler, engines, shut)
        for crawler in CRAWLERS
        if (engines := tuple(engine for engine, own in needs.items() if crawler in own))
        if (shut := tuple(page for page, own in pages.items() if kept_out(files, own, [crawler])))
    ]
