"""One run of each of two engines on one prompt, with every measure of that pair."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.metrics.sets import jaccard
from askagain.model.ordering import natural
from askagain.model.problem import refuse
from askagain.model.progress import Progress, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.table import Column, Link, Table
from askagain.views.agreement.notes import no_order
from askagain.views.agreement.pairing import ComparedRun, SidePair, matchups, sides_of
from askagain.views.common import two_lists
from askagain.views.common.columns import run_label
from askagain.views.common.measure_guide import LIMITS, how_measured, run_method
from askagain.views.common.needs import lacking
from askagain.views.common.picked import picked
from askagain.views.registry import SIDE_BY_SIDE
from askagain.words import say

_MOST_SORTED = 50_000
_NO_PAIR = lacking(
    "These two engines have no runs to pair on this prompt.",
    "Choose a row of the table of prompts under Agreement, or clear a filter.",
)


def side_by_side(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    facts, settings = data.facts, data.study.settings
    parts = _parts(data, focus)
    starts = list(accumulate((part.pairs for part in parts), initial=0))
    index = _index(focus.get("pair") or "0", starts[-1])
    method = {**run_method(settings), "pairings": starts[-1], "pair": index}
    if not parts:
        return Result(SIDE_BY_SIDE.name, SIDE_BY_SIDE.question, method=method, needs=_NO_PAIR)

    def pairing(index: int) -> tuple[ComparedRun, ComparedRun]:
        at = bisect_right(starts, index) - 1
        ours, theirs = parts[at]
        first, second = divmod(index - starts[at], len(theirs.answers))
        a, b = ours.answers[first], theirs.answers[second]
        return (a, b) if ours.cell.engine == focus["engine_a"] else (b, a)

    a, b = pairing(index)
    lists = [_named(facts, a.without(b.unknown)), _named(facts, b.without(a.unknown))]
    row, basis = two_lists.compare(lists[0], lists[1], settings), picked(facts, [[a.row, b.row]])
    ranked, tables = two_lists.is_ranked(row), two_lists.pair_tables([row], settings)
    notes = [] if ranked else [no_order(settings)]
    if dropped := b.unknown.intersection(a.items) | a.unknown.intersection(b.items):
        notes.append(Finding("agreement.dropped", {"names": sorted(dropped, key=natural)}))
    others = [_pairings(facts, pairing, starts[-1], focus)] if starts[-1] > 1 else []
    cell = parts[bisect_right(starts, index) - 1].a.cell
    return Result(
        SIDE_BY_SIDE.name,
        say("agreement.title", prompt=facts.texts[cell] or cell.prompt),
        two_lists.pair_summary(row, settings, basis),
        two_lists.pair_figures(tables[0], basis),
        (*notes, two_lists.lists_chart(lists, settings), *tables, *others),
        method,
        how_measured(settings, ranked=ranked),
        ("This is one pair of runs. Asked again, either engine may list other names.", *LIMITS),
    )


def _pairings(
    facts: Facts,
    pairing: Callable[[int], tuple[ComparedRun, ComparedRun]],
    total: int,
    focus: Focus,
) -> Table:
    """Every pair of runs, to search by day or to sort by Jaccard."""

    def likeness(at: int) -> float:
        a, b = pairing(at)
        return jaccard(a.without(b.unknown).items, b.without(a.unknown).items)

    def run(side: int, key: str, engine: str) -> Column:
        return Column(key, f"Run on {engine}", value=lambda at: _label(facts, pairing(at)[side]))

    def same(key: str) -> Column:
        return Column(key, key, shown=False, value=lambda _: focus.get(key, ""))

    linked = [*map(same, ("prompt", "engine_a", "engine_b"))]
    linked.append(Column("pair", "Pair", shown=False, value=str))
    columns = (
        run(0, "run_a", focus["engine_a"]),
        run(1, "run_b", focus["engine_b"]),
        Column("jaccard", "Jaccard", "score", value=likeness),
        *linked,
    )
    listed = [replace(one, sortable=total <= _MOST_SORTED) for one in columns]
    link = Link(SIDE_BY_SIDE.name, tuple(column.key for column in linked))
    title = "Choose another pairing"
    return Table.of_rows(
        "pairings", title, listed, range(total), link=link, folded=True, on_request=True
    )


def _parts(data: Dataset, focus: Focus) -> list[SidePair]:
    prompt, engines = focus.get("prompt", ""), {focus.get("engine_a"), focus.get("engine_b")}
    sides = sides_of(data, lambda cell: cell.prompt == prompt and cell.engine in engines)
    return [
        part
        for found in matchups(data, sides)
        for between in found[:1]
        for side_pair in between.side_pairs
        for part in side_pair.matched(data.study.settings)
    ]


def _index(text: str, pairings: int) -> int:
    if not (text.isdecimal() and len(text) < 16):
        raise refuse(f"“{text}” is not a pair's number.", "Count from 0.", field="pair")
    # A change of filter can leave fewer pairs than the page last knew of.
    return min(int(text), max(0, pairings - 1))


def _label(facts: Facts, answer: ComparedRun) -> str:
    return run_label(facts.runs[answer.row].run, facts.days[answer.row])


def _named(facts: Facts, answer: ComparedRun) -> two_lists.NamedList:
    label = _label(facts, answer)
    name = f"{facts.runs[answer.row].run.engine}, {'run ' if label[:1].isdigit() else ''}{label}"
    return two_lists.NamedList(name, answer.items, answer.ranking)
