"""How alike two ranked lists are, one pair at a time."""

import math
from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from numbers import Real
from typing import Literal, NamedTuple, get_args

from askagain.metrics.lists import Entry, Groups, as_depth, as_groups, check_choice, to_depth
from askagain.model.problem import refuse

Denominator = Literal["k", "shorter", "observed"]
Ties = Literal["a", "b", "w"]

EMPTY_LIST = "a list is empty"
TOO_FEW_SHARED = "under two shared items"
ALL_TIED = "the shared items all tie"


@dataclass(frozen=True, kw_only=True)
class TopK:
    """The result of `top_k`."""

    value: float | None
    min: float | None
    max: float | None
    divisor: int
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class RBO:
    """The result of `rbo`."""

    ext: float | None
    min: float | None
    max: float | None
    reason: str | None = None


@dataclass(frozen=True, kw_only=True)
class Correlation:
    """The result of `kendall` and `spearman`."""

    value: float | None
    shared: int
    reason: str | None = None


class _Cut(NamedTuple):
    """A ranking down to one depth: items surely there, and a tie competing for `room` places."""

    sure: set[Hashable]
    tied: set[Hashable]
    room: int

    @property
    def chance(self) -> float:
        return self.room / len(self.tied) if self.tied else 0.0


def _cuts(groups: Groups) -> Iterator[_Cut]:
    """The cut at depth 1, 2 and so on forever. Taking the next one mutates the one before."""
    sure: set[Hashable] = set()
    for group in groups:
        tied = set(group)
        for room in range(1, len(group)):
            yield _Cut(sure, tied, room)
        sure |= tied
        yield _Cut(sure, set(), 0)
    while True:
        yield _Cut(sure, set(), 0)


def _overlap(a: _Cut, b: _Cut, chance_a: float, chance_b: float) -> float:
    one_sided = chance_a * len(a.tied & b.sure) + chance_b * len(b.tied & a.sure)
    return len(a.sure & b.sure) + one_sided + chance_a * chance_b * len(a.tied & b.tied)


def _length(groups: Groups) -> int:
    return sum(map(len, groups))


def top_k(
    a: Iterable[Entry], b: Iterable[Entry], *, k: int = 3, denominator: Denominator = "k"
) -> TopK:
    """How many of their first `k` items two rankings share.

    Parameters
    ----------
    a, b : iterable
        The items, best first. A nested list holds items that tie. A repeat keeps its first place.
    k : int, default 3
        How many places count.
    denominator : {"k", "shorter", "observed"}, default "k"
        Divide by `k`, or by the length of the shorter or the longer list, capped at `k`.

    Returns
    -------
    TopK
        `value` is ``|A[:k] ∩ B[:k]| / divisor``, averaged over all ways to break ties; `min` and
        `max` are the worst and best way. They are None, with a `reason`, for two empty lists, and
        for one under "shorter".

    Raises
    ------
    InputError
        If `a` or `b` is a set, a string or a mapping, or holds None or NaN, or on a bad option.

    Examples
    --------
    >>> top_k(["Acme", "Birch", "Cedar"], ["Birch", "Dune", "Acme"], k=2).value
    0.5
    """
    first, second, k = as_groups(a, "a"), as_groups(b, "b"), as_depth(k, "k")
    check_choice(denominator, get_args(Denominator), "denominator")
    shorter, longer = sorted([_length(first), _length(second)])
    divisor = min(k, {"k": k, "shorter": shorter, "observed": longer}[denominator])
    if not (divisor and longer):
        return TopK(value=None, min=None, max=None, divisor=divisor, reason=EMPTY_LIST)
    x, y = (next(islice(_cuts(groups), min(k, longer) - 1, None)) for groups in (first, second))
    sure, both = len(x.sure & y.sure), len(x.tied & y.tied)
    x_only, y_only = len(x.tied & y.sure), len(y.tied & x.sure)
    spare = min(both, max(0, x.room - x_only), max(0, y.room - y_only))
    most = sure + min(x.room, x_only) + min(y.room, y_only) + spare
    # Places that a tie cannot fill with items which the other list's top lacks.
    forced = max(0, x.room - len(x.tied) + x_only + both)
    forced += max(0, y.room - len(y.tied) + y_only + both)
    least = sure + max(0, forced - both)
    mean = min(most, max(least, _overlap(x, y, x.chance, y.chance)))
    return TopK(value=mean / divisor, min=least / divisor, max=most / divisor, divisor=divisor)


