"""Each prompt's rate before a trial's change, and the spread and drift of those rates."""

from datetime import date
from typing import NamedTuple

from askagain.dataset.counting import count, days_of, select
from askagain.dataset.facts import Facts
from askagain.dataset.windows import DAY
from askagain.metrics.planning import HitCount, Population, measure_drift, measure_population
from askagain.metrics.trials import MIN_PROMPTS
from askagain.model.selection import Event, Selection, Window
from askagain.model.study import Trial

# Halves shorter than a week would show day-to-day noise, not drift.
MIN_DRIFT_DAYS = 14


class Measured(NamedTuple):
    population: Population
    drift_measured: bool


def baseline_window(facts: Facts, trial: Trial) -> Window | None:
    """Up to the day before the change. None (all runs, even undated) if the trial has no dates."""
    days = days_of(facts, select(facts, Selection()))
    if trial.intervention:
        end = max(trial.intervention, date.min + DAY) - DAY
        return Window(trial.start or min(days.start if days else end, end), end)
    start = trial.start
    return Window(start, max(days.end if days else start, start)) if start else None


def by_prompt(facts: Facts, selection: Selection, event: Event) -> dict[str, HitCount]:
    """Hits and runs of each prompt on which the event is known, in natural order."""
    hits, totals = (one.tolist() for one in count(facts, selection, event, facts.prompt))
    counts = zip(facts.prompt.values, hits, totals, strict=True)
    return {prompt: HitCount(hit, runs) for prompt, hit, runs in counts if runs}


def measure(facts: Facts, baseline: Selection, event: Event, drift_guess: float) -> Measured | None:
    """None if too few prompts have two runs. Drift is measured between the baseline's halves."""
    repeated = {p: one for p, one in by_prompt(facts, baseline, event).items() if one.runs > 1}
    if len(repeated) < MIN_PROMPTS:
        return None
    drift, counts = _drift(facts, baseline.of_prompts(repeated), event), sorted(repeated.values())
    if drift is None:
        return Measured(measure_population(counts, drift_guess, 1), False)
    return Measured(measure_population(counts, drift, 2), True)


def _drift(facts: Facts, baseline: Selection, event: Event) -> float | None:
    span = days_of(facts, select(facts, baseline.where_known(event)))
    if span is None or span.length < MIN_DRIFT_DAYS:
        return None
    middle = span.start + (span.end - span.start) // 2
    halves = Window(span.start, middle), Window(middle + DAY, span.end)
    early, late = (by_prompt(facts, baseline.during(half), event) for half in halves)
    usable = [p for p in early if p in late and min(early[p].runs, late[p].runs) > 1]
    if len(usable) < MIN_PROMPTS:
        return None
    return measure_drift([early[p] for p in usable], [late[p] for p in usable])
