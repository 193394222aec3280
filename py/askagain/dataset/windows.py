"""The study's period, and the weeks in it."""

from calendar import monthrange
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import get_args

from askagain.model.selection import Window
from askagain.model.study import Period, Preset, Study, Weekday

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
MONTHS_IN: dict[Preset, int] = {"month": 1, "quarter": 3}


def week_of(day: date, week_start: Weekday) -> Window:
    start = day - timedelta(days=(day.weekday() - get_args(Weekday).index(week_start)) % 7)
    return Window(start, start + timedelta(days=6))


def months_of(day: date, months: int) -> Window:
    """The calendar month that holds the day or, with three, the quarter."""
    first = day.month - (day.month - 1) % months
    last = first + months - 1
    end = date(day.year, last, monthrange(day.year, last)[1])
    return Window(date(day.year, first, 1), end)


def weeks(days: Sequence[date], week_start: Weekday) -> list[Window]:
    """Every week from the first of the sorted `days` to the last, empty weeks included."""
    if not days:
        return []
    first = week_of(days[0], week_start)
    count = (days[-1] - first.start).days // 7 + 1
    return [Window(first.start + WEEK * n, first.end + WEEK * n) for n in range(count)]


def period_of(study: Study, days: Sequence[date]) -> Window | None:
    """The one period, from every key that can set it. None is all days, undated runs included.

    `days` are those with a valid run, whatever the filters, so that no filter moves the period.
    """
    period, filters = study.period, study.filters
    if not days:
        return None
    starts = [day for day in (period.start, filters.start) if day]
    ends = [day for day in (period.end, filters.end) if day]
    if starts or ends:
        start = max(starts, default=min([days[0], *ends]))
        return Window(start, min(ends, default=max(days[-1], start)))
    if period.preset == "all" or study.settings.window == "dates":
        return None
    if period.preset in MONTHS_IN:
        return months_of(days[-1], MONTHS_IN[period.preset])
    last = week_of(days[-1], study.settings.week_start)
    return last if period.preset == "week" else Window(last.start - 3 * WEEK, last.end)


def with_period(study: Study, period: Period) -> Study:
    """Sets the period, and clears the other keys that could set it."""
    settings = study.settings
    if period == Period(preset=period.preset) and settings.window == "dates":
        settings = replace(settings, window="week")
    filters = replace(study.filters, start=None, end=None)
    return replace(study, period=period, filters=filters, settings=settings)


def period_before(window: Window) -> Window:
    """As many days, ending the day before."""
    first, last = window.start.toordinal(), window.end.toordinal()
    return Window(*(date.fromordinal(max(1, day)) for day in (2 * first - last - 1, first - 1)))


def calendar_unit(period: Window) -> Preset | None:
    """Whether it is a whole "month" or "quarter"."""
    return next(
        (n for n, size in MONTHS_IN.items() if period == months_of(period.start, size)), None
    )


def previous_period(period: Window) -> Window:
    unit, before = calendar_unit(period), period_before(period)
    return months_of(before.end, MONTHS_IN[unit]) if unit else before


def overlap(one: Window, other: Window | None) -> Window:
    return Window(max(one.start, other.start), min(one.end, other.end)) if other else one
