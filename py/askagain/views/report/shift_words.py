"""A lasting shift in words that can go to a client: answers, whole percents, and no cause."""

import math
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

from askagain.metrics.shifts import MIN_PROMPTS, Reach, Split
from askagain.model.wording import counted, day_span, listing, short_date

if TYPE_CHECKING:
    from askagain.views.report.shifts import Shift


def whole(share: float) -> int:
    return math.floor(round(abs(share) * 100, 8) + 0.5)


def whole_points(change: float) -> str:
    return counted(max(1, whole(change)), "point")


def shift_label(shift: "Shift") -> str:
    """A few words, for a table or to stand under a figure."""
    if not (shift.split and shift.since):
        return "Too few weeks to compare" if len(shift.history.filled) < 2 else "Too few prompts"
    if shift.odd_week:
        return "One unusual week, no lasting change"
    if not shift.claimed:
        return "No lasting change found"
    size = f"{'Up' if shift.split.change > 0 else 'Down'} {whole_points(shift.split.change)}"
    turn = ""
    if shift.earlier and shift.earlier.change * shift.split.change < 0:
        turn = f", after a {'rise' if shift.earlier.change > 0 else 'fall'}"
    if shift.verdict == "new":
        return f"{size} in the week of {short_date(shift.since)}{turn}: new, not yet repeated"
    return f"{size} since about {short_date(shift.since)}{turn}"


def shift_sentence(shift: "Shift") -> str:
    history, split = shift.history, shift.split
    if split is None:
        words = _untested(shift)
    elif shift.odd_week:
        words = _passing(shift, shift.odd_week)
    elif shift.claimed:
        words = _claim(shift, split)
    else:
        words = _no_claim(shift)
    if history.follows_version:
        words += (
            f" Answers before {short_date(history.days().start)} were measured in another way, "
            "and are not compared."
        )
    if history.later_version:
        words += (
            f" Answers from {short_date(history.later_version)} on were measured in another way, "
            "and are not compared."
        )
    if history.reworded:
        words += f" Earlier versions of {counted(history.reworded, 'prompt')} are not compared."
    return f"On {shift.engine}, {words}" if shift.engine else _capitalised(words, shift)


def _capitalised(words: str, shift: "Shift") -> str:
    return words if words.startswith(shift.target) else words[0].upper() + words[1:]


def _subject(shift: "Shift") -> tuple[str, str]:
    if shift.outcome == "mention":
        return shift.target, "named"
    return f"{shift.target}'s own site", "cited"


def _how_often(shift: "Shift") -> str:
    return "how often {} is {}".format(*_subject(shift))


def _untested(shift: "Shift") -> str:
    if len(shift.history.filled) < 2:
        return f"one week of answers cannot show a change in {_how_often(shift)}."
    return (
        f"too few prompts were repeated to show a change in {_how_often(shift)}: it takes "
        f"{MIN_PROMPTS} that were asked in more than one week."
    )


def _claim(shift: "Shift", split: Split) -> str:
    history, (who, verb) = shift.history, _subject(shift)
    more, up = ("more", "up") if split.change > 0 else ("less", "down")
    least, most = sorted(whole(min(1.0, abs(end))) for end in (split.low, split.high))
    before, after = history.days(split.start, split.week), history.days(split.week)
    since = short_date(history.weeks[split.week])
    if shift.verdict == "new":
        opening = f"{who} was {verb} {more} often in the week of {since}"
    else:
        opening = f"{who} has been {verb} {more} often since about {since}"
    words = (
        f"{opening}: {up} about {whole_points(split.change)} (likely {least} to {most}). On the "
        f"same {split.prompts:,} prompts it went from {whole(split.before)}% "
        f"({split.runs_before:,} answers, {day_span(*before)}) to {whole(split.after)}% "
        f"({split.runs_after:,} answers, {day_span(*after)})."
    )
    if shift.verdict == "new":
        words += " It is new, and not yet repeated."
    if dip := shift.earlier:
        words += (
            f" The earlier weeks were not level: it had {'risen' if dip.change > 0 else 'fallen'} "
            f"from {whole(dip.before)}% to {whole(dip.after)}% at about "
            f"{short_date(history.weeks[dip.week])}."
        )
    if split.start:
        # No size is given: the first split's change takes in the later weeks too.
        earlier = short_date(history.weeks[split.start])
        words += f" It follows an earlier shift at about {earlier}."
    return words


def _passing(shift: "Shift", week: date) -> str:
    return (
        f"the week of {short_date(week)} stands out in {_how_often(shift)}. Without that week "
        f"there is much less of a difference, {day_span(*shift.history.days())}, so it is not "
        "counted as a lasting change."
    )


def _no_claim(shift: "Shift") -> str:
    words = _none_found(shift)
    if shift.reach is None:
        return f"{words} These prompts and answers are too few to show even a large one."
    return f"{words} {_could_see(_size(shift.reach), shift.reach)}"


def quiet_sentence(shifts: Sequence["Shift"]) -> str:
    """For several engines without a claim, which were searched over the same days."""
    reaches = {shift.engine or "the unnamed engine": shift.reach for shift in shifts if shift.reach}
    first, sizes = next(iter(reaches.values())), sorted(reaches.values())
    size = _size(sizes[-1])
    if size != _size(sizes[0]):
        size = f"{round(sizes[0].size * 100)} to {size}, depending on the engine,"
    return f"On {listing(list(reaches), 8)}, {_none_found(shifts[0])} {_could_see(size, first)}"


def _none_found(shift: "Shift") -> str:
    return f"no lasting change was found in {_how_often(shift)}, {day_span(*shift.history.days())}."


def _size(reach: Reach) -> str:
    return counted(round(reach.size * 100), "point")


def _could_see(size: str, reach: Reach) -> str:
    held = "in the last week" if reach.weeks == 1 else f"over the last {reach.weeks} weeks"
    return f"A shift of {size} {held} would probably have shown; a smaller one could be missed."
