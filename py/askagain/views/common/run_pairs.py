"""What the views that compare runs or lists two at a time have in common."""

from askagain.dataset.columns import Lists, Numbers
from askagain.dataset.counting import select
from askagain.dataset.dataset import Dataset
from askagain.dataset.facts import Facts
from askagain.model.limits import MAX_RUNS_PER_CELL
from askagain.model.problem import InputError, Problem
from askagain.model.result import Finding
from askagain.model.selection import ANSWERED, Basis, Cell, Selection
from askagain.model.study import Items, Settings
from askagain.model.wording import key_words
from askagain.views.common.failures import failures
from askagain.views.registry import NOUNS

SKIPPING = Finding("pairs.skipping", tone="warning")


def nouns(settings: Settings) -> dict[str, Finding]:
    """The values `item` and `items` of a sentence, such as “brand” and “brands”."""
    noun = NOUNS[settings.items]
    return {"item": Finding(f"pairs.{noun}"), "items": Finding(f"pairs.{noun}s")}


def item_lists(facts: Facts, items: Items) -> Lists:
    if items == "brands":
        return facts.named
    return facts.citations.domains if items == "domains" else facts.citations.pages


def leading_cells(data: Dataset) -> set[Cell]:
    """Each engine's leading version in its latest wordings, branded prompts included."""
    return {cell for sample in data.samples if sample.leads for cell in sample.cells}


def rows_to_pair(data: Dataset, cell: Cell) -> Numbers:
    """The cell's valid runs that captured the items. Raises if there are too many to pair."""
    facts, rows = data.facts, data.cells[cell]
    rows = rows[facts.valid[rows] & item_lists(facts, data.study.settings.items).captured[rows]]
    if len(rows) <= MAX_RUNS_PER_CELL:
        return rows
    over = facts.runs[rows[MAX_RUNS_PER_CELL]].run
    where = " on ".join(f"“{name}”" for name in (over.prompt, over.engine) if name) or "This list"
    message = (
        f"{where} has {len(rows):,} valid runs, and pairs are compared for at most "
        f"{MAX_RUNS_PER_CELL:,} runs in one cell."
    )
    remedy = "Use fewer runs, narrow the dates, or add prompt and engine columns that part them."
    raise InputError(Problem(message, remedy, over.file or None, over.row or None, code="limit"))


def failed_runs(facts: Facts, selection: Selection) -> list[Finding]:
    reasons = failures(facts, select(facts, selection))
    parts = [Finding("pairs.reason", {"runs": n, "why": key_words(r)}) for r, n in reasons.items()]
    values = {"runs": sum(reasons.values()), "reasons": parts}
    return [Finding("pairs.failed", values, Basis(selection.where_not(ANSWERED)))] if parts else []
