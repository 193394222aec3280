"""Help with setting a trial up: baselines, matched controls, balance, and power in advance."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from askagain.dataset.cells import Dataset
from askagain.metrics.trials import MATCHED_WITHIN, MIN_PROMPTS, poorly_matched
from askagain.model.chart import Chart
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Notice, Result
from askagain.model.study import Trial
from askagain.model.table import Column, Missing, Row, Table
from askagain.model.wording import listing, percent, rate
from askagain.views.common.columns import BRANDED, ENGINE, PROMPT, count, runs_link, shown_if
from askagain.views.registry import TRIAL_DESIGN
from askagain.views.trial import checks, power
from askagain.views.trial.forecast import Forecast, forecast
from askagain.views.trial.gates import TrialData
from askagain.views.trial.history import OUTCOME_RATES, Arms, baseline_window, histories, pooled
from askagain.views.trial.matching import match_controls
from askagain.views.trial.tables import ARM, NO_RUNS, WINDOW, rate_columns, rate_values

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


def suggest_controls(data: Dataset) -> tuple[str, ...]:
    """One unbranded prompt for each of the trial's targets, as far as the roster has them."""
    trial = data.study.trial
    return match_controls(data, trial) if trial and data.study.target else ()


def candidates(data: Dataset) -> list[tuple[str, str, str]]:
    """Each prompt's id, text and baseline in words, on the trial's engine or on all together."""
    trial = data.study.trial or Trial()
    window, engines = baseline_window(trial), histories(data, trial, data.prompts).values()

    def baseline(prompt: str) -> str:
        if not data.study.target:
            return "no target brand"
        hits, runs = pooled(own[prompt].tally(window) for own in engines)
        return rate(hits, runs) if runs else NO_RUNS.reason

    return [(key, prompt.text, baseline(key)) for key, prompt in data.prompts.items()]


def trial_design(data: Dataset, focus: Focus, progress: Progress = silent) -> Result:
    trial = data.study.trial or Trial()
    if lack := checks.uncountable(data, trial):
        return Result(TRIAL_DESIGN.name, TRIAL_DESIGN.question, how=HOW, limits=LIMITS, needs=lack)
    checks.check(data, trial)
    arms, window = Arms.of(trial), baseline_window(trial)
    by_engine = histories(data, trial, dict.fromkeys([*data.prompts, *arms.prompts]))
    every = [TrialData(data, trial, name, own, window, window) for name, own in by_engine.items()]
    # An engine that never ran the chosen prompts is no part of the trial.
    running = [one for one in every if any(one.histories[p].runs for p in arms.prompts)] or every
    engines = [one for one in running if focus.get("engine", one.engine) == one.engine]
    forecasts = []
    for place, evidence in enumerate(engines if arms.targets and arms.controls else []):
        progress("Simulating trials", place / len(engines))
        forecasts.append(forecast(evidence, len(running)))
    blocks: list[Notice | Chart | Table] = [*_warnings(data, arms, forecasts)]
    if curves := {one.evidence.engine: one.curve for one in forecasts if one.curve}:
        blocks.append(power.power_chart(curves, "Engine"))
    if forecasts:
        blocks += [_balance_table(forecasts), _power_table(forecasts)]
    blocks.append(_baselines_table(data, trial, engines, folded=bool(forecasts)))
    method = {
        "target": data.study.target,
        "outcome": trial.outcome,
        "margin": trial.margin,
        "seed": data.study.settings.seed,
    }
    summary = tuple(one.sentence for one in forecasts) or (_next_step(arms),)
    return Result(
        TRIAL_DESIGN.name, TRIAL_DESIGN.question, summary, (), tuple(blocks), method, HOW, LIMITS
    )


def _next_step(arms: Arms) -> str:
    if not arms.targets:
        return f"Choose at least {MIN_PROMPTS} target prompts that the changed page should help."
    return f"Choose at least {MIN_PROMPTS} controls, or take the suggested ones."


