"""The target's rates by engine and by cell, as Visibility and Over time both show them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askagain.dataset.citations import THIRD_PARTY, UNCLASSIFIED
from askagain.dataset.columns import Lists, Numbers
from askagain.dataset.counting import as_flags, days_of, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.kept import kept
from askagain.dataset.rates import Fraction, Fractions, fraction, rate
from askagain.dataset.samples import Sample
from askagain.model.selection import ANSWERED, Basis, Cell, Event, Selection
from askagain.model.table import Column, Missing, Value
from askagain.views.common import columns
from askagain.views.common.columns import count, figure_columns, part_of, rate_columns, valued
from askagain.views.common.failures import failures

_NEEDS_TWO = Missing("needs two runs")
_UNCLASSIFIED = Event.of("role", UNCLASSIFIED)
_THIRD_PARTY = Event("role", THIRD_PARTY)


def _valid_columns(answered: Callable[[Any], Fraction | Missing]) -> list[Column]:
    about = "Runs that gave an answer, over all runs. Failed runs are in no denominator."
    valid = count("valid", "Valid runs", about, value=part_of(answered, lambda one: one.hits))
    return [
        replace(valid, of=("valid", "runs"), opens=columns.basis_of(answered)),
        count("runs", "All runs", value=part_of(answered, lambda one: one.total)),
    ]


def sample_labels(samples: Sequence[Sample], sample_of: Callable[[Any], Sample]) -> list[Column]:
    versioned, branded = any(s.version > 1 for s in samples), any(s.branded for s in samples)
    return [
        valued(columns.ENGINE, lambda row: sample_of(row).engine),
        valued(columns.VERSION, lambda row: str(sample_of(row).version), shown=versioned),
        valued(columns.BRANDED, lambda row: sample_of(row).branded, shown=branded),
    ]


def sample_columns(data: Dataset, samples: Sequence[Sample]) -> list[Column]:
    """The columns of a table with a row for each sample."""
    facts = data.facts

    def rates(stem: str, label: str, event: Event) -> list[Column]:
        return rate_columns(stem, label, cache(lambda one: rate(facts, one.selection, event)))

    return [
        *sample_labels(samples, lambda sample: sample),
        count("prompts", "Prompts", value=lambda sample: sample.prompts),
        *_valid_columns(lambda sample: fraction(facts, sample.selection, ANSWERED)),
        *rates("mention", "Named", data.named),
        *rates("own_citation", "Own site cited", data.own_site),
        *rates("third_party", "Third party cited", _THIRD_PARTY),
    ]


class Neighbours(NamedTuple):
    """Pairs of consecutive runs within a cell, as parallel arrays sorted by the cell's code."""

    cell: Numbers
    earlier: Numbers
    later: Numbers


class CellFigures:
    """The figures of all cells of one selection. Each is counted when it is first read."""

    def __init__(self, data: Dataset, selection: Selection) -> None:
        self.data, self.facts, self.selection = data, data.facts, selection
        self._rows = select(self.facts, selection)

    @cached_property
    def rows(self) -> "list[CellRow]":
        split = self.facts.cell.split(self._rows)
        return [CellRow(self, cell, self.facts.cell.code_of[cell], split[cell]) for cell in split]

    @kept
    def of(self, event: Event) -> Fractions[Cell]:
        return Fractions(self.facts, self.selection, event, self.facts.cell)

    def _neighbours(self, event: Event) -> Neighbours:
        """Consecutive runs, skipping those in which the event is unknown."""
        rows = select(self.facts, self.selection.where_known(event))
        rows = rows[np.argsort(self.facts.cell.codes[rows], kind="stable")]
        cell = self.facts.cell.codes[rows]
        same = cell[1:] == cell[:-1]
        return Neighbours(cell[1:][same], rows[:-1][same], rows[1:][same])

    @cached_property
    def flips(self) -> Numbers:
        cell, earlier, later = self._neighbours(self.data.named)
        named = outcomes(self.facts, self.data.named).yes
        flipped = cell[named[earlier] != named[later]]
        return np.bincount(flipped, minlength=len(self.facts.cell.values))

    @cached_property
    def overlaps(self) -> tuple[Neighbours, NDArray[np.float64]]:
        """The Jaccard of consecutive runs' sources."""
        settings, cited = self.data.study.settings, self.facts.citations
        lists = cited.pages if settings.items == "urls" else cited.domains
        pairs = self._neighbours(_UNCLASSIFIED)
        both = lists.shared(pairs.earlier, pairs.later)
        either = lists.sizes[pairs.earlier] + lists.sizes[pairs.later] - both
        jaccard = np.where(either > 0, both / np.maximum(either, 1), 1.0)
        counted = (either > 0) | (settings.empty_pairs != "skip")
        return Neighbours(*(column[counted] for column in pairs)), jaccard[counted]

    @kept
    def distinct(self, unit: str) -> Numbers:
        """How many “pages” or “domains” each cell cites."""
        lists: Lists = getattr(self.facts.citations, unit)
        cells, own = self.facts.cell, as_flags(self.facts, self._rows)[lists.rows]
        keys = lists.codes[own].astype(np.int64) * len(cells.values) + cells.codes[lists.rows[own]]
        codes = np.unique(keys) % len(cells.values)
        return np.bincount(codes.astype(np.intp), minlength=len(cells.values))


