"""Join rows of brands and rows of citations to the runs that they belong to."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from askagain.ingest.combine.merging import REPEAT_CHOICES, may_be_one
from askagain.ingest.files.grid import text_of
from askagain.ingest.ledger import quoted
from askagain.ingest.part import Part
from askagain.model.grouping import places_of
from askagain.model.problem import Action
from askagain.model.run import VALID, Run
from askagain.model.study import Prompt
from askagain.model.zones import day_in, on_the_clock

_Place = tuple[Part, int]
_MOST_COPIES = 200


def join_side_tables(parts: Sequence[Part], roster: Sequence[Prompt], zone: str) -> None:
    """Merge side tables' brands and citations into other files' runs, or keep them as runs."""
    hosts = [part for part in parts if part.runs and not part.adds]
    for adds in ("listed", "citations"):
        sides = [part for part in parts if part.adds == adds and part.runs]
        joined = [_join(side, hosts, roster, zone) for side in sides]
        for side, matched in zip(sides, joined, strict=True):
            _fill_unlisted(adds, matched, hosts, zone)
            if side.runs:
                _warn_alone(side)
        hosts += [side for side in sides if side.runs]


def _same_time(one: date | None, other: date | None, zone: str) -> bool:
    if one is None or other is None or one == other:
        return True
    one, other = on_the_clock(one, zone), on_the_clock(other, zone)
    if isinstance(one, datetime) and isinstance(other, datetime):
        return one.replace(microsecond=0) == other.replace(microsecond=0)
    return day_in(one, zone) == day_in(other, zone)


class _Pairing(NamedTuple):
    """A candidate join key: a label for each run of the side table, and of the host file."""

    side: Sequence[str]
    host: Sequence[str]
    by_id: bool = False  # an id needs no run number beside it
    shifted: bool = False


def _ids(part: Part, details: Sequence[str]) -> Iterator[list[str]]:
    for name in details:
        if any(name in run.details for run in part.runs[:100]):
            yield [run.details.get(name, "") for run in part.runs]
    if not part.ids:
        return
    for cells in part.ids.columns.values():
        by_row = dict(zip(part.ids.rows, cells, strict=True))
        if len(by_row) == len(cells):
            yield [text_of(by_row.get(run.row)) for run in part.runs]


def _pairings(side: Part, host: Part) -> Iterator[_Pairing]:
    """The candidate join keys, likeliest first."""
    ours, theirs = ([run.run for run in part.runs] for part in (side, host))
    numbered = "run" in side.keys & host.keys
    for ids in _ids(side, ("response_id",)):
        for others in (*_ids(host, ("response_id",)), theirs):
            # An id that several runs share, such as a project's, names none of them.
            if all(ids) and len(set(ids)) == len(ids) and len(set(others)) * 2 > len(others):
                yield _Pairing(ids, others, by_id=True)
    if numbered:
        yield _Pairing(ours, theirs)
    if "run" in side.keys:  # its run_id may match the main file's response id or batch
        yield from (_Pairing(ours, ids) for ids in _ids(host, ("response_id", "batch")))
    if numbered and all(label.isdecimal() and len(label) < 9 for label in {*ours, *theirs}):
        first, other = (min(map(int, set(labels))) for labels in (ours, theirs))
        if {first, other} == {0, 1}:
            yield _Pairing([str(int(n) + other - first) for n in ours], theirs, shifted=True)
    if not numbered and "prompt" in side.keys & host.keys:
        yield _Pairing([""] * len(ours), [""] * len(theirs))


def _matches(side: Part, host: Part, roster: Sequence[Prompt], zone: str) -> dict[int, list[int]]:
    """The matching host runs for each side table run, under the key that matches the most."""
    shared = side.keys & host.keys
    if side.adds == "listed" and side.repeats == "separate":
        return {}
    if "time" in shared and {day_in(r.time, zone) for r in side.runs}.isdisjoint(
        day_in(r.time, zone) for r in host.runs
    ):
        return {}
    ids = {run.prompt_text: run.prompt_id or run.prompt for run in host.runs if run.prompt_text}
    ids |= {prompt.text: prompt.id for prompt in roster if prompt.text}

    def key(run: Run, label: str) -> Hashable:
        return (
            "prompt" in shared and ids.get(own := run.prompt_id or run.prompt, own),
            "engine" in shared and run.engine.casefold(),
            "time" in shared and day_in(run.time, zone),
            label,
        )

    best: dict[int, list[int]] = {}
    chosen = None
    for pairing in _pairings(side, host):
        needs_id = side.adds == "listed" and side.keys - shared - {"time"}
        if (needs_id and not pairing.by_id) or (best and not any(pairing.side)):
            continue
        index = places_of(map(key, host.runs, pairing.host))
        found = {}
        for number, (run, label) in enumerate(zip(side.runs, pairing.side, strict=True)):
            places = [p for p in index.get(key(run, label), ()) if may_be_one(run, host.runs[p])]
            if fitting := [p for p in places if _same_time(run.time, host.runs[p].time, zone)]:
                found[number] = fitting
                if len(fitting) > _MOST_COPIES:
                    return found  # it will be refused as ambiguous
        if len(found) > len(best) and (not pairing.shifted or len(found) == len(side.runs)):
            best, chosen = found, pairing
        if len(best) == len(side.runs) or (chosen and chosen.by_id and len(best) > 1):
            break
    if chosen and chosen.shifted:
        side.ledger.warn(
            "shifted_runs",
            f"One of this table and {host.ledger.name} numbers the runs from 0, and the other "
            "from 1. They were joined in order.",
            "If that is wrong, number the runs alike in both, or give both an answer_id.",
        )
    return best


def _join(side: Part, hosts: Sequence[Part], roster: Sequence[Prompt], zone: str) -> list[_Place]:
    targets: dict[int, list[_Place]] = {}
    for host in hosts:
        for number, places in _matches(side, host, roster, zone).items():
            targets.setdefault(number, []).extend((host, place) for place in places)
    if not hosts or (not targets and (side.adds == "listed" or not side.rows_of)):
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
    can_stand = side.adds == "listed" and all(side.keys >= host.keys for host in hosts)
    alone = []
    for number, run in enumerate(side.runs):
        if number in targets:
            _merge_into(side, run, targets[number])
        elif can_stand:
            alone.append(run)
        else:
            side.withdraw(run, "no matching run")
            message = "No run in the other files has this row's prompt, engine, run and date."
            remedy = "Check its keys, or open that run's file."
            side.ledger.warn("unmatched", message, remedy, run.row)
    if len(alone) * 10 > len(side.runs):
        side.ledger.ask(
            "unmatched",
            f"{len(alone):,} of this table's {len(side.runs):,} runs are in no other file. "
            "Are they further runs?",
            "If they should match, use the same prompts, engines and run numbers in both.",
            side.ledger.action("No: leave this table out", shape="unread"),
            row=alone[0].row,
            as_read="Yes: count them too",
        )
    side.runs = alone
    return [place for places in targets.values() for place in places]


def _merge_into(side: Part, run: Run, places: Sequence[_Place]) -> None:
    """Merge `run` into its matches. Several must be copies of one run, from overlapping exports."""
    first, *rest = (host.runs[place] for host, place in places)
    for other in rest:
        is_copy = other.key == first.key and (other.run or other.file != first.file)
        if not is_copy or len(rest) >= _MOST_COPIES:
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
    if run.listed is None or held.status != VALID:
        return held
    if held.listed is None or held.covers != "all":
        return held._replace(listed=run.listed, covers=run.covers)
    ours, theirs = (
        {e.name.casefold() for e in r.listed or () if not e.absence} for r in (held, run)
    )
    if ours != theirs:
        side.ledger.guess("repeated_keys", "Runs that share a key", "ask", REPEAT_CHOICES)
        raise side.ledger.error(
            "repeated_key",
            f"Row {held.row} of {held.file} is the same run, with different brands.",
            "Close one of the files, or turn off its brands column. If these are other runs, set "
            "each file's day, or count them as separate runs (repeated_keys: separate).",
            run.row,
            page_remedy="If these are other runs on other days, set each file's day instead.",
            actions=[
                Action(
                    "Use this table's brands",
                    {"files": {held.file: {"columns": {"brands": "", "entity": ""}}}},
                ),
                side.ledger.action("Count them as separate runs", repeated_keys="separate"),
            ],
        )
    says_more = any(e.position is not None or e.absence or e.recommended for e in run.listed)
    return held._replace(listed=run.listed) if says_more else held


def _with_citations(held: Run, run: Run, side: Part) -> Run:
    if run.citations is not None and not held.citations:
        return held._replace(citations=run.citations, titles=run.titles)
    if run.citations and set(run.citations) != set(held.citations or ()):
        side.ledger.warn(
            "side_table_differs",
            f"Row {held.row} of {held.file} gives other citations for this run, which were kept.",
            "To use this table instead, turn off that file's citations column.",
            run.row,
        )
    return held


def _fill_unlisted(adds: str, matched: Sequence[_Place], hosts: Sequence[Part], zone: str) -> None:
    """Give an empty list to valid runs that a side table omits, on engines and days it covers."""
    runs = [host.runs[place] for host, place in matched]
    engines, files = {run.engine for run in runs}, {run.file for run in runs}
    days = {day_in(run.time, zone) for run in runs}
    for host in hosts:
        for place, run in enumerate(host.runs if runs else ()):
            covered = run.engine in engines and (
                run.file in files or day_in(run.time, zone) in days
            )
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
