"""Where the target wins and loses: a row for each group or prompt, and a column for each engine."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from askagain.analysis.contests import Segment, first_segments
from askagain.analysis.market import in_market
from askagain.analysis.standing import BrandCounts, target_standings
from askagain.analysis.warned import lead_without, warned_share
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.rates import comparable
from askagain.model.grouping import by_key, grouped_by


class WinRow(NamedTuple):
    label: str
    cells: dict[str, Segment]  # by engine, where it could observe the target

    @property
    def lead(self) -> float:
        return fmean(one.lead for one in self.cells.values())

    @property
    def level(self) -> float:
        return comparable(fmean(one.observed[one.target] for one in self.cells.values()))

    @property
    def rival(self) -> str:
        """The most named rival over all engines."""
        return top_rival(self.cells.values())


def top_rival(counts: Iterable[BrandCounts]) -> str:
    """The rival with the highest sum of rates. Blank if no rival is named."""
    levels = Counter[str]()
    for one in counts:
        levels.update({brand: round(one.observed[brand] * 1e6) for brand in one.rivals})
    return next((brand for brand, level in levels.most_common(1) if level), "")


@kept
def group_rows(data: Dataset) -> list[WinRow]:
    """The best first. Groups wholly outside the target's market are left out."""
    groups = grouped_by([one for one in first_segments(data) if one.ours], lambda one: one.name)
    rows = [
        WinRow(name, {one.engine: one for one in own})
        for name, own in groups.items()
        if any(in_market(data, prompt) for one in own for prompt in one.prompts)
    ]
    return sorted(rows, key=lambda row: (-row.lead, -row.level)) if rows[1:] else []


@kept
def prompt_leads(data: Dataset) -> dict[str, float]:
    """The target's mean lead over the engines, on each prompt in its market. The best first."""
    leads: list[tuple[str, float]] = []
    for board in (ours.board for ours in target_standings(data)):
        own = board.row_of[board.target]
        best = board.shares[[board.row_of[one] for one in board.rivals]].max(axis=0, initial=0)
        for at in np.flatnonzero(board.totals[own]).tolist():
            prompt, rate = board.prompts[at], float(board.shares[own, at])
            warnings = warned_share(data, board.selection.of_prompts([prompt]))
            leads.append((prompt, lead_without(warnings, rate, rate - float(best[at]))))
    means = {p: comparable(fmean(own)) for p, own in by_key(leads).items() if in_market(data, p)}
    return dict(sorted(means.items(), key=lambda pair: -pair[1]))


def prompt_rows(data: Dataset, prompts: Sequence[str]) -> list[WinRow]:
    boards = [ours.board for ours in target_standings(data)]
    texts = {cell.prompt: data.facts.texts[cell] for one in boards for cell in one.sample.cells}

    def row(prompt: str) -> WinRow:
        cells = (
            Segment(data, one.sample, "prompt", prompt) for one in boards if prompt in one.prompts
        )
        return WinRow(texts[prompt] or prompt, {one.engine: one for one in cells if one.ours})

    return list(map(row, prompts))


def first_rows(data: Dataset, most: int) -> list[WinRow]:
    """Rows of groups, or else of prompts. If there are over `most`, the best and the worst."""
    if groups := group_rows(data):
        return groups if len(groups) <= most else groups[: most // 2] + groups[-(most // 2) :]
    prompts = list(filter(None, prompt_leads(data)))
    chosen = prompts if len(prompts) <= most else prompts[: most // 2] + prompts[-(most // 2) :]
    return prompt_rows(data, chosen) if chosen[1:] else []
