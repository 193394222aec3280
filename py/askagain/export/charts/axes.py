"""Domains and ticks. Numbers and dates have one axis for all panels, so that they compare."""

import math
from collections.abc import Sequence
from datetime import date

from askagain.export.charts.layout import Axis, Tick
from askagain.model.chart import Chart
from askagain.model.table import Kind

# Shares that are all tiny would look large on an axis that fitted them.
_LEAST_SHARE = 0.1


def round_ticks(low: float, high: float, *, whole: bool = False) -> list[float]:
    """About five round values, of which the first and last enclose the range."""
    rough = (high - low or 1) / 5
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999)
    step = max(step, 1) if whole else step
    first = math.floor(low / step + 1e-9)
    last = max(math.ceil(high / step - 1e-9), first + 1)
    return [round(step * times, 12) for times in range(first, last + 1)]


def _tick(at: float, unit: Kind) -> Tick:
    words = {"share": f"{at * 100:g}%", "change": f"{at * 100:+g}" if at else "0"}
    return Tick(at, words.get(unit, f"{at:,.10g}").replace("-", "−"))


def value_axis(chart: Chart) -> Axis:
    values = [v for p in chart.points for v in (p.value, p.low, p.high) if v is not None]
    values += [rule.at for rule in chart.rules if not isinstance(rule.at, str)]
    values += chart.domain or (0, _LEAST_SHARE if chart.unit in ("share", "score") else 0)
    places = round_ticks(min(values), max(values), whole=chart.unit == "count")
    needs_unit = chart.unit == "change" and "points" not in chart.value_title
    return Axis(
        role="value",
        start=places[0],
        end=places[-1],
        ticks=tuple(_tick(at, chart.unit) for at in places),
        title=f"{chart.value_title} (points)" if needs_unit else chart.value_title,
    )


def place_of(chart: Chart, label: str) -> float:
    return date.fromisoformat(label[:10]).toordinal() if chart.kind == "series" else float(label)


def position_axis(chart: Chart) -> Axis:
    """The dates of a series, the numbers of a curve, or the bins of a histogram."""
    places = sorted({at for p in chart.points for at in p.bin or [place_of(chart, p.label)]})
    reach = places + [place_of(chart, rule.at) for rule in chart.rules if isinstance(rule.at, str)]
    low, high = min(reach), max(reach)
    if chart.kind == "series":
        days = [date.fromordinal(int(at)) for at in places]
        ticks = [
            Tick(day.toordinal(), f"{day:%b %y}" if high - low > 366 else f"{day.day} {day:%b}")
            for day in days
        ]
    else:
        # Bins of whole numbers start and end half-way between them.
        rounded = round_ticks(low, high, whole=high - low > 2 or low % 1 == 0.5)
        ticks = [_tick(at, "number") for at in rounded if low <= at <= high]
    inset = (high - low) * 0.03 or 1
    return Axis(
        role="position",
        start=low - inset,
        end=high + inset,
        ticks=tuple(ticks),
        title=chart.label_title,
    )


def rows_axis(ticks: Sequence[Tick], *, heading: bool = False, title: str = "") -> Axis:
    """Rows from 0 downwards. A `heading` is row −1."""
    start, end = len(ticks) - 0.5, -1.5 if heading else -0.5
    return Axis(role="names", start=start, end=end, ticks=tuple(ticks), title=title)
