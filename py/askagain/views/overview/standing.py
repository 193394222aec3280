"""The leaderboard of one sample, and the target's lead over each rival."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askagain.dataset.cells import Dataset
from askagain.dataset.outcomes import mentions
from askagain.dataset.scope import Sample
from askagain.metrics.fixed_roster import Duel, Lead, lead_of_columns, rank_range
from askagain.model.result import Focus
from askagain.model.run import CodedRun, parted_by_ties, places_in
from askagain.model.table import NOT_CAPTURED, Missing
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import RosterRate, rate_of_counts

Side = Literal["ahead", "level", "behind"]


class PromptRuns:
    """One prompt's valid runs on one engine, counted for any brand."""

    def __init__(self, prompt: str, runs: Sequence[CodedRun], target: str | None) -> None:
        self.prompt, self.runs, self.target = prompt, runs, target or ""
        self._captured = [coded for coded in runs if coded.brands is not None]
        self.captured = len(self._captured)
        self.unknown = _tallied([coded.unknown for coded in self._captured if coded.unknown])
        lists = [coded.brands or () for coded in self._captured]
        self.named = _tallied(lists)
        self.beside = _tallied([own for own in lists if target in own])

    @cached_property
    def stated(self) -> set[str]:
        """The details, such as a locale, that some run states for itself."""
        return set().union(*filter(None, [coded.run.details for coded in self.runs]))

    def count(self, brand: str) -> Count | Missing:
        total = self.captured - self.unknown.get(brand, 0)
        return Count(self.named.get(brand, 0), total) if total else NOT_CAPTURED

    def duel(self, rival: str) -> Duel:
        target, named = self.target, self.named
        if target in self.unknown or rival in self.unknown:
            seen = Counter((mentions(c, target), mentions(c, rival)) for c in self._captured)
            runs = sum(times for pair, times in seen.items() if None not in pair)
            return Duel(seen[True, False], seen[False, True], runs)
        both = self.beside.get(rival, 0)
        return Duel(named.get(target, 0) - both, named.get(rival, 0) - both, self.captured)


def _tallied(lists: Sequence[Iterable[str]]) -> Mapping[str, int]:
    # A plain dict, since its many look-ups are quicker than a Counter's.
    return dict(Counter(chain.from_iterable(lists))) if lists else {}


def rates_of(prompts: Sequence[PromptRuns], brands: Iterable[str]) -> dict[str, RosterRate]:
    """For the brands that some run could observe, the highest rate first."""
    found = {
        brand: rate_of_counts(
            [one.named.get(brand, 0) for one in prompts],
            [one.captured - one.unknown.get(brand, 0) for one in prompts],
        )
        for brand in brands
    }
    known = [(brand, rate) for brand, rate in found.items() if isinstance(rate, RosterRate)]
    return dict(sorted(known, key=lambda item: (-comparable(item[1].rate), item[0])))


def comparable(rate: float) -> float:
    """Equal rates can differ in their last bits, when they are means of different fractions."""
    return round(rate, 12)


def _duels(prompts: Sequence[PromptRuns], rival: str) -> NDArray[np.intp]:
    """Every prompt's `duel`, as a row for each field."""
    ours = [one.named.get(one.target, 0) for one in prompts]
    theirs = [one.named.get(rival, 0) for one in prompts]
    duels = np.array([ours, theirs, [one.captured for one in prompts]], np.intp)
    duels[:2] -= np.array([one.beside.get(rival, 0) for one in prompts], np.intp)
    for at in [at for at, one in enumerate(prompts) if one.unknown]:
        duels[:, at] = prompts[at].duel(rival)
    return duels


def lead_over(prompts: Sequence[PromptRuns], rival: str) -> Lead | None:
    return lead_of_columns(_duels(prompts, rival))


def side_of(found: Lead | None) -> Side:
    """Where the rival is, given the target's lead over it."""
    if found is None or found.low <= 0 <= found.high:
        return "level"
    return "ahead" if found.high < 0 else "behind"


class Places(NamedTuple):
    """A brand in the runs that have a ranking."""

    ranked: int  # those that could observe it
    placed: int
    total: int  # the sum of its places
    first: int
    top_three: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Standing:
    """One brand on one engine."""

    brand: str
    rank: int  # equal rates share the better one
    named: RosterRate
    share_of_voice: float | Missing
    places: Places
    own_site: RosterRate | Missing
    recommended: RosterRate | Missing
    runs: Focus  # those that `named` is a share of


@dataclass(frozen=True, eq=False, kw_only=True)
class Rival:
    brand: str
    lead: Lead | None  # the target's over this brand
    compared: int  # runs that could observe both
    runs: Focus

    @property
    def side(self) -> Side:
        return side_of(self.lead)


