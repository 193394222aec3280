"""The conditions that must hold on an engine before its trial can have a verdict."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Literal, NamedTuple

from askagain.coding.citations.urls import page_of
from askagain.dataset.cells import Dataset
from askagain.dataset.versions import Boundary
from askagain.dataset.windows import Window
from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS
from askagain.model.run import VALID, CodedRun
from askagain.model.study import DoorEntry, Trial
from askagain.model.wording import counted, listing, long_date
from askagain.views.doors.pages import page_named
from askagain.views.doors.robots import blocks_for
from askagain.views.trial.history import Arms, History

State = Literal["passed", "failed", "not checked"]
Door = Literal["allowed", "fetched", "indexed"]

_NO_PAGE = "The trial doesn't name the changed page."


class Gate(NamedTuple):
    key: str
    label: str
    state: State
    detail: str


@dataclass(frozen=True, eq=False)
class TrialData:
    """What one engine's trial is judged on."""

    data: Dataset
    trial: Trial
    engine: str
    histories: Mapping[str, History]
    before: Window
    after: Window

    @cached_property
    def arms(self) -> Arms:
        return Arms.of(self.trial)

    @cached_property
    def page(self) -> str | None:
        return page_of(self.trial.page) if self.trial.page else None

    @property
    def whole(self) -> Window:
        return Window(self.before.start, self.after.end)

    def runs(self, prompt: str, window: Window) -> list[CodedRun]:
        history = self.histories[prompt]
        return history.runs[history.within(window)]

    def citing(self, prompt: str, window: Window) -> int:
        """How many of the prompt's runs cite the changed page."""
        cited = [coded.citations or () for coded in self.runs(prompt, window)]
        return sum([self.page in [citation.page for citation in one] for one in cited])

    def door(self, name: Door) -> tuple[bool | None, date | None]:
        """The page's latest logged state by the end date, and its day. On one day, no beats yes."""
        seen = [
            (entry.day or date.min, entry.engine is not None, not state)
            for entry in self._door_log
            if (state := getattr(entry, name)) is not None
        ]
        if not seen:
            return None, None
        day, _, shut = max(seen)
        return not shut, None if day == date.min else day

    @cached_property
    def _door_log(self) -> list[DoorEntry]:
        return [
            entry
            for entry in self.data.study.doors
            if self.page
            and entry.engine in (None, self.engine)
            and (entry.day or date.min) <= self.after.end
            and page_named(entry.page, self.data.study) == self.page
        ]

    @cached_property
    def sightings(self) -> int:
        """The engine's runs since the change, on any prompt, that cite or retrieve the page."""
        if not self.page:
            return 0
        is_page = cache(lambda address: page_of(address) == self.page)
        return sum(
            self.page in [citation.page for citation in coded.citations or ()]
            or any(map(is_page, coded.run.search_results or ()))
            for cell in self.data.cells
            if cell.engine == self.engine
            for coded, day, _ in cell.entries
            if day and self.after.start <= day <= self.after.end and coded.run.status == VALID
        )

    @cached_property
    def retrievable(self) -> bool | None:
        return True if self.sightings else self.said_retrievable

    @cached_property
    def said_retrievable(self) -> bool | None:
        """As declared, or as this engine's door log shows it since the change."""
        indexed, day = self.door("indexed")
        since = day is not None and day >= self.after.start
        if indexed is False and since:
            return False
        if self.trial.retrievable is None and indexed and since:
            return True
        return self.trial.retrievable

    @cached_property
    def boundaries(self) -> list[Boundary]:
        """Those with runs of the trial on both sides, other than the page change itself."""
        return [found for found in self.data.boundaries if self._cuts(found)]

    def _cuts(self, boundary: Boundary) -> bool:
        if boundary.day is None or not boundary.touches(None, self.engine):
            return False
        touched = [h for p, h in self.histories.items() if boundary.touches(p, self.engine)]
        spans = [days for h in touched if (days := h.days[h.within(self.whole)])]
        if not spans or not min(s[0] for s in spans) < boundary.day <= max(s[-1] for s in spans):
            return False
        if boundary.kind != "intervention":
            return True
        # Logged on another day, it is the same change only if it splits the runs alike.
        first, last = sorted((boundary.day, self.after.start))
        return any(first <= day < last for days in spans for day in days)


def _gate(key: str, label: str, failures: list[str], otherwise: str) -> Gate:
    if failures:
        return Gate(key, label, "failed", " ".join(failures))
    return Gate(key, label, "passed", otherwise)


def _is_rewording(boundary: Boundary) -> bool:
    return boundary.kind == "roster" and boundary.prompt is not None


