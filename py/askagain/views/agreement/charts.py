"""The charts of agreement between engines."""

from collections.abc import Sequence

from askagain.dataset.columns import Numbers
from askagain.model.chart import Chart, Point, Rule
from askagain.model.table import Missing
from askagain.model.wording import score, span
from askagain.views.agreement.engines import EnginePair
from askagain.views.agreement.scores import Scores
from askagain.views.common.histogram import histogram
from askagain.views.common.measures import MEASURE_OF


def matrix_chart(pairs: Sequence[EnginePair], label: str) -> Chart:
    squares = {frozenset([p.a, p.b]): (p.mean(p.measure), p.basis(p.measure)) for p in pairs}

    def point(down: str, across: str) -> Point:
        mean, basis = squares[frozenset([down, across])]
        if isinstance(mean, Missing):
            return Point(across, None, group=down, text=mean.reason)
        text = score(mean, 2)
        return Point(across, mean, group=down, text=text, emphasis=down == across, basis=basis)

    engines = [pair.a for pair in pairs if pair.a == pair.b]
    note = "The diagonal is each engine's agreement with itself when asked again."
    if len({len(pair.tallies(pair.measure)) for pair in pairs} - {0}) > 1:
        note += (
            " The squares rest on different numbers of prompts; the gap compares like with like."
        )
    return Chart(
        "matrix",
        "How far each two engines agree",
        "heatmap",
        tuple(point(down, across) for down in engines for across in engines),
        label_title="Engine",
        value_title=label,
        unit="score",
        group_title="Other engine",
        note=note,
    )


def gap_chart(pairs: Sequence[EnginePair], label: str) -> Chart:
    points = [
        Point(
            pair.label,
            pair.gap,
            *pair.interval,
            text=f"{score(pair.gap, 3)} ({span(*pair.interval, 'score')})",
            emphasis=pair.differs,
            basis=pair.gap_basis(),
        )
        for pair in pairs
        if pair.interval
    ]
    return Chart(
        "gap_intervals",
        "Do engines differ by more than they vary?",
        "interval",
        tuple(points),
        label_title="Engines",
        value_title=f"Gap in {label}",
        unit="score",
        rules=(Rule(0.0, ""),),
        note="Two engines differ where the whole 95% interval lies above zero.",
    )


def spread_chart(scores: Scores, pairs: Sequence[EnginePair], measure: str, label: str) -> Chart:
    tallies = {pair.label: pair.tallies(measure) for pair in pairs if pair.a != pair.b}
    means = [(name, [total / n for total, n in own.values()]) for name, own in tallies.items()]

    def rows_of(name: str, places: Numbers) -> Numbers:
        own = list(tallies[name])
        return scores.rows([one for at in places for one in own[at].side_pairs], measure)

    return Chart(
        "spread",
        "How agreement varies from prompt to prompt",
        "bars",
        histogram(scores.facts, means, 10, MEASURE_OF[measure].lowest, rows_of=rows_of),
        label_title=label,
        value_title="Prompts",
        unit="count",
        panel_title="Engines",
    )
