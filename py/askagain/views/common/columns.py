"""Columns that several views share."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

from askagain.dataset.rates import Fraction, Rate
from askagain.model.run import Run
from askagain.model.selection import Basis
from askagain.model.table import Column, Kind, Missing, Value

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
_ONE_PROMPT = Missing("interval needs two prompts")

Getter = Callable[[Any], Value]
FigureOf = Callable[[Any], Rate | Fraction | Missing]


def count(
    key: str,
    label: str,
    about: str = "",
    *,
    shown: bool = True,
    value: Getter | None = None,
    opens: Callable[[Any], Basis | None] | None = None,
) -> Column:
    return Column(key, label, "count", about, public=True, shown=shown, value=value, opens=opens)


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


def valued(column: Column, value: Getter, *, shown: object = True) -> Column:
    return replace(column, value=value, shown=column.shown and bool(shown))


def shown_if(column: Column, condition: object) -> Column:
    """Shows the column on screen only if `condition` holds. Exports have it either way."""
    return replace(column, shown=bool(condition))


def part_of(figure_of: FigureOf, part: Getter) -> Getter:
    """A getter for one part of each row's figure. A `Missing` figure is passed through."""
    return lambda row: found if isinstance(found := figure_of(row), Missing) else part(found)


def basis_of(figure_of: FigureOf) -> Callable[[Any], Basis | None]:
    return lambda row: None if isinstance(found := figure_of(row), Missing) else found.basis


def figure_columns(
    keys: tuple[str, str, str], label: str, about: str, figure_of: FigureOf, *, bounds: str = ""
) -> list[Column]:
    """Columns for a figure's rate, hits and total, named by `keys`. A click opens its runs.

    With `bounds`, its 95% interval follows, as `<bounds>_low` and `<bounds>_high`.
    """
    key, hits, total = keys
    share, low, high = estimate(key, label, "share", about, bounds=bounds, of=(hits, total))
    share = replace(
        share, value=part_of(figure_of, lambda one: one.rate), opens=basis_of(figure_of)
    )
    counts = [
        count(hits, f"{label}, runs", shown=False, value=part_of(figure_of, lambda f: f.hits)),
        count(total, f"{label}, out of", shown=False, value=part_of(figure_of, lambda f: f.total)),
    ]
    if not bounds:
        return [replace(share, interval=None), *counts]
    return [
        share,
        *counts,
        valued(low, part_of(figure_of, lambda one: one.interval.low)),
        valued(high, part_of(figure_of, lambda one: one.interval.high)),
    ]


def rate_columns(stem: str, label: str, rate_of: FigureOf) -> list[Column]:
    """Columns for a mean over prompts and both its intervals. Only the first is shown."""
    about = (
        "The mean of the prompts' rates, with its 95% interval for these prompts. "
        "The runs behind it are in brackets."
    )
    keys = f"{stem}_rate", f"{stem}_hits", f"{stem}_runs"
    fixed = "fixed" if stem == "mention" else f"{stem}_fixed"
    share, hits, total, *ends = figure_columns(keys, label, about, rate_of, bounds=fixed)
    _, low, high = estimate(stem, f"{label} on prompts like these", "share", "")
    prompts = part_of(rate_of, lambda one: one.prompts)
    return [
        replace(share, averaged=True),
        *ends,
        valued(low, part_of(rate_of, lambda one: one.wider.low if one.wider else _ONE_PROMPT)),
        valued(high, part_of(rate_of, lambda one: one.wider.high if one.wider else _ONE_PROMPT)),
        count(f"{stem}_prompts", f"{label}, prompts", shown=False, value=prompts),
        hits,
        total,
    ]


def run_label(run: Run, day: date | None) -> str:
    """A run's name within its cell. Run numbers often restart each day or week."""
    return f"{run.run} ({day})" if day else run.run
