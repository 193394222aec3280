"""The runs behind a number, as a table."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import cast

from askagain.coding.citations.urls import page_of
from askagain.dataset.cells import PROMPT_TRAITS, Dataset, Entry, items_of, recency
from askagain.dataset.outcomes import mentions, outcome_of
from askagain.dataset.scope import scope_of
from askagain.dataset.versions import Version
from askagain.dataset.windows import Window
from askagain.model.progress import Progress, silent
from askagain.model.result import Focus, Result
from askagain.model.run import VALID, CodedRun
from askagain.model.study import Items, Trial
from askagain.model.table import NOT_CAPTURED, Column, Link, Mapped, Missing, Table, Value
from askagain.model.wording import counted
from askagain.views.common.columns import ENGINE, PROMPT, PROMPT_TEXT, VERSION, shown_if
from askagain.views.common.marks import COMPANIONS, marked_runs
from askagain.views.registry import RUNS
from askagain.views.sources.focus import source_tests
from askagain.views.text_search import TextSearch

_FAILED = Missing("failed")
# Read with `engine_a` or `mark`, to add a column, or to look past the date filter.
_NOT_NARROWING = ("engine_b", "brand", "items", "all_days", *COMPANIONS)
_SAMPLE_KEYS = ("engine", "version", "branded", "window_start", "window_end")
_COSTLY = ("domains", "urls")


def _items(coded: CodedRun, items: Items) -> Value:
    if coded.run.status != VALID:
        return _FAILED
    found = items_of(coded, items)
    return NOT_CAPTURED if found is None else found


_VALUES: dict[str, Callable[[Entry], Value]] = {
    "prompt": attrgetter("coded.run.prompt"),
    "engine": attrgetter("coded.run.engine"),
    "run": attrgetter("coded.run.run"),
    "day": attrgetter("day"),
    "status": attrgetter("coded.run.status"),
    "brands": lambda entry: _items(entry.coded, "brands"),
    "domains": lambda entry: _items(entry.coded, "domains"),
    "urls": lambda entry: _items(entry.coded, "urls"),
    "flagged": attrgetter("coded.flagged"),
    "version": lambda entry: str(entry.version),
    "model": lambda entry: entry.coded.run.model or None,
    "time": attrgetter("coded.run.time"),
    "file": attrgetter("coded.run.file"),
    "row": attrgetter("coded.run.row"),
    "key": attrgetter("coded.run.key"),
}


def runs_table(
    entries: Sequence[Entry], data: Dataset, item: str | None = None, items: Items = "brands"
) -> Table:
    """`item` adds a column that says whether each run has that brand, domain or page."""

    def has_item(entry: Entry) -> Value:
        coded = entry.coded
        found = items_of(coded, items) if coded.run.status == VALID else None
        return None if found is None or item in coded.unknown else item in found

    cited = any(entry.coded.citations is not None for entry in entries)
    columns = [
        shown_if(PROMPT, any(data.prompts)),
        shown_if(ENGINE, any(data.engines)),
        Column("run", "Run"),
        Column("day", "Day", "date", "In the study's time zone.", shown=bool(data.days)),
        Column("status", "Status", keyed=True),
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
    found = {c.key: Mapped(entries, values[c.key], sortable=c.key not in _COSTLY) for c in columns}
    return Table("runs", "Runs", tuple(columns), found, link=Link("evidence", ("key",)))


def spells(answer: str, name: str) -> bool:
    """Whether the text has the name, letter for letter and as whole words."""
    escaped = re.escape(name) if name in answer else None
    return bool(escaped and re.search(rf"{escaped}(?<![^\W_]{escaped})(?![^\W_])", answer))


def _tests(focus: Focus, data: Dataset) -> dict[str, Callable[[Entry], bool]]:
    def same(key: str) -> Callable[[Entry], bool]:
        return lambda entry: _VALUES[key](entry) == focus[key]

    def has_trait(name: str) -> Callable[[Entry], bool]:
        return lambda entry: data.trait(entry.coded.run, name).casefold() == focus[name].casefold()

    def has_page(entry: Entry) -> bool:
        cited = [citation.page for citation in entry.coded.citations or ()]
        found = map(page_of, entry.coded.run.search_results or ())
        return focus["page"] in cited or focus["page"] in found

    def in_arm(entry: Entry) -> bool:
        """Whether the run counts for the trial's "target" or "control" arm, or for "both"."""
        trial, prompt = data.study.trial or Trial(), entry.coded.run.prompt
        arms = {"target": trial.targets, "control": trial.controls}
        counts = outcome_of(entry.coded, data.study.target or "", trial.outcome) is not None
        return counts and any(prompt in arms[arm] for arm in arms if focus["arm"] in (arm, "both"))

    def in_version(entry: Entry) -> bool:
        # A row for an engine names its version alone; a row for a prompt names the wording too.
        own = entry.version if "prompt" in focus else entry.version.engine
        return str(own) == focus["version"]

    start = date.fromisoformat(focus.get("window_start", "0001-01-01"))
    end = date.fromisoformat(focus.get("window_end", "9999-12-31"))
    prompts = frozenset(json.loads(focus.get("prompts", "[]")))
    leading = _leading(data, focus, Window(start, end)) if "leading" in focus else set()
    search = TextSearch(focus.get("text", ""))
    marked = marked_runs(data, focus) if "mark" in focus else set()
    paired = _paired(data) if "paired" in focus else set()
    tests: dict[str, Callable[[Entry], bool]] = {
        "mark": lambda entry: id(entry.coded.run) in marked,
        "paired": lambda entry: id(entry.coded.run) in paired,
        "sentiment": lambda e: (
            e.coded.run.details.get("sentiment", "").casefold() == focus["sentiment"]
        ),
        "leading": lambda entry: id(entry.coded) in leading,
        "prompts": lambda entry: entry.coded.run.prompt in prompts,
        **{key: same(key) for key in ("prompt", "engine", "status", "file")},
        "engine_a": lambda e: e.coded.run.engine in (focus["engine_a"], focus.get("engine_b")),
        "version": in_version,
        "window_start": lambda entry: entry.day is not None and entry.day >= start,
        "window_end": lambda entry: entry.day is not None and entry.day <= end,
        "branded": lambda e: data.is_branded(e.coded.run) == (focus["branded"] == "yes"),
        "flagged": attrgetter("coded.flagged"),
        "near_miss": lambda entry: bool(entry.coded.nearly),
        "refusal": attrgetter("coded.refuses"),
        "domain": lambda e: any(c.domain == focus["domain"] for c in e.coded.citations or ()),
        "page": has_page,
        "arm": in_arm,
        "named": lambda entry: mentions(entry.coded, focus["named"]) is True,
        "not_named": lambda entry: mentions(entry.coded, focus["not_named"]) is False,
        "spelled": lambda entry: spells(entry.coded.run.answer or "", focus["spelled"]),
        "observed": lambda entry: mentions(entry.coded, focus["observed"]) is not None,
        "also_observed": lambda e: mentions(e.coded, focus["also_observed"]) is not None,
        **{name: has_trait(name) for name in PROMPT_TRAITS},
        "text": lambda entry: search.excerpt(entry.coded.run) is not None,
        **source_tests(focus, data),
    }
    # A key without a test is our fault. Passing over it would list runs that the figure lacks.
    return {key: tests[key] for key in focus if key not in _NOT_NARROWING}


