"""Which runs a figure speaks of, and what it counts in them.

These are named tuples, so that they are cheap to make, can key a cache and can travel as JSON.
"""

import json
from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple

from askagain.model.run import VALID

EventKind = Literal[
    # Of brands
    "named",
    "missed",  # the first is not named, and one of the others is
    "marked",  # judged recommended, in the runs that name it
    "recommended",  # the same, out of all runs
    "placed",  # has a rank, in the runs with a ranking
    "own_site",  # a site of its family is cited
    # Of pages, domains, roles of sources and search queries
    "page",
    "domain",
    "role",
    "retrieved",
    "query",
    # Of other texts
    "status",
    "sentiment",
    "spelled",  # in the answer, letter for letter
    "review",  # "flagged" or "near_miss"
]


class Event(NamedTuple):
    """What a run does, does not do, or could not show. Any one of the subjects is enough."""

    kind: EventKind
    subjects: tuple[str, ...]
    within: int | None = None  # for "placed", the last place that counts

    @classmethod
    def of(cls, kind: EventKind, *subjects: str | None, within: int | None = None) -> "Event":
        """A subject of None, as in a study without a target, is left out."""
        return cls(kind, tuple([one for one in subjects if one is not None]), within)


ANSWERED = Event.of("status", VALID)


class Window(NamedTuple):
    """Both days are inside."""

    start: date
    end: date

    @property
    def length(self) -> int:
        return (self.end - self.start).days + 1


class Version(NamedTuple):
    """Numbered from 1 in order of appearance: per engine, and per prompt within it."""

    engine: int = 1
    prompt: int = 1

    def __str__(self) -> str:
        return str(self.engine) if self.prompt == 1 else f"{self.engine}.{self.prompt}"


class Cell(NamedTuple):
    """One exact prompt on one engine in one measurement version."""

    prompt: str
    engine: str
    version: Version


class Selection(NamedTuple):
    """Runs that pass every field, failed ones included. None lets all through."""

    period: Window | None = None  # an undated run is in no period
    engines: tuple[str, ...] | None = None
    prompts: tuple[str, ...] | None = None
    versions: tuple[tuple[str, int], ...] | None = None  # of engines
    wording: int | None = None  # the prompt's version
    superseded: tuple[Cell, ...] = ()  # left out, for a later wording of their prompt
    branded: bool | None = None
    segments: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each name with its values
    repeats: tuple[str, ...] | None = None
    yes: tuple[Event, ...] = ()
    no: tuple[Event, ...] = ()
    known: tuple[Event, ...] = ()
    picked: str | None = None  # from `counting.pick`, for runs that no other field can describe

    def during(self, period: Window | None) -> "Selection":
        return self._replace(period=period)

    def on_engines(self, *engines: str) -> "Selection":
        return self._replace(engines=_among(engines, self.engines))

    def of_prompts(self, prompts: Iterable[str]) -> "Selection":
        return self._replace(prompts=_among(prompts, self.prompts))

    def of_cell(self, cell: Cell) -> "Selection":
        return self._replace(
            engines=(cell.engine,),
            prompts=(cell.prompt,),
            versions=((cell.engine, cell.version.engine),),
            wording=cell.version.prompt,
            superseded=(),
        )

    def in_segment(self, name: str, value: str) -> "Selection":
        return self._replace(segments=(*self.segments, (name, (value,))))

    def where(self, *events: Event) -> "Selection":
        return self._replace(yes=(*self.yes, *events))

    def where_not(self, *events: Event) -> "Selection":
        """Runs in which they are known not to happen."""
        return self._replace(no=(*self.no, *events))

    def where_known(self, *events: Event) -> "Selection":
        return self._replace(known=(*self.known, *events))


def _among(values: Iterable[str], allowed: tuple[str, ...] | None) -> tuple[str, ...]:
    return tuple(values if allowed is None else filter(allowed.__contains__, values))


class Basis(NamedTuple):
    """What a figure rests on, and so what a click on it opens.

    The denominator is the selected runs in which the event is known, and the numerator those in
    which it happens. Without an event, the figure is the number of selected runs.
    """

    selection: Selection
    event: Event | None = None

    def as_text(self) -> str:
        """What the page holds, and sends back on a click."""
        return json.dumps(self, default=str)

    @classmethod
    def from_text(cls, text: str) -> "Basis":
        import msgspec

        return msgspec.convert(json.loads(text), cls)
