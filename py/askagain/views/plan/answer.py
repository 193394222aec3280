"""The columns, findings and figures that the planner's three questions share."""

from functools import partial

from askagain.metrics.shifts import WEEKS_TO_SEE
from askagain.model.result import Figure, Finding, Result
from askagain.model.table import Column, Missing
from askagain.model.wording import counted
from askagain.views.registry import PLAN

plan_result = partial(Result, PLAN.name, PLAN.question)

COULD_SEE = Column(
    "could_see",
    "Lasting shift it could see",
    "change",
    f"Found four times in five, from {WEEKS_TO_SEE} weeks of runs before it and as many after.",
    public=True,
)
TOO_FEW = Missing("too few runs")
SHIFT_HOW = (
    "A lasting shift: the size that weekly reports would find four times in five, from "
    f"{WEEKS_TO_SEE} weeks before it and {WEEKS_TO_SEE} after, with prompts that drift as stated "
    "from week to week."
)


def times(runs: int) -> Finding:
    return Finding("plan.once" if runs == 1 else "plan.times", {"runs": runs})


def shift_points(size: float) -> str:
    return counted(round(size * 100), "point")


def shift_finding(size: float | None) -> Finding:
    if size is None:
        return Finding("plan.no_shift", restates=True)
    return Finding(
        "plan.shift", {"points": round(size * 100), "weeks": WEEKS_TO_SEE}, restates=True
    )


def shift_figure(size: float | None) -> Figure:
    value = "None" if size is None else shift_points(size)
    return Figure(COULD_SEE.label, value, f"within {WEEKS_TO_SEE} weeks")
