"""The rows of a workbook of owed runs that nobody filled in."""

from askagain.ingest.files.grid import Grid, text_of
from askagain.ingest.ledger import Ledger
from askagain.ingest.roles import fills

OWED_HEADING = "owed_on"  # marks such a workbook: anywhere else a blank answer is a failed run
_FILLED_IN = ("answer", "status", "brands", "citations", "error")


def without_unfilled(grid: Grid, ledger: Ledger) -> Grid:
    if not grid.find(OWED_HEADING):
        return grid
    columns = [
        cells
        for heading, cells in grid.columns.items()
        if any(fills(role, heading) for role in _FILLED_IN)
    ]
    filled = []
    for place, row in enumerate(grid.rows):
        if any(text_of(cells[place]) for cells in columns):
            filled.append(place)
        else:
            ledger.set_aside(row, "owed, and not filled in")
    if not filled:
        remedy = "Paste the answers into its answer column, save it, and open it again."
        raise ledger.error("no_runs", "No row of this workbook has been filled in.", remedy)
    return grid.take(filled)
