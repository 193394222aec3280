"""What the runs before a change say about each prompt, and about prompts like them."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from askagain.dataset.windows import DAY, Window
from askagain.metrics.planning import Population, measure_drift, measure_population
from askagain.metrics.trials import MIN_PROMPTS
from askagain.views.trial.history import History

# Halves shorter than a week would show day-to-day noise, not drift.
MIN_DRIFT_DAYS = 14


class Measured(NamedTuple):
    population: Population
    prompts: int
    drift_measured: bool


def run_span(histories: Iterable[History], window: Window) -> Window | None:
    """From the first dated run in the window to the last."""
    dated = Window(window.start, min(window.end, date.max - DAY))
    spans = [days for history in histories if (days := history.days[history.within(dated)])]
    return Window(min(s[0] for s in spans), max(s[-1] for s in spans)) if spans else None


def measure(histories: Iterable[History], window: Window, drift_guess: float) -> Measured | None:
    """None without a few repeated prompts. Drift is measured between the baseline's two halves."""
    repeated = [history for history in histories if history.tally(window).runs > 1]
    if len(repeated) < MIN_PROMPTS:
        return None
    drift = _drift(repeated, run_span(repeated, window))
    tallies = sorted(history.tally(window) for history in repeated)
    if drift is None:
        return Measured(measure_population(tallies, drift_guess, 1), len(repeated), False)
    return Measured(measure_population(tallies, drift, 2), len(repeated), True)


def _drift(histories: list[History], span: Window | None) -> float | None:
    if span is None or (span.end - span.start).days + 1 < MIN_DRIFT_DAYS:
        return None
    middle = span.start + (span.end - span.start) // 2
    early, late = Window(span.start, middle), Window(middle + DAY, span.end)
    halves = [(history.tally(early), history.tally(late)) for history in histories]
    usable = [pair for pair in halves if min(pair[0].runs, pair[1].runs) > 1]
    if len(usable) < MIN_PROMPTS:
        return None
    return measure_drift([pair[0] for pair in usable], [pair[1] for pair in usable])
