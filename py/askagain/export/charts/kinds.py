"""The marks of each kind of chart. A new kind needs a function here, and no change to a painter."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any, get_args

from askagain.export.charts.axes import place_of, position_axis, rows_axis, value_axis
from askagain.export.charts.layout import Axis, Colour, Layout, Mark, Panel, Pen, Shape, Side, Tick
from askagain.export.charts.rules import rule_marks, rule_numbers
from askagain.model.chart import Chart, ChartKind, Point
from askagain.model.grouping import by_key
from askagain.model.wording import worded

# Lines differ in dashes as well as colour, so that they can be told apart in grey.
_COLOURS: tuple[Colour, ...] = ("accent", "second", "third", "fourth", "muted")
_DASHES = ("none", "6 3", "2 3", "8 3 2 3")
# The points of one panel, by their place in the chart.
_Points = dict[int, Point]


def lay_out(chart: Chart) -> Layout:
    build, least_width = _KINDS[chart.kind]
    by_panel: dict[str, _Points] = {}
    for place, point in enumerate(chart.points):
        by_panel.setdefault(point.panel, {})[place] = point
    panels, depths = [], get_args(Shape)
    for title, points in by_panel.items():
        panel = build(chart, points)
        marks = [*panel.marks, *rule_marks(chart, title, panel.x, panel.y)]
        marks.sort(key=lambda mark: depths.index(mark.shape))
        panels.append(replace(panel, title=title, marks=tuple(marks)))
    pens = _pens(chart) if build is _lines else ()
    key = [f"Line {number}: {label}." for label, number in rule_numbers(chart).items()]
    return Layout(
        name=chart.name,
        title=chart.title,
        note=" ".join([chart.note, *key]).strip(),
        legend=pens if len(pens) > 1 else (),
        panels=tuple(panels),
        least_width=least_width,
    )


def _places(names: Iterable[str]) -> dict[str, int]:
    return {name: place for place, name in enumerate(dict.fromkeys(names))}


def _pens(chart: Chart) -> tuple[Pen, ...]:
    return tuple(
        Pen(group, _COLOURS[place % len(_COLOURS)], _DASHES[place % len(_DASHES)])
        for group, place in _places(point.group for point in chart.points).items()
    )


def _words(chart: Chart, point: Point) -> str:
    return point.text or worded(point.value, chart.unit)


def _about(chart: Chart, place: int) -> dict[str, Any]:
    """The `point` and `tip` fields of a point's marks."""
    point = chart.points[place]
    tip = " · ".join(filter(None, [point.group, point.label, _words(chart, point)]))
    return {"point": place, "tip": tip}


def _rows(chart: Chart, points: _Points) -> Panel:
    """Intervals and bars lie on their side, which leaves room for any label."""
    x, are_bars = value_axis(chart), chart.kind == "bars"
    any_emphasis = any(point.emphasis for point in chart.points)
    marks, names, values = [], [], []
    for row, (place, point) in enumerate(points.items()):
        look = _about(chart, place)
        look["colour"] = "muted" if any_emphasis and not point.emphasis else "accent"
        names.append(Tick(row, point.label, point.emphasis))
        values.append(Tick(row, _words(chart, point), point.emphasis))
        if point.low is not None and point.high is not None:
            # Thicker than the dot, so that a narrow interval still shows around it.
            ends = point.low, point.high
            marks.append(Mark("line", ends, (row, row), size=15, opacity=0.35, **look))
        if point.value is not None and are_bars:
            marks.append(
                Mark("box", (max(x.start, 0), point.value), (row - 0.18, row + 0.18), **look)
            )
        elif point.value is not None:
            marks.append(Mark("dot", (point.value,), (row,), size=3.5, **look))
    y = rows_axis(names, heading=bool(chart.rules), title=chart.label_title if are_bars else "")
    return Panel(x=x, y=y, marks=tuple(marks), values=tuple(values))


def _bars(chart: Chart, points: _Points) -> Panel:
    if not chart.points[0].bin:
        return _rows(chart, points)
    marks = []
    for place, point in points.items():
        if point.bin and point.value:
            start, end = point.bin
            gap = (end - start) * 0.03
            corners = (start + gap, end - gap), (0, point.value)
            marks.append(Mark("box", *corners, colour="accent", **_about(chart, place)))
    return Panel(x=position_axis(chart), y=value_axis(chart), marks=tuple(marks))


