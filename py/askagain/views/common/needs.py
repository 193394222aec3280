"""What a view says when the data cannot answer its question."""

from dataclasses import replace

from askagain.dataset.cells import Dataset
from askagain.model.problem import Action, Problem
from askagain.model.run import VALID
from askagain.model.study import Filters, Items


def lacking(message: str, remedy: str) -> Problem:
    return Problem(message, remedy, severity="warning", code="needs")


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
    if any(entry.coded.run.status == VALID for entry in data.entries):
        return None
    if data.entries:
        return lacking("Every run failed.", "Check the status column, or add runs that worked.")
    if data.study.filters != Filters():
        return lacking("No run passes the filters.", "Clear a filter, or widen the dates.")
    return lacking("There are no runs.", "Open a file of runs.")


def uncaptured(data: Dataset, items: Items) -> Problem:
    if problem := no_valid_runs(data):
        return problem
    if items != "brands":
        return lacking(
            "Citations were not captured.", "Add a citations column, or answers that hold links."
        )
    return lacking(
        "No brands were captured.",
        "Add a brands column, or list under Brands the names to look for in the answers.",
    )
