import random
from collections import Counter

import numpy as np
import pytest

from askagain.dataset.citings import Citings
from askagain.model.run import Citation, CodedRun, Run

CITATIONS = [
    Citation("u1", "a.example/x", "a.example", "A"),
    Citation("u2", "a.example/x", "a.example", "A"),
    Citation("u3", "b.example/y", "b.example"),
    Citation("u4", None, "b.example"),
    Citation("u5", None, None),
]


@pytest.mark.parametrize("seed", range(20))
def test_the_arrays_count_what_a_visit_to_each_run_counts(seed):
    rng = random.Random(seed)

    def run():
        cited = None if rng.random() < 0.3 else tuple(rng.choices(CITATIONS, k=rng.randrange(4)))
        return CodedRun(Run("p", "e", "1"), (), None, cited)

    groups = [[run() for _ in range(rng.randrange(4))] for _ in range(rng.randrange(4))]
    citings = Citings(groups)
    assert citings.sizes == [sum(one.citations is not None for one in own) for own in groups]
    assert citings.runs_by_group(citings.owners.where(bool)) == [
        sum(any(c.owner for c in one.citations or ()) for one in own) for own in groups
    ]
    pages, _ = citings.once_a_run(citings.pages.numbers, np.ones(len(citings.citations), bool))
    assert Counter(citings.pages.values[at] for at in pages) == Counter(
        page
        for own in groups
        for one in own
        for page in {c.page or c.domain for c in one.citations or ()}
    )
