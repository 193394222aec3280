"""Describing a run so that it can be found again, and finding it. In doubt, nothing is found."""

from dataclasses import replace
from datetime import date, datetime

from askagain.model.study import Anchor
from askagain.model.zones import on_the_clock
from askagain.workspace.decisions.content import (
    agrees_throughout,
    excerpt_of,
    is_distinctive,
    resembles,
    says_the_same,
)
from askagain.workspace.decisions.run_index import RunIndex, engine_in_file, time_from


def anchor_of(place: int, index: RunIndex) -> Anchor:
    run = index.runs[place]
    anchor = Anchor(
        content=index.content(place),
        excerpt=excerpt_of(run),
        prompt=(prompt := run.prompt_id or run.prompt),
        prompt_text="" if run.prompt_text == prompt else run.prompt_text,
        engine=engine_in_file(run),
        run=index.given_number(run),
        time=run.time.isoformat() if run.time else "",
        file=run.file,
        checksum=index.checksum(run.file),
        row=run.row,
    )
    alone = len(_same_words(anchor, run.time, index)) == 1
    return replace(anchor, twin=_twins(anchor, run.time, index).index(place), alone=alone)


def find(anchor: Anchor, index: RunIndex) -> int | None:
    try:
        when = time_from(anchor.time)
    except ValueError:
        return None
    found = _in_its_file(anchor, index)
    if found is None:
        found = _in_another_export(anchor, when, index)
    if found is None:
        found = _by_text_alone(anchor, when, index)
    return found


def _only(places: list[int]) -> int | None:
    return places[0] if len(places) == 1 else None


def _in_its_file(anchor: Anchor, index: RunIndex) -> int | None:
    """The same row of the same bytes is the same run, however it is now labelled or dated."""
    if not anchor.checksum or index.checksum(anchor.file) != anchor.checksum:
        return None
    row = index.on_row(anchor.file, anchor.row)
    same = [place for place in row if says_the_same(anchor.content, index.content(place))]
    if len(row) == 1:
        return row[0] if same or resembles(anchor.excerpt, index.runs[row[0]]) else None
    return _only([place for place in same if engine_in_file(index.runs[place]) == anchor.engine])


def _same_words(anchor: Anchor, when: date | None, index: RunIndex) -> list[int]:
    """The runs of its prompt, engine and day that say what it said."""
    day, runs = index.day(when), index.runs
    asked = set(index.asking(anchor.prompt, day))
    if wording := anchor.prompt_text:  # another export may know the prompt by its wording alone
        worded = index.asking(wording, day)
        is_gone = anchor.prompt not in index.prompts
        asked.update(p for p in worded if is_gone or runs[p].prompt.startswith(wording))
    engine = index.settings.engine_names.get(anchor.engine, anchor.engine)
    return [
        place
        for place in sorted(asked)
        if (runs[place].engine == engine or engine_in_file(runs[place]) == anchor.engine)
        and says_the_same(anchor.content, index.content(place))
    ]


def _twins(anchor: Anchor, when: date | None, index: RunIndex) -> list[int]:
    """The runs that differ from the anchor's only in their number or order."""
    runs, zone = index.runs, index.settings.timezone

    def second(time: date | None) -> date | None:
        local = on_the_clock(time, zone)
        return local.replace(microsecond=0) if isinstance(local, datetime) else local

    same = [
        place
        for place in _same_words(anchor, when, index)
        if agrees_throughout(anchor.content, index.content(place))
    ]
    own = [place for place in same if engine_in_file(runs[place]) == anchor.engine]
    # Accept another label of the same engine only if the answer had no duplicate.
    same = own or (same if anchor.alone else [])
    exact = [place for place in same if second(runs[place].time) == second(when)]
    if exact or not anchor.alone:
        return exact
    # One export may give the day where the other gives the time. The same text is the same run.
    if "answer" not in anchor.content:
        is_timed = isinstance(when, datetime)
        same = [place for place in same if isinstance(runs[place].time, datetime) != is_timed]
    return same if len(same) == 1 else []


def _may_be_a_copy(anchor: Anchor, place: int, index: RunIndex) -> bool:
    """Without a date, the same list in another file could as well be another week's."""
    run = index.runs[place]
    if anchor.time or run.file == anchor.file:
        return True
    if index.is_kept_apart(run.file) or index.is_kept_apart(anchor.file):
        return False
    held = index.checksum(anchor.file), index.checksum(run.file)
    return "answer" in anchor.content or anchor.checksum in filter(None, held)


def _in_another_export(anchor: Anchor, when: date | None, index: RunIndex) -> int | None:
    twins = _twins(anchor, when, index)
    numbers = [index.given_number(index.runs[place]) for place in twins]
    numbered = [place for place, number in zip(twins, numbers, strict=True) if number == anchor.run]
    found = _only(numbered) if anchor.run and not index.is_kept_apart(anchor.file) else None
    if found is None and 0 <= anchor.twin < len(twins):
        number = numbers[anchor.twin]
        found = twins[anchor.twin] if not anchor.run or number in ("", anchor.run) else None
    return found if found is not None and _may_be_a_copy(anchor, found, index) else None


def _by_text_alone(anchor: Anchor, when: date | None, index: RunIndex) -> int | None:
    """Finds an answer with no duplicate on its day, in an export with other numbers or labels."""
    if not anchor.alone or "answer" not in anchor.content:
        return None
    runs, day, is_long = index.runs, index.day(when), is_distinctive(anchor.excerpt)
    places = _same_words(anchor, when, index) if is_long else _twins(anchor, when, index)
    if not places and is_long and anchor.engine not in index.engines:
        places = index.asking(anchor.prompt, day)
    elif not places and is_long and anchor.prompt not in index.prompts:
        places = [p for p in index.on_day(day) if engine_in_file(runs[p]) == anchor.engine]
    text = anchor.content["answer"]
    found = _only([place for place in places if index.content(place).get("answer") == text])
    if found is None or not _may_be_a_copy(anchor, found, index):
        return None
    # Two different times of day are two runs, even with one text.
    times = when, runs[found].time
    are_timed = all(isinstance(time, datetime) for time in times)
    minutes = {str(on_the_clock(time, index.settings.timezone))[:16] for time in times}
    return None if are_timed and len(minutes) > 1 else found
