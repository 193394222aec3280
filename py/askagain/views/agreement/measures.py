"""The measures of agreement: their names, their columns and the words that explain them."""

from dataclasses import replace

from askagain.model.problem import refuse
from askagain.model.result import Focus, Method
from askagain.model.study import Settings
from askagain.model.table import Column, Kind, Missing, Row, Table
from askagain.views.common.columns import count
from askagain.views.registry import NOUNS

MEASURES = {
    "jaccard": "Jaccard",
    "exact_agreement": "Exact agreement",
    "overlap": "Overlap coefficient",
    "top_k": "Top-k overlap",
    "rbo": "Rank-biased overlap",
    "kendall": "Kendall’s tau",
    "spearman": "Spearman’s rho",
}
SET_KEYS = ("jaccard", "exact_agreement", "overlap", "shared")
CORRELATIONS = ("kendall", "spearman")
NO_ORDER = Missing("no order")

ENGINE_A = Column("engine_a", "Engine")
ENGINE_B = Column("engine_b", "Other engine")

LIMITS = (
    "Agreement is not accuracy. Engines can agree and all be wrong, and these figures say nothing "
    "of quality, market share or why the answers differ.",
    "Scores are comparable only under the same measure and parameters. A rank correlation looks "
    "at shared items alone, so it can be perfect for lists that have little in common.",
)

_DENOMINATORS = {
    "k": "{k}",
    "shorter": "the shorter list's length, at most {k}",
    "observed": "the longer list's length, at most {k}",
}
_GUIDE = (
    ("Are the lists the very same?", "exact_agreement", "One extra name makes it no."),
    ("How much do they have in common?", "jaccard", "Lists of unequal length score low."),
    ("Is the short list inside the long one?", "overlap", "A very short list easily scores 1."),
    ("Do the same names lead?", "top_k", "Order within the top, and all below it, is ignored."),
    ("Do they agree, above all near the top?", "rbo", "The start of a list scores 1 against it."),
    ("Are shared names in the same order?", "kendall", "Names in one list only are ignored."),
    ("How far do shared names move?", "spearman", "It says little on two or three names."),
)


def chosen_measure(focus: Focus) -> str:
    measure = focus.get("measure") or "jaccard"
    if measure not in MEASURES:
        known = ", ".join(MEASURES)
        raise refuse(f"“{measure}” is not a measure.", f"Use one of {known}.", field="measure")
    return measure


def measure_columns(settings: Settings, *, ties: bool) -> dict[str, Column]:
    """Every measure and its bounds by key. Labels carry the parameters."""
    k, noun = settings.k, NOUNS[settings.items]
    over = _DENOMINATORS[settings.top_k_denominator].format(k=k)
    rbo = [f"p {settings.rbo_p}", *([f"depth {settings.rbo_depth}"] if settings.rbo_depth else [])]
    rbo += ["finite"] if settings.rbo_kind == "finite" else []

    def measure(key: str, label: str, about: str, kind: Kind = "score") -> Column:
        return Column(key, label, kind, about, public=True)

    def bounds(key: str, label: str) -> list[Column]:
        ends = {f"{key}_min": f"{label}, least", f"{key}_max": f"{label}, most"}
        return [Column(end, name, "score", public=True, shown=False) for end, name in ends.items()]

    top = f"Items in the first {k} of both lists, over {over}. A range spans the tie-breaks."
    bounded = "Under it are the bounds that the unseen ranks allow, not a confidence interval."
    columns = [
        measure("exact_agreement", "Exact agreement", "Pairs with the very same set.", "share"),
        measure("jaccard", "Jaccard", "Items in both lists over items in either."),
        measure("overlap", "Overlap coefficient", "Items in both over items in the shorter list."),
        measure("shared", f"Shared {noun}s", "Items in both lists, per pair.", "number"),
        replace(
            measure("top_k", f"Top-{k} overlap", top),
            interval=("top_k_min", "top_k_max") if ties else None,
        ),
        *bounds("top_k", f"Top-{k} overlap"),
        replace(
            measure("rbo", f"RBO ({', '.join(rbo)})", f"Rank-biased overlap. {bounded}"),
            interval=("rbo_min", "rbo_max"),
        ),
        *bounds("rbo", "RBO"),
        measure("kendall", "Kendall’s tau", "Order of the shared items, from −1 to 1 (tau-b)."),
        measure("spearman", "Spearman’s rho", "Ranks among the shared items, from −1 to 1."),
        measure("rank_shared", "Shared, ranked", "Items behind each rank correlation.", "number"),
    ]
    return {column.key: column for column in columns}


