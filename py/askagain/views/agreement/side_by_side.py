"""One run of each of two engines on one prompt, with every measure of that pair."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate

from askagain.dataset.cells import Dataset
from askagain.metrics.sets import jaccard
from askagain.model.ordering import natural
from askagain.model.problem import refuse
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Notice, Result
from askagain.model.table import Column, Lazy, Link, Table, Value
from askagain.model.wording import listing
from askagain.views.agreement import two_lists
from askagain.views.agreement.explanations import LIMITS, how_measured, run_method, unordered_reason
from askagain.views.agreement.pairing import ComparedRun, Stretch, comparisons, sides_of
from askagain.views.common.columns import run_label
from askagain.views.common.needs import lacking
from askagain.views.registry import SIDE_BY_SIDE

_MOST_SORTED = 50_000
_NO_PAIR = lacking(
    "These two engines have no runs to pair on this prompt.",
    "Choose a row of the table of prompts under Agreement, or clear a filter.",
)


def side_by_side(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    settings = data.study.settings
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
        return (a, b) if a.run.engine == focus["engine_a"] else (b, a)

    a, b = pairing(index)
    lists = [_named(a.without(b.unknown)), _named(b.without(a.unknown))]
    row = two_lists.compare(lists[0], lists[1], settings)
    ranked, tables = two_lists.is_ranked(row), two_lists.pair_tables([row], settings)
    notices = [] if ranked else [Notice(unordered_reason(settings))]
    if dropped := b.unknown.intersection(a.items) | a.unknown.intersection(b.items):
        names = listing(sorted(dropped, key=natural))
        notices.append(Notice(f"Left out, because the other run could not observe it: {names}."))
    prompt = a.run.prompt_text or a.run.prompt
    return Result(
        SIDE_BY_SIDE.name,
        f"What did the two engines list for “{prompt}”?" if prompt else SIDE_BY_SIDE.question,
        two_lists.pair_summary(row, settings),
        two_lists.pair_figures(tables),
        (
            *notices,
            two_lists.lists_chart(lists, settings),
            *tables,
            *_pairings(pairing, starts[-1], focus),
        ),
        method,
        how_measured(settings, ranked=ranked),
        ("This is one pair of runs. Asked again, either engine may list other names.", *LIMITS),
    )


def _pairings(
    pairing: Callable[[int], tuple[ComparedRun, ComparedRun]], total: int, focus: Focus
) -> list[Table]:
    """Every pair of runs, to search by day or to sort by likeness."""
    if total < 2:
        return []

    def likeness(at: int) -> float:
        a, b = pairing(at)
        return jaccard(a.without(b.unknown).items, b.without(a.unknown).items)

    def label(side: int, at: int) -> str:
        answer = pairing(at)[side]
        return run_label(answer.run, answer.day)

    values: dict[str, Callable[[int], Value]] = {
        "run_a": partial(label, 0),
        "run_b": partial(label, 1),
        "jaccard": likeness,
    }
    columns = (
        *(Column(f"run_{side}", f"Run on {focus[f'engine_{side}']}") for side in "ab"),
        Column("jaccard", "Jaccard", "score"),
    )
    data = {key: Lazy(total, at, sortable=total <= _MOST_SORTED) for key, at in values.items()}
    link = Link(SIDE_BY_SIDE.name, focus_at=lambda at: {**focus, "pair": str(at)})
    title = "Choose another pairing"
    return [Table("pairings", title, columns, data, link=link, folded=True, on_request=True)]


def _parts(data: Dataset, focus: Focus) -> list[Stretch]:
    engines = {focus.get("engine_a"), focus.get("engine_b")}
    cells = [c for c in data.cells if c.prompt == focus.get("prompt", "") and c.engine in engines]
    return [
        part
        for found in comparisons(sides_of(cells, data.study), data)
        for stretch in found[0].stretches
        for part in stretch.matched(data.study.settings)
    ]


def _index(text: str, pairings: int) -> int:
    if not (text.isdecimal() and len(text) < 16):
        raise refuse(f"“{text}” is not a pair's number.", "Count from 0.", field="pair")
    # A change of filter can leave fewer pairs than the page last knew of.
    return min(int(text), max(0, pairings - 1))


def _named(answer: ComparedRun) -> two_lists.Named:
    label = run_label(answer.run, answer.day)
    name = f"{answer.run.engine}, {'run ' if label[:1].isdigit() else ''}{label}"
    return two_lists.Named(name, answer.items, answer.ranking)
