"""More prompts or more runs, for a fixed budget?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from askagain.metrics import planning
from askagain.metrics.planning import Population
from askagain.metrics.trials import MIN_RUNS
from askagain.model.chart import Chart, Point
from askagain.model.result import Figure, Finding, Result
from askagain.model.table import Column, Table
from askagain.model.wording import size
from askagain.views.common.columns import count
from askagain.views.plan import answer
from askagain.views.plan.answer import COULD_SEE, TOO_FEW, plan_result
from askagain.views.plan.inputs import PlanInputs

_REPEATS = (1, 2, 3, 5, MIN_RUNS, 10, 14, 20, 30, 50)
_ENOUGH_PROMPTS = 20  # with fewer, only large shifts are found
_HOW = (
    "Budget: the margin is half the expected width of the interval for these prompts. It depends "
    "on the runs in all, and little on how they are shared. The recommendation is "
    f"{MIN_RUNS} runs of each prompt, or fewer where that would leave under {_ENOUGH_PROMPTS} "
    "prompts."
)
_COLUMNS = (
    count("prompts", "Prompts"),
    count("runs", "Runs of each"),
    Column("recommended", "Recommended", "flag", public=True),
    Column("fixed_margin", "Margin, these prompts", "share", public=True),
    COULD_SEE,
    Column("cell_margin", "Margin, one prompt", "share", public=True),
    Column(
        "roster_margin",
        "Margin, prompts like these",
        "share",
        "For speaking of prompts that you did not ask. Only more prompts narrow it much.",
        public=True,
    ),
)


@dataclass(frozen=True, kw_only=True)
class _Design:
    prompts: int
    runs: int
    fixed_margin: float
    roster_margin: float
    cell_margin: float
    could_see: float | None

    @property
    def label(self) -> str:
        return f"{self.prompts:,} × {self.runs}"

    @property
    def margin(self) -> float:
        return round(self.fixed_margin, 3)

    @property
    def either_way(self) -> str:
        return f"±{size(self.margin)}"


def budget(inputs: PlanInputs, population: Population) -> Result:
    designs = [
        _Design(
            prompts=prompts,
            runs=runs,
            fixed_margin=planning.fixed_margin(population, prompts, runs),
            roster_margin=planning.roster_margin(population, prompts, runs),
            cell_margin=planning.cell_margin(population.rate, runs),
            could_see=planning.shift_to_see(population, prompts, runs, inputs.engine_count),
        )
        for runs in _REPEATS
        if (prompts := inputs.budget // runs) >= 2
    ]
    best = _recommended(designs)
    rows = (
        asdict(one) | {"recommended": one is best, "could_see": one.could_see or TOO_FEW}
        for one in designs
    )
    return plan_result(
        summary=(
            Finding("plan.spend", {"best": best, "times": answer.times(best.runs)}),
            answer.shift_finding(best.could_see),
        ),
        figures=(
            Figure("Prompts × runs", best.label, best.either_way),
            answer.shift_figure(best.could_see),
        ),
        blocks=(
            _chart(designs, best),
            Table.of_rows("budget", "Ways to spend the budget", _COLUMNS, rows),
        ),
        how=(_HOW, answer.SHIFT_HOW),
    )


def _recommended(designs: Sequence[_Design]) -> _Design:
    """At least two runs of each prompt if the budget allows, since one shows no variation."""
    broad = [one for one in designs if 1 < one.runs <= MIN_RUNS and one.prompts >= _ENOUGH_PROMPTS]
    return broad[-1] if broad else designs[:2][-1]


def _chart(designs: Sequence[_Design], best: _Design) -> Chart:
    def point(one: _Design, panel: str, value: float | None, text: str) -> Point:
        label = f"{one.label}, recommended" if one is best else one.label
        return Point(label, value, panel=panel, text=text, emphasis=one is best)

    points = [point(one, "Margin of error", one.fixed_margin, one.either_way) for one in designs]
    for one in designs:
        words = answer.shift_points(one.could_see) if one.could_see else TOO_FEW.reason
        points.append(point(one, COULD_SEE.label, one.could_see, words))
    note = (
        "Shorter is better. The split hardly moves the margin. More prompts show smaller shifts, "
        f"but a prompt needs {MIN_RUNS} runs before its own rate is worth reading."
    )
    return Chart(
        "budget",
        "More prompts or more runs?",
        "bars",
        tuple(points),
        label_title="Prompts × runs",
        value_title="Size in points",
        unit="change",
        domain=(0, max(one.value or 0 for one in points)),
        panel_title="Measure",
        note=note,
    )