# The column that counts the pairs behind a measure which some pairs lack, by that measure.
PAIR_COUNTS = {
    "overlap": count("overlap_pairs", "Pairs with an overlap coefficient", shown=False),
    "top_k": count("top_k_pairs", "Pairs with a top-k overlap", shown=False),
    "rbo": count("rbo_pairs", "Pairs with an RBO", shown=False),
    "kendall": count("correlation_pairs", "Pairs with a rank correlation", shown=False),
}


def guide_table() -> Table:
    columns = (
        Column("question", "Your question"),
        Column("measure", "Measure"),
        Column("needs_order", "Needs order", "flag"),
        Column("caution", "Keep in mind"),
    )
    rows: list[Row] = [
        {
            "question": ask,
            "measure": MEASURES[key],
            "needs_order": key not in SET_KEYS,
            "caution": mind,
        }
        for ask, key, mind in _GUIDE
    ]
    return Table.of_rows("guide", "Which measure answers my question?", columns, rows, folded=True)


def list_method(settings: Settings) -> Method:
    """The policies that bear on any two lists."""
    return {
        "items": settings.items,
        "names": settings.names,
        "universe": settings.universe,
        "empty_pairs": settings.empty_pairs,
        "ordered": settings.ordered,
        "ties": "kept",
        "k": settings.k,
        "top_k_denominator": settings.top_k_denominator,
        "rbo_p": settings.rbo_p,
        "rbo_ties": settings.rbo_ties,
        "rbo_kind": settings.rbo_kind,
        "rbo_depth": settings.rbo_depth,
    }


def run_method(settings: Settings) -> Method:
    """The policies that bear on pairs of runs."""
    return {
        **list_method(settings),
        "roll_up": settings.roll_up,
        "first_mention_order": settings.first_mention_order,
        "absence": settings.absence,
        "pairing": settings.pairing,
    }


def how_measured(settings: Settings, *, ranked: bool) -> tuple[str, ...]:
    empty = "score 1" if settings.empty_pairs == "agree" else "are left out"
    universe = (
        "Only tracked brands count" if settings.universe == "tracked" else "Every item counts"
    )
    sets = (
        "Jaccard is the items in both lists over the items in either. The overlap coefficient "
        f"divides by the shorter list instead. {universe}, and two empty lists {empty}."
    )
    if not ranked:
        return (sets,)
    over = _DENOMINATORS[settings.top_k_denominator].format(k=settings.k)
    depth = f"to depth {settings.rbo_depth}" if settings.rbo_depth else "over the whole lists"
    kind = (
        "It is extrapolated: the lists are assumed to go on as they began."
        if settings.rbo_kind == "extrapolated"
        else "It is finite: only matches that were seen count, so it equals its lower bound."
    )
    return (
        sets,
        f"Top-{settings.k} overlap is the items in the first {settings.k} of both lists, over "
        f"{over}. Where a tie crosses that place, it is the mean over all ways to break the tie.",
        f"Rank-biased overlap (RBO) gives each place {settings.rbo_p} times the weight of the one "
        f"before, {depth}, with tie variant {settings.rbo_ties}. {kind}",
        "Kendall’s tau and Spearman’s rho compare the order of the items that both lists rank. "
        "They need two such items that do not tie.",
    )


def unordered_reason(settings: Settings) -> str:
    remedy = (
        "Add a position column, or declare the lists ordered if the first name really is the best."
        if settings.items == "brands"
        else "Declare the lists ordered if the order of the citations means something."
    )
    return f"Top-k, RBO and the rank correlations need two lists with an order. {remedy}"
