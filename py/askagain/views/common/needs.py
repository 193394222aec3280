"""What a view says when the data cannot answer its question."""

from dataclasses import replace

from askagain.dataset.counting import days_of, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.events import outcomes
from askagain.dataset.scope import ALL_DAYS
from askagain.model.problem import Action, Problem
from askagain.model.study import Items, Outcome
from askagain.model.wording import day_span

_WIDEN = Action("Use all days", ALL_DAYS)


def lacking(message: str, remedy: str, *actions: Action) -> Problem:
    return Problem(message, remedy, severity="warning", code="needs", actions=actions)


TARGET = replace(
    lacking(
        "No target brand is chosen.", "Choose one under Brands, or set “target” in the study file."
    ),
    page_remedy="Name your brand on the Overview.",
    actions=(Action("Go to the Overview", screen="overview"),),
)
TIMES = lacking(
    "The runs carry no dates.",
    "Add a date or time column, or give each file its date under Check.",
)


def no_valid_runs(data: Dataset) -> Problem | None:
    facts = data.facts
    if facts.valid[data.rows].any():
        return None
    on_any_day = select(facts, data.selection.during(None))
    if (answered := on_any_day[facts.valid[on_any_day]]).size:
        days = days_of(facts, answered)
        where = f"are from {day_span(*days)}" if days else "have no date"
        remedy = f"Choose another. The runs {where}."
        return lacking("No run in this period gave an answer.", remedy, _WIDEN)
    if on_any_day.size:
        return lacking("Every run failed.", "Check the status column, or add runs that worked.")
    if facts.size:
        return lacking("No run passes the filters.", "Clear a filter.")
    return lacking("There are no runs.", "Open a file of runs.")


def uncaptured(data: Dataset, items: Items) -> Problem:
    if problem := no_valid_runs(data):
        return problem
    lists = data.facts.named if items == "brands" else data.facts.citations
    rows = select(data.facts, data.selection.during(None))
    if not lists.captured[data.rows].any() and lists.captured[rows].any():
        what = "brands" if items == "brands" else "citations"
        return lacking(
            f"Only runs outside this period have {what}.", "Choose another period.", _WIDEN
        )
    if items != "brands" and data.facts.citations.has_hidden[data.rows].any():
        return lacking(
            "The links here hide their sites.", "Export the final addresses, if you can."
        )
    if items != "brands":
        return lacking(
            "Citations were not captured.", "Add a citations column, or answers that hold links."
        )
    return lacking(
        "No brands were captured.",
        "Add a brands column, or list under Brands the names to look for in the answers.",
    )


def uncountable(data: Dataset, outcome: Outcome) -> Problem | None:
    """Why the outcome cannot be counted in any run, or None if it can."""
    if not data.target:
        return TARGET
    if outcome == "own_citation" and not data.has_site(data.target):
        return lacking(
            f"The outcome is a citation of {data.target}'s own site, but {data.target} has no "
            "domain.",
            "Add its domain under Brands, or make the outcome a mention.",
        )
    if outcomes(data.facts, data.outcome(outcome)).known[data.rows].any():
        return None
    return uncaptured(data, "brands" if outcome == "mention" else "domains")
