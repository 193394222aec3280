"""A rate over time on each engine, with rivals, version boundaries and shifts marked."""

from collections.abc import Iterator, Sequence

from askagain.analysis.shifts import lasting_shifts
from askagain.analysis.trends import TrendStep, trends
from askagain.dataset.counting import commonest_in
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.rates import rate
from askagain.model.chart import Chart, Point, Rule
from askagain.model.selection import Event
from askagain.model.study import Outcome
from askagain.model.table import Missing
from askagain.model.wording import percent, span
from askagain.words import say

_MOST_RIVALS = 3  # more lines could not be told apart
_NAMES = {
    "mention": ("mention_series", "Named, over time"),
    "own_citation": ("own_series", "Own site cited, over time"),
}


def trend_chart(data: Dataset, outcome: Outcome) -> Chart | None:
    """None where no point has a value."""
    event, rivals = (data.named, data.rivals) if outcome == "mention" else (data.own_site, ())
    drawn = _most_named(data, rivals)
    points = [
        point
        for engine, steps in trends(data).items()
        for step in steps
        for point in _points(data, engine, step, event, drawn)
    ]
    if not data.target or all(point.value is None for point in points):
        return None
    note = "shift.band_and_rivals" if len(drawn) < len(rivals) else "shift.band"
    return Chart(
        *_NAMES[outcome],
        "series",
        tuple(points),
        label_title="Window starting",
        value_title="Share of answers",
        group_title="Brand",
        panel_title="Engine",
        rules=tuple(_rules(data, outcome)),
        note=say(note, rivals=len(rivals), drawn=len(drawn)),
    )


def _most_named(data: Dataset, rivals: Sequence[str]) -> list[str]:
    times = dict(commonest_in(data.facts, data.selection, data.facts.named))
    rivals = [one for one in rivals if outcomes(data.facts, Event.of("named", one)).known.any()]
    return sorted(rivals, key=lambda rival: -times.get(rival, 0))[:_MOST_RIVALS]


def _points(
    data: Dataset, engine: str, step: TrendStep, event: Event, rivals: Sequence[str]
) -> Iterator[Point]:
    def point(brand: str, event: Event) -> Point:
        day, sample, line = step.day.isoformat(), step.sample, step.line
        found = rate(data.facts, sample.selection, event) if sample else Missing("no runs")
        if isinstance(found, Missing):
            return Point(day, None, group=brand, panel=engine, text=found.reason, segment=line)
        band = found.interval if brand == data.target else None
        return Point(
            day,
            found.rate,
            *band or (),
            group=brand,
            panel=engine,
            text=percent(found.rate) + (f" ({span(*band, 'share')})" if band else ""),
            segment=line,
            basis=found.basis,
        )

    yield point(data.target or "", event)
    if not step.is_minor:
        yield from (point(rival, Event.of("named", rival)) for rival in rivals)


def _rules(data: Dataset, outcome: Outcome) -> Iterator[Rule]:
    for engine, steps in trends(data).items():
        marks = {
            b.day.isoformat(): b.kind if b.declared else f"{b.kind}: non-comparable"
            for b in sorted(data.boundaries, key=lambda boundary: not boundary.declared)
            if b.day and b.touches(None, engine) and steps[0].day < b.day <= data.days[-1]
        }
        yield from (Rule(day, words, engine) for day, words in sorted(marks.items()))
    for shift in lasting_shifts(data, outcome):
        if shift.moved:
            words = f"lasting {shift.direction}" if shift.lasts else "to watch"
            yield Rule(str(shift.since), words, shift.engine)
