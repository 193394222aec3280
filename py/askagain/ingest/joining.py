"""Join rows of brands, rows of citations and batch requests to the runs that they belong to."""

import re
from collections.abc import Callable, Hashable, Sequence
from datetime import UTC, date, datetime

from askagain.ingest.ledger import quoted
from askagain.ingest.part import Part
from askagain.model.run import VALID, Run
from askagain.model.study import Prompt

_Place = tuple[Part, int]


def join_requests(parts: Sequence[Part], roster: Sequence[Prompt]) -> None:
    """Give batch results their prompts, through the request file or the roster."""
    requests = _requests(parts)
    ids = {prompt.id for prompt in roster}
    by_text = {prompt.text: prompt.id for prompt in roster if prompt.text}
    for part in parts:
        for place, custom_id in enumerate(part.custom_ids):
            run = part.runs[place]
            request = requests.get(custom_id)
            if run.prompt:
                continue
            if request:
                prompt = by_text.get(request.prompt, request.prompt)
                run = run._replace(
                    prompt=prompt,
                    engine=request.engine or run.engine,
                    run=request.run or run.run,
                    prompt_text=request.prompt_text,
                )
            elif prompt_id := _id_within(custom_id, ids):
                run = run._replace(prompt=prompt_id)
            else:
                part.ledger.guess("prompt", "Prompt of every run", "")
                raise part.ledger.error(
                    "no_prompt",
                    f"No prompt was found for the custom_id {quoted(custom_id)}.",
                    "Open the batch's request file too, or a roster with these ids.",
                    run.row,
                )
            part.runs[place] = run


def _requests(parts: Sequence[Part]) -> dict[str, Run]:
    requests: dict[str, Run] = {}
    for part in parts:
        for custom_id, request in part.requests.items():
            if requests.setdefault(custom_id, request).prompt != request.prompt:
                raise part.ledger.error(
                    "repeated_key",
                    f"The custom_id {quoted(custom_id)} has another prompt in an earlier file.",
                    "Open each batch on its own, or give every request its own custom_id.",
                )
    return requests


def _id_within(custom_id: str, ids: set[str]) -> str | None:
    """The longest id that is the whole custom_id or whole pieces of it, as p1 is of w3-p1-r2."""
    marks = [found.start() for found in re.finditer(r"[\W_]", custom_id[:200])][:20]
    for start in (0, *(mark + 1 for mark in marks)):
        for end in (len(custom_id), *reversed(marks)):
            if end > start and custom_id[start:end] in ids:
                return custom_id[start:end]
    return None


def join_side_tables(parts: Sequence[Part], roster: Sequence[Prompt]) -> None:
    """Move what side tables list into other files' runs. One with no such runs stands alone."""
    hosts = [part for part in parts if part.runs and not part.adds]
    for adds in ("listed", "citations"):
        sides = [part for part in parts if part.adds == adds and part.runs]
        joined = [_join(side, hosts, roster) for side in sides]
        for side, matched in zip(sides, joined, strict=True):
            _fill_unlisted(adds, matched, hosts)
            if side.runs:
                _warn_alone(side)
        hosts += [side for side in sides if side.runs]


def _day(when: date | None) -> date | None:
    return when.date() if isinstance(when, datetime) else when


def _same_time(one: date | None, other: date | None) -> bool:
    if isinstance(one, datetime) and isinstance(other, datetime):
        return one.replace(tzinfo=UTC, microsecond=0) == other.replace(tzinfo=UTC, microsecond=0)
    return one is None or other is None or _day(one) == _day(other)


def _matches(side: Part, host: Part, roster: Sequence[Prompt]) -> dict[int, list[int]]:
    """For each of the side table's runs, the host's runs that fit every key that both have."""
    shared = side.keys & host.keys
    by_id = all("response_id" in run.details for run in side.runs)
    if not shared - {"time", "engine"} and not by_id:
        return {}
    ids = {run.prompt_text: run.prompt for run in host.runs if run.prompt_text}
    ids |= {prompt.text: prompt.id for prompt in roster if prompt.text}
    # A side table's run_id may be what the host keeps as a response id or a batch.
    labels: list[Callable[[Run], str]] = [lambda run: run.run if "run" in shared else ""]
    if "run" in side.keys:
        labels += [lambda r: r.details.get("response_id", ""), lambda r: r.details.get("batch", "")]
    own_label = (lambda run: run.details["response_id"]) if by_id else None

    def key(run: Run, label: str) -> Hashable:
        prompt = ids.get(run.prompt, run.prompt) if "prompt" in shared else ""
        return prompt, run.engine.casefold() if "engine" in shared else "", label

    attempts = [
        (label, labels[0] if n == 0 else lambda run: run.run) for n, label in enumerate(labels)
    ]
    if own_label:
        attempts.insert(0, (lambda run: run.details.get("response_id", ""), own_label))
    for host_label, side_label in attempts:
        index: dict[Hashable, list[int]] = {}
        dated = "time" in shared
        for place, run in enumerate(host.runs):
            day = _day(run.time) if dated else None
            index.setdefault((key(run, host_label(run)), day), []).append(place)
        found = {}
        for number, run in enumerate(side.runs):
            places = index.get((key(run, side_label(run)), _day(run.time) if dated else None), [])
            if fitting := [p for p in places if _same_time(run.time, host.runs[p].time)]:
                found[number] = fitting
        if found:
            return found
    return {}


