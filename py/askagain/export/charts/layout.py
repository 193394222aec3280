"""A chart with everything decided but its size in pixels. This is all that a painter is given.

The page's painter is site/src/charts, and the report's is `svg`. These records are only built and
read, so they generate no methods that would add to start-up.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

Colour = Literal["accent", "second", "third", "fourth", "muted", "ink", "paper"]
Side = Literal["start", "middle", "end"]
# From back to front.
Shape = Literal["band", "box", "line", "link", "ring", "dot", "number", "label"]


@dataclass(eq=False, repr=False)
class Tick:
    at: float
    text: str
    strong: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class Axis:
    """Runs from `start` at the left or bottom to `end`.

    value: has grid lines. position: has none. names: a row or column for each unit.
    """

    role: Literal["value", "position", "names"]
    start: float
    end: float
    ticks: tuple[Tick, ...] = ()
    title: str = ""


@dataclass(eq=False, repr=False)
class Mark:
    """A shape through the places `x` and `y`, in the units of the axes.

    band: a filled outline. box: two opposite corners. line: straight. link: an S-curve.
    number: left out unless all fit their columns. label: cut short at a second `x`, if given.
    """

    shape: Shape
    x: tuple[float, ...]
    y: tuple[float, ...]
    _: KW_ONLY
    colour: Colour = "ink"
    opacity: float = 1
    size: float = 1  # a line's width or a dot's radius, in pixels
    dashes: str = "none"
    text: str = ""
    side: Side = "middle"  # the part of the text that stands at `x`
    strong: bool = False
    tip: str = ""
    point: int | None = None  # its place in `Chart.points`, if it stands for one point


@dataclass(eq=False, repr=False, kw_only=True)
class Panel:
    """`values` are printed down the right-hand side, if there is room."""

    title: str = ""
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    values: tuple[Tick, ...] = ()


@dataclass(eq=False, repr=False)
class Pen:
    """How a group is drawn."""

    group: str
    colour: Colour
    dashes: str


@dataclass(eq=False, repr=False, kw_only=True)
class Layout:
    name: str
    title: str
    note: str
    legend: tuple[Pen, ...]
    panels: tuple[Panel, ...]
    least_width: int  # of a panel that stands beside another, in pixels
