"""The limit on one cell's runs, whose pairs grow as their square."""

from collections.abc import Sequence

from askagain.model.limits import MAX_RUNS_PER_CELL
from askagain.model.problem import InputError, Problem
from askagain.model.run import Run


def check_pair_limit(runs: Sequence[Run]) -> None:
    if len(runs) <= MAX_RUNS_PER_CELL:
        return
    over = runs[MAX_RUNS_PER_CELL]
    where = " on ".join(f"“{name}”" for name in (over.prompt, over.engine) if name) or "This list"
    message = (
        f"{where} has {len(runs):,} valid runs, and pairs are compared for at most "
        f"{MAX_RUNS_PER_CELL:,} runs in one cell."
    )
    remedy = "Use fewer runs, narrow the dates, or add prompt and engine columns that part them."
    raise InputError(Problem(message, remedy, over.file or None, over.row or None, code="limit"))
