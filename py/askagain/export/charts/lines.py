"""Time series and curves: a line and a band for each group, broken at gaps and boundaries."""

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import groupby

from askagain.export.charts.drawing import (
    GRID,
    INK,
    MUTED,
    Scale,
    distinct,
    line,
    mark,
    path_of,
    pen,
    point_words,
    round_ticks,
    text,
    tick_words,
    value_ticks,
    value_title,
)
from askagain.model.chart import Chart, Point, Rule

_TOP, _BOTTOM, _LEFT = 28, 140, 36
_MOST_DOTS = 40
_Place = Callable[[str | float], float]


def rule_labels(chart: Chart) -> list[str]:
    """Rules are drawn with a number, and named in this order under the chart."""
    return distinct(rule.label for rule in chart.rules if rule.label)


def lines(
    chart: Chart, points: Sequence[Point], rules: Sequence[Rule], width: float
) -> tuple[list[str], float]:
    dated = chart.kind == "series"

    def number(at: str | float) -> float:
        return (
            date.fromisoformat(at[:10]).toordinal() if dated and isinstance(at, str) else float(at)
        )

    # On a time series, a rule at a number is a level; any other rule stands upright.
    upright = [rule for rule in chart.rules if not dated or isinstance(rule.at, str)]
    places = sorted({number(point.label) for point in chart.points})
    reach = [*places, *(number(rule.at) for rule in upright)]
    x = Scale(min(reach), max(reach), _LEFT + 12, width - 20)
    ticks = value_ticks(chart)
    y = Scale(ticks[0], ticks[-1], _BOTTOM, _TOP)
    marks = [text(value_title(chart), 0, 6, font_style="italic")]
    for tick in ticks:
        marks.append(line(_LEFT, y(tick), width - 8, y(tick), GRID if tick else MUTED))
        marks.append(text(tick_words(tick, chart.unit), _LEFT - 5, y(tick), "end"))
    for at, words in _day_ticks(places, x) if dated else _number_ticks(x):
        marks.append(line(x(at), _BOTTOM, x(at), _BOTTOM + 4, MUTED))
        marks.append(text(words, x(at), _BOTTOM + 12, "middle"))
    marks.append(text(chart.label_title, (_LEFT + width) / 2, _BOTTOM + 28, "middle"))
    for place, group in enumerate(distinct(point.group for point in chart.points)):
        own = sorted((p for p in points if p.group == group), key=lambda p: number(p.label))
        for stretch in _stretches(own):
            marks += _stretch(chart, stretch, lambda at: x(number(at)), y, place)
    return marks + _rules(chart, rules, upright, lambda at: x(number(at)), y, width), _BOTTOM + 36


def _day_ticks(days: list[float], x: Scale) -> Iterator[tuple[float, str]]:
    last = -math.inf
    for at in days:
        if x(at) - last >= 46:
            last, day = x(at), date.fromordinal(int(at))
            yield at, f"{day:%b %y}" if x.high - x.low > 366 else f"{day.day} {day:%b}"


def _number_ticks(x: Scale) -> Iterator[tuple[float, str]]:
    ticks = round_ticks(x.low, x.high, whole=x.high - x.low >= 2)
    return ((at, tick_words(at, "number")) for at in ticks if x.low <= at <= x.high)


def _stretches(points: Sequence[Point]) -> Iterator[list[Point]]:
    for (_, gap), stretch in groupby(points, lambda point: (point.segment, point.value is None)):
        if not gap:
            yield list(stretch)


def _stretch(chart: Chart, points: list[Point], x: _Place, y: Scale, place: int) -> list[str]:
    colour, dashes = pen(place)
    marks = []
    for _, banded in groupby(points, lambda point: point.low is None or point.high is None):
        ends = [
            (x(p.label), y(p.low), y(p.high))
            for p in banded
            if p.low is not None and p.high is not None
        ]
        if len(ends) == 1:  # a band needs some width
            ends = [(ends[0][0] + side, *ends[0][1:]) for side in (-4, 4)]
        if ends:
            outline = [(at, low) for at, low, _ in ends] + [(at, hi) for at, _, hi in ends[::-1]]
            marks.append(mark("polygon", points=path_of(outline), fill=colour, opacity=0.14))
    dots = [(x(point.label), y(point.value or 0)) for point in points]
    stroke: dict[str, str | float] = {"stroke": colour, "stroke_width": 1.8, "fill": "none"}
    marks.append(mark("polyline", "", points=path_of(dots), stroke_dasharray=dashes, **stroke))
    if len(points) <= _MOST_DOTS:
        for point, (across, up) in zip(points, dots, strict=True):
            tip = f"{point.group} {point.label}: {point_words(point, chart.unit)}".strip()
            marks.append(mark("circle", tip, cx=across, cy=up, r=2.6, fill=colour))
    return marks


def _rules(
    chart: Chart, rules: Sequence[Rule], upright: list[Rule], x: _Place, y: Scale, width: float
) -> list[str]:
    numbers = {label: str(place) for place, label in enumerate(rule_labels(chart), 1)}
    marks = []
    for at in dict.fromkeys(rule.at for rule in rules):
        here = [rule for rule in rules if rule.at == at]
        words = ",".join(distinct(numbers[rule.label] for rule in here if rule.label))
        if here[0] in upright:
            marks.append(line(x(at), _TOP - 2, x(at), _BOTTOM, INK, stroke_dasharray="3 3"))
            marks.append(text(words, x(at), _TOP - 8, "middle", fill=INK, font_weight=600))
        else:
            level = y(float(at))
            marks.append(line(_LEFT, level, width - 8, level, INK, stroke_dasharray="3 3"))
            marks.append(text(words, width, level, "end", fill=INK, font_weight=600))
    return marks
