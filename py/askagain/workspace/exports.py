"""Files made from a whole study. Their writers are imported on first use."""

from collections.abc import Callable, Sequence

from askagain.model.problem import InputError
from askagain.model.progress import Progress
from askagain.model.result import Focus, Result
from askagain.workspace.state import Workspace
from askagain.workspace.views import stamps

_ANALYSES = ("stability", "agreement", "rates", "report", "trial")


def _answered(
    space: Workspace, views: Sequence[str], progress: Progress, focus: Focus | None = None
) -> list[Result]:
    """The views that this study can answer."""
    results = [space.result(view, focus if view == "report" else {}, progress) for view in views]
    answered = [result for result in results if not result.needs]
    if not answered and results[0].needs:
        raise InputError(results[0].needs)
    return answered


def public_preview(space: Workspace, progress: Progress) -> Result:
    from askagain.export.public import public_result

    return public_result(_answered(space, _ANALYSES, progress), space.loaded.everything.study)


def _study(space: Workspace, _focus: Focus, _progress: Progress) -> bytes:
    from askagain.study.file import write_study

    return write_study(space.loaded.study)


def _project(space: Workspace, _focus: Focus, _progress: Progress) -> bytes:
    from askagain.study.project import write_project

    return write_project(space.loaded.files, space.loaded.study)


def _report(space: Workspace, focus: Focus, progress: Progress) -> bytes:
    from askagain.export.report.page import html_report

    results = _answered(space, ("report", "rates", "trial"), progress, focus)
    return html_report(results, space.loaded.everything.study)


def _workbook(space: Workspace, _focus: Focus, progress: Progress) -> bytes:
    from askagain.export.xlsx import to_xlsx

    results = _answered(space, ("check", *_ANALYSES, "doors"), progress)
    return to_xlsx(results, progress)


def _audit(space: Workspace, _focus: Focus, progress: Progress) -> bytes:
    from askagain.export.audit import audit_record

    loaded = space.loaded
    trial = [space.result("trial", {}, progress)] if loaded.study.trial else []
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


EXPORTS: dict[str, Callable[[Workspace, Focus, Progress], bytes]] = {
    "project": _project,
    "study": _study,
    "report": _report,
    "workbook": _workbook,
    "long-form": _long_form,
    "audit": _audit,
    "public": _public,
}
