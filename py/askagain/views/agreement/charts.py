"""The pictures of agreement between engines."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial

from askagain.model.chart import Chart, Point, Rule
from askagain.model.run import Run
from askagain.model.table import Missing
from askagain.model.wording import score, span
from askagain.views.agreement.engines import EnginePair
from askagain.views.agreement.measures import MEASURE_OF
from askagain.views.agreement.pairing import Side
from askagain.views.common.histogram import histogram
from askagain.views.registry import NOUNS

_BINS = 10
_MOST_LENGTH_BARS = 16


def matrix_chart(pairs: Sequence[EnginePair], label: str) -> Chart:
    squares = {ends: pair for pair in pairs for ends in ((pair.a, pair.b), (pair.b, pair.a))}
    means = {(pair.a, pair.b): pair.mean(pair.measure) for pair in pairs}
    means |= {(b, a): mean for (a, b), mean in means.items()}
    engines = [pair.a for pair in pairs if pair.a == pair.b]
    points = [
        Point(across, None, group=down, text=mean.reason, members=squares[down, across].runs)
        if isinstance(mean := means[down, across], Missing)
        else Point(
            across,
            mean,
            group=down,
            text=score(mean, 2),
            emphasis=down == across,
            members=squares[down, across].runs,
        )
        for down in engines
        for across in engines
    ]
    note = "The diagonal is each engine's agreement with itself when asked again."
    if len({len(pair.tallies(pair.measure)) for pair in pairs} - {0}) > 1:
        note += (
            " The squares rest on different numbers of prompts; the gap compares like with like."
        )
    title = "How far each two engines agree"
    return Chart(
        "matrix",
        title,
        "heatmap",
        tuple(points),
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
            pair.interval.low,
            pair.interval.high,
            text=f"{score(pair.gap, 3)} ({span(*pair.interval, 'score')})",
            emphasis=pair.differs,
            members=pair.gap_runs,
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


def spread_chart(pairs: Sequence[EnginePair], measure: str, label: str) -> Chart:
    means = [
        (pair.label, [total / count for total, count in pair.tallies(measure)])
        for pair in pairs
        if pair.a != pair.b
    ]
    by_label = {pair.label: pair for pair in pairs}
    scored = cache(lambda label: by_label[label].scored())

    def runs_of(label: str, at: int) -> Iterator[Run]:
        return by_label[label].runs([scored(label)[at]])

    points = histogram(means, _BINS, MEASURE_OF[measure].lowest, runs_of=runs_of)
    title = "How agreement varies from prompt to prompt"
    return Chart(
        "spread",
        title,
        "bars",
        points,
        label_title=label,
        value_title="Prompts",
        unit="count",
        panel_title="Engines",
    )


def lengths_chart(lengths: Mapping[str, Counter[int]], sides: Sequence[Side], items: str) -> Chart:
    def members(engine: str, sizes: range) -> list[Run]:
        own = [side for side in sides if side.cell.engine == engine]
        return [one.run for side in own for one in side.answers if len(one.items) in sizes]

    longest = max(max(counts) for counts in lengths.values())
    step = longest // _MOST_LENGTH_BARS + 1
    points = [
        Point(
            str(start) if step == 1 else f"{start}–{start + step - 1}",
            sum(counts[length] for length in range(start, start + step)),
            panel=engine,
            bin=(start - 0.5, start + step - 0.5),
            members=partial(members, engine, range(start, start + step)),
        )
        for engine, counts in lengths.items()
        for start in range(0, longest + 1, step)
    ]
    return Chart(
        "list_lengths",
        "How long the lists are",
        "bars",
        tuple(points),
        label_title=f"{NOUNS[items].capitalize()}s in the list",
        value_title="Runs",
        unit="count",
        panel_title="Engine",
        note="An engine that lists more has a lower Jaccard with one that lists fewer.",
    )
