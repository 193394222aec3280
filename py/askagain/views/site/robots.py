"""Each robots.txt as a table, and in sentences."""

from collections.abc import Iterator

from askagain.analysis.site.addresses import PageAddress
from askagain.analysis.site.doors import ROBOTS
from askagain.analysis.site.pages import followed_pages, spellings
from askagain.analysis.site.robots import governing, in_force, known_days, robots_files
from askagain.analysis.site.rules import EVERYONE, RobotsRules
from askagain.dataset.dataset import Dataset
from askagain.model.crawlers import CRAWLERS, Crawler
from askagain.model.problem import Action
from askagain.model.result import Finding
from askagain.model.table import Column, Row, Table
from askagain.study.file import study_to_json

_COLUMNS = (
    Column("page", "Page"),
    Column("crawler", "Crawler"),
    Column("purpose", "Used for"),
    Column("allowed", "Allowed", "flag", caption="note"),
    Column("rules", "Rules that apply"),
    Column("note", "Note", shown=False),
)
_PURPOSES = {"search": "search", "user": "fetches for a user", "training": "training"}


def used_for(crawler: Crawler) -> str:
    if crawler.token == "Google-Extended":
        return "Google: Gemini training and grounding"
    return f"{crawler.maker}: {_PURPOSES[crawler.purpose]}"


def _addresses(data: Dataset) -> list[PageAddress]:
    return [one for page in followed_pages(data) for one in spellings(data, page)]


def robots_table(data: Dataset) -> Table:
    files = in_force(data, known_days(data))
    addresses, rows = _addresses(data) if files else [], list[Row]()
    for host, file in files.items():
        first = "/" if file.address.path == "/robots.txt" else file.address.path
        others = [one.path for one in addresses if governing(files, one) is file]
        rows += [
            {
                "page": host + path,
                "crawler": name,
                "purpose": used_for(crawler),
                "allowed": (allowed := file.rules.allows(name, path)),
                "rules": _rules_that_apply(file.rules, name),
                "note": "" if allowed or crawler.obeys else "Its maker says it may ignore this.",
            }
            for path in dict.fromkeys([first, *others])
            for name, crawler in CRAWLERS.items()
        ]
    rows.sort(key=lambda row: bool(row["allowed"]))
    note = "robots.txt is a request. A firewall can still block a crawler that it allows."
    title = "What robots.txt allows each crawler"
    return Table.of_rows("robots", title, _COLUMNS, rows, note=note, folded=not rows)


def _rules_that_apply(rules: RobotsRules, crawler: str) -> str:
    names = rules.groups_for(crawler)
    words = {(): "none", (crawler,): "its own", (EVERYONE,): "those for all (*)"}
    return words.get(tuple(names), f"those for {' or '.join(names)}")


def robots_summary(data: Dataset, table: Table) -> Iterator[Finding]:
    """The blocked crawlers or, if there are none, the pages that were checked."""
    files = in_force(data, known_days(data))
    if blocked := {row["crawler"]: None for row in table.rows() if not row["allowed"]}:
        yield Finding("site.kept_out", {**ROBOTS, "crawlers": list(blocked)})
    elif files:
        closed = {
            pattern: None
            for file in files.values()
            for rules in file.rules.groups.values()
            for key, pattern in rules
            if key == "disallow"
        }
        values = {**ROBOTS, "pages": list(dict.fromkeys(table.data["page"])), "paths": list(closed)}
        yield Finding("site.allows_but" if closed else "site.allows", values)
    elif data.study.robots and not robots_files(data):
        yield Finding("site.not_pasted")


def robots_warnings(data: Dataset) -> Iterator[Finding]:
    for file in robots_files(data):
        values = {**ROBOTS, "site": file.address.host}
        if not file.rules.has_rules:
            yield Finding("site.no_rules", values, tone="warning")
        elif file.rules.is_cut:
            yield Finding("site.cut", values, tone="warning")
    if files := in_force(data, known_days(data)):
        hosts = {one.host for one in _addresses(data) if not governing(files, one)} - {""}
        if hosts:
            yield Finding(
                "site.unchecked",
                {"sites": sorted(hosts)},
                tone="warning",
                actions=tuple(_www_fixes(data, hosts)),
            )


def _www_fixes(data: Dataset, hosts: set[str]) -> Iterator[Action]:
    """Offers to move a pasted robots.txt to the www host, which people often leave out."""
    pasted = study_to_json(data.study, full=True)["robots"]
    for at, one in enumerate(pasted):
        if (host := f"www.{PageAddress.of(one['site']).host}") in hosts:
            edit = [*pasted[:at], one | {"site": host}, *pasted[at + 1 :]]
            yield Action(f"The pasted one is that of {host}", {"robots": edit})
