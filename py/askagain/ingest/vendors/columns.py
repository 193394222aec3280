"""Add raw responses to a table, as columns that fill whatever the table's own leave blank."""

from collections import Counter
from collections.abc import Sequence

from askagain.ingest.files.grid import Cell, Grid
from askagain.ingest.files.json_text import parse_cell, whole
from askagain.ingest.tables import dates
from askagain.ingest.vendors.records import responses_in
from askagain.ingest.vendors.response import Response


def responses_in_cells(cells: Sequence[Cell]) -> list[Response | None]:
    """The raw responses that a column holds as JSON text."""
    found = (responses_in(parse_cell(cell)) if isinstance(cell, str) else [] for cell in cells)
    return [responses[0] if responses else None for responses in found]


def add_responses(
    grid: Grid, responses: Sequence[Response | None], engine: str | None
) -> dict[str, str]:
    """Returns the new headings by role. `engine` is the user's name for the file's engine."""
    # An error that names no engine takes the engine of the file's other responses.
    engines = Counter(response.engine for response in responses if response and response.engine)
    usual = max(sorted(engines), key=engines.__getitem__, default="")
    rows = [_cells(response) if response else {} for response in responses]
    for row in rows:
        row["engine"] = engine or row.get("engine") or usual
    # An error without a time takes the first response's, if all are from one day.
    times = sorted(str(row["time"]) for row in rows if row.get("time"))
    for row in rows if times and times[0][:10] == times[-1][:10] else ():
        if row.get("error") and not row["time"]:
            row["time"] = times[0]
    headings = {}
    for role in _cells(Response("")):
        cells = [row.get(role) for row in rows]
        if role == "answer" or any(cell not in (None, "") for cell in cells):
            headings[role] = f"API {role.replace('_', ' ')}"
            grid.columns[headings[role]] = cells
    if "prompt" in headings:
        headings["prompt_text"] = headings["prompt"]
    return headings


def _cells(response: Response) -> dict[str, Cell]:
    cited = response.citations
    if not cited and not response.search_results and "://" in response.answer:
        cited = None  # it did not search, so the links in its text are all that it cites
    lists = {
        "citations": cited,
        "titles": cited and cited.values(),
        "search_results": response.search_results and dict.fromkeys(response.search_results),
        "queries": response.queries,
    }
    words = {
        "prompt": response.prompt,
        "engine": response.engine,
        "time": _instant(response.time),
        "error": response.failure,
        "answer": response.answer,
        "model": response.model,
        "response_id": response.id,
        "region": response.region,
        "locale": response.locale,
    }
    return {role: whole(value) for role, value in words.items()} | {
        role: None if items is None else tuple(map(whole, items)) for role, items in lists.items()
    }


def _instant(text: str) -> str:
    """In ISO form, which reads the same under whichever format the wrapper's dates have."""
    try:
        return dates.parse(text, "epoch").isoformat() if text not in ("", "0") else ""
    except dates.BadDate:
        return text
