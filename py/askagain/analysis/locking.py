"""Locking a study's design, and telling what has changed since."""

import json
from dataclasses import asdict, replace
from datetime import date

from askagain.model.problem import refuse
from askagain.model.study import Lock, Study, VersionEntry, VersionKind

_KINDS: dict[str, VersionKind] = {
    "roster": "roster",
    "engines": "engine",
    "brands": "aliases",
    "matching rules": "parser",
    "schedule": "cadence",
}


def fingerprint(value: object) -> str:
    import hashlib

    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def _parts(study: Study) -> dict[str, str]:
    rules = study.settings
    design = {
        "question": study.question,
        "brands": [study.target, [asdict(b) for b in sorted(study.brands, key=lambda b: b.name)]],
        "roster": [asdict(prompt) for prompt in sorted(study.roster, key=lambda p: p.id)],
        "engines": sorted((engine.name, engine.surface) for engine in study.engines),
        "schedule": study.schedule,
        "floors": [rules.min_mention_runs, rules.min_source_runs, rules.min_days],
        "matching rules": [rules.names, rules.brand_source, rules.roll_up, study.statuses],
        "dates": [study.start, study.end, study.timezone, rules.week_start],
    }
    return {name: fingerprint(part) for name, part in design.items()}


def changed_since_lock(study: Study) -> list[str]:
    if not study.locks:
        return []
    locked = study.locks[-1].parts
    return [name for name, value in _parts(study).items() if locked.get(name, value) != value]


def lock(study: Study, day: date) -> Study:
    """Fix the design. Changes since the last lock enter the version log, from `day` on."""
    changed = changed_since_lock(study)
    if study.locks and not changed:
        raise refuse("The study is locked, and nothing has changed.", "There is nothing to do.")
    entries = [
        VersionEntry(day, _KINDS.get(name, "other"), f"Locked again with other {name}")
        for name in changed
    ]
    parts = _parts(study)
    locks = (*study.locks, Lock(day, fingerprint(parts), parts))
    return replace(study, locks=locks, versions=(*study.versions, *entries))
