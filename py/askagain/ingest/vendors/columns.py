"""Add raw responses to a table, as columns that fill whatever the table's own leave blank."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from askagain.ingest.files.grid import Cell, Grid
from askagain.ingest.files.json_text import whole
from askagain.ingest.ledger import Ledger
from askagain.ingest.part import Part
from askagain.ingest.tables import dates
from askagain.ingest.vendors.cells import responses_as_text
from askagain.ingest.vendors.response import UNREADABLE, Remark, Response
from askagain.model.grouping import by_key
from askagain.model.run import CITED_BY, RESPONSE_FORMAT, VALID, Run
from askagain.model.wording import counted

_ORPHAN = Remark(
    "second_request",
    "This overview was fetched with a page token, and the response does not hold its question.",
    "Put the search that gave the token in the same file, or add the prompt to this record.",
)


class RawResponses:
    """Turns a table's raw responses into columns, then completes the runs read from them.

    `grid` is the table with their columns added, and `headings` has those by role. `engine` is
    the user's name for the file's engine.
    """

    def __init__(
        self, grid: Grid, held: Sequence[Response | None], engine: str | None, ledger: Ledger
    ) -> None:
        self._ledger, self._engine = ledger, engine
        responses = list(held)
        if written := responses_as_text(grid):
            responses = [own or other for own, other in zip_longest(held, written)]
        self.grid = grid
        self.headings: dict[str, str] = {}
        self._by_row: dict[int, Response] = {}
        if not any(responses):
            return
        _refuse_if_unreadable(responses, grid, ledger)
        _join_second_requests(responses)
        for row, one in zip(grid.rows, responses, strict=True):
            if one and one.aside:
                ledger.set_aside(row, one.aside)
        kept = [place for place, one in enumerate(responses) if not (one and one.aside)]
        if len(kept) < len(responses):
            self.grid, responses = grid.take(kept), [responses[place] for place in kept]
        self._by_row = {row: one for row, one in zip(self.grid.rows, responses, strict=True) if one}
        self.headings = _add_columns(self.grid, responses, engine)

    def finish(self, part: Part) -> Part:
        """Add the details that no column carries to the runs, and warn of the remarks."""
        if not self._by_row:
            return part
        has_citations = any(run.citations is not None for run in part.runs)
        pairs, makers = [], set[tuple[str, str]]()
        for run in part.runs:
            if (response := self._by_row.get(run.row)) and run.status == VALID:
                makers.add((run.engine, response.engine))
        # The file's engine label wins, unless it covers several makers, as a router's does.
        counts = Counter(label for label, _ in makers if label != self._engine)
        pooling = {label for label, count in counts.items() if count > 1}
        for place, run in enumerate(part.runs):
            if response := self._by_row.get(run.row):
                own = run._replace(engine=response.engine) if run.engine in pooling else run
                part.runs[place] = _marked(own, response, has_citations)
                pairs.append((part.runs[place], response))
        _warn_of_remarks(pairs, self._ledger)
        return part


def _refuse_if_unreadable(responses: Sequence[Response | None], grid: Grid, ledger: Ledger) -> None:
    """Raise if every row is unreadable. Otherwise the unreadable ones become failed runs."""
    remarks = [
        one.remarks[0] for one in responses if one and one.failure == UNREADABLE and one.remarks
    ]
    if len(remarks) == len(responses):
        raise ledger.error(*remarks[0], grid.rows[0])


def _join_second_requests(responses: Sequence[Response | None]) -> None:
    """A search may give only a token, with which a second request fetches the overview."""
    searches = {one.awaits: one for one in responses if one and one.awaits and not one.fulfils}
    for response in filter(None, responses):
        if search := searches.get(response.fulfils):
            search.aside = "search whose overview is in another record"
            response.prompt = response.prompt or search.prompt
            response.region = response.region or search.region
            response.locale = response.locale or search.locale


def _commonest(labels: Iterable[str | None]) -> str:
    counts = Counter(label for label in labels if label)
    return max(sorted(counts), key=counts.__getitem__, default="")


def _assign_error_engines(responses: Sequence[Response]) -> None:
    """An error that names no model takes the engine of the file's other responses."""
    named = [one for one in responses if one.engine and (one.model or not one.failure)]
    engines = {one.engine for one in named}
    usual = _commonest(one.engine for one in named or responses)
    usual_format = _commonest(one.format or one.engine for one in named or responses)
    for response in responses:
        # A batch error's engine was guessed from its format, which other makers use too.
        is_assumed = response.engine == usual_format and usual_format not in engines
        if not response.engine or (response.failure and is_assumed and not response.model):
            response.engine, response.format = usual, usual_format


def _add_columns(
    grid: Grid, responses: Sequence[Response | None], engine: str | None
) -> dict[str, str]:
    _assign_error_engines(list(filter(None, responses)))
    usual = _commonest(response.engine for response in responses if response)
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
    """The time in ISO form, which parses the same under any date format of the file."""
    try:
        return dates.parse(text, "epoch").isoformat() if text not in ("", "0") else ""
    except dates.BadDate:
        return text


def _marked(run: Run, response: Response, has_citations: bool) -> Run:
    marks = {}
    if run.engine == response.engine and response.format not in ("", run.engine):
        marks[RESPONSE_FORMAT] = response.format
    if has_citations and run.citations is None and run.status == VALID and "://" in response.answer:
        marks[CITED_BY] = "links in the text"
    if response.fulfils and not run.prompt:
        response.remarks.append(_ORPHAN)
    return run._replace(details={**run.details, **marks}) if marks else run


def _warn_of_remarks(pairs: Sequence[tuple[Run, Response]], ledger: Ledger) -> None:
    """One warning per distinct remark, at its first row."""
    remarks = by_key((remark, run.row) for run, response in pairs for remark in response.remarks)
    for remark, rows in remarks.items():
        more = f" That holds for {counted(len(rows), 'run')} in this file." if rows[1:] else ""
        ledger.warn(remark.code, remark.message + more, remark.remedy, rows[0])
