"""How scores are spread, as the points of a bar chart."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise

from askagain.model.chart import Point
from askagain.model.run import Run
from askagain.model.wording import score


def histogram(
    panels: Iterable[tuple[str, Iterable[float]]],
    bins: int,
    lowest: int = 0,
    *,
    runs_of: Callable[[str, int], Iterable[Run]],
) -> tuple[Point, ...]:
    """Equal bins from `lowest` to 1. A panel without scores is left out.

    `runs_of` gives the runs behind a score, by its panel and its place there.
    """
    per_unit = bins / (1 - lowest)
    edges = [lowest + at / per_unit for at in range(bins + 1)]
    between = " to " if lowest else "–"

    def members(panel: str, binned: list[int], wanted: int) -> Iterator[Run]:
        for place, at in enumerate(binned):
            if at == wanted:
                yield from runs_of(panel, place)

    points: list[Point] = []
    for panel, scores in panels:
        # A score that rounding left just under an edge belongs above it.
        binned = [min(bins - 1, int((one - lowest) * per_unit + 1e-9)) for one in scores]
        points += [
            Point(
                between.join(score(edge, 1) for edge in ends),
                binned.count(at),
                panel=panel,
                bin=ends,
                members=partial(members, panel, binned, at),
            )
            for at, ends in enumerate(pairwise(edges) if binned else ())
        ]
    return tuple(points)
