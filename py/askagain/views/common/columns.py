"""Columns and helpers that several views share."""

from dataclasses import replace
from datetime import date

from askagain.model.run import Run
from askagain.model.table import Column, Kind, Link

PROMPT = Column("prompt", "Prompt", help="The prompt's id, or its text where it has none.")
PROMPT_TEXT = Column("prompt_text", "Prompt text", shown=False)
PROMPT_WITH_TEXT = replace(PROMPT, caption="prompt_text")
ENGINE = Column("engine", "Engine")
VERSION = Column(
    "version",
    "Version",
    help="The measurement version: the engine's, then after a dot the prompt's wording.",
)
BRAND = Column("brand", "Brand")
BRANDED = Column("branded", "Branded", "flag", "The prompt itself names the target.", public=True)


def runs_link(*keys: str) -> Link:
    """Rows open the runs behind them.

    `runs.py` has a test for each key that can narrow them.
    """
    return Link("runs", keys)


def count(key: str, label: str, about: str = "", *, shown: bool = True) -> Column:
    return Column(key, label, "count", about, public=True, shown=shown)


def estimate(
    key: str,
    label: str,
    kind: Kind,
    about: str,
    *,
    bounds: str | None = None,
    of: tuple[str, str] | None = None,
) -> tuple[Column, Column, Column]:
    """A public value with its 95% interval, in the columns `<bounds>_low` and `<bounds>_high`."""
    low, high = f"{bounds or key}_low", f"{bounds or key}_high"
    return (
        Column(key, label, kind, about, public=True, of=of, interval=(low, high)),
        Column(low, f"{label}, low", kind, public=True, shown=False),
        Column(high, f"{label}, high", kind, public=True, shown=False),
    )


def shown_if(column: Column, condition: object) -> Column:
    """Keeps a column that would say nothing off the screen, and in the exports."""
    return replace(column, shown=bool(condition))


def run_label(run: Run, day: date | None) -> str:
    """A run's name within its cell. Run numbers often restart each day or week."""
    return f"{run.run} ({day})" if day else run.run
