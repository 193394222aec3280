"""Each engine's leaderboard, and the target's lead over each rival."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from askagain.dataset.columns import Flags, Numbers
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.kept import kept
from askagain.dataset.rates import Fraction, Rate, comparable, fraction, rate
from askagain.dataset.samples import Sample, together
from askagain.metrics.fixed_roster import Lead, leads, rank_range
from askagain.model.grouping import places_of
from askagain.model.selection import ANSWERED, Basis, Event, EventKind, Selection
from askagain.model.table import Missing

Side = Literal["ahead", "level", "behind"]


class Rival(NamedTuple):
    """A brand against the target, in the runs that could observe both."""

    brand: str
    lead: Lead | None  # the target's
    runs: int
    basis: Basis

    @property
    def side(self) -> Side:
        """Whether the rival is significantly ahead of the target, behind it, or neither."""
        if self.lead is None or self.lead.low <= 0 <= self.lead.high:
            return "level"
        return "ahead" if self.lead.high < 0 else "behind"


@kept
def _mentions(data: Dataset) -> Flags:
    """Whether each brand is named in each run, and whether that is known."""
    found = [outcomes(data.facts, Event.of("named", brand)) for brand in data.brands]
    flags = np.array([[one.yes for one in found], [one.known for one in found]], bool)
    return flags.reshape(2, len(found), data.facts.size)


class BrandCounts:
    """All compared brands in a sample, or a part of one, counted at once.

    `hits` and `totals` have a row for each of `data.brands` and a column for each of `prompts`.
    """

    def __init__(self, data: Dataset, sample: Sample, selection: Selection) -> None:
        self.facts, self.sample, self.selection = data.facts, sample, selection
        self.engine, self.target, self._own = sample.engine, data.target or "", data.own
        self.row_of = {brand: at for at, brand in enumerate(data.brands)}
        prompt, rows = self.facts.prompt, select(self.facts, selection.where(ANSWERED))
        rows = rows[np.argsort(prompt.codes[rows], kind="stable")]
        self.prompts = prompt.met(rows)
        self._starts = np.flatnonzero(np.diff(prompt.codes[rows], prepend=-1))
        self.sizes: Numbers = np.diff(self._starts, append=len(rows))
        self._yes, self._known = _mentions(data).take(rows, axis=2)
        self.hits, self.totals = self._by_prompt(self._yes), self._by_prompt(self._known)
        self.shares = self.hits / np.maximum(self.totals, 1)

    def _by_prompt(self, flags: Flags) -> Numbers:
        # Summing bytes needs no conversion, which would take most of the time.
        narrowest = np.min_scalar_type(self.sizes.max(initial=0))
        sums = np.add.reduceat(flags.view(np.uint8), self._starts, axis=-1, dtype=narrowest)
        found: Numbers = sums.astype(np.int32)
        return found

    @cached_property
    def observed(self) -> dict[str, float]:
        """The brands that some run could observe, the highest rate first, each with that rate."""
        sums, asked = self.shares.sum(axis=1).tolist(), (self.totals > 0).sum(axis=1).tolist()
        found = [(-comparable(sums[i] / asked[i]), b) for b, i in self.row_of.items() if asked[i]]
        return {brand: -level for level, brand in sorted(found)}

    @cached_property
    def rivals(self) -> list[str]:
        """The `observed` outside the target's family. Empty if the target is not observed."""
        others = [brand for brand in self.observed if brand not in self._own]
        return others if self.target in self.observed else []

    @kept
    def named(self, brand: str) -> Rate:
        """The mention rate of a brand in `observed`."""
        hits, totals = self.hits[self.row_of[brand]], self.totals[self.row_of[brand]]
        basis = Basis(self.selection, Event.of("named", brand))
        return Rate(self.facts, basis, hits[totals > 0], totals[totals > 0])

    def against(self, brands: Sequence[str]) -> list[Rival]:
        own, others = self.row_of[self.target], [self.row_of[brand] for brand in brands]
        ours, theirs = self._yes[own], self._yes[others]
        both = self._known[own] & self._known[others]
        duels = self._by_prompt(np.array([both & (ours > theirs), both & (theirs > ours), both]))
        named = Event.of("named", self.target)
        return [
            Rival(one, lead, runs, Basis(self.selection.where_known(Event.of("named", one)), named))
            for one, lead, runs in zip(brands, leads(duels), duels[2].sum(1).tolist(), strict=True)
        ]