def rbo(
    a: Iterable[Entry],
    b: Iterable[Entry],
    *,
    p: float = 0.9,
    ties: Ties = "b",
    depth: int | None = None,
) -> RBO:
    """Rank-biased overlap: agreement at every depth, with most weight at the top.

    Parameters
    ----------
    a, b : iterable
        The items, best first. A nested list holds items that tie. A repeat keeps its first place.
    p : float, default 0.9
        Each depth's weight against the one before, between 0 and 1. Smaller favours the top.
    ties : {"a", "b", "w"}, default "b"
        "a" is the mean over tie-breaks, "b" rescales that so that a tied list scores 1 against
        itself, and "w" puts tied items at their best place.
    depth : int, optional
        Cut both lists here first. A tie across the cut is kept whole.

    Returns
    -------
    RBO
        `ext` assumes that the lists go on as they began. `min` and `max` bound how they could, and
        are no confidence interval. All are None, with a `reason`, where a list is empty.

    Raises
    ------
    InputError
        If `a` or `b` is a set, a string or a mapping, or holds None or NaN, or on a bad option.

    Notes
    -----
    Without ties, ``RBO = (1 - p) Σ p^(d-1) |A[:d] ∩ B[:d]| / d`` over all depths d from 1.

    References
    ----------
    Webber, W., Moffat, A. and Zobel, J. (2010). A similarity measure for indefinite rankings.
    ACM Transactions on Information Systems 28(4).

    Corsi, M. and Urbano, J. (2024). The treatment of ties in rank-biased overlap. SIGIR 2024.

    Examples
    --------
    >>> round(rbo(["Acme", "Birch", "Cedar"], ["Birch", "Acme", "Cedar"]).ext, 6)
    0.9
    """
    persistence: object = p
    if not (isinstance(persistence, Real) and 0 < p < 1):
        raise refuse(f"{p!r} is not between 0 and 1.", "Use a value such as 0.9.", field="p")
    check_choice(ties, get_args(Ties), "ties")
    depth = None if depth is None else as_depth(depth, "depth")
    both = [to_depth(as_groups(a, "a"), depth), to_depth(as_groups(b, "b"), depth)]
    short, long = sorted(both, key=_length)
    if not short:
        return RBO(ext=None, min=None, max=None, reason=EMPTY_LIST)
    # Rounding error must not put the three out of order or out of range.
    low, ext, high = sorted(min(1.0, max(0.0, v)) for v in _rbo(short, long, float(p), ties))
    if ties != "a" and [*map(set, short)] == [*map(set, long)]:
        ext = high = 1.0
    return RBO(ext=ext, min=low, max=high)


def _rbo(short: Groups, long: Groups, p: float, ties: Ties) -> tuple[float, float, float]:
    seen, end = _length(short), _length(long)
    low = ext = high = agreement = overlap = harmonic = 0.0
    weight = 1.0  # p^(d-1)
    for d, x, y in zip(range(1, end + 1), _cuts(short), _cuts(long), strict=False):
        chance_x, chance_y = (1.0, 1.0) if ties == "w" else (x.chance, y.chance)
        overlap = _overlap(x, y, chance_x, chance_y)
        power = 2 if ties == "b" else 1
        mass_x = d if d > seen else len(x.sure) + len(x.tied) * chance_x**power
        mass_y = len(y.sure) + len(y.tied) * chance_y**power
        scale = {"a": d, "b": math.sqrt(mass_x * mass_y), "w": (mass_x + mass_y) / 2}[ties]
        likely = best = 0.0
        if d <= seen:
            agreement = overlap / scale
        else:
            # The short list's unseen places can only match what it lacks so far.
            sure, tied, unseen = len(y.sure - x.sure), len(y.tied - x.sure), d - seen
            likely = unseen * agreement * (sure + chance_y * tied) / (sure + tied)
            best = min(sure, unseen) + chance_y * max(0, unseen - sure)
        low += weight * overlap / scale
        ext += weight * (overlap + likely) / scale
        high += weight * (overlap + best) / scale
        harmonic += weight / d
        weight *= p
    low += overlap * (-math.log1p(-p) / p - harmonic)
    ext += (overlap + (end - seen) * agreement) / end * weight / (1 - p)
    union = end + seen - int(overlap)
    for d in range(end + 1, union + 1):
        high += weight * (2 - union / d)
        weight *= p
    return (1 - p) * low, (1 - p) * ext, (1 - p) * high + weight


