"""What in a study belongs to its client, and so must never reach another."""

from dataclasses import replace
from typing import TypeVar

from askagain.model.study import ReportChoices, Study

_Record = TypeVar("_Record", Study, ReportChoices)
# Only these pass to the next client. A new field stays behind until it is listed here.
_REUSED = (
    "format synthetic brands timezone columns files engine_names client_names confirmed statuses "
    "settings period roster engines start end versions layouts removed_brands runs_per_week"
)
_AGENCY = "agency logo colour language left_out"


def _only(record: _Record, names: str) -> _Record:
    return type(record)(**{name: getattr(record, name) for name in names.split()})


def for_reuse(study: Study) -> Study:
    """A study for the next client: the reading and counting settings, and the agency's branding."""
    return replace(
        _only(study, _REUSED),
        report=_only(study.report, _AGENCY),
        files={name: replace(own, site=None) for name, own in study.files.items()},
        versions=tuple(replace(one, note="") for one in study.versions),
    )


def without_clients_words(study: Study) -> Study:
    """The study without its client's own text, to view another target. No count changes."""
    written = tuple(one for one in study.report.written if one.target == study.target)
    return replace(
        study,
        title="",
        question="",
        schedule="",
        eligibility_rule="",
        recommendation_rule="",
        case_study=False,
        doors=(),
        robots=(),
        trial=None,
        wrong_claims=(),
        overrides=tuple(replace(one, reason="") for one in study.overrides),
        versions=tuple(replace(one, note="") for one in study.versions),
        report=replace(_only(study.report, f"{_AGENCY} client"), written=written),
    )


def has_clients_work(study: Study) -> bool:
    own = replace(study, overrides=(), report=replace(study.report, rows=""))
    return bool(study.locks or study.report.written) or without_clients_words(own) != own


def with_target(study: Study, target: str) -> Study:
    """Change the target, and record that the text written so far belongs to the previous one."""
    client = study.report.client or (study.target if has_clients_work(study) else None)
    return replace(study, target=target, report=replace(study.report, client=client))
