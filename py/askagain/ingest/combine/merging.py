"""Put all files' runs together, so that each counts once and has a key of its own."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain, islice
from operator import attrgetter

from askagain.ingest.ledger import quoted
from askagain.ingest.part import Part
from askagain.model.grouping import grouped_by
from askagain.model.limits import MAX_RUNS
from askagain.model.problem import InputError
from askagain.model.run import ENGINE_IN_FILE, VALID, Run
from askagain.model.zones import day_in, on_the_clock

REPEAT_CHOICES = {
    "ask": "Stop and ask",
    "separate": "Count them as separate runs",
    "same": "Count those that say the same once",
}
ELSEWHERE = "same run as in another file"
_MOST_COMPARED = 500  # runs of one prompt, engine and day
# Chance repeats a short list now and then, but not this many, nor nearly all of a day's.
_LEAST_ALIKE, _LEAST_SHARE = 6, 0.9
_Key = tuple[str, str, str, date | None]
_key: Callable[[Run], _Key] = attrgetter("prompt", "engine", "run", "time")


def merge(parts: Sequence[Part], zone: str) -> list[Run]:
    merger = _Merger(zone, has_overlaps=sum(bool(part.runs) for part in parts) > 1)
    for part in parts:
        merger.add(part)
        if len(merger.runs) > MAX_RUNS:
            raise part.ledger.too_many_runs()
    runs = _labelled(merger.runs)
    if any("|" in label for label in {run.engine for run in runs} | {run.run for run in runs}):
        seen: dict[str, Run] = {}
        for run, owner in zip(runs, merger.owners, strict=True):
            if (other := seen.setdefault(run.key, run)) is not run:
                message = f"This run cannot be told from that on row {other.row} of {other.file}."
                remedy = "Take the | out of engine names and run ids."
                raise owner.ledger.error("repeated_key", message, remedy, run.row)
    return runs


def _words(run: Run) -> str:
    return "".join(run.answer.split()) if run.answer and run.status == VALID else ""


def agree(one: Run, other: Run) -> bool:
    """Whether two runs say the same wherever both captured something."""
    pairs = (
        (one.status, other.status),
        (one.model or None, other.model or None),
        (one.target_named, other.target_named),
        (one.listed and set(one.listed), other.listed and set(other.listed)),
        (one.citations and set(one.citations), other.citations and set(other.citations)),
        (_words(one) or None, _words(other) or None),
    )
    return all(a is None or b is None or a == b for a, b in pairs)


def may_be_one(one: Run, other: Run) -> bool:
    """One export may lack the column for a condition, or the response's id."""
    ids = one.details.get("response_id"), other.details.get("response_id")
    pairs = (one.condition, other.condition), ids
    return all(not a or not b or a == b for a, b in pairs)


def _completed(kept: Run, other: Run) -> Run:
    gaps = {
        name: theirs
        for name, ours, theirs in zip(Run._fields, kept, other, strict=True)
        if (ours is None and theirs is not None) or (name in ("model", "prompt_text") and not ours)
    }
    gaps |= {"covers": other.covers, "unordered": other.unordered} if "listed" in gaps else {}
    if other.condition and not kept.condition:
        gaps |= {"prompt": other.prompt, "prompt_id": other.prompt_id, "condition": other.condition}
    if more := other.details.keys() - kept.details.keys() - {ENGINE_IN_FILE}:
        gaps["details"] = {**kept.details, **{name: other.details[name] for name in sorted(more)}}
    return kept._replace(**gaps)  # type: ignore[arg-type]


class _Day:
    """The places of the runs that one prompt has on one engine and day, indexed on demand."""

    def __init__(self) -> None:
        self.places: list[int] = []
        self.indexed = 0
        self.by_words: dict[int, list[int]] = {}  # by a hash, which is 0 without text
        self.by_number: dict[str, list[int]] = {}

    def index(self, runs: Sequence[Run]) -> None:
        for place in self.places[self.indexed :]:
            self.by_words.setdefault(hash(_words(runs[place])), []).append(place)
            self.by_number.setdefault(runs[place].run, []).append(place)
        self.indexed = len(self.places)


