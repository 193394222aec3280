"""A trial's effect against its margin, and both arms over time."""

from collections.abc import Iterator, Sequence
from datetime import date

from askagain.dataset.windows import DAY, Window
from askagain.metrics.intervals import roster_interval
from askagain.model.chart import Chart, Point, Rule
from askagain.model.study import Trial
from askagain.model.table import Missing
from askagain.model.wording import counted, percent
from askagain.views.trial.history import ARM_NAMES, OUTCOME_RATES, pooled, rates_of
from askagain.views.trial.judging import Judgement
from askagain.views.trial.tables import mean_rate

_MOST_PERIODS = 104


def effect_chart(judged: Sequence[Judgement], trial: Trial) -> Chart:
    points = tuple(
        Point(
            one.engine or "Effect",
            *one.effect.shown,
            text=f"{one.effect}, {one.verdict if isinstance(one.verdict, str) else 'so far'}",
            runs=one.focus(),
        )
        for one in judged
        if one.effect
    )
    return Chart(
        "effect",
        "The effect against zero and the margin",
        "interval",
        points,
        label_title="Engine",
        value_title="Targets against controls",
        unit="change",
        rules=(Rule(0.0, ""), Rule(trial.margin, "Margin")),
        note="A bar wholly left of the margin rules out a worthwhile gain. One that reaches the "
        "margin and stays right of zero shows a gain. Neither holds where a gate has failed.",
    )


def _periods(one: Judgement) -> list[Window]:
    """Weeks counted from the change and cut at boundaries, so that none mixes two conditions."""
    whole, change = one.evidence.whole, one.evidence.after.start.toordinal()
    days = [day.toordinal() for day in one.days if whole.start <= day <= whole.end]
    if not days:
        return []
    first, last = days[0], days[-1]
    step = 7 * ((last - first) // (7 * _MOST_PERIODS) + 1)
    weekly = range(first + (change - first) % step, last + 1, step)
    cuts = [found.day.toordinal() for found in one.evidence.boundaries if found.day]
    starts = [date.fromordinal(day) for day in sorted({first, *weekly, *cuts})]
    ends = [*(day - DAY for day in starts[1:]), date.fromordinal(last)]
    return list(map(Window, starts, ends))


def _series(one: Judgement) -> Iterator[Point]:
    evidence, periods = one.evidence, _periods(one)
    for name, arm, prompts in zip(ARM_NAMES, ("target", "control"), evidence.arms, strict=True):
        for period in periods:
            tallies = [evidence.histories[prompt].tally(period) for prompt in prompts]
            mean, rates, total = mean_rate(tallies), rates_of(tallies), pooled(tallies)
            low, high = roster_interval(rates) if len(rates) > 1 else (None, None)
            counts = f"{total.hits:,}/{total.runs:,} runs of {counted(len(rates), 'prompt')}"
            yield Point(
                period.start.isoformat(),
                None if isinstance(mean, Missing) else mean,
                low,
                high,
                group=name,
                panel=one.engine,
                runs=one.focus(period, arm),
                text=mean.reason if isinstance(mean, Missing) else f"{percent(mean)}; {counts}",
                segment=sum(b.day <= period.start for b in evidence.boundaries if b.day),
            )


def arms_chart(judged: Sequence[Judgement], trial: Trial) -> Chart:
    rules = [Rule(str(trial.intervention), "Page changed")]
    rules += [
        Rule(str(found.day), f"New version: {found.kind}", one.engine)
        for one in judged
        for found in one.evidence.boundaries
    ]
    return Chart(
        "arms",
        "Both arms over time",
        "series",
        tuple(point for one in judged for point in _series(one)),
        label_title="Period starting",
        value_title=OUTCOME_RATES[trial.outcome].capitalize(),
        group_title="Arm",
        panel_title="Engine",
        rules=tuple(dict.fromkeys(rules)),
        note="Each point is the mean of the arm's prompts, in weeks counted from the change. Bands "
        "are 95% intervals over prompts; they can overlap when the effect is clear.",
    )
