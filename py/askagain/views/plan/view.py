"""The planner: runs for a margin of error, the best use of a budget, and a trial's power."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from askagain.dataset.cells import Dataset
from askagain.metrics import planning
from askagain.metrics.planning import Chances, Population
from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS, large_enough
from askagain.model.chart import Chart, Point
from askagain.model.progress import Progress, silent
from askagain.model.result import Figure, Focus, Notice, Result
from askagain.model.study import Trial
from askagain.model.table import Column, Row, Table
from askagain.model.wording import counted, listing, percent
from askagain.views.common.columns import count
from askagain.views.plan.inputs import PlanInputs
from askagain.views.registry import PLAN
from askagain.views.trial import checks, power
from askagain.views.trial.baseline import MIN_DRIFT_DAYS, measure
from askagain.views.trial.history import baseline_window, histories
from askagain.views.trial.judging import margin_words

HOW = (
    "Runs for a margin: the fewest for which a 95% Wilson interval at the typical rate is no "
    "wider than twice the margin. A rate of 50% needs the most.",
    "Budget: half the width of the interval for the whole roster. Repeats remove only the chance "
    "in a prompt's runs; only more prompts remove the differences between prompts.",
    "Power: trials are simulated with prompts that differ and drift as stated, and controls "
    "paired with targets on their baselines. The trial view's own rule judges each one.",
)
LIMITS = (
    power.POWER_LIMIT,
    "A plan is as good as the rate, spread and drift behind it. Try worse values too.",
)

_MARGINS = (0.05, 0.1, 0.15, 0.2, 0.25)
_REPEATS = (1, 2, 3, 5, MIN_RUNS, 10, 14, 20, 30, 50)
_CURVE_BUDGET = 60  # simulated prompts for each simulation asked for
_SIZE_BUDGET = 20


class _Split(NamedTuple):
    prompts: int
    runs: int
    roster_margin: float
    cell_margin: float


class _Size(NamedTuple):
    prompts: int
    runs: int
    chances: Chances


def plan(
    inputs: PlanInputs, baseline: Dataset | None = None, progress: Progress = silent
) -> Result:
    """A baseline's own rate, spread and drift take the place of the typed ones."""
    notices: list[Notice] = []
    source = "typed"
    if baseline is not None:
        measured, notice = _from_baseline(inputs, baseline)
        inputs, source = (measured, "baseline") if measured else (inputs, source)
        notices.append(notice)
    typed = Population(inputs.rate, inputs.spread, inputs.drift)
    population = typed.feasible()
    effects, effect = power.possible_effects(inputs.rate, inputs.effect)
    progress("Simulating trials", 0.0)
    simulations = _simulations(inputs, inputs.prompts, _CURVE_BUDGET)
    chances = _power(inputs, effects, inputs.prompts, inputs.runs, simulations)
    curve = list(zip(effects, chances, strict=True))
    own = _Size(inputs.prompts, inputs.runs, dict(curve)[effect])
    progress("Simulating trials", 0.5)
    sizes = [own, *_larger_trials(inputs, effect)]
    splits = _splits(population, inputs.budget)
    best = next((split for split in splits if split.runs >= MIN_RUNS), splits[-1])
    needed = planning.runs_for_margin(inputs.rate, inputs.margin)
    summary = (
        f"To know one prompt's rate on one engine to within {margin_words(inputs.margin)}, ask it "
        f"{counted(needed, 'time')}.",
        f"A budget of {inputs.budget:,} runs covers {best.prompts:,} prompts with "
        f"{counted(best.runs, 'run')} each, and gives their overall rate to within "
        f"{_within(best.roster_margin)}.",
        f"A trial with {counted(own.prompts, 'prompt')} in each arm and {counted(own.runs, 'run')} "
        f"a period would find a true gain of {margin_words(effect)} "
        f"{power.how_often(own.chances.positive)}.",
    )
    figures = (
        Figure("Runs per cell", f"{needed:,}", f"for ±{margin_words(inputs.margin)}"),
        Figure(
            "Prompts × runs", f"{best.prompts:,} × {best.runs}", f"±{_within(best.roster_margin)}"
        ),
        Figure("Trial power", percent(own.chances.positive), f"at +{margin_words(effect)}"),
    )
    blocks: tuple[Notice | Chart | Table, ...] = (
        *notices,
        *_adjustments(inputs, population, effect),
        *_outlook(sizes, effect),
        power.power_chart({f"{own.prompts:,} prompts × {own.runs:,} runs": curve}, "Trial"),
        _sizes_table(sizes, effect),
        _power_table(curve),
        _budget_chart(splits, best),
        _budget_table(splits),
        _runs_table(inputs),
    )
    method = {**asdict(inputs), "simulations": simulations, "source": source, "confidence": 0.95}
    return Result(PLAN.name, PLAN.question, summary, figures, blocks, method, HOW, LIMITS)


