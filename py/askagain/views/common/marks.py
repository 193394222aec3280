"""Opening the runs of a chart's mark where no simple test picks them out, as for a histogram."""

import json
from dataclasses import replace

from askagain.dataset.cells import Dataset
from askagain.model.chart import Chart, Point
from askagain.model.progress import silent
from askagain.model.result import Focus, Result
from askagain.views.registry import view_named

COMPANIONS = ("view", "chart", "within")  # the keys that are read with `mark`


def _name(point: Point) -> str:
    return " · ".join(filter(None, [point.panel, point.group, point.label]))


def with_marks(result: Result, focus: Focus) -> Result:
    """Gives each point that has `members` a focus which names it, however many its runs are."""
    own = {"view": result.view, **({"within": json.dumps(dict(focus))} if focus else {})}

    def opening(chart: Chart) -> Chart:
        points = [
            replace(one, runs={**(one.runs or {}), **own, "chart": chart.name, "mark": _name(one)})
            if one.members
            else one
            for one in chart.points
        ]
        return replace(chart, points=tuple(points))

    blocks = [opening(block) if isinstance(block, Chart) else block for block in result.blocks]
    return replace(result, blocks=tuple(blocks))


def marked_runs(data: Dataset, focus: Focus) -> set[int]:
    """By identity. The view is built again, so that the mark itself says what it counts."""
    result = view_named(focus["view"]).build(data, json.loads(focus.get("within", "{}")), silent)
    charts = [b for b in result.blocks if isinstance(b, Chart) and b.name == focus["chart"]]
    return {
        id(run)
        for chart in charts
        for point in chart.points
        if point.members and _name(point) == focus["mark"]
        for run in point.members()
    }
