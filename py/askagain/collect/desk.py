"""The state of Collect. A new answer is added to it without reading the study again."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime

from askagain.answers.links import links_in
from askagain.collect.file import STATUSES, Collected, collected_in, with_added, with_replaced
from askagain.collect.schedule import Attempt, Schedule
from askagain.dataset.dataset import Dataset
from askagain.ingest.files.grid import LONGEST_CELL
from askagain.ingest.tables.logged_errors import answer_status
from askagain.model.problem import refuse
from askagain.model.run import VALID, Run
from askagain.model.wording import long_date
from askagain.model.zones import zone_of

_YEARS = range(2000, 2200)


def today_in(timezone: str) -> date:
    return datetime.now(zone_of(timezone)).date()


def _words(text: str) -> str:
    return " ".join(text.split()).casefold()


class Desk:
    def __init__(self, data: Dataset, file: bytes) -> None:
        """`file` is the file of collected answers as `data` holds it, or empty."""
        self.study, self.schedule, self.file = data.study, Schedule(data), file
        self.rows = dict(collected_in(file))
        self._zone = zone_of(data.study.timezone)
        self._last_row = file.rstrip(b"\n").count(b"\n") + bool(file)
        self._latest_with: dict[str, tuple[str, str, str]] = {}  # prompt, engine and run, by answer
        for coded in data.facts.runs:
            self._remember(coded.run)

    def _remember(self, run: Run) -> None:
        if run.answer:
            self._latest_with[run.answer.strip()] = run.prompt, run.engine, run.run

    def follows(self, file: bytes) -> bool:
        """Takes in the lines by which the file has grown. False if it changed in any other way."""
        if len(file) == len(self.file):
            return file == self.file
        if not self.file.endswith(b"\n") or self.file.endswith(b"\n\n"):
            return False
        if not file.startswith(self.file):
            return False
        added, before = list(collected_in(file[len(self.file) :])), self._last_row
        for row, one in added:
            self._last_row = before + row
            self.rows[self._last_row] = one
            attempt = Attempt(
                self.moment(one.timestamp).date(), one.run, status_of(one), one.region
            )
            self.schedule.note(one.prompt_id, one.engine, attempt)
            self._remember(Run(one.prompt_id, one.engine, one.run, answer=one.answer))
        self.file = file
        return True

    def moment(self, timestamp: str) -> datetime:
        """The time in the study's zone. A time without a zone is taken to be in it."""
        try:
            when = datetime.fromisoformat(timestamp)
        except ValueError:
            when = None
        if when is None or when.year not in _YEARS:
            remedy = "Correct it, or clear it to use the present time."
            raise refuse(f"“{timestamp}” is not the time of a run.", remedy, field="timestamp")
        return when.astimezone(self._zone) if when.tzinfo else when.replace(tzinfo=self._zone)

    def latest_on(self, engine: str) -> Collected | None:
        return next((one for one in reversed(self.rows.values()) if one.engine == engine), None)

    def objections(self, run: Collected, row: int | None = None) -> Iterator[str]:
        """Signs that the wrong text was copied. `row` is that of a run being corrected."""
        answer, old = run.answer.strip(), self.rows.get(row or 0)
        if run.status != VALID or not answer or (old and old.answer == answer):
            return
        if _words(answer) in {_words(one.text or one.id) for one in self.schedule.prompts}:
            yield "This is a prompt, not an answer."
        if answer in self._latest_with:
            prompt, engine, number = self._latest_with[answer]
            yield f"This is word for word the answer of run {number} of {prompt} on {engine}."

    def remarks(self, run: Collected) -> Iterator[str]:
        """Warnings about how the answer will be counted."""
        if run.status != VALID or not run.answer.strip():
            return
        prompt = re.escape(_words(run.prompt))
        if run.prompt and re.match(rf"\W*(?:you said:\W*)?{prompt}.", _words(run.answer)):
            yield "This starts with the prompt. Delete that part, or the brands in it will count."
        if status_of(run) != VALID:
            yield "This reads as an error or a blank, so it will count as a failed run."
        elif not links_in(run.answer):
            yield (
                "It has no links. If the engine showed sources, select the answer with the mouse "
                "and copy that, or add their addresses at the end."
            )

    def holds(self, row: int, run: Collected) -> bool:
        """Whether the run is still on that row. An undo may have moved it."""
        found = self.rows.get(row)
        return found is not None and replace(run, timestamp=found.timestamp) == found

    def saved(self, run: Collected, row: int | None = None, now: datetime | None = None) -> bytes:
        """The file with the run added, or replacing `row`. A blank number or time is filled in."""
        old = None if row is None else self.rows[row]
        answer, slot = run.answer.strip(), self.schedule.slots.get((run.prompt_id, run.engine))
        if run.status not in STATUSES or not (slot or old):
            raise refuse("That prompt or engine is no longer in the study.", "Choose another.")
        if run.status == VALID and not answer:
            remedy = "Paste it, or record a refusal, an error or that none was shown."
            raise refuse("There is no answer yet.", remedy, field="answer")
        if len(answer) > LONGEST_CELL:
            remedy = "Copy the answer alone."
            raise refuse("This is far more than one answer.", remedy, field="answer")
        when = self.moment(run.timestamp or (now or datetime.now(UTC)).isoformat())
        number = run.run.strip() or str(slot.next_number() if slot else 1)
        place = (run.prompt_id, run.engine, number, when.date())
        is_own = old and place == (
            old.prompt_id,
            old.engine,
            old.run,
            self.moment(old.timestamp).date(),
        )
        if slot and not is_own and any(a[:2] == (when.date(), number) for a in slot.attempts):
            message = f"This prompt already has a run {number} there on {long_date(when.date())}."
            raise refuse(message, "Clear the run number to take the next one.", field="run")
        # A corrected run keeps the wording that was asked.
        is_new = not old or old.prompt_id != run.prompt_id
        whole = replace(
            run,
            prompt=slot.prompt.text if slot and is_new else run.prompt,
            run=number,
            timestamp=when.isoformat(timespec="seconds"),
            answer=answer,
        )
        return with_replaced(self.file, row, whole) if row else with_added(self.file, whole)


def status_of(run: Collected) -> str:
    return answer_status(run.answer) if run.status == VALID else run.status
