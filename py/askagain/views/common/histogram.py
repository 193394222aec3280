"""How scores are spread, as the points of a bar chart."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from askagain.dataset.columns import Numbers
from askagain.dataset.facts import Facts
from askagain.model.chart import Point
from askagain.model.wording import score
from askagain.views.common.picked import picked


def histogram(
    facts: Facts,
    panels: Iterable[tuple[str, ArrayLike]],
    bins: int,
    lowest: int = 0,
    *,
    rows_of: Callable[[str, Numbers], Numbers],
) -> tuple[Point, ...]:
    """Equal bins from `lowest` to 1. A panel without scores is left out.

    `rows_of(panel, indexes)` gives the runs behind those of a panel's scores.
    """
    per_unit = bins / (1 - lowest)
    edges = [lowest + at / per_unit for at in range(bins + 1)]
    between = " to " if lowest else "–"
    points = []
    for panel, scores in panels:
        # A score that rounding left just under an edge belongs above it.
        binned = np.minimum(bins - 1, ((np.asarray(scores) - lowest) * per_unit + 1e-9).astype(int))
        for at, ends in enumerate(pairwise(edges) if len(binned) else ()):
            places = np.flatnonzero(binned == at)
            basis = picked(facts, [rows_of(panel, places)] if len(places) else [])
            label = between.join(score(edge, 1) for edge in ends)
            points.append(Point(label, len(places), panel=panel, bin=ends, basis=basis))
    return tuple(points)