def _leading(data: Dataset, focus: Focus, window: Window) -> set[int]:
    """The valid runs of every engine's leading version, by identity."""
    scope = scope_of(data, window if "window_start" in focus else None)
    samples = scope.branded if focus.get("branded") == "yes" else scope.leading
    return {id(coded) for sample in samples for coded in sample.valid}


def _paired(data: Dataset) -> set[int]:
    """The runs that meet a run of another engine, by identity."""
    from askagain.views.agreement.pairing import comparisons, sides_of

    return {
        id(answer.run)
        for found in comparisons(sides_of(data.cells, data.study), data)
        for one in found
        if one.engine_a != one.engine_b
        for stretch in one.stretches
        for part in stretch.matched(data.study.settings)
        for side in part
        for answer in side.answers
    }


def _in_latest_wording(entries: Sequence[Entry]) -> list[Entry]:
    """The runs that an engine's rate rests on."""
    parts: dict[tuple[str, Version], list[Entry]] = {}
    for entry in entries:
        parts.setdefault((entry.coded.run.prompt, entry.version), []).append(entry)
    latest = dict(sorted(parts, key=lambda key: recency(parts[key])))
    return [entry for entry in entries if latest[entry.coded.run.prompt] == entry.version]


def entries_behind(data: Dataset, focus: Focus) -> Sequence[Entry]:
    """The sample is settled first, so that a rare event cannot bring back an older wording."""
    data = data.on_all_days if "all_days" in focus else data
    entries, tests = data.entries, _tests(focus, data)
    for key in _SAMPLE_KEYS:
        if key in tests:
            entries = list(filter(tests.pop(key), entries))
    if "version" in focus and "prompt" not in focus:
        entries = _in_latest_wording(entries)
    for test in tests.values():
        entries = list(filter(test, entries))
    return entries


def _with_excerpts(table: Table, entries: Sequence[Entry], search: TextSearch) -> Table:
    """On screen they take the place of the long lists."""
    columns = [replace(c, shown=c.shown and c.kind != "list") for c in table.columns]
    excerpts = Mapped(entries, lambda entry: search.excerpt(entry.coded.run), sortable=False)
    found = Column("found", "Found in")
    return replace(table, columns=(*columns, found), data={**table.data, "found": excerpts})


def _with_wording(table: Table, entries: Sequence[Entry], data: Dataset) -> Table:
    """An id alone does not tell a reader what was asked."""

    def wording(entry: Entry) -> str:
        run = entry.coded.run
        return run.prompt_text or data.prompts[run.prompt].text

    prompt, *others = table.columns
    columns = (replace(prompt, caption=PROMPT_TEXT.key), *others, PROMPT_TEXT)
    texts = {PROMPT_TEXT.key: Mapped(entries, wording)}
    return replace(table, columns=columns, data={**table.data, **texts})


def runs(data: Dataset, focus: Focus, _progress: Progress = silent) -> Result:
    entries = entries_behind(data, focus)
    valid = sum(entry.coded.run.status == VALID for entry in entries)
    words = f"{counted(len(entries), 'run')}: {valid:,} valid and {len(entries) - valid:,} failed."
    items = focus.get("items", "brands")
    table = runs_table(entries, data, focus.get("brand"), cast("Items", items))
    table = _with_wording(table, entries, data)
    if brand := focus.get("observed"):
        named = sum(mentions(entry.coded, brand) is True for entry in entries)
        words += f" {brand} is named in {named:,}."
    if text := focus.get("text"):
        words = f"“{text}” is in {len(entries):,} of {counted(len(data.entries), 'run')}."
        table = _with_excerpts(table, entries, TextSearch(text))
    return Result(RUNS.name, RUNS.title(data.study), (words,), blocks=(table,))
