"""How long work tells a front where it stands."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")
_REPORTS_PER_STEP = 200

# Takes the step's name, such as "Reading week1.csv", and the share of that step that is done.
Progress = Callable[[str, float], None]


def silent(_step: str, _fraction: float) -> None:
    """Progress for callers that show none."""


def reported(items: Iterable[_Item], total: int, step: str, progress: Progress) -> Iterator[_Item]:
    """The items, with a report now and then as they are taken."""
    every = max(1, total // _REPORTS_PER_STEP)
    for done, item in enumerate(items):
        if done % every == 0:
            progress(step, done / total)
        yield item
