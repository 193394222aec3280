"""Raw responses that a table holds as text."""

import re
from collections.abc import Sequence
from typing import Any

from askagain.ingest.files.grid import Cell, Grid, text_of
from askagain.ingest.files.json_text import parse_cell
from askagain.ingest.roles import fills, name_of
from askagain.ingest.vendors.response import UNREADABLE, Response, first, unreadable

_PRINTED = (
    r"(ChatCompletion|Response|Message)\(id=['\"]|GenerateContentResponse\(|sdk_http_response="
)
_BRIGHT_DATA_LISTS = ("citations", "sources", "search_sources", "links_attached")


def responses_as_text(grid: Grid) -> list[Response | None]:
    """Take raw responses out of the columns that hold them, if any do."""
    if not grid.nested and "answer_text" in grid.columns and (found := _bright_data_rows(grid)):
        return found
    for heading, cells in grid.columns.items():
        is_likely = fills("answer", heading) or name_of(heading) in ("raw", "rawoutput", "body")
        if is_likely and any(map(_may_be_response, grid.sample(heading, 50))):
            responses = list(map(_response_in, cells))
            if any(responses):
                # Searched as text, a response that was cut short would count its search results.
                for place, cell in enumerate(cells if fills("answer", heading) else ()):
                    if not responses[place] and text_of(cell).startswith(('{"', "{'", "{\n")):
                        responses[place] = Response("", failure=UNREADABLE)
                grid.columns[heading] = [
                    None if r else c for r, c in zip(responses, cells, strict=True)
                ]
                return responses
    return []


def _may_be_response(text: str) -> bool:
    return text.startswith(("{", "[", "data:", "event:", ":")) or bool(re.match(_PRINTED, text))


def _parsed(text: str) -> Any:
    return (
        first(parse_cell(f'{{"list": {text}}}'), "list")
        if text.startswith("[")
        else parse_cell(text)
    )


def _response_in(cell: Cell) -> Response | None:
    from askagain.ingest.vendors.records import responses_in

    if not isinstance(cell, str):
        return None
    if re.match(_PRINTED, cell):
        return unreadable("a response as Python prints it", "Save it with model_dump_json().")
    return next(iter(responses_in(_parsed(cell) or cell, is_wrapped=True)), None)


def _bright_data_rows(grid: Grid) -> list[Response | None]:
    """Bright Data's CSV has the fields of its JSON, with the lists as text."""
    from askagain.ingest.vendors.collectors.scrapers import brightdata, is_brightdata

    def record(cells: Sequence[Cell]) -> dict[str, Any]:
        pairs = zip(grid.columns, map(text_of, cells), strict=True)
        return {k: _parsed(v) if k in (*_BRIGHT_DATA_LISTS, "input") else v for k, v in pairs}

    if not grid.rows or not is_brightdata(record([cells[0] for cells in grid.columns.values()])):
        return []
    rows = zip(*grid.columns.values(), strict=True)
    found: list[Response | None] = [brightdata(record(row))[0] for row in rows]
    for heading in ("url", "recommendations", "references", *_BRIGHT_DATA_LISTS):
        grid.columns.pop(heading, None)
    return found
