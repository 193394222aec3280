"""What changed on one engine between two spans of days. Descriptive: it tests for no shift."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from askagain.analysis.shifts import Shift
from askagain.analysis.sources import Source, gained_and_lost
from askagain.dataset.counting import count, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.rates import Fraction, Fractions, Rate, comparable
from askagain.metrics.shifts import WEEKS_TO_SEE, paired_change
from askagain.model.result import Finding
from askagain.model.selection import Basis, Event, Selection

_MOST_NAMED = 2


class Move(NamedTuple):
    """The rate of a prompt, topic or brand, before and after."""

    name: str
    before: Rate | Fraction
    after: Rate | Fraction

    @property
    def change(self) -> float:
        return self.after.rate - self.before.rate


def largest_first(moves: Iterable[Move | None]) -> list[Move]:
    return sorted(filter(None, moves), key=lambda move: -comparable(abs(move.change)))


class BeforeAndAfter:
    """Both sides are in one version, on the prompts that have runs on both."""

    def __init__(self, data: Dataset, shift: Shift, start: int, week: int) -> None:
        self.data, self.shift, self.sides = data, shift, shift.sides(start, week)
        self.earlier, self.later = shift.days(start, week), shift.days(week)

    @cached_property
    def texts(self) -> dict[str, str]:
        """The wording of each prompt."""
        return {c.prompt: self.data.facts.texts[c] or c.prompt for c in self.shift.sample.cells}

    @cached_property
    def prompts(self) -> list[Move]:
        """Each prompt's move in the shift's outcome, the largest first."""
        facts, event = self.data.facts, self.shift.event
        old, new = (Fractions(facts, side, event, facts.prompt) for side in self.sides)
        return largest_first(
            Move(prompt, before, after)
            for prompt in self.texts
            if isinstance(before := old[prompt], Fraction)
            and isinstance(after := new[prompt], Fraction)
        )

    @cached_property
    def topics(self) -> list[Move]:
        """Each topic's move. Empty unless there are at least two topics."""
        facts = self.data.facts
        moves = largest_first(
            self._move(name, self.shift.event, [s.in_segment("topic", name) for s in self.sides])
            for name in filter(None, facts.segment("topic").met(select(facts, self.sides[1])))
        )
        return moves if len(moves) > 1 else []

    @cached_property
    def rivals(self) -> list[Move]:
        rivals = self.data.rivals
        return largest_first(self._move(one, Event.of("named", one), self.sides) for one in rivals)

    @cached_property
    def pages(self) -> tuple[list[Source], list[Source]]:
        """The cited pages that were gained, and those that were lost."""
        sample = self.shift.sample
        before, after = (
            sample._replace(selection=sample.selection.during(days), days=days)
            for days in (self.earlier, self.later)
        )
        return gained_and_lost(self.data, before, after)

    def _move(self, name: str, event: Event, sides: Iterable[Selection]) -> Move | None:
        """On the prompts in which the event is known on both sides."""
        facts = self.data.facts
        counts = {side: count(facts, side, event, facts.prompt) for side in sides}
        asked = np.array([one.totals > 0 for one in counts.values()])
        if not len(paired := np.flatnonzero(asked.all(axis=0))):
            return None

        def rate(side: Selection) -> Rate:
            hits, totals = counts[side]
            if np.count_nonzero(totals) > len(paired):
                side = side.of_prompts(facts.prompt.values[code] for code in paired.tolist())
            return Rate(facts, Basis(side, event), hits[paired], totals[paired])

        return Move(name, *map(rate, counts))


def before_and_after(data: Dataset, shift: Shift) -> BeforeAndAfter | None:
    """The two sides of a shift. With no shift, the last weeks (up to four) and as many before."""
    split, filled = shift.search.split, shift.search.filled
    if split and shift.moved:
        return BeforeAndAfter(data, shift, split.start, split.week)
    if not (weeks := min(WEEKS_TO_SEE, len(filled) // 2)):
        return None
    found = BeforeAndAfter(data, shift, filled[-2 * weeks], filled[-weeks])
    return found if found.prompts else None


def moved_with(data: Dataset, shift: Shift) -> Finding | None:
    """What moved along with a shift. None where there is no shift."""
    if not (shift.moved and (sides := before_and_after(data, shift))):
        return None
    along = [move for move in sides.prompts if move.change and (move.change > 0) == shift.rose]
    if not along:
        return None
    return Finding(
        f"moved.{shift.outcome}.{shift.direction}",
        {"engine": shift.engine, "text": sides.texts[along[0].name], "move": along[0]},
        along[0].after.basis,
        more=tuple(_rivals_and_pages(sides)) if shift.outcome == "mention" else (),
        audience="client",
    )


def _rivals_and_pages(sides: BeforeAndAfter) -> Iterator[Finding]:
    clear = list(islice(filter(_stands_out, sides.rivals), _MOST_NAMED))
    for move in clear:
        yield Finding("moved.rose" if move.change > 0 else "moved.fell", {"move": move})
    if sides.rivals and not clear:
        yield Finding("moved.no_rival")
    for kind, pages in zip(("moved.gained", "moved.lost"), sides.pages, strict=True):
        if pages:
            yield Finding(kind, {"pages": [page.address for page in pages]})


def _stands_out(move: Move) -> bool:
    """Whether the paired interval excludes zero. There is no correction for multiple tests."""
    before, after = move.before, move.after
    if not (isinstance(before, Rate) and isinstance(after, Rate) and after.prompts > 1):
        return False
    _, low, high = paired_change(before.counts, after.counts)
    return low > 0 or high < 0
