"""The weekly report's summary, which claims a change only where its interval supports one."""

from askagain.dataset.cells import Dataset
from askagain.model.result import Figure, Focus
from askagain.model.table import Missing
from askagain.model.wording import counted, listing, long_date, percent, points, span
from askagain.views.report.changes import NON_COMPARABLE, Change, change_of
from askagain.views.report.weekly import Period
from askagain.views.visibility.roster import Group, RosterRate, like_for_like, roster_rate


def latest_groups(period: Period) -> dict[str, Group]:
    """Each engine's unbranded prompts in its latest version that has valid runs."""
    return {
        group.engine: group
        for group, tallies in period.groups.items()
        if not group.branded and any(tally.valid for tally in tallies)
    }


def summarise(period: Period, data: Dataset) -> tuple[tuple[str, ...], tuple[Figure, ...]]:
    start, end = period.window
    valid = sum(tally.valid for tally in period.tallies)
    failed = sum(len(tally.entries) for tally in period.tallies) - valid
    opening = f"{long_date(start)} to {long_date(end)}: {counted(valid, 'valid run')}"
    opening += f", and {failed:,} that failed and are left out." if failed else "."
    if data.days[-1] < end:
        opening += f" The latest run is from {long_date(data.days[-1])}."
    sentences, figures = [opening], []
    target, groups = data.study.target, latest_groups(period)
    for engine, group in groups.items():
        rate = roster_rate(tally.mention for tally in period.groups[group])
        if isinstance(rate, Missing):
            continue
        change = change_of(period.pairs(group), "mention")
        where = f"On {engine}, " if engine else ""
        ends = "" if rate.low is None or rate.high is None else span(rate.low, rate.high, "share")
        sure = f" (95% interval {ends})" if ends else ""
        sentences.append(
            f"{where}{target} was named in {percent(rate.rate)} of runs{sure}. "
            + _change_sentence(change, "week" if (end - start).days == 6 else "period")
        )
        days = {"window_start": start.isoformat(), "window_end": end.isoformat()}
        figures.append(_figure(engine, rate, change, group.focus | days))
    sentences += like_for_like({group: period.groups[group] for group in groups.values()})
    if silent := [engine for engine in data.engines if engine not in groups and engine]:
        sentences.append(f"No valid run of an unbranded prompt on {listing(silent)}.")
    return tuple(sentence.strip() for sentence in sentences), tuple(figures)


def _change_sentence(change: Change | Missing, unit: str) -> str:
    if change is NON_COMPARABLE:
        return f"This is non-comparable with the {unit} before: the way of measuring changed."
    if isinstance(change, Missing):
        return f"There are no runs from the {unit} before to compare with."
    size = f"{points(change.difference)}, interval {span(change.low, change.high, 'change')}"
    if change.low > 0 or change.high < 0:
        words = f"That is {'up' if change.low > 0 else 'down'} on the {unit} before ({size})."
    else:
        words = f"No clear change from the {unit} before ({size})."
    if change.left_out:
        words += f" That leaves out {counted(change.left_out, 'non-comparable prompt')}."
    if change.declared_boundary:
        words += " A declared change in the way of measuring lies between the two."
    return words


def _figure(engine: str, rate: RosterRate, change: Change | Missing, runs: Focus) -> Figure:
    if isinstance(change, Missing):
        detail = change.reason.capitalize()
    elif change.low > 0 or change.high < 0:
        detail = f"{'Up' if change.low > 0 else 'Down'}: {points(change.difference)}"
    else:
        detail = "No clear change"
    return Figure(f"Named on {engine}" if engine else "Named", percent(rate.rate), detail, runs)
