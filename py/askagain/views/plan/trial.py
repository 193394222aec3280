"""Would a trial of this size find the hoped-for gain?"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from askagain.metrics import planning
from askagain.metrics.planning import Chances, Population
from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS, large_enough
from askagain.model.chart import Chart
from askagain.model.progress import Progress
from askagain.model.result import Figure, Notice
from askagain.model.table import Row, Table
from askagain.model.wording import counted, percent
from askagain.views.common.columns import count
from askagain.views.plan.answer import Answer
from askagain.views.plan.inputs import PlanInputs
from askagain.views.trial import power
from askagain.views.trial.judging import margin_words

_CURVE_BUDGET = 60  # simulated prompts for each simulation asked for
_SIZE_BUDGET = 20
_HOW = (
    "Power: trials are simulated with prompts that differ and drift as stated, and controls "
    "paired with targets on their baselines. The trial view's own rule judges each one."
)


class _Size(NamedTuple):
    prompts: int
    runs: int
    chances: Chances


def trial(inputs: PlanInputs, progress: Progress) -> Answer:
    effects, effect = power.possible_effects(inputs.rate, inputs.effect)
    progress("Simulating trials", 0.0)
    simulations = curve_simulations(inputs)
    chances = _power(inputs, effects, inputs.prompts, inputs.runs, simulations)
    curve = list(zip(effects, chances, strict=True))
    own = _Size(inputs.prompts, inputs.runs, dict(curve)[effect])
    progress("Simulating trials", 0.5)
    sizes = [own, *_larger_trials(inputs, effect)]
    sentence = (
        f"A trial with {counted(own.prompts, 'prompt')} in each arm and {counted(own.runs, 'run')} "
        f"a period would find a true gain of {margin_words(effect)} "
        f"{power.how_often(own.chances.positive)}."
    )
    figure = Figure("Trial power", percent(own.chances.positive), f"at +{margin_words(effect)}")
    blocks: tuple[Notice | Chart | Table, ...] = (
        *_cut_effect(inputs, effect),
        *_outlook(sizes, effect),
        power.power_chart({f"{own.prompts:,} prompts × {own.runs:,} runs": curve}, "Trial"),
        _sizes_table(sizes, effect),
        _power_table(curve),
    )
    return Answer(
        summary=(sentence,),
        figures=(figure,),
        blocks=blocks,
        how=(_HOW,),
        limits=(power.POWER_LIMIT,),
    )


def curve_simulations(inputs: PlanInputs) -> int:
    return _simulations(inputs, inputs.prompts, _CURVE_BUDGET)


def _simulations(inputs: PlanInputs, prompts: int, budget: int) -> int:
    return power.affordable(inputs.simulations, 2 * prompts, budget * inputs.simulations)


def _power(
    inputs: PlanInputs, effects: Sequence[float], prompts: int, runs: int, simulations: int
) -> list[Chances]:
    return planning.planned_power(
        Population(inputs.rate, inputs.spread, inputs.drift),
        effects,
        prompts=prompts,
        runs=runs,
        margin=inputs.trial_margin,
        simulations=simulations,
        seed=inputs.seed,
    )


def _larger_trials(inputs: PlanInputs, effect: float) -> Iterator[_Size]:
    least, runs = max(inputs.prompts, MIN_PROMPTS), max(inputs.runs, MIN_RUNS)
    for prompts, each in ((least, 2 * runs), *((least * times, runs) for times in (2, 3, 4))):
        simulations = _simulations(inputs, prompts, _SIZE_BUDGET)
        chances = _power(inputs, [effect], prompts, each, simulations)[0]
        yield _Size(prompts, each, chances)
        if prompts > least and chances.positive >= power.WANTED_POWER:
            return


def _cut_effect(inputs: PlanInputs, effect: float) -> Iterator[Notice]:
    if effect < inputs.effect:
        text = f"A rate of {percent(inputs.rate)} can rise by only {margin_words(effect)}"
        yield Notice(f"{text}, so the plan uses that as the effect.", "warning")


def _outlook(sizes: Sequence[_Size], effect: float) -> Iterator[Notice]:
    own, aim = sizes[0], f"{power.WANTED_POWER:.0%}"
    enough = next((size for size in sizes if size.chances.positive >= power.WANTED_POWER), None)
    if enough is own:
        yield Notice(f"This trial reaches the usual aim of {aim} power.", "good")
        return
    if not large_enough(own.prompts, own.runs):
        text = (
            f"This trial would be inconclusive: a verdict needs {MIN_PROMPTS} prompts in each arm "
            f"and {MIN_RUNS} valid runs in each period."
        )
    elif own.chances.inconclusive > 0.5:
        text = f"This trial is likely to be inconclusive at a true gain of {margin_words(effect)}."
    else:
        text = f"This trial falls short of the usual aim of {aim} power."
    remedy = (
        f"With {enough.prompts:,} prompts in each arm and {enough.runs:,} runs a period, power "
        f"would be {percent(enough.chances.positive)}."
        if enough
        else f"Even {sizes[-1].prompts:,} prompts in each arm would not reach {aim} power."
    )
    yield Notice(f"{text} {remedy}", "warning")


def _sizes_table(sizes: Sequence[_Size], effect: float) -> Table:
    columns = (
        count("prompts", "Prompts in each arm"),
        count("runs", "Runs a period"),
        count("total_runs", "Runs in all", "Both arms and both periods, on one engine."),
        *power.CHANCES,
    )
    rows: Iterator[Row] = (
        {"prompts": prompts, "runs": runs, "total_runs": 4 * prompts * runs}
        | power.chance_values(chances)
        for prompts, runs, chances in sizes
    )
    title = f"This trial and larger ones, at a true gain of {margin_words(effect)}"
    return Table.of_rows("sizes", title, columns, rows)


def _power_table(curve: Sequence[tuple[float, Chances]]) -> Table:
    rows = ({"effect": effect, **power.chance_values(chances)} for effect, chances in curve)
    columns = (power.EFFECT, *power.CHANCES)
    return Table.of_rows("power", "Chance of each verdict", columns, rows, folded=True)
