"""Sizing and showing simulated power, for both the planner and a trial's design."""

from collections.abc import Mapping

from askagain.metrics.planning import Chances
from askagain.model.chart import Chart, Point, Rule
from askagain.model.table import Column
from askagain.model.wording import percent

Curve = Mapping[float, Chances]  # by true effect

EFFECTS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
WANTED_POWER = 0.8

EFFECT = Column("effect", "True effect", "change", public=True)
CHANCES = (
    Column("power", "Positive (power)", "share", "How often the gain is found.", public=True),
    Column("null", "Null", "share", "How often a gain of the margin is ruled out.", public=True),
    Column("negative", "Negative", "share", public=True),
    Column("inconclusive", "Inconclusive", "share", public=True),
)
POWER_LIMIT = (
    "Power assumes independent runs, no failed gate, a page that becomes retrievable, and no shock "
    "to one arm alone. Real trials tend to do somewhat worse."
)


def chance_values(chances: Chances) -> dict[str, float]:
    return {column.key: value for column, value in zip(CHANCES, chances, strict=True)}


def short_of_certain(chance: float) -> float:
    """Clamped to 0.1%–99.9%, since a simulation cannot prove "always" or "never"."""
    return min(max(chance, 0.001), 0.999)


def possible_effects(rate: float, wanted: float) -> tuple[list[float], float]:
    """The curve's effects that fit between `rate` and 100%, and `wanted` cut down to fit."""
    room = round(1 - rate, 6)
    chosen = min(wanted, room)
    return sorted({chosen, *(effect for effect in EFFECTS if effect <= room)}), chosen


def affordable(simulations: int, prompts: int, budget: int) -> int:
    """The simulations that fit `budget`. Large trials get fewer, as their verdicts vary little."""
    return min(simulations, max(200, budget // max(prompts, 1)))


def power_chart(curves: Mapping[str, Curve], group_title: str) -> Chart:
    points = tuple(
        Point(f"{effect * 100:g}", chances.positive, group=name, text=percent(chances.positive))
        for name, curve in curves.items()
        for effect, chances in curve.items()
    )
    return Chart(
        "power",
        "The chance of a positive verdict, by true effect",
        "curve",
        points,
        label_title="True effect, in points",
        value_title="Power",
        domain=(0, 1),
        group_title=group_title,
        rules=(Rule(WANTED_POWER, "Usual aim"),),
        note="At no effect, the curve shows the chance of a false win.",
    )
