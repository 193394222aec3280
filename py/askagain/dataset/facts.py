"""The table of facts: a row for each run, in time order. Every figure is counted from it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from hashlib import blake2b
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from askagain.coding.brands.overrides import Decisions
from askagain.coding.coder import Coding
from askagain.dataset.bare_days import on_bare_days
from askagain.dataset.citations import CitationColumns
from askagain.dataset.columns import Flags, Labels, Lists, Numbers, flattened
from askagain.dataset.kept import kept
from askagain.dataset.prompts import for_each_variant, prompts_of, variants_of
from askagain.dataset.timeline import Timeline
from askagain.model.ordering import natural
from askagain.model.run import NO_SEGMENTS, PROMPT_LABELS, VALID, CodedRun, Run, SharedPlace
from askagain.model.selection import Cell
from askagain.model.study import Prompt, SourceRole, Study

UNDATED = date.max.toordinal()  # the day of a run without one, which comes last


class Declared(NamedTuple):
    """All that the facts take from the study, besides its coding and its timeline."""

    roster: tuple[Prompt, ...]
    sources: tuple[SourceRole, ...]
    brand_source: str
    uncited_days: str

    @classmethod
    def of(cls, study: Study) -> "Declared":
        return cls(
            study.roster, study.sources, study.settings.brand_source, study.settings.uncited_days
        )


class Facts:
    """Filters and the period never change it. Its costly columns wait to be asked for."""

    def __init__(self, coding: Coding, line: Timeline, study: Study) -> None:
        self.coding, self.line, self.declared = coding, line, Declared.of(study)
        self.days, self.versions = line.days, line.versions
        ordered = list(map(coding.runs.__getitem__, line.order))
        self._given: list[Run] = list(map(attrgetter("run"), ordered))
        self.size = len(ordered)
        self.prompts = prompts_of(self._given, study.roster, study.versions)
        self.prompt = Labels.of(map(attrgetter("prompt"), self._given), natural)
        self.engine = Labels.of(map(attrgetter("engine"), self._given), natural)
        self.status = Labels.of(map(attrgetter("status"), self._given), natural)
        self.valid = self.status.where(VALID.__eq__)
        days = Labels.of(line.days)
        ordinals = [day.toordinal() if day else UNDATED for day in days.values]
        self.day: Numbers = np.array(ordinals, np.intp)[days.codes]
        self.runs = self._without_lost_citations(ordered)
        for rows in self.uncited_days() if study.settings.uncited_days == "not_captured" else ():
            for row in rows.tolist():
                self.runs[row] = self.runs[row]._replace(citations=None)

    def keep_from(self, earlier: "Facts") -> None:
        """Takes over the columns that an edit of the brands' names has left as they were."""
        names = ["cell", "engine_version", "wording", "queries", "verdict_only", "has_text", "lots"]
        same_sites = self.coding.has_sites_of(earlier.coding)
        ours, theirs = (
            (one.declared.sources, one.declared.uncited_days) for one in (self, earlier)
        )
        if same_sites and ours == theirs:
            names += ["citations", "results"]
        if self.line is earlier.line:
            vars(self).update(
                {name: vars(earlier)[name] for name in names if name in vars(earlier)}
            )

    def _without_lost_citations(self, runs: list[CodedRun]) -> list[CodedRun]:
        """An engine that never shows a cited site, while some run has links, did not capture any.

        Its links that hide their sites are kept, for the evidence.
        """
        if any(one.citations for one in runs):
            for rows in self.engine.split(np.arange(self.size)).values():
                own = rows.tolist()
                if not any(link.domain for row in own for link in runs[row].citations or ()):
                    for row in own:
                        runs[row] = runs[row]._replace(citations=runs[row].citations or None)
        return runs

    def uncited_days(self) -> list[Numbers]:
        """By engine version, the runs of days that improbably cite nothing."""
        sizes = np.array([-1 if one.citations is None else len(one.citations) for one in self.runs])
        rows = np.flatnonzero((sizes >= 0) & self.valid & (self.day != UNDATED))
        found = (
            own[on_bare_days(self.day[own], self.cell.codes[own], sizes[own] > 0)]
            for own in self.engine_version.split(rows).values()
        )
        return [own for own in found if len(own)]

    # Cells

    @cached_property
    def cell(self) -> Labels[Cell]:
        """Sorted by prompt, engine and version."""
        parts = self.prompt, self.engine, Labels.of(self.versions, tuple)
        keys = np.zeros(self.size, np.int64)
        for part in parts:
            keys = keys * len(part.values) + part.codes
        _, first, codes = np.unique(keys, return_index=True, return_inverse=True)
        columns = [[part.values[code] for code in part.codes[first].tolist()] for part in parts]
        return Labels(list(map(Cell._make, zip(*columns, strict=True))), codes)

    @cached_property
    def engine_version(self) -> Labels[tuple[str, int]]:
        of_cells = Labels.of([(cell.engine, cell.version.engine) for cell in self.cell.values])
        return of_cells.take(self.cell.codes)

    @cached_property
    def wording(self) -> Numbers:
        """The prompt's version."""
        return np.array([cell.version.prompt for cell in self.cell.values], np.intp)[
            self.cell.codes
        ]

    @cached_property
    def texts(self) -> dict[Cell, str]:
        """Each cell's prompt as its runs word it, or else as the roster does."""
        runs = zip(self.cell.codes[::-1].tolist(), reversed(self._given), strict=True)
        own = {code: run.prompt_text + run.condition for code, run in runs if run.prompt_text}
        cells = enumerate(self.cell.values)
        return {cell: own.get(code) or self.prompts[cell.prompt].text for code, cell in cells}

    @cached_property
    def branded_cells(self) -> frozenset[Cell]:
        """Those whose own wording names the target, as a prompt may in one version only."""
        names_target = cache(self.coding.names_target)
        return frozenset(
            cell
            for cell, text in self.texts.items()
            if names_target(
                (text or cell.prompt).removesuffix(self.conditions.get(cell.prompt, ""))
            )
        )

    @cached_property
    def conditions(self) -> dict[str, str]:
        """How a prompt's id and text end, where it is one of several under its file's id."""
        return {run.prompt: run.condition for run in self._given if run.condition}

    @cached_property
    def variants(self) -> dict[str, list[str]]:
        return variants_of(self._given)

    def prompts_under(self, ids: Iterable[str]) -> list[str]:
        """An id of the study's stands for that prompt under each of its conditions."""
        return [
            prompt
            for one in ids
            for prompt in (one, *self.variants.get(one, ()))
            if prompt in self.prompts or one not in self.variants
        ]

    @cached_property
    def branded(self) -> Flags:
        return self.cell.where(self.branded_cells.__contains__)

    @cached_property
    def repeat(self) -> Labels[str]:
        return Labels.of(map(attrgetter("run"), self._given), natural)

    @cached_property
    def model(self) -> Labels[str]:
        return Labels.of(map(attrgetter("model"), self._given))

    @kept
    def segment(self, name: str) -> Labels[str]:
        """Each run's value, or else its prompt's. Values that differ in case take the commonest."""
        given = Labels.of(
            [
                getattr(self.prompts[one], name) if name in PROMPT_LABELS else ""
                for one in self.prompt.values
            ]
        )
        given = given.take(self.prompt.codes)
        if name in self._details:
            usual = zip(self._given, given.codes.tolist(), strict=True)
            given = Labels.of([run.details.get(name) or given.values[at] for run, at in usual])
        rarest_first = np.argsort(-np.bincount(given.codes), kind="stable")[::-1].tolist()
        names = {given.values[at].casefold(): given.values[at] for at in rarest_first}
        merged = Labels.of([names[one.casefold()] for one in given.values], natural)
        return merged.take(given.codes)

    @property
    def every_segment(self) -> list[str]:
        return [*PROMPT_LABELS, *sorted(self._details - NO_SEGMENTS - {*PROMPT_LABELS})]

    @cached_property
    def segment_names(self) -> list[str]:
        """Those that have two values or more."""
        names = self.every_segment
        return [name for name in names if len(list(filter(None, self.segment(name).values))) > 1]

    @cached_property
    def _details(self) -> set[str]:
        return set().union(*filter(None, map(attrgetter("details"), self._given)))

    # Brands

    @cached_property
    def tracked(self) -> frozenset[str]:
        return frozenset(self.coding.tracked)

    @cached_property
    def named(self) -> Lists:
        return Lists.of(self._of_valid("brands"))

    @cached_property
    def unobserved(self) -> Lists:
        return Lists.of(self._of_valid("unknown"))

    @cached_property
    def recommended(self) -> Lists:
        return Lists.of(self._of_valid("recommended"))

    @cached_property
    def judged(self) -> Lists:
        return Lists.of(self._of_valid("judged"))

    @cached_property
    def decisions(self) -> Decisions:
        """By brand and row."""
        given = self.coding.decisions
        row_of = np.argsort(self.line.order).tolist() if given else []
        return {b: {row_of[index]: one for index, one in own.items()} for b, own in given.items()}

    @kept
    def drawn(self, brand: str) -> Flags:
        """The runs in which the spot check has decided on the brand."""
        found = np.zeros(self.size, bool)
        found[
            [row for row, one in self.decisions.get(brand, {}).items() if one.origin == "sample"]
        ] = True
        return found

    @cached_property
    def has_text(self) -> Flags:
        return self.flags(attrgetter("answer"))

    @cached_property
    def lots(self) -> Numbers:
        """A pseudo-random number for each run, which depends only on its time and text."""
        twins, lots = Counter[str](), []
        for run in self._given:
            text = run.answer or ""
            key = f"{run.time}{len(text)}{text[:40]}{text[-40:]}"
            twins[key] += 1
            digest = blake2b(f"{key}{twins[key]}".encode(errors="replace"), digest_size=4).digest()
            lots.append(digest)
        return np.frombuffer(b"".join(lots), "<i4").astype(np.intp)

    def _of_valid(self, field: str) -> list[Any]:
        """A failed run captured nothing."""
        values = list(map(attrgetter(field), self.runs))
        for row in np.flatnonzero(~self.valid).tolist():
            values[row] = None
        return values

    @cached_property
    def tracked_only(self) -> Flags:
        """Runs that were searched for the tracked brands, and so say nothing of any other."""
        from_text = self.declared.brand_source == "answer"
        return self.flags(
            lambda run: (
                from_text or (run.listed is None and (run.answer, run.target_named) != (None, None))
            )
        )

    @cached_property
    def verdict_only(self) -> Flags:
        """Runs of which a tracker says whether the target is named, and no more."""
        return self.valid & self.flags(
            lambda run: run.target_named is not None and (run.listed, run.answer) == (None, None)
        )

    @cached_property
    def _places(self) -> tuple[Labels[str], Numbers, Numbers]:
        """The brand, row and place of each ranked mention."""
        groups, rows, _ = flattened(self._of_valid("ranking"))
        sizes = np.fromiter(map(len, groups), np.intp, len(groups))
        taken = np.maximum(sizes, 1)
        for at in np.flatnonzero(sizes > 1).tolist():
            if isinstance(tie := groups[at], SharedPlace):
                taken[at] = tie.places
        before = np.cumsum(taken) - taken
        places = 1 + before - before[np.searchsorted(rows, rows)]
        brands = Labels.of(chain.from_iterable(groups))
        return brands, np.repeat(rows, sizes), np.repeat(places, sizes)

    @cached_property
    def ranked(self) -> Flags:
        return np.array([one is not None for one in self._of_valid("ranking")], bool)

    def place(self, brand: str) -> Numbers:
        """The brand's place from 1 in each run, and 0 where it has none."""
        brands, rows, places = self._places
        own = np.flatnonzero(brands.codes == brands.code_of.get(brand, -1))
        found = np.zeros(self.size, np.intp)
        found[rows[own]] = places[own]
        given = self._given_places(brand)
        return np.where(given > 0, given, found)

    def is_ranked_for(self, brand: str) -> Flags:
        """The runs that have a ranking, or that give this brand's place alone."""
        return self.ranked | (self._given_places(brand) >= 0)

    @kept
    def _given_places(self, brand: str) -> Numbers:
        """A tracker's rank for its own brand: 0 where it was not named, and -1 where unknown."""
        found = np.full(self.size, -1)
        for row, coded in enumerate(self.runs if "target_position" in self._details else ()):
            details, coding = coded.run.details, self.coding
            own = coding.clients[details["client"]] if "client" in details else coding.target
            place = details.get("target_position", "").partition(".")[0]
            if own == brand and coded.brands is not None and coded.run.file in self._placing_files:
                is_place = place.isdecimal() and int(place[:9]) > 0
                found[row] = 0 if brand not in coded.brands else int(place[:9]) if is_place else -1
        return found

    @cached_property
    def _placing_files(self) -> set[str]:
        return {run.file for run in self._given if "target_position" in run.details}

    # Sources

    @cached_property
    def _sources(self) -> tuple[SourceRole, ...]:
        given = self.declared.sources
        return tuple(for_each_variant(given, self.variants if given else {}))

    @cached_property
    def citations(self) -> CitationColumns:
        cited = self._of_valid("citations")
        return CitationColumns(cited, self.prompt, self.coding.own, self._sources)

    @cached_property
    def results(self) -> CitationColumns:
        """The runs' search results."""
        lists, read = self._searched("search_results"), self.coding.citation
        found = [urls and tuple(map(read, urls)) for urls in lists]
        return CitationColumns(found, self.prompt, self.coding.own, self._sources)

    @cached_property
    def queries(self) -> Lists:
        texts, rows, captured = flattened(self._searched("queries"))
        given = Labels.of(texts)
        plain = Labels.of(" ".join(text.lower().split()) for text in given.values)
        return Lists(plain.take(given.codes), rows, captured)

    def _searched(self, field: str) -> list[Any]:
        """An engine that never gives any did not have them captured."""
        lists = self._of_valid(f"run.{field}")
        filled = np.bincount(self.engine.codes, np.fromiter(map(bool, lists), bool, self.size))
        usable = (filled[self.engine.codes] > 0).tolist()
        return [one if is_usable else None for one, is_usable in zip(lists, usable, strict=True)]

    def flags(self, test: Callable[[Run], object]) -> Flags:
        return np.fromiter(map(test, self._given), bool, self.size)

    def coded(self, rows: Numbers | Sequence[int]) -> list[CodedRun]:
        return list(map(self.runs.__getitem__, np.asarray(rows).tolist()))
