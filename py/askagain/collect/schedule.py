"""Which runs a study still owes, by its schedule."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from askagain.collect.file import NO_ANSWER, REFUSED
from askagain.dataset.dataset import Dataset
from askagain.dataset.windows import DAY, week_of, weeks
from askagain.ingest.refusals import REFUSAL_TEXT
from askagain.model.grouping import by_key
from askagain.model.problem import Action, Problem
from askagain.model.run import VALID
from askagain.model.study import Prompt

# Asking again until an engine answers would bias its rates, so only a fault leaves a run owed.
_COUNTS_AS_MADE = (VALID, REFUSED, REFUSAL_TEXT, NO_ANSWER)
_LONGEST_NUMBER = 9
NO_SLOTS = Problem(
    "Nothing can be owed until the study has prompts and engines.",
    "List them under roster and engines in the study file, or name a file of runs.",
    page_remedy="Add them under Collect.",
    actions=(Action("Go to Collect", screen="collect"),),
)


class Attempt(NamedTuple):
    day: date | None
    run: str
    status: str
    region: str = ""


@dataclass(eq=False)
class Slot:
    """One prompt on one engine, in any version. The prompt's id is the one that its runs have."""

    prompt: Prompt
    engine: str
    attempts: list[Attempt] = field(default_factory=list)
    elsewhere: list[str] = field(default_factory=list)  # the prompt's regions on other engines

    def made(self, first: date, last: date) -> list[Attempt]:
        settled = (one for one in self.attempts if one.status in _COUNTS_AS_MADE)
        return [one for one in settled if one.day and first <= one.day <= last]

    @property
    def regions(self) -> list[str]:
        """The regions that are each owed runs. A new engine has those of the other engines."""
        own = {one.region.casefold(): one.region for one in self.attempts if one.region}
        return sorted((own | {one.casefold(): one for one in self.elsewhere}).values()) or [""]

    def tried_on(self, day: date) -> int:
        return sum(one.day == day for one in self.attempts)

    def next_number(self) -> int:
        labels = (one.run for one in self.attempts if len(one.run) <= _LONGEST_NUMBER)
        return max((int(label) for label in labels if label.isdecimal()), default=0) + 1


def planned_prompts(data: Dataset) -> list[Prompt]:
    """The roster, or without one the prompts that have runs. Another client's are left out."""
    facts, known, theirs = data.facts, {}, set[str]()
    own = set(facts.prompt.met(data.clients_rows))
    for key, prompt in facts.prompts.items():  # one per prompt, without its condition's suffix
        ending = facts.conditions.get(key, "")
        stem, text = key.removesuffix(ending), prompt.text.removesuffix(ending)
        if key in own or key not in facts.prompt.code_of:
            known[stem] = replace(prompt, id=stem, text=text)
        else:
            theirs |= {stem, text}
    roster = [
        known[one.text] if one.id not in known and one.text in known else one
        for one in data.study.roster
        if one.id in known or one.text in known or theirs.isdisjoint({one.id, one.text} - {""})
    ]
    return roster or [prompt for prompt in known.values() if prompt.id]


def planned_engines(data: Dataset) -> list[str]:
    """Those declared, or else those that have runs."""
    names = data.study.engine_names
    declared = [names.get(engine.name, engine.name) for engine in data.study.engines]
    return list(dict.fromkeys(declared or filter(None, data.engines)))


class Schedule:
    """A study's slots, ordered by engine so that the user seldom has to switch windows."""

    def __init__(self, data: Dataset) -> None:
        self.study = data.study
        self.prompts, self.engines = planned_prompts(data), planned_engines(data)
        self.slots = {
            (prompt.id, engine): Slot(prompt, engine)
            for engine in self.engines
            for prompt in self.prompts
        }
        self._first_day: date | None = None
        for row in data.clients_rows.tolist():
            run, day = data.facts.runs[row].run, data.facts.days[row]
            self.note(
                run.prompt.removesuffix(run.condition),
                run.engine,
                Attempt(day, run.run, run.status, run.details.get("region", "")),
            )
        known = by_key(
            (slot.prompt.id, one) for slot in self.slots.values() for one in slot.regions
        )
        for slot in self.slots.values():
            if not slot.attempts:
                slot.elsewhere = sorted(set(known[slot.prompt.id]) - {""})

    def note(self, prompt: str, engine: str, attempt: Attempt) -> None:
        if slot := self.slots.get((prompt, engine)):
            slot.attempts.append(attempt)
            if attempt.day:
                self._first_day = min(attempt.day, self._first_day or attempt.day)

    def _span(self, today: date) -> tuple[date, date]:
        """The days on which runs have been due so far. It is empty before the study starts."""
        first = self.study.start or min(self._first_day or today, today)
        return first, min(today, self.study.end or today)

    def _shortfall(self, slot: Slot, first: date, last: date) -> list[str]:
        """The region of each run missing in these days. With no schedule, one run is due.

        A week's runs are spread evenly over its days, the first as early as can be.
        """
        weekly = self.study.runs_per_week
        due = 1 if weekly is None else -(-weekly * ((last - first).days + 1) // 7)
        made = Counter(one.region.casefold() for one in slot.made(first, last))
        lacking = [r for r in slot.regions for _ in range(due - made.pop(r.casefold(), 0))]
        return lacking[made.total() :]  # a run that names no region stands for any

    def owed_regions(self, slot: Slot, today: date) -> list[str]:
        """The region of each run owed so far this week, or today if there is no schedule."""
        first, last = self._span(today)
        if not first <= today <= last:
            return []
        if self.study.runs_per_week is None:
            return self._shortfall(slot, today, today)
        week = week_of(today, self.study.settings.week_start)
        return self._shortfall(slot, max(first, week.start), last)

    def owed(self, slot: Slot, today: date) -> int:
        return len(self.owed_regions(slot, today))

    def missed(self, slot: Slot, today: date) -> int:
        """How many runs were due in past weeks and not made."""
        if self.study.runs_per_week is None:
            return 0
        week_start = self.study.settings.week_start
        first, last = self._span(today)
        if last == today:
            last = week_of(today, week_start).start - DAY
        return sum(
            len(self._shortfall(slot, max(first, week.start), min(last, week.end)))
            for week in weeks([first, last] if first <= last else [], week_start)
        )

    def in_turn(self, today: date) -> Iterable[Slot]:
        """All slots: those that are owed runs first, then by fewest attempts today."""
        return sorted(
            self.slots.values(), key=lambda slot: (not self.owed(slot, today), slot.tried_on(today))
        )
