"""The period and filters of an export, in words."""

from askagain.dataset.scope import filters_in_force
from askagain.model.result import Result
from askagain.model.selection import Window
from askagain.model.study import Study
from askagain.views.registry import BEHIND, MOVED, REPORT, VIEWS
from askagain.words import say, sentence


def scope_lines(study: Study, result: Result) -> list[str]:
    """The period, the filters and a client's caveats, to go under a saved chart."""
    caveats = [sentence(one) for one in result.remarks if one.audience == "client"]
    return [*result_scope(study, result), *caveats]


def result_scope(study: Study, result: Result) -> list[str]:
    """The period and the filters, or that they do not apply."""
    view = VIEWS.get(result.view)
    if not view or view is BEHIND:  # the public export names no filter; a drill-down has its own
        return []
    if "period_start" in result.method:
        looks_back = result.period and view in (REPORT, MOVED)
        return study_scope(study, result.period) + [say("export.looks_back")] * bool(looks_back)
    return [] if view.filtered else [say("export.unfiltered")]


def study_scope(study: Study, period: Window | None) -> list[str]:
    days = say("export.period", days=period) if period else say("export.all_days")
    filters = "; ".join(one.label for one in filters_in_force(study))
    return [days, *[say("export.filters", filters=filters)] * bool(filters)]
