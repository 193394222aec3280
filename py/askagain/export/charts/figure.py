"""A chart as an HTML figure: title, legend, panels and notes."""

from html import escape

from askagain.export.charts.categories import bars, heatmap, intervals
from askagain.export.charts.drawing import distinct, line, pen, svg
from askagain.export.charts.lines import lines, rule_labels
from askagain.model.chart import Chart

_WIDTHS = {1: 680, 2: 330, 3: 214}  # of a panel, by how many stand side by side
_PAINTERS = {
    "interval": intervals,
    "bars": bars,
    "heatmap": heatmap,
    "series": lines,
    "curve": lines,
}


def chart_figure(chart: Chart) -> str:
    """Empty for a chart without points, and for lists side by side, which only the page draws."""
    if chart.kind not in _PAINTERS or not chart.points:
        return ""
    names = distinct(point.panel for point in chart.points)
    across = 1 if len(names) == 1 or chart.kind == "heatmap" else 2
    if chart.kind in ("series", "bars") and len(names) not in (1, 2, 4):
        across = 3
    width = _WIDTHS[across]
    panels = []
    for name in names:
        points = [point for point in chart.points if point.panel == name]
        rules = [rule for rule in chart.rules if rule.panel in ("", name)]
        marks, height = _PAINTERS[chart.kind](chart, points, rules, width)
        drawing = svg(width, height, ": ".join(filter(None, [chart.title, name])), marks)
        caption = f'<p class="panel">{escape(name)}</p>' if name else ""
        panels.append(f"<div>{caption}{drawing}</div>")
    numbered = rule_labels(chart) if chart.kind in ("series", "curve") else []
    notes = [f"Line <b>{at}</b>: {escape(label)}" for at, label in enumerate(numbered, 1)]
    return (
        f"<figure><figcaption>{escape(chart.title)}</figcaption>{_legend(chart)}"
        f'<div class="panels across-{across}">{"".join(panels)}</div>'
        + "".join(f'<p class="note">{note}</p>' for note in [*notes, escape(chart.note)] if note)
        + "</figure>"
    )


def _legend(chart: Chart) -> str:
    groups = distinct(point.group for point in chart.points)
    if len(groups) < 2 or chart.kind == "heatmap":
        return ""
    entries = []
    for place, group in enumerate(groups):
        colour, dashes = pen(place)
        dashes = dashes if chart.kind in ("series", "curve") else "none"
        sample = line(0, 4, 24, 4, colour, stroke_width=2.5, stroke_dasharray=dashes)
        key = f'<svg viewBox="0 0 24 8" aria-hidden="true">{sample}</svg>'
        entries.append(f"<span>{key}{escape(group)}</span>")
    return f'<p class="legend">{"".join(entries)}</p>'
