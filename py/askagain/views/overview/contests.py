"""Where the target wins and loses: prompt by prompt, and in groups such as topics."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from askagain.dataset.cells import Dataset
from askagain.metrics.fixed_roster import Lead
from askagain.model.ordering import natural
from askagain.model.result import Focus
from askagain.model.run import CodedRun
from askagain.views.overview.standing import (
    Leaderboard,
    PromptRuns,
    Side,
    comparable,
    lead_over,
    observing,
    rates_of,
    side_of,
)
from askagain.views.sources.pages import pages_cited_most
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import RosterRate

TRAITS = ("topic", "intent", "stage", "locale")
LEAST_PROMPTS, LEAST_RUNS = 2, 20  # a group with fewer of either is thin


@dataclass(frozen=True, eq=False, kw_only=True)
class Contest:
    """The target against the rivals named most on one prompt of one engine."""

    board: Leaderboard = field(repr=False)
    counted: PromptRuns = field(repr=False)
    text: str
    ours: Count
    rivals: tuple[str, ...]  # several where they tie, and none where no rival is named
    theirs: Count
    runs: Focus

    @property
    def prompt(self) -> str:
        return self.counted.prompt

    @property
    def gap(self) -> float:
        """Above zero where the prompt is lost."""
        return self.theirs.rate - self.ours.rate

    @cached_property
    def pages(self) -> list[tuple[str, int]]:
        return pages_cited_most(self.counted.runs)


def contests(data: Dataset, board: Leaderboard) -> list[Contest]:
    """Prompts on which the target or a rival is named, the worst lost first."""
    if board.ours is None:
        return []
    found, rivals_here = [], [rival.brand for rival in board.rivals]
    for cell, counted in zip(board.sample.cells, board.prompts, strict=True):
        ours = counted.count(board.ours.brand)
        rivals = _named_most(counted, rivals_here)
        theirs = counted.count(rivals[0]) if rivals else None
        if isinstance(ours, Count) and (rivals or ours.hits):
            found.append(
                Contest(
                    board=board,
                    counted=counted,
                    text=data.text_of(cell),
                    ours=ours,
                    rivals=rivals,
                    theirs=theirs if isinstance(theirs, Count) else Count(0, ours.total),
                    runs=narrowed(board.ours.runs, [cell.prompt]),
                )
            )
    return sorted(found, key=by_gap)


def _named_most(counted: PromptRuns, brands: Sequence[str]) -> tuple[str, ...]:
    named, unknown, runs = counted.named, counted.unknown, counted.captured
    rates = {
        brand: named[brand] / total
        for brand in brands
        if brand in named and (total := runs - unknown.get(brand, 0))
    }
    best = max(rates.values(), default=0)
    return tuple([brand for brand, rate in rates.items() if rate == best])


def by_gap(contest: Contest) -> tuple[float, int, tuple[str, str]]:
    return -comparable(contest.gap), -contest.ours.total, natural(contest.prompt)


def narrowed(focus: Focus, prompts: Iterable[str]) -> Focus:
    """Unlike the key `prompt`, this leaves the focus's version to mean the engine's."""
    return {**focus, "prompts": json.dumps(list(prompts), ensure_ascii=False)}


@dataclass(frozen=True, eq=False, kw_only=True)
class Segment:
    """The runs of one engine that share a topic, an intent, a stage or a locale."""

    board: Leaderboard = field(repr=False)
    trait: str
    name: str
    prompts: Sequence[PromptRuns] = field(repr=False)

    @cached_property
    def rates(self) -> dict[str, RosterRate]:
        return rates_of(self.prompts, [one.brand for one in self.board.standings])

    @property
    def ours(self) -> RosterRate | None:
        return self.rates.get(self.board.ours.brand) if self.board.ours else None

    @cached_property
    def rival(self) -> str | None:
        """The one named most here."""
        rivals = {one.brand for one in self.board.rivals}
        return next((brand for brand in self.rates if brand in rivals), None)

    @cached_property
    def lead(self) -> Lead | None:
        return lead_over(self.prompts, self.rival) if self.rival and self.ours else None

    @property
    def side(self) -> Side:
        """Where that rival is."""
        return side_of(self.lead)

    def is_thin(self, brand: str) -> bool:
        return self.rates[brand].prompts < LEAST_PROMPTS or self.rates[brand].total < LEAST_RUNS

    def runs(self, brand: str) -> Focus:
        return observing({**self.board.sample.focus, self.trait: self.name}, brand)


def segments(data: Dataset, boards: Sequence[Leaderboard], trait: str) -> list[Segment]:
    """Empty unless the trait has two values. Values that differ only in case are one."""
    stated = any(trait in whole.stated for board in boards for whole in board.prompts)
    if not (stated or any(getattr(prompt, trait) for prompt in data.prompts.values())):
        return []
    spellings: Counter[str] = Counter()
    groups: dict[tuple[int, str], list[PromptRuns]] = {}
    for at, board in enumerate(boards):
        for whole in board.prompts:
            usual = getattr(data.prompts[whole.prompt], trait)
            values = [usual] * len(whole.runs)
            if trait in whole.stated:
                values = [coded.run.details.get(trait) or usual for coded in whole.runs]
            spellings.update(values)
            for key, part in _split(whole, values, data.study.target).items():
                groups.setdefault((at, key), []).append(part)
    names = {name.casefold(): name for name, _ in reversed(spellings.most_common()) if name}
    if len(names) < 2:
        return []
    return [
        Segment(board=boards[at], trait=trait, name=names[key], prompts=groups[at, key])
        for at, key in sorted(groups, key=lambda pair: (pair[0], natural(pair[1])))
        if key
    ]


def _split(whole: PromptRuns, values: list[str], target: str | None) -> dict[str, PromptRuns]:
    """A run may state its own locale, say, so one prompt can lie in several groups."""
    if len(set(values)) == 1:
        return {values[0].casefold(): whole}
    parts: dict[str, list[CodedRun]] = {}
    for value, coded in zip(values, whole.runs, strict=True):
        parts.setdefault(value.casefold(), []).append(coded)
    return {key: PromptRuns(whole.prompt, runs, target) for key, runs in parts.items()}
