"""The report of a whole study, made from the results that the screens show."""

from dataclasses import dataclass

from askagain.dataset.windows import report_windows
from askagain.export.client.document import SECTIONS, client_report, written_sections
from askagain.export.client.material import Material
from askagain.export.report.page import html_report
from askagain.model.problem import InputError
from askagain.model.progress import Progress
from askagain.model.result import Focus, Result
from askagain.model.study import Period, ReportSection
from askagain.views.overview.picture import Picture
from askagain.views.registry import OVERVIEW, RATES, REPORT, SOURCES, TRIAL, View, views_in
from askagain.workspace.engine_titles import with_engine_titles
from askagain.workspace.shown import answered, as_shown, choices_for
from askagain.workspace.state import Workspace


@dataclass(frozen=True)
class Report:
    file: bytes
    material: Material | None  # None where there is no leaderboard to build on
    empty: tuple[ReportSection, ...] = ()


def report_of(space: Workspace, focus: Focus, progress: Progress) -> Report:
    progress("Writing the report", 0)
    loaded = with_engine_titles(space.loaded)
    picture = Picture(loaded.filtered)
    if not picture.boards:
        return Report(_plain_report(space, picture, focus, progress), None, tuple(SECTIONS))

    focus = {"window_start": _last_week(picture), **focus}

    def shown(view: View) -> Result:
        if loaded is space.loaded:
            return as_shown(space, view, focus, progress)
        return loaded.build(view, choices_for(view, focus), progress, filtered=view.filtered)

    material = Material(
        picture=picture,
        sources=shown(SOURCES),
        weekly=shown(REPORT),
        rates=None if picture.data.days else shown(RATES),
        trial=shown(TRIAL),
    )
    sections = written_sections(material)
    empty = tuple(name for name, inside in sections.items() if not inside)
    return Report(client_report(material, sections), material, empty)


def _last_week(picture: Picture) -> str:
    """The first day of the period's last week, for a report whose analyst chose no week."""
    days, data = picture.days, picture.data
    windows = report_windows(data.days, data.study)
    return next((str(one.start) for one in windows if days and one.end >= days.end), "")


def _plain_report(space: Workspace, picture: Picture, focus: Focus, progress: Progress) -> bytes:
    """The analyst's own views, for runs with only citations, say, or only branded prompts."""
    is_silent = not (picture.scope.leading or picture.scope.branded)
    has_period = picture.data.study.period != Period()
    if is_silent and has_period and (needs := space.result(OVERVIEW.name, {}, progress).needs):
        raise InputError(needs)
    views = sorted(views_in("report"), key=lambda view: view is not REPORT)
    return html_report(answered(space, views, focus, progress), space.loaded.everything.study)


def report_file(space: Workspace, focus: Focus, progress: Progress) -> bytes:
    return report_of(space, focus, progress).file