class CellRow(NamedTuple):
    """One cell as a table's row. `rows` are its runs."""

    figures: CellFigures
    cell: Cell
    code: int
    rows: Numbers

    def share(self, event: Event) -> Fraction | Missing:
        return self.figures.of(event)[self.cell]


def cell_labels(data: Dataset) -> list[Column]:
    versioned = len({cell.version for cell in data.facts.cell.met(data.rows)}) > 1
    return [
        valued(columns.PROMPT_WITH_TEXT, lambda row: row.cell.prompt),
        valued(columns.PROMPT_TEXT, lambda row: data.facts.texts[row.cell]),
        valued(columns.ENGINE, lambda row: row.cell.engine),
        valued(columns.VERSION, lambda row: str(row.cell.version), shown=versioned),
    ]


def cell_rate_columns(data: Dataset) -> list[Column]:
    facts = data.facts

    def share(stem: str, hits: str, label: str, about: str, event: Event) -> list[Column]:
        keys = f"{stem}_rate", hits, f"{stem}_runs"
        about += " Under it is the 95% Wilson interval."
        return figure_columns(keys, label, about, lambda row: row.share(event), bounds=stem)

    def reasons(row: CellRow) -> Value:
        return tuple(f"{reason}: {runs}" for reason, runs in failures(facts, row.rows).items())

    third = "Valid runs citing a site that mentions, validates, compares or competes with it."
    own = "Valid runs citing the target."
    return [
        valued(columns.BRANDED, lambda row: row.cell in facts.branded_cells, shown=False),
        *_valid_columns(lambda row: row.share(ANSWERED)),
        count(
            "excluded", "Excluded", shown=False, value=lambda r: int((~facts.valid[r.rows]).sum())
        ),
        Column("excluded_reasons", "Excluded, by reason", "list", shown=False, value=reasons),
        *share("mention", "mentions", "Named", "Valid runs that name the target.", data.named),
        *share("own_citation", "own_citations", "Own site cited", own, data.own_site),
        *share("third_party", "third_party_citations", "Third party cited", third, _THIRD_PARTY),
    ]


def flip_columns(data: Dataset) -> list[Column]:
    def flips(row: CellRow) -> Fraction | Missing:
        if isinstance(named := row.share(data.named), Missing):
            return named
        hits = int(row.figures.flips[row.code])
        return Fraction(hits, named.total - 1, named.basis) if named.total > 1 else _NEEDS_TWO

    about = "Consecutive valid runs of which one names the target and the other does not."
    return figure_columns(("flip_rate", "flips", "flip_pairs"), "Flips", about, flips)


