"""Crawlers that the server has lately refused, which suggests a firewall."""

from datetime import date
from typing import NamedTuple

import numpy as np

from askagain.analysis.site.traffic import Traffic, traffic
from askagain.dataset.columns import Numbers
from askagain.dataset.dataset import Dataset
from askagain.dataset.kept import kept
from askagain.model.crawlers import CRAWLERS
from askagain.model.selection import Window

LEAST_TRIES = 3
_RATE_LIMITED = 429
_LATELY = 7  # days


class TurnedAway(NamedTuple):
    """The tries since a crawler's last success, all of which were denied."""

    tries: int
    since: date
    last: date
    pages: tuple[str, ...]
    statuses: list[int]


def decisive_rows(log: Traffic, days: Window) -> Numbers:
    """The requests that succeeded or were denied. Redirects, 404s and forgeries prove nothing."""
    rows = log.during(days)
    return rows[((log.succeeded | log.denied) & ~log.forged)[rows]]


def turned_away(log: Traffic, rows: Numbers) -> TurnedAway | None:
    """The denials that end one crawler's `decisive_rows`. None if they look like an outage."""
    successes = rows[log.succeeded[rows]]
    tries = rows[rows > successes[-1]] if len(successes) else rows
    if not len(tries):
        return None
    first, last = log.day[tries[[0, -1]]].tolist()
    statuses = sorted(log.status.met(tries))
    if len(successes):
        is_recent = last - log.day[successes[-1]] <= _LATELY
        is_passing = statuses[0] == _RATE_LIMITED or statuses[0] >= 500
        if (len(tries) < LEAST_TRIES and (is_recent or is_passing)) or (
            is_recent and first == last
        ):
            return None
    since, until = map(date.fromordinal, (first, last))
    return TurnedAway(len(tries), since, until, tuple(log.page.met(tries)), statuses)


@kept
def refused_crawlers(data: Dataset, days: Window) -> dict[str, TurnedAway]:
    """The search and user crawlers that are being refused, over all pages."""
    log = traffic(data)
    rows = decisive_rows(log, days) if data.site else np.arange(0)
    return {
        name: found
        for name, own in log.agent.split(rows).items()
        if name in CRAWLERS and CRAWLERS[name].purpose != "training"
        if (found := turned_away(log, own)) and found.tries >= LEAST_TRIES
    }