def _wording(evidence: TrialData) -> Gate:
    declared = {b.prompt for b in evidence.boundaries if _is_rewording(b) and b.declared}
    reworded = [
        prompt
        for prompt in evidence.arms.prompts
        if prompt in declared
        or len({one.run.prompt_text for one in evidence.runs(prompt, evidence.whole)} - {""}) > 1
    ]
    failures = [f"The wording of {listing(reworded)} changed during the trial."] if reworded else []
    return _gate("wording", "No prompt was reworded", failures, "No prompt shows two wordings.")


def _versions(evidence: TrialData) -> Gate:
    others = [found for found in evidence.boundaries if not _is_rewording(found)]
    failures = [
        f"A new measurement version began on {long_date(found.day)}: "
        f"{found.description.rstrip('.')}."
        for found in others
        if found.day
    ]
    # A model that comes back starts no new boundary, yet it still mixes two measurements.
    runs = [one for p in evidence.arms.prompts for one in evidence.runs(p, evidence.whole)]
    models = sorted({one.run.model for one in runs} - {""})
    if len(models) > 1 and not any(found.kind == "model" for found in others):
        failures.append(f"The runs come from more than one model: {listing(models)}.")
    fine = "No version boundary but the page change falls among the trial's runs."
    return _gate("versions", "One measurement version", failures, fine)


def _separate_arms(evidence: TrialData) -> Gate:
    shared = evidence.arms.shared
    failures = [f"Both arms hold {listing(shared)}."] if shared else []
    return _gate("arms", "No prompt is in both arms", failures, "The arms share no prompt.")


def _untouched_controls(evidence: TrialData) -> Gate:
    key, label, controls = "controls", "Controls don't cite the page", evidence.arms.controls
    if not evidence.page:
        return Gate(key, label, "not checked", _NO_PAGE)
    runs = [one for prompt in controls for one in evidence.runs(prompt, evidence.whole)]
    captured = sum([one.citations is not None for one in runs])
    if not captured:
        return Gate(key, label, "not checked", "The controls' citations were not captured.")
    citing = [
        f"{prompt} ({counted(times, 'run')})"
        for prompt in controls
        if (times := evidence.citing(prompt, evidence.whole))
    ]
    failures = [f"The changed page is cited by controls: {listing(citing)}."] if citing else []
    return _gate(key, label, failures, f"None of {counted(captured, 'control run')} cites it.")


def _access(evidence: TrialData) -> Gate:
    key, label = "access", "The engine could reach the page"
    if not evidence.page:
        return Gate(key, label, "not checked", _NO_PAGE)
    doors: tuple[Door, ...] = ("allowed", "fetched")
    states = {name: evidence.door(name) for name in doors}
    opened = [name for name, (state, _) in states.items() if state]
    failures = [
        f"The door log last has the page as not {name}{f', on {long_date(day)}' if day else ''}."
        for name, (state, day) in states.items()
        if state is False
    ]
    if kept_out := blocks_for(evidence.data.study, [evidence.trial.page or ""], evidence.engine):
        failures.append(f"robots.txt keeps {listing(kept_out)} from the page.")
    if failures or opened:
        return _gate(key, label, failures, f"The door log has the page as {listing(opened)}.")
    if evidence.sightings:
        seen = f"{counted(evidence.sightings, 'run')} since the change cited or retrieved it."
        return Gate(key, label, "passed", seen)
    return Gate(key, label, "not checked", "The door log says nothing of access to this page.")


def _sample(evidence: TrialData) -> Gate:
    arms = evidence.arms
    failures = [
        f"The trial has {counted(len(arm), noun)} and needs {MIN_PROMPTS}."
        for noun, arm in zip(("target prompt", "control prompt"), arms, strict=True)
        if len(arm) < MIN_PROMPTS
    ]
    fewest = []
    for period, window in (("before", evidence.before), ("after", evidence.after)):
        runs = {prompt: evidence.histories[prompt].tally(window).runs for prompt in arms.prompts}
        fewest.append(min(runs.values()))
        if thin := [f"{prompt} ({n})" for prompt, n in runs.items() if n < MIN_RUNS]:
            failures.append(f"Under {MIN_RUNS} valid runs {period} the change: {listing(thin)}.")
    fine = (
        f"{len(arms.targets):,} targets and {len(arms.controls):,} controls, each with at least "
        f"{fewest[0]:,} valid runs before and {fewest[1]:,} after."
    )
    return _gate("sample", "Enough prompts and runs", failures, fine)


def design_gates(evidence: TrialData) -> list[Gate]:
    """The gates that a baseline can already fail, and that choosing again can mend."""
    checks = (_wording, _versions, _separate_arms, _untouched_controls)
    return [gate(evidence) for gate in checks]


def gates(evidence: TrialData) -> list[Gate]:
    return [*design_gates(evidence), _access(evidence), _sample(evidence)]
