"""Some runs' citations as arrays, since a large study has too many to visit one by one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from operator import attrgetter
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from askagain.model.run import CodedRun

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]
_Value = TypeVar("_Value", bound=Hashable)


class Numbered(Generic[_Value]):
    """A column whose distinct values are numbered in the order met."""

    def __init__(self, column: Iterable[_Value]) -> None:
        seen: dict[_Value, int] = defaultdict(count().__next__)
        self.numbers: Numbers = np.fromiter(map(seen.__getitem__, column), np.intp)
        self.values = list(seen)

    def where(self, test: Callable[[_Value], object]) -> Flags:
        passed = np.fromiter(map(test, self.values), bool, len(self.values))
        return passed[self.numbers]


class Citings:
    """Each column has a value for each citation, in the order of the runs."""

    def __init__(self, groups: Sequence[Sequence[CodedRun]]) -> None:
        captured = [[coded for coded in runs if coded.citations is not None] for runs in groups]
        self.runs = list(chain.from_iterable(captured))
        self.sizes = list(map(len, captured))  # of each group, in runs with citations captured
        self.group_of_run = np.repeat(np.arange(len(groups)), self.sizes)
        cited = [coded.citations or () for coded in self.runs]
        self.citations = list(chain.from_iterable(cited))
        self.run: Numbers = np.repeat(np.arange(len(cited)), np.fromiter(map(len, cited), np.intp))

    @cached_property
    def pages(self) -> Numbered[str | None]:
        """A citation that gives only a site counts as the site's home page."""
        return Numbered([page or domain for _, page, domain, _ in self.citations])

    @cached_property
    def domains(self) -> Numbered[str | None]:
        return Numbered(map(attrgetter("domain"), self.citations))

    @cached_property
    def owners(self) -> Numbered[str | None]:
        return Numbered(map(attrgetter("owner"), self.citations))

    def once_a_run(self, numbers: Numbers, kept: Flags) -> tuple[Numbers, Numbers]:
        """The distinct pairs of a number and a run among the kept citations, sorted that way."""
        size = max(1, len(self.runs))
        keys = np.sort(numbers[kept].astype(np.int64) * size + self.run[kept])
        number, run = np.divmod(keys[np.diff(keys, prepend=-1) != 0], size)
        return number.astype(np.intp), run.astype(np.intp)

    def runs_by_group(self, kept: Flags) -> list[int]:
        """How many of each group's runs have a kept citation."""
        groups = self.group_of_run[np.bincount(self.run[kept], minlength=len(self.runs)) > 0]
        counts: list[int] = np.bincount(groups, minlength=len(self.sizes)).tolist()
        return counts
