"""Several clients in one table, with those that need attention first."""

from collections.abc import Mapping, Sequence
from datetime import date
from operator import attrgetter
from typing import Any

from askagain.analysis.portfolio import ClientRow
from askagain.model.problem import Problem
from askagain.model.progress import Progress
from askagain.model.result import Finding, Focus, Result
from askagain.model.table import Column, Kind, Missing, Table
from askagain.views.registry import PORTFOLIO

_STALE = 14  # days
_DATES = ("start", "end", "newest")


def _age(row: ClientRow, today: date) -> int | None:
    return max(0, (today - row.newest).days) if row.newest else None


def _concerns(row: ClientRow, today: date) -> dict[str, bool]:
    """Whether each concern applies, the most serious first."""
    return {
        "a lasting fall": row.verdict == "down",
        "answers may warn against it": row.is_warned_of,
        "a fall to watch": row.verdict == "down, to watch",
        "never named": row.is_absent,
        "no answers in the period": row.rate is None,
        "no new answers": (_age(row, today) or 0) > _STALE,
    }


def portfolio(rows: Sequence[ClientRow], left_out: Sequence[Problem], today: date) -> Result:
    def gravity(row: ClientRow) -> tuple[bool, ...]:
        return tuple(not holds for holds in _concerns(row, today).values())

    def attention(row: ClientRow) -> tuple[str, ...]:
        return tuple(words for words, holds in _concerns(row, today).items() if holds)

    def field(key: str, label: str, kind: Kind, name: str, lack: str, **more: Any) -> Column:
        def value(row: ClientRow) -> Any:
            return Missing(lack) if (found := getattr(row, name)) is None else found

        return Column(key, label, kind, value=value, **more)

    ranked = sorted(rows, key=lambda row: (gravity(row), row.client.casefold(), row.engine))
    clients = {key: at for at, key in enumerate(dict.fromkeys((r.client, r.file) for r in ranked))}
    ranked.sort(key=lambda row: clients[row.client, row.file])
    before = "On the prompts that both periods have, in the same version of the engine."
    columns = [
        Column("client", "Client", caption="file", value=attrgetter("client")),
        Column("engine", "Engine", value=attrgetter("engine")),
        field(
            "mention_rate",
            "Named",
            "share",
            "rate",
            "no answers",
            interval=("mention_low", "mention_high"),
        ),
        field("mention_low", "Named, low", "share", "low", "no answers", shown=False),
        field("mention_high", "Named, high", "share", "high", "no answers", shown=False),
        Column("answers", "Answers", "count", value=attrgetter("answers")),
        field(
            "previous_rate", "Period before", "share", "previous", "none to compare", help=before
        ),
        Column("verdict", "Change", value=attrgetter("verdict")),
        Column(
            "age_days",
            "Newest, days ago",
            "count",
            value=lambda row: Missing("undated") if (age := _age(row, today)) is None else age,
        ),
        Column("attention", "Needs attention", "list", value=attention),
        field("newest", "Newest answer", "date", "newest", "undated", shown=False),
        field("period_start", "From", "date", "start", "undated", shown=False),
        field("period_end", "To", "date", "end", "undated", shown=False),
        Column("file", "File", shown=False, value=attrgetter("file")),
    ]
    needy = list(dict.fromkeys((row.client, row.file) for row in ranked if attention(row)))
    values = {"clients": len(clients), "needy": len(needy), "first": needy and needy[0][0]}
    return Result(
        PORTFOLIO.name,
        PORTFOLIO.question,
        (Finding(f"portfolio.{'needy' if needy else 'calm' if rows else 'empty'}", values),),
        blocks=(Table.of_rows("clients", "Each client on each engine", columns, ranked),),
        method={"today": today.isoformat(), "confidence": 0.95},
        problems=tuple(left_out),
        how=(
            "Each figure is that of the client's own Overview, in its own period and under its "
            "filters. Clients are ordered by their gravest concern.",
        ),
        limits=("Clients have different prompts, so their rates do not compare with each other.",),
    )


def from_form(typed: Mapping[str, Any], _data: None, _focus: Focus, _progress: Progress) -> Result:
    """From the clients' rows, which the page keeps and sends as JSON."""
    rows = [ClientRow(*row) for row in typed["rows"]]
    dated = [
        row._replace(**{n: date.fromisoformat(day) for n in _DATES if (day := getattr(row, n))})  # type: ignore[arg-type]
        for row in rows
    ]
    left_out = [Problem(*one, severity="warning", code="left_out") for one in typed["left_out"]]  # type: ignore[misc]
    return portfolio(dated, left_out, date.fromisoformat(typed["today"]))
