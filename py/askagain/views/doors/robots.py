"""What a pasted robots.txt allows each AI crawler."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from askagain.dataset.cells import Dataset
from askagain.model.problem import refuse
from askagain.model.study import Study
from askagain.model.table import Column, Row, Table
from askagain.model.wording import counted, listing
from askagain.views.doors.crawlers import CRAWLERS, SEARCH_CRAWLERS, crawlers_of
from askagain.views.doors.pages import host_and_path, listed_pages, with_site
from askagain.views.doors.rules import EVERYONE, Group, groups_in, is_web_page

_COLUMNS = (
    Column("page", "Page"),
    Column("crawler", "Crawler"),
    Column("purpose", "Used for"),
    Column("allowed", "Allowed", "flag", caption="note"),
    Column("rules", "Rules that apply"),
    Column("note", "Note", shown=False),
)


class Blocked(NamedTuple):
    """A search crawler, and the listed pages that robots.txt keeps it from."""

    crawler: str
    engines: tuple[str, ...]  # those of the study that depend on it
    pages: tuple[str, ...]


def _files(study: Study) -> Iterator[tuple[str, dict[str, Group]]]:
    """Each site's host and rules. A box that is still empty says nothing."""
    for robots in study.robots:
        if robots.text.strip() and not is_web_page(robots.text):
            yield host_and_path(with_site(robots.site, study))[0], groups_in(robots.text)


def _group(groups: dict[str, Group], crawler: str) -> Group:
    return groups.get(crawler.lower()) or groups.get(EVERYONE) or Group()


def _kept_out(study: Study, addresses: Iterable[str], crawlers: Iterable[str]) -> list[str]:
    places = list(map(host_and_path, addresses))
    checks = [
        (rules, path) for site, rules in _files(study) for host, path in places if host == site
    ]
    return [name for name in crawlers if not all(_group(r, name).allows(p) for r, p in checks)]


def blocks_for(study: Study, addresses: Sequence[str], engine: str) -> list[str]:
    """The engine's crawlers that robots.txt keeps from a page.

    An engine of unknown make is blocked only where every search crawler is.
    """
    own = crawlers_of(engine)
    kept_out = _kept_out(study, addresses, own or SEARCH_CRAWLERS)
    return kept_out if own or kept_out == SEARCH_CRAWLERS else []


def blocked_crawlers(data: Dataset) -> list[Blocked]:
    """Crawlers for training are left out, since blocking them keeps no page from an answer."""
    study = data.study
    pages = {f"{host}/": [f"{host}/"] for host, _ in _files(study)}
    listed = listed_pages(data) if pages else {}
    pages = {page: own for page, own in pages.items() if page[:-1] not in listed} | listed
    kept_out = {page: _kept_out(study, own, SEARCH_CRAWLERS) for page, own in pages.items()}
    return [
        Blocked(crawler, tuple(e for e in data.engines if crawler in crawlers_of(e)), shut)
        for crawler in SEARCH_CRAWLERS
        if (shut := tuple(page for page in pages if crawler in kept_out[page]))
    ]


def robots_table(study: Study, addresses: Sequence[str]) -> Table:
    rows: list[Row] = []
    for place, robots in enumerate(study.robots):
        if is_web_page(robots.text):
            raise refuse(
                f"The text for {robots.site} is a web page, not a robots.txt.",
                "Open the site's /robots.txt in a browser and paste the plain text.",
                field=f"robots[{place}].text",
            )
        groups = groups_in(robots.text)
        host, own_path = host_and_path(with_site(robots.site, study))
        first = "/" if own_path == "/robots.txt" else own_path
        others = [path for site, path in map(host_and_path, addresses) if site == host]
        rows += [
            {
                "page": host + path,
                "crawler": name,
                "purpose": crawler.purpose,
                "allowed": (allowed := _group(groups, name).allows(path)),
                "rules": _whose(groups, name),
                "note": "" if allowed else crawler.note,
            }
            for path in dict.fromkeys([first, *others])
            for name, crawler in CRAWLERS.items()
        ]
    note = "robots.txt is a request. A firewall can still block a crawler that it allows."
    title = "What robots.txt allows each crawler"
    return Table.of_rows("robots", title, _COLUMNS, rows, note=note, folded=not rows)


def _whose(groups: dict[str, Group], crawler: str) -> str:
    if crawler.lower() in groups:
        return "its own"
    return "those for all (*)" if EVERYONE in groups else "none"


def robots_sentences(study: Study, table: Table, addresses: Sequence[str]) -> Iterator[str]:
    """An all-clear says how far it reaches."""
    files = list(_files(study))
    if not files:
        yield from ["No robots.txt has been pasted yet."] * len(study.robots[:1])
        return
    rows = list(table.rows())
    if blocked := {str(row["crawler"]): None for row in rows if not row["allowed"]}:
        yield f"robots.txt keeps {listing(list(blocked), 10)} from at least one page."
    else:
        checked = list(dict.fromkeys(str(row["page"]) for row in rows))
        closed = {
            pattern: None
            for _, groups in files
            for name in CRAWLERS
            for key, pattern in _group(groups, name).rules
            if key == "disallow"
        }
        words = f"robots.txt allows the ten crawlers on {listing(checked, 3)}"
        others = f", but has rules against {listing(list(closed))}. Add any page there that matters"
        yield f"{words}{others if closed else ''}."
    hosts = {host for host, _ in map(host_and_path, addresses)} - {"", *(site for site, _ in files)}
    if hosts:
        yield (
            f"{counted(len(hosts), 'site')} went unchecked, for want of a robots.txt: "
            f"{listing(sorted(hosts))}."
        )
