"""Each page on each engine, from allowed to visited."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from askagain.analysis.site.addresses import is_bare_path
from askagain.analysis.site.counts import (
    GA4,
    LOG,
    crawls,
    log_days,
    own_figures,
    visit_sources,
    visits,
)
from askagain.analysis.site.doors import DOORS, ROBOTS, UNKNOWN, Door, doors_of, state_of
from askagain.analysis.site.findings import covers, sends_visitors
from askagain.analysis.site.pages import followed_pages, spellings
from askagain.analysis.site.robots import (
    blocks_for,
    in_force,
    kept_out,
    known_days,
    obeying_fetchers,
)
from askagain.analysis.site.traffic import traffic
from askagain.dataset.dataset import Dataset
from askagain.dataset.rates import Fraction, fraction
from askagain.model.crawlers import CRAWLERS, GEMINI, crawlers_of, engine_behind
from askagain.model.progress import Progress, reported
from askagain.model.result import Finding
from askagain.model.selection import Event
from askagain.model.table import Column, Missing, Table
from askagain.views.common.columns import ENGINE, count, figure_columns, valued
from askagain.words import say, sentence

STOPS = ("access", "indexing", "retrieval", "selection")
_THROUGH = "gets through"
_RATES = {
    "retrieved": ("Retrieved", "Runs whose search results held the page."),
    "cited": ("Cited", "Runs that cite the page."),
    "named": ("Named when retrieved", "Of the runs that retrieved it, those naming the target."),
}
_COUNTS = {
    "search": ("search_fetches", "Search fetches", "The search crawler's successful fetches."),
    "user": ("user_fetches", "Fetches for users", "Successful fetches for a user's question."),
    LOG: ("visits", "Visits", "Page views that the engine sent, in the log. GA4 counts sessions."),
    GA4: ("sessions", "GA4 sessions", "Sessions that the engine sent, and that began here."),
}
_NOT_COVERED, _NOT_TOLD = Missing("not covered"), Missing("cannot be told")


class PageOnEngine(NamedTuple):
    page: str
    engine: str
    doors: dict[str, Door]
    kept_out: tuple[str, ...]
    fetchers_kept_out: tuple[str, ...]
    rates: dict[str, Fraction | Missing]
    counts: dict[str, int | Missing]

    def hits(self, stem: str) -> int | None:
        return found.hits if isinstance(found := self.rates[stem], Fraction) else None

    @property
    def drops_out(self) -> str:
        """The first stage that the page is known to fail, else "gets through" or "unknown"."""
        for door in DOORS:
            if state_of(self.doors, door) is False:
                return "indexing" if door == "indexed" else "access"
        if is_bare_path(self.page):
            return "unknown"
        if self.hits("cited"):
            return _THROUGH
        if self.hits("retrieved") == 0:
            return "retrieval"
        return "selection" if self.hits("retrieved") and self.hits("cited") == 0 else "unknown"

    @property
    def why(self) -> str:
        """The evidence for each shut or disputed door, then any block on fetches for users."""
        told = [
            Finding(
                "site.conflict" if conflict else "site.sign", {"sign": sign.said, "other": other}
            )
            for sign, conflict in self.doors.values()
            if (other := conflict and conflict.said) or not sign.is_open
        ]
        if self.fetchers_kept_out:
            told.append(Finding("site.fetcher", {**ROBOTS, "crawlers": self.fetchers_kept_out}))
        return " ".join(map(sentence, told))


def _engines(data: Dataset) -> list[str]:
    """The runs' engines or, with no runs, those in the site's files and the typed entries."""
    if data.facts.size:
        return data.engines
    seen = {one.engine for one in visits(data)}
    seen |= {one.engine for own in own_figures(data).values() for one in own}
    seen |= {
        name for one in crawls(data) for name in CRAWLERS[one.crawler].engines if name != GEMINI
    }
    typed = filter(None, (one.engine for one in data.study.doors))
    return list(dict.fromkeys([*sorted(seen), *typed]))


def followed(data: Dataset, progress: Progress) -> Iterator[PageOnEngine]:
    facts, days, pages = data.facts, known_days(data), followed_pages(data)
    selections = {one.engine: one.selection for one in data.speaking}
    files, engines, amounts = in_force(data, days), _engines(data), _amounts(data)
    for page in reported(pages, len(pages), "Following pages", progress):
        retrieves, addresses = Event.of("retrieved", page), spellings(data, page) if files else []
        for engine in engines:
            runs = selections.get(engine, data.selection.on_engines())
            retrieved = fraction(facts, runs, retrieves)
            named = retrieved
            if isinstance(retrieved, Fraction):
                named = Missing("not applicable")
                if retrieved.hits:
                    named = fraction(facts, runs.where(retrieves), data.named)
            rates = {
                "retrieved": retrieved,
                "cited": fraction(facts, runs, Event.of("page", page)),
                "named": named,
            }
            yield PageOnEngine(
                page,
                engine,
                doors_of(data, page, engine, days),
                tuple(blocks_for(files, addresses, engine)),
                tuple(kept_out(files, addresses, obeying_fetchers(engine))),
                dict.fromkeys(rates, UNKNOWN) if is_bare_path(page) else rates,
                {kind: _amount(data, amounts, kind, page, engine) for kind in _COUNTS},
            )


def _amounts(data: Dataset) -> Counter[tuple[str, str | None, str]]:
    found = Counter[tuple[str, str | None, str]]({one[:3]: one.visits for one in visits(data)})
    for one in crawls(data):
        for engine in CRAWLERS[one.crawler].engines:
            found[CRAWLERS[one.crawler].purpose, engine, one.page] += one.succeeded
    return found


def _amount(
    data: Dataset, amounts: Counter[tuple[str, str | None, str]], kind: str, page: str, engine: str
) -> int | Missing:
    if found := amounts[kind, engine_behind(engine), page]:
        return found
    if not covers(data, GA4 if kind == GA4 else LOG, page):
        return _NOT_COVERED
    if kind in (LOG, GA4):
        is_visible = sends_visitors(engine) and (kind == GA4 or traffic(data).has_referrers)
        return 0 if is_visible else _NOT_TOLD
    return 0 if crawlers_of(engine, "user" if kind == "user" else "search") else _NOT_TOLD


def doors_table(data: Dataset, rows: Sequence[PageOnEngine]) -> Table:
    not_seen = Missing(say("site.not_seen", days=len(log_days(data))).lower())
    sources = visit_sources(data)

    def state(door: str) -> Column:
        def value(row: PageOnEngine) -> bool | Missing:
            is_unseen = door == "fetched" and door not in row.doors and row.counts["search"] == 0
            return not_seen if is_unseen else state_of(row.doors, door)

        column = Column(
            door, door.capitalize(), "flag", caption="fetch_counts" if door == "fetched" else None
        )
        return valued(column, value, shown=any(door in row.doors for row in rows))

    def rates(stem: str) -> list[Column]:
        keys = f"{stem}_rate", stem, f"{stem}_runs"
        first, *rest = figure_columns(keys, *_RATES[stem], lambda row: row.rates[stem], bounds=stem)
        is_known = stem != "named" and any(row.hits(stem) is not None for row in rows)

        def runs(row: PageOnEngine) -> str:
            found = row.rates[stem]
            return f"{found.hits:,} of {found.total:,}" if isinstance(found, Fraction) else ""

        # No interval, so that the table fits a laptop's screen up to its visits column.
        narrow = replace(first, of=None, interval=None, caption=f"{stem}_of", shown=is_known)
        return [narrow, *rest, Column(f"{stem}_of", f"{first.label}, of", shown=False, value=runs)]

    def amount(kind: str) -> Column:
        column = count(*_COUNTS[kind], shown=kind in sources[:1], value=lambda r: r.counts[kind])
        return replace(column, caption="in_ga4") if kind == LOG and GA4 in sources else column

    def in_ga4(row: PageOnEngine) -> str:
        return f"GA4: {found:,}" if isinstance(found := row.counts[GA4], int) else ""

    def fetches(row: PageOnEngine) -> str:
        counts = {
            k: n or None if isinstance(n := row.counts[k], int) else None
            for k in ("search", "user")
        }
        return " ".join(say("site.fetch_counts", **counts).split()).rstrip(",")

    end = Column(
        "drops_out", "Drops out at", help="The first door known to be shut.", caption="why"
    )
    kept_out = Column("kept_out", "Crawlers that robots.txt blocks", "list", shown=False)
    has_ends = data.facts.size or any(row.why for row in rows)
    columns = [
        Column("page", "Page", value=lambda row: row.page),
        valued(ENGINE, lambda row: row.engine),
        valued(end, lambda row: row.drops_out, shown=has_ends),
        Column("why", "Why", shown=False, value=lambda row: row.why),
        *map(state, DOORS),
        Column("fetch_counts", "Fetches", shown=False, value=fetches),
        valued(kept_out, lambda row: row.kept_out),
        *chain.from_iterable(map(rates, _RATES)),
        *map(amount, _COUNTS),
        Column("in_ga4", "In GA4", shown=False, value=in_ga4),
    ]
    note = "Visits from Google's AI answers cannot be told from those of its search."
    title, note = "Each page on each engine", note if sources else ""
    shut = {row.page for row in rows if row.drops_out in STOPS[:2]}
    rows = sorted(rows, key=lambda row: row.page not in shut)
    return Table.of_rows("doors", title, columns, rows, note=note, folded=not rows)


def doors_summary(data: Dataset, rows: Sequence[PageOnEngine]) -> Iterator[Finding]:
    stopped = [row for row in rows if row.drops_out in STOPS]
    told = stopped or [row for row in rows if row.drops_out == "unknown"]
    pages, ends = {row.page for row in told}, {row.drops_out for row in told}
    engines = list(dict.fromkeys(row.engine for row in told if row.engine))
    if stopped and len(pages) == len(ends) == 1:
        values = {"page": stopped[0].page, "door": stopped[0].drops_out, "engines": engines}
        yield Finding("site.one_stopped", values)
    elif stopped:
        counts = {"stopped": len(pages), "pages": len({row.page for row in rows})}
        yield Finding("site.stopped", {**counts, "doors": [one for one in STOPS if one in ends]})
    elif rows and data.facts.size:
        yield Finding("site.unknown", {"engines": engines}) if told else Finding("site.through")
