"""The site and page that an address refers to."""

import re
from typing import NamedTuple

from askagain.coding.citations.urls import page_of
from askagain.coding.coder import Coding
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.model.site import SiteFile


class PageAddress(NamedTuple):
    """An address as written, since robots.txt tells /a from /a/, and www from the bare host."""

    host: str
    path: str
    is_exact: bool  # False for "a.example/x", which is also how tables write www.a.example/x

    @classmethod
    def of(cls, address: str) -> "PageAddress":
        bare, schemes = re.subn(r"(?i)^(https?:)?//", "", address.partition("#")[0].strip())
        host, _, path = bare.partition("/")
        return cls(host.lower(), f"/{path}", bool(schemes) or host.lower().startswith("www."))

    @property
    def site(self) -> str:
        return self.host.removeprefix("www.")


def is_bare_path(address: str) -> bool:
    return bool(re.match(r"\s*/(?!/)", address))


@kept
def own_sites(data: Dataset) -> list[str]:
    """The target's domains, or else the sites that the site files name."""
    study = data.study
    named = [one for brand in study.brands if brand.name == study.target for one in brand.domains]
    if not named:
        named = [one.site for one in study.robots]
        for file in data.site:
            named += [*file.sitemap, *(one.page for one in file.figures)]
            named += file.log.covered if file.log else ()
    return sorted({PageAddress.of(one).site for one in named} - {""})


def only_site(data: Dataset) -> str:
    return sites[0] if len(sites := own_sites(data)) == 1 else ""


def site_of(data: Dataset, file: SiteFile) -> str:
    """The host that a file's bare paths belong to. Blank if unknown."""
    return PageAddress.of(file.site).host or only_site(data)


def on_site(address: str, site: str) -> str:
    return site + address.strip() if is_bare_path(address) else address


def page_at(address: str) -> str:
    """The page, normalised as citations are. A path with no site stays a path."""
    if is_bare_path(address):
        return (page_of(f"site.example{address.strip()}") or "").removeprefix("site.example") or "/"
    return page_of(address) or address


def is_foreign(coding: Coding, address: str) -> bool:
    """Whether the address is on someone else's site. False if the target has no domain."""
    if is_bare_path(address) or not (coding.target and coding.site_owners(coding.target)):
        return False
    return coding.citation(address).owner not in coding.own


def is_on_site(page: str, site: str) -> bool:
    return PageAddress.of(page).site == site and "?" not in page  # site data keeps no query
