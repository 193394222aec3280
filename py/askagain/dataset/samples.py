"""The runs behind an engine's rate: one of its versions, with each prompt in its latest wording."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from askagain.dataset.counting import days_of, select
from askagain.dataset.facts import UNDATED, Facts
from askagain.dataset.kept import kept
from askagain.model.ordering import natural
from askagain.model.selection import ANSWERED, Cell, Selection, Window

_LEAST_RUNS_A_PROMPT = 3


class Sample(NamedTuple):
    """One version of an engine, on branded or on unbranded prompts."""

    engine: str
    version: int
    branded: bool
    selection: Selection  # failed runs included
    cells: tuple[Cell, ...]  # one for each prompt
    valid: int
    prompts: int  # those with a valid run
    days: Window | None  # the first and last with a valid run
    leads: bool = False  # findings speak of this version; one without a valid run never leads


@kept
def samples_of(facts: Facts, selection: Selection) -> list[Sample]:
    """Unbranded ones first, then by engine, with an engine's latest version last."""
    rows = select(facts, selection)
    answered = rows[facts.valid[rows]]
    valid = np.bincount(facts.cell.codes[answered], minlength=len(facts.cell.values))
    last = np.zeros(len(valid), np.intp)
    np.maximum.at(last, facts.cell.codes[answered], facts.day[answered] % UNDATED)
    runs = dict(zip(facts.cell.values, valid.tolist(), strict=True))
    last_day = dict(zip(facts.cell.values, last.tolist(), strict=True))

    groups: dict[tuple[bool, str], dict[int, list[Cell]]] = {}
    for cell in facts.cell.met(rows):
        versions = groups.setdefault((cell in facts.branded_cells, cell.engine), {})
        versions.setdefault(cell.version.engine, []).append(cell)

    def sample(branded: bool, cells: list[Cell]) -> Sample:
        engine, version = cells[0].engine, cells[0].version.engine
        by_age = sorted(cells, key=lambda cell: (runs[cell] > 0, last_day[cell], cell.version))
        latest = {cell.prompt: cell for cell in by_age}
        own = selection._replace(
            engines=(engine,),
            versions=((engine, version),),
            branded=branded,
            superseded=(*selection.superseded, *(c for c in cells if latest[c.prompt] != c)),
        )
        current = tuple([cell for cell in cells if latest[cell.prompt] == cell])
        sizes = [runs[cell] for cell in current if runs[cell]]
        days = days_of(facts, select(facts, own.where(ANSWERED)))
        return Sample(engine, version, branded, own, current, sum(sizes), len(sizes), days)

    found = []
    for branded, engine in sorted(groups, key=lambda key: (key[0], natural(key[1]))):
        own = [sample(branded, cells) for cells in groups[branded, engine].values()]
        own.sort(key=lambda s: (s.valid > 0, s.days.end.toordinal() if s.days else 0, s.version))
        asked = len({cell.prompt for one in own for cell in one.cells if runs[cell]})
        leader = _leader(own, asked)
        found += [one._replace(leads=one is leader and one.valid > 0) for one in own]
    return found


def _leader(by_age: Sequence[Sample], prompts: int) -> Sample:
    """The newest version, unless it is thin; then the one with most runs."""
    newest = by_age[-1]
    if newest.valid >= _LEAST_RUNS_A_PROMPT * newest.prompts and 2 * newest.prompts >= prompts:
        return newest
    return max(reversed(by_age), key=lambda one: one.valid)


def differing_models(facts: Facts, one: Selection, other: Selection) -> list[str]:
    """The model of each selection's valid runs, if both name one and the two differ."""
    met = (facts.model.met(select(facts, own.where(ANSWERED))) for own in (one, other))
    models = [next(filter(None, own), "") for own in met]
    return models if all(models) and models[0] != models[1] else []


def together(samples: Sequence[Sample]) -> Selection:
    """The runs of several samples of one selection, all branded or all unbranded."""
    return samples[0].selection._replace(
        engines=tuple(dict.fromkeys(one.engine for one in samples)),
        versions=tuple((one.engine, one.version) for one in samples),
        superseded=tuple(cell for one in samples for cell in one.selection.superseded),
    )
