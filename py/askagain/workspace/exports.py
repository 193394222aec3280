"""Files made from a whole study. Their writers are imported on first use."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from askagain.model.problem import InputError
from askagain.model.progress import Progress
from askagain.model.result import Focus, Result
from askagain.views.registry import REPORT, TRIAL, View, views_in
from askagain.workspace.stamps import stamps
from askagain.workspace.state import Workspace


def _answered(
    space: Workspace, views: Sequence[View], progress: Progress, focus: Focus | None = None
) -> list[Result]:
    """The views that this study can answer."""
    results = [space.result(v.name, focus if v is REPORT else {}, progress) for v in views]
    answered = [result for result in results if not result.needs]
    if not answered and results[0].needs:
        raise InputError(results[0].needs)
    return answered


def public_preview(space: Workspace, progress: Progress) -> Result:
    from askagain.export.public import public_result

    return public_result(
        _answered(space, views_in("public"), progress), space.loaded.everything.study
    )


def _study(space: Workspace, _focus: Focus, _progress: Progress) -> bytes:
    from askagain.study.file import write_study

    return write_study(space.loaded.study)


def _project(space: Workspace, _focus: Focus, _progress: Progress) -> bytes:
    from askagain.study.project import write_project

    return write_project(space.loaded.files, space.loaded.study)


def _report(space: Workspace, focus: Focus, progress: Progress) -> bytes:
    from askagain.export.report.page import html_report

    views = sorted(views_in("report"), key=lambda view: view is not REPORT)
    results = _answered(space, views, progress, focus)
    return html_report(results, space.loaded.everything.study)


def _workbook(space: Workspace, _focus: Focus, progress: Progress) -> bytes:
    from askagain.export.xlsx import to_xlsx

    results = _answered(space, views_in("workbook"), progress)
    return to_xlsx(results, progress)


def _audit(space: Workspace, _focus: Focus, progress: Progress) -> bytes:
    from askagain.export.audit import audit_record

    loaded = space.loaded
    trial = [space.result(TRIAL.name, {}, progress)] if loaded.study.trial else []
    mentions = loaded.coding.mentions
    return audit_record(loaded.files, loaded.reading, loaded.everything, mentions, trial, progress)


def _long_form(space: Workspace, _focus: Focus, progress: Progress) -> bytes:
    from askagain.export.long_form import long_form_csv
    from askagain.views.agreement.view import policies

    study = space.loaded.merged
    method = {**policies(study.settings), **stamps(study, study.filters)}
    return long_form_csv(space.loaded.filtered, method, progress)


def _public(space: Workspace, _focus: Focus, progress: Progress) -> bytes:
    from askagain.export.csv_output import result_csv

    return result_csv(public_preview(space, progress), progress)


class Export(NamedTuple):
    write: Callable[[Workspace, Focus, Progress], bytes]
    ending: str
    label: str
    about: str


EXPORTS = {
    "project": Export(
        _project,
        "zip",
        "Project",
        "The study and your unchanged files. Open it next week to carry on.",
    ),
    "report": Export(
        _report,
        "html",
        "Report",
        "The weekly report, visibility and trial in one printable file for a client.",
    ),
    "workbook": Export(_workbook, "xlsx", "Workbook", "Every table of every view, one to a sheet."),
    "long-form": Export(
        _long_form,
        "csv",
        "Long-form data",
        "A row per run and brand or source. It opens here again with the same results.",
    ),
    "audit": Export(
        _audit,
        "json",
        "Audit record",
        "Each run's evidence, overrides, settings, versions and the inputs' hashes.",
    ),
    "study": Export(
        _study,
        "json",
        "Study file",
        "Your brands, roster and settings without the runs, for other files or the command line.",
    ),
    "public": Export(
        _public,
        "csv",
        "Public export",
        "Aggregates only, under neutral labels. It is built from a list of allowed fields, so it "
        "holds no names, prompts, answers, addresses or file names.",
    ),
}
