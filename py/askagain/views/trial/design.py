"""Help with setting a trial up: baselines, matched controls, balance, and power in advance."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from askagain.analysis.baseline import baseline_window
from askagain.dataset.dataset import Dataset
from askagain.dataset.rates import Fractions
from askagain.metrics.trials import MATCHED_WITHIN, MIN_PROMPTS, poorly_matched
from askagain.model.chart import Chart
from askagain.model.progress import Progress, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.selection import Selection
from askagain.model.study import Trial
from askagain.model.table import Column, Missing, Table
from askagain.model.wording import percent, rate
from askagain.views.common import needs, power
from askagain.views.common.columns import (
    BRANDED,
    ENGINE,
    PROMPT,
    basis_of,
    count,
    part_of,
    shown_if,
)
from askagain.views.common.guesses import USUAL_DRIFT
from askagain.views.registry import TRIAL_DESIGN
from askagain.views.trial import checks
from askagain.views.trial.engine_trial import (
    OUTCOME_RATES,
    Arms,
    EngineTrial,
    branded_prompts,
    on_each_engine,
)
from askagain.views.trial.forecast import Forecast, outlooks
from askagain.views.trial.tables import ARM, fraction_columns

HOW = (
    "The baseline is every valid run from the start date to the day before the change. An arm's "
    "baseline is the mean of its prompts' rates, and arms count as matched within "
    f"{MATCHED_WITHIN * 100:g} points.",
    "Suggested controls are unbranded prompts, paired with the targets by topic and baseline rate.",
    "Power is the share of simulated trials that the decision rule calls positive. Each starts "
    "from the counted baselines, lets every prompt drift, and runs at the baseline's pace until "
    "the end date. Runs since the change play no part.",
)
LIMITS = (power.POWER_LIMIT, "Matched baselines don't show that the arms would have moved alike.")


def candidates(data: Dataset) -> list[tuple[str, str, str]]:
    """Each prompt's id, text and baseline in words, on the trial's engine or on all together."""
    facts, trial = data.facts, data.study.trial or Trial()
    engines = None if trial.engine is None else (trial.engine,)
    runs = Selection(baseline_window(facts, trial), engines)
    figures = Fractions(facts, runs, data.outcome(trial.outcome), facts.prompt)
    return [
        (key, prompt.text, one.reason if isinstance(one, Missing) else rate(one.hits, one.total))
        for key, prompt in facts.prompts.items()
        for one in [figures[key]]
    ]


def trial_design(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    trial = data.study.trial or Trial()
    if lack := needs.uncountable(data, trial.outcome):
        return Result(TRIAL_DESIGN.name, TRIAL_DESIGN.question, how=HOW, limits=LIMITS, needs=lack)
    checks.check(data, trial)
    arms, branded = Arms.of(trial, data.facts), branded_prompts(data.facts, Selection())
    # An engine that never ran the chosen prompts is no part of the trial.
    running = on_each_engine(data, trial, arms.prompts) or on_each_engine(data, trial)
    engines = [on for on in running if focus.get("engine", on.engine) == on.engine]
    forecasts = []
    for place, on in enumerate(engines if all(arms) else []):
        progress("Simulating trials", place / len(engines))
        forecasts.append(Forecast(on, len(running)))
    blocks: list[Finding | Chart | Table] = [*_warnings(forecasts)]
    if chosen := [prompt for prompt in arms.prompts if prompt in branded]:
        advice = (Finding("trial.choose_others"),)
        blocks.append(Finding("trial.branded", {"prompts": chosen}, more=advice, tone="warning"))
    if curves := {one.on.engine: one.curve for one in forecasts if one.curve}:
        blocks.append(power.power_chart(curves, "Engine"))
    if forecasts:
        blocks += [_balance_table(forecasts), _power_table(forecasts)]
    blocks.append(_baselines_table(data, trial, engines, set(branded)))
    method = {
        "target": data.study.target,
        "outcome": trial.outcome,
        "margin": trial.margin,
        "seed": data.study.settings.seed,
    }
    step = "trial.choose_controls" if arms.targets else "trial.choose_targets"
    summary = tuple(outlooks(forecasts, len(running))) or (Finding(step, {"least": MIN_PROMPTS}),)
    return Result(
        TRIAL_DESIGN.name, TRIAL_DESIGN.question, summary, (), tuple(blocks), method, HOW, LIMITS
    )


def _warnings(forecasts: Sequence[Forecast]) -> Iterator[Finding]:
    """Each distinct warning once, naming its engines unless it applies to all."""
    found = [(one.on.engine, warning) for one in forecasts for warning in one.warnings()]
    for at, (_, warning) in enumerate(found):
        if any(warning == earlier for _, earlier in found[:at]):
            continue
        engines = [engine for engine, other in found if other == warning]
        values = {"engines": engines if len(engines) < len(forecasts) else None, "warning": warning}
        yield Finding("trial.on_engines", values, more=warning.more, tone="warning")


def _balance_table(forecasts: Sequence[Forecast]) -> Table:
    def baseline(key: str, label: str) -> Column:
        about, mean = "The mean of the prompts' baseline rates.", itemgetter(key)
        value = part_of(mean, lambda found: found.rate)
        return Column(key, label, "share", about, public=True, value=value, opens=basis_of(mean))

    columns = (
        ENGINE,
        count("targets", "Targets"),
        count("controls", "Controls"),
        baseline("targets_baseline", "Targets' baseline"),
        baseline("controls_baseline", "Controls' baseline"),
        Column("baseline_gap", "Gap", "change", "Targets minus controls.", public=True),
        Column("matched", "Matched", "flag", public=True),
        count("runs_before", "Fewest runs before", "The least that any of the prompts has."),
        count("runs_after", "Runs expected after", "For each prompt, at the baseline's pace."),
    )
    rows = (
        {
            "engine": one.on.engine,
            "targets": len(one.on.arms.targets),
            "controls": len(one.on.arms.controls),
            "targets_baseline": one.baselines[0],
            "controls_baseline": one.baselines[1],
            "baseline_gap": one.gap,
            "matched": one.gap if isinstance(one.gap, Missing) else not poorly_matched(one.gap),
            "runs_before": min(one.runs_before.values()),
            "runs_after": one.runs_after,
        }
        for one in forecasts
    )
    return Table.of_rows("balance", "Do the arms start level?", columns, rows)


def _power_table(forecasts: Sequence[Forecast]) -> Table:
    columns = (
        ENGINE,
        power.EFFECT,
        *power.CHANCES,
        Column("drift", "Drift assumed", "share", public=True, shown=False),
        count("simulations", "Simulated trials", shown=False),
    )
    rows = (
        {
            "engine": one.on.engine,
            "effect": effect,
            **power.chance_values(chances),
            "drift": one.drift,
            "simulations": one.simulations,
        }
        for one in forecasts
        for effect, chances in one.curve.items()
    )
    note = (
        f"Drift is measured in the baseline where that spans two weeks, and otherwise taken as "
        f"{percent(USUAL_DRIFT)}."
    )
    return Table.of_rows("power", "Chance of each verdict", columns, rows, note=note, folded=True)


def _baselines_table(
    data: Dataset, trial: Trial, engines: Sequence[EngineTrial], branded: set[str]
) -> Table:
    facts, arms = data.facts, Arms.of(trial, data.facts)
    arm_of = {
        **dict.fromkeys(arms.controls, "control"),
        **dict.fromkeys(arms.targets, "target"),
        **dict.fromkeys(arms.shared, "both"),
    }
    columns = (
        ENGINE,
        shown_if(ARM, arm_of),
        PROMPT,
        Column("prompt_text", "Prompt text", shown=any(p.text for p in facts.prompts.values())),
        Column("topic", "Topic", shown=any(p.topic for p in facts.prompts.values())),
        shown_if(BRANDED, branded),
        *fraction_columns("baseline", f"Baseline {OUTCOME_RATES[trial.outcome]}"),
    )
    rows = (
        {
            "engine": on.engine,
            "arm": arm_of.get(key, ""),
            "prompt": key,
            "prompt_text": prompt.text,
            "topic": prompt.topic,
            "branded": key in branded,
            "baseline": figures[key],
        }
        for on in engines
        for figures in [Fractions(facts, on.runs(on.before), on.outcome, facts.prompt)]
        for key, prompt in facts.prompts.items()
    )
    return Table.of_rows("baselines", "Each prompt's baseline", columns, rows, folded=all(arms))
