"""Failed runs, counted by reason."""

from collections import Counter

from askagain.dataset.cells import Dataset
from askagain.model.run import VALID
from askagain.model.table import Column, Row, Table
from askagain.model.wording import key_words, listing
from askagain.views.common.columns import ENGINE, count, runs_link


def reasons_in_words(statuses: Counter[str]) -> str:
    """Such as “2 blank answer and 1 timeout”."""
    return listing([f"{times:,} {key_words(one)}" for one, times in sorted(statuses.items())])


def failures_table(data: Dataset) -> Table:
    statuses = Counter([(e.coded.run.engine, e.coded.run.status) for e in data.entries])
    totals: Counter[str] = Counter()
    for (engine, _), times in statuses.items():
        totals[engine] += times
    rows: list[Row] = [
        {
            "engine": engine,
            "status": status,
            "excluded": times,
            "runs": totals[engine],
            "excluded_rate": times / totals[engine],
        }
        for (engine, status), times in sorted(statuses.items())
        if status != VALID
    ]
    columns = [
        ENGINE,
        Column("status", "Reason", keyed=True),
        count("excluded", "Excluded"),
        count("runs", "Runs"),
        Column("excluded_rate", "Runs", "share", public=True, of=("excluded", "runs")),
    ]
    return Table.of_rows(
        "excluded",
        "Failed runs, by reason",
        columns,
        rows,
        note="They are left out of every figure, and never count as an absence.",
        link=runs_link("engine", "status"),
        folded=not rows,
    )
