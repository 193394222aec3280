"""Fetches, visits and the consoles' figures, week by week."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from askagain.analysis.site.counts import GA4, exports_of, log_days, log_rows
from askagain.analysis.site.traffic import traffic
from askagain.dataset.dataset import Dataset
from askagain.dataset.windows import week_of, weeks
from askagain.model.chart import Chart, Point
from askagain.model.crawlers import CRAWLERS
from askagain.model.wording import counted
from askagain.views.site.tables import CONSOLE_FIGURES

_PANELS = {"search": "For search", "user": "For a user's question", "training": "For training"}
Daily = Counter[tuple[str, str, date]]  # by panel, line and day


def _logged(data: Dataset) -> tuple[Daily, Daily]:
    log, rows = traffic(data), log_rows(data)
    fetches, visits = Daily(), Daily()
    for agent, own in log.agent.split(rows[(log.succeeded & ~log.forged)[rows]]).items():
        days, amounts = np.unique(log.day[own], return_counts=True)
        for day, amount in zip(map(date.fromordinal, days.tolist()), amounts.tolist(), strict=True):
            if crawler := CRAWLERS.get(agent):
                fetches[_PANELS[crawler.purpose], crawler.maker, day] += amount
            else:
                visits["Visits in the log", agent, day] += amount
    return fetches, visits


def _exported(data: Dataset, measure: str) -> Iterator[tuple[str, date, int]]:
    """The daily figures as (engine, day, amount), padded with zeros over each export's days."""
    for export in exports_of(data, measure):
        daily = [f for f in export.figures if f.days and f.days.start == f.days.end and not f.query]
        daily = [one for one in daily if measure == "sessions" or not one.page]
        if daily and (days := export.days):
            yield from ((one.engine, (one.days or days).start, one.amount) for one in daily)
            every = range(days.length)
            yield from ((daily[0].engine, days.start + timedelta(at), 0) for at in every)


def _chart(
    data: Dataset, name: str, title: str, daily: Daily, days: Mapping[str, Iterable[date]]
) -> Iterator[Chart]:
    """A weekly chart, if it has points. `days` gives the days that each panel's source covers."""
    start, totals = data.study.settings.week_start, Counter[str]()
    weekly = Daily()
    for (panel, line, day), amount in daily.items():
        weekly[panel, line, week_of(day, start).start] += amount
        totals[line] += amount
    drawn, points = {key[:2] for key, amount in weekly.items() if amount}, []
    has_parts = False
    for panel, own in days.items():
        seen = Counter(week_of(day, start).start for day in set(own))
        every = [week for week, _ in weeks(sorted(seen), start)] if len(seen) > 1 else []
        # A partial week is a lone dot, since a line through it would suggest a fall.
        parts = [w for w in every if seen[w] < (7 if w in (every[0], every[-1]) else 5)]
        has_parts |= any(seen[week] for week in parts)
        for line, _ in totals.most_common():
            for week in every if (panel, line) in drawn else ():
                amount, size = weekly[panel, line, week], seen[week]
                point = Point(str(week), amount if size else None, group=line, panel=panel)
                text = f"{amount:,} in {counted(size, 'day')}" if size else ""
                segment = bisect_left(parts, week) + bisect_right(parts, week)
                points.append(replace(point, text=text, segment=segment))
    if points:
        yield Chart(
            name,
            title,
            "series",
            tuple(points),
            label_title="Week of",
            value_title="In the week",
            unit="count",
            group_title="From",
            panel_title="Counted",
            note="A lone dot is part of a week." * has_parts,
        )


def traffic_charts(data: Dataset) -> Iterator[Chart]:
    (fetches, visits), days = _logged(data), log_days(data)
    title = "Pages fetched, week by week"
    yield from _chart(data, "fetches", title, fetches, dict.fromkeys(_PANELS.values(), days))
    panel, sessions = f"Sessions in {GA4}", list(_exported(data, "sessions"))
    for engine, day, amount in sessions:
        visits[panel, engine, day] += amount
    covered = {"Visits in the log": days, panel: [day for _, day, _ in sessions]}
    yield from _chart(data, "weekly_visits", "Visits, week by week", visits, covered)


def console_charts(data: Dataset) -> Iterator[Chart]:
    for (measure, engine), title in CONSOLE_FIGURES.items():
        daily = Daily()
        for own, day, amount in _exported(data, measure):
            if own == engine:
                daily["", engine, day] += amount
        name, days = f"{measure}_{engine.lower()}", {"": [day for *_, day in daily]}
        yield from _chart(data, name, f"{title}, week by week", daily, days)
