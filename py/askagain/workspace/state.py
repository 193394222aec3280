"""Files and a study, worked through to a dataset. Only what a change touches is done again."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from askagain.coding.coder import Coder, Coding
from askagain.dataset.breaks import breaks
from askagain.dataset.dataset import Dataset, as_coded, other_client
from askagain.dataset.facts import Declared, Facts
from askagain.dataset.strays import stray_entries
from askagain.dataset.timeline import Calendar, Timeline, timeline
from askagain.dataset.writing import with_writing_dated
from askagain.ingest.reader import Reader
from askagain.ingest.settings import ReadingSettings
from askagain.model.problem import InputError, Problem, refuse
from askagain.model.progress import Progress, silent
from askagain.model.reading import InputFile, Reading
from askagain.model.result import Focus, Result
from askagain.model.run import Mention
from askagain.model.study import Study
from askagain.study.clients import has_clients_work
from askagain.views.registry import AGREEMENT, View, view_named
from askagain.workspace.decisions.binding import Binder, in_force, lost_decisions
from askagain.workspace.decisions.replacing import without_replaced
from askagain.workspace.decisions.run_index import RunIndex
from askagain.workspace.merging import with_engines_renamed, with_side_tables
from askagain.workspace.stamps import stamped

if TYPE_CHECKING:
    from askagain.views.evidence import Evidence

_MOST_CACHED_RESULTS = 12


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pauses garbage collection, which would scan millions of new tuples again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass(frozen=True, eq=False, kw_only=True)
class Loaded:
    """`study` means the same as `given`, and is the one to save: it has its decisions bound to
    their runs, its writing to a period, and the files' layouts.
    `merged` adds side tables and the engines' new names.
    """

    files: tuple[InputFile, ...]
    given: Study
    study: Study
    merged: Study
    reading: Reading
    binder: Binder
    everything: Dataset
    results: dict[object, Result] = field(default_factory=dict)

    @property
    def coding(self) -> Coding:
        return self.everything.facts.coding

    @cached_property
    def warnings(self) -> tuple[Problem, ...]:
        """With the questions that are still open."""
        found = (
            *self.reading.problems,
            *lost_decisions(self.study.overrides),
            *self.coding.problems,
            *stray_entries(self.everything),
            *breaks(self.everything),
            *_of_other_client(self.everything),
        )
        return tuple(one for one in found if not (one.doubt and self.study.confirmed.get(one.name)))

    @property
    def questions(self) -> list[Problem]:
        return [one for one in self.warnings if one.doubt]

    def settled(self) -> "Loaded":
        """For whatever gives figures."""
        if self.questions:
            raise InputError(*self.questions)
        return self

    @cached_property
    def filtered(self) -> Dataset:
        return self.everything.filtered()

    def build(self, view: View, focus: Focus, progress: Progress) -> Result:
        data, shows = (self.filtered, view.shows) if view.filtered else (self.everything, ())
        if self.questions and view.has_figures:
            return Result(view.name, view.title(data.study), needs=self.questions[0])
        result = replace(view.build(data, focus, progress), view=view.name)
        return stamped(result, data, self.merged, shows, self.warnings)


def _of_other_client(data: Dataset) -> Iterator[Problem]:
    if client := data.other_client:
        message = (
            f"The title, question, trial and site files are those of {client}, and are left out."
        )
        remedy = f"If they are for {data.target}, set client under report to that."
        yield Problem(message, remedy, severity="warning", code="other_client", page_remedy=" ")


def _facts(coding: Coding, line: Timeline, study: Study, old: Facts | None) -> Facts:
    if old and old.coding is coding and old.line is line and old.declared == Declared.of(study):
        return old
    facts = Facts(coding, line, study)
    if old:
        facts.keep_from(old)
    return facts


class Workspace:
    def __init__(self) -> None:
        self._reader, self._coder = Reader(), Coder()
        self._loaded: Loaded | None = None

    @property
    def loaded(self) -> Loaded:
        if self._loaded is None:
            self._loaded = self._load((), Study(), None, silent)
        return self._loaded

    def open(
        self, files: Sequence[InputFile], study: Study | None = None, progress: Progress = silent
    ) -> "Workspace":
        """Replace the files and the study. If that raises, what was loaded stays as it was."""
        wanted, study, old = tuple(files), study or Study(), self._loaded
        if old is None or old.files != wanted or study not in (old.given, old.study):
            with collector_paused():
                self._loaded = self._load(wanted, study, old, progress)
        return self

    def _load(
        self, files: tuple[InputFile, ...], study: Study, old: Loaded | None, progress: Progress
    ) -> Loaded:
        given, settings = study, ReadingSettings.of(study)
        if (
            old
            and old.files == files
            and settings in map(ReadingSettings.of, (old.given, old.study))
        ):
            reading, binder = old.reading, old.binder
        else:
            old = None
            reading = self._reader.read(files, settings, progress)
            binder = Binder(RunIndex(files, reading, settings))
        overrides = without_replaced(binder.bound(given.overrides), given)
        study = replace(given, overrides=overrides, layouts=reading.layouts)
        merged = with_engines_renamed(with_side_tables(study, reading), reading.engine_names)
        runs = binder.runs_under(overrides)
        coding = self._coder.code(runs, in_force(merged, runs), progress)
        # Work that is done for a target stays that target's.
        has_work = has_clients_work(merged) or reading.site
        client = (study.report.client or coding.target) if has_work else None
        if client != study.report.client:
            choices = replace(study.report, client=client)
            study, merged = replace(study, report=choices), replace(merged, report=choices)
        shown = as_coded(merged, coding)
        if old and Calendar.of(old.everything.study) == Calendar.of(shown):
            line = old.everything.facts.line
        else:
            progress("Putting runs in order", 0)
            line = timeline(reading.runs, Calendar.of(shown))
        facts = _facts(coding, line, merged, old.everything.facts if old else None)
        site = () if other_client(merged, coding) else reading.site
        everything = Dataset(shown, facts, reading.reports, site)
        if report := with_writing_dated(everything):
            study, merged = replace(study, report=report), replace(merged, report=report)
            everything = replace(everything, study=replace(everything.study, report=report))
        return Loaded(
            files=files,
            given=given,
            study=study,
            merged=merged,
            reading=reading,
            binder=binder,
            everything=everything,
        )

    def result(self, view: str, focus: Focus | None = None, progress: Progress = silent) -> Result:
        loaded, focus = self.loaded, focus or {}
        key = (view, *sorted(focus.items()))
        if key not in loaded.results:
            with collector_paused():
                found = loaded.build(view_named(view), focus, progress)
            if len(loaded.results) >= _MOST_CACHED_RESULTS:
                del loaded.results[next(iter(loaded.results))]
            loaded.results[key] = found
        return loaded.results[key]

    def answered(self, views: Sequence[View], focus: Focus, progress: Progress) -> list[Result]:
        """The views that this study can answer. `focus` may hold Agreement's measure."""
        self.loaded.settled()
        results = [self.result(v.name, focus if v is AGREEMENT else {}, progress) for v in views]
        found = [result for result in results if not result.needs]
        if not found and results[0].needs:
            raise InputError(results[0].needs)
        return found

    def evidence(self, key: str) -> "Evidence":
        from askagain.views.evidence import evidence

        data, coding = self.loaded.everything, self.loaded.coding
        for row, coded in enumerate(data.facts.runs):
            run = coded.run
            if key.startswith(run.prompt) and run.key == key:
                # A run that takes its brands from a list has no near misses to review.
                near = coding.near_misses(run) if coded.nearly or run.listed is None else ()
                offered = (Mention(one.brand, one.start, one.end, one.flag) for one in near)
                matches = (*coding.mentions(run), *offered)
                text, anchor = data.facts.prompts[run.prompt].text, self.loaded.binder.anchor(key)
                return evidence(coded, data.facts.versions[row], matches, data.study, text, anchor)
        raise refuse("That run is no longer in the study.", "Choose one from the list of runs.")
