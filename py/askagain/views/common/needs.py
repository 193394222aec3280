"""What a view says when the data cannot answer its question."""

from askagain.dataset.cells import Dataset
from askagain.model.problem import Problem
from askagain.model.run import VALID
from askagain.model.study import Filters, Items


def _needs(message: str, remedy: str) -> Problem:
    return Problem(message, remedy, severity="warning", code="needs")


TARGET = _needs(
    "No target brand is chosen.", "Choose one under Brands, or set “target” in the study file."
)
TIMES = _needs(
    "The runs carry no dates.",
    "Add a date or time column, or give each file its date under Check.",
)


def no_valid_runs(data: Dataset) -> Problem | None:
    if any(entry.coded.run.status == VALID for entry in data.entries):
        return None
    if data.entries:
        return _needs("Every run failed.", "Check the status column, or add runs that worked.")
    if data.study.filters != Filters():
        return _needs("No run passes the filters.", "Clear a filter, or widen the dates.")
    return _needs("There are no runs.", "Open a file of runs.")


def uncaptured(data: Dataset, items: Items) -> Problem:
    if problem := no_valid_runs(data):
        return problem
    if items != "brands":
        return _needs(
            "Citations were not captured.", "Add a citations column, or answers that hold links."
        )
    return _needs(
        "No brands were captured.",
        "Add a brands column, or list under Brands the names to look for in the answers.",
    )
