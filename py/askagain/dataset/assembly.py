"""Putting coded runs on their timeline."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from askagain.coding.coder import Coding
from askagain.dataset.cells import PROMPT_TRAITS, Dataset, Entry
from askagain.dataset.timeline import Calendar, Timeline, timeline
from askagain.model.ordering import natural
from askagain.model.reading import FileReport
from askagain.model.run import Run
from askagain.model.study import Prompt, Study, VersionEntry


def assemble(
    coding: Coding, study: Study, line: Timeline | None = None, reports: tuple[FileReport, ...] = ()
) -> Dataset:
    line = line or timeline([one.run for one in coding.runs], Calendar.of(study))
    ordered = [coding.runs[index] for index in line.order]
    prompts = prompts_of((one.run for one in ordered), study.roster, study.versions)
    names_target = cache(coding.names_target)
    wordings = {one.run.prompt_text for one in ordered} - {""}
    return Dataset(
        study=replace(study, target=coding.target),
        entries=list(map(Entry._make, zip(ordered, line.days, line.versions, strict=True))),
        boundaries=line.boundaries,
        prompts=prompts,
        branded=frozenset(key for key, one in prompts.items() if names_target(one.text or key)),
        branded_wordings=frozenset(filter(names_target, wordings)),
        tracked=coding.tracked,
        own=coding.own,
        reports=reports,
        notes=coding.notes,
        matches=coding.mentions,
    )


def prompts_of(
    runs: Iterable[Run], roster: Iterable[Prompt], log: Iterable[VersionEntry] = ()
) -> dict[str, Prompt]:
    """Each prompt as the roster has it, with blanks filled from its latest run."""
    declared = {prompt.id: prompt for prompt in roster}
    by_text = {prompt.text: prompt for prompt in declared.values() if prompt.text}
    for entry in log:
        if entry.earlier_text and (now := declared.get(entry.prompt or "")):
            by_text.setdefault(entry.earlier_text, replace(now, text=entry.earlier_text))
    latest: dict[str, Run] = {}
    for run in runs:
        if run.prompt_text or run.prompt not in latest:
            latest[run.prompt] = run
    prompts = {}
    for key in sorted(latest, key=natural):
        run = latest[key]
        known = declared.get(key) or by_text.get(key) or Prompt(key)
        traits = {n: getattr(known, n) or run.details.get(n, "") for n in PROMPT_TRAITS}
        version = known.version or run.details.get("roster_version", "")
        prompts[key] = Prompt(key, known.text or run.prompt_text, version, **traits)
    return prompts
