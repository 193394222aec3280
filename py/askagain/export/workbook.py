"""The study's workbook: the tables that an analyst works with, behind a page of contents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from askagain.dataset.dataset import Dataset
from askagain.export.scope import result_scope
from askagain.export.xlsx import Book
from askagain.model.progress import Progress
from askagain.model.result import Result
from askagain.model.study import Study
from askagain.model.table import Table
from askagain.words import sentence


class Entry(NamedTuple):
    name: str
    holds: str


# The sheets, by view and table.
SHEETS = {
    "overview": {
        "standing": Entry("Standing", "How often each engine names each brand"),
        "rivals": Entry("Lead over rivals", "Whether the gap to each rival is beyond chance"),
        "groups": Entry("Groups", "The target and its top rival, by topic or other segment"),
        "losses": Entry("Lost prompts", "Prompts on which a rival is named more"),
        "wins": Entry("Prompts won", "Prompts on which the target is named more than any rival"),
        "steps": Entry("Next steps", "What to do, and the evidence for it"),
    },
    "stance": {
        "shares": Entry("Recommended", "The share of the target's mentions that recommend it")
    },
    "rates": {
        "engines": Entry("Visibility by engine", "How often the target is named and cited"),
        "cells": Entry("Visibility by prompt", "The same for each prompt"),
    },
    "report": {
        "engines": Entry("Over time", "Each engine's rates, week by week or in your own windows"),
        "shifts": Entry("Lasting shifts", "Whether each engine's rate has moved for good"),
    },
    "sources": {
        "to_pursue": Entry("Pages to pursue", "Pages cited where only rivals are named"),
        "domains": Entry("Cited domains", "Every cited site, most missed first"),
        "own_pages": Entry("Own pages", "The target's pages that engines cite or retrieve"),
    },
    "site": {
        "crawlers": Entry("Crawlers", "Each crawler's fetches, and how many were denied"),
        "visits": Entry("Visits", "Visits from engines, by page"),
        "doors": Entry("Page access", "Where each page drops out on its way to being cited"),
    },
    "trial": {
        "results": Entry("Trial", "The page change's effect and verdict"),
        "gates": Entry("Trial checks", "The conditions on which the verdict rests"),
        "prompts": Entry("Trial by prompt", "Each prompt before and after the change"),
    },
    "stability": {"engines": Entry("Stability", "How alike an engine's repeated answers are")},
    "agreement": {"gaps": Entry("Agreement", "Whether engines differ more than each one varies")},
    "check": {
        "files": Entry("Files read", "The rows used and set aside in each file"),
        "excluded": Entry("Failed runs", "Runs without an answer, by reason"),
    },
}
_MOST_SOURCES = 2_000  # rows; a large study cites a hundred thousand pages, most of them once
_THE_REST = "Any other table can be exported as CSV from its screen, or with --table."


def views_for(data: Dataset) -> list[str]:
    """Leaves out the views that would have nothing of their own to say."""
    has_evidence = {
        "stance": data.facts.judged.sizes.any(),
        "site": data.site or data.study.robots or data.study.doors,
    }
    return [view for view in SHEETS if has_evidence.get(view, True)]


def workbook(results: Sequence[Result], study: Study, progress: Progress) -> bytes:
    book = Book(progress)
    chosen = [dict(_sheets_of(result)) for result in results]
    _add_contents(book, results[0], [one for own in chosen for one in own.items()], study)
    for result, own in zip(results, chosen, strict=True):
        book.add_result(result, study, {entry.name: table for entry, table in own.items()})
    return book.close()


def _sheets_of(result: Result) -> Iterator[tuple[Entry, Table]]:
    for name, entry in SHEETS[result.view].items():
        table = result.tables.get(name)
        if table and result.view == "sources" and len(table) > _MOST_SOURCES:
            cut = f": the first {_MOST_SOURCES:,} of {len(table):,} rows"
            data = {key: values[:_MOST_SOURCES] for key, values in table.data.items()}
            yield (
                Entry(entry.name, entry.holds + cut),
                replace(table, title=table.title + cut, data=data),
            )
        elif table:
            yield entry, table


def _add_contents(
    book: Book, first: Result, sheets: Sequence[tuple[Entry, Table]], study: Study
) -> None:
    sheet, frame = book.add_sheet("Contents", [24, 90, 10])
    sheet.add_row([study.title or first.title], ["title"])
    lines = [("Scope", " ".join(result_scope(study, first)))]
    lines += [("In short", sentence(one)) for one in first.summary[:1]]
    lines += [("Note", sentence(one)) for one in first.caveats]
    for line in lines:
        sheet.add_row(line, ["label", "prose"])
    sheet.add_row([""], ["prose"])
    sheet.add_row(["Sheet", "What it holds", "Rows"], ["heading"] * 3)
    listed = [(*entry, len(table)) for entry, table in sheets]
    for row in [*listed, ("Method", "Summaries, caveats, settings, definitions and limits", None)]:
        frame.write_url(sheet.rows, 0, f"internal:'{row[0]}'!A1", string=row[0])
        sheet.add_row(row, ["link", "prose", "count"])
    sheet.add_row(["", _THE_REST], ["label", "prose"])
