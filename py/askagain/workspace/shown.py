"""What the screen showed besides the study: a week and a measure. Exports carry them too."""

import re
from collections.abc import Sequence
from datetime import date

from askagain.dataset.cells import Dataset
from askagain.dataset.scope import period_of
from askagain.dataset.windows import report_windows
from askagain.model.problem import InputError, refuse
from askagain.model.progress import Progress
from askagain.model.result import Focus, Result
from askagain.model.wording import day_span, long_date
from askagain.views.registry import AGREEMENT, REPORT, View
from askagain.workspace.state import Loaded, Workspace

_CHOICES = {REPORT: "window_start", AGREEMENT: "measure"}
_LONGEST_NAME = 40


def focus_on(loaded: Loaded, day: date | None, measure: str | None) -> Focus:
    """What the page would send for the week that holds `day`."""
    focus = {"measure": measure} if measure else {}
    if day is None:
        return focus
    data = loaded.filtered
    for start, end in report_windows(data.days, data.study):
        if start <= day <= end and any(start <= one <= end for one in data.days):
            return focus | {"window_start": str(start)}
    known = f"The runs are from {day_span(data.days[0], data.days[-1])}." if data.days else ""
    raise refuse(f"No run is in the week of {long_date(day)}.", known or "The runs need dates.")


def choices_for(view: View, focus: Focus) -> Focus:
    return {key: value for key, value in focus.items() if key == _CHOICES.get(view)}


def as_shown(space: Workspace, view: View, focus: Focus, progress: Progress) -> Result:
    return space.result(view.name, choices_for(view, focus), progress)


def answered(
    space: Workspace, views: Sequence[View], focus: Focus, progress: Progress
) -> list[Result]:
    """The views that this study can answer."""
    results = [as_shown(space, view, focus, progress) for view in views]
    found = [result for result in results if not result.needs]
    if not found and results[0].needs:
        raise InputError(results[0].needs)
    return found


def file_name_parts(data: Dataset) -> tuple[str, str]:
    """The client, and the last day of the period that has runs. Undated runs give today."""
    client = "-".join(re.findall(r"\w+", (data.study.target or "").lower()))[:_LONGEST_NAME]
    period = period_of(data)
    days = [day for day in data.days if period and day <= period.end]
    return client or "askagain", str(days[-1] if days else date.today())  # noqa: DTZ011 - the user's