def _join(side: Part, hosts: Sequence[Part], roster: Sequence[Prompt]) -> list[_Place]:
    targets: dict[int, list[_Place]] = {}
    for host in hosts:
        for number, places in _matches(side, host, roster).items():
            targets.setdefault(number, []).extend((host, place) for place in places)
    complete = all(side.keys >= host.keys for host in hosts)
    if not hosts or (not targets and side.adds == "listed"):
        return []
    if not targets:
        first = side.runs[0]
        raise side.ledger.error(
            "unmatched",
            "None of these citations belongs to a run in the other files. The first is for run "
            f"{quoted(first.run)}, prompt {quoted(first.prompt)}, engine {quoted(first.engine)}.",
            "Use the same prompt ids, engine names, run numbers and dates in both files.",
            first.row,
        )
    alone = []
    for number, run in enumerate(side.runs):
        if number in targets:
            _hand_over(side, run, targets[number])
        elif complete and side.adds == "listed":
            alone.append(run)
        else:
            side.withdraw(run, "no matching run")
            message = "No run in the other files has this row's prompt, engine, run and date."
            side.ledger.warn(
                "unmatched", message, "Check its keys, or open that run's file.", run.row
            )
    side.runs = alone
    return [place for places in targets.values() for place in places]


def _hand_over(side: Part, run: Run, places: Sequence[_Place]) -> None:
    fitting = [host.runs[place] for host, place in places]
    first = fitting[0]
    other = next((r for r in fitting if not r.run or r.key != first.key), first)
    if len(fitting) > 1 and (
        other is not first or (fitting[1].file == first.file and not first.run)
    ):
        other = fitting[1] if other is first else other
        side.ledger.guess("day", "Day of every run", "")
        raise side.ledger.error(
            "ambiguous_join",
            f"This row fits more than one run: row {first.row} of {first.file}, "
            f"and row {other.row} of {other.file}.",
            "Add the run or date column that tells them apart, or set this file's day.",
            run.row,
        )
    taken = False
    for host, place in places:
        held = host.runs[place]
        updated = _with_citations(_with_brands(held, run, side), run, side)
        taken |= updated is not held
        host.runs[place] = updated
    if not taken:
        side.withdraw(run, "already given for this run")


def _with_brands(held: Run, run: Run, side: Part) -> Run:
    if run.listed is None or held.listed is None:
        return held if run.listed is None else held._replace(listed=run.listed)
    ours, theirs = (
        {e.name.casefold() for e in r.listed or () if not e.absence} for r in (held, run)
    )
    if ours != theirs:
        _warn_differs(side, run, held, "brands")
    elif any(e.position is not None or e.absence or e.recommended for e in run.listed):
        return held._replace(listed=run.listed)
    return held


def _with_citations(held: Run, run: Run, side: Part) -> Run:
    if run.citations is not None and not held.citations:
        return held._replace(citations=run.citations, titles=run.titles)
    if run.citations and set(run.citations) != set(held.citations or ()):
        _warn_differs(side, run, held, "citations")
    return held


def _warn_differs(side: Part, run: Run, held: Run, what: str) -> None:
    side.ledger.warn(
        "side_table_differs",
        f"Row {held.row} of {held.file} gives other {what} for this run, and those were kept.",
        f"To use this table instead, turn off that file's {what} column.",
        run.row,
    )


def _fill_unlisted(adds: str, matched: Sequence[_Place], hosts: Sequence[Part]) -> None:
    """A valid run that a side table leaves out had none, if it covers that engine and time."""
    runs = [host.runs[place] for host, place in matched]
    engines, files = {run.engine for run in runs}, {run.file for run in runs}
    days = {_day(run.time) for run in runs}
    for host in hosts:
        for place, run in enumerate(host.runs if runs else ()):
            covered = run.engine in engines and (run.file in files or _day(run.time) in days)
            if covered and run.status == VALID and getattr(run, adds) is None:
                empty = run._replace(listed=()) if adds == "listed" else run._replace(citations=())
                host.runs[place] = empty


def _warn_alone(side: Part) -> None:
    if side.rows_of and all(getattr(run, side.adds or "") for run in side.runs):
        nothing = "named no brand" if side.adds == "listed" else "cited nothing"
        side.ledger.warn(
            "no_empty_runs",
            f"Runs that {nothing}, and failed runs, have no row here, so rates may be too high.",
            "If there were such runs, add a row for each, or open the file of runs too.",
        )
