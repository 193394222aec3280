"""Which runs are compared with which, and what of each run is compared."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, groupby, product
from typing import NamedTuple

import numpy as np

from askagain.dataset.columns import Numbers
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.windows import week_of
from askagain.model.grouping import grouped_by
from askagain.model.run import CodedRun, Ranking
from askagain.model.selection import Cell
from askagain.model.study import Settings
from askagain.views.common.run_pairs import leading_cells, rows_to_pair

NOTHING: frozenset[str] = frozenset()


class ComparedRun(NamedTuple):
    """A valid run's items under the study's policies. A ranking may hold only some of them."""

    row: int
    repeat: str
    items: tuple[str, ...]
    ranking: Ranking | None
    unknown: frozenset[str]  # items it could not observe, dropped from both lists of its pairs

    def without(self, dropped: frozenset[str]) -> "ComparedRun":
        if dropped.isdisjoint(self.items):
            return self

        def rest(items: tuple[str, ...]) -> tuple[str, ...]:
            return tuple([item for item in items if item not in dropped])

        ranking = self.ranking and tuple(filter(None, map(rest, self.ranking)))
        return self._replace(items=rest(self.items), ranking=ranking)


@dataclass(frozen=True, eq=False)
class Side:
    """Runs of one cell, in time order."""

    cell: Cell
    wording: str  # the prompt's text in its runs, or empty
    answers: Sequence[ComparedRun]

    @cached_property
    def rows(self) -> Numbers:
        return np.array([answer.row for answer in self.answers], np.intp)

    def split(self, key: Callable[[ComparedRun], Hashable]) -> dict[Hashable, "Side"]:
        groups = grouped_by(self.answers, key)
        return {value: Side(self.cell, self.wording, own) for value, own in groups.items()}

    @cached_property
    def items(self) -> frozenset[str]:
        return NOTHING.union(*(answer.items for answer in self.answers))

    def as_seen_by(self, other: "Side") -> "Side":
        """This side without the items that none of the other side's runs could observe."""
        unknown = [part.answers[0].unknown for part in other.by_unknown]
        dropped = self.items.intersection(*unknown) if all(unknown) else NOTHING
        return self._without(dropped) if dropped else self

    @kept
    def _without(self, dropped: frozenset[str]) -> "Side":
        return Side(self.cell, self.wording, [answer.without(dropped) for answer in self.answers])

    @cached_property
    def by_repeat(self) -> dict[Hashable, "Side"]:
        return self.split(lambda answer: answer.repeat)

    @cached_property
    def by_unknown(self) -> list["Side"]:
        if not any(answer.unknown for answer in self.answers):
            return [self]
        parts = self.split(lambda answer: answer.unknown).values()
        return sorted(parts, key=lambda part: sorted(part.answers[0].unknown))


class SidePair(NamedTuple):
    """Two sides with the same wording (and week, if paired by week), or a side with itself."""

    a: Side
    b: Side

    def matched(self, settings: Settings) -> list["SidePair"]:
        """Split by repeat number if the settings ask. Within a part, all runs are paired."""
        if settings.pairing != "same_repeat" or self.a is self.b:
            return [self]
        ours, theirs = self.a.by_repeat, self.b.by_repeat
        return [SidePair(ours[run], theirs[run]) for run in sorted(ours, key=str) if run in theirs]

    @property
    def selves(self) -> list["SidePair"]:
        """Each side paired with itself, on the items that the other side could observe too."""
        sides = self.a.as_seen_by(self.b), self.b.as_seen_by(self.a)
        return [SidePair(side, side) for side in sides]

    @property
    def pairs(self) -> int:
        runs = len(self.a.answers)
        return runs * (runs - 1) // 2 if self.a is self.b else runs * len(self.b.answers)


@dataclass(frozen=True, eq=False)
class Matchup:
    """Two engines on one prompt, or one engine with itself."""

    prompt: str
    engine_a: str
    engine_b: str
    side_pairs: Sequence[SidePair]


def sides_of(data: Dataset, wanted: Callable[[Cell], bool] = bool) -> list[Side]:
    """A side for each leading cell that captured the items to compare."""
    settings, tracked, leaders = data.study.settings, frozenset(data.tracked), leading_cells(data)
    facts, sides = data.facts, []
    untracked = frozenset(facts.named.values) - tracked

    @cache  # there can be thousands of untracked names, so runs share the set
    def unknown(given: frozenset[str], named: frozenset[str]) -> frozenset[str]:
        return given | (untracked - named)

    def answer(row: int, coded: CodedRun) -> ComparedRun:
        if untracked and facts.tracked_only[row]:
            named = untracked.intersection(coded.brands or ())
            coded = coded._replace(unknown=unknown(coded.unknown, named))
        return _answer(row, coded, settings, tracked)

    for cell in filter(wanted, filter(leaders.__contains__, data.cells)):
        rows = rows_to_pair(data, cell).tolist()
        if runs := facts.coded(rows):
            wording = next(filter(None, (one.run.prompt_text for one in runs)), "")
            sides.append(Side(cell, wording, list(map(answer, rows, runs))))
    return sides


def _answer(row: int, coded: CodedRun, settings: Settings, tracked: frozenset[str]) -> ComparedRun:
    only_tracked = settings.universe == "tracked"
    if settings.items != "brands":
        if only_tracked and coded.citations:
            coded = coded._replace(citations=tuple([c for c in coded.citations if c.owner]))
        items = coded.items(settings.items) or ()
        order = tuple(zip(items)) if settings.ordered else None
        return ComparedRun(row, coded.run.run, items, order, NOTHING)
    unknown = coded.unknown if settings.absence == "drop_item" else NOTHING
    # Drop the places of uncounted items, since they cannot be matched between two lists.
    ranking = coded.ranking and tuple(filter(None, coded.ranking))
    answer = ComparedRun(row, coded.run.run, coded.brands or (), ranking, unknown)
    return answer.without(frozenset(answer.items) - tracked) if only_tracked else answer


def matchups(data: Dataset, sides: Sequence[Side]) -> Iterator[list[Matchup]]:
    """A list for each prompt: the engine pairs with runs to compare, then each with itself."""
    settings, facts = data.study.settings, data.facts
    weeks = {day: week_of(day, settings.week_start) for day in data.days}

    def by_week(side: Side) -> dict[Hashable, Side]:
        if settings.pairing != "same_week":
            return {None: side}
        return side.split(lambda answer: (day := facts.days[answer.row]) and weeks[day])

    def can_pair(a: Side, b: Side) -> bool:
        if a.wording and b.wording:
            alike = a.wording == b.wording
        else:
            numbered_alike = a.cell.version.prompt == b.cell.version.prompt
            alike = numbered_alike or facts.texts[a.cell] == facts.texts[b.cell]
        return alike and bool(SidePair(a, b).matched(settings))

    for prompt, group in groupby(sides, key=lambda side: side.cell.prompt):
        parts = {e: list(map(by_week, own)) for e, own in groupby(group, lambda s: s.cell.engine)}
        found = []
        for a, b in combinations(parts, 2):
            if side_pairs := [
                SidePair(ours[week], theirs[week])
                for ours, theirs in product(parts[a], parts[b])
                for week in ours
                if week in theirs and can_pair(ours[week], theirs[week])
            ]:
                found.append(Matchup(prompt, a, b, side_pairs))
        for engine in dict.fromkeys([e for one in found for e in (one.engine_a, one.engine_b)]):
            selves = [SidePair(side, side) for own in parts[engine] for side in own.values()]
            found.append(Matchup(prompt, engine, engine, selves))
        yield found
