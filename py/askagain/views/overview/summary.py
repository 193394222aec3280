"""The first screen in sentences, for the command line and the exports."""

from collections.abc import Iterator
from dataclasses import replace

from askagain.analysis.cards import Card, beside_cards, cards, told
from askagain.analysis.headline import headline
from askagain.analysis.warned import warning
from askagain.dataset.dataset import Dataset
from askagain.model.result import Finding


def summary(data: Dataset) -> Iterator[Finding]:
    """Each finding's `name` is "headline", "warning", "engine" or "average"."""
    yield replace(headline(data), tone="info")
    yield from filter(None, [warning(data)])
    yield from (replace(one, name="engine") for card in cards(data) for one in _card(card))
    yield from (replace(one, name="average") for one in beside_cards(data))


def _card(card: Card) -> Iterator[Finding]:
    board, before = card.board, card.earlier
    if board.ours:
        parts = [*card.changes, *(one for one in card.extras if one.kind != "glance.own_site")]
        if before:
            parts.insert(
                0, told("before" if before.is_whole else "before_in_part", **before._asdict())
            )
        more = [told("card_place", place=card.place)] * bool(card.place)
        more += [told("card_part", part=one) for one in parts]
        named = board.ours.named
        found = told("card", named.basis, engine=board.engine, target=board.target, rate=named)
        yield replace(found, more=tuple(more))
    elif board.leaders:
        named, brands = board.leaders[0].named, [one.brand for one in board.leaders]
        yield told("card_leader", named.basis, engine=board.engine, brands=brands, rate=named)
