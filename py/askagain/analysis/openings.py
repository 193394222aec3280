"""The answers that the target is missing from, and the outside pages that they cite."""

from typing import NamedTuple

import numpy as np

from askagain.analysis.market import market_of
from askagain.analysis.site_kinds import SiteKind, choices_in, option_keys, site_kind
from askagain.analysis.sources import sites_of
from askagain.analysis.standing import board_answers, leaderboards
from askagain.coding.citations.urls import domain_of
from askagain.dataset.citations import COMPETES, ENGINE_LINK, OWN, UNRELATED, UNRESOLVED
from askagain.dataset.counting import count_each, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.model.selection import Event, Selection

LEAST_ANSWERS = 2  # one answer is an anecdote
_MOST_SITES = 20
_ANSWERS_READ = 4  # for each page, to tell whether answers offer its site as a choice


class Opening(NamedTuple):
    page: str
    domain: str
    kind: SiteKind
    cited: int
    missed: int


def market_answers(data: Dataset) -> Selection:
    answers, market = board_answers(data).where_known(data.named), market_of(data)
    return answers.of_prompts(sorted(market.near)) if market else answers


def is_contested(data: Dataset) -> bool:
    return any(board.rivals and board.is_contested for board in leaderboards(data))


def missed_answers(data: Dataset) -> Selection:
    """Answers that name a rival but not the target. With no rival, all without the target."""
    answers = market_answers(data)
    return answers.where(data.missed) if is_contested(data) else answers.where_not(data.named)


def dropped_sites(data: Dataset) -> set[str | None]:
    """The sites of the pages that the analyst dropped, so that no sibling page replaces one."""
    steps = (one.partition(":") for one in data.study.report.dropped)
    return {domain_of(subject) for kind, _, subject in steps if kind == "page"}


@kept
def openings(data: Dataset, engines: tuple[str, ...] = ()) -> list[Opening]:
    """Pages cited mostly by answers that miss the target: the most missed one of each site."""
    if not data.facts.citations.captured.any():
        return []
    facts, sites, dropped = data.facts, sites_of(data, "page"), dropped_sites(data)
    every, lost = (
        one.on_engines(*engines) if engines else one
        for one in (market_answers(data), missed_answers(data))
    )
    cited, missed = (count_each(facts, one, sites.lists) for one in (every, lost))
    codes = np.flatnonzero((missed >= LEAST_ANSWERS) & (2 * missed >= cited))
    has_pages = any("/" in page for page in sites.lists.values)
    listed = option_keys(facts.named.values)
    found: dict[str, Opening] = {}
    for code in codes[np.lexsort((sites.alphabetical[codes], -missed[codes]))].tolist():
        page, domain, role = sites.lists.values[code], sites.domain.at(code), sites.role.at(code)
        is_closed = {OWN, UNRELATED, ENGINE_LINK, UNRESOLVED}.issuperset(role.split(", "))
        if is_closed or domain in dropped or domain in found or sites.owner.at(code) in data.own:
            continue
        citing = facts.coded(select(facts, every.where(Event.of("page", page)))[-_ANSWERS_READ:])
        chosen = option_keys(name for one in citing for name in choices_in(one.run.answer or ""))
        kind = site_kind(page, domain, COMPETES if sites.owner.at(code) else role, listed | chosen)
        # Skip a community's home page: it is no thread to join. Where citations give pages,
        # an unknown site's home page is cited for what it sells, so it counts as a rival's.
        if page != domain or kind != "community":
            kind = "rival" if kind == "site" and has_pages else kind
            found[domain] = Opening(page, domain, kind, int(cited[code]), int(missed[code]))
        if len(found) == _MOST_SITES:
            break
    return list(found.values())
