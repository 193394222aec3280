"""The tables of the Sources view."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter, methodcaller
from typing import Any

from askagain.analysis.sources import Counted, OwnPage, Source, SourceList, commonest
from askagain.dataset.counting import as_flags, commonest_in
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.model.selection import Basis, Event
from askagain.model.table import Column, Missing, Table
from askagain.views.common.columns import ENGINE, count, shown_if, valued

_MOST_NAMED = 2
_PAGE = Column("page", "Page", value=attrgetter("address"))
_DOMAIN = Column("domain", "Domain", value=attrgetter("domain"))
_ROLE = Column(
    "role", "Role", help="What the site does for the target, as you set it.", value=lambda s: s.role
)
_CITED = count(
    "cited",
    "Cited",
    "Answers that cite it, of the engine's answers whose citations were captured.",
    value=attrgetter("cited"),
    opens=attrgetter("cited_runs"),
)
_COUNTS = (
    replace(_CITED, of=("cited", "runs")),
    count("runs", "Answers", value=attrgetter("tally.total")),
)


def _named(key: str, label: str, about: str, names: Callable[[Any], Counted]) -> list[Column]:
    """The screen has the first few with their counts, and exports the whole list."""

    def first_few(item: Any) -> str:
        found = names(item)
        more = f" and {len(found) - _MOST_NAMED:,} more" if len(found) > _MOST_NAMED else ""
        return ", ".join([f"{name} ({times:,})" for name, times in found[:_MOST_NAMED]]) + more

    def every(item: Any) -> tuple[str, ...]:
        return tuple([name for name, _ in names(item)])

    return [
        Column(f"top_{key}", label, help=about, value=first_few, sortable=False),
        Column(key, label, "list", about, shown=False, value=every, sortable=False),
    ]


_TOP_RIVALS, _RIVALS = _named(
    "rivals", "Rivals named instead", "In the missed answers, with counts.", attrgetter("rivals")
)
_TOP_PROMPTS, _PROMPTS = _named(
    "prompts",
    "Prompts",
    "Those of the missed answers or, if none is missed, of all.",
    attrgetter("prompts"),
)


def _listed(
    name: str, title: str, columns: Sequence[Column], sources: SourceList, **rest: Any
) -> Table:
    table = Table.of_rows(name, title, columns, sources, **rest)
    return replace(table, sort_keys=sources.sort_keys)


class SourceTables:
    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._engine = valued(ENGINE, attrgetter("sample.engine"), shown=len(data.engines) > 1)
        known = outcomes(data.facts, data.missed).known
        self._missed = count(
            "missed",
            "Missed",
            "Answers that cite it, name a rival and don't name the target.",
            shown=any(known[data.rows_of(one)].any() for one in data.speaking),
            value=lambda one: one.missed or one.beside(one.tally.miss),
            opens=attrgetter("missed_runs"),
        )
        self._rivals = shown_if(_TOP_RIVALS, self._missed.shown)

    def to_pursue(self, sources: SourceList, *, by_market: bool) -> Table:
        columns = _PAGE, self._engine, self._missed, *_COUNTS, self._rivals, _TOP_PROMPTS
        note = "Outside pages, most missed first."
        if by_market:
            note += " Those missed on prompts where the target comes up lead."
        return _listed("to_pursue", "Pages to pursue", columns, sources, note=note)

    def of_rivals(self, sources: SourceList) -> Table:
        owner = Column("owner", "Whose", value=attrgetter("owner"))
        columns = _PAGE, self._engine, owner, *_COUNTS, self._missed, _TOP_PROMPTS
        title = "Pages on rivals' own sites"
        note = "You cannot pitch these. They show what a page of your own would have to answer."
        return _listed("rival_pages", title, columns, sources, note=note)

    def domains(self, sources: SourceList) -> Table:
        columns = _DOMAIN, self._engine, *_COUNTS, self._missed, self._rivals, _ROLE
        note = "A domain expands to its pages."
        return _listed("domains", "Cited domains", columns, sources, note=note)

    def pages(self, sources: SourceList, domain: str | None = None) -> Table:
        """Every cited page or, with `domain`, the pages that its row in `domains` expands to."""
        columns = (
            _PAGE,
            shown_if(self._engine, self._engine.shown and not domain),
            shown_if(_DOMAIN, False),
            *_COUNTS,
            *(self._missed, self._rivals, _TOP_PROMPTS, _ROLE, _RIVALS, _PROMPTS),
        )
        title = f"Pages of {domain}" if domain else "Every cited page"
        return _listed("pages", title, columns, sources, folded=not domain)

    def changes(self, gained: Sequence[Source], lost: Sequence[Source], note: str) -> Table:
        new = set(gained)
        change = Column(
            "change",
            "Change",
            help="Its count is from the period that cites it.",
            value=lambda one: "gained" if one in new else "lost",
        )
        sources = [one for part in (gained, lost) for one in sorted(part, key=lambda s: -s.cited)]
        columns = _PAGE, self._engine, change, *_COUNTS, _ROLE
        return Table.of_rows("changes", "Pages gained and lost", columns, sources, note=note)

    def own(self, pages: Sequence[OwnPage]) -> Table:
        searched = any(not isinstance(one.retrieved, Missing) for one in pages)

        def hits(key: str, label: str, about: str, shown: bool = True) -> Column:
            value, opens = attrgetter(key), methodcaller("basis", key)
            return count(key, label, about, shown=shown, value=value, opens=opens)

        passed = "Answers whose search found it, and that do not cite it."
        columns = (
            valued(_PAGE, attrgetter("page")),
            self._engine,
            hits("cited", "Cited", "Answers that cite it."),
            hits("retrieved", "Retrieved", "Answers whose search found it.", searched),
            hits("passed_over", "Retrieved, not cited", passed, searched),
        )
        note = "" if searched else "The runs carry no search results, so retrieval is unknown."
        title = f"Pages of {self._data.target}"
        return Table.of_rows("own_pages", title, columns, pages, note=note)

    def queries(self) -> Table:
        facts, samples = self._data.facts, self._data.speaking
        found = [
            (sample, query, runs)
            for sample in samples
            for query, runs in commonest_in(facts, sample.selection, facts.queries)
        ]
        found.sort(key=lambda row: (-row[2], row[1]))
        inside = {one.engine: as_flags(facts, self._data.rows_of(one)) for one in samples}

        def searching(row: Any) -> Basis:
            return Basis(row[0].selection, Event.of("query", row[1]))

        def prompts(row: Any) -> Counted:
            rows = facts.queries.rows_holding(row[1])
            rows = rows[inside[row[0].engine][rows]]
            return commonest(map(facts.prompt.at, rows.tolist()))

        about = "Answers for which the engine searched this."
        columns = (
            Column("query", "Query", value=lambda row: row[1]),
            replace(self._engine, value=lambda row: row[0].engine),
            count("runs", "Answers", about, value=lambda row: row[2], opens=searching),
            *_named("prompts", "Prompts", "", prompts),
        )
        title = "What the engines searched for"
        note = "The engines wrote these themselves. Case and spacing are ignored."
        return Table.of_rows("queries", title, columns, found, note=note, folded=not found)
