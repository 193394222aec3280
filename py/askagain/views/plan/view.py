"""The planner: runs for a margin of error, the best use of a budget, and a trial's power."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from statistics import fmean
from typing import Any

from askagain.analysis.baseline import MIN_DRIFT_DAYS, baseline_window, measure
from askagain.analysis.caveats import caveats
from askagain.dataset.counting import days_of, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.samples import together
from askagain.dataset.scope import scope_method
from askagain.metrics.planning import Population
from askagain.metrics.trials import MIN_PROMPTS
from askagain.model.progress import Progress, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.selection import Basis
from askagain.model.study import Trial
from askagain.views.common import needs
from askagain.views.plan.answer import plan_result
from askagain.views.plan.budget import budget
from askagain.views.plan.inputs import PlanInputs
from askagain.views.plan.repeats import repeats
from askagain.views.plan.trial import simulations, trial

_QUESTIONS = ("repeats", "budget", "trial")
_LIMIT = "A plan is as good as the rate, spread and drift behind it. Try worse values too."


def plan(
    inputs: PlanInputs,
    baseline: Dataset | None = None,
    progress: Progress = silent,
    questions: Sequence[str] = _QUESTIONS,
) -> Result:
    """A baseline's own rate, spread and drift take the place of the typed ones."""
    notices: list[Finding] = []
    source = "typed"
    if baseline is not None:
        # A trial's dates fix its baseline. Without them it is the period.
        days = baseline_window(baseline.facts, baseline.study.trial or Trial()) or baseline.period
        baseline = replace(baseline, selection=baseline.selection.during(days))
        measured, notice = _from_baseline(inputs, baseline)
        inputs, source = (measured, "baseline") if measured else (inputs, source)
        notices.append(notice)
    population = Population(inputs.rate, inputs.spread, inputs.drift).feasible()
    if (population.spread, population.drift) != (inputs.spread, inputs.drift):
        notices.append(Finding("plan.scaled", _rounded(population._replace(rate=inputs.rate))))
    builders: dict[str, Callable[[], Result]] = {
        "repeats": lambda: repeats(inputs, population),
        "budget": lambda: budget(inputs, population),
        "trial": lambda: trial(inputs, progress),
    }
    answers = [builders[question]() for question in questions]
    simulated = simulations(inputs, inputs.prompts)
    result = plan_result(
        tuple(finding for one in answers for finding in one.summary),
        tuple(figure for one in answers for figure in one.figures),
        (*notices, *(b for one in answers for b in one.blocks)),
        {**asdict(inputs), "simulations": simulated, "source": source, "confidence": 0.95},
        tuple(dict.fromkeys(words for one in answers for words in one.how)),
        (*(words for one in answers for words in one.limits), _LIMIT),
    )
    if baseline is None or source == "typed":
        return result
    method = {**result.method, **scope_method(baseline.study, baseline.period)}
    told = tuple(caveats(baseline, ("versions",)))
    return replace(result, method=method, period=baseline.period, caveats=told)


def _from_baseline(inputs: PlanInputs, data: Dataset) -> tuple[PlanInputs | None, Finding]:
    """Inputs measured on each engine and averaged (None if that fails), with a note on them."""
    design = data.study.trial or Trial()
    if lack := needs.uncountable(data, design.outcome):
        return None, Finding("plan.uncountable", {"lack": lack}, tone="warning")
    event = data.outcome(design.outcome)
    engines = {
        one: measured
        for one in data.leading
        if design.engine in (None, one.engine)
        and (measured := measure(data.facts, one.selection, event, inputs.drift))
    }
    if not engines:
        return None, Finding("plan.thin_baseline", {"least": MIN_PROMPTS}, tone="warning")
    rates, spreads, drifts = zip(*(one.population for one in engines.values()), strict=True)
    rate = fmean(rates)
    spread, drift = (min(0.5, math.sqrt(fmean(x * x for x in own))) for own in (spreads, drifts))
    used = together(list(engines))
    values = {
        "target": data.target,
        "engines": [one.engine for one in engines if one.engine],
        "days": data.period and days_of(data.facts, select(data.facts, used.where_known(event))),
        **_rounded(Population(rate, spread, drift)),
    }
    is_guessed = not all(one.drift_measured for one in engines.values())
    more = (Finding("plan.typed_drift", {"days": MIN_DRIFT_DAYS}),) * is_guessed
    found = Finding("plan.baseline", values, Basis(used, event), more=more)
    return replace(inputs, rate=rate, spread=spread, drift=drift), found


def _rounded(one: Population) -> dict[str, float]:
    return {"rate": one.rate, "spread": round(one.spread, 3), "drift": round(one.drift, 3)}


def from_form(
    typed: Mapping[str, Any], data: Dataset | None, focus: Focus, progress: Progress
) -> Result:
    """The page asks one question at a time, and exports all three."""
    questions = [focus["question"]] if "question" in focus else _QUESTIONS
    return plan(PlanInputs(**typed), data, progress, questions)
