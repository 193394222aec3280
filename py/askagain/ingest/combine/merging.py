"""Put all files' runs together, so that each counts once and has a key of its own."""

from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import date

from askagain.ingest.combine.overlaps import day_of
from askagain.ingest.ledger import quoted
from askagain.ingest.part import Part
from askagain.model.limits import MAX_RUNS
from askagain.model.problem import InputError
from askagain.model.run import VALID, Run

REPEAT_CHOICES = {"ask": "Stop and ask", "separate": "Count them as separate runs"}
ELSEWHERE = "same run as in another file"
RETRIED = "failed, and tried again"
_Identity = tuple[str, str, str, date | None]


def merge(parts: Sequence[Part]) -> list[Run]:
    merger = _Merger()
    for part in parts:
        merger.add(part)
        if len(merger.runs) > MAX_RUNS:
            raise part.ledger.too_many_runs()
    runs = merger.finished()
    if any("|" in label for label in {run.engine for run in runs} | {run.run for run in runs}):
        _refuse_blurred_keys(runs, merger.owners)
    return runs


def _refuse_blurred_keys(runs: Sequence[Run], owners: Sequence[Part]) -> None:
    """Keys are joined with |, so labels that hold one can make two keys alike."""
    seen: dict[str, Run] = {}
    for run, owner in zip(runs, owners, strict=True):
        if (other := seen.setdefault(run.key, run)) is not run:
            message = f"This run cannot be told from that on row {other.row} of {other.file}."
            remedy = "Take the | out of engine names and run ids."
            raise owner.ledger.error("repeated_key", message, remedy, run.row)


def agree(one: Run, other: Run) -> bool:
    """Whether two runs say the same wherever both captured something."""
    if one.status != other.status or (one.model and other.model and one.model != other.model):
        return False
    pairs = (
        (one.answer, other.answer),
        (one.target_named, other.target_named),
        (one.listed and set(one.listed), other.listed and set(other.listed)),
        (one.citations and set(one.citations), other.citations and set(other.citations)),
        *((one.details.get(n), other.details.get(n)) for n in ("region", "locale", "surface")),
    )
    return all(a is None or b is None or a == b for a, b in pairs)


def _completed(kept: Run, other: Run) -> Run:
    gaps = {
        name: theirs
        for name, ours, theirs in zip(Run._fields, kept, other, strict=True)
        if (ours is None and theirs is not None) or (name in ("model", "prompt_text") and not ours)
    }
    return kept._replace(**gaps)  # type: ignore[arg-type]


def _fingerprint(run: Run) -> Hashable:
    listed = frozenset(run.listed or ())
    region = run.details.get("region")
    return run.status, listed, frozenset(run.citations or ()), run.target_named, region


