"""The weekly report's summary: lasting shifts first, then each engine's rate in the window."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from askagain.dataset.cells import Dataset
from askagain.dataset.windows import Window
from askagain.model.result import Figure, Focus
from askagain.model.run import VALID
from askagain.model.table import Missing
from askagain.model.wording import counted, day_span, listing
from askagain.views.report.shift_words import quiet_sentence, whole
from askagain.views.report.shifts import Shift
from askagain.views.report.weekly import Period, within_filter
from askagain.views.visibility.counts import CellCounts
from askagain.views.visibility.roster import Group, RosterRate, like_for_like, roster_rate


class Summary(NamedTuple):
    sentences: dict[str, Focus | None]  # each with the runs that it rests on
    figures: list[Figure]
    restated: set[str]  # the sentences that say only what a figure does


def summarise(
    period: Period,
    leading: Mapping[str, Group],
    data: Dataset,
    named: Sequence[Shift],
    cited: Sequence[Shift],
) -> Summary:
    summary = Summary({shift.sentence: shift.runs for shift in named if shift.moved}, [], set())
    tested = [shift for shift in named if not _is_one_week(shift)]
    summary.sentences.update(unmoved(tested) | _citations(cited))
    labels = {shift.engine: shift.label for shift in named}
    target = data.study.target or ""
    for engine, group in leading.items():
        tallies = period.groups[group]
        rate = roster_rate(tally.mention for tally in tallies)
        if isinstance(rate, Missing):
            continue
        runs = period.focus(group) | {"observed": target, "brand": target}
        days = day_span(*_days(tallies))
        words = f"On {engine}, " if engine else ""
        words += f"{target} was named in {_rate_words(rate)}, {days}."
        summary.sentences[" ".join([words, *_other_versions(period, group)])] = runs
        if tested:  # otherwise the rates are all that there is to tell
            summary.restated.add(words)
        low, high = map(whole, rate.fixed)
        detail = f"Likely {low}% to {high}%. {counted(rate.total, 'answer')}, {days}."
        detail = f"{detail} {labels.get(engine, '')}".strip()
        label = f"Named on {engine}" if engine else "Named"
        summary.figures.append(Figure(label, f"{whole(rate.rate)}%", detail, runs))
    summary.sentences.update(unmoved([shift for shift in named if _is_one_week(shift)]))
    cautions = [*like_for_like({group: period.groups[group] for group in leading.values()})]
    if silent := [engine for engine in data.engines if engine not in leading and engine]:
        days = day_span(*within_filter(period.window, data.study.filters))
        cautions.append(f"There is no answer to an unbranded prompt on {listing(silent)}, {days}.")
    summary.sentences.update(dict.fromkeys(cautions))
    return summary


def _citations(cited: Sequence[Shift]) -> dict[str, Focus | None]:
    """One engine's shift is told in full, and several in a line."""
    moved = [(shift, shift.split) for shift in cited if shift.moved and shift.split]
    if len(moved) < 2:
        return {shift.sentence: shift.runs for shift, _ in moved}
    parts = [
        f"on {shift.engine}, {shift.label[0].lower()}{shift.label[1:]} "
        f"({counted(split.runs_after, 'answer')})"
        for shift, split in moved
    ]
    return {f"Citations of {cited[0].target}'s own site have shifted: {'; '.join(parts)}.": None}


def unmoved(shifts: Sequence[Shift]) -> dict[str, Focus | None]:
    """What to say of the engines that are neither up nor down. Those that are alike share it."""
    alike: dict[object, list[Shift]] = {}
    for shift in shifts:
        if not shift.moved:
            history = shift.history
            quiet = shift.verdict == "none" and not history.leaves_out_runs
            key = (history.days(), shift.reach.weeks) if quiet and shift.reach else shift
            alike.setdefault(None if _is_one_week(shift) else key, []).append(shift)
    return dict(
        (_shared_sentence(some), None) if len(some) > 1 else (some[0].sentence, some[0].runs)
        for some in alike.values()
    )


def _is_one_week(shift: Shift) -> bool:
    """Not where earlier weeks are kept apart, which a reader must know before the figures."""
    history = shift.history
    return len(history.filled) < 2 and not history.leaves_out_runs


def _shared_sentence(shifts: Sequence[Shift]) -> str:
    if not _is_one_week(shifts[0]):
        return quiet_sentence(shifts)
    engines = listing([shift.engine or "the unnamed engine" for shift in shifts], 8)
    return f"On {engines}, {shifts[0].sentence.removeprefix(f'On {shifts[0].engine}, ')}"


def _rate_words(rate: RosterRate) -> str:
    low, high = (whole(end) for end in rate.fixed)
    asked = f"{counted(rate.total, 'answer')} to {counted(rate.prompts, 'prompt')}"
    return f"{whole(rate.rate)}% of answers (likely {low}% to {high}%): {asked}"


def _days(tallies: Sequence[CellCounts]) -> Window:
    entries = (entry for tally in tallies for entry in tally.entries)
    days = {entry.day for entry in entries if entry.day and entry.coded.run.status == VALID}
    return Window(min(days), max(days))


def _other_versions(period: Period, leading: Group) -> Iterator[str]:
    for group in period.measured(leading.engine):
        tallies = period.groups[group]
        rate = roster_rate(tally.mention for tally in tallies)
        if group != leading and isinstance(rate, RosterRate):
            ours, theirs = (
                period.groups[one][0].cell.typical_run.model for one in (leading, group)
            )
            how = f"from the model {theirs}" if theirs and theirs != ours else "measured otherwise"
            yield (
                f"That leaves out {counted(rate.total, 'answer')} {how}, "
                f"{day_span(*_days(tallies))} (named in {rate.hits:,})."
            )


def coverage(period: Period, data: Dataset) -> str:
    """How much of the window the runs cover."""
    window, inside = period.window, within_filter(period.window, data.study.filters)
    valid = sum(tally.valid for tally in period.tallies)
    failed = sum(len(tally.entries) for tally in period.tallies) - valid
    words = f"{day_span(*inside)}: {counted(valid, 'answer')} in all"
    groups = period.groups.items()
    if branded := sum(tally.valid for group, own in groups if group.branded for tally in own):
        words += f" ({branded:,} to prompts that name {data.study.target}, which are kept apart)"
    words += f", and {counted(failed, 'failed attempt')} left out." if failed else "."
    if inside != window:
        unit = "week" if data.study.settings.window == "week" else "period"
        words += f" The date filter cuts this {unit} short, to {counted(_length(inside), 'day')}."
    elif data.days[-1] < window.end:
        words += f" The latest is from {day_span(data.days[-1], data.days[-1])}."
    return words


def _length(window: Window) -> int:
    return (window.end - window.start).days + 1