class _Merger:
    def __init__(self, zone: str, *, has_overlaps: bool) -> None:
        self.runs: list[Run] = []
        self.owners: list[Part] = []
        self._zone, self._has_overlaps = zone, has_overlaps
        self._days: dict[Hashable, _Day] = {}
        self._taken: set[int] = set()  # earlier runs already matched by the present file
        self._alike: Counter[bool] = Counter()
        # By file: its run number, if it has only one. Two such files never hold the same run.
        self._passes: dict[int, str] = {}

    def add(self, part: Part) -> None:
        runs = _once_each(part)
        self._taken, self._alike = set(), Counter()
        if self._has_overlaps:
            numbers = {run.run for run in runs}
            self._passes[id(part)] = numbers.pop() if len(numbers) == 1 else ""
            gone: set[int] = set()
            for slot, own in grouped_by(runs, self._slot).items():
                if slot in self._days:
                    gone |= self._overlap(own, self._days[slot], part)
            runs = [run for run in runs if id(run) not in gone]
            for place, run in enumerate(runs, len(self.runs)):
                self._days.setdefault(self._slot(run), _Day()).places.append(place)
            self._ask_of_lists(part)
        self.runs += runs
        self.owners += [part] * len(runs)

    def _slot(self, run: Run) -> Hashable:
        return run.prompt.removesuffix(run.condition), run.engine, day_in(run.time, self._zone)

    def _free(self, run: Run, places: Iterator[int] | Sequence[int]) -> Iterator[int]:
        left = (p for p in places if p not in self._taken and may_be_one(run, self.runs[p]))
        return islice(left, _MOST_COMPARED)

    def _overlap(self, runs: list[Run], day: _Day, part: Part) -> set[int]:
        """Merges the runs that an earlier file holds too, and returns their `id()`s."""
        day.index(self.runs)
        is_separate = "separate" in (part.repeats, self.owners[day.places[0]].repeats)
        if is_separate and runs[0].time is None:
            return set()
        gone, is_renumbered = set(), False
        for find in (self._same_words, self._same_run, self._same_list)[: 2 if is_separate else 3]:
            for run in [run for run in runs if id(run) not in gone]:
                if (place := find(run, day, part)) is not None:
                    is_renumbered |= run.run != self.runs[place].run
                    self._taken.add(place)
                    self.runs[place] = _completed(self.runs[place], run)
                    part.withdraw(run, ELSEWHERE)
                    gone.add(id(run))
        for run in [] if is_separate else [run for run in runs if id(run) not in gone]:
            if self._replaces(run, day, part, may_conflict=not is_renumbered):
                gone.add(id(run))
        return gone

    def _same_words(self, run: Run, day: _Day, part: Part) -> int | None:
        """An earlier run with the same text, preferring one with the same number."""
        places = day.by_words.get(hash(words), ()) if (words := _words(run)) else ()
        found = [place for place in self._free(run, places) if _words(self.runs[place]) == words]
        if own := self._passes[id(part)]:
            found = [place for place in found if self._passes[id(self.owners[place])] in ("", own)]
        return min(found, key=lambda place: self.runs[place].run != run.run, default=None)

    def _candidates(self, run: Run, day: _Day) -> Iterator[int]:
        """The runs with its number or none, at its time as far as both give one."""
        if run.run:
            places: Iterator[int] = chain(*(day.by_number.get(n, ()) for n in (run.run, "")))
        else:
            places = iter(day.by_words.get(0, ()) if _words(run) else day.places)
        ours = on_the_clock(run.time, self._zone)
        for place in self._free(run, places):
            if _is_same_time(ours, on_the_clock(self.runs[place].time, self._zone)):
                yield place

    def _same_run(self, run: Run, day: _Day, _part: Part) -> int | None:
        return next((p for p in self._candidates(run, day) if agree(self.runs[p], run)), None)

    def _same_list(self, run: Run, day: _Day, part: Part) -> int | None:
        """An equal list under another number or time. It is a match only if the user says so."""
        if _words(run) or run.status != VALID or not (places := [*self._free(run, day.places)]):
            return None
        place = next((place for place in places if agree(self.runs[place], run)), None)
        self._alike[place is not None] += 1
        return place if part.repeats == "same" else None

    def _replaces(self, run: Run, day: _Day, part: Part, *, may_conflict: bool) -> bool:
        """Under one key, a valid run takes the place of a failed one. Two valid ones conflict."""
        places = (
            day.by_number.get(run.run, ())
            if run.run or not _words(run)
            else day.by_words.get(0, ())
        )
        places = [p for p in self._free(run, places) if _key(self.runs[p]) == _key(run)]
        retried = [p for p in places if self.runs[p].status != VALID or run.status != VALID]
        # Without a date or a number, it could as well be a run of another week.
        if retried and (run.time or run.run):
            self._taken.add(place := retried[0])
            if run.status == VALID:
                _give_way(self.runs[place], self.owners[place], run)
                self.runs[place], self.owners[place] = run, part
            else:
                _give_way(run, part, self.runs[place])
            return True
        if places and may_conflict and (run.run or not (run.answer or self.runs[places[0]].answer)):
            raise _conflict(run, self.runs[places[0]], part, self.owners[places[0]])
        return False

    def _ask_of_lists(self, part: Part) -> None:
        alike = self._alike[True]
        if part.repeats == "ask" and alike >= max(_LEAST_ALIKE, _LEAST_SHARE * self._alike.total()):
            part.ledger.ask(
                "overlap",
                f"{alike:,} runs here say the same as runs of that prompt, engine and day in an "
                "earlier file, under other numbers or times. Are they the same runs?",
                "Set same or separate as repeated_keys",
                part.ledger.action("The same: count them once", repeated_keys="same"),
                part.ledger.action("They are separate runs", repeated_keys="separate"),
            )


