"""A rate beside that of the previous period, on the cells that both periods have."""

from typing import NamedTuple

import numpy as np

from askagain.dataset.counting import Counts, count
from askagain.dataset.dataset import Dataset
from askagain.dataset.rates import Rate
from askagain.dataset.windows import previous_period
from askagain.model.selection import Basis, Selection
from askagain.model.table import Missing


class Earlier(NamedTuple):
    before: Rate
    now: Rate
    is_whole: bool  # no prompt was left out of `now`


def earlier(data: Dataset, figure: Rate | Missing) -> Earlier | None:
    if not data.period or isinstance(figure, Missing) or not (event := figure.basis.event):
        return None
    facts, now = data.facts, figure.basis.selection
    sides = {
        one: count(facts, one, event) for one in (now.during(previous_period(data.period)), now)
    }
    paired = np.all([counts.totals > 0 for counts in sides.values()], axis=0)
    if not paired.any():
        return None

    def rate(selection: Selection, counts: Counts) -> Rate:
        unpaired = (facts.cell.values[at] for at in np.flatnonzero(counts.totals * ~paired))
        own = selection._replace(superseded=(*selection.superseded, *unpaired))
        return Rate(facts, Basis(own, event), counts.hits[paired], counts.totals[paired])

    before, after = (rate(*side) for side in sides.items())
    return Earlier(before, after, after.prompts == figure.prompts)


def previous_rate(data: Dataset, figure: Rate | Missing) -> Rate | None:
    """The previous period's rate, only if it covers all of the figure's prompts."""
    found = earlier(data, figure)
    return found.before if found and found.is_whole else None
