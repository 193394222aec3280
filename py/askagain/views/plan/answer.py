"""What each of the planner's questions gives back, and the words that they share."""

from dataclasses import dataclass

from askagain.metrics.shifts import WEEKS_TO_SEE
from askagain.model.chart import Chart
from askagain.model.result import Figure, Notice
from askagain.model.table import Column, Missing, Table
from askagain.model.wording import counted
from askagain.views.trial.judging import margin_words

COULD_SEE = Column(
    "could_see",
    "Lasting shift it could see",
    "change",
    f"Found four times in five, from {WEEKS_TO_SEE} weeks of runs before it and as many after.",
    public=True,
)
TOO_FEW = Missing("too few runs")
SHIFT_HOW = (
    "A lasting shift: the size that the weekly report's rule would find four times in five, from "
    f"{WEEKS_TO_SEE} weeks before it and {WEEKS_TO_SEE} after, with prompts that drift as stated "
    "from week to week."
)


@dataclass(frozen=True, kw_only=True)
class Answer:
    summary: tuple[str, ...]
    figures: tuple[Figure, ...]
    blocks: tuple[Notice | Chart | Table, ...]
    how: tuple[str, ...]
    limits: tuple[str, ...] = ()


def within(margin: float) -> str:
    return margin_words(round(margin, 3))


def shift_points(size: float) -> str:
    return counted(round(size * 100), "point")


def shift_sentence(size: float | None) -> str:
    if size is None:
        return "Repeated every week, that is too little to show even a large lasting shift."
    return (
        f"Repeated every week, that would probably show a lasting shift of {shift_points(size)} "
        f"within {WEEKS_TO_SEE} weeks; a smaller one could be missed."
    )


def shift_figure(size: float | None) -> Figure:
    value = "None" if size is None else shift_points(size)
    return Figure("Lasting shift it could see", value, f"within {WEEKS_TO_SEE} weeks")
