"""Counts by week, prompt and brand, for a dashboard or a pivot table."""

from collections.abc import Iterator, Sequence
from datetime import date

import numpy as np

from askagain.dataset.columns import Labels
from askagain.dataset.counting import count, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.windows import week_of
from askagain.export.csv_output import cell_text, csv_pieces
from askagain.model.progress import Progress, reported, silent
from askagain.model.selection import ANSWERED, Event, EventKind
from askagain.model.table import Value

# For each event, the headings of the answers that have it and of those that could show it.
_COUNTS: dict[EventKind, tuple[str, str]] = {
    "named": ("named", "answers"),
    "recommended": ("recommended", "recommended_answers"),
    "own_site": ("own_site_cited", "own_site_answers"),
}
_KEYS = ("week", "engine", "prompt", "prompt_text", "brand")
_ABOUT = ("is_target", "branded", "version", "in_overview")


def tidy_csv(data: Dataset, progress: Progress = silent) -> Iterator[bytes]:
    return csv_pieces(_rows(data, progress))


def _rows(data: Dataset, progress: Progress) -> Iterator[Sequence[str]]:
    facts, counted = data.facts, [heading for pair in _COUNTS.values() for heading in pair]
    names = [n for n in facts.every_segment if any(facts.segment(n).values)]
    taken = {*_KEYS, *counted, *_ABOUT}
    yield *_KEYS, *counted, *_ABOUT, *(cell_text(n + "_segment" * (n in taken)) for n in names)

    def week(day: date | None) -> date | None:
        return day and week_of(day, data.study.settings.week_start).start

    days = Labels.of(facts.days)
    weeks = Labels.of(map(week, days.values)).take(days.codes)
    segments = list(map(facts.segment, names))
    codes = weeks.codes, facts.cell.codes, *(one.codes for one in segments)
    groups = Labels.of(zip(*(one.tolist() for one in codes), strict=True))
    counts = {
        brand: [count(facts, data.selection, Event.of(kind, brand), groups) for kind in _COUNTS]
        for brand in data.brands
    }
    leading = {cell for sample in data.leading for cell in sample.cells}
    rows = select(facts, data.selection.where(ANSWERED))
    firsts = np.sort(rows[np.unique(groups.codes[rows], return_index=True)[1]]).tolist()
    for row in reported(firsts, len(firsts), "Writing the tidy CSV", progress):
        cell, code = facts.cell.at(row), groups.codes[row]
        head = weeks.at(row), cell.engine, cell.prompt, facts.texts[cell]
        about = cell in facts.branded_cells, str(cell.version), cell in leading
        tail: tuple[Value, ...] = *about, *(one.at(row) for one in segments)
        for brand, own in counts.items():
            # An unknown count is blank, not 0, so that it adds to no sum.
            found = [int(n[code]) if one.totals[code] else None for one in own for n in one]
            if found[1]:
                values: list[Value] = [*head, brand, *found, brand == data.target, *tail]
                yield list(map(cell_text, values))