class _Merger:
    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.owners: list[Part] = []
        self.places: dict[_Identity, int] = {}
        self.twins: dict[_Identity, list[int]] = {}  # runs kept apart under one key
        self.unnumbered: list[int] = []
        self.slots: dict[Hashable, list[int]] = {}  # unnumbered runs by all that identifies them
        self.slotted = 0
        self.failures: dict[int, list[tuple[Run, Part]]] = {}  # unlike the failed run at a place

    def add(self, part: Part) -> None:
        identities = [(run.prompt, run.engine, run.run, run.time) for run in part.runs]
        start = len(self.runs)
        fresh = dict(zip(identities, range(start, start + len(identities)), strict=True))
        numbered = all(run.run for run in part.runs)
        if numbered and len(fresh) == len(identities) and self.places.keys().isdisjoint(fresh):
            self.places.update(fresh)
            self.runs += part.runs
            self.owners += [part] * len(identities)
            return
        repeated = self._already_seen([run for run in part.runs if not run.run], part)
        claimed: set[int] = set()
        for run, identity in zip(part.runs, identities, strict=True):
            if id(run) in repeated:
                continue
            if not run.run:
                self.unnumbered.append(self._keep(run, part))
            elif identity not in self.places:
                self.places[identity] = self._keep(run, part)
            else:
                self._collide(run, identity, part, claimed)

    def _keep(self, run: Run, part: Part) -> int:
        self.runs.append(run)
        self.owners.append(part)
        return len(self.runs) - 1

    def _collide(self, run: Run, identity: _Identity, part: Part, claimed: set[int]) -> None:
        first = self.places[identity]
        earlier, owner = self.runs[first], self.owners[first]
        if "separate" in (part.repeats, owner.repeats):
            twins = self.twins.setdefault(identity, [first])
            # A dated run that is also in another file counts once.
            others = twins[:200] if run.time and owner is not part else ()
            for place in others:
                free = self.owners[place] is not part and place not in claimed
                if free and agree(self.runs[place], run):
                    claimed.add(place)
                    part.withdraw(run, ELSEWHERE)
                    return
            twins.append(self._keep(run, part))
        elif owner is part and part.repeats == "refuse":
            raise _conflict(run, earlier, part, owner)
        elif run.status == VALID != earlier.status:
            self._retry(first, run, part)
        elif earlier.status == VALID != run.status:
            _give_way(run, part, earlier)
        elif not agree(earlier, run):
            # A later row may yet bring the retry that worked.
            if run.status == VALID:
                raise _conflict(run, earlier, part, owner)
            self.failures.setdefault(first, []).append((run, part))
        else:
            self.runs[first] = _completed(earlier, run)
            part.withdraw(run, "repeated row" if owner is part else ELSEWHERE)
            if owner is part:
                message = f"This row repeats row {earlier.row}, so the run counts once."
                remedy = "If it is another run, give it its own number."
                part.ledger.warn("repeated_row", message, remedy, run.row)

    def _retry(self, place: int, run: Run, part: Part) -> None:
        """A valid run takes the place of its failed twin."""
        for failed, owner in [
            (self.runs[place], self.owners[place]),
            *self.failures.pop(place, ()),
        ]:
            _give_way(failed, owner, run)
        self.runs[place], self.owners[place] = run, part

    def _already_seen(self, runs: list[Run], part: Part) -> set[int]:
        """Deals with those unnumbered runs that an earlier file holds too, and gives their ids."""
        repeated: set[int] = set()
        if not runs or not self.unnumbered:
            return repeated
        for place in self.unnumbered[self.slotted :]:
            self.slots.setdefault(_slot(self.runs[place]), []).append(place)
        self.slotted = len(self.unnumbered)
        incoming: dict[Hashable, list[Run]] = {}
        for run in runs:
            if (slot := _slot(run)) in self.slots:
                incoming.setdefault(slot, []).append(run)
        for slot, own in incoming.items():
            places = self.slots[slot]
            owner = self.owners[places[0]]
            separate = "separate" in (part.repeats, owner.repeats)
            if separate and own[0].time is None:
                continue
            unmatched = Counter(_fingerprint(self.runs[place]) for place in places)
            new = []
            for run in own:
                if unmatched[mark := _fingerprint(run)]:
                    unmatched[mark] -= 1
                    repeated.add(id(run))
                    part.withdraw(run, ELSEWHERE)
                else:
                    new.append(run)
            if new and unmatched.total() and not separate:
                repeated |= self._pair_retries(new, places, unmatched, part)
        return repeated

    def _pair_retries(
        self, new: list[Run], places: list[int], unmatched: Counter[Hashable], part: Part
    ) -> set[int]:
        """One export may have extra runs for a day. If both have, they are retries or conflict."""
        paired = set()
        for place in places:
            earlier = self.runs[place]
            if not new or not unmatched[mark := _fingerprint(earlier)]:
                continue
            unmatched[mark] -= 1
            twins = (run for run in new if (run.status == VALID) != (earlier.status == VALID))
            # Without a date, it could as well be a run of another week.
            if (twin := next(twins, None)) is None or twin.time is None:
                raise _conflict(new[0], earlier, part, self.owners[place])
            new.remove(twin)
            paired.add(id(twin))
            if twin.status == VALID:
                self._retry(place, twin, part)
            else:
                _give_way(twin, part, earlier)
        return paired

    def finished(self) -> list[Run]:
        for place, [(run, part), *_] in self.failures.items():
            raise _conflict(run, self.runs[place], part, self.owners[place])
        for twins in self.twins.values():
            number = 1
            for place in twins[1:]:
                number = self._label(place, f"{self.runs[place].run} ({{}})", number + 1)
        # Counted afresh each day, so that adding an earlier or later file renumbers nothing.
        days: dict[_Identity, list[int]] = {}
        for place in self.unnumbered:
            run = self.runs[place]
            days.setdefault((run.prompt, run.engine, "", day_of(run)), []).append(place)
        for places in days.values():
            number = 0
            for place in sorted(places, key=lambda place: str(self.runs[place].time)):
                number = self._label(place, "{}", number + 1)
        return self.runs

    def _label(self, place: int, pattern: str, number: int) -> int:
        """Give a run the first free label from `number` on, and return the number it took."""
        run = self.runs[place]
        before, _, after = pattern.rpartition("{}")
        while (identity := (*run[:2], f"{before}{number}{after}", run.time)) in self.places:
            number += 1
        self.places[identity] = place
        self.runs[place] = tuple.__new__(Run, (*identity[:3], *run[3:]))
        return number


def _give_way(failed: Run, part: Part, retry: Run) -> None:
    part.withdraw(failed, RETRIED)
    part.ledger.warn(
        "retried",
        f"This run failed ({failed.status}), and row {retry.row} of {retry.file} takes its place.",
        "To count the failure too, give it its own number or date.",
        failed.row,
    )


def _slot(run: Run) -> Hashable:
    return run.prompt, run.engine, run.time, run.details.get("response_id") or run.answer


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
