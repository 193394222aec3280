"""Locking a study's design, and telling what has changed since."""

import json
from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from askagain.model.problem import refuse
from askagain.model.study import Lock, Study, VersionEntry, VersionKind

_KINDS: dict[str, VersionKind] = {
    "roster": "roster",
    "engines": "engine",
    "brands": "aliases",
    "matching rules": "parser",
    "rank rules": "parser",
    "schedule": "cadence",
    "runs a week": "cadence",
    "coding rules": "parser",
}
# Saved locks hold digests of exactly these fields. A new field goes in a new part, which older
# locks lack and so ignore.
_BRAND_FIELDS = ("name", "aliases", "domains", "parent", "case_sensitive", "exclusions")
_PROMPT_FIELDS = ("id", "text", "version", "locale", "intent", "stage", "origin", "topic")
_UNSET_LATER_PARTS = {"rank rules": [False, False], "runs a week": None, "coding rules": ["", ""]}


def fingerprint(value: object) -> str:
    import hashlib

    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def _named(records: Iterable[object], names: tuple[str, ...]) -> list[dict[str, object]]:
    ordered = sorted(records, key=lambda record: getattr(record, names[0]))
    return [{name: getattr(record, name) for name in names} for record in ordered]


def _parts(study: Study) -> dict[str, str]:
    rules = study.settings
    design = {
        "question": study.question,
        "brands": [study.target, _named(study.brands, _BRAND_FIELDS)],
        "roster": _named(study.roster, _PROMPT_FIELDS),
        "engines": sorted((engine.name, engine.surface) for engine in study.engines),
        "schedule": study.schedule,
        "floors": [rules.min_mention_runs, rules.min_source_runs, rules.min_days],
        "matching rules": [rules.names, rules.brand_source, rules.roll_up, study.statuses],
        "dates": [study.start, study.end, study.timezone, rules.week_start],
        "rank rules": [rules.ordered, rules.first_mention_order],
        "runs a week": study.runs_per_week,
        "coding rules": [study.eligibility_rule, study.recommendation_rule],
    }
    return {name: fingerprint(part) for name, part in design.items()}


def _whole(parts: dict[str, str]) -> str:
    """The digest of all parts. Unset later parts are left out, so that old digests still match."""
    unset = {(name, fingerprint(value)) for name, value in _UNSET_LATER_PARTS.items()}
    return fingerprint(dict(parts.items() - unset))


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
    locks = (*study.locks, Lock(day, _whole(parts), parts))
    return replace(study, locks=locks, versions=(*study.versions, *entries))
