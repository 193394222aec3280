"""The pictures of stability: one cell in detail, or the spread over many."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from askagain.model.chart import Chart, Point
from askagain.model.run import Run
from askagain.model.wording import counted, rate, score, span
from askagain.views.common.histogram import histogram
from askagain.views.registry import NOUNS
from askagain.views.stability.cells import MeasuredCell

# More than this and the squares of a grid can no longer be told apart.
_MOST_COLUMNS = 20
_MOST_ITEMS = 20
_GROUPS_OF_RUNS = 10


def _runs_in(one: MeasuredCell, size: int, *squares: int) -> Callable[[], list[Run]]:
    return lambda: [c.run for at in set(squares) for c in one.runs[at * size : (at + 1) * size]]


def intervals_chart(one: MeasuredCell) -> Chart:
    mean = one.summary.jaccard_sum / one.summary.pairs
    ends = {"Run-level interval": one.summary.jaccard_interval, "Pair bootstrap": one.bootstrap}
    members = _runs_in(one, len(one.runs), 0)
    points = [
        Point(
            label,
            mean,
            low,
            high,
            text=span(low, high, "score"),
            emphasis=not place,
            members=members,
        )
        for place, (label, (low, high)) in enumerate(
            (label, pair or (None, None)) for label, pair in ends.items()
        )
        if isinstance(low, float) and isinstance(high, float)
    ]
    note = (
        "Quote the run-level interval. The bootstrap is narrower only because it treats pairs as "
        "independent, though they share runs."
    )
    if not any(point.emphasis for point in points):
        note = "Do not quote the bootstrap: with so few runs, it looks far surer than it is."
    return Chart(
        "intervals",
        "How sure is the mean Jaccard?",
        "interval",
        tuple(points),
        label_title="95% interval",
        value_title="Mean Jaccard",
        unit="score",
        domain=(0, 1),
        note=note,
    )


def for_drawing(one: MeasuredCell) -> MeasuredCell:
    n = len(one.runs)
    return replace(one, bin_size=math.ceil(n / _GROUPS_OF_RUNS) if n > _MOST_COLUMNS else 1)


def _groups(one: MeasuredCell) -> tuple[int, list[str]]:
    """How many runs share a square, and each square's label."""
    n, size = len(one.runs), one.bin_size
    if size > 1:
        return size, [f"{start + 1}–{min(start + size, n)}" for start in range(0, n, size)]
    for labels in ([c.run.run for c in one.runs], one.labels):
        if len(set(labels)) == n:
            return 1, labels
    return 1, [str(place + 1) for place in range(n)]


def _grouping_note(size: int) -> str:
    return f"Each square averages {size} runs, in time order. " if size > 1 else ""


def grid_chart(one: MeasuredCell) -> Chart:
    size, labels = _groups(one)
    noun = NOUNS[one.settings.items]
    items = [item for item, _, _ in one.coverage[:_MOST_ITEMS]]
    groups = [one.sets[start : start + size] for start in range(0, len(one.sets), size)]
    counts = [Counter(item for found in group for item in found) for group in groups]
    points = [
        Point(
            label,
            present[item] / len(group),
            group=item,
            text=rate(present[item], len(group)) if size > 1 else "✓" * present[item],
            runs={"brand": item, "items": one.settings.items},
            members=_runs_in(one, size, at),
        )
        for item in items
        for at, (label, group, present) in enumerate(zip(labels, groups, counts, strict=True))
    ]
    more = len(one.coverage) - len(items)
    note = _grouping_note(size)
    note += f"{counted(more, 'rarer ' + noun)} can be found in the coverage table." if more else ""
    title = f"Which run had which {noun}"
    return Chart(
        "grid",
        title,
        "heatmap",
        tuple(points),
        label_title="Run",
        value_title="Present",
        unit="share",
        group_title=noun.title(),
        note=note,
    )


def pair_heatmap(one: MeasuredCell) -> Chart:
    size, labels = _groups(one)
    points = [
        Point(
            across,
            value,
            group=down,
            text="" if value is None else score(value, 2),
            members=_runs_in(one, size, row, at),
        )
        for row, (down, values) in enumerate(zip(labels, one.summary.binned, strict=True))
        for at, (across, value) in enumerate(zip(labels, values, strict=True))
    ]
    return Chart(
        "pair_heatmap",
        "How alike each two runs are",
        "heatmap",
        tuple(points),
        label_title="Run",
        value_title="Jaccard",
        unit="score",
        group_title="Other run",
        note=_grouping_note(size).strip(),
    )


def spread_chart(measured: Sequence[MeasuredCell]) -> Chart:
    paired: dict[str, list[MeasuredCell]] = {}
    for one in measured:
        if one.summary.pairs:
            paired.setdefault(one.cell.engine, []).append(one)
    means = [
        (engine, [one.summary.jaccard_sum / one.summary.pairs for one in paired[engine]])
        for engine in sorted(paired)
    ]
    return Chart(
        "spread",
        "How stability varies from prompt to prompt",
        "bars",
        histogram(means, 10, runs_of=lambda engine, at: [c.run for c in paired[engine][at].runs]),
        label_title="Mean Jaccard",
        value_title="Cells",
        unit="count",
        panel_title="Engine",
    )
