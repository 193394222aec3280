"""Breaks in a series that come from how it was exported, and would read as real changes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from askagain.dataset.cells import Cell, Dataset, Entry
from askagain.model.problem import Action, Problem
from askagain.model.run import VALID
from askagain.model.wording import listing, long_date

# Chance leaves a day bare less than once in 20,000 where this many runs should cite something.
_LEAST_EXPECTED = 10


def breaks(data: Dataset) -> Iterator[Problem]:
    yield from _respelt_engines(data.engines)
    series: dict[tuple[str, int], list[Cell]] = {}
    for cell in data.cells if len(data.days) > 1 else ():
        series.setdefault((cell.engine, cell.version.engine), []).append(cell)
    for (engine, _), cells in series.items():
        yield from _uncited_days(engine, cells)


def _respelt_engines(engines: Sequence[str]) -> Iterator[Problem]:
    """Stricter than `similar_engine_labels`, whose groups may differ on purpose."""
    first: dict[str, str] = {}
    for engine in engines:
        kept = first.setdefault(re.sub(r"[\s_-]+", "", engine.casefold()), engine)
        if kept != engine:
            yield Problem(
                f"“{engine}” and “{kept}” count as two engines, though they are written alike.",
                "If they are one, say so under engine_names in the study. If not, rename one.",
                severity="warning",
                code="twin_engines",
                page_remedy="If they are not one, give them names that differ by more than this.",
                actions=(Action(f"Count as {kept}", {"engine_names": {engine: kept}}),),
                doubt=True,
            )


def _captured(cell: Cell) -> list[Entry]:
    return [
        entry
        for entry in cell.entries
        if entry.day and entry.coded.citations is not None and entry.coded.run.status == VALID
    ]


def _uncited_days(engine: str, cells: Sequence[Cell]) -> Iterator[Problem]:
    """Days on which nothing is cited, for prompts whose answers cite something on other days."""
    citing_days = {entry.day for cell in cells for entry in cell.entries if entry.coded.citations}
    if not citing_days or all(e.day in citing_days for cell in cells for e in cell.entries):
        return
    expected: dict[date | None, float] = defaultdict(float)
    bare: list[Entry] = []
    for entries in map(_captured, cells):
        usual = [bool(entry.coded.citations) for entry in entries if entry.day in citing_days]
        share = sum(usual) / max(len(usual), 1)
        for entry in entries:
            if entry.day not in citing_days:
                expected[entry.day] += share
                bare.append(entry)
    days = sorted(day for day, runs in expected.items() if day and runs >= _LEAST_EXPECTED)
    if not days:
        return
    bare = [entry for entry in bare if entry.day in days]
    first = min((entry.coded.run for entry in bare), key=lambda run: (run.file, run.row))
    yield Problem(
        f"None of the {len(bare):,} answers{f' on {engine}' if engine else ''} dated "
        f"{listing(list(map(long_date, days)), 3)} cites anything, though the same prompts' "
        "answers do on other days. They count as citing nothing, which lowers citation rates.",
        "If their citations were not collected, move those runs to a file without that column. "
        "If the engine stopped searching, add that to the version log.",
        first.file or None,
        first.row or None,
        severity="warning",
        code="uncited_day",
        actions=(Action("Open the version log", screen="setup/version-log"),),
        doubt=True,
    )
