"""The change from one window to the one before, where the two can be compared."""

import math
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from askagain.dataset.versions import DECLARATION_REACH, Boundary, kinds_of_change
from askagain.metrics.intervals import change_interval, newcombe, rate_noise
from askagain.model.table import Missing
from askagain.views.visibility.counts import CellCounts, Count

NON_COMPARABLE = Missing("non-comparable")
NOTHING_BEFORE = Missing("no earlier runs")


class Change(NamedTuple):
    difference: float
    low: float
    high: float


def earlier_of(
    now: CellCounts, before: Sequence[CellCounts], boundaries: Sequence[Boundary]
) -> CellCounts | Missing:
    """The part of the earlier window, on the same prompt and engine, to compare with."""
    usable = [tally for tally in before if tally.valid]
    if not usable:
        return NOTHING_BEFORE
    for tally in usable:
        if tally.cell is now.cell:
            return tally
    changes = {
        tally: kinds_of_change(tally.cell.typical_run, now.cell.typical_run) for tally in usable
    }
    # Of the parts that differ least, the latest.
    earlier = min(reversed(usable), key=lambda tally: len(changes[tally]))
    first, last = earlier.entries[0].day or date.min, now.entries[-1].day or date.max
    near = [b for b in boundaries if b.touches(now.cell.prompt, now.cell.engine)]
    between = [b for b in near if b.day and first < b.day <= last]
    if not changes[earlier]:
        return earlier if any(boundary.declared for boundary in between) else NON_COMPARABLE
    logged = [b for b in near if b.day and b.day <= last and first - b.day <= DECLARATION_REACH]
    declared = {boundary.kind for boundary in logged if boundary.declared and boundary.detected}
    undeclared = {boundary.kind for boundary in between if not boundary.declared}
    return earlier if changes[earlier] <= declared - undeclared else NON_COMPARABLE


def change_of(
    pairs: Sequence[tuple[CellCounts, CellCounts | Missing]], measure: str
) -> Change | Missing:
    """The mean change over the prompts measured in both windows."""
    counts = []
    for now, before in pairs:
        if isinstance(before, CellCounts):
            a, b = now.count(measure), before.count(measure)
            if isinstance(a, Count) and isinstance(b, Count):
                counts.append((a, b))
    if not counts:
        current = [now.count(measure) for now, _ in pairs]
        if current and all(isinstance(one, Missing) for one in current):
            return next(one for one in current if isinstance(one, Missing))
        cut = any(before is NON_COMPARABLE for _, before in pairs)
        return NON_COMPARABLE if cut else NOTHING_BEFORE
    differences = [a.rate - b.rate for a, b in counts]
    if len(counts) == 1:
        low, high = newcombe(*counts[0][0], *counts[0][1])
    else:
        noise = math.fsum([rate_noise(*a) + rate_noise(*b) for a, b in counts]) / len(counts)
        low, high = change_interval(differences, noise)
    return Change(math.fsum(differences) / len(counts), low, high)
