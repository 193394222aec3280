"""How scores are spread, as the points of a bar chart."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from askagain.model.chart import Point
from askagain.model.wording import score


def histogram(
    panels: Iterable[tuple[str, Iterable[float]]], bins: int, lowest: int = 0
) -> tuple[Point, ...]:
    """Equal bins from `lowest` to 1. A panel without scores is left out."""
    per_unit = bins / (1 - lowest)
    edges = [lowest + at / per_unit for at in range(bins + 1)]
    between = " to " if lowest else "–"
    points: list[Point] = []
    for panel, scores in panels:
        # A score that rounding left just under an edge belongs above it.
        counts = Counter([min(bins - 1, int((one - lowest) * per_unit + 1e-9)) for one in scores])
        points += [
            Point(between.join(score(edge, 1) for edge in ends), counts[at], panel=panel, bin=ends)
            for at, ends in enumerate(pairwise(edges) if counts else ())
        ]
    return tuple(points)
