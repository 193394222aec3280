"""Working on many places of one text at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Places = NDArray[np.intp]


def byte_class(belongs: Callable[[int], object]) -> Flags:
    return np.array([bool(belongs(code)) for code in range(256)])


def skip(data: Bytes, places: Places, over: Flags, most: int, step: int = 1) -> Places:
    """Each place, moved on past at most `most` bytes of a class that holds no line break."""
    reached = places.copy()
    moving = np.flatnonzero(over[data[places]])
    places = places[moving]
    for _ in range(most):
        if not len(moving):
            break
        places += step
        reached[moving] = places
        going_on = over[data[places]]
        moving, places = moving[going_on], places[going_on]
    return reached


class Spans:
    """Stretches of a text, given as starts and ends, and merged where they overlap."""

    def __init__(self, *parts: tuple[Places, Places]) -> None:
        # A span before the text's start gives every search something to land on.
        starts = np.concatenate([[-2], *(part[0] for part in parts)])
        ends = np.concatenate([[-1], *(part[1] for part in parts)])
        order = starts.argsort(kind="stable")
        starts, reach = starts[order], np.maximum.accumulate(ends[order])
        first = np.append(True, starts[1:] >= reach[:-1])
        self._starts, self._ends = starts[first], reach[np.append(first[1:], True)]

    def touch(self, starts: Places, ends: Places) -> Flags:
        overlaps: Flags = self._ends[self._starts.searchsorted(ends) - 1] > starts
        return overlaps

    def hold(self, starts: Places, ends: Places) -> Flags:
        """Whether each stretch lies wholly inside one of these."""
        inside: Flags = self._ends[self._starts.searchsorted(starts, "right") - 1] >= ends
        return inside

    def cut(self, starts: Places, ends: Places) -> Flags:
        """Whether each stretch starts or ends strictly inside one of these."""
        return self.touch(starts, starts) | self.touch(ends, ends)
