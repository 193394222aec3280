"""Measurement versions: where the way of measuring changed, as declared or as the data shows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from askagain.model.grouping import places_of
from askagain.model.run import VALID, Run
from askagain.model.selection import Version
from askagain.model.study import VersionEntry, VersionKind

# A log entry explains a detected change that first shows up to this much later.
DECLARATION_REACH = timedelta(days=7)

# A value that returns after longer than this was rolled back; sooner, two values alternate.
_LONGEST_ALTERNATION = timedelta(days=7)

ENGINE_TRAITS: dict[str, VersionKind] = {
    "surface": "engine",
    "search_mode": "engine",
    "parser_version": "parser",
    "codebook_version": "aliases",
    "roster_version": "roster",
}


@dataclass(frozen=True)
class Boundary:
    """The first day of a new version. None as engine or prompt means all of them."""

    day: date | None
    kind: VersionKind
    description: str
    engine: str | None
    prompt: str | None
    declared: bool
    detected: bool

    def touches(self, prompt: str | None, engine: str | None) -> bool:
        """Whether this boundary cuts that prompt on that engine; None asks about any."""
        return (prompt is None or self.prompt in (None, prompt)) and (
            engine is None or self.engine in (None, engine)
        )


def find_versions(
    runs: Sequence[Run], days: Sequence[date | None], log: Sequence[VersionEntry]
) -> tuple[list[Version], tuple[Boundary, ...]]:
    """Version each run. `runs` are in time order, and `days` are theirs."""
    detected: list[Boundary] = []
    engine_numbers = [1] * len(runs)
    for engine, indices in places_of(run.engine for run in runs).items():
        traits = _detect(runs, days, indices, _engine_traits(runs, indices), engine, None, detected)
        cuts = [e.day for e in log if e.prompt is None and e.engine in (None, engine)]
        _number(engine_numbers, indices, traits, days, cuts)
    prompt_numbers = [1] * len(runs)
    for prompt, indices in places_of(run.prompt for run in runs).items():
        earlier = {entry.earlier_text for entry in log if entry.prompt == prompt} - {""}
        wording = _wording((runs[at] for at in reversed(indices)), earlier)
        traits = _detect(runs, days, indices, [wording], None, prompt, detected)
        # A logged rewording cuts nothing by itself: each run's own wording decides.
        entries = [entry for entry in log if entry.prompt == prompt and not entry.earlier_text]
        if not entries:
            _number(prompt_numbers, indices, traits, days, [])
            continue
        for engine, places in places_of(runs[index].engine for index in indices).items():
            cuts = [entry.day for entry in entries if entry.engine in (None, engine)]
            own_traits = [[values[place] for place in places] for values in traits]
            _number(prompt_numbers, [indices[place] for place in places], own_traits, days, cuts)
    pairs = list(zip(engine_numbers, prompt_numbers, strict=True))
    shared = {pair: Version(*pair) for pair in set(pairs)}
    return [shared[pair] for pair in pairs], _merged(detected, log)


_Trait = tuple[str, VersionKind, Callable[[Run], str]]


def kinds_of_change(a: Run, b: Run) -> set[VersionKind]:
    """How the measuring of two runs differs, as far as both of them say."""
    pairs: list[tuple[VersionKind, str | None, str | None]] = [
        ("model", a.model, b.model),
        ("roster", a.prompt_text, b.prompt_text),
        *((kind, a.details.get(name), b.details.get(name)) for name, kind in ENGINE_TRAITS.items()),
    ]
    return {kind for kind, ours, theirs in pairs if ours and theirs and ours != theirs}


def _engine_traits(runs: Sequence[Run], indices: list[int]) -> list[_Trait]:
    def detail(name: str) -> Callable[[Run], str]:
        def value(run: Run) -> str:
            # As a condition, it makes cells of its own and no versions.
            own = run.details.get(name, "")
            return "" if run.condition and own.casefold() in run.condition.casefold() else own

        return value

    present = set[str]().union(*(runs[index].details for index in indices))
    traits: list[_Trait] = [("model", "model", lambda run: run.model)]
    return traits + [
        (name.replace("_", " "), kind, detail(name))
        for name, kind in ENGINE_TRAITS.items()
        if name in present
    ]


def _detect(
    runs: Sequence[Run],
    days: Sequence[date | None],
    indices: list[int],
    traits: list[_Trait],
    engine: str | None,
    prompt: str | None,
    found: list[Boundary],
) -> list[list[str]]:
    """Each run's value of every trait that varies. Adds a boundary where a value takes over."""
    varying = []
    for name, kind, value_of in traits:
        # A failed run often carries a blank or a placeholder, which starts no version.
        values = [value_of(runs[i]) if runs[i].status == VALID else "" for i in indices]
        distinct = [value for value in dict.fromkeys(values) if value]
        if len(distinct) < 2:
            continue
        known, current = set(distinct), distinct[0]
        last_seen: dict[str, date | None] = {}
        for place, index in enumerate(indices):
            value = value_of(runs[index])
            if value in known:
                if value != current and _starts_version(value, days[index], last_seen):
                    change = f"{name.capitalize()} changed from “{current}” to “{value}”"
                    found.append(Boundary(days[index], kind, change, engine, prompt, False, True))
                current, last_seen[value] = value, days[index]
            values[place] = current
        varying.append(values)
    return varying


