"""The planner: runs for a margin of error, the best use of a budget, and a trial's power."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from askagain.dataset.cells import Dataset
from askagain.metrics.planning import Population
from askagain.metrics.trials import MIN_PROMPTS
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Method, Notice, Result
from askagain.model.study import Trial
from askagain.model.wording import listing, percent
from askagain.views.plan.answer import Answer, within
from askagain.views.plan.budget import budget
from askagain.views.plan.inputs import PlanInputs
from askagain.views.plan.repeats import repeats
from askagain.views.plan.trial import curve_simulations, trial
from askagain.views.registry import PLAN
from askagain.views.trial import checks
from askagain.views.trial.baseline import MIN_DRIFT_DAYS, measure
from askagain.views.trial.history import baseline_window, histories

_QUESTIONS = ("repeats", "budget", "trial")
_LIMIT = "A plan is as good as the rate, spread and drift behind it. Try worse values too."


def plan(
    inputs: PlanInputs,
    baseline: Dataset | None = None,
    progress: Progress = silent,
    questions: Sequence[str] = _QUESTIONS,
) -> Result:
    """A baseline's own rate, spread and drift take the place of the typed ones."""
    notices: list[Notice] = []
    source = "typed"
    if baseline is not None:
        measured, notice = _from_baseline(inputs, baseline)
        inputs, source = (measured, "baseline") if measured else (inputs, source)
        notices.append(notice)
    population = Population(inputs.rate, inputs.spread, inputs.drift).feasible()
    builders: dict[str, Callable[[], Answer]] = {
        "repeats": lambda: repeats(inputs, population),
        "budget": lambda: budget(inputs, population),
        "trial": lambda: trial(inputs, progress),
    }
    answers = [builders[question]() for question in questions]
    used: Method = {"simulations": curve_simulations(inputs), "source": source, "confidence": 0.95}
    return Result(
        PLAN.name,
        PLAN.question,
        tuple(sentence for one in answers for sentence in one.summary),
        tuple(figure for one in answers for figure in one.figures),
        (*notices, *_scaled_down(inputs, population), *(b for one in answers for b in one.blocks)),
        {**asdict(inputs), **used},
        tuple(dict.fromkeys(words for one in answers for words in one.how)),
        (*(words for one in answers for words in one.limits), _LIMIT),
    )


def _from_baseline(inputs: PlanInputs, data: Dataset) -> tuple[PlanInputs | None, Notice]:
    """Each engine is measured apart, as trials are, and the measures are averaged."""
    design, fallback = data.study.trial or Trial(), "The plan uses the typed guesses."
    if lack := checks.uncountable(data, design):
        return None, Notice(f"{lack.message} {lack.remedy} {fallback}", "warning")
    unbranded = dict.fromkeys(prompt for prompt in data.prompts if prompt not in data.branded)
    engines = {
        engine: measured
        for engine, own in histories(data, design, unbranded).items()
        if (measured := measure(own.values(), baseline_window(design), inputs.drift))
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
        f"{within(spread)} and a drift of {within(drift)}."
    )
    if not all(one.drift_measured for one in engines.values()):
        text += (
            f" Drift takes {MIN_DRIFT_DAYS} days of runs to measure, so the typed one stands in."
        )
    return replace(inputs, rate=rate, spread=spread, drift=drift), Notice(text)


def _scaled_down(inputs: PlanInputs, used: Population) -> Iterator[Notice]:
    if (used.spread, used.drift) != (inputs.spread, inputs.drift):
        yield Notice(
            f"Rates that average {percent(inputs.rate)} cannot vary that much, so the plan uses a "
            f"spread of {within(used.spread)} and a drift of {within(used.drift)}."
        )


def from_form(
    typed: Mapping[str, Any], data: Dataset | None, focus: Focus, progress: Progress
) -> Result:
    """The page asks one question at a time, and exports all three."""
    questions = [focus["question"]] if "question" in focus else _QUESTIONS
    return plan(PlanInputs(**typed), data, progress, questions)
