"""A chart's mark opens exactly the runs that it counts."""

from itertools import combinations, pairwise
from statistics import fmean

import pytest

from askagain.model.chart import Chart
from askagain.views.agreement.view import agreement
from askagain.views.runs import entries_behind
from askagain.views.stability.view import stability
from askagain.views.visibility.view import rates
from markets import random_market

SEEDS = range(3)


def marks(data, result, name):
    [chart] = [one for one in result.blocks if isinstance(one, Chart) and one.name == name]
    return [(point, entries_behind(data, point.runs)) for point in chart.points]


def jaccard(a, b):
    return len({*a} & {*b}) / len({*a, *b}) if a or b else 1


def by_cell(entries):
    cells = {}
    for entry in entries:
        run = entry.coded.run
        cells.setdefault((run.prompt, run.engine, entry.version), []).append(entry.coded)
    return cells


def lies_in(value, ends):
    return ends[0] - 1e-9 <= value < ends[1] - 1e-9 or value == ends[1] == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_visibility(seed):
    data = random_market(seed)
    result = rates(data, {})
    for point, entries in marks(data, result, "competitors_chart"):
        cells = by_cell(entries).values()
        own = [fmean(point.label in one.brands for one in runs) for runs in cells]
        assert point.value == pytest.approx(fmean(own))
    for figure in result.figures:
        assert f"from {len(entries_behind(data, figure.runs))} runs" in figure.detail
    for point, entries in marks(data, result, "source_overlap"):
        pairs = [
            pair
            for cell in data.cells
            if cell.engine == point.panel
            for pair in pairwise(one for one in cell.valid if one.citations is not None)
            if lies_in(jaccard(*([c.domain for c in one.citations] for one in pair)), point.bin)
        ]
        assert len(pairs) == point.value
        assert {e.coded.run.key for e in entries} == {one.run.key for p in pairs for one in p}


@pytest.mark.parametrize("seed", SEEDS)
def test_stability(seed):
    data = random_market(seed)
    for point, entries in marks(data, stability(data, {}), "spread"):
        cells = by_cell(entries).values()
        assert len(cells) == point.value
        for runs in cells:
            mean = fmean(jaccard(a.brands, b.brands) for a, b in combinations(runs, 2))
            assert lies_in(mean, point.bin)


def test_one_cell():
    data = random_market(1)
    cell = next(cell for cell in data.cells if 3 <= len(cell.valid) <= 6)
    focus = {"prompt": cell.prompt, "engine": cell.engine, "version": str(cell.version)}
    result = stability(data, focus)
    for point, [entry] in marks(data, result, "grid"):
        assert point.value == (point.group in entry.coded.brands)
    for point, entries in marks(data, result, "pair_heatmap"):
        assert {entry.coded.run.run for entry in entries} == {point.label, point.group}
    captured = [one for one in cell.valid if one.brands is not None]
    for _, entries in marks(data, result, "intervals"):
        assert [entry.coded for entry in entries] == captured


def test_agreement():
    data = random_market(4, pairing="same_repeat", absence="absent")
    data = data.where(lambda entry: entry.coded.run.model == "old")
    result = agreement(data, {})
    for point, entries in marks(data, result, "list_lengths"):
        assert len(entries) == point.value
        assert all(len(entry.coded.brands) == int(point.label) for entry in entries)
    for point, entries in marks(data, result, "spread"):
        assert len({entry.coded.run.prompt for entry in entries}) == point.value
    for point, entries in marks(data, result, "matrix"):
        assert {entry.coded.run.engine for entry in entries} == {point.label, point.group}
        if point.label != point.group:
            repeats = {}
            for entry in entries:
                run = entry.coded.run
                repeats.setdefault(run.prompt, {}).setdefault(run.run, []).append(
                    entry.coded.brands
                )
            means = [fmean(jaccard(*pair) for pair in own.values()) for own in repeats.values()]
            assert point.value == pytest.approx(fmean(means))
            assert entries == entries_behind(data, result.figures[0].runs)
    [(_, entries)] = marks(data, result, "gap_intervals")
    assert entries and all(len(runs) > 1 for runs in by_cell(entries).values())
