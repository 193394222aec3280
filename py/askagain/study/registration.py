"""Fixing a trial's design before it starts, and naming what has changed since."""

import json
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS
from askagain.model.ordering import natural
from askagain.model.study import Registration, Study, Trial

# A registration records this text for its readers. Its wording is never compared, so it may change.
DECISION_RULE = (
    "Per engine, from the 95% interval of the baseline-adjusted difference between the arms. "
    f"Inconclusive if a gate fails, or with under {MIN_PROMPTS} prompts an arm or {MIN_RUNS} valid "
    "runs a prompt and period. Otherwise negative if wholly below zero; else, if wholly below the "
    "margin, null where the page became retrievable and inconclusive where not known; else "
    "positive if wholly above zero; else inconclusive."
)

PARTS = {
    "target": "Target brand",
    "targets": "Target prompts",
    "controls": "Control prompts",
    "engine": "Engine",
    "page": "Changed page",
    "outcome": "Outcome",
    "margin": "Margin",
    "start": "Start of the baseline",
    "intervention": "Day of the change",
    "checkpoints": "Checkpoints",
    "end": "End date",
    "decision_rule": "Decision rule",
}


class Deviation(NamedTuple):
    part: str
    registered: str
    current: str


def _joined(prompts: tuple[str, ...]) -> str:
    """Quotes the prompts that hold a comma, so that no two lists read alike."""
    return ", ".join(
        json.dumps(prompt, ensure_ascii=False) if "," in prompt or '"' in prompt else prompt
        for prompt in sorted(set(prompts), key=natural)
    )


def design_of(study: Study, trial: Trial) -> dict[str, str]:
    """Whether the page became retrievable is left out: that is observed, not chosen."""
    return {
        "target": study.target or "",
        "targets": _joined(trial.targets),
        "controls": _joined(trial.controls),
        "engine": trial.engine or "",
        "page": trial.page or "",
        "outcome": trial.outcome,
        "margin": repr(float(trial.margin)),
        "start": str(trial.start or ""),
        "intervention": str(trial.intervention or ""),
        "checkpoints": ", ".join(map(str, sorted(set(trial.checkpoints)))),
        "end": str(trial.end or ""),
    }


def fingerprint(day: date, design: dict[str, str]) -> str:
    import hashlib

    text = json.dumps({"day": str(day), "design": design}, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def is_intact(registration: Registration) -> bool:
    return registration.fingerprint == fingerprint(registration.day, registration.design)


def _is_renamed(study: Study, part: str, then: str, now: str) -> bool:
    """The same target or engine under another name is the same design."""
    if part == "engine":
        return study.engine_names.get(then) == now
    aliases = (alias for brand in study.brands if brand.name == now for alias in brand.aliases)
    return part == "target" and then.casefold() in map(str.casefold, (now, *aliases))


def deviations(study: Study) -> list[Deviation]:
    """Each part that differs from the registration, led by the fingerprint if that was broken."""
    if study.trial is None or (registration := study.trial.registration) is None:
        return []
    found = []
    if not is_intact(registration):
        actual = fingerprint(registration.day, registration.design)
        found.append(Deviation("Fingerprint", registration.fingerprint, actual))
    for key, now in design_of(study, study.trial).items():
        then = registration.design.get(key, now)  # an older registration may lack a newer part
        if then != now and not _is_renamed(study, key, then, now):
            found.append(Deviation(PARTS[key], then or "not set", now or "not set"))
    return found


def registered(study: Study, trial: Trial, day: date) -> Study:
    """The study with this trial registered on `day`, in place of any earlier registration."""
    design = design_of(study, trial) | {"decision_rule": DECISION_RULE}
    registration = Registration(day, fingerprint(day, design), design)
    return replace(study, trial=replace(trial, registration=registration))