def _starts_version(value: str, day: date | None, last_seen: dict[str, date | None]) -> bool:
    if value not in last_seen:
        return True
    before = last_seen[value]
    return day is not None and before is not None and day - before > _LONGEST_ALTERNATION


def _number(
    numbers: list[int],
    indices: list[int],
    traits: list[list[str]],
    days: Sequence[date | None],
    cuts: list[date],
) -> None:
    parts: list[Sequence[object]] = list(traits)
    if cuts:
        own_days = [days[index] for index in indices]
        epochs = {day: sum(cut <= day for cut in cuts) if day else -1 for day in set(own_days)}
        parts.append([epochs[day] for day in own_days])
    if parts:
        known: dict[tuple[object, ...], int] = {}
        for index, key in zip(indices, zip(*parts, strict=True), strict=True):
            numbers[index] = known.setdefault(key, len(known) + 1)


def _wording(latest_first: Iterable[Run], earlier: set[str]) -> _Trait:
    """A run without wording has the present one, since older runs were given the `earlier`."""
    own = (run.prompt_text for run in latest_first if run.prompt_text not in {"", *earlier})
    present = next(own, "that of the roster") if earlier else ""
    return "wording", "roster", lambda run: run.prompt_text or present


def _declares(entry: VersionEntry, found: Boundary) -> bool:
    reach = timedelta.max if entry.earlier_text else DECLARATION_REACH
    return (
        found.day is not None
        and entry.kind == found.kind
        and timedelta() <= found.day - entry.day <= reach
        and entry.prompt in (None, found.prompt)
        and entry.engine in (None, found.engine)
    )


def _merged(detected: list[Boundary], log: Sequence[VersionEntry]) -> tuple[Boundary, ...]:
    boundaries = [found for found in detected if not any(_declares(e, found) for e in log)]
    for entry in log:
        shown = [found for found in detected if _declares(entry, found)]
        if entry.earlier_text and not shown:
            continue  # no run has the new wording yet
        day = shown[0].day if entry.earlier_text else entry.day
        seen = "; ".join(found.description for found in shown)
        description = entry.note or seen or f"Declared change: {entry.kind}"
        boundaries.append(
            Boundary(day, entry.kind, description, entry.engine, entry.prompt, True, bool(shown))
        )
    return tuple(
        sorted(boundaries, key=lambda b: (b.day or date.max, b.engine or "", b.prompt or ""))
    )
