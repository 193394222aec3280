"""The report of a whole study."""

from askagain.export.report.page import html_report
from askagain.model.progress import Progress
from askagain.model.result import Focus
from askagain.views.registry import REPORT, views_in
from askagain.workspace.shown import answered
from askagain.workspace.state import Workspace


def report_file(space: Workspace, focus: Focus, progress: Progress) -> bytes:
    views = sorted(views_in("report"), key=lambda view: view is not REPORT)
    return html_report(answered(space, views, focus, progress), space.loaded.everything.study)
