"""Selecting runs, and counting an event in them. Every rate and drill-down starts here."""

import base64
import zlib
from datetime import date
from typing import Any, NamedTuple

import numpy as np

from askagain.dataset.columns import Flags, Labels, Lists, Numbers
from askagain.dataset.events import outcomes
from askagain.dataset.facts import UNDATED, Facts
from askagain.dataset.kept import kept
from askagain.model.problem import refuse
from askagain.model.selection import Basis, Event, Selection, Window


class Counts(NamedTuple):
    """The runs in which an event happens, and those in which it is known, for each group."""

    hits: Numbers
    totals: Numbers


@kept
def select(facts: Facts, selection: Selection) -> Numbers:
    """The selected rows, in time order."""
    if selection.yes or selection.no or selection.known:
        rows = select(facts, selection._replace(yes=(), no=(), known=()))
        for event in (*selection.yes, *selection.no, *selection.known):
            rows = rows[outcomes(facts, event).known[rows]]
        for event in selection.yes:
            rows = rows[outcomes(facts, event).yes[rows]]
        for event in selection.no:
            rows = rows[~outcomes(facts, event).yes[rows]]
        return rows
    rows = _during(facts, selection.period)
    if selection.picked is not None:
        rows = np.intersect1d(rows, _unpacked(facts, selection.picked), assume_unique=True)
    if selection.prompts is not None:
        rows = rows[facts.prompt.among(selection.prompts, rows)]
    if selection.engines is not None:
        rows = rows[facts.engine.among(selection.engines, rows)]
    if selection.versions is not None:
        rows = rows[facts.engine_version.among(selection.versions, rows)]
    if selection.wording is not None:
        rows = rows[facts.wording[rows] == selection.wording]
    if selection.superseded:
        rows = rows[~facts.cell.among(selection.superseded, rows)]
    if selection.branded is not None:
        rows = rows[facts.branded[rows] == selection.branded]
    if selection.repeats is not None:
        rows = rows[facts.repeat.among(selection.repeats, rows)]
    for name, values in selection.segments:
        segment, wanted = facts.segment(name), {value.casefold() for value in values}
        rows = rows[segment.among([v for v in segment.values if v.casefold() in wanted], rows)]
    return rows


@kept
def _during(facts: Facts, period: Window | None) -> Numbers:
    """Cached separately, since a weekly series makes many selections within each week."""
    if period is None:
        return np.arange(facts.size)
    first, last = period.start.toordinal(), min(period.end.toordinal(), UNDATED - 1)
    return np.flatnonzero((first <= facts.day) & (facts.day <= last))


def count(
    facts: Facts, selection: Selection, event: Event, by: Labels[Any] | None = None
) -> Counts:
    """An entry for each value of `by`, selected or not, so that any two counts line up.

    By default that is each of `facts.cell.values`.
    """
    groups, (yes, known, _) = by or facts.cell, outcomes(facts, event)
    rows, size = select(facts, selection), len(groups.values)
    hits, totals = (np.bincount(groups.codes[rows[f[rows]]], minlength=size) for f in (yes, known))
    return Counts(hits, totals)


def count_each(facts: Facts, selection: Selection, lists: Lists) -> Numbers:
    """The hits of the events for all `lists.values` at once, such as those of every cited page."""
    return np.bincount(lists.codes_in(select(facts, selection)), minlength=len(lists.values))


def commonest_in(facts: Facts, selection: Selection, lists: Lists) -> list[tuple[str, int]]:
    """The values that some run holds, each with its runs. Equals are in alphabetical order."""
    times = count_each(facts, selection, lists)
    found = [(lists.values[code], times.item(code)) for code in np.flatnonzero(times > 0).tolist()]
    return sorted(found, key=lambda pair: (-pair[1], pair[0]))


def as_flags(facts: Facts, rows: Numbers) -> Flags:
    """Whether each run is among the rows."""
    chosen = np.zeros(facts.size, bool)
    chosen[rows] = True
    return chosen


def rows_behind(facts: Facts, basis: Basis) -> Numbers:
    """A figure's denominator."""
    selection, event = basis
    return select(facts, selection.where_known(event) if event else selection)


def days_of(facts: Facts, rows: Numbers) -> Window | None:
    """The first and last day of those that are dated."""
    days = facts.day[rows]
    days = days[days != UNDATED]
    if not len(days):
        return None
    return Window(date.fromordinal(int(days.min())), date.fromordinal(int(days.max())))


def pick(facts: Facts, rows: Numbers) -> Selection:
    """Selects exactly these rows, as for a bar of a histogram of pairs."""
    bits = np.packbits(as_flags(facts, rows)).tobytes()
    packed = base64.b64encode(zlib.compress(bits, 1)).decode()
    return Selection(picked=f"{facts.size}:{packed}")


def _unpacked(facts: Facts, picked: str) -> Numbers:
    size, _, packed = picked.partition(":")
    if int(size) != facts.size:
        raise refuse("The runs have changed since this was opened.", "Open the figure again.")
    bits = np.frombuffer(zlib.decompress(base64.b64decode(packed)), np.uint8)
    return np.flatnonzero(np.unpackbits(bits))
