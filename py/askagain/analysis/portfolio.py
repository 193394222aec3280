"""One client's figures on each engine, and whether they need attention."""

from datetime import date
from typing import NamedTuple

from askagain.analysis.cards import Card, cards
from askagain.analysis.headline import absent_from
from askagain.analysis.warned import warned
from askagain.dataset.counting import days_of, select
from askagain.dataset.dataset import Dataset
from askagain.model.problem import refuse
from askagain.model.selection import ANSWERED


class ClientRow(NamedTuple):
    """One client on one engine. It holds no reference to the study, so that can be freed."""

    client: str
    engine: str
    file: str
    start: date | None  # of the period
    end: date | None
    newest: date | None
    rate: float | None = None
    low: float | None = None
    high: float | None = None
    answers: int = 0
    previous: float | None = None
    verdict: str = "no answers"
    is_absent: bool = False
    is_warned_of: bool = False


_VERDICTS = {
    "glance.up": "up",
    "glance.down": "down",
    "glance.watch_rise": "up, to watch",
    "glance.watch_fall": "down, to watch",
    "glance.steady": "no lasting change",
    "glance.too_few": "too few answers",
}


def _verdict(card: Card) -> str:
    """The card's change in a few words. A kind not in `_VERDICTS` is a change of version."""
    if card.changes:
        return _VERDICTS.get(card.changes[0].kind, "new version")
    # With an earlier period and no change to tell, the brand was never named, then or now.
    return _VERDICTS["glance.steady"] if card.earlier else "no earlier period"


def client_rows(data: Dataset, file: str) -> list[ClientRow]:
    """The figures of the Overview's cards. An engine with no answer in the period keeps its row."""
    if not (client := data.target):
        raise refuse("It has no target.", "Name the client's brand as its target, and save it.")
    facts, by_engine = data.facts, {card.board.engine: card for card in cards(data)}
    ever = facts.engine.split(select(facts, data.selection.during(None).where(ANSWERED)))
    if not ever:
        raise refuse("It has no valid answer.", "Add a file of runs, or lift its filters.")
    file += " (synthetic)" * data.study.synthetic
    absent, is_warned_of = absent_from(data), bool(warned(data))
    rows = []
    for engine, own in ever.items():
        days = days_of(facts, own)
        start, end = data.period or days or (None, None)
        row = ClientRow(client, engine, file, start, end, days and days.end)
        if (card := by_engine.get(engine)) and (ours := card.board.ours):
            row = row._replace(
                rate=ours.named.rate,
                low=ours.named.interval.low,
                high=ours.named.interval.high,
                answers=ours.named.total,
                previous=card.earlier and card.earlier.before.rate,
                verdict=_verdict(card),
                is_absent=ours in absent,
                is_warned_of=is_warned_of,
            )
        rows.append(row)
    return rows
