"""Whether an engine could reach and retrieve the changed page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from askagain.analysis.site.counts import EVER
from askagain.analysis.site.doors import Door, doors_of
from askagain.analysis.site.pages import spellings
from askagain.analysis.site.robots import blocks_for, in_force
from askagain.dataset.counting import select
from askagain.model.result import Finding
from askagain.model.selection import Event, Window
from askagain.views.common.picked import picked
from askagain.views.trial.engine_trial import EngineTrial
from askagain.views.trial.gates import Gate, checked, unchecked


@dataclass(frozen=True, eq=False)
class PageAccess:
    on: EngineTrial
    after: Window

    @cached_property
    def _doors(self) -> dict[str, Door]:
        """Evidence from the trial's days only, so that later evidence cannot change the verdict."""
        on, days = self.on, Window((self.on.before or self.after).start, self.after.end)
        return doors_of(on.data, on.page, on.engine, days) if on.page else {}

    @cached_property
    def seen(self) -> Finding | None:
        """The engine's runs since the change, on any prompt, that cite or retrieve the page."""
        facts, since = self.on.facts, self.on.runs(self.after)
        events = self.on.cites_page, Event.of("retrieved", self.on.page)
        rows = np.union1d(*(select(facts, since.where(event)) for event in events))
        if not len(rows):
            return None
        return Finding("trial.seen", {"runs": len(rows)}, picked(facts, [rows]))

    @property
    def retrievable(self) -> bool | None:
        return True if self.seen else self.said_retrievable

    @cached_property
    def said_retrievable(self) -> bool | None:
        """As declared. Indexing evidence since the change can fill a blank, or make it False."""
        door, declared = self._doors.get("indexed"), self.on.trial.retrievable
        is_since = door and door.sign.day and door.sign.day >= self.after.start
        if door and is_since and (not door.sign.is_open or declared is None):
            return door.sign.is_open
        return declared

    @property
    def gate(self) -> Gate:
        on = self.on
        if not (on.page and on.trial.page):
            return unchecked("access", "trial.no_page")
        signs = [self._doors[name].sign for name in ("allowed", "fetched") if name in self._doors]
        told = {one.is_open: Finding("site.sign", {"sign": one.said}) for one in signs}
        if told:
            return checked("access", [told[False]] if False in told else [], told[max(told)])
        if self.seen:
            return checked("access", [], self.seen)
        is_blocked = blocks_for(in_force(on.data, EVER), spellings(on.data, on.page), on.engine)
        return unchecked("access", "trial.other_days" if is_blocked else "trial.no_log")
