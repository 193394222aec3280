"""The functions that `import askagain` offers on top of the plain measures."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from askagain.export.json_output import to_json
from askagain.metrics.intervals import Interval
from askagain.model.problem import refuse
from askagain.model.study import Settings, Study
from askagain.study.file import check_study, read_study, study_from_json
from askagain.views.registry import COMMANDS, view_named
from askagain.workspace import Workspace
from askagain.workspace.disk import read_file
from askagain.workspace.inputs import gather

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Stability:
    """One cell's stability. A figure is None where there are too few runs for it."""

    runs: int
    pairs: int
    exact_agreement: float | None
    exact_interval: Interval | None
    jaccard: float | None
    jaccard_interval: Interval | None
    bootstrap: Interval | None
    coverage: dict[str, float]


def stability(
    runs: Iterable[Iterable[str]],
    *,
    resamples: int = 2000,
    seed: int = 1,
    names: Literal["folded", "exact"] = "folded",
    empty_pairs: Literal["agree", "skip"] = "agree",
) -> Stability:
    """How alike repeated answers to one prompt are. Each run is the brands that it named."""
    from askagain.coding.coder import Coder
    from askagain.dataset.assembly import assemble
    from askagain.model.run import Listed, Run
    from askagain.views.stability.cells import MeasuredCell

    study = Study(settings=Settings(names, resamples=resamples, seed=seed, empty_pairs=empty_pairs))
    check_study(study)
    listed = [
        Run("", "", str(number), listed=tuple(map(Listed, _brand_names(run, number))))
        for number, run in enumerate(runs, 1)
    ]
    if not listed:
        raise refuse("There are no runs.", "Pass at least one list of brands.", field="runs")
    cell = MeasuredCell.of(assemble(Coder().code(listed, study), study).cells[0], study.settings)
    summary, (low, high) = cell.summary, cell.bootstrap
    return Stability(
        len(listed),
        summary.pairs,
        summary.equal / summary.pairs if summary.pairs else None,
        summary.exact_interval,
        summary.jaccard_sum / summary.pairs if summary.pairs else None,
        summary.jaccard_interval,
        Interval(low, high) if isinstance(low, float) and isinstance(high, float) else None,
        {brand: hits / total for brand, hits, total in cell.coverage},
    )


def _brand_names(run: Iterable[str], number: int) -> list[str]:
    names = list(run) if isinstance(run, Iterable) and not isinstance(run, str) else None
    if names is None or not all(isinstance(name, str) for name in names):
        remedy = 'Pass each run as a list of names, such as ["Acme", "Beta"].'
        raise refuse(f"Run {number} is not a list of names.", remedy, field="runs")
    return [name.strip() for name in names if name.strip()]


def analyse(
    view: str,
    *files: FilePath,
    study: FilePath | Mapping[str, Any] | None = None,
    table: str | None = None,
) -> dict[str, Any]:
    """What `askagain VIEW FILE... --format json` prints, as a dictionary.

    `study` is a study file's path or its contents. `table` asks for one table alone.
    """
    view_named(view, COMMANDS)
    declared = None
    if isinstance(study, Mapping):
        declared = study_from_json(dict(study))
    elif study is not None:
        source = read_file(Path(study))
        declared = read_study(source.data, source.name)
    space = Workspace().open(*gather([read_file(Path(file)) for file in files], declared))
    output: dict[str, Any] = json.loads(to_json(space.result(view), table))
    return output
