"""What every result says of the whole study: its filters, its lock and its warnings."""

from collections.abc import Sequence
from dataclasses import fields, replace

from askagain.model.problem import Problem
from askagain.model.result import Method, Notice, Result
from askagain.model.study import Filters, Study
from askagain.model.wording import listing, worded
from askagain.study.locks import changed_since_lock


def stamped(result: Result, study: Study, filters: Filters, warnings: Sequence[Problem]) -> Result:
    return replace(
        result,
        blocks=(*_lock_notice(study), *result.blocks),
        method={**result.method, **stamps(study, filters)},
        problems=(*warnings, *result.problems),
    )


def _lock_notice(study: Study) -> list[Notice]:
    if changed := changed_since_lock(study):
        words = (
            f"Changed since the study was locked: {listing(changed)}. These figures use the new "
            "design for all runs. Lock it again to record a new version."
        )
        return [Notice(words, "warning")]
    return []


def stamps(study: Study, filters: Filters) -> Method:
    found: dict[str, str | int | bool] = {
        f"filter_{one.name}": worded(value, "text")
        for one in fields(filters)
        if (value := getattr(filters, one.name)) != one.default
    }
    if study.synthetic:
        found["synthetic_data"] = True
    if study.eligibility_rule:
        found["eligibility_rule"] = study.eligibility_rule
    if study.recommendation_rule:
        found["recommendation_rule"] = study.recommendation_rule
    if study.locks:
        found["design_version"] = len(study.locks) + bool(changed_since_lock(study))
        found["locked_fingerprint"] = study.locks[-1].fingerprint
    return found
