"""Which runs are compared with which, and what of each run is compared."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from itertools import combinations, groupby
from typing import NamedTuple

from askagain.dataset.cells import Cell, Dataset, items_of
from askagain.dataset.windows import week_of
from askagain.model.run import VALID, CodedRun, Ranking, Run
from askagain.model.study import Settings, Study
from askagain.views.common.pair_limit import check_pair_limit

NOTHING: frozenset[str] = frozenset()


class ComparedRun(NamedTuple):
    """A valid run's items under the study's policies. A ranking may hold only some of them."""

    run: Run
    day: date | None
    items: tuple[str, ...]
    ranking: Ranking | None
    unknown: frozenset[str]  # items that leave both lists of every pair that this run is in

    def without(self, dropped: frozenset[str]) -> "ComparedRun":
        if dropped.isdisjoint(self.items):
            return self
        items = tuple([item for item in self.items if item not in dropped])
        return self._replace(items=items, ranking=ranking_without(self.ranking, dropped))


def ranking_without(ranking: Ranking | None, dropped: frozenset[str]) -> Ranking | None:
    if ranking is None:
        return None
    groups = [tuple([item for item in group if item not in dropped]) for group in ranking]
    return tuple(filter(None, groups))


@dataclass(frozen=True, eq=False)
class Side:
    """Answers of one cell, in time order."""

    cell: Cell
    answers: Sequence[ComparedRun]
    any_unknown: bool  # False only if every run could observe every item

    def split(self, key: Callable[[ComparedRun], Hashable]) -> dict[Hashable, "Side"]:
        groups: dict[Hashable, list[ComparedRun]] = {}
        for answer in self.answers:
            groups.setdefault(key(answer), []).append(answer)
        if len(groups) == 1:
            return dict.fromkeys(groups, self)
        return {
            value: Side(self.cell, answers, self.any_unknown) for value, answers in groups.items()
        }

    @cached_property
    def by_repeat(self) -> dict[Hashable, "Side"]:
        return self.split(lambda answer: answer.run.run)

    @cached_property
    def by_unknown(self) -> list["Side"]:
        if not any(answer.unknown for answer in self.answers):
            return [self]
        parts = self.split(lambda answer: answer.unknown).values()
        return sorted(parts, key=lambda part: sorted(part.answers[0].unknown))

    @property
    def ranked(self) -> bool:
        return any(answer.ranking for answer in self.answers)


class Stretch(NamedTuple):
    """Runs that share a wording and a period. One side twice is an engine with itself."""

    a: Side
    b: Side

    def matched(self, settings: Settings) -> list["Stretch"]:
        """The parts within which every run meets every run of the other side."""
        if settings.pairing != "same_repeat" or self.a is self.b:
            return [self]
        ours, theirs = self.a.by_repeat, self.b.by_repeat
        return [Stretch(ours[run], theirs[run]) for run in sorted(ours, key=str) if run in theirs]

    @property
    def pairs(self) -> int:
        runs = len(self.a.answers)
        return runs * (runs - 1) // 2 if self.a is self.b else runs * len(self.b.answers)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two engines on one prompt, or one engine with itself."""

    prompt: str
    engine_a: str
    engine_b: str
    stretches: Sequence[Stretch]


def tracked_names(study: Study) -> frozenset[str]:
    """The target is tracked even where the brand list lacks it."""
    return frozenset(filter(None, [study.target, *(brand.name for brand in study.brands)]))


def sides_of(cells: Sequence[Cell], study: Study) -> list[Side]:
    """The cells that captured the items to compare."""
    tracked = tracked_names(study)
    sides = []
    for cell in cells:
        found = [
            _answer(coded, day, study.settings, tracked)
            for coded, day, _ in cell.entries
            if coded.run.status == VALID
        ]
        answers = [answer for answer in found if answer]
        check_pair_limit([answer.run for answer in answers])
        if answers:
            sides.append(Side(cell, answers, any(answer.unknown for answer in answers)))
    return sides