class Standing(NamedTuple):
    """One brand on one engine."""

    board: "Leaderboard"
    brand: str
    rank: int  # equal rates share the better one

    @property
    def named(self) -> Rate:
        return self.board.named(self.brand)

    @property
    def share_of_voice(self) -> float | Missing:
        if len(self.board.standings) < 2:
            return Missing("no rival observed")
        voice = self.board.voice
        return self.named.rate / voice if voice else Missing("no brand named")

    @property
    def shows_rank(self) -> bool:
        """False if the brand is never named, no rival is, or the target's rank is uncertain."""
        ours = self.board.ours
        is_close = bool(ours and ours.named.hits and not self.board.rank_is_told)
        return bool(self.named.hits) and self.board.is_contested and not is_close

    def rate(self, kind: EventKind) -> Rate | Missing:
        return rate(self.board.facts, self.board.selection, Event.of(kind, self.brand))

    def placed(self, within: int | None = None) -> Fraction | Missing:
        event = Event.of("placed", self.brand, within=within)
        return fraction(self.board.facts, self.board.selection, event)


class Leaderboard(BrandCounts):
    @cached_property
    def standings(self) -> list[Standing]:
        """Best first."""
        places = places_of(self.observed.values())
        return [Standing(self, one, 1 + places[own][0]) for one, own in self.observed.items()]

    @cached_property
    def voice(self) -> float:
        """The sum of all brands' rates."""
        return math.fsum(one.named.rate for one in self.standings)

    @cached_property
    def ours(self) -> Standing | None:
        """None without a target, or where no run could observe it."""
        return next((one for one in self.standings if one.brand == self.target), None)

    @cached_property
    def leaders(self) -> list[Standing]:
        """Empty where no brand is named at all."""
        return [one for one in self.standings if one.rank == 1 and one.named.hits]

    @cached_property
    def is_contested(self) -> bool:
        """Whether any brand but the target's family is named."""
        return any(level for brand, level in self.observed.items() if brand not in self._own)

    @cached_property
    def duels(self) -> dict[str, Rival]:
        """The target against each other brand, its own family included."""
        others = [brand for brand in self.observed if brand != self.target]
        return {one.brand: one for one in self.against(others)} if self.ours else {}

    @cached_property
    def could_be(self) -> tuple[int, int]:
        """The target's best and worst possible rank."""
        return rank_range(one.lead for one in self.duels.values())

    @property
    def rank_is_told(self) -> bool:
        """Whether the answers narrow the target's rank to two places, and rule some place out."""
        best, worst = self.could_be
        return worst - best < min(2, max(1, len(self.standings) - 1))

    def top(self, most: int) -> list[Standing]:
        """The best `most` standings. The target replaces the last if it is not among them."""
        shown = self.standings[:most]
        return [*shown[:-1], self.ours] if self.ours and self.ours not in shown else shown


@kept
def leaderboards(data: Dataset) -> list[Leaderboard]:
    """One for each engine on which brands were captured."""
    found = [Leaderboard(data, sample, sample.selection) for sample in data.leading]
    return [board for board in found if board.observed]


def target_standings(data: Dataset) -> list[Standing]:
    return [board.ours for board in leaderboards(data) if board.ours]


def full_standings(data: Dataset) -> list[Standing]:
    """The target's standings, without engines that have under half the prompts of another."""
    every = target_standings(data)
    most = max((ours.named.prompts for ours in every), default=0)
    return [ours for ours in every if 2 * ours.named.prompts >= most]


def board_answers(data: Dataset) -> Selection:
    """The valid runs behind the leaderboards. There must be at least one leaderboard."""
    return together([board.sample for board in leaderboards(data)]).where(ANSWERED)
