"""Bringing a study's decisions up to date with the open runs."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from askagain.coding.brands.overrides import (
    SEE_DECISIONS,
    RunFinder,
    resting_brands,
    without_effect,
)
from askagain.ingest.refusals import REFUSAL_TEXT
from askagain.model.problem import Problem
from askagain.model.run import VALID, Run
from askagain.model.study import Anchor, Override, Study
from askagain.model.wording import counted, listing
from askagain.study.migrations import OldKeys
from askagain.workspace.decisions.anchors import anchor_of, find
from askagain.workspace.decisions.run_index import RunIndex


class Binder:
    """For one reading. It remembers what it found, so that one more decision costs one search."""

    def __init__(self, index: RunIndex) -> None:
        self._index = index
        self._finder = RunFinder(index.runs)
        self._anchors: dict[int, Anchor] = {}
        self._places: dict[str, int | None] = {}
        self._overturned = frozenset[int](), index.runs

    def bound(self, overrides: Sequence[Override]) -> tuple[Override, ...]:
        """Each with its run's present key and anchor, or else as it was and marked lost."""
        return tuple(map(self._bound, overrides))

    def runs_under(self, bound: Sequence[Override]) -> Sequence[Run]:
        """The runs, with those that read as refusals made valid if they have a decision."""
        runs, places = self._index.runs, (self._finder.index_of(o.run) for o in bound if not o.lost)
        decided = frozenset(p for p in places if p is not None and runs[p].status == REFUSAL_TEXT)
        if decided != self._overturned[0]:
            valid = {place: runs[place]._replace(status=VALID) for place in decided}
            self._overturned = decided, tuple(map(valid.get, range(len(runs)), runs))
        return self._overturned[1]

    def anchor(self, key: str) -> Anchor | None:
        place = self._finder.index_of(key)
        return None if place is None else self._anchor(place)

    def _bound(self, override: Override) -> Override:
        if (
            known := repr(override.anchor or (override.run, override.migrated))
        ) not in self._places:
            self._places[known] = self._place(override)
        if (place := self._places[known]) is None:
            return replace(override, lost=True)
        key = self._index.runs[place].key
        return replace(override, run=key, anchor=self._anchor(place), lost=False, migrated=False)

    def _place(self, override: Override) -> int | None:
        if override.anchor:
            return find(override.anchor, self._index)
        place = self._finder.index_of(override.run)
        return self._old_keys.find(override.run, place) if override.migrated else place

    def _anchor(self, place: int) -> Anchor:
        if place not in self._anchors:
            self._anchors[place] = anchor_of(place, self._index)
            self._places[repr(self._anchors[place])] = place
        return self._anchors[place]

    @cached_property
    def _old_keys(self) -> OldKeys:
        return OldKeys(self._index.reading, self._index.settings.engine_names)


def in_force(study: Study, runs: Sequence[Run]) -> Study:
    """The study for coding, which passes over a removed brand's decisions as it does lost ones."""
    resting = resting_brands(study, runs)
    overrides = (replace(o, lost=True) if o.brand in resting else o for o in study.overrides)
    return replace(study, overrides=tuple(overrides))


def lost_decisions(overrides: Sequence[Override]) -> list[Problem]:
    """One warning for all lost decisions, and one for each."""
    lost = {number: one for number, one in enumerate(overrides) if one.lost}
    if not lost:
        return []
    brands = listing(sorted({one.brand for one in lost.values()}))
    files = listing(sorted({one.anchor.file for one in lost.values() if one.anchor}))
    state = "has lost its answer, and does" if len(lost) == 1 else "have lost their answers, and do"
    whole = Problem(
        f"{counted(len(lost), 'decision')} on {brands} {state} not count.",
        f"Open {files or 'the reviewed files'} again, or decide afresh and remove what is lost.",
        severity="warning",
        code="lost_decisions",
        actions=(SEE_DECISIONS,),
    )
    cause, remedy = "is not in the open files", "Open the file that holds it, or remove"
    return [whole, *(without_effect(one, number, cause, remedy) for number, one in lost.items())]
