"""Agreement per prompt and per pair of engines, as tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TypeVar

from askagain.dataset.cells import Dataset
from askagain.model.ordering import natural
from askagain.model.table import Column, Lazy, Link, Row, Table, Value
from askagain.views.agreement.engines import EnginePair
from askagain.views.agreement.measures import ALL_MEASURES, MEASURE_OF, RANK_MEASURES
from askagain.views.agreement.pairing import Comparison, Side
from askagain.views.agreement.scores import Scores
from askagain.views.common.columns import (
    ENGINE,
    PROMPT_TEXT,
    PROMPT_WITH_TEXT,
    count,
    estimate,
    runs_link,
    shown_if,
)
from askagain.views.registry import NOUNS

_Subject = TypeVar("_Subject")
Measures = Mapping[str, Column]

_PAIRS = count("pairs", "Pairs", "Pairs of valid runs that were compared.")
_ENGINE_A = Column("engine_a", "Engine")
_ENGINE_B = Column("engine_b", "Other engine")
_ENGINES = Column("engines", "Engines")
_SIDE_BY_SIDE = Link("side_by_side", ("prompt", "engine_a", "engine_b"))
_BOTH_ENGINES = runs_link("engine_a", "engine_b")
_RANK_SCREEN = tuple(one.key for one in RANK_MEASURES)
_PAIR_COUNTS = {one.key: one.pair_count for one in ALL_MEASURES if one.pair_count}


def _column(
    subjects: Sequence[_Subject], value: Callable[[_Subject], Value], *, ready: bool
) -> Sequence[Value]:
    """Values that are not `ready` wait until their row is read."""
    return Lazy(len(subjects), cache(lambda at: value(subjects[at])), sortable=ready)


def _showing(columns: Iterable[Column], keys: Sequence[str]) -> tuple[Column, ...]:
    return tuple(shown_if(column, column.key in keys) for column in columns)


def _excerpt(table: Table, keys: Sequence[str], name: str, title: str, note: str) -> Table:
    """Some columns of a wide table, with the bounds that they print and the keys that it links."""
    known = {column.key: column for column in table.columns}
    hidden = [end for key in keys for end in known[key].interval or ()]
    hidden += [key for key in (table.link.keys if table.link else ()) if key not in keys]
    columns = _showing([replace(known[key], caption=None) for key in (*keys, *hidden)], keys)
    data = {column.key: table.data[column.key] for column in columns}
    return Table(name, title, columns, data, note, table.link)


def prompts_table(
    scores: Scores, measures: Measures, ready: Sequence[str], source: Dataset
) -> Table:
    """`ready` names the measures that are cheap to sort by."""
    rows = [one for one in scores.comparisons if one.engine_a != one.engine_b]

    def pairs(key: str, one: Comparison) -> int:
        return scores.tally(one, key).pairs

    data: dict[str, Sequence[Value]] = {
        "prompt": [one.prompt for one in rows],
        "prompt_text": [source.text_of(one.stretches[-1].a.cell) for one in rows],
        "engine_a": [one.engine_a for one in rows],
        "engine_b": [one.engine_b for one in rows],
        "periods": [len(one.stretches) for one in rows],
        "pairs": [pairs("jaccard", one) for one in rows],
    }
    for key in measures:
        data[key] = _column(rows, partial(scores.mean, key=key), ready=key in ready)
    for key, column in _PAIR_COUNTS.items():
        data[column.key] = _column(rows, partial(pairs, key), ready=key in ready)
    periods = count("periods", "Periods", "Stretches between version boundaries that had pairs.")
    columns = _showing(
        [
            PROMPT_WITH_TEXT,
            PROMPT_TEXT,
            _ENGINE_A,
            _ENGINE_B,
            periods,
            _PAIRS,
            *measures.values(),
            *_PAIR_COUNTS.values(),
        ],
        ("prompt", "engine_a", "engine_b", "pairs", "exact_agreement", "jaccard", "overlap"),
    )
    note = "Means over each prompt's pairs of runs. Open a row to see two lists side by side."
    return Table("prompts", "Each prompt", columns, data, note, _SIDE_BY_SIDE)


def _labelled(table: Table) -> Table:
    """Both engines in one more column, which leaves room on screen for the rank measures."""
    names = zip(table.data["engine_a"], table.data["engine_b"], strict=True)
    labels = [f"{a} with itself" if a == b else f"{a} and {b}" for a, b in names]
    return replace(
        table, columns=(*table.columns, _ENGINES), data={**table.data, "engines": labels}
    )


def prompt_ranks_table(prompts: Table) -> Table:
    keys = ("prompt", "engines", *_RANK_SCREEN, "jaccard")
    note = "Means over the pairs in which both lists have an order."
    table = _excerpt(_labelled(prompts), keys, "prompt_ranks", "Order, prompt by prompt", note)
    return replace(table, folded=True)


def engines_table(pairs: Sequence[EnginePair], measures: Measures, ready: Sequence[str]) -> Table:
    def pairs_of(key: str, pair: EnginePair) -> int:
        return pair.pairs(key)

    gaps = [pair.gap_row() for pair in pairs]
    data: dict[str, Sequence[Value]] = {
        "engine_a": [pair.a for pair in pairs],
        "engine_b": [pair.b for pair in pairs],
        "prompts": [len(pair.tallies("jaccard")) for pair in pairs],
        "pairs": [pair.pairs("jaccard") for pair in pairs],
        "pooled_jaccard": [pair.mean("jaccard", "pairs") for pair in pairs],
        "gap_measure": [pair.measure for pair in pairs],
    }
    for key in measures:
        mean = partial(EnginePair.mean, key=key, aggregation="prompts" if key == "jaccard" else "")
        data[key] = _column(pairs, mean, ready=key in ready)
    for key, column in _PAIR_COUNTS.items():
        data[column.key] = _column(pairs, partial(pairs_of, key), ready=key in ready)
    data |= {column.key: [row[column.key] for row in gaps] for column in _GAP_COLUMNS}
    columns = _showing(
        [
            _ENGINE_A,
            _ENGINE_B,
            _PROMPTS,
            _PAIRS,
            *_JACCARDS,
            *(column for key, column in measures.items() if key != "jaccard"),
            *_PAIR_COUNTS.values(),
            Column("gap_measure", "Measure of the gap"),
            *_GAP_COLUMNS,
        ],
        ("engine_a", "engine_b", "prompts", "pairs", "jaccard", "pooled_jaccard", "overlap"),
    )
    note = "A row with one engine twice is that engine's agreement with itself."
    return Table("engines", "Each two engines", columns, data, note, _BOTH_ENGINES)


_PROMPTS = count("prompts", "Prompts", "Unique prompts with at least one pair of runs.")
_JACCARDS = (
    Column("jaccard", "Mean Jaccard", "score", "Each prompt counts once.", public=True),
    Column("pooled_jaccard", "Pooled Jaccard", "score", "Each pair counts once.", public=True),
)
_GAP_COLUMNS = (
    count("gap_prompts", "Repeated prompts", "Prompts that both engines answered at least twice."),
    Column("self_a", "First with itself", "score", public=True),
    Column("self_b", "Other with itself", "score", public=True),
    Column("between", "With each other", "score", "On the same prompts.", public=True),
    *estimate(
        "gap",
        "Gap",
        "score",
        "The engines' mean agreement with themselves, less their agreement with each other. "
        "Under it is the 95% interval over prompts.",
    ),
)


def gaps_table(engines: Table, label: str) -> Table:
    keys = ("engine_a", "engine_b", "gap_prompts", "self_a", "self_b", "between", "gap")
    note = f"{label}, on the prompts that both engines answered at least twice. "
    note += "Engines without such a prompt have no gap."
    table = _excerpt(engines, keys, "gaps", "The gap between each two engines", note)
    kept = [at for at, prompts in enumerate(table.data["gap_prompts"]) if prompts]
    data = {key: [values[at] for at in kept] for key, values in table.data.items()}
    return replace(table, data=data)


def engine_ranks_table(engines: Table, ready: Sequence[str]) -> Table:
    shown = [key for key in _RANK_SCREEN if key in ready]
    note = "Over the pairs in which both lists have an order."
    if len(shown) < len(_RANK_SCREEN):
        note += " In a study this large, only the chosen measure shows here. Exports hold them all."
    keys = ("engines", *shown, "jaccard")
    return _excerpt(_labelled(engines), keys, "engine_ranks", "Order, engine by engine", note)


def ready_with(measure: str) -> tuple[str, ...]:
    """The measures that come at no further cost once this one is worked out."""
    batch = MEASURE_OF[measure].batch
    return tuple(one.key for one in ALL_MEASURES if not one.ranked or one.batch is batch)


def overall_table(everything: EnginePair) -> Table:
    compared = [
        one for one in everything.comparisons if everything.scores.tally(one, "jaccard").pairs
    ]
    row: Row = {
        "prompts": len({one.prompt for one in compared}),
        "comparisons": len(compared),
        "pairs": everything.pairs("jaccard"),
        "jaccard": everything.mean("jaccard", "prompts"),
        "pooled_jaccard": everything.mean("jaccard", "pairs"),
    }
    columns = (
        _PROMPTS,
        count("comparisons", "Comparisons", "One prompt on two different engines."),
        _PAIRS,
        replace(_JACCARDS[0], help="Each comparison counts once."),
        _JACCARDS[1],
    )
    title = "All pairs of different engines together"
    return Table.of_rows("overall", title, columns, [row], link=runs_link(), folded=True)


def list_lengths(sides: Sequence[Side]) -> dict[str, Counter[int]]:
    lengths: dict[str, list[int]] = {}
    for side in sides:
        lengths.setdefault(side.cell.engine, []).extend([len(one.items) for one in side.answers])
    return {engine: Counter(lengths[engine]) for engine in sorted(lengths, key=natural)}


def lengths_table(lengths: Mapping[str, Counter[int]], items: str) -> Table:
    from statistics import median

    rows: list[Row] = []
    for engine, counts in lengths.items():
        ordered = sorted(counts.elements())
        runs = len(ordered)
        rows.append(
            {
                "engine": engine,
                "runs": runs,
                "empty": counts[0],
                "shortest": ordered[0],
                "median": float(median(ordered)),
                "mean": sum(ordered) / runs,
                "longest": ordered[-1],
            }
        )
    columns = (
        ENGINE,
        count("runs", "Valid runs"),
        count("empty", "Empty lists"),
        count("shortest", "Shortest"),
        Column("median", "Median", "number", public=True),
        Column("mean", "Mean", "number", public=True),
        count("longest", "Longest"),
    )
    title = f"How many {NOUNS[items]}s each engine lists"
    return Table.of_rows("lengths", title, columns, rows, link=runs_link("engine"), folded=True)
