"""The weekly report's charts: a rate over time on each engine, with rivals and shifts marked."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from askagain.dataset.cells import Cell, Dataset
from askagain.model.chart import Chart, Point, Rule
from askagain.model.result import Notice
from askagain.model.table import Missing
from askagain.model.wording import listing, percent, short_date
from askagain.views.report.shifts import Shift
from askagain.views.report.weekly import Period
from askagain.views.visibility.counts import CellCounts
from askagain.views.visibility.roster import (
    Group,
    are_uneven,
    brand_counts,
    compared_brands,
    roster_rate,
)

OTHER_PROMPTS = "other_prompts"
_MOST_RIVALS = 3  # more lines could not be told apart
_BAND = "Unbranded prompts. The band is the 95% interval for these prompts."


def mention_chart(periods: Sequence[Period], data: Dataset, shifts: Sequence[Shift]) -> Chart:
    rivals = [brand for brand in compared_brands(data) if brand not in data.own]
    drawn = _most_named(periods, rivals)
    points = [
        p for engine in data.engines for p in _points(periods, data, engine, "mention", drawn)
    ]
    note = _BAND
    if len(drawn) < len(rivals):
        note += f" Of {len(rivals):,} rivals, the {len(drawn)} named most of late are drawn."
    return replace(_chart("mention_series", "Named", points, data, shifts), note=note)


def own_site_chart(periods: Sequence[Period], data: Dataset, shifts: Sequence[Shift]) -> Chart:
    points = [p for engine in data.engines for p in _points(periods, data, engine, "own", ())]
    return _chart("own_series", "Own site cited", points, data, shifts)


def other_prompts(periods: Sequence[Period], data: Dataset) -> Iterator[Notice]:
    """A line moves by itself where prompts were added, retired or failed throughout a window."""
    engines, days = [], set()
    for engine in data.engines:
        asked = [
            (period.window.start, {t.cell.prompt for t in period.groups[group] if t.valid})
            for period in periods
            if (group := period.leading(engine))
        ]
        if found := [day for (_, old), (day, new) in pairwise(asked) if are_uneven([old, new])]:
            engines.append(engine)
            days.update(found)
    if days:
        when = listing([short_date(day) for day in sorted(days)], 4)
        where = f" on {listing(engines, 6)}" if any(engines) else ""
        yield Notice(
            f"The prompts answered{where} change at {when}, which moves the lines by itself. "
            "Lasting changes are judged on the same prompts before and after.",
            "warning",
            name=OTHER_PROMPTS,
        )


def _most_named(periods: Sequence[Period], rivals: Sequence[str]) -> list[str]:
    latest = (entry.coded for period in periods[-1:] for t in period.tallies for entry in t.entries)
    named = Counter(chain.from_iterable(coded.brands or () for coded in latest))
    return sorted(rivals, key=lambda brand: -named[brand])[:_MOST_RIVALS]


def _chart(
    name: str, label: str, points: Sequence[Point], data: Dataset, shifts: Sequence[Shift]
) -> Chart:
    return Chart(
        name,
        f"{label}, over time",
        "series",
        tuple(points),
        label_title="Window starting",
        value_title="Share of answers",
        group_title="Brand",
        panel_title="Engine",
        rules=tuple(_rules(data, shifts)) if points else (),
        note=_BAND,
    )


def _points(
    periods: Sequence[Period], data: Dataset, engine: str, measure: str, rivals: Sequence[str]
) -> Iterator[Point]:
    target = data.study.target or ""
    segments: dict[int, int] = {}
    begun = 0
    for period in periods:
        groups = [g for g in period.groups if g.engine == engine and not g.branded]
        # A version that was away for a window starts a new line when it returns.
        segments = {g.version: segments.get(g.version, begun + at) for at, g in enumerate(groups)}
        begun += len(groups)
        start, end = map(str, period.window)
        if not groups:
            gap = {"engine": engine, "branded": "no", "window_start": start, "window_end": end}
            yield Point(start, None, group=target, panel=engine, text="no runs", runs=gap)
        leading = period.leading(engine)
        for group in groups:
            tallies = period.groups[group]
            # A version that begins inside a window is drawn from its own first day.
            day = start if group == groups[0] else min(str(t.entries[0].day) for t in tallies)
            place = Point(day, None, group=target, panel=engine, segment=segments[group.version])
            runs = period.focus(group)
            if measure == "mention":
                runs |= {"observed": target, "brand": target}
            rate = roster_rate(tally.count(measure) for tally in tallies)
            if isinstance(rate, Missing):
                yield replace(place, text=rate.reason, runs=period.focus(group))
            else:
                low, high = rate.fixed
                yield replace(place, value=rate.rate, low=low, high=high, text=str(rate), runs=runs)
            if rivals and (
                group == leading or len(tallies) >= len(period.groups[leading or group])
            ):
                yield from _rival_points(place, period, group, rivals)


def _part(tally: CellCounts) -> Cell:
    return Cell(tally.cell.prompt, tally.cell.engine, tally.cell.version, tally.entries)


def _rival_points(
    place: Point, period: Period, group: Group, rivals: Sequence[str]
) -> Iterator[Point]:
    counts = [brand_counts(_part(tally), rivals) for tally in period.groups[group]]
    for rival, own in zip(rivals, zip(*counts, strict=True), strict=True):
        rates = [one.rate for one in own if not isinstance(one, Missing)]
        value = math.fsum(rates) / len(rates) if rates else None
        runs = period.focus(group) | {"observed": rival, "brand": rival}
        text = "not captured" if value is None else percent(value)
        yield replace(place, value=value, group=rival, text=text, runs=runs)


def _rules(data: Dataset, shifts: Sequence[Shift]) -> Iterator[Rule]:
    first, last = data.days[0], data.days[-1]
    for engine in data.engines:
        marks = {
            b.day.isoformat(): b.kind if b.declared else f"{b.kind}: non-comparable"
            for b in sorted(data.boundaries, key=lambda boundary: not boundary.declared)
            if b.day and b.touches(None, engine) and first < b.day <= last
        }
        yield from (Rule(day, words, engine) for day, words in sorted(marks.items()))
    for shift in shifts:
        if shift.moved and shift.split and shift.since and first < shift.since:
            words = "rise" if shift.split.change > 0 else "fall"
            yield Rule(shift.since.isoformat(), f"{shift.verdict} {words}", shift.engine)
