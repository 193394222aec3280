"""Checks of a trial's design: blank fields, and mistakes that raise an error."""

from dataclasses import replace

from askagain.coding.citations.urls import page_of
from askagain.dataset.dataset import Dataset
from askagain.model.problem import InputError, Problem
from askagain.model.study import Trial
from askagain.model.wording import listing
from askagain.views.common import needs


def _mistake(field: str, message: str, remedy: str) -> Problem:
    return Problem(message, remedy, column=f"trial.{field}", code="setting")


NO_TRIAL = replace(
    needs.lacking(
        "No trial is set up.",
        "Choose target prompts, controls and dates, or add “trial” to the study file.",
    ),
    page_remedy="A trial changes a page for some prompts, and compares them with others that are "
    "left alone. Choose the prompts and dates under Trial design.",
)


def blanks(trial: Trial) -> Problem | None:
    parts = {
        "target prompts (“targets”)": trial.targets,
        "control prompts (“controls”)": trial.controls,
        "the day the page changed (“intervention”)": trial.intervention,
        "an end date (“end”)": trial.end,
    }
    absent = [name for name, value in parts.items() if not value]
    if not absent:
        return None
    return needs.lacking(
        f"The trial still needs {listing(absent)}.", "Complete the trial's design."
    )


def _design_mistakes(trial: Trial) -> list[Problem]:
    found = []
    start, change, end = trial.start, trial.intervention, trial.end
    if trial.page and page_of(trial.page) is None:
        message = f"“{trial.page}” is not the address of a page."
        found.append(_mistake("page", message, "Write it in full, as https://example.com/guide."))
    if start and change and start >= change:
        message = f"The baseline starts on {start}, which is not before the change on {change}."
        found.append(_mistake("start", message, "Move the start earlier, or leave it empty."))
    for day in trial.checkpoints:
        if (change and day < change) or (end and day > end):
            message = f"The checkpoint on {day} is not between the change and the end."
            found.append(_mistake("checkpoints", message, "Move it, or remove it."))
    return found


def check(data: Dataset, trial: Trial) -> None:
    """Raises for dates out of order, and for prompts or an engine that the study doesn't have."""
    found = _design_mistakes(trial)
    known = {
        *data.facts.prompts,
        *data.facts.variants,
        *(prompt.id for prompt in data.study.roster),
    }
    examples = listing([f"“{prompt}”" for prompt in list(data.facts.prompts)[:3]])
    for field, prompts in (("targets", trial.targets), ("controls", trial.controls)):
        if unknown := [f"“{prompt}”" for prompt in dict.fromkeys(prompts) if prompt not in known]:
            message = f"No run and no roster entry has the prompt {listing(unknown)}."
            remedy = (
                f"Use ids as the runs spell them, such as {examples}, or open the missing file."
            )
            found.append(_mistake(field, message, remedy))
    if trial.engine is not None and trial.engine not in data.facts.engine.values:
        message = f"No run is from the engine “{trial.engine}”."
        remedy = f"Choose from {listing(data.facts.engine.values, 10)}, or leave it empty for all."
        found.append(_mistake("engine", message, remedy))
    if found:
        raise InputError(*found)
