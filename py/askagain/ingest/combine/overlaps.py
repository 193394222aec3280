"""Runs that two files seem to share, though their keys differ."""

from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import date, datetime

from askagain.ingest.part import Part
from askagain.model.run import VALID, Run

# Chance repeats a short list now and then, but not this many, nor nearly all of a day's.
_LEAST_RUNS, _LEAST_SHARE = 6, 0.9
_Slot = tuple[str, str, date | None]


def day_of(run: Run) -> date | None:
    return run.time.date() if isinstance(run.time, datetime) else run.time


def doubt_overlaps(parts: Sequence[Part], runs: Sequence[Run]) -> None:
    """`runs` are those that count. A cumulative export with new run numbers would count twice."""
    asking = {p.ledger.name: p for p in parts if len(p.runs) >= _LEAST_RUNS and p.repeats == "ask"}
    slots: dict[_Slot, dict[str, list[Run]]] = {}
    for run in runs if len(asking) > 1 else ():
        if run.file in asking and run.status == VALID:
            files = slots.setdefault((run.prompt, run.engine, day_of(run)), {})
            files.setdefault(run.file, []).append(run)
    compared: Counter[tuple[str, str]] = Counter()
    same: dict[tuple[str, str], Counter[Hashable]] = {}
    for (first, earlier), *others in (files.items() for files in slots.values()):
        for name, own in others:
            compared[name, first] += min(len(own), len(earlier))
            shared = Counter(map(_content, own)) & Counter(map(_content, earlier))
            same.setdefault((name, first), Counter()).update(shared)
    for (name, first), shared in same.items():
        if len(shared) > 1 and shared.total() >= max(
            _LEAST_RUNS, _LEAST_SHARE * compared[name, first]
        ):
            ledger = asking[name].ledger
            ledger.warn(
                "overlap",
                f"{shared.total():,} runs here say the same as runs of that prompt, engine and day "
                f"in {first}. Their numbers or times differ, so they count twice.",
                "If they are the same runs, take them out of one of the files. If not, set this "
                "file's repeated_keys to separate.",
                page_remedy="If they are the same runs, take them out of one of the files.",
                actions=[ledger.action("They are separate runs", repeated_keys="separate")],
                doubt=True,
            )


def _content(run: Run) -> Hashable:
    return run.answer or (frozenset(run.listed or ()), frozenset(run.citations or ()))
