"""The runs behind a number, as a table."""

from collections.abc import Callable, Sequence
from datetime import date

from askagain.analysis.columns import ENGINE, PROMPT, VERSION, shown_if
from askagain.analysis.dataset import Dataset, Entry, items_of
from askagain.coding.urls import page_of
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Result
from askagain.model.run import VALID, CodedRun
from askagain.model.study import Items
from askagain.model.table import Column, Lazy, Link, Missing, Table, Value
from askagain.model.wording import counted

_NOT_CAPTURED = Missing("not captured")
_FAILED = Missing("failed")


def _items(coded: CodedRun, items: Items) -> Value:
    if coded.run.status != VALID:
        return _FAILED
    found = items_of(coded, items)
    return _NOT_CAPTURED if found is None else found


_VALUES: dict[str, Callable[[Entry], Value]] = {
    "prompt": lambda entry: entry.coded.run.prompt,
    "engine": lambda entry: entry.coded.run.engine,
    "run": lambda entry: entry.coded.run.run,
    "day": lambda entry: entry.day,
    "status": lambda entry: entry.coded.run.status,
    "brands": lambda entry: _items(entry.coded, "brands"),
    "domains": lambda entry: _items(entry.coded, "domains"),
    "urls": lambda entry: _items(entry.coded, "urls"),
    "flagged": lambda entry: entry.coded.flagged,
    "version": lambda entry: str(entry.version),
    "model": lambda entry: entry.coded.run.model or None,
    "time": lambda entry: entry.coded.run.time,
    "file": lambda entry: entry.coded.run.file,
    "row": lambda entry: entry.coded.run.row,
    "key": lambda entry: entry.coded.run.key,
}


def runs_table(entries: Sequence[Entry], data: Dataset, item: str | None = None) -> Table:
    """`item` adds a column that says whether each run has that brand, domain or page."""

    def lazy(value: Callable[[Entry], Value], *, sortable: bool = True) -> Lazy:
        return Lazy(len(entries), lambda at: value(entries[at]), sortable=sortable)

    def has_item(entry: Entry) -> Value:
        coded = entry.coded
        if coded.run.status != VALID or item in coded.unknown:
            return None
        return item in (coded.brands or ()) or any(item in c[1:3] for c in coded.citations or ())

    cited = any(entry.coded.citations is not None for entry in entries)
    columns = [
        shown_if(PROMPT, any(data.prompts)),
        shown_if(ENGINE, any(data.engines)),
        Column("run", "Run"),
        Column("day", "Day", "date", "In the study's time zone.", shown=bool(data.days)),
        Column("status", "Status"),
        *([Column("present", f"Has {item}", "flag")] if item else []),
        Column("brands", "Brands", "list"),
        Column("domains", "Cited domains", "list", shown=cited),
        Column("urls", "Cited pages", "list", shown=False),
        Column("flagged", "Flagged for review", "flag", shown=False),
        shown_if(VERSION, False),
        Column("model", "Model", shown=False),
        Column("time", "Time", "date", shown=False),
        Column("file", "File", shown=False),
        Column("row", "Row", "count", shown=False),
        Column("key", "Key", shown=False),
    ]
    values = _VALUES | {"present": has_item}
    found = {c.key: lazy(values[c.key], sortable=c.kind != "list") for c in columns}
    return Table("runs", "Runs", tuple(columns), found, link=Link("evidence", ("key",)))


def _tests(focus: Focus, data: Dataset) -> list[Callable[[Entry], bool]]:
    def same(key: str) -> Callable[[Entry], bool]:
        return lambda entry: _VALUES[key](entry) == focus[key]

    def has_page(entry: Entry) -> bool:
        cited = [citation.page for citation in entry.coded.citations or ()]
        found = map(page_of, entry.coded.run.search_results or ())
        return focus["page"] in cited or focus["page"] in found

    def in_version(entry: Entry) -> bool:
        # A row for an engine names its version alone; a row for a prompt names the wording too.
        own = entry.version if "prompt" in focus else entry.version.engine
        return str(own) == focus["version"]

    start = date.fromisoformat(focus.get("window_start", "0001-01-01"))
    end = date.fromisoformat(focus.get("window_end", "9999-12-31"))
    tests: dict[str, Callable[[Entry], bool]] = {
        **{key: same(key) for key in ("prompt", "engine", "status", "file")},
        "engine_a": lambda e: e.coded.run.engine in (focus["engine_a"], focus.get("engine_b")),
        "version": in_version,
        "window_start": lambda entry: entry.day is not None and entry.day >= start,
        "window_end": lambda entry: entry.day is not None and entry.day <= end,
        "branded": lambda e: (e.coded.run.prompt in data.branded) == (focus["branded"] == "yes"),
        "flagged": lambda entry: entry.coded.flagged,
        "domain": lambda e: any(c.domain == focus["domain"] for c in e.coded.citations or ()),
        "page": has_page,
    }
    return [test for key, test in tests.items() if key in focus]


def runs(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    entries = data.entries
    for test in _tests(focus, data):
        entries = list(filter(test, entries))
    valid = sum(entry.coded.run.status == VALID for entry in entries)
    words = f"{counted(len(entries), 'run')}: {valid:,} valid and {len(entries) - valid:,} failed."
    table = runs_table(entries, data, focus.get("brand"))
    return Result("runs", "What did each run say?", (words,), blocks=(table,))
