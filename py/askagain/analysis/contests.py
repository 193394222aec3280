"""Where the target wins and loses: prompt by prompt, and in groups such as topics."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from askagain.analysis.market import in_market
from askagain.analysis.standing import BrandCounts, Leaderboard, Rival, leaderboards
from askagain.analysis.warned import lead_without, warned_share
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.rates import Fraction, Rate, comparable
from askagain.dataset.samples import Sample
from askagain.model.selection import ANSWERED, Basis, Event, Selection

LEAST_PROMPTS, LEAST_RUNS = 2, 20  # a group with fewer of either is thin


class Contest(NamedTuple):
    """The target against the most named rivals, on one prompt of one engine."""

    board: Leaderboard
    column: int  # in the board's counts
    prompt: str
    text: str
    gap: float  # above zero where the prompt is lost

    @property
    def selection(self) -> Selection:
        return self.board.selection.of_prompts([self.prompt])

    @property
    def rivals(self) -> list[str]:
        """The most named rival, or several if they tie. Empty if no rival is named."""
        shares = self.board.shares[:, self.column].tolist()
        theirs = {brand: shares[self.board.row_of[brand]] for brand in self.board.rivals}
        best = max(theirs.values(), default=0)
        return [brand for brand, share in theirs.items() if share == best > 0]

    @property
    def ours(self) -> Fraction:
        return self._named(self.board.target)

    @property
    def theirs(self) -> Fraction | None:
        return self._named(rivals[0]) if (rivals := self.rivals) else None

    def _named(self, brand: str) -> Fraction:
        at = self.board.row_of[brand], self.column
        basis = Basis(self.selection, Event.of("named", brand))
        return Fraction(int(self.board.hits[at]), int(self.board.totals[at]), basis)


@kept
def _contests(data: Dataset) -> list[Contest]:
    """Prompts that name the target or a rival: its market first, then by the worst loss."""
    found = []
    for board in leaderboards(data):
        if not board.rivals:
            continue
        own, texts = board.row_of[board.target], data.facts.texts
        text_of = {cell.prompt: texts[cell] for cell in board.sample.cells}
        best = board.shares[[board.row_of[one] for one in board.rivals]].max(axis=0, initial=0)
        gaps, runs = (best - board.shares[own]).tolist(), board.totals[own].tolist()
        for at in np.flatnonzero(board.totals[own] * (best + board.shares[own])).tolist():
            prompt = board.prompts[at]
            size = -comparable(gaps[at]), -runs[at], data.facts.prompt.code_of[prompt]
            order = not in_market(data, prompt), *size
            found.append((order, Contest(board, at, prompt, text_of[prompt], gaps[at])))
    return [one for _, one in sorted(found, key=lambda pair: pair[0])]


def losses(data: Dataset) -> list[Contest]:
    return [one for one in _contests(data) if one.gap > 0]


def wins(data: Dataset) -> list[Contest]:
    """Prompts on which the target is named more often than any rival. The clearest first."""
    ahead = (one for one in _contests(data) if one.gap < 0)
    found = [
        one
        for one in ahead
        if lead_without(warned_share(data, one.selection), one.ours.rate, -one.gap)
    ]
    return sorted(found, key=lambda one: one.gap)


class Segment(BrandCounts):
    """One engine's runs with one value of a segment, or of one prompt if `trait` is "prompt"."""

    def __init__(self, data: Dataset, sample: Sample, trait: str, name: str) -> None:
        every = sample.selection
        own = every.of_prompts([name]) if trait == "prompt" else every.in_segment(trait, name)
        super().__init__(data, sample, own)
        self.trait, self.name = trait, name
        self._warned = warned_share(data, own)

    @property
    def lead(self) -> float:
        """The target's lead over the most named rival. With no rival, the target's own rate."""
        ours = self.observed[self.target]
        return lead_without(self._warned, ours, ours - (self.theirs.rate if self.theirs else 0))

    @cached_property
    def ours(self) -> Rate | None:
        return self.named(self.target) if self.target in self.observed else None

    @cached_property
    def rival(self) -> Rival | None:
        """The most named rival in this segment."""
        return self.against(self.rivals[:1])[0] if self.rivals else None

    @cached_property
    def theirs(self) -> Rate | None:
        return self.named(self.rivals[0]) if self.rivals else None


def is_thin(named: Rate) -> bool:
    return named.prompts < LEAST_PROMPTS or named.total < LEAST_RUNS


@kept
def segments(data: Dataset, trait: str) -> list[Segment]:
    """One for each engine and value of the trait. Empty if the trait has under two values."""
    found = [
        (board.sample, name)
        for board in leaderboards(data)
        for name in data.facts.segment(trait).met(
            select(data.facts, board.selection.where(ANSWERED))
        )
        if name
    ]
    if len({name for _, name in found}) < 2:
        return []
    return [Segment(data, sample, trait, name) for sample, name in found]


def first_segments(data: Dataset) -> list[Segment]:
    """The segments of the report's chosen trait, or else of the first that splits an engine."""
    chosen = data.study.report.rows
    most = sum(one.valid for one in data.leading) // 2  # with more groups, the trait is a run id
    for trait in sorted(data.facts.segment_names, key=lambda trait: trait != chosen):
        found = segments(data, trait) if chosen != "prompt" else []
        if len({one.engine for one in found}) < len(found) and (
            trait == chosen or len(found) <= most
        ):
            return found
    return []
