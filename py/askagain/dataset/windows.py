"""Weeks and other reporting windows, in the study's zone."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple, get_args

from askagain.model.study import Study, Weekday

DAY = timedelta(days=1)
WEEK = timedelta(days=7)


class Window(NamedTuple):
    """Both days are inside."""

    start: date
    end: date


def week_of(day: date, week_start: Weekday) -> Window:
    start = day - timedelta(days=(day.weekday() - get_args(Weekday).index(week_start)) % 7)
    return Window(start, start + timedelta(days=6))


def weeks(days: Sequence[date], week_start: Weekday) -> list[Window]:
    """Every week from the first of the sorted `days` to the last, empty weeks included."""
    if not days:
        return []
    first = week_of(days[0], week_start)
    count = (days[-1] - first.start).days // 7 + 1
    return [Window(first.start + WEEK * n, first.end + WEEK * n) for n in range(count)]


def report_windows(days: Sequence[date], study: Study) -> list[Window]:
    """The windows that the study's settings ask for, oldest first."""
    settings, filters = study.settings, study.filters
    if not days:
        return []
    if settings.window == "dates":
        return [Window(filters.start or days[0], filters.end or days[-1])]
    each = weeks(days, settings.week_start)
    if settings.window == "week":
        return each
    return [Window(week.start - 3 * WEEK, week.end) for week in each[min(3, len(each) - 1) :]]
