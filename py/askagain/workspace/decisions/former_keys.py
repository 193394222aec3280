"""Finding the run of a decision that has only a key, where its file now reads otherwise."""

from datetime import datetime
from functools import cached_property

from askagain.model.problem import CORRECTED, Label
from askagain.model.run import FORMER_ENGINE, Run
from askagain.model.study import FileOptions
from askagain.workspace.decisions.run_index import RunIndex, engine_in_file, time_from


class FormerKeys:
    """A label that differs is accepted only with evidence that this very run once had the other.

    Otherwise a decision whose file is merely closed would pass to another engine's run.
    """

    def __init__(self, index: RunIndex) -> None:
        self._index = index
        self._corrections: dict[str | None, set[Label]] = {}
        for one in index.reading.problems:
            if one.code == CORRECTED:
                self._corrections.setdefault(one.file, set()).update(one.relabels)

    @cached_property
    def may_mislead(self) -> bool:
        """Where runs have left an engine, the rest are numbered afresh under the same keys."""
        runs = self._index.runs if self._corrections else ()
        return any(FORMER_ENGINE in run.details for run in runs)

    def find(self, key: str) -> int | None:
        index, runs = self._index, self._index.runs
        try:
            prompt, engine, number, time = key.rsplit("|", 3)
            when = time_from(time)
        except ValueError:
            return None
        group = sorted(
            place
            for day in ([index.day(when)] if when else index.by_day)
            for place in (index.asking(prompt, day) if prompt else index.on_day(day))
            if self._had_prompt(runs[place], prompt)
            and self._had_engine(runs[place], engine)
            and self._had_time(runs[place], time)
        )
        if isinstance(when, datetime):
            group.sort(key=lambda place: str(runs[place].time))
        # Runs without a number got one within their prompt, engine and day, so count them again.
        counted = [place for place in group if not index.given_number(runs[place])]
        found = [place for place in group if index.given_number(runs[place]) == number]
        found += [place for at, place in enumerate(counted, 1) if str(at) == number]
        if isinstance(when, datetime):
            found = [place for place in found if runs[place].time == when]
        return found[0] if len(found) == 1 else None

    def _is_filled(self, run: Run, option: Label) -> bool:
        """Whether a label that was blank may since have been given, by a reader or the user."""
        options = self._index.settings.files.get(run.file, FileOptions())
        return self._is_corrected(run, option) or bool(getattr(options, option))

    def _is_corrected(self, run: Run, label: Label) -> bool:
        return label in self._corrections.get(run.file, ())

    def _had_prompt(self, run: Run, prompt: str) -> bool:
        if prompt == run.prompt:
            return True
        return self._is_corrected(run, "prompt") if prompt else self._is_filled(run, "prompt")

    def _had_engine(self, run: Run, engine: str) -> bool:
        if former := run.details.get(FORMER_ENGINE):
            return engine in (former, self._index.settings.engine_names.get(former))
        if engine in (run.engine, engine_in_file(run)):
            return True
        # A model's name stands in for an engine that is not given.
        return engine in ("", run.model) and self._is_filled(run, "engine")

    def _had_time(self, run: Run, time: str) -> bool:
        if not time:
            return run.time is None or self._is_filled(run, "day")
        is_finer = isinstance(run.time, datetime) and "T" not in time
        return not is_finer or self._is_corrected(run, "day")
