"""The tables of the Sources view. Each row opens the runs of its first count."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import starmap

from askagain.dataset.cells import Dataset
from askagain.dataset.scope import Sample
from askagain.model.result import Focus
from askagain.model.table import (
    NOT_CAPTURED,
    Column,
    Lazy,
    Link,
    Missing,
    Row,
    Table,
    Value,
)
from askagain.views.common.columns import ENGINE, count, shown_if
from askagain.views.sources.cited import Source, Sources, rivals_of
from askagain.views.sources.company import Counted
from askagain.views.sources.pages import OwnPage

_MOST_NAMED = 2
# Where a column is not named as in `Source`.
_ATTRIBUTES = {"page": "address", "runs": "total", "top_rivals": "rivals", "top_prompts": "prompts"}
_PAGE = Column("page", "Page")
_DOMAIN = Column("domain", "Domain")
_ROLE = Column("role", "Role", help="What the site does for the target, as you set it.")
_CITED = Column(
    "cited",
    "Cited",
    "count",
    "Answers that cite it, of the engine's answers whose citations were captured.",
    public=True,
    of=("cited", "runs"),
)
_RUNS = count("runs", "Answers")
_MISSED = count("missed", "Missed", "Answers that cite it, name a rival and don't name the target.")
_RIVALS = Column("rivals", "Rivals named instead", "list", "In the missed answers, with counts.")
_PROMPTS = Column(
    "prompts", "Prompts", "list", "Those of the missed answers or, if none is missed, of all."
)


@lru_cache(maxsize=4096)
def _with_count(name: str, times: int) -> str:
    return f"{name} ({times:,})"


@lru_cache(maxsize=256)
def _and_more(names: int) -> str:
    return f" and {names - _MOST_NAMED:,} more" if names > _MOST_NAMED else ""


def _first_few(names: Counted) -> str:
    return ", ".join(starmap(_with_count, names[:_MOST_NAMED])) + _and_more(len(names))


def _all_names(names: Counted) -> tuple[str, ...]:
    return tuple([name for name, _ in names])


_WORDING: Mapping[str, Callable[[Counted], Value]] = {
    "rivals": _all_names,
    "prompts": _all_names,
    "top_rivals": _first_few,
    "top_prompts": _first_few,
}


class _SourceColumn(Lazy):
    """A column that can be read whole without making a record for each row."""

    def __init__(self, sources: Sequence[Source], key: str) -> None:
        self._sources, self._name = sources, _ATTRIBUTES.get(key, key)
        self._wording = _WORDING.get(key)
        super().__init__(len(sources), self._one, sortable=not self._wording)

    def _one(self, at: int) -> Value:
        value = getattr(self._sources[at], self._name)
        return self._wording(value) if self._wording else value

    def __iter__(self) -> Iterator[Value]:
        if not isinstance(self._sources, Sources):
            return super().__iter__()
        values = self._sources.column(self._name).tolist()
        return map(self._wording, values) if self._wording else iter(values)

    def order(self, *, descending: bool) -> Iterator[int] | None:
        if isinstance(self._sources, Sources) and self._name == "address":
            return self._sources.order_of_addresses(descending=descending)
        return None


class SourceTables:
    def __init__(self, data: Dataset) -> None:
        self._target = data.study.target
        self._engine = shown_if(ENGINE, len(data.engines) > 1)
        no_missed = why_none_is_missed(data)
        self._no_missed = no_missed
        self._missed = shown_if(_MISSED, not no_missed)
        # Exports hold the whole lists, and the screen the first few with their counts.
        self._company = (
            Column("top_rivals", _RIVALS.label, help=_RIVALS.help, shown=not no_missed),
            Column("top_prompts", _PROMPTS.label, help=_PROMPTS.help),
        )

    def _column(self, sources: Sequence[Source], key: str) -> Lazy:
        if key == "missed" and self._no_missed:
            return Lazy(len(sources), lambda _: self._no_missed)
        return _SourceColumn(sources, key)

    def _table(
        self,
        name: str,
        title: str,
        columns: Sequence[Column],
        sources: Sequence[Source],
        note: str = "",
        *,
        opens_missed: bool = False,
        folded: bool = False,
    ) -> Table:
        def focus_at(at: int) -> Focus:
            if opens_missed:
                return sources[at].missed_runs
            return {**sources[at].cited_runs, **({"brand": self._target} if self._target else {})}

        data = {column.key: self._column(sources, column.key) for column in columns}
        link = Link("runs", focus_at=focus_at)
        return Table(name, title, tuple(columns), data, note, link, folded)

    def to_pursue(self, sources: Sequence[Source], *, by_market: bool) -> Table:
        columns = (_PAGE, self._engine, self._missed, _CITED, _RUNS, *self._company)
        order = f", starting with the prompts on which {self._target} comes up" if by_market else ""
        note = f"Outside pages, most missed first{order}. A row opens the missed answers."
        return self._table(
            "to_pursue", "Pages to pursue", columns, sources, note, opens_missed=True
        )

    def of_rivals(self, sources: Sequence[Source]) -> Table:
        owner = Column("owner", "Whose")
        columns = (_PAGE, self._engine, owner, _CITED, _RUNS, self._missed, self._company[1])
        note = "You cannot pitch these. They show what a page of your own would have to answer."
        return self._table("rival_pages", "Pages on rivals' own sites", columns, sources, note)

    def domains(self, sources: Sequence[Source]) -> Table:
        columns = (_DOMAIN, self._engine, _CITED, _RUNS, self._missed, self._company[0], _ROLE)
        note = "A domain expands to its pages. The rest of its row opens the answers that cite it."
        return self._table("domains", "Cited domains", columns, sources, note)

    def pages(self, sources: Sequence[Source], domain: str | None = None) -> Table:
        """All of them, or those that one row of `domains` expands to."""
        columns = (
            _PAGE,
            shown_if(self._engine, self._engine.shown and not domain),
            shown_if(_DOMAIN, False),
            _CITED,
            _RUNS,
            self._missed,
            *self._company,
            _ROLE,
            *(shown_if(column, False) for column in (_RIVALS, _PROMPTS)),
        )
        title = f"Pages of {domain}" if domain else "Every cited page"
        return self._table("pages", title, columns, sources, folded=not domain)

    def changes(self, gained: Sequence[Source], lost: Sequence[Source], note: str) -> Table:
        sources = [one for part in (gained, lost) for one in sorted(part, key=lambda s: -s.cited)]
        table = self._table("changes", "", (_PAGE, self._engine, _CITED, _RUNS, _ROLE), sources)
        change = Column("change", "Change", help="Its count is from the period that cites it.")

        def focus_at(at: int) -> Focus:
            # A date filter hides the period before.
            return {**sources[at].cited_runs, **({"all_days": "yes"} if at >= len(gained) else {})}

        return Table(
            table.name,
            "Pages gained and lost",
            (*table.columns[:2], change, *table.columns[2:]),
            {**table.data, "change": ["gained"] * len(gained) + ["lost"] * len(lost)},
            note,
            Link("runs", focus_at=focus_at),
        )

    def own(self, pages: Sequence[OwnPage]) -> Table:
        searched = any(one.retrieved is not None for one in pages)
        columns = (
            _PAGE,
            self._engine,
            count("cited", "Cited", "Answers that cite it."),
            count("retrieved", "Retrieved", "Answers whose search found it.", shown=searched),
            count(
                "passed_over",
                "Retrieved, not cited",
                "Answers whose search found it, and that do not cite it.",
                shown=searched,
            ),
        )
        rows = [
            {
                "page": one.page,
                "engine": one.sample.engine,
                **{
                    key: NOT_CAPTURED if (times := getattr(one, key)) is None else times
                    for key in ("cited", "retrieved", "passed_over")
                },
            }
            for one in pages
        ]

        def focus_at(at: int) -> Focus:
            return pages[at].cited_runs if pages[at].cited else pages[at].retrieved_runs

        note = "A row opens the answers that cite the page or, if none does, that retrieved it."
        return Table.of_rows(
            "own_pages",
            f"Pages of {self._target}",
            columns,
            rows,
            note=note if searched else "The runs carry no search results, so retrieval is unknown.",
            link=Link("runs", focus_at=focus_at),
        )

    def queries(self, samples: Sequence[Sample]) -> Table:
        found = [(one, *item) for one in samples for item in _queries(one).items()]
        found.sort(key=lambda item: (-item[2].total(), item[1]))
        columns = (
            Column("query", "Query"),
            self._engine,
            count("runs", "Answers", "Answers for which the engine searched this."),
            Column("top_prompts", "Prompts"),
            shown_if(Column("prompts", "Prompts", "list"), False),
        )

        def row(sample: Sample, query: str, prompts: Counter[str]) -> Row:
            ranked = sorted(prompts.items(), key=lambda item: (-item[1], item[0]))
            return {
                "query": query,
                "engine": sample.engine,
                "runs": prompts.total(),
                "top_prompts": _first_few(ranked),
                "prompts": _all_names(ranked),
            }

        return Table.of_rows(
            "queries",
            "What the engines searched for",
            columns,
            (row(*item) for item in found),
            note="The engines wrote these themselves. Case and spacing are ignored.",
            link=Link("runs", focus_at=lambda at: found[at][0].focus | {"query": found[at][1]}),
            folded=not found,
        )


def plain_text(text: str) -> str:
    return " ".join(text.lower().split())


def _queries(sample: Sample) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = {}
    asked = Counter([(one.run.queries, one.run.prompt) for one in sample.valid if one.run.queries])
    for (queries, prompt), times in asked.items():
        for query in set(map(plain_text, queries or ())) - {""}:
            found.setdefault(query, Counter())[prompt] += times
    return found


def why_none_is_missed(data: Dataset) -> Missing | None:
    if not data.study.target:
        return Missing("no target")
    return None if rivals_of(data) else Missing("no rivals")
