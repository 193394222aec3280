"""Charts over named categories: intervals, bars and heatmaps."""

import math
from collections.abc import Sequence

from askagain.export.charts.drawing import (
    ACCENT,
    GRID,
    INK,
    MUTED,
    Scale,
    distinct,
    line,
    mark,
    pen,
    point_words,
    room_for,
    text,
    tick_words,
    value_ticks,
    value_title,
)
from askagain.model.chart import Chart, Point, Rule

_ROW = 19
# A panel's marks, and its height.
Drawn = tuple[list[str], float]


def intervals(chart: Chart, points: Sequence[Point], rules: Sequence[Rule], width: float) -> Drawn:
    groups = distinct(point.group for point in chart.points)
    labels = distinct(point.label for point in points)
    order = {label: place for place, label in enumerate(labels)}
    left = room_for((point.label for point in chart.points), width * 0.32) + 14
    right = room_for((point_words(p, chart.unit, width * 0.4) for p in chart.points), width) + 18
    ticks = value_ticks(chart)
    x = Scale(ticks[0], ticks[-1], left, width - right)
    top = 16 if rules else 2
    bottom = top + _ROW * len(points)
    marks = [text(value_title(chart), (x.start + x.end) / 2, bottom + 26, "middle")]
    crowded = (x.end - x.start) / len(ticks) < 30
    for place, tick in enumerate(ticks):
        marks.append(line(x(tick), top, x(tick), bottom, GRID if tick else MUTED))
        if not (crowded and place % 2):
            marks.append(text(tick_words(tick, chart.unit), x(tick), bottom + 10, "middle"))
    for place, rule in enumerate(rules):
        if not isinstance(rule.at, str):
            marks.append(line(x(rule.at), top - 2, x(rule.at), bottom, INK, stroke_dasharray="3 3"))
            # Two labels face away from each other, however close their lines are.
            anchor = "middle" if len(rules) == 1 else "start" if place else "end"
            marks.append(text(rule.label, x(rule.at), 6, anchor))
    previous = None
    for row, point in enumerate(sorted(points, key=lambda point: order[point.label])):
        y = top + _ROW * (row + 0.5)
        weight = 600 if point.emphasis else 400
        if point.label != previous:
            marks.append(
                text(point.label, left - 10, y, "end", left - 14, fill=INK, font_weight=weight)
            )
        previous = point.label
        colour = _colour(chart, point, groups)
        if point.low is not None and point.high is not None:
            marks.append(line(x(point.low), y, x(point.high), y, colour, stroke_width=2.5))
        if point.value is not None:
            marks.append(mark("circle", point.group, cx=x(point.value), cy=y, r=4, fill=colour))
        words = point_words(point, chart.unit, width * 0.4)
        marks.append(text(words, width, y, "end", font_weight=weight))
    return marks, bottom + 34


def _colour(chart: Chart, point: Point, groups: list[str]) -> str:
    if len(groups) > 1:
        return pen(groups.index(point.group))[0]
    return ACCENT if point.emphasis or not any(one.emphasis for one in chart.points) else "#8590a2"


def bars(chart: Chart, points: Sequence[Point], _rules: Sequence[Rule], width: float) -> Drawn:
    """Bars lie on their side, which leaves room for any label."""
    groups = distinct(point.group for point in chart.points)
    left = room_for((point.label for point in chart.points), width * 0.4) + 14
    right = room_for((point_words(p, chart.unit, width * 0.3) for p in chart.points), width) + 8
    ticks = value_ticks(chart)
    x = Scale(ticks[0], ticks[-1], left, width - right)
    bottom = 16 * (len(points) + 1)
    marks = [
        text(chart.label_title, 0, 6, font_style="italic"),
        text(value_title(chart), width, 6, "end", font_style="italic"),
        line(x(0), 16, x(0), bottom, MUTED),
    ]
    for row, point in enumerate(points, 1):
        y = 16 * (row + 0.5)
        start, end = sorted((x(0), x(point.value or 0)))
        colour = _colour(chart, point, groups)
        marks += [
            text(point.label, left - 8, y, "end", left - 14, fill=INK),
            mark(
                "rect", point.group, x=start, y=y - 5.5, width=end - start, height=11, fill=colour
            ),
            text(point_words(point, chart.unit, width * 0.3), end + 5, y),
        ]
    return marks, bottom + 4


def heatmap(chart: Chart, points: Sequence[Point], _rules: Sequence[Rule], width: float) -> Drawn:
    across = {label: at for at, label in enumerate(distinct(point.label for point in points))}
    down = {group: at for at, group in enumerate(distinct(point.group for point in points))}
    left = room_for(down, width * 0.3) + 12
    side = min(96, (width - left - 30) / len(across))
    slanted = room_for(across, width) > side
    top = 22 + (room_for(across, 110) * math.sqrt(0.5) if slanted else 0)
    marks = [text(g, left - 8, top + 22 * (at + 0.5), "end", left - 12) for g, at in down.items()]
    for label, at in across.items():
        x, y = left + side * (at + 0.5), top - 10
        turn = f"rotate(-45 {x:.1f} {y:.1f})"
        marks.append(
            text(label, x, y, room=110, transform=turn) if slanted else text(label, x, y, "middle")
        )
    for point in points:
        if point.value is None:
            continue
        x, y = left + side * across[point.label], top + 22 * down[point.group]
        words, shade = point_words(point, chart.unit), min(1, max(0, point.value))
        tip = f"{point.group}, {point.label}: {words}"
        marks.append(mark("rect", tip, x=x, y=y, width=side - 1, height=21, fill=_blue(shade)))
        if room_for([point.text], width) < side:
            ink = "#fff" if shade > 0.8 else "#000"
            marks.append(text(point.text, x + side / 2, y + 11, "middle", fill=ink))
    return marks, top + 22 * len(down) + 2


def _blue(shade: float) -> str:
    ends = zip((241, 244, 249), bytes.fromhex(ACCENT[1:]), strict=True)
    return "#" + bytes(round(pale + (full - pale) * shade) for pale, full in ends).hex()
