"""The study's workbook: the tables that an analyst works with, behind a page of contents."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from askagain.export.scope import result_scope
from askagain.export.xlsx import Book
from askagain.model.progress import Progress
from askagain.model.result import Result
from askagain.model.study import Study
from askagain.model.table import Table
from askagain.words import sentence

# The name of each sheet, by view and table.
SHEETS = {
    "overview": {
        "standing": "Standing",
        "rivals": "Lead over rivals",
        "groups": "Groups",
        "losses": "Lost prompts",
        "wins": "Prompts won",
        "steps": "Next steps",
    },
    "rates": {"engines": "Visibility by engine", "cells": "Visibility by prompt"},
    "report": {"engines": "Over time", "shifts": "Lasting shifts"},
    "sources": {
        "to_pursue": "Pages to pursue",
        "domains": "Cited domains",
        "own_pages": "Own pages",
    },
    "site": {"crawlers": "Crawlers", "visits": "Visits", "doors": "Page access"},
    "trial": {"results": "Trial", "gates": "Trial checks", "prompts": "Trial by prompt"},
    "stability": {"engines": "Stability"},
    "agreement": {"gaps": "Agreement"},
    "check": {"files": "Files read", "excluded": "Failed runs"},
}
_MOST_SOURCES = 2_000  # rows; a large study cites a hundred thousand pages, most of them once
_THE_REST = "Any other table can be exported as CSV from its screen, or with --table."


def workbook(results: Sequence[Result], study: Study, progress: Progress) -> bytes:
    book = Book(progress)
    chosen = [(result, _sheets_of(result)) for result in results]
    _add_contents(book, chosen, study)
    for result, tables in chosen:
        book.add_result(result, study, tables)
    return book.close()


def _sheets_of(result: Result) -> dict[str, Table]:
    found = {sheet: result.tables.get(name) for name, sheet in SHEETS[result.view].items()}
    return {
        sheet: _first_rows(table) if result.view == "sources" else table
        for sheet, table in found.items()
        if table
    }


def _first_rows(table: Table) -> Table:
    if len(table) <= _MOST_SOURCES:
        return table
    return replace(
        table,
        title=f"{table.title}: the first {_MOST_SOURCES:,} of {len(table):,} rows",
        data={key: values[:_MOST_SOURCES] for key, values in table.data.items()},
    )


def _add_contents(
    book: Book, chosen: Sequence[tuple[Result, Mapping[str, Table]]], study: Study
) -> None:
    first = chosen[0][0]
    sheet, frame = book.add_sheet("Contents", [24, 90, 10])
    sheet.add_row([study.title or first.title], ["title"])
    lines = [("Scope", " ".join(result_scope(study, first)))]
    lines += [("In short", sentence(one)) for one in first.summary[:1]]
    lines += [("Note", sentence(one)) for one in first.caveats]
    for line in lines:
        sheet.add_row(line, ["label", "prose"])
    sheet.add_row([""], ["prose"])
    sheet.add_row(["Sheet", "What it holds", "Rows"], ["heading"] * 3)
    listed = [(name, one.title, len(one)) for _, own in chosen for name, one in own.items()]
    for row in [*listed, ("Method", "Summaries, caveats, settings, definitions and limits", None)]:
        frame.write_url(sheet.rows, 0, f"internal:'{row[0]}'!A1", string=row[0])
        sheet.add_row(row, ["link", "prose", "count"])
    sheet.add_row(["", _THE_REST], ["label", "prose"])
