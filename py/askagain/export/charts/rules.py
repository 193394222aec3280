"""A chart's reference lines (rules): their direction, and where their labels go."""

from collections.abc import Iterator

from askagain.export.charts.axes import place_of
from askagain.export.charts.layout import Axis, Mark, Side
from askagain.model.chart import Chart

# Beyond these, labels would hide the data, so rules get numbers that the note explains.
_MOST_LABELS = 3
_MOST_LETTERS = 24


def _labels(chart: Chart, panel: str) -> dict[str | float, list[str]]:
    """The labels by position, since rules at the same position share a line."""
    labels: dict[str | float, list[str]] = {}
    for rule in chart.rules:
        if rule.panel in ("", panel) and rule.label not in labels.setdefault(rule.at, []):
            labels[rule.at].append(rule.label)
    return labels


def rule_numbers(chart: Chart) -> dict[str, str]:
    """The number that stands for each label. Empty where the labels themselves fit."""
    for panel in {rule.panel for rule in chart.rules}:
        dated = ["; ".join(v) for at, v in _labels(chart, panel).items() if isinstance(at, str)]
        if len(dated) > _MOST_LABELS or any(len(words) > _MOST_LETTERS for words in dated):
            labels = dict.fromkeys(rule.label for rule in chart.rules)
            return {label: str(number) for number, label in enumerate(labels, 1)}
    return {}


def rule_marks(chart: Chart, panel: str, x: Axis, y: Axis) -> Iterator[Mark]:
    rules, numbers, line_height = _labels(chart, panel), rule_numbers(chart), (y.end - y.start) / 10
    side: Side
    for place, (at, labels) in enumerate(rules.items()):
        tip = "; ".join(labels)
        if isinstance(at, str):
            across = place_of(chart, at)
            ends = (across, across), (y.start, y.end)
            up = y.end - line_height * (0.5 + place % _MOST_LABELS)
            side = "end" if across > (x.start + x.end) / 2 else "start"
        elif x.role == "value":
            ends, across, up = ((at, at), (y.start, y.end)), at, y.end + 0.5
            # Two labels face away from each other, however close their lines are.
            side = "end" if len(rules) > 1 and at == min(map(float, rules)) else "start"
        else:
            ends, across, up = ((x.start, x.end), (at, at)), x.start, at + line_height / 2
            side = "start"
        words = ",".join(numbers[label] for label in labels) if numbers else tip
        yield Mark("line", *ends, dashes="3 3", tip=tip)
        yield Mark("label", (across,), (up,), text=words, side=side, tip=tip)
