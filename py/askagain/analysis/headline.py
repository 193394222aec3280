"""The one sentence that opens the Overview and the report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from askagain.analysis.cards import Card, cards
from askagain.analysis.market import market_of
from askagain.analysis.standing import Standing, full_standings, leaderboards, target_standings
from askagain.analysis.warned import warned
from askagain.analysis.win_grid import group_rows, top_rival
from askagain.dataset.dataset import Dataset
from askagain.dataset.windows import previous_period
from askagain.dataset.writing import writing_for
from askagain.model.result import Finding
from askagain.words import sentence

MOST_WORDS = 16
_LEAST_ANSWERS = 3  # needed to say that an engine never names the target
_MOST_NAMED = 2


def _said(kind: str, **values: Any) -> Finding:
    return Finding(f"headline.{kind}", values, audience="client", name="headline")


def headline(data: Dataset) -> Finding:
    """The analyst's own headline, or else the suggested one."""
    own = " ".join(writing_for(data).headline.split())
    return _said("own", text=own) if own else suggested_headline(data)


def suggested_headline(data: Dataset) -> Finding:
    """The first candidate that is short enough in the current language."""
    every = [*_candidates(data), _said("plain", target=None)]
    return next(one for one in every if len(sentence(one).split(" ")) <= MOST_WORDS)


def absent_from(data: Dataset) -> list[Standing]:
    return [
        ours
        for ours in target_standings(data)
        if not ours.named.hits and ours.named.total >= _LEAST_ANSWERS
    ]


def main_rival(data: Dataset) -> str | None:
    """The most named rival over all engines."""
    return top_rival(leaderboards(data)) or None


def _where(engines: Sequence[str], among: int) -> Finding | None:
    """The phrase that says on which engines. None if that is all of them."""
    if len(engines) == among:
        return None
    kind = "on_named" if len(engines) <= _MOST_NAMED else "on_some"
    return _said(kind, engines=engines, count=len(engines), among=among)


def _candidates(data: Dataset) -> Iterator[Finding]:
    standings = full_standings(data)
    if not standings:
        tops = {one.brand for board in leaderboards(data) for one in board.leaders}
        kind = "nobody" if not tops else "one_leader" if len(tops) == 1 else "leaders"
        yield _said(kind, brands=sorted(tops))
        return
    if found := warned(data):
        kind = "warned" if found.is_checked else "seems_warned"
        yield from (
            replace(_said(kind, target=data.target, quote=quote), tone="warning")
            for quote in (*found.quotes[:3], None)
        )
    opening = _opening(data, standings)
    for news in _bad_news(data, standings, is_after_good=opening.tone == "good"):
        joint = "and" if opening.tone == "warning" else "but"
        yield _said(joint, first=opening, second=news)
        # Fall back to the news alone if the opening is a bare rate, or the news is an absence.
        if opening.tone == "info" or news.kind == "headline.missing":
            yield replace(news, kind=f"{news.kind}_alone")
    if opening.kind == "headline.rates":  # alone, a range could be taken for an interval
        worst, *_, best = sorted(standings, key=lambda ours: ours.named.rate)
        engines = {"best": best.board.engine, "worst": worst.board.engine}
        yield _said("best_and_worst", **opening.values, **engines)
    yield _said("alone", first=opening)
    yield _said("plain", target=data.target)


def _opening(data: Dataset, standings: Sequence[Standing]) -> Finding:
    target, among = data.target, len(standings)
    if not any(ours.named.hits for ours in standings):
        engines = [ours.board.engine for ours in standings]
        is_named = any(ours.named.hits for ours in target_standings(data))
        where = _where(engines, len(target_standings(data))) if is_named else None
        return replace(_said("never", target=target, where=where), tone="warning")
    moved = [one for one in cards(data) if one.board.ours in standings and _moved_lately(data, one)]
    up, down = (
        [one.board.engine for one in moved if one.shift and one.shift.rose == rose]
        for rose in (True, False)
    )
    if up and down:
        ways = {"up": _where(up, among), "down": _where(down, among)}
        return replace(_said("mixed", target=target, **ways), tone="warning")
    if moved:
        found = _said("up" if up else "down", target=target, where=_where(up or down, among))
        return replace(found, tone="good" if up else "warning")
    if firsts := [s.board.engine for s in standings if s.shows_rank and s.board.could_be == (1, 1)]:
        return replace(_said("first", target=target, where=_where(firsts, among)), tone="good")
    if market := market_of(data):
        return _said("few_prompts", target=target, named=len(market.prompts), asked=market.asked)
    rates = [ours.named for ours in standings if ours.named.hits]
    low, high = min(one.rate for one in rates), max(one.rate for one in rates)
    if len(rates) < among:
        best = max(standings, key=lambda ours: ours.named.rate)
        return _said("rate", target=target, rate=high, engine=best.board.engine)
    if round(low, 2) == round(high, 2):
        return _said("rate", target=target, rate=high, engine=None)
    # An engine with too few answers is not in the range, and its card may lie outside it.
    every = target_standings(data)
    inside = [ours.board.engine for ours in every if low <= ours.named.rate <= high]
    return _said("rates", target=target, low=low, high=high, where=_where(inside, len(every)))


def _moved_lately(data: Dataset, card: Card) -> bool:
    """Whether the card has a lasting shift that began in this period or the one before."""
    if not (card.shift and card.shift.lasts and (since := card.shift.since)):
        return False
    return not data.period or since >= previous_period(data.period).start


def _bad_news(
    data: Dataset, standings: Sequence[Standing], *, is_after_good: bool
) -> Iterator[Finding]:
    """The most serious first. Each is statistically significant, or a plain count."""
    absent = [ours.board.engine for ours in absent_from(data) if ours in standings]
    if absent and any(ours.named.hits for ours in standings):
        yield _said("missing", target=data.target, where=_where(absent, len(standings)))
    for row in group_rows(data)[-1:] * is_after_good:
        lost = [one for one in row.cells.values() if one.rival and one.rival.side == "ahead"]
        if 2 * sum(one.rivals[0] == row.rival for one in lost) > len(row.cells):
            yield _said("leads_group", rival=row.rival, group=row.label)
    if (rival := main_rival(data)) and not market_of(data):
        duels = {ours.board.engine: ours.board.duels.get(rival) for ours in standings}
        if ahead := [engine for engine, one in duels.items() if one and one.side == "ahead"]:
            yield _said(
                "leads", target=data.target, rival=rival, where=_where(ahead, len(standings))
            )