def source_columns() -> list[Column]:
    def unclassified(row: CellRow) -> Fraction | Missing:
        return row.share(_UNCLASSIFIED)

    def if_captured(value: Callable[[CellRow], Value]) -> Callable[[CellRow], Value]:
        return lambda row: lack if isinstance(lack := unclassified(row), Missing) else value(row)

    def citing(row: CellRow) -> Basis:
        return Basis(row.figures.selection.of_cell(row.cell).where_known(_UNCLASSIFIED))

    def distinct(unit: str, label: str) -> Column:
        value = if_captured(lambda row: int(row.figures.distinct(unit)[row.code]))
        key = "source_urls" if unit == "pages" else "source_domains"
        return count(key, label, f"Distinct {unit} cited.", value=value)

    def overlap(name: str, average: Callable[[list[float]], float], about: str = "") -> Column:
        def value(row: CellRow) -> Value:
            pairs, jaccard = row.figures.overlaps
            own = jaccard[slice(*np.searchsorted(pairs.cell, [row.code, row.code + 1]))]
            return average(own.tolist()) if len(own) else _NEEDS_TWO

        key, label = f"source_jaccard_{name}", f"Source Jaccard, {name}"
        column = Column(key, label, "score", about, public=True, opens=citing)
        return valued(column, if_captured(value))

    return [
        distinct("domains", "Domains"),
        distinct("pages", "Pages"),
        count(
            "unclassified_citations",
            "Unclassified",
            "Runs citing a source that has no role.",
            value=part_of(unclassified, lambda one: one.hits),
            opens=columns.basis_of(unclassified),
        ),
        overlap("mean", fmean),
        overlap("median", median, "How far the sources of consecutive runs overlap."),
    ]


def note_columns(data: Dataset, *, check_span: bool) -> list[Column]:
    floors, rivals = data.study.settings, tuple(b for b in data.tracked if b not in data.own)

    def thin(row: CellRow) -> tuple[str, ...]:
        named, cited = (
            int(row.figures.of(e).totals[row.code]) for e in (data.named, _UNCLASSIFIED)
        )
        flags = []
        if (named or row.figures.of(ANSWERED).hits[row.code]) < floors.min_mention_runs:
            flags.append(f"under {floors.min_mention_runs} runs")
        elif 0 < cited < floors.min_source_runs:
            flags.append(f"under {floors.min_source_runs} runs for sources")
        days = days_of(data.facts, row.rows) if check_span else None
        if days and days.length < floors.min_days:
            flags.append(f"under {floors.min_days} days")
        return tuple(flags)

    def notes(row: CellRow) -> Value:
        named = row.figures.of(data.named)
        is_zero = named.totals[row.code] and not named.hits[row.code]
        if rivals and is_zero and isinstance(others := row.share(Event("named", rivals)), Fraction):
            why = "competitors named instead" if others.hits else "no tracked brand named"
            return (*thin(row), why)
        return thin(row)

    about = "Thin data by the study's floors, and what a 0% means."
    return [
        Column("thin", "Thin", "flag", public=True, shown=False, value=lambda row: bool(thin(row))),
        Column("notes", "Notes", "list", about, value=notes),
    ]


def rate_method(data: Dataset) -> dict[str, str | int | float | bool | None]:
    settings = data.study.settings
    return {
        "target": data.target,
        "names": settings.names,
        "roll_up": settings.roll_up,
        "source_unit": "urls" if settings.items == "urls" else "domains",
        "empty_pairs": settings.empty_pairs,
        "min_mention_runs": settings.min_mention_runs,
        "min_source_runs": settings.min_source_runs,
        "min_days": settings.min_days,
        "timezone": data.study.timezone,
        "confidence": 0.95,
    }


RATE_HOW = (
    "A cell's rate is its runs with the event over its valid runs, with a 95% Wilson interval. "
    "Failed runs are in no denominator, so a timeout never lowers a rate.",
    "An engine's rate is the mean of its prompts' rates. Its interval speaks of these prompts; "
    "the table of engines also has the wider one for other prompts like them. Branded prompts, "
    "which name the target themselves, are kept apart, and so are measurement versions.",
    "An engine's newest version leads, unless it has under three valid runs a prompt or under half "
    "the prompts. Then the version with the most runs leads.",
    "A third-party citation is a source whose role is to mention, validate, compare or compete. "
    "Competitors' domains compete unless you say otherwise; sources without a role don't count.",
    "The floors behind “under 7 runs” and the like are proposed operating rules, which you can "
    "change. They are not statistical guarantees.",
)
RATE_LIMITS = (
    "These rates are not market share, quality or truth, and they do not show a cause.",
    "Overlapping intervals do not prove that two rates are equal, and separate ones do not prove "
    "why they differ. To compare two rates, use the interval of their difference.",
)
