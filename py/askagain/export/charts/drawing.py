"""What every chart is made of: scales, ticks, marks and colours."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from askagain.model.chart import Chart, Point
from askagain.model.table import Kind
from askagain.model.wording import worded

ACCENT = "#1f5fbf"
INK = "#1c2330"
MUTED = "#5a6475"
GRID = "#e2e6ec"
CHARACTER = 6.6  # the mean width of a letter in the charts, allowing for a wide, bold face
# The accent, then Okabe and Ito's colours. Each has its own dashes, for print in grey.
_COLOURS = (ACCENT, "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", MUTED)
_DASHES = ("none", "6 3", "2 2", "8 3 2 3")


@dataclass(frozen=True)
class Scale:
    """Maps values from `low` to `high` onto positions from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        if self.high == self.low:
            return (self.start + self.end) / 2
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)


def round_ticks(low: float, high: float, *, whole: bool = False) -> list[float]:
    """About five round values, of which the first and last enclose the range."""
    rough = (high - low or 1) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999)
    step = max(step, 1) if whole else step
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    return [round(step * times, 12) for times in range(first, last + 1)]


def value_ticks(chart: Chart) -> list[float]:
    """One axis for all of a chart's panels, so that they can be compared. It includes 0."""
    values = [v for p in chart.points for v in (p.value, p.low, p.high) if v is not None]
    if chart.kind == "interval":
        values += [rule.at for rule in chart.rules if not isinstance(rule.at, str)]
    low, high = min([0, *values]), max([0, *values])
    # An interval set against a rule is a difference, and often a small one.
    against_rule = chart.kind == "interval" and chart.rules
    if chart.unit in ("share", "score") and low == 0 and high <= 1 and not against_rule:
        return [0, 0.25, 0.5, 0.75, 1]
    return round_ticks(low, high, whole=chart.unit == "count")


def tick_words(value: float, unit: Kind) -> str:
    if unit == "share":
        return f"{value * 100:g}%".replace("-", "−")
    if unit == "change":
        return f"{value * 100:+g}".replace("-", "−") if value else "0"
    return f"{value:,.10g}".replace("-", "−")


def value_title(chart: Chart) -> str:
    needs_unit = chart.unit == "change" and "points" not in chart.value_title
    return f"{chart.value_title} (points)" if needs_unit else chart.value_title


def point_words(point: Point, unit: Kind, room: float = math.inf) -> str:
    """The bare value where the point's own words do not fit: a number is never cut short."""
    return point.text if 0 < _text_width(point.text) <= room else worded(point.value, unit)


def distinct(labels: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(labels))


def pen(place: int) -> tuple[str, str]:
    """The colour and dashes of a chart's nth group."""
    return _COLOURS[place % len(_COLOURS)], _DASHES[place % len(_DASHES)]


def room_for(labels: Iterable[str], most: float) -> float:
    return min(most, max(map(_text_width, labels), default=0))


def _text_width(words: str) -> float:
    return sum(CHARACTER * (2 if mark >= "\u2e80" else 1) for mark in words)


def mark(tag: str, tip: str = "", **attributes: str | float) -> str:
    """One SVG element, with a tooltip if given."""
    inside = f"><title>{escape(tip)}</title></{tag}>" if tip else "/>"
    return f"<{tag}{_attributes(attributes)}{inside}"


def text(
    words: str, x: float, y: float, anchor: str = "start", room: float = 0, **style: str | float
) -> str:
    """Centred on `y`, and cut short if it needs more than `room`."""
    if room and (width := _text_width(words)) > room:
        words = words[: max(1, int(len(words) * room / width) - 1)] + "…"
    attributes = _attributes({"x": x, "y": y + 3.5, "text_anchor": anchor, **style})
    return f"<text{attributes}>{escape(words)}</text>" if words else ""


def line(x1: float, y1: float, x2: float, y2: float, colour: str, **style: str | float) -> str:
    return mark("line", "", x1=x1, y1=y1, x2=x2, y2=y2, stroke=colour, **style)


def path_of(places: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in places)


def svg(width: float, height: float, label: str, marks: Sequence[str]) -> str:
    size = _attributes({"viewBox": f"0 0 {width:g} {height:g}", "role": "img", "aria_label": label})
    return f"<svg{size}>{''.join(marks)}</svg>"


def _attributes(attributes: dict[str, str | float]) -> str:
    def written(value: str | float) -> str:
        return escape(value) if isinstance(value, str) else f"{round(value, 2):g}"

    return "".join(f' {key.replace("_", "-")}="{written(v)}"' for key, v in attributes.items())
