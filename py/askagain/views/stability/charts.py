"""The charts of stability: one cell in detail, or the spread over many."""

from collections.abc import Sequence

import numpy as np

from askagain.dataset.columns import Numbers
from askagain.dataset.events import outcomes
from askagain.dataset.facts import Facts
from askagain.model.chart import Chart, Point
from askagain.model.wording import rate, score, span
from askagain.views.common.histogram import histogram
from askagain.views.common.picked import picked
from askagain.views.common.run_pairs import item_lists
from askagain.views.registry import NOUNS
from askagain.views.stability.cells import MeasuredCell, by_engine
from askagain.words import say

_MOST_ITEMS = 20


def intervals_chart(one: MeasuredCell) -> Chart:
    run_level, points = one.summary.jaccard_interval, []
    for label, ends in (("Run-level interval", run_level), ("Pair bootstrap", one.bootstrap)):
        if ends and isinstance(mean := one.jaccard, float):
            text, first = span(*ends, "score"), ends is run_level
            points.append(Point(label, mean, *ends, text=text, emphasis=first, basis=one.basis))
    return Chart(
        "intervals",
        "How sure is the mean Jaccard?",
        "interval",
        tuple(points),
        label_title="95% interval",
        value_title="Mean Jaccard",
        unit="score",
        domain=(0, 1),
        note="Quote the run-level interval. The bootstrap is narrower only because it treats pairs "
        "as independent, though they share runs."
        if run_level
        else "Do not quote the bootstrap: with so few runs, it looks far surer than it is.",
    )


def _squares(one: MeasuredCell) -> dict[str, Numbers]:
    """The runs in each column of a heatmap, by the column's label."""
    n, size = len(one.rows), one.square
    starts = range(0, n, size)
    labels = [f"{start + 1}–{min(start + size, n)}" for start in starts]
    if size == 1:
        repeats = [coded.run.run for coded in one.facts.coded(one.rows)]
        choices = repeats, one.labels, [str(start + 1) for start in starts]
        labels = next(choice for choice in choices if len(set(choice)) == n)
    return {label: one.rows[at : at + size] for label, at in zip(labels, starts, strict=True)}


def _grouping_note(one: MeasuredCell) -> str:
    return say("stability.grouped", runs=one.square) if one.square > 1 else ""


def grid_chart(one: MeasuredCell) -> Chart:
    squares = [(label, rows, picked(one.facts, [rows])) for label, rows in _squares(one).items()]
    points = []
    for item in one.items[:_MOST_ITEMS]:
        event = one.event(item)
        yes, known, _ = outcomes(one.facts, event)
        for label, rows, runs in squares:
            hits, total = int(yes[rows].sum()), int(known[rows].sum())
            text = rate(hits, total) if one.square > 1 and total else "✓" * hits
            share, basis = (hits / total, runs._replace(event=event)) if total else (None, None)
            points.append(Point(label, share, group=item, text=text, basis=basis))
    more = len(one.items[_MOST_ITEMS:])
    noun, rarer = NOUNS[one.settings.items], say("stability.rarer", more=more) if more else ""
    return Chart(
        "grid",
        f"Which run had which {noun}",
        "heatmap",
        tuple(points),
        label_title="Run",
        value_title="Present",
        group_title=noun.title(),
        note=f"{_grouping_note(one)} {rarer}".strip(),
    )


def pair_heatmap(one: MeasuredCell) -> Chart:
    squares = _squares(one).items()
    points = [
        Point(across, None, group=down)
        if mean is None
        else Point(across, mean, group=down, text=score(mean, 2), basis=basis)
        for (down, ours), means in zip(squares, one.summary.binned, strict=False)
        for (across, theirs), mean in zip(squares, means, strict=True)
        for basis in [picked(one.facts, _runs_paired(one, ours, theirs))]
    ]
    return Chart(
        "pair_heatmap",
        "How alike each two runs are",
        "heatmap",
        tuple(points if one.pairs else ()),
        label_title="Run",
        value_title="Jaccard",
        unit="score",
        group_title="Other run",
        note=_grouping_note(one),
    )


def _runs_paired(one: MeasuredCell, ours: Numbers, theirs: Numbers) -> list[Numbers]:
    """The runs behind a square, without empty runs whose pairs there were all skipped."""
    if not one.summary.skipped:
        return [ours, theirs]
    sizes = item_lists(one.facts, one.settings.items).sizes
    return [a if sizes[b].any() else a[sizes[a] > 0] for a, b in ((ours, theirs), (theirs, ours))]


def spread_chart(facts: Facts, paired: Sequence[MeasuredCell]) -> Chart:
    engines = by_engine(paired)
    means = [(e, [c.total / c.pairs for c in own]) for e, own in engines.items()]

    def rows_of(engine: str, places: Numbers) -> Numbers:
        return np.concatenate([engines[engine][at].rows for at in places])

    return Chart(
        "spread",
        "How stability varies from prompt to prompt",
        "bars",
        histogram(facts, means, 10, rows_of=rows_of),
        label_title="Mean Jaccard",
        value_title="Prompts",
        unit="count",
        panel_title="Engine",
    )
