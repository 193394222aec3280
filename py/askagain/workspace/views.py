"""Each view by name, stamped with what holds for the whole study."""

from collections.abc import Callable
from dataclasses import fields, replace
from importlib import import_module
from typing import TYPE_CHECKING

from askagain.dataset.cells import Dataset
from askagain.model.problem import refuse
from askagain.model.progress import Progress
from askagain.model.result import Focus, Method, Notice, Result
from askagain.model.study import Filters, Study
from askagain.model.wording import listing, worded
from askagain.study.locks import changed_since_lock

if TYPE_CHECKING:
    from askagain.workspace.state import Loaded

# Each is a module of `views` with a function of the view's name, imported on first use.
_MODULES = {
    "stability": "stability.view",
    "agreement": "agreement.view",
    "rates": "visibility.view",
    "report": "report.view",
    "doors": "doors.view",
    "runs": "runs",
    "trial": "trial.view",
    "trial_design": "trial.design",
}
# A trial's design fixes its runs. A filter set for another view must not change its verdict.
_UNFILTERED = frozenset({"check", "trial", "trial_design"})

PUBLIC_VIEWS = ("check", "stability", "agreement", "rates", "report", "doors", "trial")


def build_view(view: str, loaded: "Loaded", focus: Focus, progress: Progress) -> Result:
    unfiltered = view in _UNFILTERED or "unfiltered" in focus
    data = loaded.everything if unfiltered else loaded.filtered
    if view == "check":
        from askagain.views.check import check

        result = check(data, loaded.reading, loaded.coding.notes)
    elif view == "side_by_side":
        from askagain.views.agreement.side_by_side import side_by_side

        result = side_by_side(data, focus)
    elif view in _MODULES:
        module = import_module(f"askagain.views.{_MODULES[view]}")
        analyse: Callable[[Dataset, Focus, Progress], Result] = getattr(module, view)
        result = analyse(data, focus, progress)
    else:
        raise refuse(f"There is no view “{view}”.", f"Use one of {', '.join(PUBLIC_VIEWS)}.")
    study = loaded.merged
    return replace(
        result,
        blocks=(*_lock_notice(study), *result.blocks),
        method={**result.method, **stamps(study, Filters() if unfiltered else study.filters)},
        problems=(*loaded.warnings, *result.problems),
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
    if study.locks:
        found["design_version"] = len(study.locks) + bool(changed_since_lock(study))
        found["locked_fingerprint"] = study.locks[-1].fingerprint
    return found
