"""Two lists compared on every measure, for pasted lists and for one pair of runs."""

from collections.abc import Sequence
from typing import NamedTuple

from askagain.model.chart import Chart, Point
from askagain.model.ordering import natural
from askagain.model.result import Figure, Finding
from askagain.model.run import Ranking
from askagain.model.selection import Basis
from askagain.model.study import Settings
from askagain.model.table import Column, Missing, Row, Table, Value
from askagain.model.wording import cell_words
from askagain.views.common.columns import count, shown_if
from askagain.views.common.measures import (
    MEASURES,
    NO_ORDER,
    RANK_MEASURES,
    SET_MEASURES,
    Measure,
    measure_columns,
)
from askagain.views.common.run_pairs import nouns
from askagain.views.registry import NOUNS
from askagain.words import say

_RANK_KEYS = tuple(key for one in RANK_MEASURES for key in one.keys)
_MOST_DRAWN = 60


class NamedList(NamedTuple):
    """A list and what to call it. The ranking may hold only some of the items."""

    name: str
    items: tuple[str, ...]
    ranking: Ranking | None


def _values(measures: Sequence[Measure], a: object, b: object, settings: Settings) -> Row:
    if a is None or b is None:
        return {key: NO_ORDER for one in measures for key in one.keys}
    row: dict[str, Value] = {}
    for one in measures:
        value, reason, bounds = one.scalar(a, b, settings)
        for key, number in zip(one.keys, (value, *bounds), strict=True):
            row[key] = Missing(reason or "") if number is None else number
    return row


def compare(a: NamedList, b: NamedList, settings: Settings) -> Row:
    ours, theirs = set(a.items), set(b.items)
    sets = _values(SET_MEASURES, ours, theirs, settings)
    if settings.empty_pairs == "skip" and not (ours or theirs):
        sets = {**sets, **dict.fromkeys(sets.keys() & MEASURES, Missing("both empty, so skipped"))}
    return {
        "list_a": a.name,
        "list_b": b.name,
        "either": len(ours | theirs),
        **sets,
        "exact_match": sets["exact_agreement"],
        **_values(RANK_MEASURES, a.ranking, b.ranking, settings),
        "in_both": tuple(sorted(ours & theirs, key=natural)),
        "only_a": tuple(sorted(ours - theirs, key=natural)),
        "only_b": tuple(sorted(theirs - ours, key=natural)),
    }


def is_ranked(row: Row) -> bool:
    return row["top_k"] != NO_ORDER


def pair_tables(rows: Sequence[Row], settings: Settings) -> list[Table]:
    """The table `pairs` exports every measure. The rank measures are shown in `ranks`."""
    tie_bounds = [one.keys[1:] for one in RANK_MEASURES if one.bounds_need_ties]
    ties = any(row[low] != row[high] for row in rows for low, high in tie_bounds)
    measures = measure_columns(settings, ties=ties)
    names = [Column("list_a", "List"), Column("list_b", "Other list")]
    ranks = [measures[key] for key in _RANK_KEYS]
    columns = [
        *names,
        count("shared", "In both"),
        count("either", "In either"),
        Column("exact_match", "Same set", "flag", public=True),
        measures["jaccard"],
        measures["overlap"],
        *(shown_if(column, False) for column in ranks),
        Column("in_both", "Items in both", "list", shown=False),
        Column("only_a", "Only in the first", "list", shown=False),
        Column("only_b", "Only in the other", "list", shown=False),
    ]
    tables = [Table.of_rows("pairs", "What the lists share", columns, rows)]
    if any(map(is_ranked, rows)):
        tables.append(Table.of_rows("ranks", "How their order compares", [*names, *ranks], rows))
    return tables


def pair_figures(table: Table, basis: Basis | None = None) -> tuple[Figure, ...]:
    """The headline numbers of a table that holds one pair."""
    row, columns = table.row(0), {column.key: column for column in table.columns}
    words = {key: cell_words(column, row) for key, column in columns.items()}
    details = {"jaccard": say("lists.sizes", **row)}
    if is_ranked(row):
        details["top_k"] = say("lists.tie_breaks", ends=words["top_k"][1])
        details["rbo"] = say("lists.bounds", ends=words["rbo"][1])
        details["kendall"] = say("lists.shared", shared=row["rank_shared"])
    else:
        details["overlap"] = "over the shorter list"
    return tuple(Figure(columns[key].label, words[key][0], details[key], basis) for key in details)


def pair_summary(row: Row, settings: Settings, basis: Basis | None = None) -> tuple[Finding, ...]:
    named = nouns(settings)
    if not row["either"]:
        return (Finding("lists.both_empty", named, basis),)
    values = {key: row[key] for key in ("list_a", "list_b", "shared", "either")}
    noun = named["item" if row["either"] == 1 else "items"]
    return (Finding("lists.two", {**values, "noun": noun}, basis),)


def _placed(one: NamedList) -> list[tuple[str, str]]:
    """Each item from the top down, with its rank in words. Items without a rank come last."""
    placed: list[tuple[str, str]] = []
    for group in one.ranking or ():
        rank = f"{len(placed) + 1}{'=' if len(group) > 1 else ''}"
        placed += [(item, rank) for item in sorted(group, key=natural)]
    ranked = {item for item, _ in placed}
    return placed + [(item, "") for item in sorted(set(one.items) - ranked, key=natural)]


def lists_chart(lists: Sequence[NamedList], settings: Settings) -> Chart:
    points = [
        Point(item, place, group=one.name, text=rank)
        for one in lists
        for place, (item, rank) in enumerate(_placed(one)[:_MOST_DRAWN], 1)
    ]
    noun = NOUNS[settings.items]
    notes = [f"Lines join the same {noun}."]
    if any(not point.text for point in points):
        notes.append(f"{noun.capitalize()}s without a rank are in alphabetical order.")
    if any(len(one.items) > _MOST_DRAWN for one in lists):
        notes.append(f"Only the first {_MOST_DRAWN} of a list are drawn; all are measured.")
    notes += [f"{one.name} is empty." for one in lists if not one.items]
    return Chart(
        "lists",
        "The lists side by side",
        "lists",
        tuple(points),
        label_title=noun.capitalize(),
        value_title="Place",
        unit="count",
        group_title="List",
        note=" ".join(notes),
    )
