"""The basis of a figure whose runs no selection describes, such as a mean over pairs."""

from collections.abc import Iterable

import numpy as np

from askagain.dataset.columns import Numbers
from askagain.dataset.counting import pick
from askagain.dataset.facts import Facts
from askagain.model.selection import Basis


def picked(facts: Facts, groups: Iterable[Numbers | list[int]]) -> Basis:
    """A basis of exactly these rows. Engines and prompt are set only to title the list of runs."""
    rows = np.concatenate([np.zeros(0, np.intp), *groups])
    engines, prompts = (tuple(labels.met(rows)) for labels in (facts.engine, facts.prompt))
    lone = prompts if len(prompts) == 1 else None
    return Basis(pick(facts, rows)._replace(engines=engines, prompts=lone))
