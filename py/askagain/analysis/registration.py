"""Fixing a trial's design before it starts, and naming what has changed since."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from askagain.coding.brands.catalogue import BrandRules, Catalogue
from askagain.coding.matcher.terms import spelling
from askagain.dataset.dataset import Dataset
from askagain.metrics.trials import MIN_PROMPTS, MIN_RUNS
from askagain.model.ordering import natural
from askagain.model.study import Brand, Registration, Study, Trial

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
    "names": "Names of the target",
    "not_names": "Phrases that are not the target",
    "name_rules": "Name rules",
    "sites": "Own sites",
    "statuses": "Rules for statuses",
    "timezone": "Time zone",
    "decision_rule": "Decision rule",
}


class Deviation(NamedTuple):
    part: str
    registered: str
    current: str


def _joined(texts: Iterable[str]) -> str:
    """Quotes the texts that hold a comma, so that no two lists read alike."""
    return ", ".join(
        json.dumps(text, ensure_ascii=False) if "," in text or '"' in text else text
        for text in sorted(set(texts), key=natural)
    )


def _design(study: Study, trial: Trial) -> dict[str, str]:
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


def _catalogue(study: Study) -> Catalogue:
    exact, roll_up = study.settings.names == "exact", study.settings.roll_up
    rules = BrandRules(target=study.target, brands=study.brands, exact=exact, roll_up=roll_up)
    return Catalogue(rules)


def _counted_as_target(study: Study, catalogue: Catalogue) -> list[Brand]:
    """The target, and after roll-up the rest of its family."""
    target = catalogue.shown(catalogue.target or "")
    found = [brand for brand in study.brands if catalogue.shown(brand.name.strip()) == target]
    return found or [Brand(target)]


def _counting(study: Study, trial: Trial, former_name: str | None = None) -> dict[str, str]:
    """The settings that decide whether a run has the outcome. Overrides are not included."""
    catalogue, rules = _catalogue(study), study.settings
    ours = _counted_as_target(study, catalogue)

    def terms(brand: Brand) -> list[str]:
        name = former_name if former_name and brand.name == study.target else brand.name
        texts = [text.strip() for text in (name, *brand.aliases) if spelling(text)]
        if brand.case_sensitive:
            return [f"{text} (case-sensitive)" for text in texts]
        return texts if rules.names == "exact" else [text.casefold() for text in texts]

    names = [term for brand in ours for term in terms(brand)]
    parts = {
        "names": _joined(names),
        "statuses": _joined(f"{status}: {kind}" for status, kind in study.statuses.items()),
        "timezone": study.timezone,
    }
    if trial.outcome == "own_citation":
        return parts | {"sites": _joined(_sites(catalogue))}
    # Another brand's longer name takes the match, as an exclusion does.
    words = "|".join(re.escape(name.removesuffix(" (case-sensitive)")) for name in names)
    holds_ours = re.compile(rf"(?i)(?<!\w)(?:{words})(?!\w)").search
    longer = [t for brand in study.brands if brand not in ours for t in terms(brand)]
    excluded = [phrase.strip().casefold() for brand in ours for phrase in brand.exclusions]
    return parts | {
        "not_names": _joined([*excluded, *filter(holds_ours, longer)]),
        "name_rules": f"names {rules.names}, brand_source {rules.brand_source}, "
        f"roll_up {json.dumps(rules.roll_up)}",
    }


def _sites(catalogue: Catalogue) -> list[str]:
    """The family's sites, less any part of them that belongs to another brand."""
    hosts = tuple(f".{h}" for (h, _), owner in catalogue.sites.items() if owner in catalogue.own)
    return [
        host + path if owner in catalogue.own else f"not {host}{path}"
        for (host, path), owner in catalogue.sites.items()
        if f".{host}".endswith(hosts)
    ]


def fingerprint(day: date, design: dict[str, str]) -> str:
    import hashlib

    text = json.dumps({"day": str(day), "design": design}, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()


def is_intact(registration: Registration) -> bool:
    return registration.fingerprint == fingerprint(registration.day, registration.design)


def _is_target(study: Study, name: str) -> bool:
    brands = _counted_as_target(study, _catalogue(study))
    return spelling(name) in [spelling(t) for one in brands for t in (one.name, *one.aliases)]


def _adds_matches(data: Dataset, old: str, new: str) -> bool:
    """Whether a run names the target by its new name alone, which makes that name an alias."""
    if spelling(old) == spelling(new):
        return False
    if spelling(new) in map(spelling, data.facts.coding.spellings.get(new, ())):
        return True
    answers = ((one.run.answer or "").casefold() for one in data.facts.runs)
    return any(new.casefold() in text and old.casefold() not in text for text in answers)


def deviations(data: Dataset) -> list[Deviation]:
    """Each part that differs from the registration. A fingerprint that does not match is first."""
    study, trial = data.study, data.study.trial
    if trial is None or (registration := trial.registration) is None:
        return []
    found, then = [], registration.design
    if not is_intact(registration):
        actual = fingerprint(registration.day, then)
        found.append(Deviation("Fingerprint", registration.fingerprint, actual))
    now = _design(study, trial)
    # The same engine or target under another name is the same design.
    if study.engine_names.get(then.get("engine", "")) == now["engine"]:
        del now["engine"]
    if _is_target(study, former := then.get("target", now["target"])):
        is_plain = not _adds_matches(data, former, now.pop("target"))
        counting = _counting(study, trial)
        as_before = _counting(study, trial, former) if is_plain else counting
        now |= {key: value for key, value in counting.items() if as_before[key] != then.get(key)}
    # A part that the registration lacks cannot have changed.
    return found + [
        Deviation(label, then[key] or "not set", now[key] or "not set")
        for key, label in PARTS.items()
        if key in then and key in now and then[key] != now[key]
    ]


def registered(study: Study, trial: Trial, day: date) -> Study:
    """The study with this trial registered on `day`, in place of any earlier registration."""
    design = _design(study, trial) | _counting(study, trial) | {"decision_rule": DECISION_RULE}
    registration = Registration(day, fingerprint(day, design), design)
    return replace(study, trial=replace(trial, registration=registration))
