"""Every decision of a reviewer, and whether it counts."""

from askagain.coding.brands.overrides import resting_brands
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.model.progress import Progress, silent
from askagain.model.result import Finding, Focus, Result
from askagain.model.run import VALID
from askagain.model.study import Override
from askagain.model.table import Column, Link, Row, Table
from askagain.model.wording import STANCE_WORDS
from askagain.views.registry import DECISIONS

_WORDS = {
    "not_mentioned": "Not a mention",
    "mentioned": "A mention",
    "recommended": "Recommended",
    "not_recommended": "Not recommended",
    **STANCE_WORDS,
}
_COUNTS, _LOST = "Counts", "Lost its answer"
_COLUMNS = (
    Column("brand", "Brand"),
    Column("decided", "Decision", caption="reason"),
    Column("decision", "Decision, as in the study file", shown=False),
    Column("reason", "Reason", shown=False),
    Column("excerpt", "Answer", caption="asked"),
    Column("asked", "Run", shown=False),
    Column("state", "State"),
    Column("file", "File", shown=False),
    Column("row", "Row", "count", shown=False),
    Column("key", "Key", shown=False),
    Column("number", "Place among the study's overrides", "count", shown=False),
)


def _row(number: int, override: Override, facts: Facts, row: int | None, resting: set[str]) -> Row:
    anchor = override.anchor
    if row is None:
        state = _LOST
        labels = (anchor.prompt, anchor.engine, anchor.time[:10]) if anchor else (override.run,)
    else:
        run = facts.runs[row].run
        state = _COUNTS if override.brand not in resting else "Brand removed"
        state = state if run.status == VALID else "Run failed"
        labels = run.prompt, run.engine, str(facts.days[row] or "")
    return {
        "brand": override.brand,
        "decided": _WORDS[override.decision],
        "decision": override.decision,
        "reason": override.reason,
        "excerpt": anchor.excerpt if anchor else None,
        "asked": " · ".join(filter(None, [*labels, anchor.file if anchor else None])),
        "state": state,
        "file": anchor.file if anchor else None,
        "row": anchor.row if anchor else None,
        # A lost decision's key may now be another run's.
        "key": "" if row is None else override.run,
        "number": number,
    }


def decisions(data: Dataset, _focus: Focus, _progress: Progress = silent) -> Result:
    overrides, title = data.study.overrides, DECISIONS.title(data.study)
    prompts = {one.anchor.prompt for one in overrides if one.anchor}
    runs = [one.run for one in data.facts.runs]
    row_of = {run.key: row for row, run in enumerate(runs) if run.prompt in prompts}
    resting = resting_brands(data.study, runs)
    rows = [
        _row(number, one, data.facts, None if one.lost else row_of.get(one.run), resting)
        for number, one in enumerate(overrides)
    ]
    rows.sort(key=lambda row: (row["state"] != _LOST, row["state"] == _COUNTS))
    idle = sum(row["state"] != _COUNTS for row in rows)
    counts = {"decisions": len(rows), "in_force": len(rows) - idle, "idle": idle or None}
    link = Link("evidence", ("key", "number"))
    return Result(
        DECISIONS.name,
        title,
        (Finding("decisions.summary" if rows else "decisions.none", counts),),
        blocks=(
            Table.of_rows("decisions", "Decisions", _COLUMNS, rows, link=link, folded=not rows),
        ),
        how=(
            "A decision is tied to what its run said. It follows that answer into another export, "
            "and through new names for brands and engines. One whose answer is in no open file is "
            "kept, and counts again when the answer is back. So does one whose brand was removed.",
        ),
    )
