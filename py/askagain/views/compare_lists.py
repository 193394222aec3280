"""Agreement between pasted lists, which needs no file and no study."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations
from statistics import fmean
from typing import Any

from askagain.coding.pasted import code_pasted, fault
from askagain.dataset.dataset import Dataset
from askagain.ingest.ledger import quoted
from askagain.ingest.reader import read_pasted
from askagain.model.chart import Chart, Point
from askagain.model.progress import Progress
from askagain.model.result import Figure, Finding, Focus, Result
from askagain.model.run import Run
from askagain.model.study import Settings
from askagain.model.table import Column, Missing, Row, Table
from askagain.model.wording import score
from askagain.views.common import two_lists
from askagain.views.common.columns import count
from askagain.views.common.measure_guide import LIMITS, guide_table, how_measured, list_method
from askagain.views.common.measures import chosen_measure, measure_columns
from askagain.views.common.run_pairs import nouns
from askagain.views.common.two_lists import NamedList
from askagain.views.registry import LISTS
from askagain.words import say

_LONGEST_NAME = 6  # words
_MOST_LISTS, _MOST_ITEMS = 20, 500


def compare_lists(text: str, settings: Settings, focus: Focus) -> Result:
    # Pasted lists belong to no study, so no brand is tracked.
    settings, measure = replace(settings, universe="observed"), chosen_measure(focus)
    reading = read_pasted(text, "lists" if settings.items == "brands" else "addresses")
    pasted = _checked(reading.runs)
    coded = zip(pasted, code_pasted(pasted, settings), strict=True)
    lists = [NamedList(_name(run), naming.brands or (), naming.ranking) for run, naming in coded]
    rows = [two_lists.compare(a, b, settings) for a, b in combinations(lists, 2)]
    tables = two_lists.pair_tables(rows, settings)
    blocks: list[Finding | Chart | Table] = [*_notes(pasted, lists), _reading_table(lists)]
    blocks.append(two_lists.lists_chart(lists, settings))
    if len(rows) == 1:
        summary = two_lists.pair_summary(rows[0], settings)
        figures = two_lists.pair_figures(tables[0])
    else:
        summary, figures = _summary_of_many(lists, rows, settings)
        if not all(isinstance(row[measure], Missing) for row in rows):
            blocks.append(_matrix(lists, rows, measure, settings))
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
        problems=reading.problems,
    )


def _name(run: Run) -> str:
    return run.run if not run.engine or not run.run.isdecimal() else f"{run.engine} {run.run}"


def _checked(runs: Sequence[Run]) -> Sequence[Run]:
    if len(runs) < 2:
        remedy = "Put one list on each line, as in “Engine A: Acme, Birch, Cedar”."
        raise fault("There is only one list, and a comparison needs two.", remedy)
    if len(runs) > _MOST_LISTS:
        message = f"There are {len(runs):,} lists, and at most {_MOST_LISTS} can be compared here."
        raise fault(message, "Open them as a file of runs instead.", runs[_MOST_LISTS].row)
    for run in runs:
        if run.listed is None or len(run.listed) > _MOST_ITEMS:
            message = f"“{_name(run)}” is no list of names, or is past the limit of {_MOST_ITEMS}."
            raise fault(message, "Paste only its names.", run.row)
    return runs


def _notes(pasted: Sequence[Run], lists: Sequence[NamedList]) -> Iterator[Finding]:
    names = (entry.name for run in pasted for entry in run.listed or ())
    if wordy := next((name for name in names if len(name.split()) > _LONGEST_NAME), None):
        yield Finding("lists.wordy", {"text": quoted(wordy)}, tone="warning")
    if unordered := [one.name for one in lists if one.ranking is None]:
        yield Finding(
            "lists.unordered", {"names": unordered if len(unordered) < len(lists) else []}
        )
    both = zip(pasted, lists, strict=True)
    if repeating := [one.name for typed, one in both if len(typed.listed or ()) > len(one.items)]:
        yield Finding("lists.repeated", {"names": repeating})


def _summary_of_many(
    lists: Sequence[NamedList], rows: Sequence[Row], settings: Settings
) -> tuple[tuple[Finding, ...], tuple[Figure, ...]]:
    everything = set(chain.from_iterable(one.items for one in lists))
    if not everything:
        return (Finding("lists.all_empty", nouns(settings)),), ()
    values = [value for row in rows if isinstance(value := row["jaccard"], float)]
    mean, shared = fmean(values), everything.intersection(*(one.items for one in lists))
    common = {"names": [item for item in lists[0].items if item in shared]}
    return (
        Finding("lists.many", {"mean": mean, **nouns(settings)}),
        *[Finding("lists.common", common, restates=True)] * bool(shared),
    ), (
        Figure("Mean Jaccard", score(mean), say("lists.pairs", pairs=len(values))),
        Figure("In every list", f"{len(shared):,}", say("lists.among", among=len(everything))),
    )


def _matrix(
    lists: Sequence[NamedList], rows: Sequence[Row], measure: str, settings: Settings
) -> Chart:
    values = {frozenset([row["list_a"], row["list_b"]]): row[measure] for row in rows}

    def point(down: str, across: str) -> Point:
        value = values.get(frozenset([down, across]))
        if isinstance(value, int | float):
            return Point(across, float(value), group=down, text=score(value, 2))
        reason = value.reason if isinstance(value, Missing) else ""
        return Point(across, None, group=down, text=reason)

    return Chart(
        "matrix",
        "How alike each two lists are",
        "heatmap",
        tuple(point(down.name, across.name) for down in lists for across in lists),
        label_title="List",
        value_title=measure_columns(settings, ties=False)[measure].label,
        unit="score",
        group_title="Other list",
    )


def _reading_table(lists: Sequence[NamedList]) -> Table:
    def written(one: NamedList) -> tuple[str, ...]:
        return one.items if one.ranking is None else tuple(map(" = ".join, one.ranking))

    columns = (
        Column("list", "List", value=lambda one: one.name),
        count("length", "Length", value=lambda one: len(one.items)),
        Column("ranked", "Ranked", "flag", value=lambda one: one.ranking is not None),
        Column("items", "Items", "list", value=written),
    )
    return Table.of_rows("lists", "The lists", columns, lists, folded=True)


def from_form(typed: Mapping[str, Any], data: Dataset, focus: Focus, _progress: Progress) -> Result:
    return compare_lists(typed["text"], data.study.settings, focus)
