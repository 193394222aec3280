"""Findings that describe the result of the search for shifts."""

from collections.abc import Iterator, Sequence
from typing import Any

from askagain.analysis.shifts import Shift
from askagain.metrics.shifts import Split
from askagain.model.grouping import grouped_by
from askagain.model.result import Finding
from askagain.model.wording import whole


def shift_findings(shifts: Sequence[Shift]) -> list[Finding]:
    """Engines with a shift first. Engines with the same result share one finding."""
    alike = grouped_by(sorted(shifts, key=lambda one: not one.moved), _grouping_key)
    return [shift_finding(*some) for some in alike.values()]


def _grouping_key(shift: Shift) -> object:
    search = shift.search
    if shift.leaves_out_runs or not shift.engine:
        return shift
    if _case(shift) == "one_week":
        return "one_week"
    return (shift.days(), search.reach.weeks) if _case(shift) == "none" and search.reach else shift


def _case(shift: Shift) -> str:
    verdict = shift.search.verdict
    if shift.moved:
        return f"{verdict}_{shift.direction}"
    if verdict == "untested":
        return "one_week" if len(shift.search.filled) < 2 else "few_prompts"
    return verdict


def _values(shift: Shift) -> dict[str, Any]:
    split, odd = shift.search.split, shift.search.odd_week
    return {
        "target": shift.event.subjects[0],
        "engine": shift.engine,
        "verdict": shift.search.verdict,
        "since": shift.since,
        "points": max(1, whole(split.change)) if split else None,
        "odd_week": None if odd is None else shift.weeks[odd].start,
    }


def shift_label(shift: Shift) -> Finding:
    """A few words, for a table or to stand under a figure."""
    dip = shift.search.earlier
    turned = "_turned" if shift.lasts and dip and (dip.change > 0) != shift.rose else ""
    return Finding(f"shift.{_case(shift)}{turned}", _values(shift), shift.basis, audience="client")


def shift_finding(shift: Shift, *alike: Shift) -> Finding:
    """Its kind is “shift.<outcome>.<case>”."""
    every, split = (shift, *alike), shift.search.split
    values = _values(shift) | {"engines": [one.engine for one in every if one.engine]}
    more: list[Finding] = []
    if split and shift.moved:
        ends = sorted(min(1.0, abs(end)) for end in (split.low, split.high))
        values |= {"least": ends[0], "most": ends[1]}
        more += _evidence(shift, split)
    elif shift.search.verdict == "none":
        more.append(_could_see(every))
    if shift.follows_version:
        more.append(Finding("shift.follows_version", {"day": shift.days().start}))
    if shift.reworded:
        more.append(Finding("shift.reworded", {"prompts": shift.reworded}))
    kind, basis = f"shift.{shift.outcome}.{_case(shift)}", None if alike else shift.basis
    return Finding(kind, values, basis, more=tuple(more), audience="client")


def _evidence(shift: Shift, split: Split) -> Iterator[Finding]:
    yield Finding("shift.sides", {"split": split, "engine": shift.engine})
    if shift.search.verdict == "new":
        yield Finding("shift.not_repeated")
    if dip := shift.search.earlier:
        kind = "shift.had_risen" if dip.change > 0 else "shift.had_fallen"
        yield Finding(kind, {"split": dip, "day": shift.weeks[dip.week].start})
    if split.start:
        # No size is given, since the first split's change includes the later weeks too.
        yield Finding("shift.follows_shift", {"day": shift.weeks[split.start].start})


def _could_see(shifts: Sequence[Shift]) -> Finding:
    reaches = sorted(one.search.reach for one in shifts if one.search.reach)
    if not reaches:
        return Finding("shift.sees_nothing")
    least, most = whole(reaches[0].size), whole(reaches[-1].size)
    weeks = reaches[0].weeks
    kind = "shift.could_see" + "_by_engine" * (least < most) + "_week" * (weeks == 1)
    return Finding(kind, {"least": least, "points": most, "weeks": weeks})
