"""A chart, as a view states it."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from askagain.model.table import Kind


@dataclass(frozen=True)
class Point:
    label: str
    value: float | None  # None leaves a gap
    low: float | None = None
    high: float | None = None
    _: KW_ONLY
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
    _: KW_ONLY
    label_title: str
    value_title: str
    unit: Kind = "share"
    group_title: str = ""
    panel_title: str = ""
    rules: tuple[Rule, ...] = ()
    note: str = ""