def _shared_places(a: Iterable[Entry], b: Iterable[Entry]) -> tuple[list[int], list[int]]:
    """The shared items' tie groups in either list, in the first list's order."""
    first, second = (
        {item: place for place, group in enumerate(groups) for item in group}
        for groups in (as_groups(a, "a"), as_groups(b, "b"))
    )
    shared = [item for item in first if item in second]
    return [first[item] for item in shared], [second[item] for item in shared]


def _correlation(product: int, spread_a: int, spread_b: int, shared: int) -> Correlation:
    if not (spread_a and spread_b):
        reason = TOO_FEW_SHARED if shared < 2 else ALL_TIED
        return Correlation(value=None, shared=shared, reason=reason)
    return Correlation(value=product / math.sqrt(spread_a * spread_b), shared=shared)


def kendall(a: Iterable[Entry], b: Iterable[Entry]) -> Correlation:
    """Kendall's tau-b on the items that both rankings hold.

    Parameters
    ----------
    a, b : iterable
        The items, best first. A nested list holds items that tie. A repeat keeps its first place.

    Returns
    -------
    Correlation
        `value` runs from -1 to 1 and rests on `shared` items. It is None, with a `reason`, where
        under two items are shared or they all tie in one list.

    Raises
    ------
    InputError
        If `a` or `b` is a set, a string or a mapping, or holds None or NaN.

    Notes
    -----
    ``tau = (C - D) / sqrt(Ua Ub)``, where C pairs of items are in the same order, D are in
    opposite order, and Ua and Ub are the pairs that each list leaves untied.

    References
    ----------
    Kendall, M. G. (1945). The treatment of ties in ranking problems. Biometrika 33, 239–251.

    Examples
    --------
    >>> kendall(["Acme", "Birch", "Cedar"], ["Cedar", "Dune", "Acme"])
    Correlation(value=-1.0, shared=2, reason=None)
    """
    x, y = _shared_places(a, b)
    balance = 0
    above: list[int] = []
    for _, group in groupby(zip(x, y, strict=True), key=lambda pair: pair[0]):
        others = [other for _, other in group]
        balance += sum(_lead(above, other) for other in others)
        for other in others:
            insort(above, other)
    untied_a, untied_b = (
        math.comb(len(x), 2) - sum(math.comb(size, 2) for size in Counter(side).values())
        for side in (x, y)
    )
    return _correlation(balance, untied_a, untied_b, len(x))


def spearman(a: Iterable[Entry], b: Iterable[Entry]) -> Correlation:
    """Spearman's rho on the items that both rankings hold.

    Parameters
    ----------
    a, b : iterable
        The items, best first. A nested list holds items that tie. A repeat keeps its first place.

    Returns
    -------
    Correlation
        `value` runs from -1 to 1 and rests on `shared` items. It is None, with a `reason`, where
        under two items are shared or they all tie in one list.

    Raises
    ------
    InputError
        If `a` or `b` is a set, a string or a mapping, or holds None or NaN.

    Notes
    -----
    ``rho = cov(x, y) / (sd(x) sd(y))``, where x and y are ranks among the shared items alone.
    Items that tie take the mean of their ranks.

    References
    ----------
    Spearman, C. (1904). The proof and measurement of association between two things.
    American Journal of Psychology 15, 72–101.

    Examples
    --------
    >>> spearman(["Acme", "Birch", "Cedar"], ["Birch", "Dune", "Acme", "Cedar"]).value
    0.5
    """
    x, y = map(_centred_ranks, _shared_places(a, b))
    product = sum(i * j for i, j in zip(x, y, strict=True))
    return _correlation(product, sum(i * i for i in x), sum(j * j for j in y), len(x))


def _lead(ordered: Sequence[int], place: int) -> int:
    """How many of the sorted places come before this one, less how many come after."""
    return bisect_left(ordered, place) - (len(ordered) - bisect_right(ordered, place))


def _centred_ranks(places: Sequence[int]) -> list[int]:
    """Twice each midrank's distance from the mean rank, which keeps the sums whole."""
    ordered = sorted(places)
    return [_lead(ordered, place) for place in places]