def _lines(chart: Chart, points: _Points) -> Panel:
    """A line and band for each group and segment, broken at gaps. Segments may overlap in time."""
    marks: list[Mark] = []
    for pen in _pens(chart):
        own = [place for place, point in points.items() if point.group == pen.group]
        own.sort(key=lambda place: (points[place].segment, place_of(chart, points[place].label)))
        for (_, gap), places in groupby(
            own, lambda p: (points[p].segment, points[p].value is None)
        ):
            if not gap:
                marks += _stretch(chart, {place: points[place] for place in places}, pen)
    return Panel(x=position_axis(chart), y=value_axis(chart), marks=tuple(marks))


def _stretch(chart: Chart, points: _Points, pen: Pen) -> Iterator[Mark]:
    xs = tuple(place_of(chart, point.label) for point in points.values())
    ys = tuple(point.value or 0 for point in points.values())
    ends = [(x, point.low, point.high) for x, point in zip(xs, points.values(), strict=True)]
    for unbounded, bounds in groupby(ends, lambda end: None in end):
        along, lows, highs = zip(*bounds, strict=True)
        if unbounded:
            continue
        outline = along + along[::-1], lows + highs[::-1]
        if len(along) > 1:
            yield Mark("band", *outline, colour=pen.colour, opacity=0.14)
        else:  # a band of one point would have no area
            yield Mark("line", *outline, colour=pen.colour, opacity=0.25, size=8)
    if len(xs) > 1:
        yield Mark("line", xs, ys, colour=pen.colour, dashes=pen.dashes, size=2)
    for place, x, y in zip(points, xs, ys, strict=True):
        yield Mark("dot", (x,), (y,), colour=pen.colour, size=3.5, **_about(chart, place))


def _heatmap(chart: Chart, points: _Points) -> Panel:
    across = _places(point.label for point in points.values())
    down = _places(point.group for point in points.values())
    palest, darkest = chart.domain or (0, 1)
    marks = []
    for place, point in points.items():
        x, y = across[point.label], down[point.group]
        if point.value is None:
            marks.append(Mark("number", (x,), (y,), text="–", **_about(chart, place)))
            continue
        shade = min(1, max(0, (point.value - palest) / (darkest - palest)))
        corners, about = ((x - 0.48, x + 0.48), (y - 0.46, y + 0.46)), _about(chart, place)
        marks.append(Mark("box", *corners, colour="accent", opacity=0.07 + 0.93 * shade, **about))
        if point.text:
            ink: Colour = "paper" if shade > 0.68 else "ink"
            marks.append(Mark("number", (x,), (y,), colour=ink, text=point.text, **about))
    columns = tuple(Tick(at, label) for label, at in across.items())
    return Panel(
        x=Axis(role="names", start=-0.5, end=len(across) - 0.5, ticks=columns),
        y=rows_axis([Tick(at, group) for group, at in down.items()]),
        marks=tuple(marks),
    )


def _lists(chart: Chart, points: _Points) -> Panel:
    columns = _places(point.group for point in points.values())
    last, room = len(columns) - 1, 1.6 if len(columns) < 3 else 1
    rows = {place: (point.value or 1) - 1 for place, point in points.items()}
    found = by_key((one.label, (columns[one.group], rows[at])) for at, one in points.items())

    def label(column: int, row: float, text: str, **look: Any) -> Mark:
        side: Side = "start" if column else "end"
        reach = column, column + (room if column else -room)
        return Mark("label", reach, (row,), text=text, side=side, **look)

    marks = [label(column, -1, name, strong=True) for name, column in columns.items()]
    for places in found.values():
        for (x1, y1), (x2, y2) in pairwise(sorted(places)):
            marks.append(Mark("link", (x1, x2), (y1, y2), colour="accent", opacity=0.5, size=1.5))
    for place, point in points.items():
        x, y, about = columns[point.group], rows[place], _about(chart, place)
        if len(found[point.label]) > 1:
            marks.append(Mark("dot", (x,), (y,), colour="accent", size=4.5, **about))
        else:
            marks.append(Mark("ring", (x,), (y,), colour="muted", size=4, **about))
        marks.append(label(x, y, f"{point.text} {point.label}".strip(), **about))
    return Panel(
        x=Axis(role="position", start=-room, end=last + room),
        y=Axis(role="names", start=max(rows.values()) + 0.5, end=-1.5),
        marks=tuple(marks),
    )


# How a panel is built, and the least width at which it may stand beside another.
_KINDS: dict[ChartKind, tuple[Callable[[Chart, _Points], Panel], int]] = {
    "interval": (_rows, 310),
    "series": (_lines, 300),
    "curve": (_lines, 300),
    "bars": (_bars, 230),
    "heatmap": (_heatmap, 400),
    "lists": (_lists, 500),
}
