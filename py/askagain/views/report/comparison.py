"""One engine before and after, as plain records. They describe, and claim nothing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from askagain.dataset.cells import Cell, Dataset
from askagain.dataset.scope import Sample
from askagain.dataset.windows import Window
from askagain.metrics.intervals import change_interval, rate_noise
from askagain.metrics.shifts import WEEKS_TO_SEE
from askagain.model.result import Focus
from askagain.views.report.shifts import Shift, between, outcome_test
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import brand_counts, compared_brands


@dataclass(frozen=True)
class Move:
    """The counts of a prompt, topic or brand: for each of its prompts, before and after."""

    name: str
    counts: Sequence[tuple[Count, Count]]
    runs: Focus

    @cached_property
    def before(self) -> float:
        return math.fsum([before.rate for before, _ in self.counts]) / len(self.counts)

    @cached_property
    def after(self) -> float:
        return math.fsum([after.rate for _, after in self.counts]) / len(self.counts)

    @property
    def change(self) -> float:
        return self.after - self.before

    @property
    def stands_out(self) -> bool:
        """Whether its prompts agree on the direction. It does not allow for how many are tried."""
        if len(self.counts) < 2:
            return False
        noise = math.fsum([rate_noise(*b) + rate_noise(*a) for b, a in self.counts])
        differences = [after.rate - before.rate for before, after in self.counts]
        low, high = change_interval(differences, noise / len(differences))
        return low > 0 or high < 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison:
    """Each list has its largest move first."""

    data: Dataset
    shift: Shift
    earlier: Window
    later: Window

    @cached_property
    def before(self) -> Sample:
        return self._sample(self.earlier)

    @cached_property
    def after(self) -> Sample:
        return self._sample(self.later)

    def _sample(self, days: Window) -> Sample:
        history = self.shift.history
        cells = [between(cell, *days) for cell in history.cells]
        return Sample(
            engine=history.engine, version=history.version, branded=False, window=days, cells=cells
        )

    @cached_property
    def pairs(self) -> list[tuple[Cell, Cell]]:
        """The prompts with valid runs on both sides."""
        both = zip(self.before.cells, self.after.cells, strict=True)
        return [(before, after) for before, after in both if before.valid and after.valid]

    @property
    def runs(self) -> dict[str, str]:
        return dict(self.shift.history.focus(Window(self.earlier.start, self.later.end)))

    @cached_property
    def prompts(self) -> list[Move]:
        """By the shift's own outcome."""
        test, moves = outcome_test(self.data, self.shift.outcome), []
        for pair in self.pairs:
            seen = [[hit for one in cell.valid if (hit := test(one)) is not None] for cell in pair]
            if all(seen):
                before, after = (Count(sum(hits), len(hits)) for hits in seen)
                own = {"prompt": pair[0].prompt, "version": str(pair[0].version)}
                moves.append(Move(pair[0].prompt, [(before, after)], self.runs | own))
        return _largest_first(moves)

    @cached_property
    def topics(self) -> list[Move]:
        """Empty unless the prompts have at least two."""
        topic_of = {a.prompt: self.data.trait(a.valid[-1].run, "topic") for _, a in self.pairs}
        counts: dict[str, list[tuple[Count, Count]]] = {}
        spellings: dict[str, str] = {}
        for move in self.prompts:
            if topic := topic_of[move.name]:
                counts.setdefault(spellings.setdefault(topic.casefold(), topic), []).extend(
                    move.counts
                )
        moves = [Move(topic, own, self.runs | {"topic": topic}) for topic, own in counts.items()]
        return _largest_first(moves) if len(moves) > 1 else []

    @cached_property
    def rivals(self) -> list[Move]:
        data = self.data
        return self.brands([brand for brand in compared_brands(data) if brand not in data.own])

    def brands(self, names: Sequence[str]) -> list[Move]:
        counts: dict[str, list[tuple[Count, Count]]] = {}
        for pair in self.pairs:
            for name, b, a in zip(names, *(brand_counts(c, names) for c in pair), strict=True):
                if isinstance(b, Count) and isinstance(a, Count):
                    counts.setdefault(name, []).append((b, a))
        return _largest_first(
            [
                Move(name, own, self.runs | {"observed": name, "brand": name})
                for name, own in counts.items()
            ]
        )

    @cached_property
    def texts(self) -> dict[str, str]:
        """The wording of each prompt."""
        return {cell.prompt: self.data.text_of(cell) or cell.prompt for _, cell in self.pairs}


def _largest_first(moves: Sequence[Move]) -> list[Move]:
    return sorted(moves, key=lambda move: -round(abs(move.change), 12))


def comparison_of(data: Dataset, shift: Shift) -> Comparison | None:
    """Either side of a shift. Without one, up to four of the latest weeks and as many before."""
    history, split, filled = shift.history, shift.split, shift.history.filled
    if split and shift.moved:
        start, week = split.start, split.week
    elif weeks := min(WEEKS_TO_SEE, len(filled) // 2):
        start, week = filled[-2 * weeks], filled[-weeks]
    else:
        return None
    found = Comparison(
        data=data, shift=shift, earlier=history.days(start, week), later=history.days(week)
    )
    return found if found.pairs else None
