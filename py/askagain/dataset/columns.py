"""The two kinds of column in the table of facts."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from askagain.metrics.pair_blocks import spread

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]
_Value = TypeVar("_Value", bound=Hashable)


@dataclass(frozen=True, eq=False, repr=False)
class Labels(Generic[_Value]):
    """One value a row, stored as its code: its place among the distinct `values`."""

    values: list[_Value]
    codes: Numbers

    @classmethod
    def of(
        cls, column: Iterable[_Value], order: Callable[[_Value], Any] | None = None
    ) -> "Labels[_Value]":
        """The values are in the order met, unless there is a sort key."""
        seen: dict[_Value, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(seen.__getitem__, column), np.intp)
        if order is None:
            return cls(list(seen), codes)
        values = sorted(seen, key=order)
        return cls(values, np.argsort(np.array([seen[one] for one in values], np.intp))[codes])

    @cached_property
    def code_of(self) -> dict[_Value, int]:
        return dict(zip(self.values, count()))

    def at(self, row: int) -> _Value:
        return self.values[self.codes.item(row)]

    def take(self, rows: Numbers) -> "Labels[_Value]":
        return Labels(self.values, self.codes[rows])

    def where(self, test: Callable[[_Value], object]) -> Flags:
        """The test runs once for each distinct value."""
        return np.fromiter(map(test, self.values), bool, len(self.values))[self.codes]

    def among(self, wanted: Iterable[_Value], rows: Numbers) -> Flags:
        passed = np.zeros(len(self.values), bool)
        passed[[self.code_of[one] for one in wanted if one in self.code_of]] = True
        return passed[self.codes[rows]]

    def met(self, rows: Numbers) -> list[_Value]:
        """The distinct values of some rows, in the order of `values`."""
        return [
            self.values[code] for code in np.flatnonzero(np.bincount(self.codes[rows])).tolist()
        ]

    def split(self, rows: Numbers) -> dict[_Value, Numbers]:
        """Some rows by their value, in the order of `values`."""
        ordered = rows[np.argsort(self.codes[rows], kind="stable")]
        ends = np.flatnonzero(np.diff(self.codes[ordered])) + 1
        return dict(zip(self.met(rows), np.split(ordered, ends), strict=False))


class Lists:
    """Several values a run, such as its brands or cited pages, as pairs of a code and a row.

    The pairs are distinct and sorted, so that the rows of one value stand together. Blank values
    are dropped.
    """

    def __init__(self, labels: Labels[str], rows: Numbers, captured: Flags) -> None:
        """`labels` and the ascending `rows` have an entry for each value of each run."""
        self.labels, self.values, self.captured = labels, labels.values, captured
        # NumPy sorts the narrowest integers by counting, which is several times as fast.
        order = labels.codes.astype(np.min_scalar_type(len(self.values))).argsort(kind="stable")
        codes, ordered_rows = labels.codes.take(order), rows.take(order)
        is_new = (np.diff(codes, prepend=-1) | np.diff(ordered_rows, prepend=-1)) != 0
        is_new &= codes != labels.code_of.get("", -1)
        self.codes: Numbers = codes[is_new]
        self.rows: Numbers = ordered_rows[is_new]
        self.sizes: Numbers = np.bincount(self.rows, minlength=len(captured))
        self._starts = np.searchsorted(self.codes, np.arange(len(self.values) + 1))
        is_kept = np.empty_like(is_new)
        is_kept[order] = is_new
        self._codes_by_row: Numbers = labels.codes[is_kept]
        self._row_starts = np.cumsum(self.sizes) - self.sizes

    @classmethod
    def of(cls, lists: Sequence[Iterable[str] | None]) -> "Lists":
        """From each run's values, or None where they were not captured."""
        values, rows, captured = flattened(lists)
        return cls(Labels.of(values), rows, captured)

    def rows_of(self, code: int) -> Numbers:
        return self.rows[self._starts[code] : self._starts[code + 1]]

    def rows_of_each(self, codes: Numbers) -> tuple[Numbers, Numbers]:
        """The rows of several values end to end, after the place of each row's value in `codes`."""
        sizes = self._starts[codes + 1] - self._starts[codes]
        return np.repeat(np.arange(len(codes)), sizes), self.rows[
            spread(self._starts[codes], sizes)
        ]

    def codes_in(self, rows: Numbers) -> Numbers:
        """The values of some runs, end to end."""
        return self._codes_by_row.take(spread(self._row_starts[rows], self.sizes[rows]))

    def rows_holding(self, value: str) -> Numbers:
        code = self.labels.code_of.get(value)
        return self.rows[:0] if code is None else self.rows_of(code)

    def holding(self, values: Iterable[str]) -> Flags:
        """Whether each run holds any of the values."""
        found = np.zeros(len(self.captured), bool)
        for value in values:
            found[self.rows_holding(value)] = True
        return found

    def shared(self, ours: Numbers, theirs: Numbers) -> Numbers:
        """How many values each pair of rows has in common. No row is twice among `ours`."""
        size = len(self.captured)
        partner = np.full(size, -1)
        partner[ours] = theirs
        paired = partner[self.rows] >= 0
        keys = self.codes.astype(np.int64) * size
        held, wanted = keys + self.rows, (keys + partner[self.rows])[paired]
        is_held = held[np.searchsorted(held, wanted) % max(1, len(held))] == wanted
        return np.bincount(self.rows[paired][is_held], minlength=size)[ours]


def flattened(lists: Sequence[Any]) -> tuple[list[Any], Numbers, Flags]:
    """All the lists' entries, the row of each, and which rows have a list at all."""
    sizes = np.array([-1 if one is None else len(one) for one in lists], np.intp)
    rows = np.repeat(np.arange(len(sizes)), sizes.clip(0))
    return list(chain.from_iterable(filter(None, lists))), rows, sizes >= 0
