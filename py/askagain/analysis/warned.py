"""Whether the answers advise against the target, which a client is told without a check."""

from typing import NamedTuple

import numpy as np

from askagain.analysis.spot_check import Shares, shares
from askagain.answers.text import plain
from askagain.dataset.columns import Numbers
from askagain.dataset.counting import pick, select
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.dataset.rates import comparable
from askagain.dataset.stances import can_tell, treatment
from askagain.metrics.strata import CheckedShare
from askagain.model.result import Finding
from askagain.model.selection import Basis, Selection
from askagain.model.wording import shortened

GRAVE = 0.1  # of the mentions
# Reading is slow, so it stops early where few warn: the answers read, and the share to go on.
_STAGES = ((60, 0.03), (250, 0.06), (1000, GRAVE))
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_LONGEST_QUOTE = 160


class Warned(NamedTuple):
    share: float
    read: Numbers
    against: Numbers  # of those read
    quotes: list[str]  # the shortest first
    is_checked: bool


@kept
def warned(data: Dataset) -> Warned | None:
    """None unless a tenth of its mentions are warnings. Prompts that name it count too."""
    facts, target = data.facts, data.target or ""
    rows = can_tell(facts, select(facts, data.selection.where(data.named)), target)
    rows = rows[np.argsort(rows * _GOLDEN_RATIO % 1)]  # any first few are spread evenly over all
    checked = _checked_share(data)
    if checked is not None and checked < GRAVE:
        return None
    for most, least in _STAGES:
        found = {row: treatment(facts, row, target) for row in rows[:most].tolist()}
        against = {row: one for row, one in found.items() if one.stance == "against"}
        if checked is None and len(against) < max(1, least * len(found)):
            return None
    quotes = {plain(one.quote) for one in against.values()} - {""}
    return Warned(
        len(against) / len(found) if checked is None else checked,
        np.array([*found]),
        np.array([*against], np.intp),
        sorted(quotes, key=lambda text: (text.count(" ") < 2, len(text), text)),
        checked is not None,
    )


def _checked_share(data: Dataset) -> float | None:
    """The spot check's share of warnings. None unless it covers nearly all mentions."""
    hits = mentions = 0.0
    for sample in data.speaking:
        own = shares(data, sample.selection, data.target or "")
        if isinstance(own, Shares) and isinstance(own.against, CheckedShare):
            size = len(select(data.facts, sample.selection.where(data.named)))
            hits, mentions = hits + size * own.against.share, mentions + size
    every = len(select(data.facts, data.selection.where(data.named)))
    return hits / mentions if mentions > (1 - GRAVE) * every else None


def warned_share(data: Dataset, answers: Selection) -> float:
    """Of the target's mentions in some answers. It is 0 unless the target is `warned` against."""
    if not (found := warned(data)):
        return 0
    read = np.intersect1d(found.read, select(data.facts, answers))
    if not (len(read) and len(found.against)):
        return found.share
    # The checks may show more warnings, or fewer, than the rule found.
    correction = found.share * len(found.read) / len(found.against)
    return min(1.0, correction * float(np.isin(read, found.against).mean()))


def lead_without(warnings: float, rate: float, lead: float) -> float:
    """The target's lead, less the `warnings` share of its rate. Warnings alone make no loss."""
    return comparable(max(0, lead - rate * warnings) if lead > 0 else lead)


def warning(data: Dataset) -> Finding | None:
    if not (found := warned(data)):
        return None
    quotes = [one for one in found.quotes if len(one) <= _LONGEST_QUOTE] or found.quotes
    quote = shortened(quotes[len(quotes) // 2], _LONGEST_QUOTE) if quotes else None
    return Finding(
        "stance.warned" if found.is_checked else "stance.seems_warned",
        {"target": data.target, "share": found.share, "quote": quote},
        Basis(pick(data.facts, found.against)),
        audience="client",
        tone="warning",
        name="warning",
    )
