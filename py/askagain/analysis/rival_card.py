"""One rival: where it leads, what is said of it, and which pages are cited with it."""

from typing import NamedTuple

import numpy as np

from askagain.analysis.openings import dropped_sites
from askagain.analysis.sayings import said_of
from askagain.analysis.sources import sites_of
from askagain.analysis.standing import board_answers, target_standings
from askagain.analysis.themes import Theme, for_clients, themes
from askagain.analysis.win_grid import group_rows
from askagain.answers.text import plain
from askagain.dataset.citations import ENGINE_LINK, UNRELATED, UNRESOLVED
from askagain.dataset.counting import commonest_in, count_each
from askagain.dataset.dataset import Dataset
from askagain.model.selection import Event, Selection

_MOST_THEMES, _MOST_QUOTES, _MOST_PAGES = 5, 2, 3
_MOST_LOOKED_AT = 50  # pages
_SHORTEST_QUOTE, _LONGEST_QUOTE = 40, 220


class RivalCard(NamedTuple):
    rival: str
    engines: list[str]  # where it is ahead beyond chance
    groups: list[str]  # where it is named most, and ahead beyond chance on some engine
    themes: list[Theme]
    quotes: list[str]
    pages: list[tuple[str, int]]


def rivals_by_rate(data: Dataset) -> list[str]:
    """The rivals that any answer names, the most named first."""
    named = commonest_in(data.facts, data.selection, data.facts.named)
    return [brand for brand, _ in named if brand in data.rivals]


def pages_cited(data: Dataset, answers: Selection) -> list[tuple[str, int]]:
    """The most cited pages, without engines' own links, unrelated sites and dropped sites."""
    sites, dropped = sites_of(data, "page"), dropped_sites(data)
    times = count_each(data.facts, answers, sites.lists)
    codes = np.lexsort((sites.alphabetical, -times))[:_MOST_LOOKED_AT].tolist()
    return [
        (sites.lists.values[code], int(times[code]))
        for code in codes
        if times[code] and sites.role.at(code) not in (ENGINE_LINK, UNRESOLVED, UNRELATED)
        if sites.domain.at(code) not in dropped
    ][:_MOST_PAGES]


def rival_card(data: Dataset, rival: str) -> RivalCard:
    boards = [ours.board for ours in target_standings(data)]
    engines = [
        one.engine for one in boards if rival in one.duels and one.duels[rival].side == "ahead"
    ]
    groups = [
        row.label
        for row in reversed(group_rows(data))
        if any(
            c.rival and (c.rival.brand, c.rival.side) == (rival, "ahead")
            for c in row.cells.values()
        )
    ]
    found = for_clients(data, themes(data, rival, [data.target or ""]))[:_MOST_THEMES]
    sentences = (
        plain(one.sentence) for said in said_of(data, rival)[:30] for one in said.statements
    )
    every = dict.fromkeys([*(one.quote for one in found), *sentences])
    # A sentence that starts with the rival's name is surely about the rival.
    quotes = [
        one
        for one in every
        if rival.casefold() in one.casefold()[: len(rival) + 20] and "|" not in one
    ]
    answers = (board_answers(data) if boards else data.selection).where(Event.of("named", rival))
    return RivalCard(
        rival,
        engines,
        groups,
        found,
        [one for one in quotes if _SHORTEST_QUOTE <= len(one) <= _LONGEST_QUOTE][:_MOST_QUOTES],
        [one for one in pages_cited(data, answers) if one[1] > 1],
    )
