"""One run of each of two engines on one prompt, with every measure of that pair."""

from bisect import bisect_right
from itertools import accumulate

from askagain.dataset.cells import Dataset
from askagain.model.ordering import natural
from askagain.model.problem import Problem, refuse
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Notice, Result
from askagain.model.wording import listing
from askagain.views.agreement import two_lists
from askagain.views.agreement.explanations import LIMITS, how_measured, run_method, unordered_reason
from askagain.views.agreement.pairing import ComparedRun, Stretch, comparisons, sides_of
from askagain.views.common.columns import run_label
from askagain.views.registry import SIDE_BY_SIDE

_NO_PAIR = Problem(
    "These two engines have no runs to pair on this prompt.",
    "Choose a row of the table of prompts under Agreement, or clear a filter.",
    severity="warning",
    code="needs",
)


def side_by_side(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    settings = data.study.settings
    parts = _parts(data, focus)
    starts = list(accumulate((part.pairs for part in parts), initial=0))
    index = _index(focus.get("pair") or "0", starts[-1])
    method = {**run_method(settings), "pairings": starts[-1], "pair": index}
    if not parts:
        return Result(SIDE_BY_SIDE.name, SIDE_BY_SIDE.question, method=method, needs=_NO_PAIR)
    at = bisect_right(starts, index) - 1
    ours, theirs = parts[at]
    first, second = divmod(index - starts[at], len(theirs.answers))
    a, b = ours.answers[first], theirs.answers[second]
    if a.run.engine != focus["engine_a"]:
        a, b = b, a
    lists = [_named(a.without(b.unknown)), _named(b.without(a.unknown))]
    row = two_lists.compare(lists[0], lists[1], settings)
    ranked, tables = two_lists.is_ranked(row), two_lists.pair_tables([row], settings)
    notices = [] if ranked else [Notice(unordered_reason(settings))]
    if dropped := b.unknown.intersection(a.items) | a.unknown.intersection(b.items):
        names = listing(sorted(dropped, key=natural))
        notices.append(Notice(f"Left out, because the other run could not observe it: {names}."))
    prompt = ours.cell.prompt_text or ours.cell.prompt
    return Result(
        SIDE_BY_SIDE.name,
        f"What did the two engines list for “{prompt}”?" if prompt else SIDE_BY_SIDE.question,
        two_lists.pair_summary(row, settings),
        two_lists.pair_figures(tables),
        (*notices, two_lists.lists_chart(lists, settings), *tables),
        method,
        how_measured(settings, ranked=ranked),
        ("This is one pair of runs. Asked again, either engine may list other names.", *LIMITS),
    )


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
