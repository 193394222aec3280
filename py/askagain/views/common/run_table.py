"""Runs as a table, a row each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter

from askagain.dataset.columns import Numbers
from askagain.dataset.facts import Facts
from askagain.model.run import CodedRun
from askagain.model.study import Items
from askagain.model.table import NOT_CAPTURED, Column, Link, Missing, Table, Value
from askagain.views.common.columns import ENGINE, PROMPT_TEXT, PROMPT_WITH_TEXT, VERSION, shown_if

_FAILED = Missing("failed")


def _items(facts: Facts, items: Items, row: int) -> Value:
    if not facts.valid[row]:
        return _FAILED
    found = facts.runs[row].items(items)
    if found is None or (items != "brands" and not facts.citations.captured[row]):
        return NOT_CAPTURED
    return found


def runs_table(
    facts: Facts, rows: Numbers, *, mark: Column | None = None, found: Column | None = None
) -> Table:
    """`mark` and `found` are extra columns, whose `value` takes a row number in `facts`."""

    def of_run(column: Column, value: Callable[[CodedRun], Value] | None = None) -> Column:
        read = value or attrgetter(f"run.{column.key}")
        return replace(column, value=lambda row: read(facts.runs[row]))

    def listed(key: Items, label: str, shown: object) -> Column:
        # An excerpt takes the place of the long lists on screen.
        column = Column(
            key, label, "list", shown=bool(shown and not found), sortable=key == "brands"
        )
        return replace(column, value=partial(_items, facts, key))

    day = Column("day", "Day", "date", "In the study's time zone.", shown=any(facts.days))
    columns = [
        of_run(shown_if(PROMPT_WITH_TEXT, any(facts.prompts))),
        of_run(shown_if(ENGINE, any(facts.engine.values))),
        of_run(Column("run", "Run")),
        replace(day, value=facts.days.__getitem__),
        of_run(Column("status", "Status", keyed=True)),
        *filter(None, [mark]),
        listed("brands", "Brands", True),
        listed("domains", "Cited domains", any(c.citations is not None for c in facts.runs)),
        listed("urls", "Cited pages", False),
        of_run(Column("flagged", "Flagged for review", "flag", shown=False), attrgetter("flagged")),
        replace(VERSION, shown=False, value=lambda row: str(facts.versions[row])),
        of_run(Column("model", "Model", shown=False), lambda coded: coded.run.model or None),
        of_run(Column("time", "Time", "date", shown=False)),
        of_run(Column("file", "File", shown=False)),
        of_run(Column("row", "Row", "count", shown=False)),
        of_run(Column("key", "Key", shown=False)),
        of_run(PROMPT_TEXT, lambda c: c.run.prompt_text or facts.prompts[c.run.prompt].text),
        *filter(None, [found]),
    ]
    items = rows.tolist()
    return Table.of_rows("runs", "Runs", columns, items, link=Link("evidence", ("key",)))
