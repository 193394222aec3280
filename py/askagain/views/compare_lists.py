"""Agreement between pasted lists, which needs no file and no study."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from typing import Any

from askagain.coding.pasted import code_pasted
from askagain.dataset.cells import Dataset
from askagain.ingest.ledger import quoted
from askagain.ingest.pasted.lists import Pasted, PastedLists, read_lists
from askagain.model.chart import Chart, Point
from askagain.model.progress import Progress
from askagain.model.result import Figure, Focus, Notice, Result
from askagain.model.study import Settings
from askagain.model.table import Column, Missing, Row, Table
from askagain.model.wording import counted, listing, score
from askagain.views.agreement import two_lists
from askagain.views.agreement.explanations import LIMITS, guide_table, how_measured, list_method
from askagain.views.agreement.measures import chosen_measure, measure_columns
from askagain.views.agreement.two_lists import Named
from askagain.views.common.columns import count
from askagain.views.registry import LISTS, NOUNS

_LONGEST_NAME = 6  # words


def compare_lists(text: str, settings: Settings, focus: Focus) -> Result:
    # Pasted lists stand apart from any study, so no brand is tracked.
    settings, measure = replace(settings, universe="observed"), chosen_measure(focus)
    named = {"names": True, "items": False}.get(focus.get("first_cells", ""))
    read = read_lists(text, addresses=settings.items != "brands", named=named)
    pasted = read.lists
    coded = zip(pasted, code_pasted(pasted, settings), strict=True)
    lists = [Named(one.name, naming.brands or (), naming.ranking) for one, naming in coded]
    rows = [two_lists.compare(a, b, settings) for a, b in combinations(lists, 2)]
    tables = two_lists.pair_tables(rows, settings)
    blocks: list[Notice | Chart | Table] = [*_doubts(read), *_notices(pasted, lists)]
    blocks += [_reading_table(lists, read.layout), *_skipped_table(read)]
    blocks.append(two_lists.lists_chart(lists, settings))
    if len(rows) == 1:
        summary, figures = two_lists.pair_summary(rows[0], settings), two_lists.pair_figures(tables)
    else:
        summary, figures = _many_words(lists, rows, settings)
        blocks += _matrix(lists, rows, measure, settings)
    return Result(
        LISTS.name,
        LISTS.question,
        summary,
        figures,
        (*blocks, *tables, guide_table()),
        {"measure": measure, **list_method(settings)},
        how_measured(settings, ranked=any(map(two_lists.is_ranked, rows))),
        (
            "One list from each engine cannot tell a real difference from chance: asked twice, an "
            "engine rarely gives the same list. Agreement on a study of repeated runs can.",
            *LIMITS,
        ),
    )


def _doubts(read: PastedLists) -> list[Notice]:
    """The guesses of the reading that would change the figures if they were wrong."""
    texts = []
    if read.guessed_names:
        texts.append(
            f"{listing([quoted(one.name) for one in read.lists])} were read as the names of the "
            "lists. If they are items, say so under “The sheet's first cells”."
        )
    if read.parted:
        texts.append(
            f"{listing([quoted(text) for text in dict.fromkeys(read.parted)])} was read as two "
            "items. To keep such a name whole, put it in double quotes."
        )
    items = (item for one in read.lists for item in one.items)
    if wordy := next((item for item in items if len(item.text.split()) > _LONGEST_NAME), None):
        texts.append(
            f"{quoted(wordy.text)}, on line {wordy.row}, reads like a sentence and was taken for "
            "one item. Keep only the names, or paste the answer's own list."
        )
    return [Notice(text, "warning") for text in texts]


def _skipped_table(read: PastedLists) -> list[Table]:
    if not read.skipped:
        return []
    rows: list[Row] = [{"line": line.row, "text": line.text.strip()} for line in read.skipped]
    title = f"{counted(len(rows), 'line')} left out as sentences, headings or details"
    columns = (count("line", "Line"), Column("text", "Text"))
    return [Table.of_rows("skipped", title, columns, rows, folded=True)]


def _notices(pasted: Sequence[Pasted], lists: Sequence[Named]) -> list[Notice]:
    texts = []
    if unordered := [one.name for one in lists if one.ranking is None]:
        which = "these lists" if len(unordered) == len(lists) else listing(unordered)
        texts.append(
            f"There is no top-k, RBO or rank correlation for {which}, because no order was given. "
            "Number the items, or declare the lists ordered if the first item really is the best."
        )
    both = zip(pasted, lists, strict=True)
    if repeating := [one.name for typed, one in both if len(typed.items) > len(one.items)]:
        texts.append(f"An item that is repeated counts once, as in {listing(repeating)}.")
    return [Notice(text) for text in texts]


def _many_words(
    lists: Sequence[Named], rows: Sequence[Row], settings: Settings
) -> tuple[tuple[str, ...], tuple[Figure, ...]]:
    noun = NOUNS[settings.items]
    everything = set(chain.from_iterable(one.items for one in lists))
    if not everything:
        return (f"No list has a {noun}.",), ()
    scored = [(value, row) for row in rows if isinstance(value := row["jaccard"], float)]
    values = [value for value, _ in scored]
    mean = math.fsum(values) / len(values)
    closest = [row for value, row in scored if value == max(values)]
    first = f"Two of these lists have a mean Jaccard of {score(mean, 2)}."
    if len(closest) == 1:
        names = f"{closest[0]['list_a']} and {closest[0]['list_b']}"
        first += f" {names} are the most alike, at {score(max(values), 2)}."
    others = [set(one.items) for one in lists[1:]]
    common = [item for item in lists[0].items if all(item in other for other in others)]
    second = f"In every list: {listing(common)}." if common else f"No {noun} is in every list."
    return (first, second), (
        Figure("Mean Jaccard", score(mean), f"over {counted(len(values), 'pair')} of lists"),
        Figure("In every list", f"{len(common):,}", f"of {counted(len(everything), noun)}"),
    )


def _matrix(
    lists: Sequence[Named], rows: Sequence[Row], measure: str, settings: Settings
) -> list[Chart]:
    values = {frozenset([row["list_a"], row["list_b"]]): row[measure] for row in rows}

    def point(down: str, across: str) -> Point:
        value = values.get(frozenset([down, across]))
        if isinstance(value, int | float):
            return Point(across, float(value), group=down, text=score(value, 2))
        return Point(
            across, None, group=down, text=value.reason if isinstance(value, Missing) else ""
        )

    points = tuple(point(down.name, across.name) for down in lists for across in lists)
    if all(one.value is None for one in points):
        return []
    label, title = (
        measure_columns(settings, ties=False)[measure].label,
        "How alike each two lists are",
    )
    return [
        Chart(
            "matrix",
            title,
            "heatmap",
            points,
            label_title="List",
            value_title=label,
            unit="score",
            group_title="Other list",
        )
    ]


def _reading_table(lists: Sequence[Named], layout: str) -> Table:
    def written(one: Named) -> tuple[str, ...]:
        return one.items if one.ranking is None else tuple(map(" = ".join, one.ranking))

    columns = (
        Column("list", "List"),
        count("length", "Length"),
        Column("ranked", "Ranked", "flag"),
        Column("items", "Items", "list"),
    )
    rows: list[Row] = [
        {
            "list": one.name,
            "length": len(one.items),
            "ranked": one.ranking is not None,
            "items": written(one),
        }
        for one in lists
    ]
    note = f"Read as {layout}."
    if layout.startswith("blocks") and any(
        one.name == f"List {n}" for n, one in enumerate(lists, 1)
    ):
        note += " To name a list, put a line above it that ends with a colon."
    return Table.of_rows("lists", "How the lists were read", columns, rows, note=note)


def from_form(typed: Mapping[str, Any], data: Dataset, focus: Focus, _progress: Progress) -> Result:
    return compare_lists(typed["text"], data.study.settings, focus)