@dataclass(frozen=True, eq=False, kw_only=True)
class Leaderboard:
    sample: Sample
    prompts: Sequence[PromptRuns] = field(repr=False)
    standings: Sequence[Standing]  # best first
    ours: Standing | None  # None without a target, or where no run could observe it
    rivals: Sequence[Rival]  # in the same order, without the target's own family
    could_be: tuple[int, int] | None  # the target's best and worst possible rank

    @property
    def engine(self) -> str:
        return self.sample.engine

    @property
    def rank_is_told(self) -> bool:
        """Whether the answers narrow the target's rank to two places, and rule some place out."""
        best, worst = self.could_be or (1, 1)
        return worst - best < min(2, max(1, len(self.standings) - 1))

    def shows_rank_of(self, one: Standing) -> bool:
        """Not of a brand that is never named, nor in an order that chance could overturn."""
        is_close = bool(self.ours and self.ours.named.hits and not self.rank_is_told)
        return bool(one.named.hits) and not is_close

    @cached_property
    def leaders(self) -> list[Standing]:
        """Empty where no brand is named at all."""
        return [one for one in self.standings if one.rank == 1 and one.named.hits]


def observing(focus: Focus, brand: str) -> Focus:
    """The runs that a brand's rate is a share of, with a column for whether each names it."""
    return {**focus, "observed": brand, "brand": brand}


def leaderboard(data: Dataset, sample: Sample, brands: Sequence[str]) -> Leaderboard:
    target = data.study.target
    prompts = [PromptRuns(cell.prompt, cell.valid, target) for cell in sample.cells]
    rates = rates_of(prompts, brands)
    voice = math.fsum(one.rate for one in rates.values())
    levels = [comparable(one.rate) for one in rates.values()]
    places, cited = _places(sample.valid, rates), _own_sites(data, sample, rates)
    recommended = _recommended(prompts, rates)
    standings = {
        brand: Standing(
            brand=brand,
            rank=1 + levels.index(comparable(rate.rate)),
            named=rate,
            share_of_voice=rate.rate / voice if voice else Missing("no brand named"),
            places=places[brand],
            own_site=cited.get(brand, Missing("no domain declared")),
            recommended=recommended[brand],
            runs=observing(sample.focus, brand),
        )
        for brand, rate in rates.items()
    }
    ours = standings.get(target or "")
    others = [_rival(prompts, b, ours) for b in rates if b != target] if ours else []
    return Leaderboard(
        sample=sample,
        prompts=prompts,
        standings=list(standings.values()),
        ours=ours,
        rivals=[one for one in others if one.brand not in data.own],
        could_be=rank_range(one.lead for one in others) if ours else None,
    )


def _rival(prompts: Sequence[PromptRuns], brand: str, ours: Standing) -> Rival:
    duels = _duels(prompts, brand)
    return Rival(
        brand=brand,
        lead=lead_of_columns(duels),
        compared=int(duels[2].sum()),
        runs={**ours.runs, "also_observed": brand},
    )


def _places(runs: Sequence[CodedRun], brands: Iterable[str]) -> dict[str, Places]:
    ranked = [coded for coded in runs if coded.ranking is not None]
    unknown = Counter(chain.from_iterable([coded.unknown for coded in ranked if coded.unknown]))
    plain, tied = parted_by_ties([coded.ranking or () for coded in ranked])
    times: dict[str, Counter[int]] = {brand: Counter() for brand in brands}
    # Most rankings have no tie, and are counted a place at a time.
    for place, groups in enumerate(zip_longest(*plain, fillvalue=()), 1):
        for brand, count in Counter(chain.from_iterable(groups)).items():
            if brand in times:
                times[brand][place] = count
    for ranking in tied:
        for brand, place in places_in(ranking).items():
            if brand in times:
                times[brand][place] += 1
    return {
        brand: Places(
            ranked=len(ranked) - unknown[brand],
            placed=own.total(),
            total=sum(place * count for place, count in own.items()),
            first=own[1],
            top_three=own[1] + own[2] + own[3],
        )
        for brand, own in times.items()
    }


def _own_sites(
    data: Dataset, sample: Sample, brands: Iterable[str]
) -> Mapping[str, RosterRate | Missing]:
    """The target's site is its whole family's, as in every other view."""
    found, citings = {}, sample.citings
    for brand in brands:
        owners = {brand, *data.own} if brand == data.study.target else {brand}
        if any(map(data.has_domains, owners)):
            hits = citings.runs_by_group(citings.owners.where(owners.__contains__))
            found[brand] = rate_of_counts(hits, citings.sizes)
    return found


def _recommended(
    prompts: Sequence[PromptRuns], brands: Iterable[str]
) -> dict[str, RosterRate | Missing]:
    marked = [[c.recommended for c in one.runs if c.recommended is not None] for one in prompts]
    counts = [_tallied(runs) for runs in marked if runs]
    totals = [len(runs) for runs in marked if runs]
    return {b: rate_of_counts([one.get(b, 0) for one in counts], totals) for b in brands}