def _warnings(data: Dataset, arms: Arms, forecasts: Sequence[Forecast]) -> Iterator[Notice]:
    engines_by_text: dict[str, list[str]] = {}
    for one in forecasts:
        for text in one.warnings:
            engines_by_text.setdefault(text, []).append(one.evidence.engine)
    for text, engines in engines_by_text.items():
        where = "" if len(engines) == len(forecasts) else f"{listing(engines)}: "
        yield Notice(where + text, "warning")
    if branded := [prompt for prompt in arms.prompts if prompt in data.branded]:
        text = f"These prompts name the brand themselves: {listing(branded)}."
        yield Notice(f"{text} Their rates have little room to move, so choose others.", "warning")


def _balance_table(forecasts: Sequence[Forecast]) -> Table:
    about = "The mean of the prompts' baseline rates."
    columns = (
        ENGINE,
        count("targets", "Targets"),
        count("controls", "Controls"),
        Column("targets_baseline", "Targets' baseline", "share", about, public=True),
        Column("controls_baseline", "Controls' baseline", "share", about, public=True),
        Column("baseline_gap", "Gap", "change", "Targets minus controls.", public=True),
        Column("matched", "Matched", "flag", public=True),
        count("runs_before", "Fewest runs before", "The least that any of the prompts has."),
        count("runs_after", "Runs expected after", "For each prompt, at the baseline's pace."),
    )
    rows = (
        {
            "engine": one.evidence.engine,
            "targets": len(one.targets),
            "controls": len(one.controls),
            "targets_baseline": one.baselines[0],
            "controls_baseline": one.baselines[1],
            "baseline_gap": one.gap,
            "matched": one.gap if isinstance(one.gap, Missing) else not poorly_matched(one.gap),
            "runs_before": min(tally.runs for tally in (*one.targets, *one.controls)),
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
    rows: Iterator[Row] = (
        {
            "engine": one.evidence.engine,
            "effect": effect,
            **power.chance_values(chances),
            "drift": one.drift,
            "simulations": one.simulations,
        }
        for one in forecasts
        for effect, chances in one.curve
    )
    note = (
        f"Drift is measured in the baseline where that spans two weeks, and otherwise taken as "
        f"{percent(power.USUAL_DRIFT)}."
    )
    return Table.of_rows("power", "Chance of each verdict", columns, rows, note=note, folded=True)


def _baselines_table(
    data: Dataset, trial: Trial, engines: Sequence[TrialData], *, folded: bool
) -> Table:
    arm_of: Mapping[str, str] = {
        **dict.fromkeys(trial.controls, "control"),
        **dict.fromkeys(trial.targets, "target"),
        **dict.fromkeys(Arms.of(trial).shared, "both"),
    }
    columns = (
        ENGINE,
        shown_if(ARM, arm_of),
        PROMPT,
        Column("prompt_text", "Prompt text", shown=any(p.text for p in data.prompts.values())),
        Column("topic", "Topic", shown=any(p.topic for p in data.prompts.values())),
        shown_if(BRANDED, data.branded),
        *rate_columns("baseline", f"Baseline {OUTCOME_RATES[trial.outcome]}"),
        *WINDOW,
    )
    last: date | None = baseline_window(trial).end if trial.intervention else None
    rows = (
        {
            "engine": one.engine,
            "arm": arm_of.get(key, ""),
            "prompt": key,
            "prompt_text": prompt.text,
            "topic": prompt.topic,
            "branded": key in data.branded,
            **rate_values("baseline", one.histories[key].tally(one.before)),
            "window_start": trial.start,
            "window_end": last,
        }
        for one in engines
        for key, prompt in data.prompts.items()
    )
    keys = ["prompt", "engine"]
    keys += [key for key, day in (("window_start", trial.start), ("window_end", last)) if day]
    title = "Each prompt's baseline"
    return Table.of_rows("baselines", title, columns, rows, link=runs_link(*keys), folded=folded)