def _within(margin: float) -> str:
    return margin_words(round(margin, 3))


def _from_baseline(inputs: PlanInputs, data: Dataset) -> tuple[PlanInputs | None, Notice]:
    """Each engine is measured apart, as trials are, and the measures are averaged."""
    trial, fallback = data.study.trial or Trial(), "The plan uses the typed guesses."
    if lack := checks.uncountable(data, trial):
        return None, Notice(f"{lack.message} {lack.remedy} {fallback}", "warning")
    unbranded = dict.fromkeys(prompt for prompt in data.prompts if prompt not in data.branded)
    engines = {
        engine: measured
        for engine, own in histories(data, trial, unbranded).items()
        if (measured := measure(own.values(), baseline_window(trial), inputs.drift))
    }
    if not engines:
        text = f"A baseline needs {MIN_PROMPTS} unbranded prompts with two valid runs on an engine."
        return None, Notice(f"{text} {fallback}", "warning")
    rates, spreads, drifts = zip(*(one.population for one in engines.values()), strict=True)
    rate = math.fsum(rates) / len(engines)
    spread, drift = (
        min(0.5, math.sqrt(math.fsum(value * value for value in values) / len(engines)))
        for values in (spreads, drifts)
    )
    where = f" on {listing(list(engines))}" if any(engines) else ""
    text = (
        f"From {data.study.target}'s baseline{where}: a rate of {percent(rate)}, a spread of "
        f"{_within(spread)} and a drift of {_within(drift)}."
    )
    if not all(one.drift_measured for one in engines.values()):
        text += (
            f" Drift takes {MIN_DRIFT_DAYS} days of runs to measure, so the typed one stands in."
        )
    return replace(inputs, rate=rate, spread=spread, drift=drift), Notice(text)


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


def _splits(population: Population, budget: int) -> list[_Split]:
    return [
        _Split(
            budget // runs,
            runs,
            planning.roster_margin(population, budget // runs, runs),
            planning.cell_margin(population.rate, runs),
        )
        for runs in _REPEATS
        if budget // runs >= 2
    ]


def _adjustments(inputs: PlanInputs, used: Population, effect: float) -> Iterator[Notice]:
    if (used.spread, used.drift) != (inputs.spread, inputs.drift):
        yield Notice(
            f"Rates that average {percent(inputs.rate)} cannot vary that much, so the plan uses a "
            f"spread of {_within(used.spread)} and a drift of {_within(used.drift)}."
        )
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


def _budget_chart(splits: Sequence[_Split], best: _Split) -> Chart:
    points = tuple(
        Point(
            f"{split.prompts:,} × {split.runs}",
            split.roster_margin,
            text=f"±{_within(split.roster_margin)}",
            emphasis=split is best,
        )
        for split in splits
    )
    note = (
        f"Shorter is better. More prompts sharpen the overall rate, but a prompt needs {MIN_RUNS} "
        "runs before its own rate is worth reading."
    )
    title = "More prompts or more runs?"
    return Chart(
        "budget",
        title,
        "bars",
        points,
        label_title="Prompts × runs",
        value_title="Margin of error",
        note=note,
    )


def _budget_table(splits: Sequence[_Split]) -> Table:
    columns = (
        count("prompts", "Prompts"),
        count("runs", "Runs of each"),
        Column("roster_margin", "Margin of error, all prompts", "share", public=True),
        Column("cell_margin", "Margin of error, one prompt", "share", public=True),
    )
    rows = (split._asdict() for split in splits)
    return Table.of_rows("budget", "Ways to spend the budget", columns, rows)


def _runs_table(inputs: PlanInputs) -> Table:
    columns = (
        Column("margin", "Margin of error", "share", public=True),
        count("runs", f"Runs at a rate of {percent(inputs.rate)}"),
        count("runs_any_rate", "Runs at any rate", "Enough for the hardest case, a rate of 50%."),
    )
    rows = (
        {
            "margin": margin,
            "runs": planning.runs_for_margin(inputs.rate, margin),
            "runs_any_rate": planning.runs_for_margin(0.5, margin),
        }
        for margin in sorted({inputs.margin, *_MARGINS})
    )
    return Table.of_rows("runs", "Runs of one prompt on one engine", columns, rows)


def from_form(
    typed: Mapping[str, Any], data: Dataset | None, _focus: Focus, progress: Progress
) -> Result:
    return plan(PlanInputs(**typed), data, progress)
