"""Notes on which runs were compared, and which were left out."""

from collections.abc import Iterator, Sequence

import numpy as np

from askagain.dataset.dataset import Dataset
from askagain.dataset.windows import weeks
from askagain.model.problem import Problem
from askagain.model.result import Finding
from askagain.model.study import Settings
from askagain.views.agreement.engines import EnginePair
from askagain.views.agreement.pairing import Side
from askagain.views.common.needs import lacking, uncaptured
from askagain.views.common.picked import picked
from askagain.views.common.run_pairs import failed_runs, leading_cells, nouns
from askagain.views.registry import NOUNS

_PAIRING_NEEDS = {
    "all": "",
    "same_week": " and the same week",
    "same_repeat": " and with the same repeat number",
}


def needs(data: Dataset, engines: int, *, paired: bool) -> Problem | None:
    settings = data.study.settings
    of_brands = settings.items == "brands"
    if not engines:
        return uncaptured(data, settings.items)
    if settings.universe == "tracked" and not any(
        of_brands or data.has_site(brand) for brand in data.tracked
    ):
        what = "brands" if of_brands else "brands' domains"
        return lacking(
            f"Only tracked {what} are to be compared, and there are none.",
            "List them under Brands, or compare everything that was observed.",
        )
    if engines == 1:
        return lacking(
            f"Only one engine has valid runs with {NOUNS[settings.items]}s.",
            "Add runs from a second engine, with an engine column that tells them apart."
            + (" Or clear the engine filter." if data.selection.engines else ""),
        )
    if paired:
        return None
    return lacking(
        "No two engines answered the same prompt, in the same wording"
        f"{_PAIRING_NEEDS[settings.pairing]}.",
        "Give a prompt the same id and text on every engine"
        + ("." if settings.pairing == "all" else ", or pair all runs."),
    )


def notes(
    data: Dataset, sides: Sequence[Side], everything: EnginePair, *, ranked: bool
) -> Iterator[Finding]:
    facts, settings = data.facts, data.study.settings
    yield from failed_runs(facts, data.selection)
    leading = np.concatenate([data.cells[cell] for cell in leading_cells(data)])
    captured = np.concatenate([side.rows for side in sides])
    parts = [part for side_pair in everything.side_pairs for part in side_pair.matched(settings)]
    met = np.concatenate([side.rows for part in parts for side in part])
    unordered = [one.row for side in sides for one in side.answers if one.ranking is None]
    for kind, rows in (
        ("uncaptured", np.setdiff1d(leading[facts.valid[leading]], captured)),
        ("alone", np.setdiff1d(captured, met)),
        ("unordered", np.array(unordered if ranked else [], np.intp)),
    ):
        if len(rows):
            values = {"runs": len(rows), "among": len(captured), **nouns(settings)}
            yield Finding(f"agreement.{kind}", values, picked(facts, [rows]))
    if not ranked:
        yield no_order(settings)
    if settings.pairing == "same_week" and len(weeks(data.days, settings.week_start)) > 1:
        yield Finding("agreement.same_week")
    cells = {side.cell for part in parts for side in part}
    prompts = {cell.prompt for cell in cells}
    branded = {cell.prompt for cell in cells & facts.branded_cells}
    if branded and branded != prompts:
        sizes = {"branded": len(branded), "prompts": len(prompts)}
        yield Finding("agreement.branded", {"target": data.target, **sizes})


def no_order(settings: Settings) -> Finding:
    return Finding("agreement.no_ranks" if settings.items == "brands" else "agreement.no_order")


def empty_lists(sides: Sequence[Side], settings: Settings) -> Finding | None:
    sizes = [len(answer.items) for side in sides for answer in side.answers]
    empty = sizes.count(0)
    if settings.empty_pairs == "skip" or empty < max(2, len(sizes) / 5):
        return None
    values = {"empty": empty, "runs": len(sizes), **nouns(settings)}
    return Finding("agreement.empty", values, restates=True)
