"""The measures of agreement, each declared once. Tables, help and exports follow from the list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from askagain.metrics import pair_blocks, rank_pairs, ranks, sets
from askagain.metrics.pair_blocks import Pairs, Scored
from askagain.model.problem import refuse
from askagain.model.result import Focus
from askagain.model.run import Ranking, places_in
from askagain.model.study import Settings
from askagain.model.table import Column, Kind, Missing
from askagain.views.common.columns import count
from askagain.views.registry import NOUNS

NO_ORDER = Missing("no order")

Text = str | Callable[[Settings], str]


def filled(text: Text, settings: Settings) -> str:
    return text if isinstance(text, str) else text(settings)


class PairScore(NamedTuple):
    """A measure of one pair of lists. `reason` says why a value is None."""

    value: float | None
    reason: str | None = None
    bounds: tuple[float | None, ...] = ()


@dataclass(frozen=True, eq=False)
class BatchScorer:
    """Scores many pairs at once. Measures that share a scorer are computed in one pass."""

    score: Callable[[Pairs, Settings], Sequence[Scored]]
    undefined: str = ranks.EMPTY_LIST  # why a pair can have no score
    depth: Callable[[Settings], int | None] = lambda _: None  # where to cut the rankings first


@dataclass(frozen=True, kw_only=True)
class Measure:
    key: str
    name: str
    label: Text = ""  # the column's heading, where that is more than the name
    help: Text
    how: Text = ""  # a paragraph of the method
    question: str = ""  # without one it is a supporting count, which cannot be chosen
    caution: str = ""
    parameters: tuple[str, ...] = ()  # the settings to print with a result
    scalar: Callable[[Any, Any, Settings], PairScore]  # takes two rankings, or else two sets
    batch: BatchScorer
    bounds: Text = ""  # the label of its bound columns, `<key>_min` and `<key>_max`, if any
    bounds_need_ties: bool = False
    lowest: int = 0  # the highest is always 1
    kind: Kind = "score"
    pair_count: Column | None = None  # counts the scored pairs, if some can have no score

    @property
    def ranked(self) -> bool:
        return self.batch is not _SETS

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, f"{self.key}_min", f"{self.key}_max") if self.bounds else (self.key,)

    def columns(self, settings: Settings, *, ties: bool) -> list[Column]:
        interval, ends = None, []
        if self.bounds:
            _, low, high = self.keys
            interval = (low, high) if ties or not self.bounds_need_ties else None
            stem = filled(self.bounds, settings)
            ends = [
                Column(key, f"{stem}, {end}", self.kind, public=True, shown=False)
                for key, end in ((low, "least"), (high, "most"))
            ]
        label, about = filled(self.label or self.name, settings), filled(self.help, settings)
        return [Column(self.key, label, self.kind, about, public=True, interval=interval), *ends]


def _top_k(a: Ranking, b: Ranking, settings: Settings) -> PairScore:
    found = ranks.top_k(a, b, k=settings.k, denominator=settings.top_k_denominator)
    return PairScore(found.value, found.reason, (found.min, found.max))


def _top_k_divisor(settings: Settings) -> str:
    return {
        "k": f"{settings.k}",
        "shorter": f"the shorter list's length, at most {settings.k}",
        "observed": f"the longer list's length, at most {settings.k}",
    }[settings.top_k_denominator]


def _rbo(a: Ranking, b: Ranking, settings: Settings) -> PairScore:
    found = ranks.rbo(a, b, p=settings.rbo_p, ties=settings.rbo_ties, depth=settings.rbo_depth)
    value = found.min if settings.rbo_kind == "finite" else found.ext
    return PairScore(value, found.reason, (found.min, found.max))


def _rbo_label(settings: Settings) -> str:
    depth = f", depth {settings.rbo_depth}" if settings.rbo_depth else ""
    return f"RBO (p {settings.rbo_p}{depth}{', finite' if settings.rbo_kind == 'finite' else ''})"


def _rbo_how(settings: Settings) -> str:
    depth = f"to depth {settings.rbo_depth}" if settings.rbo_depth else "over the whole lists"
    kind = (
        "It is extrapolated: the lists are assumed to go on as they began."
        if settings.rbo_kind == "extrapolated"
        else "It is finite: only matches that were seen count, so it equals its lower bound."
    )
    return (
        f"Rank-biased overlap (RBO) gives each place {settings.rbo_p} times the weight of the one "
        f"before, {depth}, with tie variant {settings.rbo_ties}. {kind}"
    )


def _correlation(found: ranks.Correlation) -> PairScore:
    return PairScore(found.value, found.reason)


_SETS = BatchScorer(lambda pairs, _: pair_blocks.set_scores(pairs))
_CORRELATIONS = BatchScorer(
    lambda pairs, _: rank_pairs.correlation_scores(pairs), "under two shared, untied items"
)

# In the order of their columns.
ALL_MEASURES = (
    Measure(
        key="exact_agreement",
        name="Exact agreement",
        help="Pairs with the very same set.",
        question="Are the lists the very same?",
        caution="One extra name makes it no.",
        scalar=lambda a, b, _: PairScore(sets.exact_match(a, b)),
        batch=_SETS,
        kind="share",
    ),
    Measure(
        key="jaccard",
        name="Jaccard",
        help="Items in both lists over items in either.",
        question="How much do they have in common?",
        caution="Lists of unequal length score low.",
        scalar=lambda a, b, _: PairScore(sets.jaccard(a, b)),
        batch=_SETS,
    ),
    Measure(
        key="overlap",
        name="Overlap coefficient",
        help="Items in both over items in the shorter list.",
        question="Is the short list inside the long one?",
        caution="A very short list easily scores 1.",
        scalar=lambda a, b, _: PairScore(sets.overlap_coefficient(a, b), ranks.EMPTY_LIST),
        batch=_SETS,
        pair_count=count("overlap_pairs", "Pairs with an overlap coefficient", shown=False),
    ),
    Measure(
        key="shared",
        name="Shared",
        label=lambda s: f"Shared {NOUNS[s.items]}s",
        help="Items in both lists, per pair.",
        scalar=lambda a, b, _: PairScore(len(a & b)),
        batch=_SETS,
        kind="number",
    ),
    Measure(
        key="top_k",
        name="Top-k overlap",
        label=lambda s: f"Top-{s.k} overlap",
        help=lambda s: (
            f"Items in the first {s.k} of both lists, over {_top_k_divisor(s)}. "
            "A range spans the tie-breaks."
        ),
        how=lambda s: (
            f"Top-{s.k} overlap is the items in the first {s.k} of both lists, over "
            f"{_top_k_divisor(s)}. Where a tie crosses that place, it is the mean over all ways "
            "to break the tie."
        ),
        question="Do the same names lead?",
        caution="Order within the top, and all below it, is ignored.",
        parameters=("k", "top_k_denominator"),
        scalar=_top_k,
        batch=BatchScorer(lambda p, s: rank_pairs.top_k_scores(p, s.k, s.top_k_denominator)),
        bounds=lambda s: f"Top-{s.k} overlap",
        bounds_need_ties=True,
        pair_count=count("top_k_pairs", "Pairs with a top-k overlap", shown=False),
    ),
    Measure(
        key="rbo",
        name="Rank-biased overlap",
        label=_rbo_label,
        help="Rank-biased overlap. Under it are the bounds that the unseen ranks allow, not a "
        "confidence interval.",
        how=_rbo_how,
        question="Do they agree, above all near the top?",
        caution="The start of a list scores 1 against it.",
        parameters=("rbo_p", "rbo_ties", "rbo_kind", "rbo_depth"),
        scalar=_rbo,
        batch=BatchScorer(
            lambda p, s: rank_pairs.rbo_scores(p, s.rbo_p, s.rbo_ties, s.rbo_kind == "finite"),
            depth=lambda s: s.rbo_depth,
        ),
        bounds="RBO",
        pair_count=count("rbo_pairs", "Pairs with an RBO", shown=False),
    ),
    Measure(
        key="kendall",
        name="Kendall’s tau",
        help="Order of the shared items, from −1 to 1 (tau-b).",
        how="Kendall’s tau and Spearman’s rho compare the order of the items that both lists rank. "
        "They need two such items that do not tie.",
        question="Are shared names in the same order?",
        caution="Names in one list only are ignored.",
        scalar=lambda a, b, _: _correlation(ranks.kendall(a, b)),
        batch=_CORRELATIONS,
        lowest=-1,
        pair_count=count("correlation_pairs", "Pairs with a rank correlation", shown=False),
    ),
    Measure(
        key="spearman",
        name="Spearman’s rho",
        help="Ranks among the shared items, from −1 to 1.",
        question="How far do shared names move?",
        caution="It says little on two or three names.",
        scalar=lambda a, b, _: _correlation(ranks.spearman(a, b)),
        batch=_CORRELATIONS,
        lowest=-1,
    ),
    Measure(
        key="rank_shared",
        name="Shared, ranked",
        help="Items behind each rank correlation.",
        scalar=lambda a, b, _: PairScore(len(places_in(a).keys() & places_in(b))),
        batch=_CORRELATIONS,
        kind="number",
    ),
)
SET_MEASURES = tuple(one for one in ALL_MEASURES if not one.ranked)
RANK_MEASURES = tuple(one for one in ALL_MEASURES if one.ranked)
MEASURE_OF = {key: one for one in ALL_MEASURES for key in one.keys}  # by its own or a bound's key
# The name of each measure that can be chosen, by key, with the default first.
MEASURES = {one.key: one.name for one in (MEASURE_OF["jaccard"], *ALL_MEASURES) if one.question}


def chosen_measure(focus: Focus) -> str:
    measure = focus.get("measure") or "jaccard"
    if measure not in MEASURES:
        known = ", ".join(MEASURES)
        raise refuse(f"“{measure}” is not a measure.", f"Use one of {known}.", field="measure")
    return measure


def measure_columns(settings: Settings, *, ties: bool) -> dict[str, Column]:
    """Every measure and its bounds by key. Labels carry the parameters."""
    return {c.key: c for one in ALL_MEASURES for c in one.columns(settings, ties=ties)}