def _answer(
    coded: CodedRun, day: date | None, settings: Settings, tracked: frozenset[str]
) -> ComparedRun | None:
    if settings.items != "brands":
        if settings.universe == "tracked" and coded.citations:
            coded = coded._replace(citations=tuple([c for c in coded.citations if c.owner]))
        items = items_of(coded, settings.items)
        if items is None:
            return None
        return ComparedRun(
            coded.run, day, items, tuple(zip(items)) if settings.ordered else None, NOTHING
        )
    if coded.brands is None:
        return None
    unknown = coded.unknown if settings.absence == "drop_item" else NOTHING
    # Nothing says whether two lists' uncounted items are the same, so their places close up.
    ranking = coded.ranking and tuple(filter(None, coded.ranking))
    answer = ComparedRun(coded.run, day, coded.brands, ranking, unknown)
    if settings.universe == "tracked":
        return answer.without(frozenset(coded.brands) - tracked)
    return answer


def comparisons(sides: Sequence[Side], data: Dataset) -> Iterator[list[Comparison]]:
    """Prompt by prompt: each two engines that have runs to pair, then each of those with itself."""
    for prompt, group in groupby(sides, key=lambda side: side.cell.prompt):
        engines = {name: list(own) for name, own in groupby(group, key=lambda s: s.cell.engine)}
        periods = _Periods(prompt, engines, data)
        between = [
            Comparison(prompt, a, b, stretches)
            for a, b in combinations(engines, 2)
            if (stretches := periods.stretches(a, b))
        ]
        met = {engine for one in between for engine in (one.engine_a, one.engine_b)}
        selves = [
            Comparison(prompt, engine, engine, periods.with_itself(engine))
            for engine in engines
            if engine in met
        ]
        if between:
            yield between + selves


class _Periods:
    """Cuts two engines' runs of one prompt at the version boundaries of either, and by week."""

    def __init__(self, prompt: str, engines: dict[str, list[Side]], data: Dataset) -> None:
        self._engines = engines
        self._settings = data.study.settings
        self._boundaries = [found for found in data.boundaries if found.touches(prompt, None)]
        wordings = {side.cell.prompt_text for own in engines.values() for side in own}
        self._reworded = len(wordings - {""}) > 1
        self._split: dict[tuple[str, tuple[date, ...]], list[tuple[Hashable, Side]]] = {}

    def stretches(self, a: str, b: str) -> list[Stretch]:
        days = {found.day for found in self._boundaries if found.engine in (None, a, b)}
        cuts = tuple(sorted(filter(None, days)))
        partners: dict[Hashable, list[Side]] = {}
        for period, side in self._parts(b, cuts):
            partners.setdefault(period, []).append(side)
        found = [
            Stretch(ours, theirs)
            for period, ours in self._parts(a, cuts)
            for theirs in partners.get(period, ())
            if not self._reworded or self._same_wording(ours.cell, theirs.cell)
        ]
        if self._settings.pairing != "same_repeat":
            return found
        return [stretch for stretch in found if stretch.matched(self._settings)]

    def with_itself(self, engine: str) -> list[Stretch]:
        return [Stretch(side, side) for _, side in self._parts(engine, ())]

    def _same_wording(self, a: Cell, b: Cell) -> bool:
        if a.prompt_text and b.prompt_text:
            return a.prompt_text == b.prompt_text
        return a.version.prompt == b.version.prompt

    def _parts(self, engine: str, cuts: tuple[date, ...]) -> list[tuple[Hashable, Side]]:
        weekly, week_start = self._settings.pairing == "same_week", self._settings.week_start

        def period(answer: ComparedRun) -> Hashable:
            day = answer.day
            return day and (bisect_right(cuts, day), weekly and _week(day, week_start))

        if not (cuts or weekly):
            return [(None, side) for side in self._engines[engine]]
        if (engine, cuts) not in self._split:
            parts: list[tuple[Hashable, Side]] = []
            for side in self._engines[engine]:
                first = period(side.answers[0])
                is_whole = first == period(side.answers[-1])
                parts += [(first, side)] if is_whole else side.split(period).items()
            self._split[engine, cuts] = parts
        return self._split[engine, cuts]


_week = lru_cache(maxsize=4096)(week_of)