def _is_same_time(one: date | None, other: date | None) -> bool:
    """For two times on one day. A spreadsheet may lose the seconds, or the time of day."""
    if not isinstance(one, datetime) or not isinstance(other, datetime):
        return True
    one, other = sorted((one, other))
    return one in (other, other.replace(microsecond=0), other.replace(second=0, microsecond=0))


def _once_each(part: Part) -> list[Run]:
    """A file's runs, without the rows that repeat a numbered run or that were tried again."""
    keys = list(map(_key, part.runs))
    if len(set(keys)) == len(keys) or part.repeats == "separate":
        return part.runs
    kept: dict[Hashable, Run] = {}
    for run, key in zip(part.runs, keys, strict=True):
        if (earlier := kept.setdefault(key if run.run else id(run), run)) is run:
            continue
        is_same = agree(earlier, run)
        if part.repeats == "refuse" or (earlier.status == run.status == VALID and not is_same):
            raise _conflict(run, earlier, part, part)
        if is_same:
            kept[key] = _completed(earlier, run)
            part.withdraw(run, "repeated row")
            message = f"This row repeats row {earlier.row}, so the run counts once."
            remedy = "If it is another run, give it its own number."
            part.ledger.warn("repeated_row", message, remedy, run.row)
        elif run.status == VALID:
            kept[key] = run
            _give_way(earlier, part, run)
        else:
            _give_way(run, part, earlier)
    return list(kept.values())


def _labelled(runs: list[Run]) -> list[Run]:
    """Each run with a key of its own."""
    keys = list(map(_key, runs))
    taken = {key for key in keys if key[2]}
    if len(taken) == len(runs):
        return runs
    firsts = dict(zip(reversed(keys), range(len(keys) - 1, -1, -1), strict=True))
    waiting = [place for place, key in enumerate(keys) if not key[2] or firsts[key] != place]
    # Counted afresh each day, so that adding an earlier or later file renumbers nothing.
    days = grouped_by(waiting, lambda place: (*keys[place][:3], str(keys[place][3])[:10]))
    for (prompt, engine, label, _), places in days.items():
        number = int(bool(label))
        for place in sorted(places, key=lambda place: str(keys[place][3])):
            run = runs[place]
            while number := number + 1:
                key = prompt, engine, f"{label} ({number})" if label else str(number), run.time
                if key not in taken:
                    break
            taken.add(key)
            runs[place] = tuple.__new__(Run, (*key[:3], *run[3:]))
    return runs


def _give_way(failed: Run, part: Part, retry: Run) -> None:
    part.withdraw(failed, "failed, and tried again")
    part.ledger.warn(
        "retried",
        f"This run failed ({failed.status}), and row {retry.row} of {retry.file} takes its place.",
        "To count the failure too, give it its own number or date.",
        failed.row,
    )


def _conflict(run: Run, earlier: Run, part: Part, owner: Part) -> InputError:
    part.ledger.guess("repeated_keys", "Runs that share a key", "ask", REPEAT_CHOICES)
    named = [("run", run.run), ("prompt", run.prompt), ("engine", run.engine)]
    which = ", ".join(f"{label} {quoted(value)}" for label, value in named if value) or "this run"
    where = f"row {earlier.row}" + ("" if owner is part else f" of {earlier.file}")
    if owner is part and part.repeats == "refuse":
        message = f"The id of {which} is repeated: it is on {where} and on row {run.row}."
        return part.ledger.error("repeated_key", message, "Give each run its own id.", run.row)
    remedy = "give each its own number or date"
    if run.time is None and owner is not part:
        part.ledger.guess("day", "Day of every run", "")
        remedy = "set the day on which each file was collected (day)"
    return part.ledger.error(
        "repeated_key",
        f"The key of {which} is repeated: {where} has it too, with different contents.",
        f"If they are different runs, {remedy}, or count repeated keys as separate runs "
        "(repeated_keys: separate). Otherwise remove one.",
        run.row,
        page_remedy=f"If they are different runs, {remedy.removesuffix(' (day)')}, or choose the "
        "column that tells them apart. Otherwise remove one.",
        actions=[part.ledger.action("Count them as separate runs", repeated_keys="separate")],
    )
