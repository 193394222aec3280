"""Files made from a whole study. Their writers are imported on first use."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from askagain.dataset.dataset import Dataset
from askagain.export.selection import joined
from askagain.model.problem import InputError, refuse
from askagain.model.progress import Progress
from askagain.model.result import Focus, Result
from askagain.views.common.needs import no_valid_runs
from askagain.views.registry import TRIAL, VIEWS, views_in
from askagain.workspace.stamps import stamps
from askagain.workspace.state import Workspace, collector_paused


def public_preview(space: Workspace, focus: Focus, progress: Progress) -> Result:
    from askagain.export.public import public_result

    results = space.answered(views_in("public"), focus, progress)
    return public_result(results, space.loaded.everything.study)


def _with_runs(space: Workspace) -> Dataset:
    """Refuses a period or filters that leave no run, since the file would look complete."""
    data = space.loaded.settled().filtered
    if not len(data.rows) and (lack := no_valid_runs(data)):
        raise InputError(lack)
    return data


def _study(space: Workspace, _focus: Focus, _progress: Progress) -> list[bytes]:
    from askagain.study.file import write_study

    return [write_study(space.loaded.study)]


def _reusable(space: Workspace, _focus: Focus, _progress: Progress) -> list[bytes]:
    from askagain.study.file import write_study
    from askagain.workspace.next_client import reusable_study

    return [write_study(reusable_study(space.loaded))]


def _project(space: Workspace, _focus: Focus, _progress: Progress) -> list[bytes]:
    from askagain.study.project import write_project

    return [write_project(space.loaded.files, space.loaded.study)]


def _report(space: Workspace, _focus: Focus, progress: Progress) -> list[bytes]:
    from askagain.workspace.report import report_of

    return [report_of(space, progress).file]


def _workbook(space: Workspace, focus: Focus, progress: Progress) -> list[bytes]:
    from askagain.export.workbook import views_for, workbook

    data = _with_runs(space)
    with collector_paused():
        results = space.answered([VIEWS[name] for name in views_for(data)], focus, progress)
        return [workbook(results, data.study, progress)]


def _audit(space: Workspace, _focus: Focus, progress: Progress) -> Iterator[bytes]:
    from askagain.export.audit import audit_record

    loaded = space.loaded.settled()
    trial = [space.result(TRIAL.name, {}, progress)] if loaded.study.trial else []
    return audit_record(loaded.files, loaded.reading, loaded.everything, trial, progress)


def _long_form(space: Workspace, _focus: Focus, progress: Progress) -> Iterator[bytes]:
    from askagain.export.long_form import long_form_csv
    from askagain.views.agreement.view import policies

    data, study = _with_runs(space), space.loaded.merged
    return long_form_csv(data, {**policies(study.settings), **stamps(data, study)}, progress)


def _tidy(space: Workspace, _focus: Focus, progress: Progress) -> Iterator[bytes]:
    from askagain.export.tidy import tidy_csv

    if not (data := _with_runs(space)).brands:
        raise refuse("No brand is known yet.", "Name your brand as the target.")
    return tidy_csv(data, progress)


def _sheet(space: Workspace, _focus: Focus, _progress: Progress) -> list[bytes]:
    from askagain.collect.desk import today_in
    from askagain.collect.schedule import Schedule
    from askagain.export.sheet import owed_sheet

    data = space.loaded.everything
    return [owed_sheet(Schedule(data), today_in(data.study.timezone))]


def _requests(space: Workspace, focus: Focus, _progress: Progress) -> list[bytes]:
    from askagain.collect.desk import today_in
    from askagain.collect.schedule import Schedule
    from askagain.export.requests import request_file

    data = space.loaded.settled().everything
    return [request_file(Schedule(data), focus.get("engine"), today_in(data.study.timezone))]


def _public(space: Workspace, focus: Focus, progress: Progress) -> list[bytes]:
    from askagain.export.csv_output import result_csv

    return [result_csv(public_preview(space, focus, progress), progress)]


class Export(NamedTuple):
    pieces: Callable[[Workspace, Focus, Progress], Iterable[bytes]]
    ending: str
    label: str
    about: str
    filtered: bool = True  # it obeys the period and the filters

    def write(self, space: Workspace, focus: Focus, progress: Progress) -> bytes:
        return joined(self.pieces(space, focus, progress))


EXPORTS = {
    "project": Export(
        _project,
        "zip",
        "Project",
        "The study and your unchanged files. Open it next week to carry on.",
        filtered=False,
    ),
    "report": Export(
        _report,
        "html",
        "Report",
        "The client report, to print: where the brand stands, what moved and what to do.",
    ),
    "workbook": Export(
        _workbook, "xlsx", "Workbook", "The main tables, one to a sheet, behind a page of contents."
    ),
    "tidy": Export(
        _tidy,
        "csv",
        "Dashboard data",
        "Counts by week, engine, prompt and brand, for Looker Studio, Power BI or a pivot table.",
    ),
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
        "Each run's evidence, overrides, settings, versions and the inputs' hashes. It holds "
        "every run, whatever the period and the filters.",
        filtered=False,
    ),
    "study": Export(
        _study,
        "json",
        "Study file",
        "This client's whole study without the runs, for the command line.",
        filtered=False,
    ),
    "reusable": Export(
        _reusable,
        "json",
        "Study for reuse",
        "Brands, roster and settings, with no target, comment, decision or excerpt.",
        filtered=False,
    ),
    "requests": Export(
        _requests,
        "jsonl",
        "Batch requests",
        "The runs owed on one engine, as its maker's batch file.",
        filtered=False,
    ),
    "sheet": Export(
        _sheet,
        "xlsx",
        "Runs to collect",
        "The runs owed today, for a team to fill in with answers. It opens here again.",
        filtered=False,
    ),
    "public": Export(
        _public,
        "csv",
        "Public export",
        "Aggregates only, under neutral labels. It is built from a list of allowed fields, so it "
        "holds no names, prompts, answers, addresses or file names.",
    ),
}
