"""Agreement per prompt and per pair of engines, as tables. A row is an `EnginePair`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean

from askagain.model.table import Column, Link, Table, Value
from askagain.views.agreement.engines import EnginePair
from askagain.views.common.columns import PROMPT, PROMPT_TEXT, count, estimate, shown_if, valued
from askagain.views.common.measures import ALL_MEASURES, RANK_MEASURES
from askagain.views.registry import SIDE_BY_SIDE

_ENGINES = (
    Column("engine_a", "Engine", value=lambda pair: pair.a),
    Column("engine_b", "Other engine", value=lambda pair: pair.b),
)
_BOTH = Column("engines", "Engines", value=lambda pair: pair.label)
_PROMPT = valued(PROMPT, lambda pair: pair.matchups[0].prompt)
_PROMPTS = count(
    "prompts",
    "Prompts",
    "Unique prompts with at least one pair of runs.",
    value=lambda pair: len({one.prompt for one in pair.tallies("jaccard")}),
)
_PAIRS = count("pairs", "Pairs", "Pairs of valid runs that were compared.", value=EnginePair.pairs)
_PAIR_COUNTS = {
    one.key: valued(one.pair_count, partial(EnginePair.pairs, key=one.key))
    for one in ALL_MEASURES
    if one.pair_count
}
_SIDE_BY_SIDE = Link(SIDE_BY_SIDE.name, ("prompt", "engine_a", "engine_b"))
_RANKS = tuple(one.key for one in RANK_MEASURES)


def _mean(column: Column, key: str, aggregation: str = "") -> Column:
    value = partial(EnginePair.mean, key=key, aggregation=aggregation)
    return replace(column, value=value, opens=partial(EnginePair.basis, key=key))


def _jaccard(key: str, label: str, about: str, aggregation: str) -> Column:
    return _mean(Column(key, label, "score", about, public=True), "jaccard", aggregation)


_MEAN = _jaccard("jaccard", "Mean Jaccard", "Each prompt counts once.", "prompts")
_POOLED = _jaccard("pooled_jaccard", "Pooled Jaccard", "Each pair counts once.", "pairs")


def _gap_columns() -> list[Column]:
    def mean(column: Column, parts: slice) -> Column:
        def value(pair: EnginePair) -> Value:
            found = [getattr(prompt, column.key) for prompt in pair.gaps]
            return fmean(found) if found else pair.why_no_gap

        return replace(column, value=value, opens=lambda pair: pair.gap_basis(parts))

    about = (
        "The engines' mean agreement with themselves, less their agreement with each other. "
        "Under it is the 95% interval over prompts."
    )
    gap, low, high = estimate("gap", "Gap", "score", about)
    repeated, alike = "Prompts that both engines answered at least twice.", "On the same prompts."
    return [
        count("gap_prompts", "Repeated prompts", repeated, value=lambda pair: len(pair.gaps)),
        mean(Column("self_a", "First with itself", "score", public=True), slice(0, 1)),
        mean(Column("self_b", "Other with itself", "score", public=True), slice(1, 2)),
        mean(Column("between", "With each other", "score", alike, public=True), slice(2, 3)),
        mean(gap, slice(None)),
        valued(low, lambda pair: pair.interval.low if pair.interval else pair.why_no_gap),
        valued(high, lambda pair: pair.interval.high if pair.interval else pair.why_no_gap),
    ]


def _hidden(columns: Iterable[Column]) -> list[Column]:
    return [shown_if(column, False) for column in columns]


class MeasureTables:
    """A measure that is not in `ready` is computed when its row is read, and is not sortable."""

    def __init__(self, measures: Mapping[str, Column], ready: Sequence[str]) -> None:
        self._measures = {key: _mean(column, key) for key, column in measures.items()}
        self._ready = ready
        self._waiting = {key for key in measures if key not in ready}
        self._waiting |= {column.key for key, column in _PAIR_COUNTS.items() if key not in ready}

    def _table(
        self,
        name: str,
        title: str,
        columns: Sequence[Column],
        rows: Sequence[EnginePair],
        note: str,
    ) -> Table:
        listed = [replace(one, sortable=one.key not in self._waiting) for one in columns]
        link = _SIDE_BY_SIDE if any(one.key == "prompt" for one in columns) else None
        return Table.of_rows(name, title, listed, rows, note=note, link=link)

    def _every(self, *shown: str) -> list[Column]:
        measures = [shown_if(column, key in shown) for key, column in self._measures.items()]
        return [*measures, *_PAIR_COUNTS.values()]

    def _with_bounds(self, keys: Iterable[str]) -> list[Column]:
        own = [(key, *(self._measures[key].interval or ())) for key in keys]
        return [self._measures[key] for keys in own for key in keys]

    def prompts(self, rows: Sequence[EnginePair]) -> Table:
        columns = [
            replace(_PROMPT, caption="prompt_text"),
            valued(PROMPT_TEXT, lambda pair: pair.scores.facts.texts[pair.side_pairs[-1].a.cell]),
            *_ENGINES,
            _PAIRS,
            *self._every("exact_agreement", "jaccard", "overlap"),
        ]
        note = "Means over each prompt's pairs of runs. Open a row to see two lists side by side."
        return self._table("prompts", "Each prompt", columns, rows, note)

    def prompt_ranks(self, rows: Sequence[EnginePair]) -> Table:
        columns = [_PROMPT, _BOTH, *self._with_bounds([*_RANKS, "jaccard"]), *_hidden(_ENGINES)]
        note = "Means over the pairs in which both lists have an order."
        table = self._table("prompt_ranks", "Order, prompt by prompt", columns, rows, note)
        return replace(table, folded=True)

    def engines(self, pairs: Sequence[EnginePair]) -> Table:
        columns = [
            *_ENGINES,
            _PROMPTS,
            _PAIRS,
            _MEAN,
            _POOLED,
            *(column for column in self._every("overlap") if column.key != "jaccard"),
            Column("gap_measure", "Measure of the gap", shown=False, value=lambda p: p.measure),
            *_hidden(_gap_columns()),
        ]
        note = "A row with one engine twice is that engine's agreement with itself."
        return self._table("engines", "Each two engines", columns, pairs, note)

    def engine_ranks(self, pairs: Sequence[EnginePair]) -> Table:
        keys = [key for key in _RANKS if key in self._ready]
        note = "Over the pairs in which both lists have an order."
        if self._waiting:
            note += " In a study this large, only the chosen measure shows. Exports hold them all."
        columns = [_BOTH, *self._with_bounds(keys), _MEAN]
        return self._table("engine_ranks", "Order, engine by engine", columns, pairs, note)


def gaps_table(pairs: Sequence[EnginePair], label: str) -> Table:
    note = (
        f"{label}, on the prompts that both engines answered at least twice. "
        "Engines without such a prompt have no gap."
    )
    columns, rows = [*_ENGINES, *_gap_columns()], [pair for pair in pairs if pair.gaps]
    return Table.of_rows("gaps", "The gap between each two engines", columns, rows, note=note)


def overall_table(everything: EnginePair) -> Table:
    about = "One prompt on two different engines."
    columns = (
        _PROMPTS,
        count("comparisons", "Comparisons", about, value=lambda pair: len(pair.tallies("jaccard"))),
        _PAIRS,
        replace(_MEAN, help="Each comparison counts once."),
        _POOLED,
    )
    title = "All pairs of different engines together"
    return Table.of_rows("overall", title, columns, [everything], folded=True)
