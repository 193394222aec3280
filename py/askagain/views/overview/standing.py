"""The leaderboard of one sample, and the target's lead over each rival."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from askagain.dataset.cells import Dataset
from askagain.dataset.outcomes import mentions
from askagain.dataset.scope import Sample
from askagain.metrics.fixed_roster import Duel, Lead, lead, rank_range
from askagain.model.result import Focus
from askagain.model.run import CodedRun, places_in
from askagain.model.table import NOT_CAPTURED, Missing
from askagain.views.visibility.counts import Count
from askagain.views.visibility.roster import RosterRate, roster_rate

Side = Literal["ahead", "level", "behind"]


class PromptRuns:
    """One prompt's valid runs on one engine, counted for any brand."""

    def __init__(self, prompt: str, runs: Sequence[CodedRun], target: str | None) -> None:
        self.prompt, self.runs, self._target = prompt, runs, target or ""
        self._captured = [coded for coded in runs if coded.brands is not None]
        self._unknown = Counter(chain.from_iterable([c.unknown for c in self._captured]))
        lists = [coded.brands or () for coded in self._captured]
        self.named = Counter(chain.from_iterable(lists))
        self._beside = Counter(chain.from_iterable([own for own in lists if target in own]))

    def count(self, brand: str) -> Count | Missing:
        total = len(self._captured) - self._unknown.get(brand, 0)
        return Count(self.named.get(brand, 0), total) if total else NOT_CAPTURED

    def duel(self, rival: str) -> Duel:
        target, named = self._target, self.named
        if target in self._unknown or rival in self._unknown:
            seen = Counter((mentions(c, target), mentions(c, rival)) for c in self._captured)
            runs = sum(times for pair, times in seen.items() if None not in pair)
            return Duel(seen[True, False], seen[False, True], runs)
        both = self._beside.get(rival, 0)
        return Duel(named.get(target, 0) - both, named.get(rival, 0) - both, len(self._captured))


def rates_of(prompts: Sequence[PromptRuns], brands: Iterable[str]) -> dict[str, RosterRate]:
    """For the brands that some run could observe, the highest rate first."""
    found = {brand: roster_rate([one.count(brand) for one in prompts]) for brand in brands}
    known = [(brand, rate) for brand, rate in found.items() if isinstance(rate, RosterRate)]
    return dict(sorted(known, key=lambda item: (-comparable(item[1].rate), item[0])))


def comparable(rate: float) -> float:
    """Equal rates can differ in their last bits, when they are means of different fractions."""
    return round(rate, 12)


def lead_over(prompts: Sequence[PromptRuns], rival: str) -> Lead | None:
    return lead([duel for one in prompts if (duel := one.duel(rival)).runs])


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
    places, cited = _places(sample.valid, rates), _own_sites(data, prompts, rates)
    recommended = _shares([[coded.recommended for coded in one.runs] for one in prompts], rates)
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
    duels = [duel for one in prompts if (duel := one.duel(brand)).runs]
    return Rival(
        brand=brand,
        lead=lead(duels),
        compared=sum(duel.runs for duel in duels),
        runs={**ours.runs, "also_observed": brand},
    )


def _places(runs: Sequence[CodedRun], brands: Iterable[str]) -> dict[str, Places]:
    ranked = [coded for coded in runs if coded.ranking is not None]
    unknown = Counter(chain.from_iterable([coded.unknown for coded in ranked]))
    seen: Counter[tuple[int, tuple[str, ...]]] = Counter()
    for ranking in (coded.ranking or () for coded in ranked):
        # Most rankings have no tie, and are counted without a look at each brand.
        if set(map(type, ranking)) == {tuple} and set(map(len, ranking)) == {1}:
            seen.update(enumerate(ranking, 1))
        else:
            seen.update([(place, (brand,)) for brand, place in places_in(ranking).items()])
    times: dict[str, Counter[int]] = {brand: Counter() for brand in brands}
    for (place, (brand,)), count in seen.items():
        if brand in times:
            times[brand][place] = count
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
    data: Dataset, prompts: Sequence[PromptRuns], brands: Iterable[str]
) -> Mapping[str, RosterRate | Missing]:
    """The target's site is its whole family's, as in every other view."""
    target, family = data.study.target or "", data.own

    def owners(coded: CodedRun) -> set[str | None] | None:
        if coded.citations is None:
            return None
        found = {citation.owner for citation in coded.citations}
        return found if family.isdisjoint(found) else found | {target}

    sited = [b for b in brands if any(map(data.has_domains, family if b == target else [b]))]
    return _shares([list(map(owners, one.runs)) for one in prompts], sited) if sited else {}


def _shares(
    prompts: Sequence[Sequence[Iterable[str | None] | None]], brands: Iterable[str]
) -> dict[str, RosterRate | Missing]:
    """Each brand's rate, from a set of brands for each run of each prompt. None is uncaptured."""
    captured = [[one for one in runs if one is not None] for runs in prompts]
    counts = [(Counter(chain.from_iterable(runs)), len(runs)) for runs in captured if runs]
    if not counts:
        return dict.fromkeys(brands, NOT_CAPTURED)
    return {b: roster_rate([Count(hits.get(b, 0), n) for hits, n in counts]) for b in brands}
