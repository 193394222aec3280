"""A view's answer: what the page, the terminal and the HTML report all draw."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from askagain.model.problem import Problem
from askagain.model.table import Kind, Table

# What a drill-down narrows a view to, such as {"prompt": "p1", "engine": "Gemini"}.
Focus = Mapping[str, str]
Method = Mapping[str, str | int | float | bool | None]


@dataclass(frozen=True)
class Figure:
    """A headline number, already worded. `runs` narrows the list of runs to those behind it."""

    label: str
    value: str
    detail: str = ""
    runs: Focus | None = None


@dataclass(frozen=True)
class Notice:
    """A sentence or two that the reader must not miss."""

    text: str
    tone: Literal["info", "warning", "good"] = "info"


@dataclass(frozen=True)
class Point:
    label: str
    value: float | None  # None leaves a gap
    low: float | None = None
    high: float | None = None
    group: str = ""
    panel: str = ""
    text: str = ""  # the value in words, such as "4/7 (57.1%)"
    emphasis: bool = False
    segment: int = 0  # a line is not drawn from one segment to the next


@dataclass(frozen=True)
class Rule:
    """A line across a chart, at an ISO date or a value. An empty `panel` means every panel."""

    at: str | float
    label: str
    panel: str = ""


@dataclass(frozen=True)
class Chart:
    """Points and how to draw them. Each `panel` is a small chart of its own.

    interval: a row per `label`, a dot at `value`, a bar from `low` to `high`.
    series: `label` is an ISO date; a line and band per `group`.
    curve: `label` is a number; a line per `group`.
    bars: a bar per `label`.
    heatmap: `group` down, `label` across, shaded by `value` from 0 to 1.
    lists: a column per `group`, item `label` at place `value`; equal labels are joined.
    """

    name: str
    title: str
    kind: Literal["interval", "series", "curve", "bars", "heatmap", "lists"]
    points: tuple[Point, ...]
    label_title: str
    value_title: str
    unit: Kind = "share"
    group_title: str = ""
    panel_title: str = ""
    rules: tuple[Rule, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Result:
    """`title` is the question, `summary` the answer, and `blocks` the evidence in reading order.

    A view that lacks data has `needs`, which says what would enable it.
    """

    view: str
    title: str
    summary: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    blocks: tuple[Notice | Chart | Table, ...] = ()
    method: Method = field(default_factory=dict)
    how: tuple[str, ...] = ()
    limits: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    needs: Problem | None = None

    @property
    def tables(self) -> dict[str, Table]:
        return {block.name: block for block in self.blocks if isinstance(block, Table)}
