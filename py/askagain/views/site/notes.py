"""What was assumed or left out in counting the site's own evidence."""

from collections.abc import Iterator

from askagain.analysis.site.addresses import (
    PageAddress,
    is_bare_path,
    is_foreign,
    only_site,
    own_sites,
    site_of,
)
from askagain.analysis.site.counts import crawls, exports_of, log_days, log_period, span
from askagain.analysis.site.traffic import traffic
from askagain.dataset.dataset import Dataset
from askagain.dataset.scope import ALL_DAYS
from askagain.model.problem import Action
from askagain.model.result import Finding

_MOST_OFFERED = 4
_LEAST_FORGED = 20


def site_notes(data: Dataset) -> Iterator[Finding]:
    for rule in (_without_site, _foreign, _outside_the_period, _overlapping, _unverified):
        yield from rule(data)


def _without_site(data: Dataset) -> Iterator[Finding]:
    site, study = only_site(data), data.study
    for typed in [*(entry.page for entry in study.doors), *(entry.site for entry in study.robots)]:
        if is_bare_path(typed):
            values = {"address": typed.strip(), "site": site}
            yield Finding("site.on_site" if site else "site.no_site", values, tone="warning")
    files = [file.name for file in data.site if file.lacks_host and not file.site]
    if files and site:
        yield Finding("site.files_on_site", {"files": files, "site": site})
    elif files and (own_sites(data) or data.facts.size):
        offers = tuple(
            Action(f"It is {one}", {"files": {name: {"site": one} for name in files}})
            for one in own_sites(data)[:_MOST_OFFERED]
        ) or (Action("Open Brands", screen="brands"),)
        yield Finding("site.files_without_site", {"files": files}, tone="warning", actions=offers)


def _foreign(data: Dataset) -> Iterator[Finding]:
    hosts = dict.fromkeys(traffic(data).foreign)
    for file in data.site:
        listed = (*file.sitemap, *(one.page for one in file.figures), site_of(data, file))
        foreign = (one for one in listed if one and is_foreign(data.facts.coding, one))
        hosts |= dict.fromkeys(PageAddress.of(one).site for one in foreign)
    if hosts:
        values = {"hosts": list(hosts), "target": data.target}
        yield Finding("site.foreign", values, tone="warning")


def _outside_the_period(data: Dataset) -> Iterator[Finding]:
    every, inside = traffic(data).days_in(None), log_days(data)
    if len(inside) < len(every):
        values = {"outside": len(every) - len(inside), "days": span(every)}
        # Only if later days are cut off: for earlier ones, a caveat usually has this button.
        widen = (Action("Use all days", ALL_DAYS),) * (inside[-1:] != every[-1:])
        yield Finding("site.outside", values, tone="info" if inside else "warning", actions=widen)
    elif every and data.period and not log_period(data):
        yield Finding("site.other_days", {"days": span(every)}, tone="warning")


def _overlapping(data: Dataset) -> Iterator[Finding]:
    exports = (
        e
        for measure in ("sessions", "ai_impressions", "citations", "impressions")
        for e in exports_of(data, measure)
    )
    if files := list(dict.fromkeys(one.file.name for one in exports if not one.is_whole)):
        yield Finding("site.overlap", {"files": files})


def _unverified(data: Dataset) -> Iterator[Finding]:
    rows = crawls(data)
    unchecked = list(dict.fromkeys(one.crawler for one in rows if one.verified < one.fetches))
    checked = {one.crawler for one in rows if one.verified}
    listed = {name for file in data.site for name in file.lists}
    if late := [name for name in unchecked if name in listed - checked]:
        yield Finding("site.listed_late", {"crawlers": late}, tone="warning")
    if forged := sum(one.forged for one in rows):
        is_all = listed and forged >= _LEAST_FORGED and not any(one.verified for one in rows)
        kind = "site.all_forged" if is_all else "site.forged"
        yield Finding(kind, {"forged": forged}, tone="warning" if is_all else "info")
    if unchecked:
        yield Finding("site.unverified", {"crawlers": unchecked})
